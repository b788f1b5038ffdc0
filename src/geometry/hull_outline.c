#include "geometry/hull_outline.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <libqhull_r/qhull_ra.h>

#include "base/error.h"
#include "geometry/aabb.h"
#include "system/machine.h"

enum { MOST_POINTS = 1 << 26 };

/* qhull merges faces that are within this of each other. The points are scaled to suit, so that the option is a fixed
 * text that reads the same in every locale. Q12 tolerates merged faces that come out thicker than qhull expects. */
#define MERGE_DISTANCE 1e-6
#define MERGING_OPTIONS "qhull Q12 C-1e-6"
#define PLAIN_OPTIONS "qhull Q12"

typedef CAROM_ARRAY(coordT) coordinates;

bool carom_fail_flat_hull(carom_error *error) {
    return carom_fail(error, CAROM_ERROR_INVALID, "the points of the hull lie in one plane, so it has no volume");
}

static bool fail_memory(carom_error *error) {
    return carom_fail_memory(error, "making a convex hull");
}

static bool check_points(const vec3s *points, size_t count, carom_error *error) {
    if (!points || count < 4) {
        return carom_fail(error, CAROM_ERROR_INVALID, "a hull needs at least 4 points to have a volume; it has %zu",
                          points ? count : 0);
    }
    if (count > MOST_POINTS) {
        return carom_fail(error, CAROM_ERROR_INVALID, "a hull has %zu points; the most is %d", count, MOST_POINTS);
    }
    for (size_t i = 0; i < count; i++) {
        if (!v3_finite(points[i])) {
            return carom_fail(error, CAROM_ERROR_INVALID, "point %zu of the hull is not finite", i);
        }
    }
    return true;
}

/* Centres the vertices, and scales them so that a few roundings of a float come to the merge distance. An axis along
 * which they are very thin is stretched further, lest the two sides of a sheet merge. False if they are flat. */
static bool rescale(carom_outline *outline, coordT *scaled) {
    carom_aabb bounds = aabb_empty();
    for (size_t i = 0; i < outline->vertices.count; i++) {
        bounds = aabb_include(bounds, outline->vertices.items[i]);
    }
    outline->resolution = 2 * FLT_EPSILON * aabb_magnitude(bounds);

    for (size_t axis = 0; axis < 3; axis++) {
        const double low = bounds.min.raw[axis], high = bounds.max.raw[axis];
        if (high - low <= outline->resolution || outline->resolution < FLT_MIN) return false;
        const double scale = MERGE_DISTANCE / fmin(3.0 * outline->resolution, 1e-3 * (high - low));
        for (size_t i = 0; i < outline->vertices.count; i++) {
            scaled[3 * i + axis] = (outline->vertices.items[i].raw[axis] - (low + high) / 2) * scale;
        }
    }
    return true;
}

static void reverse(uint32_t *items, uint32_t count) {
    for (uint32_t i = 0; i < count / 2; i++) {
        const uint32_t item = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = item;
    }
}

static void put_lowest_first(uint32_t *items, uint32_t count) {
    uint32_t lowest = 0;
    for (uint32_t i = 1; i < count; i++) {
        if (items[i] < items[lowest]) lowest = i;
    }
    reverse(items, lowest);
    reverse(items + lowest, count - lowest);
    reverse(items, count);
}

static void add_ring(qhT *qh, facetT *facet, carom_outline *outline) {
    setT *vertices = qh_facet3vertex(qh, facet);
    uint32_t *corners = outline->corners.items + outline->corners.count;
    const uint32_t count = (uint32_t)qh_setsize(qh, vertices);
    for (uint32_t i = 0; i < count; i++) {
        const vertexT *vertex = SETelemt_(vertices, i, vertexT);
        carom_append(&outline->corners, (uint32_t)qh_pointid(qh, vertex->point));
    }
    qh_settempfree(qh, &vertices);

    reverse(corners, count); /* qhull lists them clockwise from outside */
    put_lowest_first(corners, count);
    carom_append(&outline->rings, ((carom_ring){corners, count}));
}

static int add_rings(qhT *qh, carom_heap *heap, carom_outline *outline) {
    size_t corner_count = 0;
    for (const facetT *facet = qh->facet_list; facet && facet->next; facet = facet->next) {
        corner_count += (size_t)qh_setsize(qh, facet->vertices);
    }
    outline->rings.count = outline->corners.count = 0;
    if (!carom_reserve(heap, &outline->corners, corner_count)) return qh_ERRmem;
    if (!carom_reserve(heap, &outline->rings, (size_t)qh->num_facets)) return qh_ERRmem;

    for (facetT *facet = qh->facet_list; facet && facet->next; facet = facet->next) {
        add_ring(qh, facet, outline);
    }
    return qh_ERRnone;
}

/* Outside qh_new_qhull, qhull exits on an error unless it has somewhere to jump to. */
static int add_rings_or_catch(qhT *qh, carom_heap *heap, carom_outline *outline) {
    if (setjmp(qh->errexit)) return qh_ERRother;
    qh->NOerrexit = False;
    return add_rings(qh, heap, outline);
}

/* Returns qhull's status. */
static int run_qhull(carom_heap *heap, coordT *scaled, char *options, carom_outline *outline) {
    carom_sink complaints; /* which would otherwise go to stderr */
    FILE *sink = carom_sink_open(&complaints);
    if (!sink) return qh_ERRmem;

    qhT qh;
    qh_zero(&qh, sink);
    int status = qh_new_qhull(&qh, 3, (int)outline->vertices.count, scaled, False, options, NULL, sink);
    if (status == qh_ERRnone) status = add_rings_or_catch(&qh, heap, outline);

    int blocks_left = 0, bytes_left = 0;
    qh.NOerrexit = True;
    qh_freeqhull(&qh, !qh_ALL);
    qh_memfreeshort(&qh, &blocks_left, &bytes_left);
    carom_sink_close(&complaints);
    return status;
}

static bool find_rings(carom_heap *heap, coordT *scaled, carom_outline *outline, carom_error *error) {
    if (outline->vertices.count < 4 || !rescale(outline, scaled)) return carom_fail_flat_hull(error);

    int status = run_qhull(heap, scaled, (char[]){MERGING_OPTIONS}, outline);
    if (status != qh_ERRnone && status != qh_ERRmem) status = run_qhull(heap, scaled, (char[]){PLAIN_OPTIONS}, outline);
    if (status == qh_ERRmem) return fail_memory(error);
    return status == qh_ERRnone || carom_fail_flat_hull(error);
}

/* Drops the points where fewer than three faces meet: those inside the hull, in a face or along an edge. */
static void keep_true_vertices(carom_outline *outline, uint32_t *face_counts) {
    memset(face_counts, 0, outline->vertices.count * sizeof *face_counts);
    for (size_t i = 0; i < outline->corners.count; i++) {
        face_counts[outline->corners.items[i]]++;
    }
    size_t kept = 0;
    for (size_t i = 0; i < outline->vertices.count; i++) {
        if (face_counts[i] >= 3) outline->vertices.items[kept++] = outline->vertices.items[i];
    }
    outline->vertices.count = kept;
}

static int compare_rings(const void *first, const void *second) {
    const uint32_t *a = ((const carom_ring *)first)->corners, *b = ((const carom_ring *)second)->corners;
    const int place = a[0] != b[0] ? 0 : 1;
    return (a[place] > b[place]) - (a[place] < b[place]);
}

bool carom_outline_find(carom_heap *heap, const vec3s *points, size_t count, carom_outline *outline,
                        carom_error *error) {
    if (!check_points(points, count, error)) return false;

    coordinates scaled = {0};
    carom_indices face_counts = {0};
    const bool has_room = carom_resize(heap, &outline->vertices, count) && carom_resize(heap, &scaled, 3 * count) &&
                          carom_resize(heap, &face_counts, count);
    bool ok = has_room || fail_memory(error);
    if (ok) memcpy(outline->vertices.items, points, count * sizeof *points);

    /* The last round starts from the final vertices, so a hull that is saved as its vertices loads as itself. */
    for (size_t before = 0; ok && outline->vertices.count != before;) {
        before = outline->vertices.count;
        ok = find_rings(heap, scaled.items, outline, error);
        if (ok) keep_true_vertices(outline, face_counts.items);
    }
    if (ok) qsort(outline->rings.items, outline->rings.count, sizeof(carom_ring), compare_rings);

    carom_free(heap, &scaled);
    carom_free(heap, &face_counts);
    return ok;
}

void carom_outline_free(carom_heap *heap, carom_outline *outline) {
    carom_free(heap, &outline->vertices);
    carom_free(heap, &outline->rings);
    carom_free(heap, &outline->corners);
}
