#include "physics/shape/samples.h"

static const double pi = 3.14159265358979;

static carom_mass mass_of(carom_shape *shape, float density) {
    const carom_mass mass = carom_shape_mass(shape, density);
    carom_shape_release(shape);
    return mass;
}

static void assert_principal(carom_mass found, double mass, double x, double y, double z) {
    assert_near(found.mass, mass, 1e-6 * mass);
    assert_vec3_near(found.inertia.col[0], v3((float)x, 0, 0), 1e-6 * x);
    assert_vec3_near(found.inertia.col[1], v3(0, (float)y, 0), 1e-6 * y);
    assert_vec3_near(found.inertia.col[2], v3(0, 0, (float)z), 1e-6 * z);
}

static void assert_same_mass(carom_mass a, carom_mass b, double tolerance) {
    assert_near(a.mass, b.mass, tolerance * b.mass);
    assert_vec3_near(a.center, b.center, tolerance * (1 + v3_length(b.center)));
    for (int i = 0; i < 3; i++) {
        assert_vec3_near(a.inertia.col[i], b.inertia.col[i], tolerance * b.inertia.raw[i][i]);
    }
}

static void simple_solids_match_the_textbook(void **state) {
    (void)state;
    const double ball = 10 * 4 * pi / 3 * 8;
    assert_principal(mass_of(sample_sphere(2), 10), ball, 0.4 * ball * 4, 0.4 * ball * 4, 0.4 * ball * 4);
    assert_principal(mass_of(sample_capsule(2, 0), 10), ball, 0.4 * ball * 4, 0.4 * ball * 4, 0.4 * ball * 4);
    assert_principal(mass_of(sample_box(v3(1, 2, 3)), 2), 12, 4 + 9, 1 + 9, 1 + 4);

    const double drum = 10 * pi * 4 * 3;
    const double drum_across = drum * (3 * 4 + 9) / 12;
    assert_principal(mass_of(sample_cylinder(2, 3), 10), drum, drum_across, drum * 4 / 2, drum_across);

    const double across = drum_across + ball * (0.4 * 4 + 9.0 / 4 + 3.0 * 3 * 2 / 8);
    assert_principal(mass_of(sample_capsule(2, 3), 10), drum + ball, across, drum * 2 + 0.4 * ball * 4, across);
}

static void spheres_and_cubes_are_exactly_isotropic(void **state) {
    (void)state;
    random_source random = {1};
    for (int trial = 0; trial < 60; trial++) {
        const float size = random_between(&random, 0.001f, 5);
        carom_shape *shapes[] = {sample_sphere(size), sample_box(v3_all(size)),
                                 sample_box_hull(v3_all(size), v3_zero())};
        for (int i = 0; i < 3; i++) {
            const mat3s inertia = mass_of(shapes[i], 997).inertia;
            assert_vec3_near(inertia.col[0], v3(inertia.m00, 0, 0), 0);
            assert_vec3_near(inertia.col[1], v3(0, inertia.m00, 0), 0);
            assert_vec3_near(inertia.col[2], v3(0, 0, inertia.m00), 0);
        }
    }
}

static void corner_tetrahedron_has_its_products_of_inertia(void **state) {
    (void)state;
    const vec3s points[] = {v3(0, 0, 0), v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, 1), v3(0.1f, 0.1f, 0.1f)};
    const carom_mass mass =
        mass_of(sample_from((carom_shape_desc){CAROM_SHAPE_HULL, .points = points, .point_count = 5}), 480);
    assert_same_mass(mass, (carom_mass){80, v3_all(0.25f), {.col = {v3(6, 1, 1), v3(1, 6, 1), v3(1, 1, 6)}}}, 1e-6);
}

static void hull_far_from_its_origin_loses_nothing(void **state) {
    (void)state;
    const carom_mass mass = mass_of(sample_box_hull(v3(1, 2, 3), v3(5000, -300, 20)), 2);
    assert_principal(mass, 12, 13, 10, 5);
    assert_vec3_near(mass.center, v3(5000, -300, 20), 0);
}

static void halves_in_nested_compounds_weigh_as_the_whole(void **state) {
    (void)state;
    const carom_pose pose = {v3(3, -2, 1), random_rotation(&(random_source){2})};
    const versors quarter_turn = {{0, 0, 1, 1}}; /* of any length */
    carom_shape *halves =
        sample_compound((carom_shape_part[]){{sample_box(v3(1, 2, 3)), {.position = v3(-1.5f, 0, 0)}},
                                             {sample_box(v3(2, 3, 3)), {v3(0.5f, 0, 0), quarter_turn}}},
                        2);
    carom_shape *nested = sample_compound(&(carom_shape_part){halves, pose}, 1);
    assert_int_equal(nested->part_count, 2);

    vec3s corners[8];
    for (int i = 0; i < 8; i++) {
        const vec3s corner = v3(i & 1 ? 2 : -2, i & 2 ? 1 : -1, i & 4 ? 1.5f : -1.5f);
        corners[i] = v3_add(pose.position, quat_rotate(pose.rotation, corner));
    }
    carom_shape *whole = sample_from((carom_shape_desc){CAROM_SHAPE_HULL, .points = corners, .point_count = 8});
    assert_same_mass(mass_of(nested, 5), mass_of(whole, 5), 1e-5);
}

static void mesh_has_no_mass(void **state) {
    (void)state;
    assert_principal(mass_of(sample_terrain(2, 0), 1000), 0, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(simple_solids_match_the_textbook),
        cmocka_unit_test(spheres_and_cubes_are_exactly_isotropic),
        cmocka_unit_test(corner_tetrahedron_has_its_products_of_inertia),
        cmocka_unit_test(hull_far_from_its_origin_loses_nothing),
        cmocka_unit_test(halves_in_nested_compounds_weigh_as_the_whole),
        cmocka_unit_test(mesh_has_no_mass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
