/* The small hulls, against brute force. */
#include "model/collider/polytope.h"
#include "model/collider/triangle.h"
#include "support/check.h"

enum { POINTS = 60 };

/* Points on a coarse grid, so that many are equal, in line or in one plane. Some clouds are flat, a line or a point. */
static void build_cloud(random_source *random, int dimensions, vec3s points[POINTS], carom_polytope *hull) {
    const versors turn = random_below(random, 2) ? random_rotation(random) : quat_identity();
    carom_seed seeds[POINTS];
    for (int i = 0; i < POINTS; i++) {
        vec3s point = v3_zero();
        for (int axis = 0; axis < dimensions; axis++) {
            point.raw[axis] = 0.1f * (float)random_below(random, 5);
        }
        seeds[i] = (carom_seed){.point = points[i] = quat_rotate(turn, point)};
    }
    carom_polytope_build(hull, seeds, POINTS, CAROM_MAX_PART_VERTICES, 0);
}

static void a_hull_is_closed_and_holds_its_points(void **state) {
    (void)state;
    random_source random = {1};
    for (int trial = 0; trial < 400; trial++) {
        vec3s points[POINTS];
        carom_polytope hull;
        build_cloud(&random, trial % 4, points, &hull);
        assert_int_equal(hull.face_count, 2 * hull.vertex_count - 4);
        assert_int_equal(hull.thickened, trial % 4 < 3);
        assert_above(carom_polytope_volume(&hull), 1e-11);
        for (int i = 0; i < POINTS; i++) {
            assert_true(carom_polytope_holds(&hull, points[i], 5e-5f));
        }
    }
}

static void the_nearest_place_is_that_of_the_nearest_face(void **state) {
    (void)state;
    random_source random = {2};
    for (int trial = 0; trial < 2000; trial++) {
        vec3s points[POINTS];
        carom_polytope hull;
        build_cloud(&random, 2 + trial % 2, points, &hull);
        const vec3s point = v3_scale(random_direction(&random), 0.8f);
        float least = FLT_MAX;
        for (uint32_t face = 0; face < hull.face_count; face++) {
            vec3s corners[3];
            carom_polytope_corners(&hull, face, corners);
            least = min_of(least, v3_length(v3_sub(triangle_point(corners, triangle_nearest(corners, point)), point)));
        }
        carom_foothold nearest;
        assert_true(carom_polytope_nearest(&hull, point, 2, &nearest));
        assert_near(nearest.distance, least, 0.06 * least);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hull_is_closed_and_holds_its_points),
        cmocka_unit_test(the_nearest_place_is_that_of_the_nearest_face),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
