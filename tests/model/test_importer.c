/* Assimp and stb_image run in a child process, whose troubles must stay its own. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/fixture.h"
#include "model/import/import.h"

/* Nodes n0 to nN, each of which holds the next `copies` times. The last holds the node `last`. */
static void write_nested_collada(const char *path, int levels, int copies, const char *last) {
    char nodes[8192] = "";
    FILE *text = fmemopen(nodes, sizeof nodes, "w");
    for (int level = 0; level < levels; level++) {
        (void)fprintf(text, "<node id='n%d'>", level);
        for (int i = 0; i < copies; i++) {
            (void)fprintf(text, "<instance_node url='#n%d'/>", level + 1);
        }
        (void)fprintf(text, "</node>");
    }
    assert_int_equal(fclose(text), 0);
    write_text(
        path,
        "<COLLADA version='1.4.1'><library_nodes>%s<node id='n%d'><instance_node url='#%s'/></node></library_nodes>"
        "<library_visual_scenes><visual_scene id='s'><node><instance_node url='#n0'/></node></visual_scene>"
        "</library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>",
        nodes, levels, last);
}

static void assert_still_loads(void) {
    write_text("cube.obj", CUBE_OBJ);
    assert_int_equal(load("cube.obj")->triangle_count, 12);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1); /* no child is left, alive or dead */
}

static void a_crash_costs_only_an_error(void **state) {
    (void)state;
    write_nested_collada("ring.dae", 1, 1, "n0"); /* Assimp follows it until its stack overflows */
    assert_refused("ring.dae", "crashed the importer");
    assert_still_loads();
}

static void a_hang_costs_only_an_error(void **state) {
    (void)state;
    write_nested_collada("doubling.dae", 60, 2, "none");
    carom_error error;
    assert_null(carom_model_load("doubling.dae", &(carom_model_options){.seconds = 0.1f}, &error));
    assert_mentions(error.message, "doubling.dae: cannot read it: it takes longer");
    assert_still_loads();
}

/* A progressive JPEG, 1024 pixels square, whose empty scans each send stb_image over the whole picture again. */
static void write_endless_jpeg(const char *path) {
    const uint8_t header[] = {0xFF, 0xD8, 0xFF, 0xC2, 0, 11, 8, 4, 0, 4, 0, 1, 1, 0x11, 0};
    const uint8_t codes[22] = {0xFF, 0xC4, 0, 20, 0x10, 1}; /* a zero bit ends a block */
    const uint8_t scan[14] = {0xFF, 0xDA, 0, 8, 1, 1, 0, 1, 63, 0x10};
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    (void)fwrite(header, sizeof header, 1, file);
    (void)fwrite(codes, sizeof codes, 1, file);
    for (int i = 0; i < 8000; i++) {
        (void)fwrite(scan, sizeof scan, 1, file);
    }
    assert_int_equal(fclose(file), 0);
}

static void a_hang_in_a_texture_costs_only_an_error(void **state) {
    (void)state;
    write_endless_jpeg("skin.png");
    write_gltf_box("a.gltf", v3_all(1), "0", "{\"mesh\": 0}",
                   "\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": 0}}");
    carom_error error;
    assert_null(carom_model_load("a.gltf", &(carom_model_options){.seconds = 0.1f}, &error));
    assert_mentions(error.message, "a.gltf: cannot read it: it takes longer");
    assert_still_loads();
}

static bool give_up_soon(float share, void *questions) {
    (void)share;
    return ++*(int *)questions < 8;
}

static void a_load_that_would_not_end_can_be_cancelled(void **state) {
    (void)state;
    write_nested_collada("doubling.dae", 60, 2, "none");
    int questions = 0;
    carom_error error;
    const carom_model_options options = {.seconds = 600, .progress = give_up_soon, .user = &questions};
    assert_null(carom_model_load("doubling.dae", &options, &error));
    assert_int_equal(error.status, CAROM_ERROR_CANCELLED);
    assert_int_equal(questions, 8);
    assert_still_loads();
}

static void a_small_file_cannot_claim_gigabytes(void **state) {
    (void)state;
    write_text("boast.model", "OFF\n400000000 1 0\n0 0 0\n"); /* under its own extension, Assimp would not see it */
    carom_error error;
    assert_null(carom_model_load("boast.model", NULL, &error));
    if (strstr(error.message, "crashed the importer")) return; /* a sanitizer's operator new aborts */
    assert_mentions(error.message, "a file of its size may take up to 1024 MiB");
}

/* ---- The host ---- */

static void *load_cubes(void *triangles) {
    for (int i = 0; i < 3; i++) {
        const carom_model *model = carom_model_load("cube.obj", NULL, NULL);
        if (model) *(size_t *)triangles += model->triangle_count;
        carom_model_release(model);
    }
    return NULL;
}

static void threads_load_at_once(void **state) {
    (void)state;
    write_text("cube.obj", CUBE_OBJ);
    pthread_t threads[4];
    size_t triangles[4] = {0};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, load_cubes, &triangles[i]), 0);
    }
    for (int i = 0; i < 4; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_int_equal(triangles[i], 3 * 12);
    }
}

static void a_host_may_ignore_its_children_and_close_its_input(void **state) {
    (void)state;
    const int input = dup(STDIN_FILENO);
    close(STDIN_FILENO);
    (void)signal(SIGCHLD, SIG_IGN);
    assert_still_loads();
    write_nested_collada("ring.dae", 1, 1, "n0");
    assert_refused("ring.dae", "importer");
    (void)signal(SIGCHLD, SIG_DFL);
    assert_int_equal(dup(input), STDIN_FILENO); /* the lowest that is free, so none was leaked there */
    close(input);
}

/* ---- The reply ---- */

static void assert_fit_for_use(const carom_model *model) {
    for (const carom_model_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        assert_in_range(mesh->material - model->materials, 0, model->material_count - 1);
        for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
            assert_in_range(mesh->triangles[i], 0, mesh->vertex_count - 1);
            assert_true(v3_finite(mesh->positions[mesh->triangles[i]]));
            assert_near(v3_length(mesh->normals[mesh->triangles[i]]), 1, 0.01);
        }
        const carom_texture *texture = mesh->material->base_map.texture;
        if (!texture) continue;
        assert_in_range(texture - model->textures, 0, model->texture_count - 1);
        assert_int_equal(texture->width * texture->height, 2);
    }
}

static bool is_accepted(carom_reply reply) {
    carom_arena arena = {0};
    carom_model model = {0};
    reply.arena = &arena;
    const bool accepted = carom_reply_read_model(reply, &(carom_imported_model){.model = &model});
    if (accepted) assert_fit_for_use(&model);
    carom_arena_free(&arena);
    return accepted;
}

static void a_reply_that_is_cut_or_spoiled_anywhere_is_refused_or_harmless(void **state) {
    (void)state;
    write_picture("skin.png", 255);
    write_gltf_box(
        "a.gltf", v3_all(1), "0, 1", "{\"mesh\": 0}, {\"mesh\": 0, \"name\": \"UCX_a\"}",
        "\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": 0}}, \"normalTexture\": {\"index\": 0}");
    carom_file file;
    carom_reply reply = {0};
    assert_true(carom_file_read("a.gltf", &file, NULL) && carom_import_model(&file, (carom_model_options){0}, &reply));
    assert_true(is_accepted(reply));

    uint32_t *words = (uint32_t *)reply.bytes;
    for (size_t i = 0; i < reply.size / sizeof *words; i++) {
        assert_false(is_accepted((carom_reply){"a.gltf", reply.bytes, .size = i * sizeof *words}));
        const uint32_t right = words[i], wrong[] = {0, right + 1, right + 16, 0x7FC00000, UINT32_MAX};
        for (size_t k = 0; k < sizeof wrong / sizeof *wrong; k++) {
            words[i] = wrong[k];
            is_accepted(reply);
        }
        words[i] = right;
    }
    free(words);
    free(file.bytes);
}

/* ---- Limits ---- */

static void an_image_beyond_the_limit_is_left_out_unread(void **state) {
    (void)state;
    const uint8_t header[] = {[2] = 10, [13] = 0x50, [15] = 0x50, 32, 8}; /* of a TGA, 20480 pixels square */
    write_bytes("skin.png", header, sizeof header);
    write_gltf_box("a.gltf", v3_all(1), "0", "{\"mesh\": 0}",
                   "\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": 0}}");
    const carom_model *model = load("a.gltf");
    assert_int_equal(model->texture_count, 0);
    assert_mentions(model->warnings[0], "skin.png is 20480 by 20480 pixels; a side may be 16384 at most");
}

static void a_mesh_counts_against_the_limit_each_time_it_is_used(void **state) {
    (void)state;
    char roots[8192] = "0", nodes[16384] = "{\"mesh\": 0}";
    for (int i = 1; i <= 1000; i++) {
        (void)sprintf(roots + strlen(roots), ",%d", i);
        (void)sprintf(nodes + strlen(nodes), ",{\"mesh\":0}");
    }
    write_text("crowd.gltf",
               "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [%s]}], \"scene\": 0, \"nodes\": [%s],"
               "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
               "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 90000, \"type\": \"VEC3\"}],"
               "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 1080000}],"
               "\"buffers\": [{\"uri\": \"zeros.bin\", \"byteLength\": 1080000}]}",
               roots, nodes);
    write_text("zeros.bin", "%s", "");
    assert_int_equal(truncate("zeros.bin", 1080000), 0);
    assert_refused("crowd.gltf", "more than 30000000 triangles");
}

static void a_file_beyond_the_limit_is_refused_unread(void **state) {
    (void)state;
    write_text("vast.stl", "solid");
    assert_int_equal(truncate("vast.stl", (1 << 30) + 1), 0);
    assert_refused("vast.stl", "it may be 1024 MiB at most");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        model_test(a_crash_costs_only_an_error),
        model_test(a_hang_costs_only_an_error),
        model_test(a_hang_in_a_texture_costs_only_an_error),
        model_test(a_load_that_would_not_end_can_be_cancelled),
        model_test(a_small_file_cannot_claim_gigabytes),
        model_test(threads_load_at_once),
        model_test(a_host_may_ignore_its_children_and_close_its_input),
        model_test(a_reply_that_is_cut_or_spoiled_anywhere_is_refused_or_harmless),
        model_test(an_image_beyond_the_limit_is_left_out_unread),
        model_test(a_mesh_counts_against_the_limit_each_time_it_is_used),
        model_test(a_file_beyond_the_limit_is_refused_unread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
