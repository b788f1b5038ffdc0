/* Collision shapes made from models. */
#include <cglm/struct/vec3.h>

#include "model/fixture.h"

static carom_shape *create_shape(const char *path, carom_collider_type type, vec3s scale) {
    carom_error error;
    carom_shape *shape = carom_model_create_shape(load(path), type, scale, &error);
    if (!shape) fail_msg("%s", error.message);
    return shape;
}

static carom_mass mass_of(const char *path, carom_collider_type type, vec3s scale) {
    carom_shape *shape = create_shape(path, type, scale);
    const carom_mass mass = carom_shape_mass(shape, 1);
    carom_shape_release(shape);
    return mass;
}

static void each_mesh_is_one_part_where_the_mesh_is(void **state) {
    (void)state;
    write_gltf_box("a.gltf", v3(1, 2, 2), "0, 1", "{\"mesh\": 0}, {\"mesh\": 0, \"translation\": [10, 0, 0]}", "");
    const carom_collider_type types[] = {CAROM_COLLIDER_BOX, CAROM_COLLIDER_SPHERE, CAROM_COLLIDER_HULL};
    const double volumes[] = {4, 4.0 / 3 * GLM_PI * 1.5 * 1.5 * 1.5, 4};
    for (int i = 0; i < 3; i++) {
        carom_shape *shape = create_shape("a.gltf", types[i], v3_zero());
        const carom_shape_desc desc = carom_shape_describe(shape);
        assert_int_equal(desc.part_count, 2);
        assert_vec3_near(desc.parts[1].pose.position, v3(10, 0, 0), 1e-5);
        assert_near(carom_shape_mass(shape, 1).mass, 2 * volumes[i], 1e-3);
        carom_shape_release(shape);
    }
}

static void scale_stretches_and_mirrors_the_collider(void **state) {
    (void)state;
    write_text("a.obj", TETRAHEDRON_VERTICES TETRAHEDRON_FACES);
    const vec3s scale = v3(-4, 2, 1);
    const carom_mass box = mass_of("a.obj", CAROM_COLLIDER_BOX, scale);
    assert_near(box.mass, 4 * 4 * 3, 1e-4);
    assert_vec3_near(box.center, v3(-2, 2, 1.5f), 1e-5);
    const carom_mass hull = mass_of("a.obj", CAROM_COLLIDER_HULL, scale);
    assert_near(hull.mass, 4 * 4 * 3 / 6.0, 1e-4);
    assert_vec3_near(hull.center, v3(-1, 1, 0.75f), 1e-5);

    carom_shape *shape = create_shape("a.obj", CAROM_COLLIDER_MESH, scale);
    const carom_shape_desc desc = carom_shape_describe(shape);
    const carom_model_mesh surface = {
        .positions = desc.points, .triangles = desc.triangles, .triangle_count = desc.triangle_count};
    assert_int_equal(desc.point_count, 4);
    assert_near(signed_volume(&surface), hull.mass, 1e-4);
    carom_shape_release(shape);
}

static void flat_meshes_are_thickened_across_their_own_plane(void **state) {
    (void)state;
    write_text("level.obj", "v 0 0 0\nv 5 0 0\nv 5 0 5\nv 0 0 5\nf 1 4 3 2\n");
    write_text("sloping.obj", "v 0 0 0\nv 5 0 0\nv 5 3 4\nv 0 3 4\nf 1 4 3 2\n");
    assert_near(mass_of("level.obj", CAROM_COLLIDER_BOX, v3_zero()).mass, 25 * 0.01, 1e-5);
    assert_near(mass_of("sloping.obj", CAROM_COLLIDER_HULL, v3_zero()).mass, 25 * 0.01, 1e-4);
    assert_near(mass_of("sloping.obj", CAROM_COLLIDER_HULL, v3_all(0.02f)).mass, 0.1 * 0.1 * 0.001, 1e-8);
}

static void meshes_that_are_only_a_line_or_a_point_still_collide(void **state) {
    (void)state;
    write_text("a.obj", "v 0 0 0\nv 1 1 1\nv 2 2 2\no line\nf 1 2 3\no point\nf 3 3 3\n");
    for (carom_collider_type type = CAROM_COLLIDER_BOX; type <= CAROM_COLLIDER_HULL; type++) {
        assert_above(mass_of("a.obj", type, v3_zero()).mass, 1e-6);
    }
}

static void a_scale_that_flattens_the_model_is_refused(void **state) {
    (void)state;
    write_text("a.obj", CUBE_OBJ);
    carom_error error;
    assert_null(carom_model_create_shape(load("a.obj"), CAROM_COLLIDER_BOX, v3(1, 0, 1), &error));
    assert_mentions(error.message, "a.obj: the scale");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        model_test(each_mesh_is_one_part_where_the_mesh_is),
        model_test(scale_stretches_and_mirrors_the_collider),
        model_test(flat_meshes_are_thickened_across_their_own_plane),
        model_test(meshes_that_are_only_a_line_or_a_point_still_collide),
        model_test(a_scale_that_flattens_the_model_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
