#include "render/studio.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <glad/gl.h>
#include <stb_image_write.h>

#include <cglm/struct/vec3.h>

studio the;

static int studio_open(carom_quality quality) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    carom_error error;
    the.offscreen = carom_offscreen_create(STUDIO_WIDTH, STUDIO_HEIGHT, &error);
    const carom_renderer_desc desc = {.loader = carom_offscreen_loader, .quality = quality};
    the.renderer = the.offscreen ? carom_renderer_create(&desc, &error) : NULL;
    if (!the.renderer) print_error("%s\n", error.message);
    return the.renderer ? 0 : -1;
}

int studio_open_plain(void **state) {
    (void)state;
    return studio_open(CAROM_QUALITY_PLAIN);
}

int studio_open_full(void **state) {
    (void)state;
    return studio_open(CAROM_QUALITY_FULL);
}

int studio_close(void **state) {
    (void)state;
    carom_renderer_destroy(the.renderer);
    carom_offscreen_destroy(the.offscreen);
    the = (studio){0};
    return 0;
}

int studio_enter(void **state) {
    the.scene = carom_scene_create(&(carom_scene_desc){.threads = 1}, NULL);
    the.camera = (carom_camera){.position = v3(0, 2, 6)};
    the.options = (carom_render_options){.hide_grid = true};
    carom_renderer_resize(the.renderer, STUDIO_WIDTH, STUDIO_HEIGHT);
    return the.scene ? desk_enter(state) : -1;
}

int studio_leave(void **state) {
    carom_scene_destroy(the.scene);
    return desk_leave(state);
}

carom_body add_shape(carom_shape_desc shape, vec3s position, vec3s color) {
    const carom_entity_desc desc = {
        .body = {.shape = carom_shape_create(&shape, NULL), .type = CAROM_BODY_STATIC, .position = position},
        .color = &color,
    };
    const carom_body body = carom_scene_add_entity(the.scene, &desc, NULL);
    carom_shape_release(desc.body.shape);
    assert_int_not_equal(body.generation, 0);
    return body;
}

carom_body add_sphere(vec3s position, float radius, vec3s color) {
    return add_shape((carom_shape_desc){.type = CAROM_SHAPE_SPHERE, .radius = radius}, position, color);
}

carom_body add_box(vec3s position, vec3s size, vec3s color) {
    return add_shape((carom_shape_desc){.type = CAROM_SHAPE_BOX, .size = size}, position, color);
}

static void put_quarters(uint8_t alpha) {
    enum { SIDE = 16 };
    const uint8_t quarters[2][2][4] = {{{255, 0, 0, 255}, {0, 255, 0, 255}},
                                       {{0, 0, 255, 255}, {255, 255, 255, alpha}}};
    uint8_t pixels[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            memcpy(pixels[y][x], quarters[2 * y / SIDE][2 * x / SIDE], 4);
        }
    }
    assert_true(stbi_write_png("quarters.png", SIDE, SIDE, 4, pixels, 0));
}

const carom_model *square_model(const char *name, const char *material, uint8_t alpha) {
    char text[256];
    put_quarters(alpha);
    snprintf(text, sizeof text, "newmtl paint\n%s\n", material);
    put_file("square.mtl", text);
    put_file(name, "mtllib square.mtl\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                   "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    const carom_model *model = carom_scene_load_model(the.scene, name, NULL);
    assert_non_null(model);
    return model;
}

carom_instance add_model(const carom_model *model, vec3s position) {
    const carom_instance_desc desc = {.model = model, .pose.position = position};
    const carom_instance instance = carom_scene_add_instance(the.scene, &desc, NULL);
    assert_int_not_equal(instance.generation, 0);
    return instance;
}

carom_render_stats draw(void) {
    carom_renderer_set_options(the.renderer, &the.options);
    assert_true(carom_scene_render(the.renderer, the.scene, &the.camera));
    the.pixels = carom_offscreen_read(the.offscreen);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return carom_renderer_stats(the.renderer);
}

vec3s color_of_pixel(int x, int y) {
    assert_in_range(x, 0, STUDIO_WIDTH - 1);
    assert_in_range(y, 0, STUDIO_HEIGHT - 1);
    const uint8_t *pixel = the.pixels + 3 * (y * STUDIO_WIDTH + x);
    return v3_scale(v3(pixel[0], pixel[1], pixel[2]), 1.0f / 255);
}

static vec2s pixel_at(vec3s point) {
    vec2s pixel;
    assert_true(carom_camera_project(&the.camera, point, STUDIO_WIDTH, STUDIO_HEIGHT, &pixel));
    return pixel;
}

vec3s color_at(vec3s point) {
    const vec2s pixel = pixel_at(point);
    return color_of_pixel((int)pixel.x, (int)pixel.y);
}

float brightness_at(vec3s point) {
    return v3_dot(color_at(point), v3_all(1.0f / 3));
}

bool has_hue(vec3s color, vec3s hue) {
    const float strongest_other = glms_vec3_max(v3_mul(color, v3_sub(v3_all(1), hue)));
    return v3_dot(color, hue) > 1.3f * strongest_other + 0.02f;
}

int count_hue(vec3s hue) {
    int count = 0;
    for (int y = 0; y < STUDIO_HEIGHT; y++) {
        for (int x = 0; x < STUDIO_WIDTH; x++) {
            count += has_hue(color_of_pixel(x, y), hue);
        }
    }
    return count;
}

bool has_hue_near(vec3s point, vec3s hue) {
    const vec2s pixel = pixel_at(point);
    for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++) {
            if (has_hue(color_of_pixel((int)pixel.x + x, (int)pixel.y + y), hue)) return true;
        }
    }
    return false;
}

float pixels_per_metre(float depth) {
    return 0.5f * STUDIO_HEIGHT / (tanf(0.5f * CAROM_DEFAULT_FIELD_OF_VIEW) * depth);
}
