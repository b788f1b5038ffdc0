#include "physics/query/strands.h"

#include "geometry/patch/segment.h"
#include "physics/query/common.h"
#include "physics/shape/shape.h"
#include "physics/structure/capsule.h"
#include "physics/world.h"

typedef struct walk {
    const carom_structure_state *state;
    carom_aabb box;
    vec3s travel;
    void (*visit)(const struct walk *self, const carom_strand_entry *entry);
} walk;

static void try_strand(const walk *self, carom_strand_entry entry) {
    const carom_particle_motion *motions = self->state->motions.items;
    const carom_aabb axis =
        aabb_include(aabb_around(motions[entry.ends[0]].position, v3_zero()), motions[entry.ends[1]].position);
    if (aabb_meets_on_way(self->box, self->travel, aabb_grow(axis, entry.radius))) self->visit(self, &entry);
}

static void try_entry(const carom_strand_entry *entry, void *user) {
    const walk *self = user;
    try_strand(self, *entry);
    for (int end = 0; end < 2; end++) {
        if (entry->answers_for[end]) try_strand(self, carom_particle_entry(self->state, entry->ends[end]));
    }
}

/* Only a step brings the tree up to date, so after an edit every strand is tried. */
static void run(const carom_world *world, walk *self) {
    const carom_structure_step *own = &world->step.structures;
    if (!own->layout_stale && !own->boxes_stale) {
        const float rounding = 4 * FLT_EPSILON * aabb_magnitude(self->box);
        carom_strand_tree_query(&own->tree, aabb_grow(self->box, own->drift + rounding), self->travel, try_entry, self);
        return;
    }
    for (uint32_t slot = 0; slot < self->state->motions.count; slot++) {
        if (self->state->motions.items[slot].live) try_strand(self, carom_particle_entry(self->state, slot));
    }
    for (uint32_t slot = 0; slot < self->state->sticks.count; slot++) {
        if (carom_stick_collides(&self->state->stick_records.items[slot])) {
            try_strand(self, carom_stick_entry(self->state, slot));
        }
    }
}

/* ---- As bodies ---- */

typedef struct lookup {
    walk walk;
    vec3s origin;
    carom_lookup_visitor *visit;
    void *user;
} lookup;

static carom_segment axis_from(const carom_structure_state *state, const carom_strand_entry *entry, vec3s origin) {
    const carom_particle_motion *a = &state->motions.items[entry->ends[0]];
    return (carom_segment){v3_add(v3_sub(a->position, origin), a->fine),
                           carom_particle_offset(a, &state->motions.items[entry->ends[1]])};
}

static void visit_as_body(const walk *self, const carom_strand_entry *entry) {
    const lookup *search = (const lookup *)self;
    const carom_strand_shape capsule =
        carom_strand_shape_around(axis_from(self->state, entry, search->origin), entry->radius);
    const carom_part part = {
        .convex = capsule.convex,
        .frame = frame_identity(),
        .bounds = aabb_around(v3_zero(), v3_add(capsule.convex.half_size, v3_all(entry->radius))),
        .thickness = 2 * entry->radius,
    };
    const carom_shape shape = {.type = CAROM_SHAPE_CAPSULE,
                               .part_count = 1,
                               .parts = &part,
                               .bounds = part.bounds,
                               .thickness = part.thickness};
    const carom_placed_shape placed = {
        .body = {CAROM_OTHER_STRAND | entry->strand, 1},
        .shape = &shape,
        .frame = capsule.frame,
        .layers = self->state->particles.items[entry->ends[0]].filter.layers,
    };
    search->visit(&placed, 1, search->user);
}

void carom_strand_lookup(const carom_world *world, vec3s origin, carom_aabb box, vec3s travel,
                         carom_lookup_visitor *visit, void *user) {
    const float rounding = 4 * FLT_EPSILON * (v3_length(origin) + v3_length(travel));
    const walk self = {&world->state.structures, aabb_move(aabb_grow(box, rounding), origin), travel, visit_as_body};
    lookup search = {self, origin, visit, user};
    run(world, &search.walk);
}

carom_spot carom_take_spot(const carom_world *world, vec3s origin, vec3s point, carom_body *body) {
    if (!(body->slot & CAROM_OTHER_STRAND)) return (carom_spot){0};
    const carom_structure_state *state = &world->state.structures;
    const carom_strand_entry entry = carom_entry_of(state, body->slot & ~CAROM_OTHER_STRAND);
    const float along = segment_share(axis_from(state, &entry, origin), point);
    *body = (carom_body){0};
    const carom_particle nearer = carom_particle_at(state, entry.ends[along > 0.5f]);
    if (along == 0 || along == 1) return (carom_spot){.particle = nearer};
    return (carom_spot){nearer, carom_stick_at(state, carom_strand_slot(entry.strand)), along};
}

/* ---- As themselves ---- */

typedef struct listing {
    walk walk;
    uint32_t mask;
    carom_strand_visitor *visit;
    void *user;
    size_t *count;
} listing;

static void visit_as_strand(const walk *self, const carom_strand_entry *entry) {
    const listing *list = (const listing *)self;
    if (!(self->state->particles.items[entry->ends[0]].filter.layers & list->mask)) return;
    carom_strand strand = {.radius = entry->radius};
    if (carom_strand_is_stick(entry->strand)) {
        strand.stick = carom_stick_at(self->state, carom_strand_slot(entry->strand));
    }
    for (int end = 0; end < 2; end++) {
        strand.particles[end] = carom_particle_at(self->state, entry->ends[end]);
        strand.ends[end] = self->state->motions.items[entry->ends[end]].position;
    }
    ++*list->count;
    if (list->visit) list->visit(&strand, list->user);
}

size_t carom_strands_in_box(const carom_world *world, carom_aabb box, const carom_query_filter *filter,
                            carom_strand_visitor *visit, void *user) {
    size_t count = 0;
    const walk self = {&world->state.structures, box, v3_zero(), visit_as_strand};
    listing list = {self, filter ? filter->mask : CAROM_ALL_LAYERS, visit, user, &count};
    if (query_box_is_sound(box)) run(world, &list.walk);
    return count;
}
