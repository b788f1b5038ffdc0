#include <carom/model.h>

#include "base/error.h"
#include "geometry/vector.h"
#include "model/arena.h"
#include "model/intern.h"
#include "model/normals.h"

/* Adds one to the tally of each of the triangle's edges, which stops at two. */
static bool tally_edges(carom_intern *edges, uint8_t *tallies, const uint32_t corners[3]) {
    for (int i = 0; i < 3; i++) {
        const uint32_t from = corners[i], to = corners[(i + 1) % 3];
        const uint32_t edge[] = {from < to ? from : to, from < to ? to : from};
        uint32_t number;
        if (!carom_intern_add(edges, edge, &number)) return false;
        if (tallies[number] < 2) tallies[number]++;
    }
    return true;
}

static bool count_defects(const carom_model_mesh *mesh, carom_arena *scratch, carom_intern *edges,
                          carom_mesh_defects *found) {
    uint32_t *places = carom_arena_new(scratch, uint32_t, mesh->vertex_count);
    uint8_t *tallies = carom_arena_new(scratch, uint8_t, 3 * mesh->triangle_count);
    size_t place_count;
    if (!places || !tallies || !carom_number_places(mesh->positions, mesh->vertex_count, places, &place_count)) {
        return false;
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t a = mesh->triangles[3 * i], b = mesh->triangles[3 * i + 1], c = mesh->triangles[3 * i + 2];
        const vec3s normal = carom_triangle_normal(mesh->positions[a], mesh->positions[b], mesh->positions[c]);
        found->degenerate_triangles += v3_is_zero(normal);

        /* A sliver of three distinct corners still joins its neighbours, but a collapsed triangle joins nothing. */
        const uint32_t corners[] = {places[a], places[b], places[c]};
        const bool collapsed = corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0];
        if (!collapsed && !tally_edges(edges, tallies, corners)) return false;
    }
    for (size_t i = 0; i < edges->distinct.count; i++) {
        found->open_edges += tallies[i] == 1;
    }
    return true;
}

bool carom_model_mesh_defects(const carom_model_mesh *mesh, carom_mesh_defects *defects, carom_error *error) {
    carom_arena scratch = {0};
    carom_intern edges = {.item_size = 2 * sizeof(uint32_t)};
    carom_mesh_defects found = {0};
    const bool done = count_defects(mesh, &scratch, &edges, &found);
    carom_intern_free(&edges);
    carom_arena_free(&scratch);
    if (done) *defects = found;
    return done || carom_fail_memory(error, "looking for defects in a mesh");
}
