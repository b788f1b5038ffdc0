/* What happened during the last step. */
#ifndef CAROM_EVENT_H
#define CAROM_EVENT_H

#include <carom/joint.h>
#include <carom/stick.h>

CAROM_BEGIN_DECLS

typedef enum carom_event_type {
    CAROM_EVENT_CONTACT_BEGIN,
    CAROM_EVENT_CONTACT_END,  /* also in the step after one of the two is removed; falling asleep ends nothing */
    CAROM_EVENT_HIT,          /* an impact faster than the world's `hit_speed` */
    CAROM_EVENT_SENSOR_BEGIN, /* a is the sensor */
    CAROM_EVENT_SENSOR_END,
    CAROM_EVENT_JOINT_BREAK,   /* `joint` broke */
    CAROM_EVENT_OVERLOAD,      /* a and b bear more than the substeps can hold stiffly; raise `substeps` */
    CAROM_EVENT_STICK_BREAK,   /* `sticks[0]` broke at `point` */
    CAROM_EVENT_STRUCTURE_HIT, /* a hit of a particle or stick on another, or on the body b */
    CAROM_EVENT_EXPLOSION,     /* a bomb went off at `point`, with its `radius`, `speed` and `impulse` */
} carom_event_type;

typedef struct carom_event {
    carom_event_type type;
    carom_body a, b; /* either may have been removed since */
    carom_joint joint;
    carom_particle particles[2]; /* structure hit: for a and for b, the particle, or the nearer end of the stick */
    carom_stick sticks[2];       /* structure hit: for a and for b, the stick, if it was one */
    vec3s point;                 /* hit */
    vec3s normal;                /* hit: from a towards b */
    float speed;                 /* hit: of approach along the normal, m/s */
    float impulse;               /* hit: along the normal over the whole step, N s */
    float radius;                /* explosion */
    uint32_t substeps;           /* overload: how many would do */
} carom_event;

/* The events of the last step, in an order that is the same on every run. They stay as they are until the next
 * step or restore, so bodies and joints can be added and removed while reading them. */
const carom_event *carom_world_events(const carom_world *world, size_t *count);

CAROM_END_DECLS
#endif
