/* Everything that decides what a world does next. It is flat arrays linked by indices, so a snapshot is a copy.
 * A body is spread over several arrays, all indexed by its slot, so that each stage reads only what it needs. */
#ifndef CAROM_PHYSICS_STATE_H
#define CAROM_PHYSICS_STATE_H

#include <carom/event.h>
#include <carom/force.h>

#include "base/memory.h"
#include "geometry/aabb.h"
#include "physics/contact/pair.h"
#include "physics/structure/state.h"

typedef enum carom_body_flag {
    CAROM_LIVE = 1 << 0,
    CAROM_DYNAMIC = 1 << 1,
    CAROM_KINEMATIC = 1 << 2,
    CAROM_SENSOR = 1 << 3,
    CAROM_AWAKE = 1 << 4,   /* dynamic and not asleep, or kinematic and moving */
    CAROM_REBOXED = 1 << 5, /* its box has changed, so the next step looks for its pairs */
    CAROM_EDITED = 1 << 6,  /* what is known about its pairs no longer holds */
    CAROM_PUSHED = 1 << 7,  /* the host has given it a force or torque for the next step */
} carom_body_flag;

/* The centre of mass is at `position` + `fine`: the second holds what the first has rounded away, so that bodies
 * far from the origin move and touch as precisely as those near it. */
typedef struct carom_motion {
    versors rotation; /* of the shape */
    vec3s position, fine;
    vec3s velocity, spin;
} carom_motion;

/* How a body moved in the last step, and how it is expected to move in the next. */
typedef struct carom_travel {
    vec3s moved;
    float turned; /* the furthest that turning carried its surface, m */
    vec3s ahead;
    float turn_ahead;
    carom_aabb box;   /* holds it throughout the next step, with room to spare */
    float quiet_time; /* how long it has been slow enough to sleep, s */
    float substeps;   /* what its island lately needed */
} carom_travel;

typedef struct carom_collider {
    carom_shape *shape;
    vec3s center;    /* of mass, in the shape's frame */
    float thickness; /* the length that its tolerances scale with */
    float reach;     /* from the centre of mass to its furthest point */
    float radius;    /* above zero only for a sphere around its centre of mass */
    float inverse_mass;
    carom_material material;
    carom_filter filter;
    uint32_t generation;      /* here, because whoever checks a handle is about to read this */
    bool is_ball;             /* it has a radius, and the same inertia about every axis */
    bool damped;              /* it has linear damping */
    bool solid_of_revolution; /* about Y through the centre of mass, so turning that way changes nothing */
} carom_collider;

/* The inverse inertia is `middle` in every direction, plus `extra` along each of two principal axes. All zero, as is
 * the inverse mass, unless the body is dynamic. */
typedef struct carom_dynamics {
    vec3s light_axis; /* in the shape's frame: the axis that is easiest to turn about */
    float light_extra;
    vec3s heavy_axis;
    float heavy_extra;
    float middle, inverse_mass;
    carom_damping damping;
} carom_dynamics;

/* A body is slender if it is this many times easier to turn about its long axis than across it. */
#define CAROM_SLENDER 8.0f

/* What a step seldom looks at. */
typedef struct carom_body_record {
    uint64_t user;
    uint32_t created_at;  /* the low bits of the step count then */
    uint32_t name;        /* offset in `names`, or CAROM_NONE */
    uint32_t island;      /* the sleeping island that it is in, or CAROM_NONE */
    uint32_t first_joint; /* of a list through the joints, or CAROM_NONE */
    uint32_t vehicle;     /* one more than the index of the vehicle whose chassis it is, or 0 */
    uint32_t character;   /* likewise */
    float mass;
    mat3s inertia;   /* about the collider's `center` */
    float entrained; /* kg of fluid that moves with it, which its dynamics count and `mass` does not */
    float charge;
    vec3s force, torque; /* from the host, about the centre of mass */
    vec3s field_force;   /* from the force generators when it was last awake */
} carom_body_record;

enum { CAROM_JOINT_ROWS = 6, CAROM_JOINT_AXES = 2 };

/* What a step changes in a joint. The forces are those of its last substep. */
typedef struct carom_joint_load {
    float rows[CAROM_JOINT_ROWS];
    float forgiven[CAROM_JOINT_ROWS]; /* the part of each row's error that it is not pulling against for now */
    float h;                          /* the length of its last substep */
    struct {
        float drive, low, high;
    } axes[CAROM_JOINT_AXES];
    float position;
    float force, torque;
    float substeps; /* what the load calls for */
} carom_joint_load;

typedef struct carom_joint_state {
    carom_pose frames[2]; /* on a and b, in the frames of their shapes */
    uint32_t bodies[2];
    uint32_t next[2]; /* in the joint lists of a and b */
    carom_joint_type type;
    bool live, broken, collide;
    uint32_t generation;
    float length, stiffness, damping, break_force;
    carom_limits limits, twist;
    carom_motor motor;
    uint64_t user;
    carom_joint_load load;
} carom_joint_state;

typedef struct carom_force_state {
    _Alignas(16) unsigned char parameters[CAROM_FORCE_MAX_PARAMETERS];
    const carom_force_type *type; /* NULL in a free slot */
    uint32_t generation;
} carom_force_state;

/* Consecutive items of an array. */
typedef struct carom_slice {
    uint32_t first, count;
} carom_slice;

/* For filling slices that lie end to end: once one knows its count, this gives it its place and empties it. */
static inline void carom_slice_claim(carom_slice *slice, uint32_t *total) {
    const uint32_t count = slice->count;
    *slice = (carom_slice){.first = *total};
    *total += count;
}

/* The place of one more item. */
static inline uint32_t carom_slice_append(carom_slice *slice) {
    return slice->first + slice->count++;
}

/* Bodies that fell asleep together, with the contacts that they had. */
typedef struct carom_sleeping_island {
    carom_slice bodies, pairs, cells;
    bool waking; /* an edit has called for it to join the next step */
    bool gone;   /* it has woken, and its storage is yet to be reclaimed */
} carom_sleeping_island;

typedef struct carom_dormitory {
    CAROM_ARRAY(carom_sleeping_island) islands;
    carom_indices bodies;
    carom_pairs pairs;
    carom_cells cells;
    carom_indices waking; /* islands */
} carom_dormitory;

typedef CAROM_ARRAY(carom_motion) carom_motions;
typedef CAROM_ARRAY(carom_travel) carom_travels;
typedef CAROM_ARRAY(carom_event) carom_events;
typedef CAROM_ARRAY(char) carom_names;

/* The part of the state that is not arrays. */
typedef struct carom_ledger {
    carom_settings settings;
    uint64_t steps;
    double time;
    size_t body_count, kinematic_count, joint_count, force_count;
    size_t unused_name_bytes;
    size_t woken_sleepers; /* entries of the dormitory's `bodies` that belong to islands that are gone */
    bool roster_stale;     /* `awake` may be out of order, or list bodies twice or wrongly */
} carom_ledger;

typedef struct carom_state {
    carom_ledger ledger;

    carom_bytes flags;
    carom_motions motions;
    carom_travels travels;
    CAROM_ARRAY(carom_collider) colliders;
    CAROM_ARRAY(carom_dynamics) dynamics;
    CAROM_ARRAY(carom_body_record) records;
    carom_names names;

    carom_indices awake;   /* in slot order */
    carom_indices reboxed; /* the bodies with CAROM_REBOXED */
    carom_indices pushed;  /* the bodies with CAROM_PUSHED */
    carom_indices free_slots;
    carom_indices retired; /* slots that pairs may still name, and that are free after the next step */

    carom_pairs pairs; /* in key order: the bodies whose boxes overlap, unless both are at rest */
    carom_cells cells; /* their manifolds */
    carom_dormitory dormitory;

    CAROM_ARRAY(carom_joint_state) joints;
    carom_indices free_joints;
    CAROM_ARRAY(carom_force_state) forces;
    CAROM_ARRAY(struct carom_vehicle_state) vehicles;     /* oldest first */
    CAROM_ARRAY(struct carom_character_state) characters; /* likewise */
    CAROM_ARRAY(vec3s) waypoints;
    carom_structure_state structures;
    carom_events events;
} carom_state;

/* Both take or release a reference to every body's shape. `copy` starts out zeroed, and is so again on failure. */
bool carom_state_copy(carom_heap *heap, carom_state *copy, const carom_state *state);
void carom_state_free(carom_heap *heap, carom_state *state);

static inline bool carom_is(const carom_state *state, uint32_t slot, unsigned any_of_flags) {
    return (state->flags.items[slot] & any_of_flags) != 0;
}

/* Of the two bodies of a contact or a joint, the one that answers for it. */
static inline uint32_t carom_dynamic_end(const carom_state *state, uint32_t a, uint32_t b) {
    return carom_is(state, a, CAROM_DYNAMIC) ? a : b;
}

static inline void carom_set_flags(carom_state *state, uint32_t slot, unsigned flags, bool on) {
    uint8_t *byte = &state->flags.items[slot];
    *byte = (uint8_t)(on ? *byte | flags : *byte & ~flags);
}

static inline carom_mass carom_mass_of(const carom_state *state, uint32_t slot) {
    const carom_body_record *record = &state->records.items[slot];
    return (carom_mass){record->mass, state->colliders.items[slot].center, record->inertia};
}

/* The handle of the body that has, or last had, a slot. */
static inline carom_body carom_handle_of(const carom_state *state, uint32_t slot) {
    return (carom_body){slot, state->colliders.items[slot].generation};
}

/* From the centre of mass of a to that of b, with no loss of precision when they are close. */
static inline vec3s carom_offset(const carom_motion *a, const carom_motion *b) {
    return v3_add(v3_sub(b->position, a->position), v3_sub(b->fine, a->fine));
}

/* Moves a place, and keeps the rounding error in `fine` (Knuth's two-sum). */
static inline void carom_shift_finely(vec3s *position, vec3s *fine, vec3s by) {
    const vec3s before = *position;
    const vec3s added = v3_add(*fine, by);
    *position = v3_add(before, added);
    const vec3s taken = v3_sub(*position, before);
    *fine = v3_add(v3_sub(before, v3_sub(*position, taken)), v3_sub(added, taken));
}

static inline void carom_shift(carom_motion *motion, vec3s by) {
    carom_shift_finely(&motion->position, &motion->fine, by);
}

/* The frame of a body's shape when its centre of mass is at `center`. */
static inline carom_frame carom_shape_frame(const carom_collider *collider, vec3s center, versors rotation) {
    carom_frame frame = frame_at(center, rotation);
    frame.origin = v3_sub(center, frame_rotate(&frame, collider->center));
    return frame;
}

#endif
