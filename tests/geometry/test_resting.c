/* Shapes at rest on each other need points that span the contact, and an exact normal. */
#include "geometry/specimen.h"

#include "geometry/patch.h"

static const vec3s UP = {{0, 1, 0}};
static const versors UNTURNED = {{0, 0, 0, 1}}, ON_ITS_SIDE = {{0.70710678f, 0, 0, 0.70710678f}}; /* y to z */

static carom_convex box_of(float x, float y, float z) {
    return (carom_convex){.kind = CAROM_CONVEX_BOX, .half_size = {{x, y, z}}};
}

static carom_convex round_of(carom_convex_kind kind, float radius, float half_length) {
    return (carom_convex){.kind = kind, .radius = radius, .half_size = {{0, half_length, 0}}};
}

static versors yaw_by(float angle) {
    return (versors){{0, sinf(angle / 2), 0, cosf(angle / 2)}};
}

static versors jiggle(random_source *random, versors rotation) {
    return quat_mul(quat_from_turn(random_point(random, 1e-4f)), rotation);
}

static carom_patch patch_of(carom_convex a, carom_frame frame_a, carom_convex b, carom_frame frame_b, float max_gap) {
    carom_patch patch;
    carom_find_patch(&a, &frame_a, &b, &frame_b, max_gap, v3_zero(), &patch);
    return patch;
}

static void check_has_point(const carom_patch *patch, vec3s position, double tolerance) {
    float nearest = FLT_MAX;
    for (uint32_t i = 0; i < patch->count; i++) {
        nearest = min_of(nearest, v3_length(v3_sub(patch->points[i].position, position)));
    }
    assert_below(nearest, tolerance);
}

static void check_rectangle(const carom_patch *patch, vec3s low, vec3s high, double tolerance) {
    assert_int_equal(patch->count, 4);
    for (int i = 0; i < 4; i++) {
        check_has_point(patch, v3(i & 1 ? high.x : low.x, low.y, i & 2 ? high.z : low.z), tolerance);
    }
}

static void make_prism(specimen *prism, size_t sides, float radius, float half_height) {
    vec3s points[400];
    for (size_t i = 0; i < 2 * sides; i++) {
        const float angle = ((float)(i % sides) + 0.5f) * 2 * CAROM_PI / (float)sides;
        points[i] = v3(radius * cosf(angle), i < sides ? half_height : -half_height, radius * sinf(angle));
    }
    specimen_hull(prism, points, 2 * sides);
}

static void stacked_cubes_meet_at_the_corners_that_they_share(void **state) {
    (void)state;
    random_source random = {1};
    specimen hull;
    make_prism(&hull, 4, sqrtf(0.5f), 0.5f);
    const carom_convex cubes[] = {box_of(0.5f, 0.5f, 0.5f), hull.shape};
    for (int trial = 0; trial < 2000; trial++) {
        const float shift = trial % 3 == 0 ? 0 : random_between(&random, 0, 0.9f);
        const versors rotation = yaw_by((float)random_below(&random, 4) * CAROM_PI / 2);
        const carom_frame upper = frame_at(v3(shift, 1, 0), trial < 12 ? rotation : jiggle(&random, rotation));
        const carom_patch patch = patch_of(cubes[trial & 1], hull.frame, cubes[trial >> 1 & 1], upper, 0.02f);
        assert_vec3_near(patch.normal, UP, 2e-4);
        check_rectangle(&patch, v3(shift - 0.5f, 0.5f, -0.5f), v3(0.5f, 0.5f, 0.5f), 2e-3);
    }
    specimen_free(&hull);
}

static void crossed_planks_meet_in_a_square(void **state) {
    (void)state;
    const carom_convex plank = box_of(3, 0.05f, 0.1f);
    const carom_frame lower = frame_at(v3_zero(), UNTURNED), upper = frame_at(v3(1, 0.099f, 0), yaw_by(CAROM_PI / 2));
    const carom_patch patch = patch_of(plank, lower, plank, upper, 0.02f);
    check_rectangle(&patch, v3(0.9f, 0.05f, -0.1f), v3(1.1f, 0.05f, 0.1f), 1e-4);
}

static void a_small_cube_rests_precisely_on_a_vast_floor(void **state) {
    (void)state;
    random_source random = {2};
    specimen floor_hull, cube_hull;
    make_prism(&floor_hull, 4, 1414, 0.5f);
    make_prism(&cube_hull, 4, 0.01f * sqrtf(2), 0.01f);
    const vec3s corners[3] = {v3(-2000, 0.5f, -1000), v3(0, 0.5f, 3000), v3(2000, 0.5f, -1000)};
    const carom_convex floors[] = {
        box_of(1000, 0.5f, 1000), floor_hull.shape, {.kind = CAROM_CONVEX_TRIANGLE, .corners = corners}};
    const carom_convex cubes[] = {box_of(0.01f, 0.01f, 0.01f), cube_hull.shape};

    for (int trial = 0; trial < 1200; trial++) {
        const vec3s aside = random_point(&random, 600);
        const carom_frame floor = frame_at(v3(aside.x, -0.51f, aside.z), UNTURNED);
        const carom_frame cube = frame_at(v3_zero(), jiggle(&random, yaw_by(random_between(&random, 0, 7))));
        const carom_patch patch = patch_of(floors[trial % 3], floor, cubes[trial & 1], cube, 1e-3f);
        assert_vec3_near(patch.normal, UP, 1e-6);
        assert_int_equal(patch.count, 4);
        for (uint32_t i = 0; i < 4; i++) {
            const vec3s on_cube = v3_add_scaled(patch.points[i].position, UP, patch.points[i].gap);
            assert_near(patch.points[i].position.y, -0.01, 1e-7);
            assert_vec3_near(v3_abs(frame_to_local(&cube, on_cube)), v3_all(0.01f), 1e-7);
        }
    }
    specimen_free(&floor_hull);
    specimen_free(&cube_hull);
}

static void faces_with_hundreds_of_corners_lose_nothing(void **state) {
    (void)state;
    random_source random = {3};
    specimen disc;
    make_prism(&disc, 200, 1, 0.1f);
    for (int trial = 0; trial < 100; trial++) {
        const carom_frame upper = frame_at(v3(0, 0.2f, 0), jiggle(&random, yaw_by(random_between(&random, 0, 7))));
        const carom_patch stacked = patch_of(disc.shape, disc.frame, disc.shape, upper, 0.01f);
        assert_int_equal(stacked.count, 4);
        vec3s sum = v3_zero();
        for (uint32_t i = 0; i < 4; i++) {
            assert_near(hypotf(stacked.points[i].position.x, stacked.points[i].position.z), 1, 1e-2);
            sum = v3_add(sum, stacked.points[i].position);
        }
        assert_vec3_near(v3_scale(sum, 0.25f), v3(0, 0.1f, 0), 0.35);

        const vec3s spot = v3_mul(random_point(&random, 0.6f), v3(1, 0, 1));
        const carom_frame cube = frame_at(v3(spot.x, 0.15f, spot.z), UNTURNED);
        const carom_patch standing = patch_of(disc.shape, disc.frame, box_of(0.05f, 0.05f, 0.05f), cube, 0.01f);
        check_rectangle(&standing, v3_add(spot, v3(-0.05f, 0.1f, -0.05f)), v3_add(spot, v3(0.05f, 0.1f, 0.05f)), 1e-3);
    }
    specimen_free(&disc);
}

static void a_hull_on_its_edge_has_both_ends(void **state) {
    (void)state;
    random_source random = {4};
    for (int trial = 0; trial < 500; trial++) {
        specimen rock;
        specimen_random(&rock, &random, CAROM_CONVEX_HULL, 1, false);
        const carom_hull_edge edge = rock.hull->edges[random_below(&random, rock.hull->edge_count)];
        const vec3s from = rock.hull->vertices[edge.from], to = rock.hull->vertices[edge.to];
        const vec3s down =
            v3_unit_or(v3_add(rock.hull->faces[edge.left].normal, rock.hull->faces[edge.right].normal), UP);
        const vec3s across = v3_perpendicular(down);
        const carom_frame floor = {{.col = {across, down, v3_cross(across, down)}}, v3_add_scaled(from, down, 1)};
        const carom_patch patch = patch_of(rock.shape, frame_at(v3_zero(), UNTURNED), box_of(9, 1, 9), floor, 1e-3f);
        check_has_point(&patch, from, 5e-3);
        check_has_point(&patch, to, 5e-3);
        specimen_free(&rock);
    }
}

static void capsules_and_cylinders_lie_on_both_ends(void **state) {
    (void)state;
    random_source random = {5};
    const vec3s corners[3] = {v3(-20, 0.5f, -10), v3(0, 0.5f, 30), v3(20, 0.5f, -10)};
    const carom_convex floors[] = {box_of(1000, 0.5f, 1000),
                                   {.kind = CAROM_CONVEX_TRIANGLE, .corners = corners},
                                   round_of(CAROM_CONVEX_CYLINDER, 10, 0.5f)};
    for (int trial = 0; trial < 600; trial++) {
        const carom_convex roller = round_of(trial & 1 ? CAROM_CONVEX_CAPSULE : CAROM_CONVEX_CYLINDER, 0.25f, 1);
        const float depth = random_between(&random, -2e-3f, 2e-3f);
        const versors rolled = jiggle(&random, quat_mul(ON_ITS_SIDE, yaw_by(random_between(&random, 0, 7))));
        const carom_frame floor = frame_at(v3(3, depth - 0.75f, 1), UNTURNED), frame = frame_at(v3_zero(), rolled);
        const carom_patch patch = patch_of(floors[trial % 3], floor, roller, frame, 0.02f);
        assert_vec3_near(patch.normal, UP, 1e-6);
        assert_int_equal(patch.count, 2);
        check_has_point(&patch, v3(0, depth - 0.25f, 1), 2e-4);
        check_has_point(&patch, v3(0, depth - 0.25f, -1), 2e-4);
    }
}

static void rollers_side_by_side_meet_along_what_they_share(void **state) {
    (void)state;
    random_source random = {6};
    for (int trial = 0; trial < 400; trial++) {
        const carom_convex lower = round_of(trial & 1 ? CAROM_CONVEX_CAPSULE : CAROM_CONVEX_CYLINDER, 0.25f, 1);
        const carom_convex upper = round_of(trial & 2 ? CAROM_CONVEX_CAPSULE : CAROM_CONVEX_CYLINDER, 0.25f, 1);
        const carom_frame above =
            frame_at(v3(0, 0.4995f, 0.5f), trial < 4 ? ON_ITS_SIDE : jiggle(&random, ON_ITS_SIDE));
        const carom_patch patch = patch_of(lower, frame_at(v3_zero(), ON_ITS_SIDE), upper, above, 0.02f);
        assert_vec3_near(patch.normal, UP, 1e-3);
        check_has_point(&patch, v3(0, 0.25f, -0.5f), 1e-3);
        check_has_point(&patch, v3(0, 0.25f, 1), 1e-3);
    }
}

static void a_cylinder_stands_on_its_rim_all_round(void **state) {
    (void)state;
    random_source random = {7};
    const carom_convex can = round_of(CAROM_CONVEX_CYLINDER, 0.3f, 0.5f), stands[] = {box_of(1000, 0.5f, 1000), can};
    for (int trial = 0; trial < 400; trial++) {
        const carom_frame upper = frame_at(v3(0, 0.9995f, 0), jiggle(&random, yaw_by(random_between(&random, 0, 7))));
        const carom_patch patch = patch_of(stands[trial & 1], frame_at(v3_zero(), UNTURNED), can, upper, 0.02f);
        assert_vec3_near(patch.normal, UP, 1e-6);
        assert_int_equal(patch.count, 4);
        vec3s sum = v3_zero();
        for (uint32_t i = 0; i < 4; i++) {
            assert_near(hypotf(patch.points[i].position.x, patch.points[i].position.z), 0.3, 7e-3);
            sum = v3_add(sum, patch.points[i].position);
        }
        assert_vec3_near(v3_scale(sum, 0.25f), v3(0, 0.5f, 0), 0.05);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stacked_cubes_meet_at_the_corners_that_they_share),
        cmocka_unit_test(crossed_planks_meet_in_a_square),
        cmocka_unit_test(a_small_cube_rests_precisely_on_a_vast_floor),
        cmocka_unit_test(faces_with_hundreds_of_corners_lose_nothing),
        cmocka_unit_test(a_hull_on_its_edge_has_both_ends),
        cmocka_unit_test(capsules_and_cylinders_lie_on_both_ends),
        cmocka_unit_test(rollers_side_by_side_meet_along_what_they_share),
        cmocka_unit_test(a_cylinder_stands_on_its_rim_all_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
