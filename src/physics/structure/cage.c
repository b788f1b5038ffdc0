/* Cages, and turning them right side out. */
#include "geometry/best_rotation.h"
#include "physics/structure/edit/edit.h"

/* A blow may fold a corner in for a moment, and the sticks then bring it back by themselves. */
enum { MOST_STEPS_INSIDE_OUT = 3 };

/* Where a particle belongs in a cage that reaches 1 along each axis. */
static vec3s unit_place(int particle) {
    return particle == CAROM_CAGE_CENTER ? v3_zero() : v3_corner((uint32_t)particle);
}

/* The box that the corners come nearest to. */
typedef struct outline {
    vec3s middle;
    vec3s corners[CAROM_CAGE_CORNERS]; /* from the middle */
    vec3s half_edges[3];
} outline;

static outline outline_of(const carom_structure_state *state, const carom_cage_state *cage) {
    const carom_particle_motion *first = &state->motions.items[cage->particles[0]];
    outline shape = {0};
    vec3s middle = v3_zero();
    for (int i = 0; i < CAROM_CAGE_CORNERS; i++) {
        shape.corners[i] = carom_particle_offset(first, &state->motions.items[cage->particles[i]]);
        middle = v3_add_scaled(middle, shape.corners[i], 1.0f / CAROM_CAGE_CORNERS);
    }
    for (int i = 0; i < CAROM_CAGE_CORNERS; i++) {
        shape.corners[i] = v3_sub(shape.corners[i], middle);
        for (int axis = 0; axis < 3; axis++) {
            const float share = unit_place(i).raw[axis] / CAROM_CAGE_CORNERS;
            shape.half_edges[axis] = v3_add_scaled(shape.half_edges[axis], shape.corners[i], share);
        }
    }
    shape.middle = v3_add(first->position, middle);
    return shape;
}

static carom_pose pose_of(const outline *shape) {
    carom_rotation_fit fit = {0};
    float longest = FLT_MIN;
    for (int axis = 0; axis < 3; axis++) {
        longest = max_of(longest, v3_length(shape->half_edges[axis]));
    }
    /* Longer edges count for a little more, so that in a mirror image it is the shortest that gives way. */
    for (int axis = 0; axis < 3; axis++) {
        vec3s from = v3_zero();
        from.raw[axis] = 1 + v3_length(shape->half_edges[axis]) / longest;
        carom_rotation_fit_add(&fit, from, v3_unit_or(shape->half_edges[axis], v3_zero()));
    }
    return (carom_pose){shape->middle, carom_best_rotation(&fit)};
}

/* Whether the three edges at some corner are in mirror image. */
static bool is_inside_out(const outline *shape) {
    for (int i = 0; i < CAROM_CAGE_CORNERS; i++) {
        vec3s edges[3];
        for (int axis = 0; axis < 3; axis++) {
            edges[axis] = v3_sub(shape->corners[i | 1 << axis], shape->corners[i & ~(1 << axis)]);
        }
        if (v3_dot(v3_cross(edges[0], edges[1]), edges[2]) < 0) return true;
    }
    return false;
}

bool carom_cage_is_whole(const carom_structure_state *state, const carom_cage_state *cage) {
    for (int i = 0; i < CAROM_CAGE_PARTICLES; i++) {
        const uint32_t particle = cage->particles[i];
        int sticks = 0;
        for (uint32_t stick = state->particles.items[particle].first_stick; stick != CAROM_NONE;
             stick = carom_next_stick_at(state, stick, particle)) {
            if (state->stick_records.items[stick].broken) return false;
            sticks++;
        }
        if (sticks < 3) return false;
    }
    return true;
}

/* Puts the free particles in the shape that the cage was made in, all moving as their centre of mass did. */
static void rebuild(carom_structure_state *state, const carom_cage_state *cage, carom_pose pose) {
    vec3s momentum = v3_zero();
    float mass = 0;
    for (int i = 0; i < CAROM_CAGE_PARTICLES; i++) {
        const float own = state->particles.items[cage->particles[i]].mass;
        momentum = v3_add_scaled(momentum, state->motions.items[cage->particles[i]].velocity, own);
        mass += own;
    }
    for (int i = 0; i < CAROM_CAGE_PARTICLES; i++) {
        carom_particle_motion *motion = &state->motions.items[cage->particles[i]];
        if (motion->inverse_mass == 0) continue;
        motion->position = pose_to_world(pose, v3_mul(unit_place(i), cage->half_size));
        motion->fine = v3_zero();
        motion->velocity = v3_scale(momentum, 1 / mass);
        motion->quiet_time = 0;
        motion->fresh = true;
    }
}

void carom_right_cages(carom_structure_state *state, bool *moved) {
    for (size_t i = 0; i < state->cages.count; i++) {
        carom_cage_state *cage = &state->cages.items[i];
        if (!cage->live || state->motions.items[cage->particles[0]].bed != CAROM_NONE) continue;
        const outline shape = outline_of(state, cage);
        cage->steps_inside_out =
            is_inside_out(&shape) && carom_cage_is_whole(state, cage) ? cage->steps_inside_out + 1 : 0;
        if (cage->steps_inside_out < MOST_STEPS_INSIDE_OUT) continue;
        rebuild(state, cage, pose_of(&shape));
        cage->steps_inside_out = 0;
        *moved = true;
    }
}

static bool check_particles(const carom_world *world, const carom_particle *particles, carom_error *error) {
    for (int i = 0; i < CAROM_CAGE_PARTICLES; i++) {
        if (!carom_check_particle(world, particles[i], error)) return false;
        for (int earlier = 0; earlier < i; earlier++) {
            if (particles[earlier].slot != particles[i].slot) continue;
            return carom_fail(error, CAROM_ERROR_INVALID, "cage: particles %d and %d are the same; it needs nine",
                              earlier, i);
        }
    }
    return true;
}

carom_cage carom_cage_create(carom_world *world, const carom_particle particles[CAROM_CAGE_PARTICLES],
                             carom_error *error) {
    carom_structure_state *state = &world->state.structures;
    if (!check_particles(world, particles, error)) return (carom_cage){0};
    uint32_t slot = 0;
    while (slot < state->cages.count && state->cages.items[slot].live) {
        slot++;
    }
    if (slot == state->cages.count && !carom_add_item(&world->heap, &state->cages, (carom_cage_state){0})) {
        carom_fail_memory(error, "adding a cage");
        return (carom_cage){0};
    }
    carom_cage_state *cage = &state->cages.items[slot];
    *cage = (carom_cage_state){.generation = carom_next_generation(cage->generation), .live = true};
    for (int i = 0; i < CAROM_CAGE_PARTICLES; i++) {
        cage->particles[i] = particles[i].slot;
    }
    const outline shape = outline_of(state, cage);
    for (int axis = 0; axis < 3; axis++) {
        cage->half_size.raw[axis] = v3_length(shape.half_edges[axis]);
    }
    return (carom_cage){slot, cage->generation};
}

bool carom_cage_exists(const carom_world *world, carom_cage cage) {
    const carom_structure_state *state = &world->state.structures;
    return cage.slot < state->cages.count && state->cages.items[cage.slot].live &&
           state->cages.items[cage.slot].generation == cage.generation;
}

size_t carom_cage_count(const carom_world *world) {
    const carom_structure_state *state = &world->state.structures;
    size_t count = 0;
    for (size_t slot = 0; slot < state->cages.count; slot++) {
        count += state->cages.items[slot].live;
    }
    return count;
}

bool carom_cage_remove(carom_world *world, carom_cage cage, carom_error *error) {
    if (!carom_cage_exists(world, cage)) return carom_fail_stale("cage", cage.slot, cage.generation, error);
    world->state.structures.cages.items[cage.slot].live = false;
    return true;
}

void carom_remove_cages_of(carom_structure_state *state, uint32_t particle) {
    for (size_t slot = 0; slot < state->cages.count; slot++) {
        for (int i = 0; i < CAROM_CAGE_PARTICLES; i++) {
            if (state->cages.items[slot].particles[i] == particle) state->cages.items[slot].live = false;
        }
    }
}

carom_cage carom_cage_next(const carom_world *world, carom_cage cage) {
    const carom_structure_state *state = &world->state.structures;
    for (size_t slot = cage.generation == 0 ? 0 : (size_t)cage.slot + 1; slot < state->cages.count; slot++) {
        if (state->cages.items[slot].live) return (carom_cage){(uint32_t)slot, state->cages.items[slot].generation};
    }
    return (carom_cage){0};
}

bool carom_cage_get(const carom_world *world, carom_cage cage, carom_cage_info *info, carom_error *error) {
    if (!carom_cage_exists(world, cage)) return carom_fail_stale("cage", cage.slot, cage.generation, error);
    const carom_structure_state *state = &world->state.structures;
    const carom_cage_state *own = &state->cages.items[cage.slot];
    for (int i = 0; i < CAROM_CAGE_PARTICLES; i++) {
        info->particles[i] = carom_particle_at(state, own->particles[i]);
    }
    const outline shape = outline_of(state, own);
    info->pose = pose_of(&shape);
    info->whole = carom_cage_is_whole(state, own);
    return true;
}
