/* Volumes and shadows, against counting the points of a grid. */
#include "geometry/submerged.h"
#include "physics/shape/shape.h"
#include "support/check.h"

enum { TRIALS = 6, CELLS = 40 };

static void assert_matches_counting(const carom_convex *convex) {
    random_source random = {7};
    const float reach = carom_convex_girth(convex).outer + 0.2f, cell = 2 * reach / CELLS;
    for (int trial = 0; trial < TRIALS; trial++) {
        const vec3s along_axes[] = {v3(0, 1, 0), v3(1, 0, 0)};
        const carom_plane plane = {trial < 2 ? along_axes[trial] : random_direction(&random),
                                   random_between(&random, -0.3f, 0.6f)};
        carom_displacement counted = {0};
        for (int i = 0; i < CELLS * CELLS * CELLS; i++) {
            const int x = i % CELLS, y = i / CELLS % CELLS, z = i / CELLS / CELLS;
            const vec3s middle = v3_add_scaled(v3_all(cell / 2 - reach), v3((float)x, (float)y, (float)z), cell);
            const vec3s point = v3_add(middle, random_point(&random, cell / 2));
            if (v3_dot(plane.normal, point) > plane.offset || !carom_convex_covers(convex, point, 0)) continue;
            counted.volume += cell * cell * cell;
            counted.moment = v3_add_scaled(counted.moment, point, cell * cell * cell);
        }
        const carom_displacement found = carom_convex_below(convex, plane);
        assert_near(found.volume, counted.volume, 0.012);
        assert_vec3_near(found.moment, counted.moment, 0.008);
    }
}

static const carom_convex CAPSULE = {.kind = CAROM_CONVEX_CAPSULE, .radius = 0.5f, .half_size.y = 0.4f};
static const carom_convex CYLINDER = {.kind = CAROM_CONVEX_CYLINDER, .radius = 0.5f, .half_size.y = 0.4f};

static void every_shape_displaces_what_counting_finds(void **state) {
    (void)state;
    assert_matches_counting(&(carom_convex){.kind = CAROM_CONVEX_SPHERE, .radius = 0.7f});
    assert_matches_counting(&(carom_convex){.kind = CAROM_CONVEX_BOX, .half_size = {{0.7f, 0.3f, 0.5f}}});
    assert_matches_counting(&CAPSULE);
    assert_matches_counting(&CYLINDER);

    carom_heap heap = {0};
    const vec3s corners[] = {v3(-0.6f, -0.5f, -0.6f), v3(0.6f, -0.5f, -0.6f), v3(0.6f, -0.5f, 0.6f),
                             v3(-0.6f, -0.5f, 0.6f), v3(0.2f, 0.8f, 0)};
    carom_hull *pyramid = carom_hull_create(&heap, corners, 5, NULL);
    assert_matches_counting(&(carom_convex){.kind = CAROM_CONVEX_HULL, .hull = pyramid});
    assert_near(carom_convex_shadow(&(carom_convex){.kind = CAROM_CONVEX_HULL, .hull = pyramid}, v3(0, 0, 1)),
                1.2 * 1.3 / 2, 1e-5);
    carom_hull_destroy(&heap, pyramid);
}

static void a_capsule_with_no_straight_part_is_a_sphere(void **state) {
    (void)state;
    random_source random = {3};
    for (int trial = 0; trial < 200; trial++) {
        const carom_plane plane = {random_direction(&random), random_between(&random, -1.1f, 1.1f)};
        const carom_displacement ball = carom_convex_below(&(carom_convex){CAROM_CONVEX_SPHERE, .radius = 1}, plane);
        const carom_displacement pill = carom_convex_below(&(carom_convex){CAROM_CONVEX_CAPSULE, .radius = 1}, plane);
        assert_near(pill.volume, ball.volume, 2e-3);
        assert_vec3_near(pill.moment, ball.moment, 2e-3);
    }
}

static void shadows_average_a_quarter_of_the_surface(void **state) {
    (void)state;
    const carom_convex box = {.kind = CAROM_CONVEX_BOX, .half_size = {{0.5f, 1, 1.5f}}};
    const carom_convex *shapes[] = {&box, &CAPSULE, &CYLINDER};
    const float surfaces[] = {22, CAROM_PI * (0.8f + 1), CAROM_PI * (0.8f + 0.5f)};
    for (int shape = 0; shape < 3; shape++) {
        random_source random = {5};
        float sum = 0;
        for (int i = 0; i < 4000; i++) {
            sum += carom_convex_shadow(shapes[shape], random_direction(&random));
        }
        assert_near(sum / 4000, surfaces[shape] / 4, 0.003 * surfaces[shape]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_displaces_what_counting_finds),
        cmocka_unit_test(a_capsule_with_no_straight_part_is_a_sphere),
        cmocka_unit_test(shadows_average_a_quarter_of_the_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
