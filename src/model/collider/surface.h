/* All of a model's triangles as one mesh, centred and scaled so that the diagonal of its box is 1. */
#ifndef CAROM_MODEL_COLLIDER_SURFACE_H
#define CAROM_MODEL_COLLIDER_SURFACE_H

#include <carom/model.h>

#include "base/sort.h"
#include "geometry/double3.h"
#include "model/collider/triangle.h"

typedef struct carom_surface {
    double3 center; /* in the model's coordinates */
    double diagonal;
    carom_aabb bounds;
    float area;
    CAROM_ARRAY(vec3s) points; /* each place once */
    carom_indices corners;     /* three to a triangle, all different */
} carom_surface;

/* `surface` starts as all zero, and is to be freed whether or not this succeeds. Fails if no triangle has any area. */
bool carom_surface_of_model(carom_heap *heap, const carom_model *model, carom_surface *surface, carom_error *error);

/* The same for one list of triangles, in the coordinates of the surface `like`. False when out of memory. */
bool carom_surface_of_mesh(carom_heap *heap, const carom_model_mesh *mesh, const carom_surface *like,
                           carom_surface *surface);
void carom_surface_free(carom_heap *heap, carom_surface *surface);

/* At most `budget` triangles over the same points; perhaps none. False when out of memory. */
bool carom_surface_simplify(carom_heap *heap, const carom_surface *surface, size_t budget, carom_indices *corners);

/* Matches the sides of triangles, each named by the place of its first corner in `corners`. A side gets the other one
 * that joins the same points, or CAROM_NONE if it is alone, or itself if there are several. False when
 * out of memory. */
bool carom_match_sides(carom_heap *heap, const carom_indices *corners, size_t point_count, carom_indices *matches);

static inline size_t carom_side_end(size_t side) {
    return side % 3 == 2 ? side - 2 : side + 1;
}

static inline size_t carom_surface_triangle_count(const carom_surface *surface) {
    return surface->corners.count / 3;
}

static inline void carom_surface_triangle(const carom_surface *surface, size_t triangle, vec3s corners[3]) {
    for (size_t i = 0; i < 3; i++) {
        corners[i] = surface->points.items[surface->corners.items[3 * triangle + i]];
    }
}

static inline vec3s carom_surface_from_model(const carom_surface *surface, vec3s point) {
    return d3_round(d3_scale(d3_sub(d3_from(point), surface->center), 1 / surface->diagonal));
}

static inline vec3s carom_surface_to_model(const carom_surface *surface, vec3s point) {
    return d3_round(d3_add_scaled(surface->center, d3_from(point), surface->diagonal));
}

typedef CAROM_ARRAY(vec3s) carom_points;

/* Appends about `count` points that are spread evenly. False when out of memory. */
bool carom_surface_sample(carom_heap *heap, const carom_surface *surface, size_t count, carom_points *samples);

#endif
