/* A collision model that is the model's own surface in fewer triangles. */
#include <meshoptimizer.h>

#include "model/collider/collision_model.h"
#include "model/collider/surface.h"

static bool simplify(carom_heap *heap, carom_surface *surface, size_t budget, carom_collision_model *collision,
                     carom_error *error) {
    carom_indices corners = {0};
    bool done = carom_surface_simplify(heap, surface, budget, &corners) || carom_fail_memory(error, "simplifying it");
    if (done && corners.count == 0) {
        done = carom_fail(error, CAROM_ERROR_INVALID, "nothing is left of it within %zu triangles", budget);
    }
    if (done) {
        vec3s *points = surface->points.items;
        const size_t used = meshopt_optimizeVertexFetch(points, corners.items, corners.count, points,
                                                        surface->points.count, sizeof *points);
        for (size_t i = 0; i < used; i++) {
            points[i] = carom_surface_to_model(surface, points[i]);
        }
        done = carom_collision_model_set_mesh(collision, points, used, corners.items, corners.count / 3, error);
    }
    carom_free(heap, &corners);
    return done;
}

carom_collision_model *carom_model_simplify(const carom_model *model, size_t max_triangles, carom_error *error) {
    carom_error cause;
    carom_heap heap = {0};
    carom_surface surface = {0};
    carom_collision_model *collision = carom_collision_model_create(&cause);
    const bool made = collision && carom_surface_of_model(&heap, model, &surface, &cause) &&
                      simplify(&heap, &surface, max_triangles, collision, &cause);
    carom_surface_free(&heap, &surface);
    return carom_collision_model_finish(collision, made, model, &cause, error);
}
