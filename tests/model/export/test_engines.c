/* glTF, Godot, Unreal and Unity files: what they say, and what comes back when they are loaded. */
#include <jansson.h>
#include <string.h>

#include <cglm/struct.h>

#include "model/export/prop.h"

static const struct {
    const char *path;
    carom_export_target target;
} engine_files[] = {
    {"physics.glb", CAROM_EXPORT_AUTO},  {"physics.gltf", CAROM_EXPORT_GLTF}, {"godot.glb", CAROM_EXPORT_GODOT},
    {"unreal.fbx", CAROM_EXPORT_UNREAL}, {"unity.fbx", CAROM_EXPORT_UNITY},
};
enum { ENGINE_FILES = sizeof engine_files / sizeof *engine_files };

static const carom_model *round_trip(const prop *exported, size_t file) {
    export_as(exported, engine_files[file].path, (carom_export_options){.target = engine_files[file].target});
    const carom_model *model = load(engine_files[file].path);
    if (model->warning_count > 0) fail_msg("%s", model->warnings[0]);
    return model;
}

static void assert_same_look(const carom_model_mesh *mesh, const carom_model_mesh *original) {
    assert_int_equal(mesh->triangle_count, original->triangle_count);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const uint32_t vertex = mesh->triangles[i], old = original->triangles[i];
        assert_vec3_near(mesh->positions[vertex], original->positions[old], 1e-6);
        assert_vec3_near(mesh->normals[vertex], original->normals[old], 1e-6);
        if (original->uvs) assert_below(glms_vec2_distance(mesh->uvs[vertex], original->uvs[old]), 1e-6);
    }
    assert_string_equal(mesh->material->name, original->material->name);
    assert_below(glms_vec4_distance(mesh->material->base_color, original->material->base_color), 1e-5);
    const carom_texture *texture = mesh->material->base_map.texture, *old = original->material->base_map.texture;
    assert_int_equal(texture != NULL, old != NULL);
    if (old) assert_memory_equal(texture->pixels, old->pixels, 4 * old->width * old->height);
}

static void the_visible_model_keeps_its_place_and_look_and_gains_no_meshes(void **state) {
    const prop *exported = *state;
    for (size_t file = 0; file < ENGINE_FILES; file++) {
        const carom_model *model = round_trip(exported, file);
        assert_int_equal(model->mesh_count, 2);
        assert_same_look(&model->meshes[0], &exported->model->meshes[0]);
        assert_same_look(&model->meshes[1], &exported->model->meshes[1]);
    }
}

static float reach(const carom_collision_part *part, vec3s direction) {
    float farthest = -INFINITY;
    for (size_t i = 0; i < part->vertex_count; i++) {
        farthest = max_of(farthest, v3_dot(part->vertices[i], direction));
    }
    return farthest;
}

static void every_part_comes_back_where_it_was(void **state) {
    const prop *exported = *state;
    random_source random = {5};
    for (size_t file = 0; file < ENGINE_FILES; file++) {
        const carom_collision_model *collision = round_trip(exported, file)->collision;
        assert_non_null(collision);
        assert_int_equal(collision->part_count, PROP_PARTS);
        for (size_t i = 0; i < PROP_PARTS; i++) {
            const carom_collision_part *part = &collision->parts[i], *old = &exported->collision->parts[i];
            const bool hulls_only = engine_files[file].target == CAROM_EXPORT_GODOT;
            assert_int_equal(part->type, hulls_only ? CAROM_SHAPE_HULL : old->type);
            assert_near(part->volume, old->volume, (hulls_only ? 0.1 : 0.01) * old->volume);
            for (int trial = 0; trial < 20; trial++) {
                const vec3s direction = random_direction(&random);
                assert_near(reach(part, direction), reach(old, direction), 1e-4 + 0.05 * old->radius);
            }
        }
    }
}

static void colliders_are_scaled_with_the_model(void **state) {
    for (size_t file = 0; file < ENGINE_FILES; file++) {
        round_trip(*state, file);
        const carom_model *model = load_with(engine_files[file].path, (carom_model_options){.scale = 2});
        assert_near(model->collision->parts[PROP_HULL].volume, 8, 1e-4);
        assert_near(model->collision->parts[PROP_BOX].volume, 6, 1e-3);
        assert_vec3_near(model->collision->parts[PROP_BOX].center, v3(4, 6, 8), 1e-4);
    }
}

static void a_triangle_mesh_comes_back_as_one(void **state) {
    const prop *parts = *state;
    const prop exported = {parts->model, carom_model_simplify(parts->model, 100, NULL)};
    for (size_t file = 0; file < ENGINE_FILES; file++) {
        if (engine_files[file].target == CAROM_EXPORT_UNREAL) continue;
        const carom_model *model = round_trip(&exported, file);
        assert_int_equal(model->triangle_count, 5);
        assert_int_equal(model->collision->part_count, 0);
        assert_int_equal(model->collision->triangle_count, 5);
        assert_int_equal(model->collision->vertex_count, 7);
    }
    assert_null(strstr(contents_of("physics.gltf", NULL), "motion"));
    assert_export_refused(&exported, "mesh.fbx", FOR(UNREAL), "not a triangle mesh");
    assert_export_refused(&exported, "mesh.xml", FOR(MUJOCO), "not a triangle mesh");
    carom_collision_model_destroy(exported.collision);
}

static json_t *node_named(const json_t *root, const char *name) {
    const json_t *nodes = json_object_get(root, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        json_t *node = json_array_get(nodes, i);
        if (strcmp(json_string_value(json_object_get(node, "name")), name) == 0) return node;
    }
    fail_msg("no node is called %s", name);
    return NULL;
}

static void gltf_has_one_moving_body_that_plain_viewers_can_open(void **state) {
    export_as(*state, "out.gltf", (carom_export_options){.mass = 2.5f});
    json_t *root = json_load_file("out.gltf", JSON_REJECT_DUPLICATES, NULL), *children;
    double mass;
    assert_int_equal(json_unpack(node_named(root, "prop"), "{sos{s{s{sF}}}}", "children", &children, "extensions",
                                 "KHR_physics_rigid_bodies", "motion", "mass", &mass),
                     0);
    assert_near(mass, 2.5, 0);
    assert_int_equal(json_array_size(children), 2 + PROP_PARTS);
    assert_int_equal(json_array_size(json_object_get(root, "extensionsUsed")), 2);
    assert_null(json_object_get(root, "extensionsRequired"));
    assert_null(json_object_get(node_named(root, "prop_part_00"), "mesh"));
    json_decref(root);
}

static void godot_finds_a_suffix_on_the_parts_and_on_nothing_else(void **state) {
    export_as(*state, "out.gltf", FOR(GODOT));
    json_t *root = json_load_file("out.gltf", 0, NULL);
    assert_non_null(json_object_get(node_named(root, "prop_00-convcolonly"), "mesh"));
    assert_non_null(json_object_get(node_named(root, "prop_03-convcolonly"), "mesh"));
    assert_non_null(json_object_get(node_named(root, "front_wheel_mesh"), "mesh"));
    assert_null(json_object_get(root, "extensionsUsed"));
    json_decref(root);
}

static bool holds(const char *path, const void *wanted, size_t length) {
    size_t size;
    const char *bytes = contents_of(path, &size);
    for (size_t i = 0; i + length <= size; i++) {
        if (memcmp(bytes + i, wanted, length) == 0) return true;
    }
    return false;
}

static void unreal_gets_its_prefixes_in_centimetres_with_z_up_and_unity_gets_metres(void **state) {
    export_as(*state, "unreal.fbx", FOR(UNREAL));
    export_as(*state, "unity.fbx", FOR(UNITY));
    const char *const names[] = {"UCX_prop_00", "UBX_prop_01", "USP_prop_02", "UCP_prop_03"};
    for (size_t i = 0; i < PROP_PARTS; i++) {
        assert_true(holds("unreal.fbx", names[i], strlen(names[i]) + 1));
    }
    assert_true(holds("unreal.fbx", (const double[]){-300, 0}, 2 * sizeof(double))); /* the corner (0, 0, 3) */
    assert_true(holds("unity.fbx", (const double[]){0, 0, 3}, 3 * sizeof(double)));
    assert_near(load("unreal.fbx")->file_unit, 0.01, 1e-9);
    assert_near(load("unity.fbx")->file_unit, 1, 0);
}

static void a_hull_too_fine_for_unity_is_refused(void **state) {
    const prop *exported = *state;
    random_source random = {1};
    vec3s points[140];
    for (size_t i = 0; i < 140; i++) {
        points[i] = random_direction(&random);
    }
    const carom_shape_desc hull = {.type = CAROM_SHAPE_HULL, .points = points, .point_count = 140};
    assert_true(carom_collision_model_add_part(exported->collision, &hull, (carom_pose){0}, NULL));
    assert_export_refused(exported, "out.fbx", FOR(UNITY), "at most 129 vertices");
    export_as(exported, "out.fbx", FOR(UNREAL));
}

static void maps_that_carom_does_not_draw_are_kept(void **state) {
    prop exported = *(prop *)*state;
    write_gltf_box(
        "box.gltf", v3_all(1), "0", "{\"mesh\": 0}",
        "\"normalTexture\": {\"index\": 0, \"scale\": 0.5}, \"occlusionTexture\": {\"index\": 0},"
        "\"pbrMetallicRoughness\": {\"metallicRoughnessTexture\": {\"index\": 0}, \"metallicFactor\": 0.75}");
    exported.model = load("box.gltf");
    export_as(&exported, "out.glb", FOR(GLTF));
    const carom_surface_detail *detail = &load("out.glb")->materials[0].detail;
    assert_true(detail->normals && detail->occlusion && detail->metallic_roughness);
    assert_memory_equal(detail->normals->bytes, "\x89PNG", 4);
    assert_near(detail->normal_scale, 0.5, 0);
    assert_near(detail->metallic, 0.75, 0);
    assert_false(load("out.glb")->materials[0].two_sided);

    export_as(&exported, "out.fbx", FOR(UNREAL));
    assert_non_null(load("out.fbx")->materials[0].detail.normals);
}

static void a_jpeg_is_passed_on_untouched(void **state) {
    prop exported = *(prop *)*state;
    exported.model = load(SAMPLES "OBJ/spider.obj");
    export_as(&exported, "out.glb", FOR(GLTF));
    const carom_image_file *old = &exported.model->textures[0].file, *file = &load("out.glb")->textures[0].file;
    assert_memory_equal(old->bytes, "\xFF\xD8", 2);
    assert_int_equal(file->size, old->size);
    assert_memory_equal(file->bytes, old->bytes, old->size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        prop_test(the_visible_model_keeps_its_place_and_look_and_gains_no_meshes),
        prop_test(every_part_comes_back_where_it_was),
        prop_test(colliders_are_scaled_with_the_model),
        prop_test(a_triangle_mesh_comes_back_as_one),
        prop_test(gltf_has_one_moving_body_that_plain_viewers_can_open),
        prop_test(godot_finds_a_suffix_on_the_parts_and_on_nothing_else),
        prop_test(unreal_gets_its_prefixes_in_centimetres_with_z_up_and_unity_gets_metres),
        prop_test(a_hull_too_fine_for_unity_is_refused),
        prop_test(maps_that_carom_does_not_draw_are_kept),
        prop_test(a_jpeg_is_passed_on_untouched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
