/* `carom render`, as a user runs it. */
#include <stdio.h>

#include <stb_image.h>

#include "render/studio.h"

static int render(const char *arguments) {
    char command[1024];
    snprintf(command, sizeof command, "env -u DISPLAY -u WAYLAND_DISPLAY '%s' render %s 2>errors", CAROM_PROGRAM,
             arguments);
    return shell(command);
}

typedef struct patch {
    int area;
    float mean_row;
} patch;

/* The pixels of a hue in a picture, which must be 120 by 90. */
static patch patch_of(const char *path, vec3s hue) {
    int width = 0, height = 0, channels = 0;
    uint8_t *pixels = stbi_load(path, &width, &height, &channels, 3);
    assert_int_equal(width, 120);
    assert_int_equal(height, 90);
    int area = 0, rows = 0;
    for (int i = 0; i < width * height; i++) {
        if (!has_hue(v3_scale(v3(pixels[3 * i], pixels[3 * i + 1], pixels[3 * i + 2]), 1.0f / 255), hue)) continue;
        area++;
        rows += i / width;
    }
    stbi_image_free(pixels);
    return (patch){area, area ? (float)rows / (float)area + 0.5f : 0};
}

/* A red ball that sinks at 1 m/s, seen so that a metre is 9 pixels. */
static void put_ball_scene(void) {
    put_json("ball.json", "{'format': 'carom-scene', 'version': 1, 'world': {'gravity': [0, 0, 0]},"
                          "'camera': {'position': [0, 50, 50], 'target': [0, 50, 0], 'field_of_view': 0.19934},"
                          "'bodies': [{'shape': {'type': 'sphere', 'radius': 2}, 'position': [0, 50, 0],"
                          "'velocity': [0, -1, 0], 'color': [1, 0, 0]}]}");
}

static void scene_is_drawn_after_its_steps(void **state) {
    (void)state;
    put_ball_scene();
    assert_int_equal(render("ball.json -o 'a 100% picture.png' --size 120x90 --steps 120"), 0);
    const patch ball = patch_of("a 100% picture.png", RED);
    assert_near(ball.area, CAROM_PI * 18 * 18, 80);
    assert_near(ball.mean_row, 45 + 2 * 9, 0.5);
    assert_int_equal(patch_of("a 100% picture.png", GREEN).area, 0);
}

static void show_adds_volumes_and_wireframe_removes_faces(void **state) {
    (void)state;
    put_json("box.json", "{'format': 'carom-scene', 'version': 1,"
                         "'bodies': [{'shape': {'type': 'box', 'size': [1, 1, 1]}, 'color': [1, 0, 0]}]}");
    assert_int_equal(render("box.json -o filled.png --size 120x90 --show aabb,sphere"), 0);
    assert_int_equal(render("box.json -o edges.png --size 120x90 --wireframe"), 0);
    assert_above(patch_of("filled.png", GREEN).area, 20);
    assert_in_range(patch_of("edges.png", RED).area, 100, patch_of("filled.png", RED).area / 2);
}

static void demo_is_found_from_any_folder(void **state) {
    (void)state;
    assert_int_equal(render("-o demo.png --size 120x90"), 0);
    assert_above(patch_of("demo.png", RED).area, 0);
}

static void bad_usage_is_refused(void **state) {
    (void)state;
    put_ball_scene();
    const char *const cases[][2] = {
        {"ball.json", "--output"},
        {"ball.json -o ball.json", "overwrite"},
        {"-o out.jpg", "PNG"},
        {"-o out.png --size 0x10", "--size"},
        {"-o out.png --size 640", "--size"},
        {"-o out.png --size 10x99999999999", "--size"},
        {"-o out.png --show aabb,cube", "sphere"},
        {"-o out.png --show aabb,", "--show"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(render(cases[i][0]), 2);
        assert_mentions(file_text("errors"), cases[i][1]);
    }
}

static void failure_names_the_file_and_keeps_the_old_picture(void **state) {
    (void)state;
    put_file("out.png", "old");
    assert_int_equal(render("gone.obj -o out.png"), 1);
    assert_mentions(file_text("errors"), "gone.obj");
    assert_string_equal(file_text("out.png"), "old");
    assert_int_equal(render("-o nowhere/out.png"), 1);
    assert_mentions(file_text("errors"), "nowhere/out.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(scene_is_drawn_after_its_steps),
        desk_test(show_adds_volumes_and_wireframe_removes_faces),
        desk_test(demo_is_found_from_any_folder),
        desk_test(bad_usage_is_refused),
        desk_test(failure_names_the_file_and_keeps_the_old_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
