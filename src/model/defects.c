#include <carom/model.h>

#include "base/error.h"
#include "geometry/vector.h"
#include "model/arena.h"
#include "model/intern.h"
#include "model/normals.h"

typedef struct survey {
    carom_arena scratch;
    carom_intern places, edges;
    uint8_t *sides; /* for each edge, how many triangles meet there, counting no further than two */
    carom_mesh_defects found;
} survey;

static bool add_edges(survey *surface, const uint32_t corners[3]) {
    for (int i = 0; i < 3; i++) {
        const uint32_t from = corners[i], to = corners[(i + 1) % 3];
        const uint32_t edge[] = {from < to ? from : to, from < to ? to : from};
        uint32_t number;
        if (!carom_intern_add(&surface->edges, edge, &number)) return false;
        if (surface->sides[number] < 2) surface->sides[number]++;
    }
    return true;
}

static bool add_mesh(survey *surface, const carom_model_mesh *mesh) {
    uint32_t *places = carom_arena_new(&surface->scratch, uint32_t, mesh->vertex_count);
    if (!places) return false;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        if (!carom_intern_add_point(&surface->places, mesh->positions[i], &places[i])) return false;
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t a = mesh->triangles[3 * i], b = mesh->triangles[3 * i + 1], c = mesh->triangles[3 * i + 2];
        const vec3s normal = carom_triangle_normal(mesh->positions[a], mesh->positions[b], mesh->positions[c]);
        surface->found.degenerate_triangles += v3_is_zero(normal);

        /* A sliver of three distinct corners still joins its neighbours, but a collapsed triangle joins nothing. */
        const uint32_t corners[] = {places[a], places[b], places[c]};
        const bool collapsed = corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0];
        if (!collapsed && !add_edges(surface, corners)) return false;
    }
    return true;
}

static bool add_meshes(survey *surface, const carom_model_mesh *meshes, size_t mesh_count) {
    size_t most_edges = 0;
    for (size_t i = 0; i < mesh_count; i++) {
        most_edges += 3 * meshes[i].triangle_count;
    }
    surface->sides = carom_arena_new(&surface->scratch, uint8_t, most_edges);
    if (!surface->sides) return false;
    for (size_t i = 0; i < mesh_count; i++) {
        if (!add_mesh(surface, &meshes[i])) return false;
    }
    for (size_t i = 0; i < surface->edges.distinct.count; i++) {
        surface->found.open_edges += surface->sides[i] == 1;
    }
    return true;
}

bool carom_model_find_defects(const carom_model_mesh *meshes, size_t mesh_count, carom_mesh_defects *defects,
                              carom_error *error) {
    survey surface = {.places.item_size = sizeof(vec3s), .edges.item_size = 2 * sizeof(uint32_t)};
    const bool done = add_meshes(&surface, meshes, mesh_count);
    if (done) *defects = surface.found;
    carom_intern_free(&surface.places);
    carom_intern_free(&surface.edges);
    carom_arena_free(&surface.scratch);
    return done || carom_fail_memory(error, "looking for defects in a mesh");
}
