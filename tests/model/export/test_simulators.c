/* OBJ, MJCF and URDF. */
#include <stdlib.h>
#include <string.h>

#include <cglm/struct.h>

#include "model/export/convert.h"
#include "model/export/prop.h"

/* The numbers that follow `start`, which ends at an attribute's opening quote. */
static const char *read_after(const char *text, const char *start, float *values, size_t count) {
    assert_mentions(text, start);
    char *at = strstr(text, start) + strlen(start);
    for (size_t i = 0; i < count; i++) {
        values[i] = strtof(at, &at);
    }
    assert_int_equal(*at, '"');
    return at;
}

static vec3s turn_by_angles(vec3s angles, vec3s vector) {
    vector = glms_vec3_rotate(vector, angles.x, v3(1, 0, 0));
    vector = glms_vec3_rotate(vector, angles.y, v3(0, 1, 0));
    return glms_vec3_rotate(vector, angles.z, v3(0, 0, 1));
}

static void keep_only(const prop *exported, size_t kept) {
    for (size_t i = PROP_PARTS; i-- > 0;) {
        if (i != kept) assert_true(carom_collision_model_remove_part(exported->collision, i, NULL));
    }
}

static void obj_holds_only_the_parts_in_the_model_s_coordinates(void **state) {
    export_as(*state, "out.obj", FOR(AUTO));
    const carom_model *model = load("out.obj");
    assert_int_equal(model->mesh_count, PROP_PARTS);
    assert_vec3_near(model->meshes[PROP_HULL].aabb.max, v3(1, 2, 3), 0);
    assert_near(signed_volume(&model->meshes[PROP_HULL]), 1, 1e-5);
    assert_near(signed_volume(&model->meshes[PROP_BOX]), 0.75, 1e-4);
}

static void meshes_are_turned_z_up_and_keep_their_texture(void **state) {
    const prop *exported = *state;
    export_as(exported, "out.urdf", FOR(AUTO));
    assert_mentions(contents_of("out.urdf", NULL), "filename=\"out_urdf/part_00.obj\"");
    const char *const files[] = {"out_urdf/part_00.obj", "out_urdf/visual_00.obj"};
    for (size_t i = 0; i < 2; i++) {
        const carom_model *model = load(files[i]);
        assert_vec3_near(model->aabb.min, v3(0, -3, 0), 0);
        assert_vec3_near(model->aabb.max, v3(1, 0, 2), 0);
        assert_near(signed_volume(&model->meshes[0]), 1, 1e-5);
    }
    const carom_model *visual = load(files[1]);
    assert_memory_equal(visual->textures[0].pixels, exported->model->textures[0].pixels, 8);
    const carom_model_mesh *mesh = &visual->meshes[0], *old = &exported->model->meshes[0];
    for (size_t i = 0; i < 12; i++) {
        assert_below(glms_vec2_distance(mesh->uvs[mesh->triangles[i]], old->uvs[old->triangles[i]]), 1e-6);
    }
}

/* Turned Z up, the tetrahedron's legs are a = 1, b = -3 and c = 2. About its centre it has Ixx = 3 m (b^2 + c^2) / 80
 * and Ixy = m a b / 80. */
static void mass_and_inertia_are_those_of_the_solid(void **state) {
    keep_only(*state, PROP_HULL);
    export_as(*state, "out.xml", (carom_export_options){.mass = 80});
    const float tensor[] = {39, 15, 30, -3, 2, -6};
    const char *const attributes[] = {"ixx=\"", "iyy=\"", "izz=\"", "ixy=\"", "ixz=\"", "iyz=\""};
    vec3s center;
    float values[6];
    read_after(contents_of("out.xml", NULL), "<inertial pos=\"", center.raw, 3);
    read_after(contents_of("out.xml", NULL), "mass=\"80\" fullinertia=\"", values, 6);
    assert_vec3_near(center, v3(0.25f, -0.75f, 0.5f), 1e-6);

    export_as(*state, "out.urdf", FOR(URDF)); /* a cubic metre of water */
    for (size_t i = 0; i < 6; i++) {
        assert_near(values[i], tensor[i], 1e-3);
        read_after(contents_of("out.urdf", NULL), attributes[i], &values[i], 1);
        assert_near(values[i], tensor[i] * 1000 / 80, 1e-2);
    }
}

static void assert_is_corner(const carom_collision_part *box, vec3s z_up_point) {
    const vec3s point = v3(z_up_point.x, z_up_point.z, -z_up_point.y);
    const vec3s local = quat_unrotate(box->pose.rotation, v3_sub(point, box->pose.position));
    assert_vec3_near(v3_abs(local), v3(0.25f, 0.5f, 0.75f), 1e-5);
}

static void a_box_keeps_its_corners(void **state) {
    const prop *exported = *state;
    keep_only(exported, PROP_BOX);
    vec3s size, position, angles;
    float q[4];
    export_as(exported, "out.xml", FOR(MUJOCO));
    const char *rest = read_after(contents_of("out.xml", NULL), "type=\"box\" size=\"", size.raw, 3);
    read_after(read_after(rest, "pos=\"", position.raw, 3), "quat=\"", q, 4);
    assert_is_corner(exported->collision->parts,
                     v3_add(position, quat_rotate((versors){{q[1], q[2], q[3], q[0]}}, size)));

    export_as(exported, "out.urdf", FOR(URDF));
    rest = read_after(strstr(contents_of("out.urdf", NULL), "<collision>"), "xyz=\"", position.raw, 3);
    read_after(read_after(rest, "rpy=\"", angles.raw, 3), "<box size=\"", size.raw, 3);
    assert_is_corner(exported->collision->parts, v3_add(position, turn_by_angles(angles, v3_scale(size, 0.5f))));
}

static void a_urdf_capsule_is_a_cylinder_with_a_sphere_at_each_end(void **state) {
    const prop *exported = *state;
    keep_only(exported, PROP_CAPSULE);
    const carom_pose pose = exported->collision->parts[0].pose;
    export_as(exported, "out.urdf", FOR(URDF));
    const char *rest = strstr(contents_of("out.urdf", NULL), "<cylinder radius=\"0.125\" length=\"1\"/>");
    assert_non_null(rest);
    for (int side = -1; side <= 1; side += 2) {
        const vec3s end = v3_add(pose.position, quat_rotate(pose.rotation, v3(0, 0.5f * (float)side, 0)));
        vec3s position;
        rest = read_after(rest, "xyz=\"", position.raw, 3);
        assert_vec3_near(position, v3(end.x, -end.z, end.y), 1e-6);
        assert_mentions(rest, "<sphere radius=\"0.125\"/>");
    }
}

static void angles_give_the_same_turn_even_at_gimbal_lock(void **state) {
    (void)state;
    random_source random = {3};
    for (int trial = 0; trial < 300; trial++) {
        const versors pitch = quat_from_turn(v3(0, trial % 2 ? GLM_PI_2f : -GLM_PI_2f, 0));
        const versors locked = quat_mul(pitch, quat_from_turn(v3(random_between(&random, -3, 3), 0, 0)));
        const versors rotation = trial < 100 ? locked : random_rotation(&random);
        const vec3s vector = random_direction(&random);
        assert_vec3_near(turn_by_angles(roll_pitch_yaw(rotation), vector), quat_rotate(rotation, vector), 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        prop_test(obj_holds_only_the_parts_in_the_model_s_coordinates),
        prop_test(meshes_are_turned_z_up_and_keep_their_texture),
        prop_test(mass_and_inertia_are_those_of_the_solid),
        prop_test(a_box_keeps_its_corners),
        prop_test(a_urdf_capsule_is_a_cylinder_with_a_sphere_at_each_end),
        cmocka_unit_test(angles_give_the_same_turn_even_at_gimbal_lock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
