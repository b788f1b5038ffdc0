/* Shorthands for tests of forces. Each fails the test if the engine refuses. */
#ifndef CAROM_TESTS_PHYSICS_FORCES_TOYS_H
#define CAROM_TESTS_PHYSICS_FORCES_TOYS_H

#include "physics/fixture.h"

static inline carom_force add_force(carom_world *world, const carom_force_type *type, const void *parameters) {
    carom_error error;
    const carom_force force = carom_force_create(world, type, parameters, &error);
    if (force.generation == 0) fail_msg("%s", error.message);
    return force;
}

static inline carom_particle add_bead(carom_world *world, vec3s position, float mass, float radius) {
    carom_particle_desc desc = carom_default_particle();
    desc.position = position;
    desc.mass = mass;
    desc.radius = radius;
    const carom_particle particle = carom_particle_create(world, &desc, NULL);
    assert_true(carom_particle_exists(world, particle));
    return particle;
}

static inline carom_water still_water(void) {
    return (carom_water){.density = CAROM_DEFAULT_WATER_DENSITY, .drag = CAROM_DEFAULT_WATER_DRAG};
}

#endif
