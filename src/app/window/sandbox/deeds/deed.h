/* Everything that the user can do to a running scene, as plain data. The same deeds, done between the same steps, give
 * the same run: a deed depends on the scene alone, and not on the camera, the pointer or the clock. */
#ifndef CAROM_WINDOW_DEED_H
#define CAROM_WINDOW_DEED_H

#include "app/window/sandbox/deeds/car_deed.h"
#include "app/window/sandbox/deeds/walker_deed.h"
#include "app/window/sandbox/tools/drag.h"

typedef enum carom_deed_kind {
    CAROM_DEED_ADD_BODY,     /* `body` */
    CAROM_DEED_REMOVE_BODY,  /* `gone_body` */
    CAROM_DEED_PULL,         /* `drag`, throughout the next step */
    CAROM_DEED_PLACE,        /* `drag`, at once */
    CAROM_DEED_LET_GO,       /* of a particle that was pulled */
    CAROM_DEED_SET_FORCE,    /* `force` */
    CAROM_DEED_REMOVE_FORCE, /* `force.handle` */
    CAROM_DEED_CAR,          /* `car` */
    CAROM_DEED_WALKER,       /* `walker` */
    CAROM_DEED_STRIKE,       /* `blow` */
    CAROM_DEED_INPUT,        /* `input` */
} carom_deed_kind;

/* A launched body, or a dropped model. */
typedef struct carom_newcomer {
    carom_shape *shape;
    const carom_model *model; /* may be NULL; otherwise the body is named for its file */
    char name[32];
    carom_body_type type;
    carom_pose pose;
    vec3s velocity, spin;
    carom_material material;
    vec3s color;
} carom_newcomer;

typedef struct carom_toy_force {
    carom_force handle; /* the force to change; if there is none such, one is added */
    const carom_force_type *type;
    union {
        carom_bomb bomb;
        carom_vortex vortex;
        carom_water water;
        carom_wind wind;
        carom_spring spring;
        carom_push push;
    } as;
} carom_toy_force;

/* An impulse on a particle, or else on a point of a body. */
typedef struct carom_blow {
    carom_body body;
    carom_particle particle;
    vec3s point, impulse;
} carom_blow;

typedef struct carom_deed {
    carom_deed_kind kind;
    union {
        carom_newcomer body;
        carom_body gone_body;
        carom_drag drag;
        carom_toy_force force;
        carom_car_deed car;
        carom_walker_deed walker;
        carom_blow blow;
        carom_scene_input input;
    };
} carom_deed;

/* Whoever keeps a copy of a deed must hold on to the shape and the model that it names, with these. */
void carom_deed_retain(const carom_deed *deed);
void carom_deed_release(const carom_deed *deed);

/* Told of each deed once it is done. All zero: no one is. */
typedef struct carom_witness {
    void (*note)(const carom_deed *deed, void *user);
    void *user;
} carom_witness;

typedef struct carom_doer {
    carom_scene *scene;
    carom_witness witness;
    struct carom_sandbox *keeper; /* whose timeline logs the deed; may be NULL */
    bool replaying;               /* a deed would cut off a recorded future, so do only what the user asks for */
} carom_doer;

/* What a deed added or changed. */
typedef struct carom_outcome {
    carom_body body;
    carom_force force;
} carom_outcome;

/* The one way in which the window changes a running scene. `outcome` may be NULL. */
bool carom_do(carom_doer doer, const carom_deed *deed, carom_outcome *outcome, carom_error *error);

#endif
