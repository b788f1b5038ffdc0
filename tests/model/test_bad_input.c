/* Files that must be refused, with the file, the place and the cause. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/file.h"
#include "model/fixture.h"

static const char *const extensions[] = {"obj", "gltf", "glb", "fbx", "dae", "stl", "ply", "3ds", "off", "3mf", "txt"};

static void what_is_not_a_file_is_refused(void **state) {
    (void)state;
    assert_refused("gone %s.obj", "No such file");
    assert_int_equal(mkdir("folder.obj", 0700), 0);
    assert_refused("folder.obj", "folder, not a file");
    assert_int_equal(mkfifo("pipe.obj", 0600), 0);
    assert_refused("pipe.obj", "not a regular file");
    assert_null(carom_model_load("", NULL, NULL));
}

static void empty_files_prose_and_noise_are_refused_under_any_name(void **state) {
    (void)state;
    random_source random = {1};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++) {
        char path[16];
        (void)snprintf(path, sizeof path, "a.%s", extensions[i]);
        write_bytes(path, "", 0);
        assert_refused(path, "empty");
        write_text(path, "Dear Ann,\n\nThe model is in the next letter.\n");
        assert_refused(path, "");
        uint8_t noise[500];
        for (size_t at = 0; at < sizeof noise; at++) {
            noise[at] = (uint8_t)random_below(&random, 256);
        }
        write_bytes(path, noise, sizeof noise);
        assert_refused(path, "");
    }
    assert_refused("a.txt", "not a model");
}

static void files_cut_anywhere_are_refused(void **state) {
    (void)state;
    static const struct {
        const char *path;
        size_t spare; /* bytes at the end that hold nothing of the model */
    } samples[] = {
        {SAMPLES "3DS/fels.3ds", 0},
        {SAMPLES "3MF/box.3mf", 0},
        {SAMPLES "Collada/cube_triangulate.dae", 4},
        {SAMPLES "FBX/box.fbx", 200},
        {SAMPLES "FBX/cubes_with_names.fbx", 240},
        {SAMPLES "OFF/Cube.off", 4},
        {SAMPLES "PLY/cube.ply", 4},
        {SAMPLES "PLY/cube_binary.ply", 0},
        {SAMPLES "STL/triangle.stl", 20},
        {SAMPLES "STL/Spider_binary.stl", 0},
        {SAMPLES "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", 0},
        {SAMPLES "glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf", 4},
    };
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        const char *name = carom_base_name(samples[i].path);
        carom_file whole;
        assert_true(carom_file_read(samples[i].path, &whole, NULL));
        write_bytes(name, whole.bytes, whole.size);
        free(whole.bytes);
        load(name);
        for (size_t size = whole.size - samples[i].spare - 1; size > 0; size = size * 19 / 20) {
            assert_int_equal(truncate(name, (off_t)size), 0);
            assert_refused(name, "");
        }
    }
}

static void a_gltf_needs_the_whole_of_its_buffer(void **state) {
    (void)state;
    write_gltf_box("a.gltf", v3_all(1), "0", "{\"mesh\": 0}", "");
    assert_int_equal(truncate("box.bin", 200), 0);
    assert_refused("a.gltf", "box.bin");
    assert_int_equal(remove("box.bin"), 0);
    assert_refused("a.gltf", "box.bin");
}

static void a_fault_in_an_obj_is_given_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"v 1 2", "line 5: the file is cut short"},
        {"f 1 2", "line 5: the file is cut short"},
        {"vn 0 0 1\nf 1//1 2//1 3/", "line 6: the file is cut short"},
        {"v 1 2\nf 1 2 3\n", "line 5: a vertex needs three"},
        {"\r\nv 1 nan 2\r\nf 1 2 5\r\n", "line 6: the coordinate \"nan\""},
        {"f 1 2 3\nf 1 2 9\nf 1 2 4\n", "line 6: the face uses vertex 9"},
        {"f 0 1 2\n", "line 5: the corner \"0\""},
        {"v 1e39 0 0\nf 1 2 5\n", "not finite"},
        {"l 1 2\n", "no triangles"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_text("a.obj", TETRAHEDRON_VERTICES "%s", cases[i][0]);
        assert_refused("a.obj", cases[i][1]);
    }
}

static void a_face_may_not_use_a_vertex_that_is_absent(void **state) {
    (void)state;
    write_text("a.ply",
               "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
               "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
               "0 0 0\n1 0 0\n0 1 0\n4 0 1 2 3\n");
    assert_refused("a.ply", "face 1: corner 4");
}

static void coordinates_and_scales_must_be_finite(void **state) {
    (void)state;
    write_gltf_box("a.gltf", v3(1, NAN, 1), "0", "{\"mesh\": 0}", "");
    assert_refused("a.gltf", "not finite");
    write_gltf_box("a.gltf", v3_all(1e10f), "0", "{\"name\": \"giant\", \"mesh\": 0, \"scale\": [1e30, 1, 1]}", "");
    assert_refused("a.gltf", "giant");

    write_text("a.obj", CUBE_OBJ);
    const float scales[] = {-1, NAN, INFINITY};
    for (int i = 0; i < 3; i++) {
        carom_error error;
        assert_null(carom_model_load("a.obj", &(carom_model_options){.scale = scales[i]}, &error));
        assert_mentions(error.message, "scale");
    }
}

static void a_file_of_cameras_gets_no_invented_mesh(void **state) {
    (void)state;
    assert_refused(SAMPLES "Collada/cameras.dae", "no triangles");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        model_test(what_is_not_a_file_is_refused),
        model_test(empty_files_prose_and_noise_are_refused_under_any_name),
        model_test(files_cut_anywhere_are_refused),
        model_test(a_gltf_needs_the_whole_of_its_buffer),
        model_test(a_fault_in_an_obj_is_given_its_line),
        model_test(a_face_may_not_use_a_vertex_that_is_absent),
        model_test(coordinates_and_scales_must_be_finite),
        model_test(a_file_of_cameras_gets_no_invented_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
