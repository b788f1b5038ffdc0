/* Where a loaded model's triangles are, and which way they face. */
#include <stdio.h>

#include <cglm/struct/vec3.h>

#include "model/fixture.h"

static void assert_bounds_hold(carom_aabb aabb, carom_sphere sphere, const carom_model_mesh *mesh) {
    const carom_region box = carom_region_from_aabb(aabb), ball = carom_region_from_sphere(sphere);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        assert_true(carom_region_contains_point(&box, mesh->positions[i]));
        assert_true(carom_region_contains_point(&ball, mesh->positions[i]));
    }
}

static void each_use_of_a_mesh_is_placed_by_its_nodes(void **state) {
    (void)state;
    write_gltf_box("a.gltf", v3(2, 1, 1), "0, 2",
                   "{\"children\": [1], \"rotation\": [0, 0.70710678, 0, 0.70710678], \"scale\": [2, 2, 2]},"
                   "{\"name\": \"child\", \"mesh\": 0, \"translation\": [3, 0, 0]}, {\"name\": \"twin\", \"mesh\": 0}",
                   "");
    const carom_model *model = load("a.gltf");
    assert_int_equal(model->mesh_count, 2);
    assert_int_equal(model->triangle_count, 24);
    const carom_model_mesh *child = &model->meshes[0], *twin = &model->meshes[1];
    assert_string_equal(child->name, "child");
    assert_vec3_near(aabb_center(child->aabb), v3(0, 0, -6), 1e-5);
    assert_vec3_near(aabb_size(child->aabb), v3(2, 2, 4), 1e-5);
    assert_near(child->sphere.radius, sqrt(6), 1e-5);
    assert_vec3_near(aabb_center(twin->aabb), v3_zero(), 0);
    assert_vec3_near(aabb_size(twin->aabb), v3(2, 1, 1), 0);
    for (const carom_model_mesh *mesh = child; mesh <= twin; mesh++) {
        assert_bounds_hold(mesh->aabb, mesh->sphere, mesh);
        assert_bounds_hold(model->aabb, model->sphere, mesh);
    }
}

static void mirrored_and_stretched_nodes_keep_their_outsides_out(void **state) {
    (void)state;
    write_gltf_box("a.gltf", v3_all(2), "0", "{\"mesh\": 0, \"scale\": [-3, 1, 1]}", "");
    const carom_model_mesh *mesh = load("a.gltf")->meshes;
    assert_near(signed_volume(mesh), 24, 1e-4);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        /* The corners lie on an ellipsoid, whose normal is the gradient of x^2 / 9 + y^2 + z^2. */
        assert_vec3_near(mesh->normals[i], glms_vec3_normalize(v3_mul(mesh->positions[i], v3(1.0f / 9, 1, 1))), 1e-6);
    }
}

/* A triangle with a corner at each of x, y and z. */
static void write_fbx(const char *path, const char *settings, vec3s reach) {
    write_text(path,
               "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
               "GlobalSettings: {\n Properties70: {\n%s }\n}\n"
               "Objects: {\n Geometry: 1, \"Geometry::\", \"Mesh\" {\n"
               "  Vertices: *9 {\n a: %g,0,0,0,%g,0,0,0,%g\n }\n  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n }\n"
               " Model: 2, \"Model::crate\", \"Mesh\" {\n  Version: 232\n }\n}\n"
               "Connections: {\n C: \"OO\",2,0\n C: \"OO\",1,2\n}\n",
               settings, reach.x, reach.y, reach.z);
}

#define FBX_SETTING(name, type, value) "P: \"" name "\", \"" type "\", \"\", \"\"," #value "\n"

static void declared_units_become_metres_and_others_wait_for_a_scale(void **state) {
    (void)state;
    write_fbx("cm.fbx", FBX_SETTING("UnitScaleFactor", "double", 1), v3_all(80));
    write_fbx("mm.fbx", FBX_SETTING("UnitScaleFactor", "double", 0.1), v3_all(800));
    write_gltf_box("m.gltf", v3_all(0.8f), "0", "{\"mesh\": 0}", "");
    write_text("mm.stl", "solid\nfacet normal 0 0 0\nouter loop\nvertex 800 0 0\nvertex 0 800 0\nvertex 0 0 800\n"
                         "endloop\nendfacet\nendsolid\n");
    const carom_model *scaled = load_with("mm.stl", (carom_model_options){.scale = 0.001f});
    const carom_model *models[] = {load("cm.fbx"), load("mm.fbx"), load("m.gltf"), scaled};
    const float units[] = {0.01f, 0.001f, 1, 0};
    for (int i = 0; i < 4; i++) {
        assert_vec3_near(aabb_size(models[i]->aabb), v3_all(0.8f), 1e-6);
        assert_near(models[i]->file_unit, units[i], 1e-9);
    }
    assert_near(scaled->scale, 0.001f, 0);
    assert_near(scaled->sphere.radius, 0.8 * sqrt(2.0 / 3), 1e-6);
    assert_vec3_near(aabb_size(load("mm.stl")->aabb), v3_all(800), 0);
}

static void z_up_files_are_stood_upright(void **state) {
    (void)state;
    write_fbx("a.fbx",
              FBX_SETTING("UpAxis", "int", 2) FBX_SETTING("FrontAxis", "int", 1)
                  FBX_SETTING("FrontAxisSign", "int", -1),
              v3(100, 200, 300));
    write_text(
        "a.dae",
        "<?xml version='1.0'?><COLLADA version='1.4.1'><asset><unit meter='0.1'/><up_axis>Z_UP</up_axis></asset>"
        "<library_geometries><geometry id='g'><mesh><source id='p'>"
        "<float_array id='f' count='9'>10 0 0 0 20 0 0 0 30</float_array><technique_common>"
        "<accessor source='#f' count='3' stride='3'><param name='X' type='float'/><param name='Y' type='float'/>"
        "<param name='Z' type='float'/></accessor></technique_common></source>"
        "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices><triangles count='1'>"
        "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles></mesh></geometry>"
        "</library_geometries><library_visual_scenes><visual_scene id='s'><node><instance_geometry url='#g'/>"
        "</node></visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>");
    const carom_model *models[] = {load("a.fbx"), load("a.dae")};
    for (int i = 0; i < 2; i++) {
        assert_vec3_near(models[i]->aabb.min, v3(0, 0, -2), 1e-6);
        assert_vec3_near(models[i]->aabb.max, v3(1, 3, 0), 1e-6);
    }
    assert_near(models[1]->file_unit, 0.1, 1e-7);
}

static void missing_normals_are_round_on_a_tube_and_sharp_at_its_lid(void **state) {
    (void)state;
    enum { SIDES = 24 };
    FILE *file = fopen("tube.obj", "w");
    assert_non_null(file);
    for (int i = 0; i < SIDES; i++) {
        const double angle = 2 * GLM_PI * i / SIDES;
        const int next = (i + 1) % SIDES;
        fprintf(file, "v %f %f 0\nv %f %f 3\n", cos(angle), sin(angle), cos(angle), sin(angle));
        fprintf(file, "f %d %d %d %d\n", 2 * i + 1, 2 * next + 1, 2 * next + 2, 2 * i + 2);
        fprintf(file, "f %d %d %d\n", 2 * i + 2, 2 * next + 2, 2 * SIDES + 1);
    }
    fputs("v 0 0 3\n", file);
    assert_int_equal(fclose(file), 0);

    const carom_model_mesh *mesh = load("tube.obj")->meshes;
    assert_int_equal(mesh->vertex_count, 3 * SIDES + 1);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vec3s at = mesh->positions[i], normal = mesh->normals[i];
        assert_vec3_near(normal, normal.z > 0.5f ? v3(0, 0, 1) : v3(at.x, at.y, 0), 1e-4);
    }
    carom_mesh_defects defects;
    assert_true(carom_model_survey(mesh, 1, &defects, NULL, NULL));
    assert_int_equal(defects.open_edges, SIDES);
}

static void points_and_lines_are_left_out_but_degenerate_triangles_count(void **state) {
    (void)state;
    write_text("a.obj", TETRAHEDRON_VERTICES "v 9 9 9\n" TETRAHEDRON_FACES "f 1 2 2\nl 1 5\np 5\n");
    const carom_model *model = load("a.obj");
    assert_int_equal(model->triangle_count, 5);
    assert_vec3_near(model->aabb.max, v3(1, 2, 3), 0);
    for (size_t i = 0; i < model->meshes->vertex_count; i++) {
        assert_near(v3_length(model->meshes->normals[i]), 1, 1e-6);
    }
    carom_mesh_defects defects;
    assert_true(carom_model_survey(model->meshes, model->mesh_count, &defects, NULL, NULL));
    assert_int_equal(defects.degenerate_triangles, 1);
    assert_int_equal(defects.open_edges, 0);
}

static void a_seam_between_meshes_is_not_open(void **state) {
    (void)state;
    write_text("a.obj", CUBE_OBJ);
    const carom_model *model = load("a.obj");
    carom_mesh_defects half, whole;
    assert_true(carom_model_survey(model->meshes, 1, &half, NULL, NULL));
    assert_true(carom_model_survey(model->meshes, 2, &whole, NULL, NULL));
    assert_int_equal(half.open_edges, 6);
    assert_int_equal(whole.open_edges, 0);
}

static void a_model_lives_while_retained_and_its_id_is_its_own(void **state) {
    (void)state;
    write_text("a.obj", CUBE_OBJ);
    const carom_model *first = carom_model_load("a.obj", NULL, NULL);
    assert_ptr_equal(carom_model_retain(first), first);
    carom_model_release(first);
    const uint64_t id = first->id;
    assert_int_equal(first->triangle_count, 12);
    carom_model_release(first);
    assert_true(id != 0 && load("a.obj")->id != id);
}

static void samples_that_assimp_alone_refuses_or_misreads_load(void **state) {
    (void)state;
    assert_int_equal(load(SAMPLES "Collada/cube_UTF16LE.dae")->triangle_count, 12);
    assert_int_equal(load(SAMPLES "OBJ/box_UTF16BE.obj")->triangle_count, 12);
    assert_int_equal(load(SAMPLES "Collada/library_animation_clips.dae")->triangle_count,
                     2 * 26); /* it lists 26 quads */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        model_test(each_use_of_a_mesh_is_placed_by_its_nodes),
        model_test(mirrored_and_stretched_nodes_keep_their_outsides_out),
        model_test(declared_units_become_metres_and_others_wait_for_a_scale),
        model_test(z_up_files_are_stood_upright),
        model_test(missing_normals_are_round_on_a_tube_and_sharp_at_its_lid),
        model_test(points_and_lines_are_left_out_but_degenerate_triangles_count),
        model_test(a_seam_between_meshes_is_not_open),
        model_test(a_model_lives_while_retained_and_its_id_is_its_own),
        model_test(samples_that_assimp_alone_refuses_or_misreads_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
