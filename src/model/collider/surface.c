#include "model/collider/surface.h"

#include <meshoptimizer.h>
#include <string.h>

#include "base/error.h"
#include "geometry/aabb.h"
#include "model/intern.h"

static bool weld_mesh(carom_heap *heap, const carom_model_mesh *mesh, carom_intern *places, carom_surface *surface) {
    carom_indices numbers = {0};
    bool done = carom_resize(heap, &numbers, mesh->vertex_count) &&
                carom_reserve_more(heap, &surface->corners, 3 * mesh->triangle_count);
    for (size_t i = 0; done && i < mesh->vertex_count; i++) {
        done = carom_intern_add_point(places, carom_surface_from_model(surface, mesh->positions[i]), &numbers.items[i]);
    }
    for (size_t i = 0; done && i < 3 * mesh->triangle_count; i += 3) {
        const uint32_t *given = &mesh->triangles[i];
        const uint32_t a = numbers.items[given[0]], b = numbers.items[given[1]], c = numbers.items[given[2]];
        if (a == b || b == c || c == a) continue;
        carom_append(&surface->corners, a);
        carom_append(&surface->corners, b);
        carom_append(&surface->corners, c);
    }
    carom_free(heap, &numbers);
    return done;
}

static void measure(carom_surface *surface) {
    double area = 0;
    surface->bounds = aabb_empty();
    for (size_t i = 0; i < carom_surface_triangle_count(surface); i++) {
        vec3s corners[3];
        carom_surface_triangle(surface, i, corners);
        area += triangle_area(corners);
        for (int k = 0; k < 3; k++) {
            surface->bounds = aabb_include(surface->bounds, corners[k]);
        }
    }
    surface->area = (float)area;
}

static bool weld(carom_heap *heap, const carom_model_mesh *meshes, size_t count, carom_surface *surface) {
    carom_intern places = {.item_size = sizeof(vec3s)};
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        done = weld_mesh(heap, &meshes[i], &places, surface);
    }
    done = done && carom_array_assign(heap, &surface->points.untyped, sizeof(vec3s), &places.distinct);
    carom_intern_free(&places);
    if (done) measure(surface);
    return done;
}

bool carom_surface_of_model(carom_heap *heap, const carom_model *model, carom_surface *surface, carom_error *error) {
    const double3 low = d3_from(model->aabb.min), high = d3_from(model->aabb.max);
    surface->center = d3_scale(d3_add(low, high), 0.5);
    surface->diagonal = d3_length(d3_sub(high, low));
    if (surface->diagonal > 0 && !weld(heap, model->meshes, model->mesh_count, surface)) {
        return carom_fail_memory(error, "joining the meshes");
    }
    return surface->area > 1e-10f || carom_fail(error, CAROM_ERROR_INVALID, "none of its triangles has any area");
}

bool carom_surface_of_mesh(carom_heap *heap, const carom_model_mesh *mesh, const carom_surface *like,
                           carom_surface *surface) {
    surface->center = like->center;
    surface->diagonal = like->diagonal;
    return weld(heap, mesh, 1, surface);
}

void carom_surface_free(carom_heap *heap, carom_surface *surface) {
    carom_free(heap, &surface->points);
    carom_free(heap, &surface->corners);
}

bool carom_surface_simplify(carom_heap *heap, const carom_surface *surface, size_t budget, carom_indices *corners) {
    if (!carom_assign(heap, corners, &surface->corners)) return false;
    if (carom_surface_triangle_count(surface) <= budget) return true;

    /* Collapsing edges keeps the shape best, but stalls on a mesh in many pieces. Clustering always gets there. */
    const float *points = surface->points.items->raw;
    const carom_indices *all = &surface->corners;
    corners->count = meshopt_simplify(corners->items, all->items, all->count, points, surface->points.count,
                                      sizeof(vec3s), 3 * budget, 1, 0, NULL);
    if (corners->count > 0 && corners->count <= 3 * budget) return true;
    corners->count = meshopt_simplifySloppy(corners->items, all->items, all->count, points, surface->points.count,
                                            sizeof(vec3s), 3 * budget, 1, NULL);
    return true;
}

static uint32_t lower_point(const carom_indices *corners, size_t side) {
    const uint32_t from = corners->items[side], to = corners->items[carom_side_end(side)];
    return from < to ? from : to;
}

static uint32_t higher_point(const carom_indices *corners, size_t side) {
    const uint32_t from = corners->items[side], to = corners->items[carom_side_end(side)];
    return from < to ? to : from;
}

/* Matches a chain of sides that share their lower point. `first_to` is all CAROM_NONE before and after. */
static void match_chain(const carom_indices *corners, const uint32_t *next, uint32_t head, uint32_t *first_to,
                        uint32_t *matches) {
    for (uint32_t side = head; side != CAROM_NONE; side = next[side]) {
        uint32_t *first = &first_to[higher_point(corners, side)];
        if (*first == CAROM_NONE) {
            *first = side;
            matches[side] = CAROM_NONE;
        } else if (matches[*first] == CAROM_NONE) {
            matches[*first] = side;
            matches[side] = *first;
        } else {
            matches[matches[*first]] = matches[*first];
            matches[*first] = *first;
            matches[side] = side;
        }
    }
    for (uint32_t side = head; side != CAROM_NONE; side = next[side]) {
        first_to[higher_point(corners, side)] = CAROM_NONE;
    }
}

bool carom_match_sides(carom_heap *heap, const carom_indices *corners, size_t point_count, carom_indices *matches) {
    carom_indices links = {0};
    const size_t link_count = 2 * point_count + corners->count;
    if (!carom_resize(heap, matches, corners->count) || !carom_resize(heap, &links, link_count)) return false;
    memset(links.items, 0xFF, link_count * sizeof *links.items);

    uint32_t *heads = links.items, *first_to = heads + point_count, *next = first_to + point_count;
    for (uint32_t side = 0; side < corners->count; side++) {
        uint32_t *head = &heads[lower_point(corners, side)];
        next[side] = *head;
        *head = side;
    }
    for (size_t point = 0; point < point_count; point++) {
        match_chain(corners, next, heads[point], first_to, matches->items);
    }
    carom_free(heap, &links);
    return true;
}

bool carom_surface_sample(carom_heap *heap, const carom_surface *surface, size_t count, carom_points *samples) {
    carom_dealer dealer = {(double)count / surface->area, 0.5};
    for (size_t i = 0; i < carom_surface_triangle_count(surface); i++) {
        vec3s corners[3];
        carom_surface_triangle(surface, i, corners);
        for (uint32_t share = dealer_share(&dealer, triangle_area(corners)); share > 0; share--) {
            const vec3s point = triangle_point(corners, triangle_spread((uint32_t)samples->count));
            if (!carom_add_item(heap, samples, point)) return false;
        }
    }
    return true;
}
