#include <string.h>

#include <cglm/struct.h>

#include "render/renderer.h"

/* The block in shaders/frame.glsl, laid out by the std140 rules. */
typedef struct frame_block {
    mat4s clip_from_world;
    vec3s view_right;
    float view_half_width;
    vec3s view_up;
    float view_half_height;
    vec3s view_forward;
    float pixel_angle;
    vec3s sun_right;
    float haze_distance;
    vec3s sun_up;
    float ground_height;
    vec3s to_sun;
    float flashlight_reach;
    vec4s cascade_ends;
    vec4s cascade_scales[CAROM_MOST_CASCADES], cascade_offsets[CAROM_MOST_CASCADES];
    vec4s lamp_places[CAROM_MOST_LAMPS], lamp_lights[CAROM_MOST_LAMPS];
    vec2s grid_shift, world_origin;
    float grid_spacing, grid_fade, grid_opacity, occlusion_strength;
    vec2s pixel_size;
    int32_t lamp_count;
    float shadow_distance;
    int32_t last_pixel[2];
    uint32_t orthographic;
    float time;
    carom_tint_box waters[CAROM_MOST_WATERS];
    int32_t water_count;
} frame_block;

static void describe_view(frame_block *block, const carom_view *view) {
    block->view_right = view->axes.right;
    block->view_up = view->axes.up;
    block->view_forward = view->axes.forward;
    block->view_half_width = view->half_width;
    block->view_half_height = view->half_height;
    block->orthographic = view->orthographic;
    block->last_pixel[0] = view->width - 1;
    block->last_pixel[1] = view->height - 1;
    block->pixel_angle = view->pixel_angle;
    block->pixel_size = (vec2s){{1 / (float)view->width, 1 / (float)view->height}};
}

static void describe_sun(frame_block *block, const carom_shadows *shadows) {
    const carom_camera_axes sun = carom_sun_axes();
    block->sun_right = sun.right;
    block->sun_up = sun.up;
    block->to_sun = sun.forward;
    for (int i = 0; i < shadows->count; i++) {
        const carom_cascade *cascade = &shadows->cascades[i];
        block->cascade_ends.raw[i] = cascade->end;
        block->cascade_scales[i] = glms_vec4(cascade->scale, cascade->texel);
        block->cascade_offsets[i] = glms_vec4(cascade->offset, 0);
        block->shadow_distance = cascade->end;
    }
}

/* The grid's lines are powers of ten apart, and the eye's height above it decides which. */
static void describe_ground(frame_block *block, const carom_renderer *renderer) {
    const vec3s eye = renderer->view.eye;
    const float focus = renderer->extent.focus;
    block->ground_height = renderer->ground_level - eye.y;
    const float height = max_of(fabsf(block->ground_height), 0.01f * focus);
    block->haze_distance = 18 * max_of(focus, height);

    const float level = log10f(height) - 0.75f;
    block->grid_spacing = powf(10, floorf(level));
    block->grid_fade = square(level - floorf(level));
    block->grid_opacity = renderer->options.hide_grid ? 0 : 1;
    const float period = 100 * block->grid_spacing;
    block->grid_shift = (vec2s){{fmodf(eye.x, period), fmodf(eye.z, period)}};
    block->world_origin = (vec2s){{-eye.x, -eye.z}};
}

static float from_srgb(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

/* The slot for a lamp at `position`: a free one, or that of the farthest lamp if it is farther. Otherwise -1. */
static int slot_for_lamp(frame_block *block, int capacity, vec3s position) {
    if (block->lamp_count < capacity) return block->lamp_count++;
    int slot = -1;
    float farthest = v3_length2(position);
    for (int i = 0; i < capacity; i++) {
        const float distance2 = v3_length2(glms_vec3(block->lamp_places[i]));
        if (distance2 <= farthest) continue;
        farthest = distance2;
        slot = i;
    }
    return slot;
}

static void add_lamp(frame_block *block, const carom_renderer *renderer, const carom_lamp *lamp) {
    const vec3s position = v3_sub(lamp->position, renderer->view.eye);
    if (carom_view_outside(&renderer->view, position, v3_all(lamp->range))) return;
    const int slot = slot_for_lamp(block, renderer->budget.lamps, position);
    if (slot < 0) return;
    const vec3s color = v3(from_srgb(lamp->color.r), from_srgb(lamp->color.g), from_srgb(lamp->color.b));
    block->lamp_places[slot] = glms_vec4(position, lamp->range);
    block->lamp_lights[slot] = glms_vec4(v3_scale(color, lamp->intensity), 0);
}

static void describe_lamps(frame_block *block, const carom_renderer *renderer, const carom_scene *scene) {
    size_t count = 0;
    const carom_lamp *lamps = carom_scene_lamps(scene, &count);
    for (size_t i = 0; i < count; i++) {
        add_lamp(block, renderer, &lamps[i]);
    }
}

/* A bomb lights its surroundings while it burns. */
static void describe_flashes(frame_block *block, const carom_renderer *renderer, const carom_scene *scene) {
    size_t count = 0;
    const carom_flash *flashes = carom_scene_flashes(scene, &count);
    for (size_t i = 0; i < count; i++) {
        const float heat = 1 - 2 * carom_flash_age(&flashes[i], renderer->time), radius = flashes[i].radius;
        if (!(heat > 0 && heat < 1)) continue;
        const vec3s position = v3_add(flashes[i].position, v3(0, 0.1f * radius, 0));
        add_lamp(block, renderer, &(carom_lamp){position, v3(1, 0.7f, 0.35f), 2 * square(heat * radius), 2 * radius});
    }
}

void carom_send_frame_uniforms(const carom_renderer *renderer, const carom_scene *scene, const carom_lens *lens) {
    frame_block block = {
        .clip_from_world = lens->projection,
        .time = (float)fmod(renderer->time, 200 * CAROM_PI), /* a whole number of every wave's periods */
        .water_count = lens->held ? 0 : renderer->effects.water_count,
        .occlusion_strength = lens->occlusion ? 1 : 0,
        .flashlight_reach = renderer->options.flashlight ? 1.5f * renderer->extent.focus : 0,
    };
    describe_view(&block, &renderer->view);
    describe_sun(&block, &renderer->shadows);
    describe_ground(&block, renderer);
    memcpy(block.waters, renderer->effects.waters, sizeof block.waters);
    if (lens->held || renderer->view.orthographic) block.haze_distance = 1e18f;
    describe_lamps(&block, renderer, scene);
    if (!renderer->options.hide_toys) describe_flashes(&block, renderer, scene);
    glBindBufferBase(GL_UNIFORM_BUFFER, CAROM_FRAME_BINDING, renderer->uniform_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}
