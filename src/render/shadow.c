#include "render/shadow.h"

#include <cglm/struct.h>

/* Texels that stay empty around each map, and room for the filter inside them. */
enum { RIM = 1, MARGIN = 8 };

carom_camera_axes carom_sun_axes(void) {
    /* Behind the default camera's left shoulder, so that shadows fall where they can be seen. */
    const vec3s to_sun = v3_unit_or(v3(-0.48f, 0.72f, 0.56f), v3_zero());
    const vec3s right = v3_unit_or(v3_cross(v3(0, 1, 0), to_sun), v3_zero());
    return (carom_camera_axes){.right = right, .up = v3_cross(to_sun, right), .forward = to_sun};
}

void carom_shadows_create(carom_shadows *shadows, const carom_budget *budget) {
    shadows->size = budget->shadow_size;
    shadows->count = budget->cascades;
    glGenTextures(1, &shadows->texture);
    carom_bind_texture(CAROM_UNIT_SHADOW, GL_TEXTURE_2D_ARRAY, shadows->texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, shadows->size, shadows->size, shadows->count, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &shadows->framebuffer);
}

void carom_shadows_destroy(carom_shadows *shadows) {
    glDeleteFramebuffers(1, &shadows->framebuffer);
    glDeleteTextures(1, &shadows->texture);
}

/* The transform from the world's axes to the sun's. */
static carom_frame sun_frame(void) {
    const carom_camera_axes sun = carom_sun_axes();
    const mat3s axes = {.col = {sun.right, sun.up, sun.forward}};
    return (carom_frame){.axes = glms_mat3_transpose(axes)};
}

static carom_aabb slice_bounds(const carom_view *view, const carom_frame *sun, float start, float end) {
    carom_aabb bounds = aabb_empty();
    for (int i = 0; i < 8; i++) {
        vec3s ray = v3_add_scaled(view->axes.forward, view->axes.right, i & 1 ? view->half_width : -view->half_width);
        ray = v3_add_scaled(ray, view->axes.up, i & 2 ? view->half_height : -view->half_height);
        bounds = aabb_include(bounds, frame_rotate(sun, v3_scale(ray, i & 4 ? end : start)));
    }
    return bounds;
}

/* `slice`, `casters` and `eye` are in the sun's axes, and the first two are relative to the eye. */
static carom_cascade fit_cascade(carom_aabb slice, carom_aabb casters, vec3s eye, int size, float finest) {
    const carom_aabb shaded = aabb_intersection(slice, casters);
    const vec3s reach = aabb_size(shaded);
    const float depth = aabb_size(slice).z;
    const float needed = max_of(max_of(reach.x, reach.y) / (float)(size - 2 * MARGIN), finest);

    /* Texels come in a few sizes and keep their places in the world, so that edges do not crawl as things move. */
    const float texel = exp2f(ceilf(4 * log2f(needed)) / 4);
    const float width = texel * (float)size;
    const vec3s center = aabb_center(shaded);
    const float x = center.x - fmodf(center.x, texel) - fmodf(eye.x, texel);
    const float y = center.y - fmodf(center.y, texel) - fmodf(eye.y, texel);
    return (carom_cascade){
        .scale = v3(1 / width, 1 / width, -1 / depth),
        .offset = v3(0.5f - x / width, 0.5f - y / width, slice.max.z / depth),
        .texel = texel,
    };
}

void carom_shadows_fit(carom_shadows *shadows, const carom_budget *budget, const carom_view *view,
                       const carom_extent *extent) {
    const carom_frame sun = sun_frame();
    const carom_aabb casters = aabb_in_frame(extent->casters, &sun);
    const vec3s eye = frame_rotate(&sun, view->eye);
    const float finest = budget->finest_shadow_texel * extent->focus;
    float start = 0;
    for (int i = 0; i < shadows->count; i++) {
        const float end = budget->cascade_ends[i] * extent->focus;
        shadows->cascades[i] = fit_cascade(slice_bounds(view, &sun, start, end), casters, eye, shadows->size, finest);
        shadows->cascades[i].end = end;
        start = end;
    }
}

mat4s carom_shadows_begin_cascade(const carom_shadows *shadows, int index) {
    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadows->texture, 0, index);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, shadows->size, shadows->size);
    glDisable(GL_SCISSOR_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glScissor(RIM, RIM, shadows->size - 2 * RIM, shadows->size - 2 * RIM);

    const carom_cascade *cascade = &shadows->cascades[index];
    const carom_camera_axes sun = carom_sun_axes();
    const vec3s axes[3] = {sun.right, sun.up, sun.forward};
    mat4s rows = glms_mat4_identity();
    for (int i = 0; i < 3; i++) {
        rows.col[i] = glms_vec4(v3_scale(axes[i], 2 * cascade->scale.raw[i]), 2 * cascade->offset.raw[i] - 1);
    }
    return glms_mat4_transpose(rows);
}
