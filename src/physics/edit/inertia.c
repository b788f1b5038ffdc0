/* From a body's mass and shape to what the step reads. */
#include <cglm/struct.h>

#include "geometry/principal_axes.h"
#include "physics/edit/edit.h"
#include "physics/shape/shape.h"

/* Moments this close are taken as equal, which spares cubes and balls the work of tumbling. */
static const float same_moment = 1e-5f;

carom_mass carom_mass_scaled(carom_mass mass, float total) {
    if (mass.mass > 0) mass.inertia = glms_mat3_scale(mass.inertia, total / mass.mass);
    mass.mass = total;
    return mass;
}

static float extra_inverse(float moment, float middle) {
    return fabsf(moment - middle) <= same_moment * middle ? 0 : 1 / moment - 1 / middle;
}

static carom_dynamics dynamics_of(const carom_mass *mass, carom_damping damping) {
    float moments[3];
    vec3s axes[3];
    carom_principal_axes(&mass->inertia, moments, axes);
    return (carom_dynamics){
        .light_axis = axes[0],
        .light_extra = extra_inverse(moments[0], moments[1]),
        .heavy_axis = axes[2],
        .heavy_extra = extra_inverse(moments[2], moments[1]),
        .middle = 1 / moments[1],
        .inverse_mass = 1 / mass->mass,
        .damping = damping,
    };
}

static void move_center(carom_collider *collider, carom_motion *motion, vec3s center) {
    carom_shift(motion, v3_sub(quat_rotate(motion->rotation, center), quat_rotate(motion->rotation, collider->center)));
    collider->center = center;
}

void carom_fit_body(carom_state *state, uint32_t slot, const carom_mass *mass) {
    carom_body_record *record = &state->records.items[slot];
    const bool is_dynamic = carom_is(state, slot, CAROM_DYNAMIC);
    if (!is_dynamic) record->entrained = 0;
    record->mass = mass->mass;
    record->inertia = mass->inertia;
    const carom_mass laden = carom_mass_scaled(*mass, mass->mass + record->entrained);
    carom_dynamics *dynamics = &state->dynamics.items[slot];
    const carom_damping damping = dynamics->damping;
    *dynamics = is_dynamic ? dynamics_of(&laden, damping) : (carom_dynamics){.damping = damping};

    carom_collider *collider = &state->colliders.items[slot];
    const carom_shape *shape = collider->shape;
    const bool is_round = shape->type == CAROM_SHAPE_CAPSULE || shape->type == CAROM_SHAPE_CYLINDER;
    move_center(collider, &state->motions.items[slot], mass->center);
    collider->thickness = shape->thickness;
    collider->reach = carom_shape_reach(shape, mass->center);
    collider->radius = shape->type == CAROM_SHAPE_SPHERE && v3_is_zero(mass->center) ? shape->parts->convex.radius : 0;
    collider->inverse_mass = dynamics->inverse_mass;
    collider->is_ball = collider->radius > 0 && dynamics->light_extra == 0 && dynamics->heavy_extra == 0;
    collider->damped = damping.linear > 0;
    collider->solid_of_revolution = is_round && mass->center.x == 0 && mass->center.z == 0;
}

void carom_place_body(carom_state *state, uint32_t slot, carom_pose pose) {
    carom_motion *motion = &state->motions.items[slot];
    motion->rotation = quat_unit(pose.rotation);
    motion->position = pose.position;
    motion->fine = v3_zero();
    carom_shift(motion, quat_rotate(motion->rotation, state->colliders.items[slot].center));
}

carom_pose carom_pose_of(const carom_state *state, uint32_t slot) {
    const carom_motion *motion = &state->motions.items[slot];
    const vec3s center = state->colliders.items[slot].center;
    if (v3_is_zero(center)) return (carom_pose){motion->position, motion->rotation};
    const vec3s arm = quat_rotate(motion->rotation, center);

    /* In double this undoes carom_place_body() exactly, so a pose reads back as it was given. */
    carom_pose pose = {.rotation = motion->rotation};
    for (int i = 0; i < 3; i++) {
        pose.position.raw[i] =
            (float)((double)motion->position.raw[i] - (double)arm.raw[i] + (double)motion->fine.raw[i]);
    }
    return pose;
}
