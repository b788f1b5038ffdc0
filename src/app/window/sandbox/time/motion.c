#include "app/window/sandbox/time/motion.h"

#include <string.h>

#include "geometry/vector.h"

enum { MOST_TRAILS = 128, MOST_PIECES = 2 * MOST_TRAILS * CAROM_TRAIL_STEPS };

static bool read_mover(const carom_world *world, carom_thing thing, carom_mover *mover) {
    if (thing.kind == CAROM_KIND_BODY) {
        carom_body_info body;
        if (!carom_body_get(world, CAROM_HANDLE(carom_body, thing), &body, NULL)) return false;
        *mover = (carom_mover){thing, body.center, body.velocity, .mass = body.mass.mass};
        return body.type == CAROM_BODY_DYNAMIC;
    }
    carom_particle_info particle;
    if (!carom_particle_get(world, CAROM_HANDLE(carom_particle, thing), &particle, NULL)) return false;
    *mover = (carom_mover){thing, particle.desc.position, particle.desc.velocity, .mass = particle.desc.mass};
    return !particle.desc.pinned;
}

/* The bodies, and then the particles. */
static carom_thing next_thing(const carom_world *world, carom_thing thing) {
    if (thing.kind != CAROM_KIND_PARTICLE) {
        const carom_body body = carom_body_next(world, CAROM_HANDLE(carom_body, thing));
        if (body.generation != 0) return CAROM_THING(CAROM_KIND_BODY, body);
        thing = (carom_thing){0};
    }
    const carom_particle particle = carom_particle_next(world, CAROM_HANDLE(carom_particle, thing));
    return CAROM_THING(CAROM_KIND_PARTICLE, particle);
}

bool carom_mover_next(const carom_world *world, carom_mover *mover) {
    for (carom_thing thing = next_thing(world, mover->thing); thing.generation != 0; thing = next_thing(world, thing)) {
        if (read_mover(world, thing, mover)) return true;
    }
    return false;
}

void carom_motion_before_step(carom_motion *motion, const carom_world *world) {
    motion->movers.count = 0;
    for (carom_mover mover = {0}; carom_mover_next(world, &mover);) {
        if (!carom_add_item(&motion->heap, &motion->movers, mover)) return;
    }
}

/* The trails are kept as one unbroken stretch of the run, which ends at the step that has just been taken. */
static void trim_trails(carom_motion *motion, uint64_t step) {
    if (step <= motion->since || step > motion->step + 1) {
        motion->trails.count = 0;
        motion->since = step - 1;
    }
    motion->step = step;
    while (motion->trails.count > 0 && motion->trails.items[motion->trails.count - 1].step >= step) {
        motion->trails.count--;
    }
    if (motion->trails.count < MOST_PIECES) return;
    motion->trails.count -= MOST_PIECES / 2;
    memmove(motion->trails.items, motion->trails.items + MOST_PIECES / 2,
            motion->trails.count * sizeof *motion->trails.items);
    motion->since = motion->trails.items[0].step;
}

void carom_motion_after_step(carom_motion *motion, const carom_world *world) {
    const float timestep = carom_world_settings(world).timestep;
    trim_trails(motion, carom_world_stats(world).steps);

    /* Backwards, so that where there are too many it is the newest things that leave trails. */
    size_t trails = 0;
    for (size_t i = motion->movers.count; i-- > 0;) {
        carom_mover *before = &motion->movers.items[i], after;
        if (!read_mover(world, before->thing, &after)) continue;
        after.force = v3_scale(v3_sub(after.velocity, before->velocity), after.mass / timestep);
        const carom_trail_piece piece = {motion->step, before->center, after.center};
        if (trails < MOST_TRAILS && !v3_is_zero(v3_sub(piece.to, piece.from))) {
            trails += carom_add_item(&motion->heap, &motion->trails, piece);
        }
        *before = after;
    }
}

bool carom_motion_covers(const carom_motion *motion, uint64_t from, uint64_t to) {
    return motion->since <= from && to <= motion->step;
}

void carom_motion_free(carom_motion *motion) {
    carom_free(&motion->heap, &motion->movers);
    carom_free(&motion->heap, &motion->trails);
    motion->since = motion->step = 0;
}
