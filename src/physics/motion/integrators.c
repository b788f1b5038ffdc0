/* The four textbook integrators. */
#include <carom/integrator.h>

#include "geometry/vector.h"

/* out = base + h rate, which may be in place. */
static void advance_by(size_t count, vec3s *out, const vec3s *base, const vec3s *rate, float h) {
    for (size_t i = 0; i < count; i++) {
        out[i] = v3_add_scaled(base[i], rate[i], h);
    }
}

static vec3s *scratch(const carom_system *system, size_t index) {
    return system->scratch + index * system->count;
}

static void explicit_euler(const carom_system *s, float h) {
    vec3s *acceleration = scratch(s, 0);
    s->accelerate(s, s->positions, s->velocities, 0, acceleration);
    advance_by(s->count, s->positions, s->positions, s->velocities, h);
    advance_by(s->count, s->velocities, s->velocities, acceleration, h);
}

static void semi_implicit_euler(const carom_system *s, float h) {
    vec3s *acceleration = scratch(s, 0);
    s->accelerate(s, s->positions, s->velocities, 0, acceleration);
    advance_by(s->count, s->velocities, s->velocities, acceleration, h);
    advance_by(s->count, s->positions, s->positions, s->velocities, h);
}

/* A force that depends on velocity sees, at the end, the velocity that Euler's method predicts. */
static void velocity_verlet(const carom_system *s, float h) {
    vec3s *acceleration = scratch(s, 0);
    vec3s *predicted = scratch(s, 1);
    s->accelerate(s, s->positions, s->velocities, 0, acceleration);
    advance_by(s->count, predicted, s->velocities, acceleration, h);
    advance_by(s->count, s->velocities, s->velocities, acceleration, h / 2);
    advance_by(s->count, s->positions, s->positions, s->velocities, h);
    s->accelerate(s, s->positions, predicted, h, acceleration);
    advance_by(s->count, s->velocities, s->velocities, acceleration, h / 2);
}

static void runge_kutta_4(const carom_system *s, float h) {
    static const float times[4] = {0, 0.5f, 0.5f, 1};
    static const float weights[4] = {1, 2, 2, 1};
    vec3s *position = scratch(s, 0);
    vec3s *velocity = scratch(s, 1);
    vec3s *acceleration = scratch(s, 2);
    vec3s *velocity_sum = scratch(s, 3);
    vec3s *acceleration_sum = scratch(s, 4);
    for (size_t i = 0; i < s->count; i++) {
        velocity[i] = acceleration[i] = velocity_sum[i] = acceleration_sum[i] = v3_zero();
    }
    for (int stage = 0; stage < 4; stage++) {
        advance_by(s->count, position, s->positions, velocity, times[stage] * h);
        advance_by(s->count, velocity, s->velocities, acceleration, times[stage] * h);
        s->accelerate(s, position, velocity, times[stage] * h, acceleration);
        advance_by(s->count, velocity_sum, velocity_sum, velocity, weights[stage]);
        advance_by(s->count, acceleration_sum, acceleration_sum, acceleration, weights[stage]);
    }
    advance_by(s->count, s->positions, s->positions, velocity_sum, h / 6);
    advance_by(s->count, s->velocities, s->velocities, acceleration_sum, h / 6);
}

const carom_integrator carom_explicit_euler = {"explicit-euler", 1, explicit_euler};
const carom_integrator carom_semi_implicit_euler = {"semi-implicit-euler", 1, semi_implicit_euler};
const carom_integrator carom_verlet = {"verlet", 2, velocity_verlet};
const carom_integrator carom_rk4 = {"rk4", 5, runge_kutta_4};
