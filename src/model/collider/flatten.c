/* A fit leaves vertices a little above and below a flat face of the model, and things would rock on the ridges between
 * them. This finds the model's broad planes and sets such vertices exactly on them. */
#include "model/collider/layout.h"

enum { SPOTS = 256, LEAST_SPOTS = 4, PASSES = 4 };

#define NEAR_PLANE 1.5e-3f
#define NEAR_PARALLEL 0.998f /* a cosine */

typedef struct plateau {
    carom_plane plane;
    uint32_t spots; /* how many of those spread over the model fell on it */
} plateau;

typedef struct plateaus {
    plateau items[SPOTS + 1];
    size_t count;
} plateaus;

static void add_spots(plateaus *found, const vec3s corners[3], uint32_t spots) {
    const vec3s middle = triangle_point(corners, v3_all(1.0f / 3));
    const vec3s normal = v3_unit_or(triangle_area_vector(corners), v3(0, 1, 0));
    plateau *at = found->items;
    for (; at < found->items + found->count; at++) {
        const bool is_parallel = fabsf(v3_dot(at->plane.normal, normal)) > 0.99999f;
        if (is_parallel && fabsf(carom_cut_height(at->plane, middle)) < CAROM_SLIVER) break;
    }
    if (at == found->items + found->count) {
        found->items[found->count++] = (plateau){{normal, v3_dot(normal, middle)}, 0};
    }
    at->spots += spots;
}

static void find_plateaus(const carom_surface *surface, plateaus *found) {
    carom_dealer dealer = {SPOTS / (double)surface->area, 0.5};
    for (size_t i = 0; i < carom_surface_triangle_count(surface); i++) {
        vec3s corners[3];
        carom_surface_triangle(surface, i, corners);
        const uint32_t spots = dealer_share(&dealer, triangle_area(corners));
        if (spots > 0) add_spots(found, corners, spots);
    }
}

/* Moves the corners of the faces that nearly lie in the plane, on the side of the hull that is nearer to it. */
static void settle_on(const carom_polytope *hull, carom_plane plane, carom_seed *seeds) {
    float low = FLT_MAX, high = -FLT_MAX;
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        low = min_of(low, carom_cut_height(plane, hull->vertices[i]));
        high = max_of(high, carom_cut_height(plane, hull->vertices[i]));
    }
    const float side = fabsf(high) < fabsf(low) ? 1 : -1, reach = min_of(NEAR_PLANE, (high - low) / 3);
    for (uint32_t face = 0; face < hull->face_count; face++) {
        const uint8_t *corners = hull->faces[face];
        bool lies_in_it = side * v3_dot(carom_polytope_normal(hull, face), plane.normal) > NEAR_PARALLEL;
        for (int k = 0; k < 3 && lies_in_it; k++) {
            lies_in_it = fabsf(carom_cut_height(plane, hull->vertices[corners[k]])) < reach;
        }
        for (int k = 0; k < 3 && lies_in_it; k++) {
            vec3s *point = &seeds[corners[k]].point;
            *point = v3_add_scaled(*point, plane.normal, -carom_cut_height(plane, *point));
        }
    }
}

void carom_layout_flatten(carom_layout *layout) {
    plateaus found = {0};
    find_plateaus(layout->solid->surface, &found);
    for (size_t i = 0; i < layout->parts.count; i++) {
        carom_polytope *hull = &layout->parts.items[i]->draft.hull;
        if (layout->parts.items[i]->draft.exact || hull->thickened) continue;
        carom_seed seeds[CAROM_MAX_PART_VERTICES];
        for (uint32_t k = 0; k < hull->vertex_count; k++) {
            seeds[k] = (carom_seed){.point = hull->vertices[k]};
        }
        /* Several passes bring a vertex onto the line or corner where planes meet. */
        for (size_t k = 0; k < PASSES * found.count; k++) {
            const plateau *at = &found.items[k % found.count];
            if (at->spots >= LEAST_SPOTS) settle_on(hull, at->plane, seeds);
        }
        carom_polytope_build(hull, seeds, hull->vertex_count, layout->options.max_vertices, CAROM_SLIVER);
    }
}
