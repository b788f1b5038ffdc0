/* A small off-screen picture to draw scenes into, and ways to look at it. */
#ifndef CAROM_TESTS_RENDER_STUDIO_H
#define CAROM_TESTS_RENDER_STUDIO_H

#include <carom/render.h>

#include "geometry/vector.h"
#include "scene/desk.h"

enum { STUDIO_WIDTH = 200, STUDIO_HEIGHT = 150 };

typedef struct studio {
    carom_offscreen *offscreen;
    carom_renderer *renderer;
    carom_scene *scene;           /* empty when a test starts */
    carom_camera camera;          /* at (0, 2, 6), looking along -Z */
    carom_render_options options; /* with the grid hidden */
    const uint8_t *pixels;
} studio;

extern studio the;

/* For a group: opens the context and the renderer, whose shaders take a while to compile. */
int studio_open_plain(void **state);
int studio_open_full(void **state);
int studio_close(void **state);

int studio_enter(void **state);
int studio_leave(void **state);
#define studio_test(test) cmocka_unit_test_setup_teardown(test, studio_enter, studio_leave)

#define RED v3(1, 0, 0)
#define GREEN v3(0, 1, 0)
#define BLUE v3(0, 0, 1)
#define GREY v3(0.5f, 0.5f, 0.5f)

carom_body add_shape(carom_shape_desc shape, vec3s position, vec3s color);
carom_body add_sphere(vec3s position, float radius, vec3s color);
carom_body add_box(vec3s position, vec3s size, vec3s color);

/* A model of a square from -1 to 1 that faces +Z. `material` is the body of its MTL file, and may name quarters.png:
 * red at the top left, green at the top right, blue at the bottom left, and at the bottom right the given alpha. */
const carom_model *square_model(const char *name, const char *material, uint8_t alpha);
carom_instance add_model(const carom_model *model, vec3s position);

/* Fails the test if drawing fails or OpenGL reports an error. */
carom_render_stats draw(void);

/* Colours are sRGB, 0 to 1. */
vec3s color_of_pixel(int x, int y);
vec3s color_at(vec3s point); /* of the pixel where a point in the world appears */
float brightness_at(vec3s point);

/* Whether the channel that is 1 in `hue` clearly outshines the other two. */
bool has_hue(vec3s color, vec3s hue);
int count_hue(vec3s hue);
bool has_hue_near(vec3s point, vec3s hue); /* within two pixels */

float pixels_per_metre(float depth);

#endif
