/* The part of a world's state that is particles and sticks. A structure is a set of particles that sticks connect. */
#ifndef CAROM_PHYSICS_STRUCTURE_STATE_H
#define CAROM_PHYSICS_STRUCTURE_STATE_H

#include <carom/cage.h>

#include "geometry/aabb.h"
#include "physics/structure/labels.h"

/* What a step reads and changes of every particle. As with a body, its place is `position` + `fine`. */
typedef struct carom_particle_motion {
    vec3s position;
    float radius;
    vec3s fine;
    float inverse_mass; /* zero if it is pinned */
    vec3s velocity;
    float surprise;   /* how far from its foreseen place the last step left it */
    float quiet_time; /* how long its cluster has been slow enough to sleep, s */
    float substeps;   /* what its cluster lately needed */
    uint32_t bed;     /* where it sleeps, or CAROM_NONE */
    bool live;
    bool fresh;  /* it has been placed, or given a stick, since its last step */
    bool pushed; /* it has drag, or a force from the host */
} carom_particle_motion;

typedef struct carom_particle_record {
    uint64_t user;
    uint32_t generation;
    uint32_t first_stick; /* of a list through the sticks, or CAROM_NONE */
    float mass, drag, friction, charge;
    float entrained; /* kg of fluid that moves with it, which its inverse mass counts */
    carom_filter filter;
    carom_body body;   /* that it is fastened to, which may have been removed since */
    vec3s anchor;      /* in the frame of that body's shape */
    vec3s force;       /* from the host */
    vec3s field_force; /* from the force generators when it was last awake */
    vec3s reaction;
} carom_particle_record;

/* What a step reads and changes of every stick. It holds its particles `length` + `misfit` + `creep` apart. */
typedef struct carom_stick_load {
    float length; /* as the last step ended, with a muscle's swing */
    float misfit; /* an error that it is taking up gradually, so as not to fling its particles */
    float creep;  /* what it has given under its load, which damps a rigid stick; see docs/structures.md */
    float force;
    float h; /* the length of its last substep */
} carom_stick_load;

typedef struct carom_stick_state {
    uint32_t ends[2];
    float length; /* at rest */
    carom_muscle muscle;
    carom_stick_load load;
} carom_stick_state;

typedef struct carom_stick_record {
    uint64_t user;
    uint32_t generation;
    uint32_t next[2]; /* in the stick lists of its two particles */
    carom_stick_limit limit;
    float compliance, damping, break_force, yield_force;
    float radius; /* zero: that of the smaller particle */
    vec3s placed; /* from a to b when it was made */
    bool live, ghost, broken;
} carom_stick_record;

typedef struct carom_cage_state {
    uint32_t particles[CAROM_CAGE_PARTICLES];
    vec3s half_size; /* when it was made */
    uint32_t generation;
    uint8_t steps_inside_out;
    bool live;
} carom_cage_state;

/* Particles that fell asleep together. */
typedef struct carom_bed {
    carom_aabb box;
    bool in_use;
    bool stirred; /* an edit has called for it to join the next step */
} carom_bed;

/* What is kept of a touch from one step to the next. */
typedef struct carom_touch_memory {
    uint64_t key;     /* which two things touch */
    uint32_t feature; /* and where */
    float squeeze;    /* the part of their overlap that bears the load */
    float allowance;  /* the part that they were built with, and may keep */
    vec3s slip;       /* how far friction has let them slide and would spring back */
    float h;          /* the length of its last substep */
} carom_touch_memory;

typedef CAROM_ARRAY(carom_touch_memory) carom_touch_memories;

typedef struct carom_structure_state {
    CAROM_ARRAY(carom_particle_motion) motions;   /* by the slot of a particle */
    CAROM_ARRAY(carom_particle_record) particles; /* likewise */
    CAROM_ARRAY(carom_stick_state) sticks;        /* by the slot of a stick */
    CAROM_ARRAY(carom_stick_record) stick_records;
    CAROM_ARRAY(carom_cage_state) cages;
    carom_labels particle_labels, stick_labels;
    carom_indices free_particles, free_sticks;
    CAROM_ARRAY(carom_bed) beds;
    carom_touch_memories touches; /* in order of key and feature */
} carom_structure_state;

/* One that has come apart has no inside. */
bool carom_cage_is_whole(const carom_structure_state *state, const carom_cage_state *cage);

static inline carom_particle carom_particle_at(const carom_structure_state *state, uint32_t slot) {
    return (carom_particle){slot, state->particles.items[slot].generation};
}

static inline carom_stick carom_stick_at(const carom_structure_state *state, uint32_t slot) {
    return (carom_stick){slot, state->stick_records.items[slot].generation};
}

/* From a to b, with no loss of precision when they are close. */
static inline vec3s carom_particle_offset(const carom_particle_motion *a, const carom_particle_motion *b) {
    return v3_add(v3_sub(b->position, a->position), v3_sub(b->fine, a->fine));
}

static inline vec3s carom_stick_span(const carom_structure_state *state, uint32_t slot) {
    const uint32_t *ends = state->sticks.items[slot].ends;
    return carom_particle_offset(&state->motions.items[ends[0]], &state->motions.items[ends[1]]);
}

static inline float carom_stick_radius(const carom_structure_state *state, uint32_t slot) {
    const uint32_t *ends = state->sticks.items[slot].ends;
    const float given = state->stick_records.items[slot].radius;
    return given > 0 ? given : min_of(state->motions.items[ends[0]].radius, state->motions.items[ends[1]].radius);
}

/* The stick after this one in the list of one of its particles. */
static inline uint32_t carom_next_stick_at(const carom_structure_state *state, uint32_t stick, uint32_t particle) {
    return state->stick_records.items[stick].next[state->sticks.items[stick].ends[1] == particle];
}

#endif
