/* Given a direction, the axis goes through the centre of the smallest circle around the points' shadow. A radius
 * beyond that circle's lets the caps move in, so the radius is searched for as well as the direction. */
#include <carom/volume.h>

#include "base/count.h"
#include "geometry/fit/heading.h"
#include "geometry/region_sphere.h"

enum { RADIUS_ROUNDS = 14, MOST_CORRECTIONS = 32 };

/* The sample as seen from an axis. */
typedef struct profile {
    double heights[CAROM_SAMPLE_CAPACITY], distances2[CAROM_SAMPLE_CAPACITY];
    size_t count;
} profile;

typedef struct trial_capsule {
    double3 center, direction; /* the centre is from the sample's origin */
    double radius, height;
} trial_capsule;

static double volume_over_pi(trial_capsule capsule) {
    return capsule.radius * capsule.radius * (capsule.height + 4 * capsule.radius / 3);
}

/* The shortest capsule of a radius around the line of `axis`. */
static trial_capsule with_radius(const profile *seen, trial_capsule axis, double radius) {
    double bottom = INFINITY, top = -INFINITY;
    for (size_t i = 0; i < seen->count; i++) {
        const double depth2 = radius * radius - seen->distances2[i];
        const double depth = depth2 > 0 ? sqrt(depth2) : 0;
        if (seen->heights[i] + depth < bottom) bottom = seen->heights[i] + depth;
        if (seen->heights[i] - depth > top) top = seen->heights[i] - depth;
    }
    const double3 center = d3_add_scaled(axis.center, axis.direction, (bottom + top) / 2);
    return (trial_capsule){center, axis.direction, radius, fmax(top - bottom, 0)};
}

static trial_capsule smaller_of(trial_capsule a, trial_capsule b) {
    return volume_over_pi(b) < volume_over_pi(a) ? b : a;
}

/* A golden-section search upwards from the least radius. */
static trial_capsule with_best_radius(const profile *seen, trial_capsule axis) {
    const double golden = 0.3819660112501051;
    double near = axis.radius, far = 1.5 * axis.radius;
    trial_capsule best = with_radius(seen, axis, near + golden * (far - near));
    for (int round = 0; round < RADIUS_ROUNDS; round++) {
        const trial_capsule tried = with_radius(seen, axis, best.radius + golden * (far - best.radius));
        if (volume_over_pi(tried) < volume_over_pi(best)) {
            near = best.radius;
            best = tried;
        } else {
            far = near;
            near = tried.radius;
        }
    }
    return smaller_of(with_radius(seen, axis, axis.radius), best);
}

static trial_capsule capsule_along(const carom_fit_sample *sample, double3 direction) {
    double3 axes[3];
    axes_around(direction, axes);
    vec3s shadow[CAROM_SAMPLE_CAPACITY] = {0};
    profile seen = {.count = sample->count};
    for (size_t i = 0; i < sample->count; i++) {
        const double3 point = d3_from(sample->points[i]);
        seen.heights[i] = d3_dot(point, direction);
        shadow[i] = v3((float)d3_dot(point, axes[1]), (float)d3_dot(point, axes[2]), 0);
    }
    const carom_sphere circle = carom_smallest_sphere(shadow, sample->count);
    for (size_t i = 0; i < sample->count; i++) {
        seen.distances2[i] = precise_distance2(shadow[i], circle.center);
    }
    const double3 center = d3_add_scaled(d3_scale(axes[1], circle.center.x), axes[2], circle.center.y);
    return with_best_radius(&seen, (trial_capsule){center, direction, circle.radius, 0});
}

static double capsule_cost(const carom_fit_sample *sample, double3 direction) {
    return volume_over_pi(capsule_along(sample, direction));
}

/* Towards the faces, edges and corners of a cube. */
static void offer_cube(carom_shortlist *list, const double3 axes[3]) {
    static const double3 STEPS[] = {{0, 1, 0},  {1, 0, 0}, {0, 0, 1},  {1, 1, 0}, {1, -1, 0}, {1, 0, 1},  {1, 0, -1},
                                    {0, 1, -1}, {0, 1, 1}, {1, 1, -1}, {1, 1, 1}, {1, -1, 1}, {1, -1, -1}};
    for (size_t i = 0; i < CAROM_COUNT(STEPS); i++) {
        const double3 across = d3_add_scaled(d3_scale(axes[1], STEPS[i].y), axes[2], STEPS[i].z);
        carom_shortlist_offer(list, d3_unit(d3_add_scaled(across, axes[0], STEPS[i].x)));
    }
}

/* Returns the distance from the capsule's core to the point that is furthest from it. */
static double find_furthest(const vec3s *points, size_t count, vec3s origin, trial_capsule capsule, size_t *furthest) {
    const double3 center = d3_add(d3_from(origin), capsule.center);
    const double half = capsule.height / 2;
    double most = -1;
    for (size_t i = 0; i < count; i++) {
        const double3 offset = d3_sub(d3_from(points[i]), center);
        const double height = d3_dot(offset, capsule.direction);
        const double on_core = height > half ? half : (height < -half ? -half : height);
        const double distance2 = d3_length2(d3_add_scaled(offset, capsule.direction, -on_core));
        if (distance2 <= most) continue;
        most = distance2;
        *furthest = i;
    }
    return sqrt(most);
}

static trial_capsule search(carom_fit_sample *sample, const vec3s *points, size_t count) {
    carom_shortlist list = {.sample = sample, .cost = capsule_cost};
    offer_cube(&list, (double3[]){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
    offer_cube(&list, sample->axes);
    double3 direction = carom_shortlist_choose(&list);

    trial_capsule best = {.radius = INFINITY};
    for (int round = 0; round < MOST_CORRECTIONS; round++) {
        trial_capsule capsule = capsule_along(sample, direction);
        const double sample_radius = capsule.radius;
        size_t furthest = 0;
        capsule.radius = find_furthest(points, count, sample->origin, capsule, &furthest);
        best = smaller_of(best, capsule);
        if (capsule.radius <= sample_radius * (1 + 3e-4) || !carom_fit_sample_add(sample, points[furthest])) break;
        if (round % 4 == 3) direction = carom_heading_refine(sample, capsule_cost, direction, 0.01).direction;
    }
    return best;
}

/* The shortest turn that lays Y along a line. */
static versors rotation_onto(double3 direction) {
    if (direction.y < 0) direction = d3_scale(direction, -1);
    const double twice_w = sqrt(2 + 2 * direction.y);
    return (versors){{(float)(direction.z / twice_w), 0, (float)(-direction.x / twice_w), (float)(twice_w / 2)}};
}

carom_capsule carom_capsule_fit(const vec3s *points, size_t count) {
    if (count == 0) return (carom_capsule){.rotation = quat_identity()};
    carom_fit_sample sample;
    carom_fit_sample_take(&sample, points, count);
    const trial_capsule capsule = search(&sample, points, count);

    const carom_sphere sphere = carom_smallest_sphere(points, count);
    if (volume_over_pi((trial_capsule){.radius = sphere.radius}) <= volume_over_pi(capsule) * (1 + 1e-5)) {
        return (carom_capsule){sphere.center, quat_identity(), sphere.radius, 0};
    }
    return (carom_capsule){
        .center = d3_round(d3_add(d3_from(sample.origin), capsule.center)),
        .rotation = rotation_onto(capsule.direction),
        .radius = (float)capsule.radius,
        .height = (float)capsule.height,
    };
}
