#include "geometry/patch.h"

/* Depths are compared on a slope of this much, so that rounding does not choose among points that lie level, and the
 * winner is at a corner. */
static const float TIE_SLOPE = 2e-4f;

/* A point that adds less than this share of the square of the patch's length to its area is not worth having. */
static const float LEAST_AREA = 1e-5f;

static void move_to(carom_patch_point *points, uint32_t from, uint32_t to) {
    const carom_patch_point point = points[from];
    points[from] = points[to];
    points[to] = point;
}

static uint32_t deepest(const carom_patch_point *points, uint32_t count, vec3s normal) {
    /* Skewed, so that it is not square to the side of a face that lines up with the axes. */
    const vec3s skew = fabsf(normal.y) > 0.5f ? v3(0.86f, 0.13f, 0.49f) : v3(0.31f, 0.93f, 0.19f);
    const vec3s slope = v3_scale(v3_cross(normal, skew), TIE_SLOPE);
    uint32_t best = 0;
    float lowest = points[0].gap;
    for (uint32_t i = 1; i < count; i++) {
        const float level = points[i].gap + v3_dot(slope, v3_sub(points[i].position, points[0].position));
        best = level < lowest ? i : best;
        lowest = min_of(level, lowest);
    }
    return best;
}

static uint32_t furthest_from_first(const carom_patch_point *points, uint32_t count, vec3s normal) {
    uint32_t best = 1;
    float furthest = 0;
    for (uint32_t i = 1; i < count; i++) {
        const float distance2 = v3_length2(v3_cross(normal, v3_sub(points[i].position, points[0].position)));
        best = distance2 > furthest ? i : best;
        furthest = max_of(distance2, furthest);
    }
    return best;
}

/* Moves the point that adds most area to the polygon of the first `kept` to just after them, and returns that area,
 * doubled. Two points are a polygon with a side each way; three must run anticlockwise about the normal. */
static float take_widest(carom_patch_point *points, uint32_t kept, uint32_t count, vec3s normal) {
    uint32_t best = kept;
    float most = 0;
    for (uint32_t side = 0; side < kept; side++) {
        const vec3s start = points[side].position, end = points[side + 1 < kept ? side + 1 : 0].position;
        const vec3s outward = v3_cross(v3_sub(end, start), normal);
        for (uint32_t i = kept; i < count; i++) {
            const float area = v3_dot(outward, v3_sub(points[i].position, start));
            best = area > most ? i : best;
            most = max_of(area, most);
        }
    }
    move_to(points, best, kept);
    return most;
}

/* The points lie in a line, and the second is one end. Adds the other end, unless that is the first. */
static uint32_t finish_line(carom_patch_point *points, uint32_t count) {
    const vec3s backward = v3_sub(points[0].position, points[1].position);
    uint32_t end = 0;
    float furthest = 1e-3f * v3_length2(backward);
    for (uint32_t i = 2; i < count; i++) {
        const float beyond = v3_dot(backward, v3_sub(points[i].position, points[0].position));
        end = beyond > furthest ? i : end;
        furthest = max_of(beyond, furthest);
    }
    if (end == 0) return 2;
    move_to(points, end, 2);
    return 3;
}

uint32_t carom_reduce_points(carom_patch_point *points, uint32_t count, vec3s normal) {
    if (count <= CAROM_PATCH_POINTS) return count;
    move_to(points, deepest(points, count, normal), 0);
    move_to(points, furthest_from_first(points, count, normal), 1);

    const vec3s first = points[0].position, length = v3_sub(points[1].position, first);
    const float least_area = LEAST_AREA * v3_length2(length);
    if (least_area == 0) return 1;
    if (take_widest(points, 2, count, normal) <= least_area) return finish_line(points, count);

    const bool anticlockwise = v3_dot(v3_cross(length, v3_sub(points[2].position, first)), normal) > 0;
    return take_widest(points, 3, count, anticlockwise ? normal : v3_negate(normal)) <= least_area ? 3 : 4;
}
