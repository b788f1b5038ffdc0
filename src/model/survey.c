/* How the triangles of some meshes join up, and where they fail to. */
#include <carom/model.h>

#include "base/error.h"
#include "geometry/vector.h"
#include "model/arena.h"
#include "model/intern.h"
#include "model/normals.h"
#include "model/solid.h"

typedef struct edge_use {
    int32_t balance; /* how many more triangles run along it one way than the other */
    uint32_t sides;
} edge_use;

typedef struct place_link {
    uint32_t parent;         /* towards the place that stands for its piece */
    uint32_t first_triangle; /* of the piece that it stands for, or CAROM_NONE */
    bool leaky;              /* that piece has an open or flipped edge */
} place_link;

typedef struct survey {
    carom_arena scratch;
    carom_intern places, edges;
    edge_use *uses;    /* for each edge */
    place_link *links; /* for each place */
    uint32_t *corners; /* the three places of each triangle that has three */
    size_t triangle_count;
    carom_mesh_defects found;
} survey;

static uint32_t root_of(place_link *links, uint32_t place) {
    while (links[place].parent != place) {
        links[place].parent = links[links[place].parent].parent;
        place = links[place].parent;
    }
    return place;
}

static bool add_triangle(survey *surface, const uint32_t corners[3]) {
    for (size_t i = 0; i < 3; i++) {
        const uint32_t from = corners[i], to = corners[(i + 1) % 3];
        const uint32_t edge[] = {from < to ? from : to, from < to ? to : from};
        uint32_t number;
        if (!carom_intern_add(&surface->edges, edge, &number)) return false;
        surface->uses[number].sides++;
        surface->uses[number].balance += from < to ? 1 : -1;
        surface->corners[3 * surface->triangle_count + i] = from;

        const uint32_t kept = root_of(surface->links, from), joined = root_of(surface->links, to);
        surface->links[joined].parent = kept;
    }
    surface->triangle_count++;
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
        if (!collapsed && !add_triangle(surface, corners)) return false;
    }
    return true;
}

static bool add_meshes(survey *surface, const carom_model_mesh *meshes, size_t mesh_count) {
    size_t corner_count = 0, vertex_count = 0;
    for (size_t i = 0; i < mesh_count; i++) {
        corner_count += 3 * meshes[i].triangle_count;
        vertex_count += meshes[i].vertex_count;
    }
    surface->uses = carom_arena_new(&surface->scratch, edge_use, corner_count);
    surface->corners = carom_arena_new(&surface->scratch, uint32_t, corner_count);
    surface->links = carom_arena_new(&surface->scratch, place_link, vertex_count);
    if (!surface->uses || !surface->corners || !surface->links) return false;
    for (uint32_t i = 0; i < vertex_count; i++) {
        surface->links[i] = (place_link){.parent = i, .first_triangle = CAROM_NONE};
    }
    for (size_t i = 0; i < mesh_count; i++) {
        if (!add_mesh(surface, &meshes[i])) return false;
    }
    return true;
}

static void check_edges(survey *surface) {
    const uint32_t *ends = surface->edges.distinct.items;
    for (size_t i = 0; i < surface->edges.distinct.count; i++) {
        if (surface->uses[i].balance == 0) continue;
        surface->found.open_edges += surface->uses[i].sides == 1;
        surface->found.flipped_edges += surface->uses[i].sides > 1;
        surface->links[root_of(surface->links, ends[2 * i])].leaky = true;
    }
}

static bool check_pieces(survey *surface, carom_mesh_solid *solid) {
    uint32_t *next = carom_arena_new(&surface->scratch, uint32_t, surface->triangle_count);
    uint32_t *firsts = carom_arena_new(&surface->scratch, uint32_t, surface->triangle_count);
    if (!next || !firsts) return false;
    for (size_t i = 0; i < surface->triangle_count; i++) {
        place_link *piece = &surface->links[root_of(surface->links, surface->corners[3 * i])];
        next[i] = piece->first_triangle;
        piece->first_triangle = (uint32_t)i;
    }

    carom_pieces closed = {surface->places.distinct.items, surface->corners, next, firsts, 0};
    for (size_t i = 0; i < surface->places.distinct.count; i++) {
        if (surface->links[i].first_triangle == CAROM_NONE) continue;
        surface->found.pieces++;
        if (!surface->links[i].leaky) firsts[closed.count++] = surface->links[i].first_triangle;
    }
    if (!carom_measure_solid(&closed, solid, &surface->found.inverted_pieces)) return false;
    if (closed.count < surface->found.pieces) *solid = (carom_mesh_solid){0};
    return true;
}

bool carom_model_survey(const carom_model_mesh *meshes, size_t mesh_count, carom_mesh_defects *defects,
                        carom_mesh_solid *solid, carom_error *error) {
    survey surface = {.places.item_size = sizeof(vec3s), .edges.item_size = 2 * sizeof(uint32_t)};
    carom_mesh_solid measured;
    bool done = add_meshes(&surface, meshes, mesh_count);
    if (done) check_edges(&surface);
    done = done && check_pieces(&surface, &measured);
    if (done) *defects = surface.found;
    if (done && solid) *solid = measured;
    carom_intern_free(&surface.places);
    carom_intern_free(&surface.edges);
    carom_arena_free(&surface.scratch);
    return done || carom_fail_memory(error, "looking for defects in a mesh");
}
