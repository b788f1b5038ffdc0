/* Joints. Each is described in world coordinates with its bodies as they stand, and that pose is its zero. */
#ifndef CAROM_JOINT_H
#define CAROM_JOINT_H

#include <carom/body.h>

CAROM_BEGIN_DECLS

typedef struct carom_joint {
    uint32_t slot, generation;
} carom_joint; /* all zero: no joint */

static inline bool carom_joint_equal(carom_joint a, carom_joint b) {
    return a.slot == b.slot && a.generation == b.generation;
}

/* Each type but the fixed joint has one coordinate, which its limits and motor act on. */
typedef enum carom_joint_type {
    CAROM_JOINT_BALL,     /* turns about the anchor; the angle by which `axis` has swung (no motor) */
    CAROM_JOINT_HINGE,    /* the angle of b relative to a about `axis`, counting whole turns */
    CAROM_JOINT_SLIDER,   /* how far b has moved along `axis`, which turns with a */
    CAROM_JOINT_FIXED,    /* no motion at all */
    CAROM_JOINT_DISTANCE, /* the distance between the anchors: held at `length`, or free within its limits */
    CAROM_JOINT_SPRING,   /* the distance between the anchors, pulled towards `length` */
} carom_joint_type;

typedef struct carom_limits {
    bool enabled;
    float low, high; /* rad or m; a ball joint's swing reads only `high` */
} carom_limits;

/* Off while `max_force` is zero. With zero speed it is a brake. */
typedef struct carom_motor {
    float speed;     /* rad/s or m/s */
    float max_force; /* N m or N */
} carom_motor;

typedef struct carom_joint_desc {
    carom_joint_type type;
    carom_body a, b;
    vec3s anchor;        /* for a distance joint or spring, the end on a */
    vec3s anchor_b;      /* distance joint and spring: the end on b */
    vec3s axis;          /* hinge, slider, and a ball joint with limits; any length above zero */
    const float *length; /* distance joint and spring; NULL: as placed */
    float stiffness;     /* spring, N/m */
    float damping;       /* spring, N s/m */
    carom_limits limits;
    carom_limits twist; /* ball joint: limits on the turn about `axis`, within half a turn either way */
    carom_motor motor;
    float break_force; /* N; zero: it never breaks */
    bool collide;      /* let the two bodies collide with each other */
    uint64_t user;

    /* To make again a joint that has moved since its zero pose, copy these from carom_joint_get(). */
    const struct carom_joint_frames *frames; /* replaces the anchors and the axis; usually NULL */
    bool broken;
} carom_joint_desc;

/* Where a joint sits on each body, in the frame of that body's shape. The axis is the X axis of these poses. */
typedef struct carom_joint_frames {
    carom_pose a, b;
    float position; /* the coordinate, which tells a hinge how many turns it has made */
} carom_joint_frames;

typedef struct carom_joint_info {
    carom_joint_type type;
    carom_body a, b;
    vec3s anchor, anchor_b, axis; /* in the world, now; `anchor` is on a */
    carom_joint_frames frames;
    float position; /* the joint's coordinate, rad or m */
    float length, stiffness, damping;
    carom_limits limits, twist;
    carom_motor motor;
    float break_force;
    float force, torque; /* N and N m, averaged over the last step and kept during sleep */
    bool collide;
    bool broken; /* a broken joint holds nothing, and stays until it is removed */
    uint64_t user;
} carom_joint_info;

/* Returns the zero handle on failure. */
carom_joint carom_joint_create(carom_world *world, const carom_joint_desc *desc, carom_error *error);
bool carom_joint_remove(carom_world *world, carom_joint joint, carom_error *error);

bool carom_joint_exists(const carom_world *world, carom_joint joint);
size_t carom_joint_count(const carom_world *world);

/* The joint in the next slot after `joint`. Start from the zero handle, which is also returned at the end. */
carom_joint carom_joint_next(const carom_world *world, carom_joint joint);

bool carom_joint_get(const carom_world *world, carom_joint joint, carom_joint_info *info, carom_error *error);
bool carom_joint_set_limits(carom_world *world, carom_joint joint, carom_limits limits, carom_error *error);
bool carom_joint_set_motor(carom_world *world, carom_joint joint, carom_motor motor, carom_error *error);

CAROM_END_DECLS
#endif
