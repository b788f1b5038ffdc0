/* Putting a blueprint into a world. */
#include <string.h>

#include "physics/builder/drawing.h"

/* The likely faults are found first, since taking a half-built structure out again uses up its handles. */
static bool check(const carom_blueprint *blueprint, const carom_world *world, carom_error *error) {
    if (blueprint->caged && blueprint->particle_count < CAROM_CAGE_PARTICLES) {
        return carom_fail(error, CAROM_ERROR_INVALID, "blueprint: a cage needs %d particles", CAROM_CAGE_PARTICLES);
    }
    for (size_t i = 0; i < blueprint->particle_count; i++) {
        const char *name = blueprint->particles[i].name;
        if (name && carom_particle_find(world, name).generation != 0) {
            return carom_fail(error, CAROM_ERROR_INVALID, "blueprint: there is a particle \"%s\" already", name);
        }
    }
    for (size_t i = 0; i < blueprint->stick_count; i++) {
        const carom_blueprint_stick *stick = &blueprint->sticks[i];
        if (stick->a >= blueprint->particle_count || stick->b >= blueprint->particle_count) {
            return carom_fail(error, CAROM_ERROR_INVALID, "blueprint: stick %zu joins particles %u and %u of only %zu",
                              i, stick->a, stick->b, blueprint->particle_count);
        }
    }
    return true;
}

typedef CAROM_ARRAY(carom_particle) particle_list;

static bool add_particles(const carom_blueprint *blueprint, carom_world *world, particle_list *made,
                          carom_error *error) {
    if (!carom_reserve(&world->heap, made, blueprint->particle_count)) return carom_fail_memory(error, "building");
    for (size_t i = 0; i < blueprint->particle_count; i++) {
        const carom_particle particle = carom_particle_create(world, &blueprint->particles[i], error);
        if (particle.generation == 0) return false;
        carom_append(made, particle);
    }
    return true;
}

static bool add_links(const carom_blueprint *blueprint, carom_world *world, const carom_particle *particles,
                      carom_built built, carom_error *error) {
    for (size_t i = 0; i < blueprint->stick_count; i++) {
        carom_stick_desc desc = blueprint->sticks[i].desc;
        desc.a = particles[blueprint->sticks[i].a];
        desc.b = particles[blueprint->sticks[i].b];
        const carom_stick stick = carom_stick_create(world, &desc, error);
        if (stick.generation == 0) return false;
        if (built.sticks) built.sticks[i] = stick;
    }
    const carom_cage cage = blueprint->caged ? carom_cage_create(world, particles, error) : (carom_cage){0};
    if (built.cage) *built.cage = cage;
    return !blueprint->caged || cage.generation != 0;
}

bool carom_blueprint_build(const carom_blueprint *blueprint, carom_world *world, carom_built built,
                           carom_error *error) {
    if (!check(blueprint, world, error)) return false;
    particle_list made = {0};
    const bool success =
        add_particles(blueprint, world, &made, error) && add_links(blueprint, world, made.items, built, error);
    for (size_t i = made.count; !success && i-- > 0;) {
        carom_particle_remove(world, made.items[i], NULL);
    }
    if (success && built.particles && made.count > 0) {
        memcpy(built.particles, made.items, made.count * sizeof *made.items);
    }
    carom_free(&world->heap, &made);
    return success;
}

static bool build_once(carom_blueprint *blueprint, carom_world *world, carom_built built, carom_error *error) {
    const bool success = blueprint && carom_blueprint_build(blueprint, world, built, error);
    carom_blueprint_destroy(blueprint);
    return success;
}

bool carom_build_rope(carom_world *world, const carom_rope_desc *desc, carom_error *error) {
    return build_once(carom_blueprint_rope(desc, error), world, (carom_built){0}, error);
}

bool carom_build_cloth(carom_world *world, const carom_cloth_desc *desc, carom_error *error) {
    return build_once(carom_blueprint_cloth(desc, error), world, (carom_built){0}, error);
}

bool carom_build_truss(carom_world *world, const carom_truss_desc *desc, carom_error *error) {
    return build_once(carom_blueprint_truss(desc, error), world, (carom_built){0}, error);
}

carom_cage carom_build_box(carom_world *world, const carom_box_desc *desc, carom_error *error) {
    carom_cage cage = {0};
    build_once(carom_blueprint_box(desc, error), world, (carom_built){.cage = &cage}, error);
    return cage;
}
