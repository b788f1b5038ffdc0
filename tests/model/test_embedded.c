/* Colliders in files that other tools wrote. */
#include <stdio.h>
#include <string.h>

#include <cglm/struct/vec3.h>

#include <carom/collider.h>

#include "model/embedded/source.h"
#include "model/fixture.h"

#define COLLIDER(geometry)                                                                                             \
    "\"extensions\": {\"KHR_physics_rigid_bodies\": {\"collider\": {\"geometry\": " geometry "}}}"

/* Node 0 shows a triangle. Mesh 1 is a tetrahedron with legs of 1, and mesh 2 claims more vertices than there are. */
static const carom_model *load_physics(const char *shapes, const char *roots, const char *nodes) {
    write_text(
        "physics.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0, %s]}], \"nodes\": [{\"mesh\": 0}, %s],\n"
        "\"extensions\": {\"KHR_implicit_shapes\": {\"shapes\": [%s]}}, \"meshes\": [\n"
        "{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]},\n"
        "{\"primitives\": [{\"attributes\": {\"POSITION\": 1}, \"indices\": 2}]},\n"
        "{\"primitives\": [{\"attributes\": {\"POSITION\": 3}}]}], \"accessors\": [\n"
        "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"},\n"
        "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 4, \"type\": \"VEC3\"},\n"
        "{\"bufferView\": 0, \"byteOffset\": 48, \"componentType\": 5121, \"count\": 12, \"type\": \"SCALAR\"},\n"
        "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 6, \"type\": \"VEC3\"}],\n"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 60}], \"buffers\": [{\"byteLength\": 60, \"uri\":\n"
        "\"data:application/octet-stream;base64,"
        "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAIBAAEDAAMCAQID\"}]}",
        roots, nodes, shapes);
    return load("physics.gltf");
}

static void shapes_and_hulls_follow_their_nodes(void **state) {
    (void)state;
    const carom_model *model = load_physics(
        "{\"type\": \"box\"}, {\"type\": \"cylinder\", \"cylinder\": {\"height\": 2}}, {\"type\": \"sphere\"}", "1",
        "{\"translation\": [10, 0, 0], \"scale\": [2, 2, 2], \"children\": [2, 3, 4, 5, 6]},"
        "{\"translation\": [0, 1, 0], \"scale\": [1, -2, 3], " COLLIDER(
            "{\"shape\": 0}") "},"
                              "{" COLLIDER(
                                  "{\"shape\": 1}") "},"
                                                    "{\"scale\": [1, 2, 1], " COLLIDER(
                                                        "{\"shape\": 2}") "},"
                                                                          "{\"scale\": [0, 0, 0], " COLLIDER(
                                                                              "{\"shape\": 2}") "},"
                                                                                                "{\"matrix\": "
                                                                                                "[1,0,0,0, 0,1,0,0, "
                                                                                                "0,0,1,0, "
                                                                                                "0,0,5,1], " COLLIDER(
                                                                                                    "{\"node\": 7, "
                                                                                                    "\"convexHull\": "
                                                                                                    "true}") "},"
                                                                                                             "{\"mesh\""
                                                                                                             ": 1}");
    assert_int_equal(model->triangle_count, 1);
    assert_int_equal(model->collision->part_count, 4);
    const carom_collision_part *parts = model->collision->parts;
    assert_int_equal(parts[0].type, CAROM_SHAPE_BOX);
    assert_vec3_near(parts[0].size, v3(2, 4, 6), 1e-6);
    assert_vec3_near(parts[0].center, v3(10, 2, 0), 1e-6);
    assert_near(parts[1].volume, GLM_PI * 0.25 * 4, 0.1);
    assert_near(parts[2].volume, GLM_PI * 4 / 3 * 2, 0.6);
    assert_near(parts[3].volume, 8.0 / 6, 1e-5);
    assert_vec3_near(parts[3].center, v3(10.5f, 0.5f, 10.5f), 1e-5);
}

static void parts_beside_a_triangle_mesh_join_it(void **state) {
    (void)state;
    const carom_model *model = load_physics("{\"type\": \"box\"}", "1, 2",
                                            "{" COLLIDER("{\"shape\": 0}") "}, {" COLLIDER("{\"node\": 0}") "}");
    assert_int_equal(model->collision->part_count, 0);
    assert_int_equal(model->collision->triangle_count, 12 + 1);
}

static void assert_colliders_unused(const char *shapes, const char *nodes, const char *cause) {
    const carom_model *model = load_physics(shapes, "1", nodes);
    assert_null(model->collision);
    assert_int_equal(model->warning_count, 1);
    assert_mentions(model->warnings[0], "physics.gltf: its colliders are not used: nodes[1]: ");
    assert_mentions(model->warnings[0], cause);
}

static void broken_colliders_give_a_warning_and_the_model_still_loads(void **state) {
    (void)state;
    assert_colliders_unused("", "{" COLLIDER("{\"shape\": 0}") "}", "a shape that does not exist");
    assert_colliders_unused("", "{" COLLIDER("{\"node\": -1}") "}", "a node that does not exist");
    assert_colliders_unused("", "{" COLLIDER("{\"node\": 2}") "}, {\"mesh\": 2}", "past the end");
    assert_colliders_unused("", "{" COLLIDER("{\"node\": 2}") "}, {\"children\": [2]}", "do not form a tree");
    assert_colliders_unused("{\"type\": \"plane\"}", "{" COLLIDER("{\"shape\": 0}") "}", "plane");
    assert_colliders_unused("{\"type\": \"sphere\", \"sphere\": {\"radius\": -1}}", "{" COLLIDER("{\"shape\": 0}") "}",
                            "radius");
}

static void a_small_file_cannot_multiply_its_colliders_without_end(void **state) {
    (void)state;
    char nodes[2048];
    int length = 0;
    for (int node = 1; node <= 40; node++) {
        length += sprintf(nodes + length, "{\"children\": [%d, %d]},", node + 1, node + 1);
    }
    (void)sprintf(nodes + length, "{" COLLIDER("{\"shape\": 0}") "}");
    char text[4096];
    (void)sprintf(text,
                  "{\"scenes\": [{\"nodes\": [1]}], \"nodes\": [{}, %s],"
                  "\"extensions\": {\"KHR_implicit_shapes\": {\"shapes\": [{\"type\": \"box\"}]}}}",
                  nodes);
    const carom_file file = {"doubling.gltf", text, strlen(text)};
    const carom_collider_source source = {.gltf = &file, .root = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}};
    carom_collision_model *found;
    carom_error error;
    assert_false(carom_read_colliders(&source, &found, &error));
    assert_mentions(error.message, "there may be 4096 at most");
}

static void names_from_a_modelling_tool_mark_colliders(void **state) {
    (void)state;
    write_gltf_box(
        "named.gltf", v3(1, 2, 3), "0, 1, 2, 3",
        "{\"mesh\": 0, \"name\": \"Crate_ConvColOnly.001\"}, {\"mesh\": 0, \"name\": \"protocolonly\"},"
        "{\"mesh\": 0, \"name\": \"UBX_Crate\"}, {\"mesh\": 0, \"name\": \"UBX_Crate\", \"scale\": [2, 1, 1]}",
        "");
    const carom_model *model = load("named.gltf");
    assert_int_equal(model->mesh_count, 1);
    assert_string_equal(model->meshes[0].name, "protocolonly");
    assert_int_equal(model->collision->part_count, 3);
    assert_int_equal(model->collision->parts[1].type, CAROM_SHAPE_BOX);
    assert_near(model->collision->parts[1].volume, 6, 1e-4);
    assert_near(model->collision->parts[2].volume, 12, 1e-4);
}

static void a_file_of_nothing_but_colliders_shows_them(void **state) {
    (void)state;
    write_text("hull.obj", "o UCX_hull\n" TETRAHEDRON_VERTICES TETRAHEDRON_FACES);
    assert_int_equal(load("hull.obj")->triangle_count, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        model_test(shapes_and_hulls_follow_their_nodes),
        model_test(parts_beside_a_triangle_mesh_join_it),
        model_test(broken_colliders_give_a_warning_and_the_model_still_loads),
        model_test(a_small_file_cannot_multiply_its_colliders_without_end),
        model_test(names_from_a_modelling_tool_mark_colliders),
        model_test(a_file_of_nothing_but_colliders_shows_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
