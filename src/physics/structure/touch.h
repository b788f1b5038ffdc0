/* Where a strand meets something, or may within the step. */
#ifndef CAROM_PHYSICS_STRUCTURE_TOUCH_H
#define CAROM_PHYSICS_STRUCTURE_TOUCH_H

#include "physics/structure/state.h"

typedef enum carom_touch_kind {
    CAROM_TOUCH_GROUND,    /* with a static or kinematic body */
    CAROM_TOUCH_PAIR,      /* with another strand */
    CAROM_TOUCH_BODY,      /* with a dynamic body */
    CAROM_TOUCH_FASTENING, /* of a particle to a body of any type */
    CAROM_TOUCH_PROP,      /* see prop.h */
    CAROM_TOUCH_IDLE,      /* it does nothing, and is only remembered */
} carom_touch_kind;

/* In the low half of a key, where a body would have its slot. */
#define CAROM_OTHER_STRAND 0x80000000U

/* The allowance of two strands that were built to cross. */
#define CAROM_INTERLOCKED FLT_MAX

typedef struct carom_structure_touch {
    carom_touch_memory memory; /* from the last step until this one is solved */
    uint32_t ends[4];          /* the particles of the strand, then those of the other, or a prop's index */
    float shares[2];           /* how far along each */
    vec3s normal;              /* towards the strand */
    vec3s arm;                 /* from the body's centre of mass */
    float gap;
    float radius; /* of the strand; of both together, for a pair */
    float friction;
    float forgiven; /* an overlap that it is easing out of */
    vec3s offset;   /* fastening: from the place on the body to the particle */
    vec3s impulse;  /* on the strand, over the step */
    uint8_t kind, color;
} carom_structure_touch;

typedef CAROM_ARRAY(carom_structure_touch) carom_structure_touches;

static inline uint64_t carom_touch_key(uint32_t strand, uint32_t other) {
    return (uint64_t)strand << 32 | other;
}
static inline uint32_t carom_touch_strand(const carom_structure_touch *touch) {
    return (uint32_t)(touch->memory.key >> 32);
}
static inline bool carom_touch_is_pair(const carom_structure_touch *touch) {
    return (touch->memory.key & CAROM_OTHER_STRAND) != 0;
}

/* Whether it is solved by itself, through a carom_grip. */
static inline bool carom_touch_grips(const carom_structure_touch *touch) {
    return touch->kind >= CAROM_TOUCH_BODY && touch->kind != CAROM_TOUCH_IDLE;
}

/* The slot of the body, or the number of the other strand. */
static inline uint32_t carom_touch_other(const carom_structure_touch *touch) {
    return (uint32_t)touch->memory.key & ~CAROM_OTHER_STRAND;
}

static inline bool carom_memory_precedes(const carom_touch_memory *a, const carom_touch_memory *b) {
    return a->key != b->key ? a->key < b->key : a->feature < b->feature;
}

#endif
