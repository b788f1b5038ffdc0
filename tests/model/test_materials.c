/* Colours, textures, and the files that hold them. */
#include <cglm/struct.h>

#include "model/fixture.h"

#define TEXTURED_TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n"

static const float half_grey = 0.21404f; /* sRGB 0.5 */

static void obj_colours_are_srgb(void **state) {
    (void)state;
    write_text("a.mtl", "newmtl low\n  Kd 1 0.5 0\n  Ks 1 1 1\n  Ns 30\n  d 0.25\nnewmtl high\nKe 0 0.5 0\n");
    write_text("a.obj", "mtllib a.mtl\n" CUBE_OBJ);
    const carom_model *model = load("a.obj");
    const carom_model_material *low = model->meshes[0].material, *high = model->meshes[1].material;
    assert_int_equal(model->material_count, 2);
    assert_int_equal(model->warning_count, 0);
    assert_vec3_near(glms_vec3(low->base_color), v3(1, half_grey, 0), 1e-4);
    assert_near(low->base_color.w, 0.25, 0);
    assert_int_equal(low->alpha_mode, CAROM_ALPHA_BLEND);
    assert_near(low->roughness, 0.5, 1e-6);
    assert_vec3_near(high->emissive, v3(0, half_grey, 0), 1e-4);
    assert_int_equal(high->alpha_mode, CAROM_ALPHA_OPAQUE);
}

static void gltf_materials_arrive_as_written(void **state) {
    (void)state;
    write_picture("skin.png", 255);
    write_gltf_box("a.gltf", v3_all(1), "0", "{\"mesh\": 0}",
                   "\"pbrMetallicRoughness\": {\"baseColorFactor\": [1, 0.5, 0, 0.75], \"metallicFactor\": 0.25,"
                   "\"roughnessFactor\": 0.125, \"baseColorTexture\": {\"index\": 0}}, \"emissiveFactor\": [0, 0.5, 0],"
                   "\"emissiveTexture\": {\"index\": 0}, \"alphaMode\": \"MASK\", \"alphaCutoff\": 0.375,"
                   "\"doubleSided\": true");
    const carom_model *model = load("a.gltf");
    const carom_model_material *material = model->meshes->material;
    assert_true(glms_vec4_eqv(material->base_color, (vec4s){{1, 0.5f, 0, 0.75f}}));
    assert_vec3_near(material->emissive, v3(0, 0.5f, 0), 0);
    assert_vec3_near(v3(material->metallic, material->roughness, material->alpha_cutoff), v3(0.25f, 0.125f, 0.375f), 0);
    assert_true(material->two_sided && material->alpha_mode == CAROM_ALPHA_CUTOUT);
    assert_int_equal(model->texture_count, 1);
    assert_ptr_equal(material->base_map.texture, model->textures);
    assert_ptr_equal(material->emissive_map.texture, model->textures);
}

static void vertex_colours_are_not_darkened_by_a_material(void **state) {
    (void)state;
    write_text("a.obj", "v 0 0 0 1 0.5 0\nv 1 0 0 1 0.5 0\nv 0 1 0 1 0.5 0\nf 1 2 3\n");
    const carom_model_mesh *mesh = load("a.obj")->meshes;
    assert_vec3_near(glms_vec3(glms_vec4_mul(mesh->colors[0], mesh->material->base_color)), v3(1, half_grey, 0), 1e-4);
}

static void gltf_vertex_colours_without_alpha_are_opaque(void **state) {
    (void)state;
    const vec3s corners_and_colors[] = {{{1, 0, 0}}, {{0, 0.5f, 0}}, {{0, 0, 1}}};
    write_bytes("a.bin", corners_and_colors, sizeof corners_and_colors);
    write_text("a.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
                         "\"nodes\": [{\"mesh\": 0}], \"buffers\": [{\"uri\": \"a.bin\", \"byteLength\": 36}],"
                         "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"COLOR_0\": 0}}]}],"
                         "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}], \"accessors\": ["
                         "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}]}");
    assert_true(glms_vec4_eqv(load("a.gltf")->meshes->colors[1], (vec4s){{0, 0.5f, 0, 1}}));
}

static void a_gltf_texture_transform_scales_then_turns_then_moves(void **state) {
    (void)state;
    const float corners_then_uvs[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1};
    write_bytes("a.bin", corners_then_uvs, sizeof corners_then_uvs);
    write_text("a.gltf",
               "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
               "\"nodes\": [{\"mesh\": 0}], \"buffers\": [{\"uri\": \"a.bin\", \"byteLength\": 60}],"
               "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"TEXCOORD_0\": 1},"
               "\"material\": 0}]}], \"textures\": [{\"source\": 0}], \"images\": [{\"uri\": \"skin.png\"}],"
               "\"extensionsUsed\": [\"KHR_texture_transform\"], \"materials\": [{\"pbrMetallicRoughness\":"
               "{\"baseColorTexture\": {\"index\": 0, \"extensions\": {\"KHR_texture_transform\":"
               "{\"offset\": [0.25, 0.5], \"rotation\": 1.5707963, \"scale\": [2, 3]}}}}}],"
               "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 60}], \"accessors\": ["
               "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"},"
               "{\"bufferView\": 0, \"byteOffset\": 36, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC2\"}]}");
    const carom_model_mesh *mesh = load("a.gltf")->meshes;
    for (size_t i = 0; i < 3; i++) {
        /* A quarter turn anticlockwise on the picture takes u to -v. */
        assert_near(mesh->uvs[i].x, 0.25 + 3 * mesh->positions[i].y, 1e-5);
        assert_near(mesh->uvs[i].y, 0.5 - 2 * mesh->positions[i].x, 1e-5);
    }
}

static void the_top_of_a_picture_is_at_the_top(void **state) {
    (void)state;
    write_picture("a.tga", 0);
    write_text("a.mtl", "newmtl m\nmap_Kd a.tga\n");
    write_text("a.obj", "mtllib a.mtl\nusemtl m\n" TEXTURED_TRIANGLE);
    const carom_model_mesh *mesh = load("a.obj")->meshes;
    assert_memory_equal(mesh->material->base_map.texture->pixels, ((uint8_t[]){255, 0, 0, 255, 0, 0, 255, 0}), 8);
    assert_int_equal(mesh->material->alpha_mode, CAROM_ALPHA_CUTOUT);
    for (size_t i = 0; i < 3; i++) {
        assert_near(mesh->uvs[i].y, 1 - mesh->positions[i].y, 0);
    }
    assert_int_equal(load_with("a.obj", (carom_model_options){.skip_textures = true})->texture_count, 0);
}

static void texture_paths_from_other_systems_are_repaired(void **state) {
    (void)state;
    const char *names[] = {"SKIN.TGA",
                           "maps\\Old Bark.tga",
                           "C:\\Users\\Ann\\MAPS\\old bark.tga",
                           "/gone/skin.tga",
                           "\"skin.tga\" ",
                           "moss.tga",
                           "maps/Old%20Bark.tga",
                           "..\\up.tga"};
    write_picture("model/skin.tga", 255);
    write_picture("model/maps/Old Bark.tga", 255);
    write_picture("model/Textures/moss.tga", 255);
    write_picture("up.tga", 255);
    write_text("model/a.obj", "mtllib D:\\work\\A.MTL\nusemtl m\n" TEXTURED_TRIANGLE);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        write_text("model/a.mtl", "newmtl m\nmap_Kd %s\n", names[i]);
        const carom_model *model = load("model/a.obj");
        if (model->texture_count != 1 || model->warning_count != 0) fail_msg("%s was not found", names[i]);
    }
}

static void embedded_textures_are_decoded(void **state) {
    (void)state;
    const char *paths[] = {SAMPLES "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", SAMPLES "Collada/duck.zae",
                           SAMPLES "glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf",
                           SAMPLES "FBX/embedded_ascii/box.FBX"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        const carom_model *model = load(paths[i]);
        assert_int_equal(model->warning_count, 0);
        assert_non_null(model->meshes->material->base_map.texture);
        assert_non_null(model->meshes->uvs);
    }
}

static void a_missing_material_file_is_one_warning(void **state) {
    (void)state;
    const char *paths[] = {"a.obj", "gone.obj", "some folder/a.obj", "./a.obj"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        write_text(paths[i], "mtllib gone.mtl\n" CUBE_OBJ);
        const carom_model *model = load(paths[i]);
        assert_int_equal(model->triangle_count, 12);
        assert_int_equal(model->warning_count, 1);
        assert_mentions(model->warnings[0], "gone.mtl");
        assert_mentions(model->warnings[0], paths[i]);
        assert_above(model->meshes->material->base_color.x, 0.2);
    }
    write_text("odd.obj", "mtllib maps\\100%%20 gone.mtl\nmtllib other.mtl\n" CUBE_OBJ);
    assert_int_equal(load("odd.obj")->warning_count, 2);
}

static void a_missing_or_damaged_texture_is_one_warning(void **state) {
    (void)state;
    write_text("bad.png", "not a picture");
    write_text("a.mtl",
               "newmtl low\nmap_Kd gone %%s.png\nnewmtl high\nmap_Kd gone %%s.png\nmap_Ke bad.png\nKe 1 1 1\n");
    write_text("a.obj", "mtllib a.mtl\n" CUBE_OBJ);
    const carom_model *model = load("a.obj");
    assert_int_equal(model->texture_count, 0);
    assert_int_equal(model->warning_count, 2);
    assert_mentions(model->warnings[0], "gone %s.png");
    assert_mentions(model->warnings[1], "bad.png");
    assert_vec3_near(model->meshes[1].material->emissive, v3_zero(), 0);
}

static void assert_is_red_tetrahedron(const char *path) {
    const carom_model *model = load(path);
    assert_int_equal(model->triangle_count, 4);
    assert_int_equal(model->warning_count, 0);
    assert_near(signed_volume(model->meshes), 1, 1e-6);
    assert_vec3_near(model->aabb.min, v3_zero(), 0);
    assert_vec3_near(model->aabb.max, v3(1, 2, 3), 0);
    assert_vec3_near(glms_vec3(model->meshes->material->base_color), v3(1, 0, 0), 1e-6);
}

static void files_load_the_same_however_they_were_saved(void **state) {
    (void)state;
    const char *forms[] = {
        "\xEF\xBB\xBFmtllib red.mtl\n" TETRAHEDRON_VERTICES "usemtl red\n" TETRAHEDRON_FACES,
        "\xEF\xBB\xBF" TETRAHEDRON_VERTICES "mtllib red.mtl\nusemtl red\n" TETRAHEDRON_FACES,
        "mtllib red.mtl \r\n  v 0 0 0\r\n\tv 1 0 0 # 3 4 5\r\nv 0 \\\r\n2 0\r\nv 0 0 3\r\n\r\nusemtl red\r\n"
        "f 1 3 2 # base\r\n f 1 2 4\r\nf -4 -1 -2\r\nf 2 3 4",
    };
    write_text("red.mtl", "\xEF\xBB\xBFnewmtl red\r\nKd 1 0 0\r\n");
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        write_text("A.OBJ", "%s", forms[i]);
        assert_is_red_tetrahedron("A.OBJ");
    }
    const uint_least16_t wide[] = u"\uFEFFmtllib red.mtl\n" TETRAHEDRON_VERTICES "usemtl red\n" TETRAHEDRON_FACES;
    write_bytes("wide.obj", wide, sizeof wide - sizeof *wide);
    assert_is_red_tetrahedron("wide.obj");
}

static void names_in_any_script_survive(void **state) {
    (void)state;
    write_text("Mes modèles/椅子 2.mtl", "newmtl caf\xE9\nKd 1 0 0\n");
    write_text("Mes modèles/椅子 2.obj",
               "mtllib 椅子 2.mtl\no 椅子\n" TETRAHEDRON_VERTICES "usemtl caf\xE9\n" TETRAHEDRON_FACES);
    assert_is_red_tetrahedron("Mes modèles/椅子 2.obj");
    const carom_model *model = load("Mes modèles/椅子 2.obj");
    assert_string_equal(model->path, "Mes modèles/椅子 2.obj");
    assert_string_equal(model->meshes->name, "椅子");
    assert_string_equal(model->meshes->material->name, "café");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        model_test(obj_colours_are_srgb),
        model_test(gltf_materials_arrive_as_written),
        model_test(vertex_colours_are_not_darkened_by_a_material),
        model_test(gltf_vertex_colours_without_alpha_are_opaque),
        model_test(a_gltf_texture_transform_scales_then_turns_then_moves),
        model_test(the_top_of_a_picture_is_at_the_top),
        model_test(texture_paths_from_other_systems_are_repaired),
        model_test(embedded_textures_are_decoded),
        model_test(a_missing_material_file_is_one_warning),
        model_test(a_missing_or_damaged_texture_is_one_warning),
        model_test(files_load_the_same_however_they_were_saved),
        model_test(names_in_any_script_survive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
