/* Two convex shapes are apart just if their shadows on some axis are, and only a few axes need trying. The box's are
 * from Akenine-Moller, "Fast 3D Triangle-Box Overlap Testing", 2001. */
#include "geometry/triangle_overlap.h"

#include "geometry/double3.h"

typedef struct triangle {
    double3 corners[3], edges[3], normal;
} triangle;

typedef struct shadow {
    double low, high;
} shadow;

static triangle seen_from(const vec3s corners[3], double3 origin) {
    triangle seen;
    for (int i = 0; i < 3; i++) {
        seen.corners[i] = d3_sub(d3_from(corners[i]), origin);
        seen.edges[i] = d3_sub(d3_from(corners[(i + 1) % 3]), d3_from(corners[i]));
    }
    seen.normal = d3_cross(seen.edges[0], seen.edges[1]);
    return seen;
}

static shadow shadow_on(const triangle *shape, double3 axis) {
    shadow cast = {INFINITY, -INFINITY};
    for (int i = 0; i < 3; i++) {
        const double height = d3_dot(shape->corners[i], axis);
        cast.low = height < cast.low ? height : cast.low;
        cast.high = height > cast.high ? height : cast.high;
    }
    return cast;
}

static bool clears_box(const triangle *shape, double3 half, double3 axis) {
    const shadow cast = shadow_on(shape, axis);
    const double reach = half.x * fabs(axis.x) + half.y * fabs(axis.y) + half.z * fabs(axis.z);
    return cast.low > reach || cast.high < -reach;
}

bool carom_triangle_meets_box(const vec3s corners[3], carom_aabb box) {
    static const double3 BOX_AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const carom_aabb bounds = triangle_bounds(corners);
    if (!aabb_overlap(bounds, box)) return false;
    for (int i = 0; i < 3; i++) {
        if (aabb_contains(box, (carom_aabb){corners[i], corners[i]})) return true;
    }

    /* Only the part of the box near the triangle matters, and a vast box would round the triangle away. */
    box = aabb_intersection(box, bounds);
    const double3 half = d3_scale(d3_sub(d3_from(box.max), d3_from(box.min)), 0.5);
    const triangle shape = seen_from(corners, d3_add(d3_from(box.min), half));
    if (clears_box(&shape, half, shape.normal)) return false;
    for (int i = 0; i < 9; i++) {
        if (clears_box(&shape, half, d3_cross(shape.edges[i / 3], BOX_AXES[i % 3]))) return false;
    }
    return true;
}

static bool separates(const triangle *a, const triangle *b, double3 axis) {
    const shadow first = shadow_on(a, axis), second = shadow_on(b, axis);
    return first.high < second.low || second.high < first.low;
}

bool carom_triangles_meet(const vec3s a[3], const vec3s b[3]) {
    const triangle first = seen_from(a, d3_from(a[0])), second = seen_from(b, d3_from(a[0]));
    if (separates(&first, &second, first.normal) || separates(&first, &second, second.normal)) return false;
    for (int i = 0; i < 9; i++) {
        if (separates(&first, &second, d3_cross(first.edges[i / 3], second.edges[i % 3]))) return false;
    }

    /* Triangles in one plane can be parted only by an axis in that plane. */
    for (int i = 0; i < 3; i++) {
        if (separates(&first, &second, d3_cross(first.normal, first.edges[i]))) return false;
        if (separates(&first, &second, d3_cross(second.normal, second.edges[i]))) return false;
    }
    return true;
}
