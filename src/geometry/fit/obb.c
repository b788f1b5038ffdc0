/* Given one axis of a box, the best two others follow exactly from the points' shadow along it. The smallest box most
 * often lies flush with a face of the hull, so we try each face's normal for that axis, and then tilt the best few to
 * find the boxes that rest only on edges. */
#include <cglm/struct.h>

#include <carom/volume.h>

#include "geometry/aabb.h"
#include "geometry/fit/heading.h"
#include "geometry/fit/rim.h"
#include "geometry/hull.h"

enum { MOST_CORRECTIONS = 16 };

static const double3 WORLD_AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

typedef struct trial_box {
    double3 axes[3];
    double cost;
} trial_box;

/* Volume alone cannot tell flat boxes apart, so every box counts as this much thicker each way. */
static double padding_for(double length) {
    return 1e-5 * length;
}

static double width_along(const carom_fit_sample *sample, double3 direction) {
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < sample->count; i++) {
        const double height = d3_dot(d3_from(sample->points[i]), direction);
        low = height < low ? height : low;
        high = height > high ? height : high;
    }
    return high - low;
}

/* The area of the rectangle around a rim that has a side along `side`. */
static double rectangle_area(const carom_flat_point *rim, size_t count, double3 side, double padding) {
    double left = INFINITY, right = -INFINITY, bottom = INFINITY, top = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        const double x = rim[i].x * side.x + rim[i].y * side.y, y = rim[i].y * side.x - rim[i].x * side.y;
        left = x < left ? x : left;
        right = x > right ? x : right;
        bottom = y < bottom ? y : bottom;
        top = y > top ? y : top;
    }
    return (right - left + padding) * (top - bottom + padding);
}

/* The smallest rectangle around a polygon lies along one of its edges (Freeman and Shapira, 1975). */
static trial_box box_along(const carom_fit_sample *sample, double3 direction) {
    double3 axes[3];
    axes_around(direction, axes);
    carom_flat_point spare[CAROM_SAMPLE_CAPACITY], rim[2 * CAROM_SAMPLE_CAPACITY];
    const size_t count = carom_find_rim(sample->points, sample->count, axes[1], axes[2], 0, spare, rim);

    const double padding = padding_for(sample->length);
    double3 best_side = {1, 0, 0};
    double least_area = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const carom_flat_point next = rim[(i + 1) % count];
        const double3 side = d3_unit((double3){next.x - rim[i].x, next.y - rim[i].y, 0});
        const double area = rectangle_area(rim, count, side, padding);
        if (area >= least_area) continue;
        least_area = area;
        best_side = side;
    }
    const double3 side = d3_add_scaled(d3_scale(axes[1], best_side.x), axes[2], best_side.y);
    return (trial_box){{direction, side, d3_cross(direction, side)},
                       least_area * (width_along(sample, direction) + padding)};
}

static double box_cost(const carom_fit_sample *sample, double3 direction) {
    return box_along(sample, direction).cost;
}

/* Flat points have no hull, and need none: their normal is one of the sample's axes. */
static void offer_hull_faces(carom_shortlist *list) {
    carom_heap heap = {0};
    carom_hull *hull = carom_hull_create(&heap, list->sample->points, list->sample->count, NULL);
    for (uint32_t i = 0; hull && i < hull->face_count; i++) {
        carom_shortlist_offer(list, d3_unit(d3_from(hull->faces[i].normal)));
    }
    carom_hull_destroy(&heap, hull);
}

static trial_box search_sample(const carom_fit_sample *sample) {
    carom_shortlist list = {.sample = sample, .cost = box_cost};
    for (int i = 0; i < 3; i++) {
        carom_shortlist_offer(&list, WORLD_AXES[i]);
    }
    offer_hull_faces(&list);
    for (int i = 0; i < 3; i++) {
        carom_shortlist_offer(&list, sample->axes[i]);
    }
    return box_along(sample, carom_shortlist_choose(&list));
}

/* Turning about each axis in turn settles the box flush against the nearest faces. */
static trial_box settle(const carom_fit_sample *sample, trial_box box) {
    box = box_along(sample, box.axes[0]);
    for (int round = 0; round < MOST_CORRECTIONS; round++) {
        const trial_box second = box_along(sample, d3_unit(box.axes[1]));
        const trial_box third = box_along(sample, d3_unit(box.axes[2]));
        const trial_box better = second.cost < third.cost ? second : third;
        if (better.cost >= box.cost * (1 - 1e-6)) break;
        box = better;
    }
    return box;
}

static trial_box search(carom_fit_sample *sample, const vec3s *points, size_t count) {
    trial_box box = settle(sample, search_sample(sample));
    for (int round = 0; round < MOST_CORRECTIONS; round++) {
        bool grew = false;
        for (int i = 0; i < 3; i++) {
            grew |= carom_fit_sample_add_extremes(sample, points, count, box.axes[i]);
        }
        if (!grew) break;
        box = settle(sample, box);
    }
    return box;
}

/* Of the 24 ways to name a box's axes, the one with the largest trace turns least. */
static versors least_rotation(const double3 axes[3]) {
    mat3s best = glms_mat3_identity();
    double best_trace = -INFINITY;
    /* Each of x and y picks an axis by its half, and a sign by its lowest bit. */
    for (int x = 0; x < 6; x++) {
        for (int y = 0; y < 6; y++) {
            if (x / 2 == y / 2) continue;
            const double3 right = d3_scale(axes[x / 2], x % 2 ? -1 : 1);
            const double3 up = d3_scale(axes[y / 2], y % 2 ? -1 : 1);
            const double3 back = d3_cross(right, up);
            if (right.x + up.y + back.z <= best_trace) continue;
            best_trace = right.x + up.y + back.z;
            best = (mat3s){.col = {d3_round(right), d3_round(up), d3_round(back)}};
        }
    }
    const float twice_w = (float)sqrt(1 + best_trace);
    const vec3s twist = v3(best.m12 - best.m21, best.m20 - best.m02, best.m01 - best.m10);
    const vec3s part = v3_scale(twist, 0.5f / twice_w);
    return quat_unit((versors){{part.x, part.y, part.z, twice_w / 2}});
}

static carom_aabb bounds_in_frame(const vec3s *points, size_t count, const carom_frame *frame) {
    carom_aabb bounds = aabb_empty();
    for (size_t i = 0; i < count; i++) {
        bounds = aabb_include(bounds, frame_to_local(frame, points[i]));
    }
    return bounds;
}

static carom_obb enclose(const vec3s *points, size_t count, vec3s origin, versors rotation) {
    const carom_frame frame = frame_at(origin, rotation);
    const carom_aabb bounds = bounds_in_frame(points, count, &frame);
    return (carom_obb){frame_to_world(&frame, aabb_center(bounds)), aabb_size(bounds), rotation};
}

static double padded_volume(vec3s size, double padding) {
    return (size.x + padding) * (size.y + padding) * (size.z + padding);
}

carom_obb carom_obb_fit(const vec3s *points, size_t count) {
    if (count == 0) return (carom_obb){.rotation = quat_identity()};
    carom_fit_sample sample;
    carom_fit_sample_take(&sample, points, count);
    const carom_obb upright = enclose(points, count, v3_zero(), quat_identity());
    if (sample.length == 0) return upright;

    const trial_box box = search(&sample, points, count);
    const carom_obb turned = enclose(points, count, sample.origin, least_rotation(box.axes));
    const double padding = padding_for(sample.length);
    return padded_volume(turned.size, padding) < padded_volume(upright.size, padding) * (1 - 1e-5) ? turned : upright;
}
