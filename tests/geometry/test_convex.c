#include "geometry/specimen.h"

static const specimen ORIGIN = {.shape = {.kind = CAROM_CONVEX_SPHERE}};

static double reach_of(const specimen *shape, vec3s direction) {
    return -specimen_separation(shape, &ORIGIN, direction);
}

static void check_support(const specimen *shape, vec3s direction) {
    const vec3s local = carom_convex_support(&shape->shape, v3_scale(frame_unrotate(&shape->frame, direction), 7));
    const vec3s point = frame_to_world(&shape->frame, local);
    assert_near(v3_dot(point, direction), reach_of(shape, direction), 1e-5);
    assert_near(specimen_height(shape, point), 0, 1e-5);
}

static void check_bounds(const specimen *shape) {
    const carom_aabb bounds = carom_convex_bounds(&shape->shape, &shape->frame);
    for (int i = 0; i < 3; i++) {
        const vec3s axis = v3(i == 0, i == 1, i == 2);
        assert_near(bounds.max.raw[i], reach_of(shape, axis), 1e-5);
        assert_near(bounds.min.raw[i], -reach_of(shape, v3_negate(axis)), 1e-5);
    }
}

static void check_faces(const specimen *shape) {
    for (uint32_t i = 0; i < carom_convex_face_count(&shape->shape); i++) {
        const carom_plane plane = carom_convex_face_plane(&shape->shape, i);
        const vec3s normal = frame_rotate(&shape->frame, plane.normal);
        assert_near(plane.offset + v3_dot(normal, shape->frame.origin), reach_of(shape, normal), 1e-5);
    }
}

static void supports_bounds_and_faces_all_touch_the_shape(void **state) {
    (void)state;
    random_source random = {1};
    for (uint32_t trial = 0; trial < 1200; trial++) {
        specimen shape;
        specimen_random(&shape, &random, trial % SPECIMEN_KINDS, 1, trial % 5 == 0);
        check_support(&shape, random_direction(&random));
        check_support(&shape, shape.frame.axes.col[1]);
        check_bounds(&shape);
        check_faces(&shape);
        specimen_free(&shape);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(supports_bounds_and_faces_all_touch_the_shape)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
