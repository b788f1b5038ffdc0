/* The contacts of the last step, for the host. */
#include <carom/contact.h>

#include "physics/shape/shape.h"
#include "physics/world.h"

typedef struct listing {
    const carom_state *state;
    uint32_t slot; /* CAROM_NONE: every body's, each contact once */
    carom_contact *contacts;
    size_t capacity, count;
} listing;

/* The flat face of a body's part that looks most along `normal`; or, of a mesh, the triangle. */
static void name_face(const carom_state *state, uint32_t slot, uint32_t feature, carom_contact *contact) {
    const carom_shape *shape = state->colliders.items[slot].shape;
    if (shape->mesh) contact->face = feature;
    if (feature >= shape->part_count) return;

    const carom_part *part = &shape->parts[feature];
    const vec3s normal =
        frame_unrotate(&part->frame, quat_unrotate(state->motions.items[slot].rotation, contact->normal));
    float best = -FLT_MAX;
    contact->part = feature;
    for (uint32_t face = 0; face < carom_convex_face_count(&part->convex); face++) {
        const float alignment = v3_dot(carom_convex_face_plane(&part->convex, face).normal, normal);
        if (alignment > best) {
            best = alignment;
            contact->face = face;
        }
    }
}

static void list_manifold(listing *list, const carom_pair *pair, const carom_manifold *manifold) {
    const carom_state *state = list->state;
    const bool own_is_a = list->slot == pair->a;
    const uint32_t other = own_is_a ? pair->b : pair->a;
    const bool on_a = state->colliders.items[pair->a].reach < state->colliders.items[pair->b].reach;
    const uint32_t smaller = on_a ? pair->a : pair->b;
    const float slop = carom_contact_slop(carom_contact_margin(state->colliders.items[smaller].thickness));
    const float nearest = -carom_depth_of(manifold);
    const bool overlapping = (pair->flags & (CAROM_PAIR_EASING | CAROM_PAIR_OVERLAPPED)) != 0;
    if (manifold->impulse == 0 && nearest > slop && !overlapping) return;

    /* The step's impulse is shared as the points bore it at the end; after a bounce, equally among those that hit. */
    float shares[4];
    float total = 0;
    for (uint32_t i = 0; i < manifold->count; i++) {
        const carom_manifold_point *point = &manifold->points[i];
        shares[i] = point->force + (point->gap <= max_of(nearest, 0) + slop ? 1e-12f : 0);
        total += shares[i];
    }
    for (uint32_t i = 0; i < manifold->count; i++) {
        const carom_manifold_point *point = &manifold->points[i];
        if (shares[i] == 0 || list->count++ >= list->capacity) continue;
        carom_contact *contact = &list->contacts[list->count - 1];
        *contact = (carom_contact){
            .body = carom_handle_of(state, own_is_a ? pair->a : pair->b),
            .other = carom_handle_of(state, other),
            .point = v3_add(state->motions.items[smaller].position, on_a ? point->anchor_a : point->anchor_b),
            .normal = own_is_a ? v3_negate(manifold->normal) : manifold->normal,
            .gap = point->gap,
            .force = manifold->impulse / state->ledger.settings.timestep * (shares[i] / total),
            .incidence = manifold->incidence,
        };
        name_face(state, other, manifold->features[own_is_a], contact);
    }
}

static void list_pairs(listing *list, const carom_pairs *pairs, carom_slice slice, const carom_cells *cells) {
    for (uint32_t i = slice.first; i < slice.first + slice.count; i++) {
        const carom_pair *pair = &pairs->items[i];
        const bool wanted = list->slot == CAROM_NONE || list->slot == pair->a || list->slot == pair->b;
        if (!wanted || pair->manifold_count == 0 || !carom_is(list->state, pair->a, CAROM_LIVE) ||
            !carom_is(list->state, pair->b, CAROM_LIVE)) {
            continue;
        }
        const carom_manifold *manifold = carom_manifold_at(cells, pair->cell);
        for (uint32_t k = 0; k < pair->manifold_count; k++, manifold = carom_manifold_after(manifold)) {
            list_manifold(list, pair, manifold);
        }
    }
}

static void list_island(listing *list, size_t index) {
    const carom_dormitory *dormitory = &list->state->dormitory;
    const carom_sleeping_island *island = &dormitory->islands.items[index];
    if (!island->gone) list_pairs(list, &dormitory->pairs, island->pairs, &dormitory->cells);
}

static size_t list_contacts(const carom_state *state, uint32_t slot, carom_contact *contacts, size_t capacity) {
    listing list = {state, slot, contacts, capacity, 0};
    list_pairs(&list, &state->pairs, (carom_slice){0, (uint32_t)state->pairs.count}, &state->cells);
    if (slot != CAROM_NONE && carom_is(state, slot, CAROM_DYNAMIC)) {
        if (state->records.items[slot].island != CAROM_NONE) list_island(&list, state->records.items[slot].island);
        return list.count;
    }
    for (size_t i = 0; i < state->dormitory.islands.count; i++) {
        list_island(&list, i);
    }
    return list.count;
}

size_t carom_body_contacts(const carom_world *world, carom_body body, carom_contact *contacts, size_t capacity) {
    return carom_body_exists(world, body) ? list_contacts(&world->state, body.slot, contacts, capacity) : 0;
}

size_t carom_world_contacts(const carom_world *world, carom_contact *contacts, size_t capacity) {
    return list_contacts(&world->state, CAROM_NONE, contacts, capacity);
}
