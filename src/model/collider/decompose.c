/* Convex decomposition: cut the model into too many parts, join them down to the budget, then fit their vertices. */
#include <stdlib.h>

#include "model/collider/collision_model.h"
#include "model/collider/layout.h"

typedef struct job {
    carom_heap heap;
    carom_surface surface;
    carom_solid solid;
    carom_layout layout;
} job;

static bool complete_options(carom_decompose_options *options, carom_error *error) {
    if (options->max_parts == 0) options->max_parts = CAROM_DEFAULT_PARTS;
    if (options->max_vertices == 0) options->max_vertices = CAROM_DEFAULT_PART_VERTICES;
    if (options->max_parts > CAROM_MAX_PARTS) {
        return carom_fail(error, CAROM_ERROR_INVALID, "the budget is %u parts; it must be from 1 to %d",
                          options->max_parts, CAROM_MAX_PARTS);
    }
    if (options->max_vertices < CAROM_MIN_PART_VERTICES || options->max_vertices > CAROM_MAX_PART_VERTICES) {
        return carom_fail(error, CAROM_ERROR_INVALID, "the budget is %u vertices a part; it must be from %d to %d",
                          options->max_vertices, CAROM_MIN_PART_VERTICES, CAROM_MAX_PART_VERTICES);
    }
    return (isfinite(options->tolerance) && options->tolerance >= 0) ||
           carom_fail(error, CAROM_ERROR_INVALID, "the tolerance is %g; it must be 0 or more", options->tolerance);
}

static bool search(job *work, const carom_decompose_options *options, carom_error *error) {
    carom_layout *layout = &work->layout;
    const bool done = carom_solid_build(&work->heap, &work->surface, &work->solid) &&
                      carom_layout_begin(layout, &work->heap, &work->solid, options) && carom_layout_shatter(layout) &&
                      carom_layout_reduce(layout, 0.45f) && carom_layout_rearrange(layout, 0.75f) &&
                      carom_layout_polish(layout, 0.98f) && (!options->enclose || carom_layout_enclose(layout)) &&
                      carom_layout_report(layout, 1);
    if (layout->cancelled) return carom_fail(error, CAROM_ERROR_CANCELLED, "the work was cancelled");
    return done || carom_collision_fail_memory(error);
}

static int larger_first(const void *left, const void *right) {
    const carom_layout_part *a = *(carom_layout_part *const *)left, *b = *(carom_layout_part *const *)right;
    const float first = carom_polytope_volume(&a->draft.hull), second = carom_polytope_volume(&b->draft.hull);
    if (first != second) return first > second ? -1 : 1;
    return a->id < b->id ? -1 : 1;
}

/* Made about its own centre, so that a small part far from the origin keeps its precision. */
static bool add_hull(const job *work, const carom_polytope *hull, carom_collision_model *collision,
                     carom_error *error) {
    const vec3s center = aabb_center(hull->bounds);
    vec3s points[CAROM_MAX_PART_VERTICES];
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        points[i] = d3_round(d3_scale(d3_from(v3_sub(hull->vertices[i], center)), work->surface.diagonal));
    }
    if (hull->thickened) collision->added_thickness = (float)(CAROM_LEAST_THICKNESS * work->surface.diagonal);
    const carom_shape_desc desc = {.type = CAROM_SHAPE_HULL, .points = points, .point_count = hull->vertex_count};
    const carom_pose pose = {.position = carom_surface_to_model(&work->surface, center)};
    return carom_collision_model_add_part(collision, &desc, pose, error);
}

static bool hand_over(job *work, carom_collision_model *collision, carom_error *error) {
    carom_layout_part **parts = work->layout.parts.items;
    qsort(parts, work->layout.parts.count, sizeof *parts, larger_first);
    for (size_t i = 0; i < work->layout.parts.count; i++) {
        if (!add_hull(work, &parts[i]->draft.hull, collision, error)) return false;
    }
    return true;
}

static carom_collision_model *decompose(const carom_model *model, carom_decompose_options asked, carom_error *error) {
    carom_error cause;
    job work = {0};
    carom_collision_model *collision = carom_collision_model_create(&cause);
    const bool made = collision && complete_options(&asked, &cause) &&
                      carom_surface_of_model(&work.heap, model, &work.surface, &cause) &&
                      search(&work, &asked, &cause) && hand_over(&work, collision, &cause);
    carom_layout_free(&work.layout);
    carom_solid_free(&work.heap, &work.solid);
    carom_surface_free(&work.heap, &work.surface);
    return carom_collision_model_finish(collision, made, model, &cause, error);
}

/* The search goes by mean errors, in which a table's whole leg counts for little. So when the user's tolerance has
 * let it leave out something that large, it is tried again with a tighter one. */
carom_collision_model *carom_model_decompose(const carom_model *model, const carom_decompose_options *options,
                                             carom_error *error) {
    enum { MOST_TRIES = 4, WORST_OVER_TOLERANCE = 4 };
    carom_decompose_options tried = options ? *options : (carom_decompose_options){0};
    const float widest_gap = WORST_OVER_TOLERANCE * tried.tolerance;
    for (int tries = 1;; tries++) {
        carom_collision_model *collision = decompose(model, tried, error);
        carom_collision_fit fit;
        if (!collision || tried.tolerance == 0 || tries == MOST_TRIES ||
            !carom_collision_model_measure(collision, model, &fit, NULL, NULL) || fit.worst_gap <= widest_gap) {
            return collision;
        }
        carom_collision_model_destroy(collision);
        tried.tolerance /= 4;
    }
}
