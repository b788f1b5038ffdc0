/* What follows from how the sticks join the particles. It is worked out again only when that changes. */
#ifndef CAROM_PHYSICS_STRUCTURE_LAYOUT_H
#define CAROM_PHYSICS_STRUCTURE_LAYOUT_H

#include "physics/state.h"

/* Constraints of one colour share no particle. Those that find none are solved one by one. */
enum { CAROM_STRUCTURE_COLORS = 64, CAROM_UNCOLORED = CAROM_STRUCTURE_COLORS };

/* Takes the lowest colour that none of the particles has used. */
static inline uint8_t carom_take_color(uint64_t *used, const uint32_t *particles, int count) {
    uint64_t taken = 0;
    for (int i = 0; i < count; i++) {
        taken |= used[particles[i]];
    }
    if (taken == UINT64_MAX) return CAROM_UNCOLORED;
    const int color = __builtin_ctzll(~taken);
    for (int i = 0; i < count; i++) {
        used[particles[i]] |= (uint64_t)1 << color;
    }
    return (uint8_t)color;
}

typedef struct carom_structure {
    carom_slice particles, sticks; /* in the layout's lists */
    float mass;                    /* of its free particles */
    float frailty;                 /* the most of any stick */
    float least_rate;              /* substeps a second that its springs and dampers call for */
    bool anchored;                 /* a particle is pinned, or fastened to a body */
    bool fragile, muscular;        /* some stick can break, or is a muscle */
} carom_structure;

/* A stick that is not broken. */
typedef struct carom_working_stick {
    uint32_t slot;
    float frailty; /* the inverse masses of its ends, over its length; zero for a spring */
    uint8_t color;
    bool plain; /* rigid, and it never yields */
} carom_working_stick;

typedef struct carom_structure_layout {
    CAROM_ARRAY(carom_structure) structures;
    carom_indices structure_of; /* by particle */
    carom_indices particles;    /* structure after structure */
    CAROM_ARRAY(carom_working_stick) sticks;
    CAROM_ARRAY(float) crowding;  /* by particle: its inverse mass, times how many sticks it has */
    CAROM_ARRAY(float) tugging;   /* by particle: how much of its sticks' corrections falls on it */
    carom_indices fastened;       /* particles */
    CAROM_ARRAY(uint64_t) colors; /* by particle, while constraints are being coloured */
} carom_structure_layout;

bool carom_lay_out_structures(carom_heap *heap, carom_structure_layout *layout, const carom_structure_state *state);
void carom_structure_layout_free(carom_heap *heap, carom_structure_layout *layout);

static inline bool carom_stick_works(const carom_stick_record *record) {
    return record->live && !record->broken;
}

/* Sticks that correct one particle in turn can swing its error round so far that it grows. Round a hub, each therefore
 * makes only a part of its correction, one over this, and all together no more than is safe for a fan. */
static inline float carom_softening(const float *tugging, const uint32_t particles[2]) {
    const float safe = 3.5f;
    return max_of(max_of(tugging[particles[0]], tugging[particles[1]]) / safe, 1);
}

#endif
