#include "app/window/sandbox/tools/tether.h"

#include <string.h>

#include <carom/stick.h>

#include "base/error.h"
#include "base/memory.h"
#include "geometry/vector.h"

static const char HAND[] = "(the pointer)";
static const float FREQUENCY = 20;          /* rad/s, of the whole structure on the tether */
static const float CLOSING_RATE = 15;       /* 1/s at which the hand's gap to the target shrinks */
static const float MOST_ACCELERATION = 100; /* m/s^2, of the whole structure */
static const float SLACK = 1e-3f;           /* m */

typedef struct structure {
    carom_heap heap;
    CAROM_ARRAY(carom_particle) members;
    carom_bytes listed; /* by slot */
} structure;

static bool enlist(structure *found, carom_particle particle) {
    const size_t known = found->listed.count;
    if (particle.slot >= known) {
        if (!carom_resize(&found->heap, &found->listed, particle.slot + 1U)) return false;
        memset(found->listed.items + known, 0, found->listed.count - known);
    }
    if (found->listed.items[particle.slot]) return true;
    found->listed.items[particle.slot] = true;
    return carom_add_item(&found->heap, &found->members, particle);
}

static bool enlist_neighbours(structure *found, const carom_world *world, carom_particle particle) {
    carom_stick_info stick;
    for (carom_stick at = carom_stick_next_at(world, particle, (carom_stick){0});
         carom_stick_get(world, at, &stick, NULL); at = carom_stick_next_at(world, particle, at)) {
        if (!stick.desc.broken && !(enlist(found, stick.desc.a) && enlist(found, stick.desc.b))) return false;
    }
    return true;
}

static bool find_structure(structure *found, const carom_world *world, carom_particle first, carom_error *error) {
    bool success = enlist(found, first);
    for (size_t i = 0; success && i < found->members.count; i++) {
        success = enlist_neighbours(found, world, found->members.items[i]);
    }
    return success || carom_fail_memory(error, "taking hold of a structure");
}

static void free_structure(structure *found) {
    carom_free(&found->heap, &found->members);
    carom_free(&found->heap, &found->listed);
}

bool carom_structure_mass(const carom_world *world, carom_particle particle, float *mass, carom_error *error) {
    structure found = {0};
    const bool success = find_structure(&found, world, particle, error);
    *mass = 0;
    for (size_t i = 0; i < found.members.count; i++) {
        carom_particle_info info;
        if (carom_particle_get(world, found.members.items[i], &info, NULL) && !info.desc.pinned) {
            *mass += info.desc.mass;
        }
    }
    free_structure(&found);
    return success;
}

bool carom_tether_shift(carom_world *world, carom_particle held, vec3s by, carom_error *error) {
    structure found = {0};
    bool success = find_structure(&found, world, held, error);
    for (size_t i = 0; success && i < found.members.count; i++) {
        carom_particle_info info;
        if (!carom_particle_get(world, found.members.items[i], &info, NULL)) continue;
        info.desc.position = v3_add(info.desc.position, by);
        success = carom_particle_set(world, found.members.items[i], &info.desc, error);
    }
    free_structure(&found);
    return success;
}

static bool tie_on(carom_world *world, carom_particle held, float mass, carom_error *error) {
    carom_particle_desc desc = carom_default_particle();
    desc.name = HAND;
    desc.position = carom_particle_position(world, held);
    desc.radius = SLACK;
    desc.pinned = true;
    desc.filter = (carom_filter){0};
    const carom_stick_desc tether = {
        .a = carom_particle_create(world, &desc, error),
        .b = held,
        .length = SLACK,
        .limit = CAROM_STICK_MAX,
        .compliance = 1 / (mass * square(FREQUENCY)),
        .damping = 2 * mass * FREQUENCY,
        .ghost = true,
    };
    if (tether.a.generation == 0) return false;
    if (carom_stick_create(world, &tether, error).generation != 0) return true;
    carom_particle_remove(world, tether.a, NULL);
    return false;
}

/* The hand goes no further from what it holds than the stretch that gives its greatest force. */
static bool steer(carom_world *world, carom_particle hand, vec3s held, vec3s target, carom_error *error) {
    carom_particle_info info;
    if (!carom_particle_get(world, hand, &info, error)) return false;
    const vec3s gap = v3_sub(target, held);
    const float stretch = min_of(v3_length(gap), MOST_ACCELERATION / square(FREQUENCY));
    const vec3s goal = v3_add_scaled(held, v3_unit_or(gap, v3_zero()), stretch);
    const float rate =
        min_of(v3_length(gap) > stretch ? 2 * CLOSING_RATE : CLOSING_RATE, 0.5f / carom_world_settings(world).timestep);
    info.desc.velocity = v3_scale(v3_sub(goal, info.desc.position), rate);
    return carom_particle_set(world, hand, &info.desc, error);
}

bool carom_tether_pull(carom_world *world, carom_particle held, vec3s target, carom_error *error) {
    if (carom_particle_find(world, HAND).generation == 0) {
        float mass;
        if (!carom_structure_mass(world, held, &mass, error)) return false;
        if (mass == 0) return true;
        if (!tie_on(world, held, mass, error)) return false;
    }
    return steer(world, carom_particle_find(world, HAND), carom_particle_position(world, held), target, error);
}

bool carom_tether_cut(carom_world *world, carom_error *error) {
    const carom_particle hand = carom_particle_find(world, HAND);
    return hand.generation == 0 || carom_particle_remove(world, hand, error);
}
