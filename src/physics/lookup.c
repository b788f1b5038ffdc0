#include "physics/lookup.h"

#include "physics/world.h"

typedef struct lookup {
    const carom_state *state;
    vec3s origin;
    carom_lookup_visitor *visit;
    void *user;
} lookup;

static carom_placed_shape place(const carom_state *state, vec3s origin, uint32_t slot) {
    const carom_collider *collider = &state->colliders.items[slot];
    const carom_motion *motion = &state->motions.items[slot];
    const vec3s center = v3_add(v3_sub(motion->position, origin), motion->fine);
    return (carom_placed_shape){
        .body = carom_handle_of(state, slot),
        .shape = collider->shape,
        .frame = carom_shape_frame(collider, center, motion->rotation),
        .layers = collider->filter.layers,
        .sensor = carom_is(state, slot, CAROM_SENSOR),
    };
}

static float visit_body(uint32_t slot, float fraction, void *user) {
    const lookup *search = user;
    const carom_placed_shape placed = place(search->state, search->origin, slot);
    return search->visit(&placed, fraction, search->user);
}

void carom_world_lookup(const carom_world *world, vec3s origin, carom_aabb box, vec3s travel,
                        carom_lookup_visitor *visit, void *user) {
    lookup search = {&world->state, origin, visit, user};
    const float rounding = 4 * FLT_EPSILON * (v3_length(origin) + v3_length(travel));
    box = aabb_move(aabb_grow(box, rounding), origin);
    const float fraction = carom_tree_cast(&world->still, box, travel, 1, visit_body, &search);
    if (fraction >= 0) carom_tree_cast(&world->moving, box, travel, fraction, visit_body, &search);
}

bool carom_world_place(const carom_world *world, vec3s origin, carom_body body, carom_placed_shape *placed) {
    if (!carom_body_exists(world, body)) return false;
    *placed = place(&world->state, origin, body.slot);
    return true;
}
