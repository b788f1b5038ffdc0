#include "geometry/hull.h"

#include <string.h>

#include "base/error.h"
#include "geometry/double3.h"
#include "geometry/hull_outline.h"

static const uint32_t NO_FACE = UINT32_MAX;

/* A hull and its arrays are one block of memory, which starts with this. */
typedef struct hull_storage {
    carom_hull hull;
    size_t size;
} hull_storage;

/* The arrays of a hull while they can still be written. */
typedef struct hull_draft {
    carom_hull *hull;
    vec3x4 *vertex_blocks;
    carom_face_block *face_blocks;
    carom_edge_block *edge_blocks;
    vec3s *vertices;
    carom_hull_face *faces;
    uint32_t *corners, *first_spoke;
    carom_hull_edge *edges;
    carom_hull_spoke *spokes;
} hull_draft;

/* Takes the next `size` bytes of a block, or only counts them if there is no block yet. */
static void *carve(char *block, size_t *used, size_t size) {
    const size_t start = *used;
    *used += (size + sizeof(float4) - 1) / sizeof(float4) * sizeof(float4);
    return block ? block + start : NULL;
}

static size_t lay_out(char *block, const carom_outline *outline, hull_draft *draft) {
    const uint32_t vertices = (uint32_t)outline->vertices.count, faces = (uint32_t)outline->rings.count;
    const uint32_t corners = (uint32_t)outline->corners.count, edges = corners / 2;
    size_t used = 0;
    draft->hull = carve(block, &used, sizeof(hull_storage));
    draft->vertex_blocks = carve(block, &used, blocks_for(vertices) * sizeof(vec3x4));
    draft->face_blocks = carve(block, &used, blocks_for(faces) * sizeof(carom_face_block));
    draft->edge_blocks = carve(block, &used, blocks_for(edges) * sizeof(carom_edge_block));
    draft->vertices = carve(block, &used, vertices * sizeof(vec3s));
    draft->faces = carve(block, &used, faces * sizeof(carom_hull_face));
    draft->corners = carve(block, &used, corners * sizeof(uint32_t));
    draft->first_spoke = carve(block, &used, (vertices + 1) * sizeof(uint32_t));
    draft->edges = carve(block, &used, edges * sizeof(carom_hull_edge));
    draft->spokes = carve(block, &used, corners * sizeof(carom_hull_spoke));
    return used;
}

static bool begin_draft(carom_heap *heap, const carom_outline *outline, hull_draft *draft) {
    const size_t size = lay_out(NULL, outline, draft);
    hull_storage *storage = carom_allocate(heap, size);
    if (!storage) return false;
    memset(storage, 0, size);
    lay_out((char *)storage, outline, draft);

    storage->size = size;
    storage->hull = (carom_hull){
        .vertex_count = (uint32_t)outline->vertices.count,
        .face_count = (uint32_t)outline->rings.count,
        .vertices = draft->vertices,
        .faces = draft->faces,
        .corners = draft->corners,
        .edges = draft->edges,
        .spokes = draft->spokes,
        .first_spoke = draft->first_spoke,
        .vertex_blocks = draft->vertex_blocks,
        .face_blocks = draft->face_blocks,
        .edge_blocks = draft->edge_blocks,
    };
    memcpy(draft->vertices, outline->vertices.items, outline->vertices.count * sizeof(vec3s));
    return true;
}

/* The corner after a face's last is its first. */
static uint32_t corner_of(const carom_hull *hull, const carom_hull_face *face, uint32_t place) {
    return hull->corners[face->first + place % face->count];
}

static double3 corner_position(const carom_hull *hull, const carom_hull_face *face, uint32_t place) {
    return d3_from(hull->vertices[corner_of(hull, face, place)]);
}

/* Along the normal, and twice as long as the face's area. */
static double3 area_vector(const carom_hull *hull, const carom_hull_face *face) {
    const double3 apex = corner_position(hull, face, 0);
    double3 sum = {0};
    for (uint32_t i = 1; i + 1 < face->count; i++) {
        const double3 side = d3_sub(corner_position(hull, face, i), apex);
        sum = d3_add(sum, d3_cross(side, d3_sub(corner_position(hull, face, i + 1), apex)));
    }
    return sum;
}

static void add_faces(const carom_outline *outline, hull_draft *draft) {
    uint32_t first = 0;
    for (size_t i = 0; i < outline->rings.count; i++) {
        const carom_ring ring = outline->rings.items[i];
        memcpy(draft->corners + first, ring.corners, ring.count * sizeof(uint32_t));

        carom_hull_face face = {.first = first, .count = ring.count, .offset = -FLT_MAX};
        face.normal = d3_round(d3_unit(area_vector(draft->hull, &face)));
        for (uint32_t k = 0; k < face.count; k++) {
            const double height = d3_dot(d3_from(face.normal), corner_position(draft->hull, &face, k));
            face.offset = max_of(face.offset, (float)height);
        }
        draft->faces[i] = face;
        first += ring.count;
    }
}

/* Leaves each first_spoke at the end of its vertex's run; adding the spokes moves it down to the start. */
static void count_spokes(hull_draft *draft, size_t corner_count) {
    for (size_t i = 0; i < corner_count; i++) {
        draft->first_spoke[draft->corners[i]]++;
    }
    for (uint32_t i = 1; i <= draft->hull->vertex_count; i++) {
        draft->first_spoke[i] += draft->first_spoke[i - 1];
    }
}

static void add_spoke(hull_draft *draft, uint32_t from, uint32_t to, uint32_t edge) {
    const double3 span = d3_sub(d3_from(draft->vertices[to]), d3_from(draft->vertices[from]));
    draft->spokes[--draft->first_spoke[from]] = (carom_hull_spoke){d3_round(d3_unit(span)), edge};
}

/* Makes an edge of each side of a face that runs to a higher vertex. False if there are too many. */
static bool add_edges(hull_draft *draft, size_t corner_count) {
    carom_hull *hull = draft->hull;
    for (uint32_t i = 0; i < hull->face_count; i++) {
        const carom_hull_face *face = &hull->faces[i];
        for (uint32_t k = 0; k < face->count; k++) {
            const uint32_t from = corner_of(hull, face, k), to = corner_of(hull, face, k + 1);
            if (from > to) continue;
            if (hull->edge_count == corner_count / 2) return false;
            draft->edges[hull->edge_count] = (carom_hull_edge){from, to, i, NO_FACE};
            add_spoke(draft, from, to, hull->edge_count++);
        }
    }
    return 2 * (size_t)hull->edge_count == corner_count;
}

/* Gives `face` to the edge that one of its sides runs back along. False if there is none. */
static bool join_side(hull_draft *draft, uint32_t from, uint32_t to, uint32_t face) {
    for (uint32_t i = draft->first_spoke[to]; i < 2 * draft->hull->edge_count; i++) {
        const uint32_t index = draft->spokes[i].edge;
        carom_hull_edge *edge = &draft->edges[index];
        if (edge->from != to || edge->to != from || edge->right != NO_FACE) continue;
        edge->right = face;
        add_spoke(draft, from, to, index);
        return true;
    }
    return false;
}

/* False unless the faces make a closed surface. */
static bool join_faces(hull_draft *draft, size_t corner_count) {
    const carom_hull *hull = draft->hull;
    count_spokes(draft, corner_count);
    if (!add_edges(draft, corner_count)) return false;

    for (uint32_t i = 0; i < hull->face_count; i++) {
        const carom_hull_face *face = &hull->faces[i];
        for (uint32_t k = 0; k < face->count; k++) {
            const uint32_t from = corner_of(hull, face, k), to = corner_of(hull, face, k + 1);
            if (from > to && !join_side(draft, from, to, i)) return false;
        }
    }
    return true;
}

/* The item that belongs in a slot of the blocks. */
static uint32_t item_in_slot(uint32_t slot, uint32_t count) {
    return slot < count ? slot : slot / 4 * 4;
}

static void fill_blocks(hull_draft *draft) {
    const carom_hull *hull = draft->hull;
    for (uint32_t i = 0; i < 4 * blocks_for(hull->vertex_count); i++) {
        v3x4_set(&draft->vertex_blocks[i / 4], i % 4, hull->vertices[item_in_slot(i, hull->vertex_count)]);
    }
    for (uint32_t i = 0; i < 4 * blocks_for(hull->face_count); i++) {
        const carom_hull_face *face = &hull->faces[item_in_slot(i, hull->face_count)];
        v3x4_set(&draft->face_blocks[i / 4].normal, i % 4, face->normal);
        draft->face_blocks[i / 4].offset[i % 4] = face->offset;
    }
    for (uint32_t i = 0; i < 4 * blocks_for(hull->edge_count); i++) {
        const carom_hull_edge *edge = &hull->edges[item_in_slot(i, hull->edge_count)];
        const vec3s left = hull->faces[edge->left].normal, right = hull->faces[edge->right].normal;
        carom_edge_block *block = &draft->edge_blocks[i / 4];
        v3x4_set(&block->start, i % 4, hull->vertices[edge->from]);
        v3x4_set(&block->span, i % 4, v3_sub(hull->vertices[edge->to], hull->vertices[edge->from]));
        v3x4_set(&block->left, i % 4, left);
        v3x4_set(&block->right, i % 4, right);
        block->flare[i % 4] = 2 / max_of(v3_length(v3_add(left, right)), FLT_EPSILON);
    }
}

/* Sums the tetrahedra that join one vertex to every face. */
static vec3s center_of_volume(const carom_hull *hull) {
    const double3 apex = d3_from(hull->vertices[0]);
    double3 moment = {0};
    double total = 0;
    for (uint32_t i = 0; i < hull->face_count; i++) {
        const carom_hull_face *face = &hull->faces[i];
        const double3 a = d3_sub(corner_position(hull, face, 0), apex);
        for (uint32_t k = 1; k + 1 < face->count; k++) {
            const double3 b = d3_sub(corner_position(hull, face, k), apex);
            const double3 c = d3_sub(corner_position(hull, face, k + 1), apex);
            const double volume = d3_dot(a, d3_cross(b, c));
            moment = d3_add_scaled(moment, d3_add(d3_add(a, b), c), volume / 4);
            total += volume;
        }
    }
    return d3_round(total > 0 ? d3_add_scaled(apex, moment, 1 / total) : apex);
}

static void measure(carom_hull *hull) {
    hull->center = center_of_volume(hull);
    hull->inner_radius = FLT_MAX;
    for (uint32_t i = 0; i < hull->face_count; i++) {
        const carom_hull_face *face = &hull->faces[i];
        hull->inner_radius = min_of(hull->inner_radius, face->offset - v3_dot(face->normal, hull->center));
    }
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        hull->outer_radius = max_of(hull->outer_radius, v3_length(v3_sub(hull->vertices[i], hull->center)));
    }
}

static carom_hull *build(carom_heap *heap, const carom_outline *outline, carom_error *error) {
    hull_draft draft;
    if (!begin_draft(heap, outline, &draft)) {
        carom_fail_memory(error, "making a convex hull");
        return NULL;
    }
    add_faces(outline, &draft);
    measure(draft.hull);
    if (draft.hull->inner_radius > outline->resolution && join_faces(&draft, outline->corners.count)) {
        fill_blocks(&draft);
        return draft.hull;
    }
    carom_hull_destroy(heap, draft.hull);
    carom_fail_flat_hull(error);
    return NULL;
}

carom_hull *carom_hull_create(carom_heap *heap, const vec3s *points, size_t count, carom_error *error) {
    carom_outline outline = {0};
    carom_hull *hull = carom_outline_find(heap, points, count, &outline, error) ? build(heap, &outline, error) : NULL;
    carom_outline_free(heap, &outline);
    return hull;
}

void carom_hull_destroy(carom_heap *heap, carom_hull *hull) {
    if (hull) carom_release(heap, hull, ((hull_storage *)hull)->size);
}
