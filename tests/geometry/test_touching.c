#include "support/check.h"

#include "geometry/distance.h"

/* Rounding puts points of the two rims a hair out of convex position, which is hard on an expanding polytope. */
static void points_on_the_side_of_a_turned_cylinder_are_at_no_distance(void **state) {
    (void)state;
    random_source random = {1};
    const carom_convex cylinder = {CAROM_CONVEX_CYLINDER, .radius = 0.6f, .half_size = v3(0, 0.5f, 0)};
    const carom_convex point = {.kind = CAROM_CONVEX_SPHERE};
    for (int trial = 0; trial < 5000; trial++) {
        const versors rotation = random_rotation(&random);
        const carom_frame frame = frame_at(random_point(&random, 3), rotation);
        const float angle = random_between(&random, 0, 2 * CAROM_PI);
        const vec3s on_side = v3(0.6f * cosf(angle), random_between(&random, -0.5f, 0.5f), 0.6f * sinf(angle));
        const carom_frame at_point = frame_at(frame_to_world(&frame, on_side), quat_identity());
        assert_near(carom_convex_nearest(&point, &at_point, &cylinder, &frame).distance, 0, 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_on_the_side_of_a_turned_cylinder_are_at_no_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
