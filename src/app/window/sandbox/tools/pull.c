#include "app/window/sandbox/tools/pull.h"

#include <math.h>

#include <cglm/struct.h>

static const float CLOSING_RATE = 15; /* 1/s at which the gap to the target shrinks */
static const float GRIP_DAMPING = 4;  /* 1/s at which a held body stops swinging */

static vec3s limit_length(vec3s vector, float limit) {
    const float length = glms_vec3_norm(vector);
    return length > limit ? glms_vec3_scale(vector, limit / length) : vector;
}

static vec3s closing_velocity(vec3s gap, float timestep) {
    const float rate = fminf(CLOSING_RATE, 0.25f / timestep);
    const float can_stop_from = sqrtf(CAROM_PULL_ACCELERATION * glms_vec3_norm(gap));
    return limit_length(glms_vec3_scale(gap, rate), can_stop_from);
}

/* Scaled to about 1 first, since the determinant of a small body's inertia is too small for a float. */
static mat3s invert(mat3s matrix) {
    const float scale = 1 / glms_mat3_trace(matrix);
    return glms_mat3_scale(glms_mat3_inv(glms_mat3_scale(matrix, scale)), scale);
}

static mat3s world_inertia(const carom_body_info *body) {
    const mat3s axes = glms_quat_mat3(body->pose.rotation);
    return glms_mat3_mul(glms_mat3_mul(axes, body->mass.inertia), glms_mat3_transpose(axes));
}

/* A pull of force F on an arm r is also a torsion spring of stiffness F r, far too stiff for the timestep when the
 * body is small. Backward Euler takes that spring and the damping in by adding them to the inertia. */
static mat3s implicit_inertia(mat3s inertia, float stiffness, float timestep) {
    mat3s sum = glms_mat3_scale(inertia, 1 + GRIP_DAMPING * timestep);
    for (int i = 0; i < 3; i++) {
        sum.raw[i][i] += stiffness * timestep * timestep;
    }
    return sum;
}

/* The change in the velocity of the arm's end for each unit of impulse there. */
static mat3s point_response(float mass, mat3s inverse_inertia, vec3s arm) {
    mat3s response = glms_mat3_identity();
    for (int i = 0; i < 3; i++) {
        const vec3s impulse = response.col[i];
        const vec3s spin = glms_mat3_mulv(inverse_inertia, glms_vec3_cross(arm, impulse));
        response.col[i] = glms_vec3_add(glms_vec3_divs(impulse, mass), glms_vec3_cross(spin, arm));
    }
    return response;
}

carom_pull carom_pull_towards(const carom_body_info *body, vec3s point, vec3s target, const carom_settings *settings) {
    const float timestep = settings->timestep;
    const float mass = body->mass.mass;
    const float most_impulse = mass * CAROM_PULL_ACCELERATION * timestep;
    const vec3s arm = glms_vec3_sub(point, body->center);
    const vec3s unheld = glms_vec3_muladds(settings->gravity, timestep, body->velocity);
    const vec3s shortfall = glms_vec3_sub(closing_velocity(glms_vec3_sub(target, point), timestep), unheld);

    const float likely_force = fminf(mass * glms_vec3_norm(shortfall), most_impulse) / timestep;
    const mat3s inertia = world_inertia(body);
    const mat3s inverse_inertia = invert(implicit_inertia(inertia, likely_force * glms_vec3_norm(arm), timestep));
    const vec3s momentum = glms_mat3_mulv(inertia, body->angular_velocity);

    const vec3s swing = glms_vec3_cross(glms_mat3_mulv(inverse_inertia, momentum), arm);
    const mat3s point_mass = invert(point_response(mass, inverse_inertia, arm));
    const vec3s impulse = limit_length(glms_mat3_mulv(point_mass, glms_vec3_sub(shortfall, swing)), most_impulse);
    const vec3s spin = glms_mat3_mulv(inverse_inertia, glms_vec3_add(momentum, glms_vec3_cross(arm, impulse)));
    return (carom_pull){
        .force = glms_vec3_divs(impulse, timestep),
        .angular_impulse = glms_vec3_sub(glms_mat3_mulv(inertia, spin), momentum),
    };
}
