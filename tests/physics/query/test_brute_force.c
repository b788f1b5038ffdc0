/* Random queries among random bodies, near the origin and 10 km from it. The reference knows of no tree, ray or sweep:
 * it measures the distance between every pair of convex pieces. */
#include "physics/query/stage.h"

#include "geometry/distance.h"
#include "physics/query/piece.h"

enum { BODIES = 21 };

#define TOLERANCE 1e-4f

typedef struct clutter {
    carom_world *world;
    random_source random;
    vec3s center;
    float world_rounding; /* of a position near the centre */
    carom_body bodies[BODIES];
    const carom_shape *shapes[BODIES];
    carom_pose poses[BODIES];
} clutter;

static carom_pose random_pose(clutter *scene, float half_width) {
    const vec3s position = v3_add(scene->center, random_point(&scene->random, half_width));
    return (carom_pose){position, random_rotation(&scene->random)};
}

static carom_frame frame_of(const clutter *scene, carom_pose pose) {
    return frame_at(v3_sub(pose.position, scene->center), pose.rotation);
}

static void check_at_both_distances(void (*check)(clutter *scene), int trials) {
    const vec3s centers[] = {v3_zero(), v3(7000, -3000, 6500)};
    for (uint64_t i = 0; i < 2; i++) {
        clutter scene = {.random = {i + 1}, .center = centers[i], .world_rounding = i == 0 ? 0 : 1e-3f};
        scene.world = carom_world_create(&(carom_world_desc){.threads = 1}, NULL);
        for (int j = 0; j < BODIES; j++) {
            carom_shape *shape = sample_random(&scene.random, (carom_shape_type)(j % 7));
            const carom_pose pose = random_pose(&scene, 5);
            const carom_body_type type = j % 2 || shape->mesh ? CAROM_BODY_STATIC : CAROM_BODY_DYNAMIC;
            scene.bodies[j] = stage_add(
                scene.world, (carom_body_desc){shape, type, .position = pose.position, .rotation = pose.rotation});
            scene.shapes[j] = shape;
            scene.poses[j] = carom_body_pose(scene.world, scene.bodies[j]);
        }
        for (int trial = 0; trial < trials; trial++) {
            check(&scene);
        }
        carom_world_destroy(scene.world);
    }
}

static int index_of(const clutter *scene, carom_body body) {
    for (int i = 0; i < BODIES; i++) {
        if (carom_body_equal(scene->bodies[i], body)) return i;
    }
    fail_msg("no such body");
    return 0;
}

/* Between a body and a shape that has moved on from a pose. A NULL shape is a point. */
static float gap_to(const clutter *scene, int body, const carom_shape *shape, carom_pose pose, vec3s moved) {
    carom_frame frame = frame_of(scene, pose);
    frame.origin = v3_add(frame.origin, moved);
    const carom_frame body_frame = frame_of(scene, scene->poses[body]);
    const carom_piece point = {.frame = frame_at(v3_zero(), quat_identity())};
    float gap = INFINITY;
    for (uint32_t i = 0; i < (shape ? carom_piece_count(shape) : 1); i++) {
        const carom_piece a = shape ? carom_piece_at(shape, i) : point;
        const carom_frame frame_a = frame_compose(&frame, &a.frame);
        for (uint32_t j = 0; j < carom_piece_count(scene->shapes[body]); j++) {
            const carom_piece b = carom_piece_at(scene->shapes[body], j);
            const carom_frame frame_b = frame_compose(&body_frame, &b.frame);
            gap = min_of(gap, carom_convex_nearest(&a.convex, &frame_a, &b.convex, &frame_b).distance);
        }
    }
    return gap;
}

/* Each step is hardly longer than the gap, so it cannot pass anything by. */
static bool sinks_into(const clutter *scene, int body, const carom_shape *shape, carom_pose pose, vec3s travel,
                       float depth) {
    float fraction = 0;
    while (fraction <= 1) {
        const float gap = gap_to(scene, body, shape, pose, v3_scale(travel, fraction));
        if (gap < -depth) return true;
        fraction += (gap + depth + TOLERANCE) / v3_length(travel);
    }
    return false;
}

/* Whether a segment passes through a triangle with both of its ends clear of it. */
static bool crosses_mesh(const clutter *scene, int body, vec3s origin, vec3s travel, float clearance) {
    const carom_frame frame = frame_of(scene, scene->poses[body]);
    const vec3s start = frame_to_local(&frame, v3_sub(origin, scene->center));
    const vec3s along = frame_unrotate(&frame, travel);
    const carom_mesh_tree *mesh = scene->shapes[body]->mesh;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const carom_triangle *triangle = &mesh->triangles[i];
        const float before = v3_dot(triangle->normal, v3_sub(start, triangle->corners[0]));
        const float after = before + v3_dot(triangle->normal, along);
        if (min_of(before, after) > -clearance || max_of(before, after) < clearance) continue;

        const vec3s crossing = v3_add_scaled(start, along, before / (before - after));
        bool inside = true;
        for (int j = 0; j < 3; j++) {
            const vec3s edge = v3_sub(triangle->corners[(j + 1) % 3], triangle->corners[j]);
            inside &= v3_dot(v3_cross(edge, v3_sub(crossing, triangle->corners[j])), triangle->normal) > 0;
        }
        if (inside) return true;
    }
    return false;
}

static void assert_on_body(const clutter *scene, int body, vec3s point) {
    const float gap = gap_to(scene, body, NULL, (carom_pose){point, quat_identity()}, v3_zero());
    assert_below(gap, TOLERANCE + scene->world_rounding);
}

static void check_cast_of(clutter *scene, const carom_shape *shape) {
    const carom_pose pose = random_pose(scene, 7);
    const vec3s travel = v3_scale(v3_sub(random_pose(scene, 4).position, pose.position), 1.2f);
    carom_hit hit = {.fraction = 1};
    const bool found = shape ? carom_cast_shape(scene->world, shape, pose, travel, NULL, &hit)
                             : carom_cast_ray(scene->world, pose.position, travel, NULL, &hit);

    const float skin = CAROM_CAST_SKIN + 1.2f * scene->world_rounding;
    const vec3s travelled = v3_scale(travel, hit.fraction);
    for (int i = 0; i < BODIES && hit.fraction > 0; i++) {
        if (!shape && scene->shapes[i]->mesh) {
            assert_false(crosses_mesh(scene, i, pose.position, travelled, skin));
        } else {
            assert_false(sinks_into(scene, i, shape, pose, travelled, 3 * skin));
        }
    }
    if (!found) return;

    const int body = index_of(scene, hit.body);
    const float gap = gap_to(scene, body, shape, pose, travelled);
    assert_near(v3_length(hit.normal), 1, 1e-5);
    assert_on_body(scene, body, hit.point);
    if (hit.started_inside) {
        assert_below(gap, -CAROM_CAST_SKIN);
        return;
    }
    assert_near(gap, 0, hit.fraction > 0 ? TOLERANCE : skin);
    assert_below(v3_dot(hit.normal, travel), 0);

    /* Backing off along the normal opens the gap at the full rate, unless another piece takes over. */
    if (carom_piece_count(scene->shapes[body]) > 1 || (shape && carom_piece_count(shape) > 1)) return;
    const float opened = gap_to(scene, body, shape, pose, v3_add_scaled(travelled, hit.normal, 1e-3f));
    assert_near(opened - gap, 1e-3, 5e-5);
}

static carom_shape *random_solid(clutter *scene) {
    const carom_shape_type type = (carom_shape_type)random_below(&scene->random, 6);
    return sample_random(&scene->random, type == CAROM_SHAPE_MESH ? CAROM_SHAPE_COMPOUND : type);
}

static void check_ray(clutter *scene) {
    check_cast_of(scene, NULL);
}

static void check_shape_cast(clutter *scene) {
    carom_shape *shape = random_solid(scene);
    check_cast_of(scene, shape);
    carom_shape_release(shape);
}

static void check_overlap_and_closest(clutter *scene) {
    carom_shape *shape = sample_random(&scene->random, (carom_shape_type)random_below(&scene->random, 7));
    const carom_pose pose = random_pose(scene, 7);
    carom_body listed[BODIES];
    const size_t count = carom_overlap_shape(scene->world, shape, pose, NULL, listed, BODIES);
    size_t next = 0;
    float least = INFINITY;
    for (int i = 0; i < BODIES; i++) {
        const float gap = gap_to(scene, i, shape, pose, v3_zero());
        const bool is_listed = next < count && carom_body_equal(listed[next], scene->bodies[i]);
        assert_below(is_listed ? gap : -gap, TOLERANCE);
        next += is_listed;
        least = min_of(least, gap);
    }
    assert_int_equal(next, count);

    carom_closest closest;
    assert_true(carom_closest_to_shape(scene->world, shape, pose, INFINITY, NULL, &closest));
    assert_near(closest.distance, least, TOLERANCE);
    assert_on_body(scene, index_of(scene, closest.body), closest.point);
    assert_vec3_near(closest.own_point, v3_add_scaled(closest.point, closest.normal, closest.distance),
                     TOLERANCE + 2 * scene->world_rounding);
    carom_shape_release(shape);
}

static void check_between_bodies(clutter *scene) {
    const uint32_t a = random_below(&scene->random, BODIES);
    const uint32_t b = (a + 1 + random_below(&scene->random, BODIES - 1)) % BODIES;
    carom_closest closest;
    assert_true(carom_closest_between(scene->world, scene->bodies[a], scene->bodies[b], &closest, NULL));
    assert_near(closest.distance, gap_to(scene, (int)b, scene->shapes[a], scene->poses[a], v3_zero()), TOLERANCE);
    assert_on_body(scene, (int)a, closest.own_point);
    assert_on_body(scene, (int)b, closest.point);
}

/* A swept box is the hull of the box at both ends. */
static carom_shape *hull_of_sweep(carom_aabb box, vec3s travel) {
    vec3s points[16];
    for (int i = 0; i < 16; i++) {
        const vec3s corner =
            v3(i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y, i & 4 ? box.max.z : box.min.z);
        points[i] = i & 8 ? v3_add(corner, travel) : corner;
    }
    return sample_from((carom_shape_desc){CAROM_SHAPE_HULL, .points = points, .point_count = 16});
}

static carom_aabb random_box(clutter *scene) {
    const vec3s center = random_pose(scene, 5).position;
    return aabb_around(center, v3_add(v3_all(1), random_point(&scene->random, 0.9f)));
}

static void check_swept_box(clutter *scene) {
    const carom_aabb box = random_box(scene);
    const vec3s travel = random_point(&scene->random, 8);
    carom_body listed[BODIES];
    const size_t count = carom_bodies_in_swept_box(scene->world, box, travel, NULL, listed, BODIES);

    carom_shape *swept = hull_of_sweep(aabb_move(box, v3_negate(scene->center)), travel);
    size_t next = 0;
    for (int i = 0; i < BODIES; i++) {
        const float gap = gap_to(scene, i, swept, (carom_pose){scene->center, quat_identity()}, v3_zero());
        const bool is_listed = next < count && carom_body_equal(listed[next], scene->bodies[i]);
        assert_below(is_listed ? gap : -gap, TOLERANCE);
        next += is_listed;
    }
    assert_int_equal(next, count);
    carom_shape_release(swept);
}

typedef struct polygon_count {
    carom_convex box;
    carom_frame box_frame, body_frame;
    size_t surely, perhaps;
} polygon_count;

static void count_polygon(const carom_polygon *polygon, void *user) {
    polygon_count *count = user;
    float gap = INFINITY;
    for (size_t i = 2; i < polygon->corner_count; i++) {
        const vec3s corners[] = {polygon->corners[0], polygon->corners[i - 1], polygon->corners[i]};
        const carom_convex triangle = {CAROM_CONVEX_TRIANGLE, .corners = corners};
        gap = min_of(gap, carom_convex_nearest(&triangle, &count->body_frame, &count->box, &count->box_frame).distance);
    }
    count->surely += gap < -TOLERANCE;
    count->perhaps += gap < TOLERANCE;
}

static void check_polygons(clutter *scene) {
    const carom_aabb box = random_box(scene);
    polygon_count count = {
        .box = {CAROM_CONVEX_BOX, .half_size = v3_scale(aabb_size(box), 0.5f)},
        .box_frame = frame_at(aabb_center(aabb_move(box, v3_negate(scene->center))), quat_identity()),
    };
    for (int i = 0; i < BODIES; i++) {
        count.body_frame = frame_of(scene, scene->poses[i]);
        carom_shape_visit_polygons(scene->shapes[i], count_polygon, &count);
    }
    assert_in_range(carom_polygons_in_box(scene->world, box, NULL, NULL, NULL), count.surely, count.perhaps);
}

static void rays_stop_at_the_first_surface(void **state) {
    (void)state;
    check_at_both_distances(check_ray, 500);
}

static void cast_shapes_stop_at_the_first_surface(void **state) {
    (void)state;
    check_at_both_distances(check_shape_cast, 120);
}

static void overlaps_and_closest_bodies_match(void **state) {
    (void)state;
    check_at_both_distances(check_overlap_and_closest, 60);
}

static void distances_between_bodies_match(void **state) {
    (void)state;
    check_at_both_distances(check_between_bodies, 200);
}

static void swept_boxes_match(void **state) {
    (void)state;
    check_at_both_distances(check_swept_box, 100);
}

static void polygons_in_boxes_match(void **state) {
    (void)state;
    check_at_both_distances(check_polygons, 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_stop_at_the_first_surface),
        cmocka_unit_test(cast_shapes_stop_at_the_first_surface),
        cmocka_unit_test(overlaps_and_closest_bodies_match),
        cmocka_unit_test(distances_between_bodies_match),
        cmocka_unit_test(swept_boxes_match),
        cmocka_unit_test(polygons_in_boxes_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
