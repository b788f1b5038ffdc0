#include "physics/query/stage.h"

#include <cglm/struct/vec3.h>

#include "geometry/ray.h"

enum { SOLIDS = 6 };

/* Each is 2 m across, and reaches to 1 along every axis. */
static carom_shape *solid(int kind) {
    switch (kind) {
    case 0:
        return sample_sphere(1);
    case 1:
        return sample_box(v3_all(2));
    case 2:
        return sample_compound(&(carom_shape_part){sample_capsule(1, 1), stage_at(0, -0.5f, 0)}, 1);
    case 3:
        return sample_cylinder(1, 2);
    case 4:
        return sample_box_hull(v3_all(2), v3_zero());
    default:
        return sample_compound(
            (carom_shape_part[]){{.shape = sample_box(v3(2, 1, 1))}, {.shape = sample_box(v3(1, 2, 2))}}, 2);
    }
}

static void assert_started_inside(carom_hit hit, carom_body body) {
    assert_same_body(hit.body, body);
    assert_true(hit.started_inside && hit.fraction == 0 && v3_finite(hit.point));
    assert_near(v3_length(hit.normal), 1, 1e-5);
}

static void casts_from_the_centre_of_a_solid_start_inside(void **state) {
    carom_world *world = *state;
    carom_shape *ball = sample_sphere(0.1f);
    for (int kind = 0; kind <= SOLIDS; kind++) {
        const carom_body body = stage_put(world, kind < SOLIDS ? solid(kind) : sample_capsule(0.5f, 1), v3_zero());
        carom_hit hit;
        assert_true(carom_cast_ray(world, v3_zero(), v3(5, 0, 0), NULL, &hit));
        assert_started_inside(hit, body);
        assert_true(carom_cast_shape(world, ball, stage_at(0, 0, 0), v3(5, 0, 0), NULL, &hit));
        assert_started_inside(hit, body);
        assert_true(carom_body_remove(world, body, NULL));
    }
    carom_shape_release(ball);
}

static void casts_from_within_a_closed_mesh_hit_its_back(void **state) {
    carom_world *world = *state;
    const carom_body body = stage_put(world, sample_box_mesh(v3_all(2), v3_zero()), v3_zero());
    carom_shape *ball = sample_sphere(0.1f);
    carom_hit hit;
    assert_true(carom_cast_ray(world, v3_zero(), v3(5, 0, 0), NULL, &hit));
    assert_false(hit.started_inside);
    assert_near(5 * hit.fraction, 1, 1e-6);
    assert_vec3_near(hit.normal, v3(-1, 0, 0), 1e-6);

    assert_true(carom_cast_shape(world, ball, stage_at(0, 0, 0), v3(5, 0, 0), NULL, &hit));
    assert_false(hit.started_inside);
    assert_near(5 * hit.fraction, 0.9, 1e-5);
    assert_vec3_near(hit.normal, v3(-1, 0, 0), 1e-4);

    assert_true(carom_cast_shape(world, ball, stage_at(0.95f, 0, 0), v3(5, 0, 0), NULL, &hit));
    assert_started_inside(hit, body);
    carom_shape_release(ball);
}

static void every_solid_is_hit_where_its_surface_is(void **state) {
    carom_world *world = *state;
    for (int kind = 0; kind < SOLIDS; kind++) {
        const carom_body body = stage_put(world, solid(kind), v3(0, 2, 0));
        carom_hit hit;
        assert_true(carom_cast_ray(world, v3(0, 7, 0), v3(0, -10, 0), NULL, &hit));
        assert_near(hit.fraction, 0.4, 1e-6);
        assert_vec3_near(hit.point, v3(0, 3, 0), 1e-5);
        assert_vec3_near(hit.normal, v3(0, 1, 0), 1e-6);
        assert_int_equal(hit.part, kind == SOLIDS - 1);
        assert_false(carom_cast_ray(world, v3(0, 7, 0), v3(0, -3.99f, 0), NULL, NULL));

        for (int other = 0; other < SOLIDS; other++) {
            carom_shape *mover = solid(other);
            assert_true(carom_cast_shape(world, mover, stage_at(7, 2, 0), v3(-10, 0, 0), NULL, &hit));
            assert_near(hit.fraction, 0.5, 1e-5);
            assert_near(hit.point.x, 1, 1e-4);
            assert_vec3_near(hit.normal, v3(1, 0, 0), 1e-3);
            carom_shape_release(mover);
        }
        assert_true(carom_body_remove(world, body, NULL));
    }
}

static bool any_triangle_at(const carom_mesh_tree *mesh, vec3s origin, vec3s travel, double expected) {
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        double fraction;
        if (carom_line_through_triangle(mesh->triangles[i].corners, origin, travel, &fraction)) {
            return fabs(fraction - expected) < 1e-12;
        }
    }
    return false;
}

static void rays_at_every_edge_and_corner_of_a_grid_hit(void **state) {
    carom_world *world = *state;
    carom_shape *grid = sample_terrain(8, 0);
    stage_put(world, grid, v3_zero());
    const vec3s downwards[] = {v3(0, -4, 0), v3(-0.0f, -4, 0), v3(0, -4, -0.0f), v3(-0.0f, -4, -0.0f)};
    for (int i = 0; i < 4 * 289; i++) {
        const int row = i / 17 % 17;
        const vec3s origin = v3((float)(i % 17) / 2 - 4, 3, (float)row / 2 - 4);
        carom_hit hit;
        assert_true(carom_cast_ray(world, origin, downwards[i / 289], NULL, &hit));
        assert_near(4 * hit.fraction, 3, 0);
        assert_vec3_near(hit.normal, v3(0, 1, 0), 0);
        assert_true(any_triangle_at(grid->mesh, origin, downwards[i / 289], 0.75));
    }
}

static void slanting_rays_never_slip_through_the_seams_of_a_turned_mesh(void **state) {
    carom_world *world = *state;
    random_source random = {1};
    carom_shape *terrain = sample_terrain(12, 0.1f);
    const carom_pose pose = {v3(3.3f, -1.7f, 0.9f), random_rotation(&random)};
    stage_add(world,
              (carom_body_desc){terrain, CAROM_BODY_STATIC, .position = pose.position, .rotation = pose.rotation});
    for (int trial = 0; trial < 20000; trial++) {
        const vec3s *corners = terrain->mesh->triangles[random_below(&random, 288)].corners;
        const vec3s aim = glms_vec3_lerp(corners[0], corners[1], trial % 2 ? random_between(&random, 0, 1) : 0);
        if (v3_magnitude(aim) > 5.9f) continue;
        const vec3s back = quat_rotate(pose.rotation, v3_add(v3(0, 4, 0), random_point(&random, 2)));
        const vec3s origin = v3_add(v3_add(pose.position, quat_rotate(pose.rotation, aim)), back);
        carom_hit hit;
        assert_true(carom_cast_ray(world, origin, v3_scale(back, -2), NULL, &hit));
        assert_near(hit.fraction, 0.5, 1e-5);
    }
}

static void casts_of_no_length_miss_outside_and_start_inside_within(void **state) {
    carom_world *world = *state;
    carom_shape *ball = sample_sphere(0.1f);
    const float lengths[] = {0, 1e-20f, 1e-44f};
    const carom_body box = stage_put(world, sample_box(v3_all(1)), v3_zero());
    stage_put(world, sample_terrain(8, 0), v3_zero());
    for (int i = 0; i < 3; i++) {
        const vec3s travel = v3(0, -lengths[i], 0);
        assert_true(carom_body_set_pose(world, box, stage_at(0, 1, 0), NULL));
        assert_false(carom_cast_ray(world, v3(2, 1, 0), travel, NULL, NULL));
        assert_false(carom_cast_shape(world, ball, stage_at(2, 1, 0), travel, NULL, NULL));

        assert_true(carom_body_set_pose(world, box, stage_at(2.2f, 1, 0), NULL));
        carom_hit hit;
        assert_true(carom_cast_ray(world, v3(2, 1, 0), travel, NULL, &hit));
        assert_started_inside(hit, box);
        assert_vec3_near(hit.normal, v3(-1, 0, 0), 1e-5);
        assert_true(carom_cast_shape(world, ball, stage_at(2, 1, 0), travel, NULL, &hit));
        assert_started_inside(hit, box);
        assert_vec3_near(hit.normal, v3(-1, 0, 0), 1e-5);
    }
    carom_shape_release(ball);
}

/* Slides each shape, 0.5 m across, along a floor at y = 0 to a wall 3 m from its front. */
static void assert_floor_lets_shapes_reach_the_wall(carom_world *world) {
    const carom_body wall = stage_put(world, sample_box(v3(1, 4, 8)), v3(1.75f, 0, 0));
    carom_shape *movers[] = {sample_box(v3_all(0.5f)), sample_sphere(0.25f), sample_cylinder(0.25f, 0.5f),
                             sample_box_hull(v3_all(0.5f), v3_zero())};
    const float gaps[] = {0, 1e-7f, 1e-4f, -5e-5f};
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 12; j++) {
            const carom_pose start = stage_at(-2, 0.25f + gaps[j % 4], 0.25f * (float)(j % 3));
            carom_hit hit;
            assert_true(carom_cast_shape(world, movers[i], start, v3(4, 0, j < 6 ? 0 : -1.3f), NULL, &hit));
            assert_same_body(hit.body, wall);
            assert_near(4 * hit.fraction, 3, 1e-5);
            assert_vec3_near(hit.normal, v3(-1, 0, 0), 1e-4);

            assert_false(carom_cast_shape(world, movers[i], start, v3(0.1f, 1, 0), NULL, NULL));
            assert_true(carom_cast_shape(world, movers[i], start, v3(0.01f, -0.01f, 0), NULL, &hit));
            assert_false(hit.started_inside);
            assert_near(0.01 * hit.fraction, max_of(gaps[j % 4], 0), 1e-6);
            assert_vec3_near(hit.normal, v3(0, 1, 0), 1e-3);
        }
        carom_shape_release(movers[i]);
    }
}

static void one_piece_floor_does_not_block_a_sweep(void **state) {
    stage_put(*state, sample_box(v3(40, 2, 40)), v3(0, -1, 0));
    assert_floor_lets_shapes_reach_the_wall(*state);
}

static void seams_of_a_mesh_do_not_block_a_sweep(void **state) {
    stage_put(*state, sample_terrain(8, 0), v3_zero());
    assert_floor_lets_shapes_reach_the_wall(*state);
}

static void seams_between_flush_boxes_do_not_block_a_sweep(void **state) {
    for (int x = -3; x < 3; x++) {
        for (int z = -3; z < 3; z++) {
            stage_put(*state, sample_box(v3_all(1)), v3((float)x + 0.5f, -0.5f, (float)z + 0.5f));
        }
    }
    assert_floor_lets_shapes_reach_the_wall(*state);
}

/* What a walking character does: drop onto the ground, then move along it from where the drop ended. */
static void shapes_slide_from_where_they_land_on_a_tilted_mesh(void **state) {
    carom_world *world = *state;
    random_source random = {3};
    for (int trial = 0; trial < 400; trial++) {
        const versors tilt = random_rotation(&random);
        const carom_frame ground = frame_at(v3_zero(), tilt);
        const vec3s up = ground.axes.col[1];
        const vec3s center = random_point(&random, trial % 2 ? 6000 : 5);
        const carom_body floor = stage_add(
            world, (carom_body_desc){sample_terrain(16, 0), CAROM_BODY_STATIC, .position = center, .rotation = tilt});
        const carom_shape_type type = (carom_shape_type)(trial % 5);
        carom_shape *mover = sample_random(&random, type);
        carom_pose pose = {v3_add_scaled(center, up, 3), trial % 4 < 2 ? tilt : random_rotation(&random)};

        carom_hit hit;
        assert_true(carom_cast_shape(world, mover, pose, v3_scale(up, -4), NULL, &hit));
        assert_vec3_near(hit.normal, up, 5e-3);
        pose.position = v3_add_scaled(pose.position, up, -4 * hit.fraction);
        assert_false(carom_cast_shape(world, mover, pose,
                                      frame_rotate(&ground, v3(4, 0, random_between(&random, -4, 4))), NULL, NULL));
        assert_true(carom_cast_shape(world, mover, pose, v3_scale(up, -0.1f), NULL, &hit));
        assert_false(hit.started_inside);
        carom_shape_release(mover);
        assert_true(carom_body_remove(world, floor, NULL));
    }
}

static void millimetre_step_blocks_a_sweep(void **state) {
    carom_world *world = *state;
    stage_put(world, sample_box(v3(2, 0.002f, 2)), v3(3, 0, 0));
    carom_shape *box = sample_box(v3_all(0.5f));
    carom_hit hit;
    assert_true(carom_cast_shape(world, box, stage_at(0, 0.25f, 0), v3(4, 0, 0), NULL, &hit));
    assert_near(4 * hit.fraction, 1.75, 1e-5);
    assert_vec3_near(hit.normal, v3(-1, 0, 0), 1e-5);
    carom_shape_release(box);
}

static void tiny_shape_does_not_pass_through_a_mesh(void **state) {
    stage_put(*state, sample_terrain(8, 0), v3_zero());
    carom_shape *speck = sample_sphere(5e-5f);
    carom_hit hit;
    assert_true(carom_cast_shape(*state, speck, stage_at(0.3f, 2, 0.2f), v3(0, -4, 0), NULL, &hit));
    assert_near(4 * hit.fraction, 2 - 5e-5, 1e-5);
    carom_shape_release(speck);
}

static void ray_from_a_hit_point_can_leave_but_not_enter(void **state) {
    carom_world *world = *state;
    random_source random = {2};
    for (int trial = 0; trial < 280; trial++) {
        const vec3s center = random_point(&random, trial % 2 ? 10000 : 3);
        const int kind = trial % (SOLIDS + 1);
        carom_shape *shape = kind < SOLIDS ? solid(kind) : sample_box_mesh(v3_all(2), v3_zero());
        const carom_body body = stage_add(world, (carom_body_desc){shape, CAROM_BODY_STATIC, .position = center,
                                                                   .rotation = random_rotation(&random)});
        const vec3s out = v3_scale(random_direction(&random), 4);
        carom_hit first;
        carom_hit again;
        assert_true(carom_cast_ray(world, v3_add(center, out), v3_negate(out), NULL, &first));
        assert_false(carom_cast_ray(world, first.point, out, NULL, NULL));
        assert_true(carom_cast_ray(world, first.point, v3_negate(out), NULL, &again));
        assert_false(again.started_inside);
        assert_below(4 * again.fraction, trial % 2 ? 5e-3 : 1e-5);
        assert_true(carom_body_remove(world, body, NULL));
    }
}

static void ray_down_a_seam_hits_the_lower_slot(void **state) {
    const carom_body first = stage_put(*state, sample_box(v3_all(2)), v3(1, 0, 0));
    stage_put(*state, sample_box(v3_all(2)), v3(-1, 0, 0));
    for (int side = -1; side <= 1; side += 2) {
        carom_hit hit;
        assert_true(carom_cast_ray(*state, v3(0, 3, 0.5f * (float)side), v3(0, -4, 0), NULL, &hit));
        assert_same_body(hit.body, first);
        assert_near(hit.fraction, 0.5, 0);
    }
    assert_false(carom_cast_ray(*state, v3(1, 1, 0), v3(0, 0, 5), NULL, NULL));
}

static void ties_do_not_depend_on_where_bodies_have_been(void **state) {
    carom_world *world = *state;
    random_source random = {4};
    const versors rotation = random_rotation(&random);
    carom_shape *ball = sample_sphere(0.3f);
    carom_body twins[20];
    for (int i = 0; i < 20; i++) {
        twins[i] =
            stage_add(world, (carom_body_desc){sample_box(v3_all(1)), i % 2 ? CAROM_BODY_STATIC : CAROM_BODY_DYNAMIC,
                                               .rotation = rotation});
    }
    for (int trial = 0; trial < 100; trial++) {
        const carom_body wanderer = twins[random_below(&random, 20)];
        assert_true(carom_body_set_pose(world, wanderer, (carom_pose){.position = random_point(&random, 50)}, NULL));
        assert_true(carom_body_set_pose(world, wanderer, (carom_pose){.rotation = rotation}, NULL));

        const carom_pose start = {.position = v3_scale(random_direction(&random), 3)};
        carom_hit hit;
        carom_closest closest;
        assert_true(carom_cast_ray(world, start.position, v3_negate(start.position), NULL, &hit));
        assert_same_body(hit.body, twins[0]);
        assert_true(carom_cast_shape(world, ball, start, v3_negate(start.position), NULL, &hit));
        assert_same_body(hit.body, twins[0]);
        assert_true(carom_closest_to_shape(world, ball, start, 10, NULL, &closest));
        assert_same_body(closest.body, twins[0]);
    }
    carom_shape_release(ball);
}

static void filter_chooses_layers_sensors_and_one_body_to_ignore(void **state) {
    carom_world *world = *state;
    carom_body row[3];
    for (uint32_t i = 0; i < 3; i++) {
        row[i] = stage_add(world, (carom_body_desc){sample_sphere(0.5f), .position = v3(2 + 2 * (float)i, 0, 0),
                                                    .filter = &(carom_filter){1U << i, 0}, .sensor = i == 0});
    }
    const struct {
        const carom_query_filter *filter;
        int first;
    } cases[] = {
        {NULL, 1},
        {&(carom_query_filter){.mask = CAROM_ALL_LAYERS, .sensors = true}, 0},
        {&(carom_query_filter){.mask = 5}, 2},
        {&(carom_query_filter){.mask = CAROM_ALL_LAYERS, .ignore = row[1]}, 2},
    };
    for (int i = 0; i < 4; i++) {
        carom_hit hit;
        assert_true(carom_cast_ray(world, v3_zero(), v3(10, 0, 0), cases[i].filter, &hit));
        assert_same_body(hit.body, row[cases[i].first]);
    }
    assert_false(carom_cast_ray(world, v3_zero(), v3(10, 0, 0), &(carom_query_filter){.mask = 8}, NULL));
}

static void bad_input_hits_nothing(void **state) {
    carom_world *world = *state;
    stage_put(world, sample_box(v3_all(2)), v3_zero());
    carom_shape *ball = sample_sphere(1);
    carom_shape *mesh = sample_terrain(1, 0);
    const float bad[] = {NAN, INFINITY, -FLT_MAX};
    for (int i = 0; i < 3; i++) {
        assert_false(carom_cast_ray(world, v3(bad[i], 0, 0), v3(1, 0, 0), NULL, NULL));
        assert_false(carom_cast_ray(world, v3_zero(), v3(0, bad[i], 0), NULL, NULL));
        assert_false(carom_cast_shape(world, ball, stage_at(0, 0, bad[i]), v3_zero(), NULL, NULL));
        assert_false(carom_cast_shape(world, ball, (carom_pose){.rotation = {{bad[i]}}}, v3_zero(), NULL, NULL));
    }
    assert_false(carom_cast_shape(world, NULL, stage_at(0, 0, 0), v3_zero(), NULL, NULL));
    assert_false(carom_cast_shape(world, mesh, stage_at(0, 0, 0), v3_zero(), NULL, NULL));

    carom_hit hit;
    assert_true(carom_cast_shape(world, ball, stage_at(5, 0, 0), v3(-1e18f, 0, 0), NULL, &hit));
    assert_near(1e18 * hit.fraction, 3, 1e-5);
    carom_shape_release(ball);
    carom_shape_release(mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(casts_from_the_centre_of_a_solid_start_inside),
        stage_test(casts_from_within_a_closed_mesh_hit_its_back),
        stage_test(every_solid_is_hit_where_its_surface_is),
        stage_test(rays_at_every_edge_and_corner_of_a_grid_hit),
        stage_test(slanting_rays_never_slip_through_the_seams_of_a_turned_mesh),
        stage_test(casts_of_no_length_miss_outside_and_start_inside_within),
        stage_test(one_piece_floor_does_not_block_a_sweep),
        stage_test(seams_of_a_mesh_do_not_block_a_sweep),
        stage_test(seams_between_flush_boxes_do_not_block_a_sweep),
        stage_test(shapes_slide_from_where_they_land_on_a_tilted_mesh),
        stage_test(millimetre_step_blocks_a_sweep),
        stage_test(tiny_shape_does_not_pass_through_a_mesh),
        stage_test(ray_from_a_hit_point_can_leave_but_not_enter),
        stage_test(ray_down_a_seam_hits_the_lower_slot),
        stage_test(ties_do_not_depend_on_where_bodies_have_been),
        stage_test(filter_chooses_layers_sensors_and_one_body_to_ignore),
        stage_test(bad_input_hits_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
