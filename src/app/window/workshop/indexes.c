#include "app/window/workshop/indexes.h"

#include <stdlib.h>

#include <cglm/struct/vec3.h>

#include "base/error.h"
#include "geometry/aabb.h"

/* Fills a box evenly, by Martin Roberts's R3 sequence. */
static vec3s point_in(carom_aabb box, int index) {
    const vec3s share = glms_vec3_fract(v3_scale(v3(0.8191725f, 0.6710436f, 0.5497005f), (float)index + 0.5f));
    return v3_add(box.min, v3_mul(share, aabb_size(box)));
}

/* Rays go from outside the model through a point within its box. Boxes are a tenth of its diameter wide. */
static void try_queries(carom_indexed *indexed, const carom_model *model) {
    const float radius = model->sphere.radius;
    for (int i = 0; i < CAROM_TRIAL_QUERIES; i++) {
        const vec3s point = point_in(model->aabb, i);
        const vec3s way = v3_unit_or(point_in(aabb_around(v3_zero(), v3_all(1)), 7 * i + 3), v3(0, 1, 0));
        carom_mesh_cast_ray(indexed->mesh, v3_add_scaled(point, way, -3 * radius), v3_scale(way, 6 * radius), NULL,
                            &indexed->rays);
        carom_mesh_triangles_in_box(indexed->mesh, aabb_around(point, v3_all(0.1f * radius)), NULL, 0, &indexed->boxes);
    }
}

static bool build(carom_indexes *indexes, const carom_model *model, carom_progress *progress, void *user,
                  carom_error *error) {
    for (carom_mesh_index kind = 0; kind < CAROM_INDEX_COUNT; kind++) {
        if (!progress((float)kind / CAROM_INDEX_COUNT, user)) {
            return carom_fail(error, CAROM_ERROR_CANCELLED, "cancelled");
        }
        carom_indexed *indexed = &indexes->kinds[kind];
        indexed->mesh = kind == CAROM_INDEX_BVH
                            ? carom_model_create_shape(model, CAROM_COLLIDER_MESH, v3_zero(), error)
                            : carom_mesh_with_index(indexes->kinds[CAROM_INDEX_BVH].mesh, kind, error);
        if (!indexed->mesh) return false;
        indexed->stats = carom_mesh_index_stats(indexed->mesh);
        try_queries(indexed, model);
    }
    return true;
}

carom_indexes *carom_indexes_create(const carom_model *model, carom_progress *progress, void *user,
                                    carom_error *error) {
    carom_indexes *indexes = calloc(1, sizeof *indexes);
    if (!indexes) carom_fail_memory(error, "indexing a model");
    if (indexes && build(indexes, model, progress, user, error)) return indexes;
    carom_indexes_destroy(indexes);
    return NULL;
}

void carom_indexes_destroy(carom_indexes *indexes) {
    if (!indexes) return;
    for (int kind = 0; kind < CAROM_INDEX_COUNT; kind++) {
        carom_shape_release(indexes->kinds[kind].mesh);
    }
    free(indexes);
}
