#include "geometry/wings.h"

#include <string.h>

#include "geometry/double3.h"

#define NO_EDGE UINT32_MAX

/* Keeps the work linear when a broken file repeats one triangle thousands of times. */
enum { MOST_CANDIDATES = 256 };

/* Edge 3 t + i runs from corner i of triangle t to the next. Edges are chained by a hash of where they lie. */
typedef struct edge_table {
    const carom_triangle *triangles;
    uint32_t *first; /* by bucket */
    uint32_t *next;  /* by edge */
    uint32_t bucket_count;
} edge_table;

static vec3s edge_start(const edge_table *table, uint32_t edge) {
    return table->triangles[edge / 3].corners[edge % 3];
}

static vec3s edge_end(const edge_table *table, uint32_t edge) {
    return table->triangles[edge / 3].corners[(edge + 1) % 3];
}

static bool same_place(vec3s a, vec3s b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static uint64_t hash_place(vec3s place) {
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float coordinate = place.raw[axis] + 0.0f; /* turns -0 into 0 */
        uint32_t bits;
        memcpy(&bits, &coordinate, sizeof bits);
        hash = (hash ^ bits) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 32U;
    }
    return hash;
}

/* The same whichever way the edge runs. */
static uint32_t *bucket_of(const edge_table *table, uint32_t edge) {
    const uint64_t hash = hash_place(edge_start(table, edge)) + hash_place(edge_end(table, edge));
    return &table->first[(hash >> 32U) * table->bucket_count >> 32U];
}

/* The unit vector that leaves an edge at right angles, across its own triangle. */
static vec3s inward_from(const edge_table *table, uint32_t edge) {
    const double3 along = d3_sub(d3_from(edge_end(table, edge)), d3_from(edge_start(table, edge)));
    return d3_round(d3_unit(d3_cross(d3_from(table->triangles[edge / 3].normal), along)));
}

/* Rises from 0 to 4 as `wing` turns once round the edge, starting on the triangle and passing its front first. */
static float turn_to(vec3s wing, vec3s inward, vec3s normal) {
    const float cosine = v3_dot(wing, inward);
    return v3_dot(wing, normal) > 0 ? 1 - cosine : 3 + cosine;
}

/* Of several neighbours, the front surface goes on along the first that is met in turning round the edge. One that is
 * wound the wrong way counts only if there is no other, and one that lies on the triangle itself never does. */
static vec3s wing_of(const edge_table *table, uint32_t edge) {
    const vec3s start = edge_start(table, edge);
    const vec3s end = edge_end(table, edge);
    const vec3s inward = inward_from(table, edge);
    vec3s best = v3_zero();
    float best_turn = INFINITY;

    uint32_t other = *bucket_of(table, edge);
    for (int tried = 0; other != NO_EDGE && tried < MOST_CANDIDATES; other = table->next[other], tried++) {
        const bool opposed = same_place(edge_start(table, other), end) && same_place(edge_end(table, other), start);
        const bool aligned = same_place(edge_start(table, other), start) && same_place(edge_end(table, other), end);
        if (other == edge || !(opposed || aligned)) continue;

        const vec3s wing = inward_from(table, other);
        if (v3_length2(v3_sub(wing, inward)) < 1e-8f) continue;
        const float turn = turn_to(wing, inward, table->triangles[edge / 3].normal) + (opposed ? 0.0f : 4.0f);
        if (turn < best_turn) {
            best_turn = turn;
            best = wing;
        }
    }
    return best;
}

bool carom_find_wings(carom_heap *heap, carom_triangle *triangles, uint32_t count) {
    const uint32_t edge_count = 3 * count;
    const size_t size = ((size_t)edge_count + count) * sizeof(uint32_t);
    uint32_t *links = carom_allocate(heap, size);
    if (!links) return false;

    const edge_table table = {.triangles = triangles, .first = links, .next = links + count, .bucket_count = count};
    for (uint32_t bucket = 0; bucket < table.bucket_count; bucket++) {
        table.first[bucket] = NO_EDGE;
    }
    for (uint32_t edge = 0; edge < edge_count; edge++) {
        if (triangles[edge / 3].sliver) continue;
        uint32_t *bucket = bucket_of(&table, edge);
        table.next[edge] = *bucket;
        *bucket = edge;
    }
    for (uint32_t edge = 0; edge < edge_count; edge++) {
        triangles[edge / 3].wings[edge % 3] = wing_of(&table, edge);
    }
    carom_release(heap, links, size);
    return true;
}

bool carom_is_hidden_by_neighbour(const carom_triangle *triangle, vec3s normal) {
    const float wing_tolerance = 0.01f;
    bool foremost[3];
    for (int i = 0; i < 3; i++) {
        foremost[i] = true;
        for (int other = 0; other < 3; other++) {
            const vec3s edge = v3_sub(triangle->corners[other], triangle->corners[i]);
            const float rise = v3_dot(edge, normal);
            foremost[i] &= rise <= 0 || square(rise) < square(wing_tolerance) * v3_length2(edge);
        }
    }
    /* The touch is with an edge if both its ends are foremost, and otherwise with a corner that two edges share. */
    const int ends_needed = foremost[0] + foremost[1] + foremost[2] == 2 ? 2 : 1;
    for (int i = 0; i < 3; i++) {
        const bool involved = foremost[i] + foremost[(i + 1) % 3] >= ends_needed;
        if (involved && v3_dot(triangle->wings[i], normal) > wing_tolerance) return true;
    }
    return false;
}
