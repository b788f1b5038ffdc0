#include "model/collider/layout.h"

enum { SURFACE_SAMPLES = 8000 };
enum { BRIEF_STEPS = 12, BRIEF_BATCH = 96 }; /* of the fit by which a change is judged */

#define DEFAULT_TOLERANCE 1e-4f /* of the diagonal */
#define ENCLOSING_WEIGHT 12     /* how much worse a gap is than an overshoot, when none may remain */

static bool is_deep_inside(const carom_lattice *lattice, size_t node) {
    const uint8_t *flags = lattice->nodes.items;
    bool inside = flags[node] & CAROM_NODE_INSIDE;
    for (int axis = 0; inside && axis < 3; axis++) {
        inside = flags[node - lattice->strides[axis]] & flags[node + lattice->strides[axis]] & CAROM_NODE_INSIDE;
    }
    return inside;
}

/* Without these, parts could line a solid and leave it hollow. */
static bool sample_inside(carom_layout *layout, size_t most, carom_points *points) {
    const carom_lattice *lattice = &layout->solid->lattice;
    const size_t margin = lattice->strides[2];
    size_t deep = 0;
    for (size_t node = margin; node + margin < lattice->nodes.count; node++) {
        deep += is_deep_inside(lattice, node);
    }
    const float share = min_of((float)most / (float)(deep + 1), 0.05f);
    for (size_t node = margin; node + margin < lattice->nodes.count; node++) {
        if (!is_deep_inside(lattice, node) || dice_share(&layout->fitter.dice) >= share) continue;
        const vec3s place = carom_lattice_place(lattice, (uint32_t)node);
        const vec3s point = v3_add_scaled(place, dice_vector(&layout->fitter.dice), lattice->spacing / 2);
        if (!carom_add_item(layout->heap, points, point)) return false;
    }
    return true;
}

static bool take_samples(carom_layout *layout) {
    const carom_surface *surface = layout->solid->surface;
    const size_t count = SURFACE_SAMPLES + 100 * (size_t)layout->options.max_parts;
    layout->fitter.target_weight = surface->area / (float)count * (layout->options.enclose ? ENCLOSING_WEIGHT : 1);
    carom_points points = {0};
    const bool done = carom_surface_sample(layout->heap, surface, count, &points) &&
                      sample_inside(layout, count / 6, &points) &&
                      carom_reserve(layout->heap, &layout->samples, points.count) &&
                      carom_reserve(layout->heap, &layout->fitter.targets, points.count);
    for (size_t i = 0; done && i < points.count; i++) {
        carom_append(&layout->samples, ((carom_layout_sample){points.items[i], CAROM_NONE}));
    }
    carom_free(layout->heap, &points);
    return done;
}

bool carom_layout_begin(carom_layout *layout, carom_heap *heap, carom_solid *solid,
                        const carom_decompose_options *options) {
    const carom_surface *surface = solid->surface;
    const float tolerance =
        options->tolerance > 0 ? (float)(options->tolerance / surface->diagonal) : DEFAULT_TOLERANCE;
    layout->heap = layout->cutter.heap = heap;
    layout->solid = layout->cutter.solid = layout->fitter.solid = solid;
    layout->options = *options;
    layout->tolerance = tolerance * surface->area;
    layout->fitter.vertex_limit = options->max_vertices;
    return take_samples(layout);
}

static void free_part(carom_layout *layout, carom_layout_part *part) {
    carom_free(layout->heap, &part->shard);
    carom_release(layout->heap, part, sizeof *part);
}

void carom_layout_free(carom_layout *layout) {
    if (!layout->heap) return;
    for (size_t i = 0; i < layout->parts.count; i++) {
        free_part(layout, layout->parts.items[i]);
    }
    carom_cutter_free(&layout->cutter);
    carom_free(layout->heap, &layout->fitter.targets);
    carom_free(layout->heap, &layout->samples);
    carom_free(layout->heap, &layout->parts);
}

bool carom_layout_report(carom_layout *layout, float share_done) {
    const carom_decompose_options *options = &layout->options;
    layout->share_done = clamp_to(share_done, layout->share_done, 1);
    if (options->progress && !options->progress(layout->share_done, options->user)) layout->cancelled = true;
    return !layout->cancelled;
}

void carom_layout_assess(carom_layout *layout, carom_draft_part *draft) {
    draft->overshoot = carom_fitter_overshoot(&layout->fitter, &draft->hull);
    draft->exact = draft->hull.complete && draft->overshoot <= CAROM_EXACT_ERROR * carom_polytope_area(&draft->hull);
}

bool carom_layout_draft(carom_layout *layout, const carom_shard *shard, carom_draft_part *draft) {
    if (!carom_cutter_wrap(&layout->cutter, shard, layout->options.max_vertices, &draft->hull)) return false;
    carom_layout_assess(layout, draft);
    return true;
}

static bool is_selected(carom_selection selection, uint32_t id) {
    return (selection.count > 0 && selection.parts[0]->id == id) ||
           (selection.count > 1 && selection.parts[1]->id == id);
}

bool carom_layout_replace(carom_layout *layout, carom_selection old, const carom_draft_part *drafts,
                          carom_shard *shards, size_t count) {
    for (size_t i = 0; i < layout->samples.count && old.count > 0; i++) {
        if (is_selected(old, layout->samples.items[i].owner)) layout->samples.items[i].owner = CAROM_NONE;
    }
    size_t kept = 0;
    for (size_t i = 0; i < layout->parts.count; i++) {
        if (!is_selected(old, layout->parts.items[i]->id)) layout->parts.items[kept++] = layout->parts.items[i];
    }
    layout->parts.count = kept;
    for (size_t i = 0; i < old.count; i++) {
        free_part(layout, old.parts[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (!carom_reserve_more(layout->heap, &layout->parts, 1)) return false;
        carom_layout_part *part = carom_allocate(layout->heap, sizeof *part);
        if (!part) return false;
        *part = (carom_layout_part){.draft = drafts[i], .shard = shards[i], .id = layout->next_id++};
        shards[i] = (carom_shard){0};
        carom_append(&layout->parts, part);
    }
    return true;
}

/* The distance to the nearest part outside the selection. `index` brings a guess at which it is, and takes the answer;
 * one sample lies near the last, so the guess rules out most parts by their boxes. */
static float nearest_part(const carom_layout *layout, carom_selection skipped, vec3s point, size_t *index) {
    carom_foothold nearest = {.distance = CAROM_WORST_GAP};
    const size_t count = layout->parts.count;
    for (size_t i = 0, at = *index; i < count && nearest.distance > 0; i++, at = at + 1 < count ? at + 1 : 0) {
        const carom_layout_part *part = layout->parts.items[at];
        if (is_selected(skipped, part->id)) continue;
        if (carom_polytope_nearest(&part->draft.hull, point, nearest.distance, &nearest)) *index = at;
    }
    return nearest.distance;
}

void carom_layout_adopt(carom_layout *layout, bool all) {
    for (size_t i = 0; all && i < layout->parts.count; i++) {
        layout->parts.items[i]->gap = 0;
    }
    size_t index = 0;
    for (carom_layout_sample *sample = layout->samples.items; sample < layout->samples.items + layout->samples.count;
         sample++) {
        if (!all && sample->owner != CAROM_NONE) continue;
        const float gap = nearest_part(layout, (carom_selection){0}, sample->point, &index);
        sample->owner = layout->parts.items[index]->id;
        layout->parts.items[index]->gap += gap * layout->fitter.target_weight;
    }
}

float carom_layout_error(const carom_layout *layout) {
    float error = 0;
    for (size_t i = 0; i < layout->parts.count; i++) {
        error += layout->parts.items[i]->draft.overshoot + layout->parts.items[i]->gap;
    }
    return error;
}

float carom_layout_focus(carom_layout *layout, carom_selection selection) {
    carom_fitter *fitter = &layout->fitter;
    fitter->targets.count = 0;
    size_t index = 0;
    for (size_t i = 0; i < layout->samples.count; i++) {
        const carom_layout_sample *sample = &layout->samples.items[i];
        if (!is_selected(selection, sample->owner)) continue;
        const float fallback = nearest_part(layout, selection, sample->point, &index);
        if (fallback > 0) carom_append(&fitter->targets, ((carom_target){sample->point, fallback}));
    }
    const carom_polytope *hulls[2] = {0};
    float overshoot = 0;
    for (size_t i = 0; i < selection.count; i++) {
        hulls[i] = &selection.parts[i]->draft.hull;
        overshoot += selection.parts[i]->draft.overshoot;
    }
    return overshoot + carom_fitter_gap(fitter, hulls, selection.count);
}

float carom_layout_weigh(carom_layout *layout, const carom_draft_part *drafts, size_t count) {
    const carom_polytope *hulls[2] = {0};
    float overshoot = 0;
    for (size_t i = 0; i < count; i++) {
        hulls[i] = &drafts[i].hull;
        overshoot += drafts[i].overshoot;
    }
    return overshoot + carom_fitter_gap(&layout->fitter, hulls, count);
}

float carom_layout_fit(carom_layout *layout, carom_draft_part *drafts, size_t count) {
    const float before = carom_layout_weigh(layout, drafts, count);
    carom_draft_part moved[2];
    carom_mover movers[2];
    float area = 0;
    for (size_t i = 0; i < count; i++) {
        moved[i] = drafts[i];
        movers[i].hull = &moved[i].hull;
        movers[i].fixed = drafts[i].exact;
        if (!drafts[i].exact) area += carom_polytope_area(&drafts[i].hull);
    }

    /* Moving what already fits would only bend its flat faces. */
    if (area == 0 || before <= CAROM_LEAST_ERROR * area) return before;

    const float rate = clamp_to(2.0f * before / area, 2e-4f, min_of(0.02f, 0.1f * sqrtf(area)));
    const carom_descent descent = {BRIEF_STEPS, BRIEF_BATCH, .first_rate = rate, .last_rate = rate * 0.15f};
    carom_fitter_descend(&layout->fitter, movers, count, &descent, 0, descent.steps);
    for (size_t i = 0; i < count; i++) {
        if (!moved[i].exact) moved[i].overshoot = carom_fitter_overshoot(&layout->fitter, &moved[i].hull);
    }
    const float after = carom_layout_weigh(layout, moved, count);
    for (size_t i = 0; i < count && after < before; i++) {
        drafts[i] = moved[i];
    }
    return min_of(before, after);
}

bool carom_layout_are_neighbours(const carom_layout_part *a, const carom_layout_part *b) {
    const float reach = 0.02f;
    const carom_polytope *hulls[2] = {&a->draft.hull, &b->draft.hull};
    if (!aabb_overlap(aabb_grow(hulls[0]->bounds, reach), hulls[1]->bounds)) return false;

    /* They are apart if one is wholly beyond a face of the other. */
    for (int side = 0; side < 2; side++) {
        const carom_polytope *one = hulls[side], *other = hulls[1 - side];
        for (uint32_t i = 0; i < blocks_for(one->face_count); i++) {
            float4 lowest = f4_all(FLT_MAX);
            for (uint32_t k = 0; k < other->vertex_count; k++) {
                lowest = f4_min(lowest, v3x4_dot(one->planes[i].normal, v3x4_all(other->vertices[k])));
            }
            if (i4_bits(lowest - one->planes[i].offset > reach)) return false;
        }
    }
    return true;
}
