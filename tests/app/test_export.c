/* `carom collider --for`, through the built program. */
#include <stdlib.h>

#include <cglm/struct/vec3.h>

#include <carom/collider.h>

#include "scene/desk.h"

static void the_extension_or_the_option_picks_the_format(void **state) {
    (void)state;
    put_cube_model("cube.obj");
    assert_int_equal(shell("\"$CAROM\" collider cube.obj -o a.gltf --shape box --mass 2.5 >out.txt"), 0);
    assert_mentions(file_text("a.gltf"), "\"type\": \"box\"");
    assert_mentions(file_text("a.gltf"), "\"mass\": 2.5");
    assert_int_equal(shell("\"$CAROM\" collider cube.obj -o b.gltf --for godot >out.txt"), 0);
    assert_mentions(file_text("b.gltf"), "cube_00-convcolonly");
}

static void a_folder_gets_the_target_s_extension_and_the_textures(void **state) {
    (void)state;
    put_folder("out");
    assert_int_equal(shell("\"$CAROM\" collider /usr/share/assimp/models/glTF2/BoxTextured-glTF/BoxTextured.gltf "
                           "-o out --for unreal >out.txt"),
                     0);
    const carom_model *model = carom_model_load("out/BoxTextured.fbx", NULL, NULL);
    assert_non_null(model);
    assert_int_equal(model->triangle_count, 12);
    assert_int_equal(model->texture_count, 1);
    assert_int_equal(model->collision->part_count, 1);
    carom_model_release(model);
}

static void a_wrong_target_writes_nothing(void **state) {
    (void)state;
    put_cube_model("cube.obj");
    put_folder("out");
    assert_int_equal(shell("\"$CAROM\" collider cube.obj -o out/a.glb --for quake 2>usage.txt"), 2);
    assert_mentions(file_text("usage.txt"), "mujoco or urdf");
    assert_int_equal(shell("\"$CAROM\" collider cube.obj -o out/a.glb --for unity 2>err.txt"), 1);
    assert_mentions(file_text("err.txt"), "must end in .fbx");
    assert_int_equal(count_files("out"), 0);
}

static void a_scene_collides_with_what_was_exported(void **state) {
    (void)state;
    put_cube_model("cube.obj");
    assert_int_equal(shell("\"$CAROM\" collider cube.obj -o ball.glb --shape sphere >out.txt"), 0);
    carom_scene *scene = scene_from("{'bodies': [{'name': 'ball', 'shape': {'type': 'model', 'file': 'ball.glb'}},"
                                    "{'name': 'cube', 'shape': {'type': 'model', 'file': 'cube.obj'}}]}");
    assert_near(entity_named(scene, "ball").body.mass.mass, 1000 * GLM_PI * sqrt(3) / 2, 1); /* around a unit cube */
    assert_near(entity_named(scene, "cube").body.mass.mass, 1000, 1);
    carom_scene_destroy(scene);
}

int main(void) {
    setenv("CAROM", CAROM_PROGRAM, 1);
    const struct CMUnitTest tests[] = {
        desk_test(the_extension_or_the_option_picks_the_format),
        desk_test(a_folder_gets_the_target_s_extension_and_the_textures),
        desk_test(a_scene_collides_with_what_was_exported),
        desk_test(a_wrong_target_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
