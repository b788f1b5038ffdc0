/* `carom inspect`, through the built program. */
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include "scene/desk.h"

/* Two triangles, 800 units along their short sides, with names that need escaping. */
static const char *const sails = "mtllib gone.mtl\nv 0 0 0\nv 800 0 0\nv 0 800 0\nv 0 0 800\n"
                                 "o \"fore\"%s\nf 1 2 3\no aft\x1B\xE9\nf 1 3 4\n";

static void json_has_the_model_and_each_mesh_at_the_given_scale(void **state) {
    (void)state;
    put_file("椅子 2.obj", sails);
    assert_int_equal(shell("\"$CAROM\" inspect '椅子 2.obj' --json --scale 0.001 >out.txt 2>err.txt"), 0);
    assert_mentions(file_text("err.txt"), "gone.mtl");

    json_t *report = json_loads(file_text("out.txt"), 0, NULL);
    int triangles, open_edges, fore_open_edges;
    double scale, width, fore_radius;
    const char *fore, *aft, *warning;
    // clang-format off
    assert_int_equal(json_unpack(report, "{si sF sn s{s[F]} s{si} s[s!] s[{ss s{sF} s{si}} {ss}!]}",
        "triangles", &triangles, "scale", &scale, "file_unit", "aabb", "max", &width,
        "defects", "open_edges", &open_edges, "warnings", &warning,
        "meshes", "name", &fore, "sphere", "radius", &fore_radius, "defects", "open_edges", &fore_open_edges,
                  "name", &aft), 0);
    // clang-format on
    assert_int_equal(triangles, 2);
    assert_near(scale, 0.001, 1e-9);
    assert_near(width, 0.8, 1e-6);
    assert_near(fore_radius, 0.4 * sqrt(2), 1e-6);
    assert_int_equal(open_edges, 4);
    assert_int_equal(fore_open_edges, 3);
    assert_string_equal(fore, "\"fore\"%s");
    assert_string_equal(aft, "aft\x1Bé");
    assert_mentions(warning, "gone.mtl");
    json_decref(report);
}

static void json_has_the_volumes_and_solid_of_a_cube_stood_up(void **state) {
    (void)state;
    put_cube_model("cube.obj");
    assert_int_equal(shell("\"$CAROM\" inspect cube.obj --json --scale 2 --up Z >out.txt"), 0);
    json_t *report = json_loads(file_text("out.txt"), 0, NULL);
    int vertices, open;
    double width, hull_volume, tightness, volume, x, y, z, inertia;
    // clang-format off
    assert_int_equal(json_unpack(report, "{s{s[F]} s{si sF} s{sF} sF s[FFF] s[[F]] s{sb}}",
        "obb", "size", &width, "hull", "vertices", &vertices, "volume", &hull_volume, "sphere", "tightness", &tightness,
        "volume", &volume, "center_of_mass", &x, &y, &z, "inertia", &inertia, "defects", "open", &open), 0);
    // clang-format on
    assert_near(width, 2, 1e-6);
    assert_int_equal(vertices, 8);
    assert_near(hull_volume, 8, 1e-6);
    assert_near(volume, 8, 1e-6);
    assert_near(tightness, 2 / (3.14159265 * sqrt(3)), 1e-6);
    assert_near(fabs(x - 1) + fabs(y - 1) + fabs(z + 1), 0, 1e-6);
    assert_near(inertia, 8000.0 * 4 / 6, 1e-3);
    assert_false(open);
    json_decref(report);
}

static void text_offers_a_scale_when_the_file_has_no_unit(void **state) {
    (void)state;
    put_file("a.obj", sails);
    assert_int_equal(shell("\"$CAROM\" inspect a.obj >out.txt 2>err.txt"), 0);
    const char *out = file_text("out.txt");
    assert_mentions(out, "800 x 800 x 800 m");
    assert_mentions(out, "--scale 0.001");
    assert_null(strchr(out, '\x1B'));
}

static void failures_exit_with_their_cause_and_print_no_result(void **state) {
    (void)state;
    put_file("cut.obj", "v 0 0 0\nv 1 0");
    assert_int_equal(shell("\"$CAROM\" inspect cut.obj --json >out.txt 2>err.txt"), 1);
    assert_string_equal(file_text("out.txt"), "");
    assert_mentions(file_text("err.txt"), "cut.obj: line 2");

    put_cube_model("cube.obj");
    assert_int_equal(shell("\"$CAROM\" inspect cube.obj --scale 0 2>err.txt"), 2);
    assert_int_equal(shell("\"$CAROM\" inspect cube.obj --up w 2>err.txt"), 2);
    assert_int_equal(shell("\"$CAROM\" inspect 2>err.txt"), 2);
    assert_int_equal(shell("\"$CAROM\" inspect cube.obj >/dev/full 2>err.txt"), 1);
}

int main(void) {
    setenv("CAROM", CAROM_PROGRAM, 1);
    const struct CMUnitTest tests[] = {
        desk_test(json_has_the_model_and_each_mesh_at_the_given_scale),
        desk_test(json_has_the_volumes_and_solid_of_a_cube_stood_up),
        desk_test(text_offers_a_scale_when_the_file_has_no_unit),
        desk_test(failures_exit_with_their_cause_and_print_no_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
