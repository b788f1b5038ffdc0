#include <carom/render.h>

#include "render/view.h"

static bool is_orthographic(const carom_camera *camera) {
    return camera->view_height > 0;
}

float carom_camera_half_height(const carom_camera *camera) {
    if (is_orthographic(camera)) return 0.5f * camera->view_height;
    const float field_of_view = camera->field_of_view > 0 ? camera->field_of_view : CAROM_DEFAULT_FIELD_OF_VIEW;
    return tanf(0.5f * min_of(field_of_view, 0.99f * CAROM_PI));
}

carom_camera_axes carom_camera_get_axes(const carom_camera *camera) {
    const float pitch = clamp_to(camera->pitch, -0.5f * CAROM_PI, 0.5f * CAROM_PI);
    const float level = cosf(pitch);
    const vec3s forward = v3(-sinf(camera->yaw) * level, sinf(pitch), -cosf(camera->yaw) * level);
    const vec3s right = v3(cosf(camera->yaw), 0, -sinf(camera->yaw));
    return (carom_camera_axes){.right = right, .up = v3_cross(right, forward), .forward = forward};
}

void carom_camera_look_at(carom_camera *camera, vec3s target) {
    const vec3s offset = v3_sub(target, camera->position);
    if (v3_is_zero(offset)) return;
    const float level = hypotf(offset.x, offset.z);
    if (level > 0) camera->yaw = atan2f(-offset.x, -offset.z);
    camera->pitch = atan2f(offset.y, level);
}

static const float FILLED = 0.92f; /* of the picture, to leave a margin */

static void zoom_to_fit(carom_camera *camera, const carom_camera_axes *axes, vec3s size, float aspect) {
    const float height = max_of(v3_dot(size, v3_abs(axes->up)), v3_dot(size, v3_abs(axes->right)) / aspect);
    if (height > 0) camera->view_height = height / FILLED;
}

/* How far from the middle of a box all its corners are in the picture. */
static float distance_to_fit(const carom_camera *camera, const carom_camera_axes *axes, vec3s half, float aspect) {
    const float half_height = FILLED * carom_camera_half_height(camera);
    float distance = 0;
    for (uint32_t i = 0; i < 8; i++) {
        const vec3s corner = v3_mul(v3_corner(i), half);
        const float for_width = fabsf(v3_dot(corner, axes->right)) / (half_height * aspect);
        const float for_height = fabsf(v3_dot(corner, axes->up)) / half_height;
        distance = max_of(distance, max_of(for_width, for_height) - v3_dot(corner, axes->forward));
    }
    return distance;
}

void carom_camera_frame(carom_camera *camera, carom_aabb box, float aspect) {
    if (!(aspect > 0 && isfinite(aspect))) aspect = 1;
    const carom_camera_axes axes = carom_camera_get_axes(camera);
    const vec3s half = v3_scale(aabb_size(box), 0.5f);
    float distance = 1.5f * v3_length(half); /* well outside even a box seen end on */
    if (is_orthographic(camera)) {
        zoom_to_fit(camera, &axes, aabb_size(box), aspect);
    } else {
        distance = max_of(distance, distance_to_fit(camera, &axes, half, aspect));
    }
    camera->position = v3_add_scaled(aabb_center(box), axes.forward, distance > 0 ? -distance : -1);
}

carom_camera carom_camera_overlooking(carom_aabb box, float aspect) {
    carom_camera camera = {.yaw = 0.6f, .pitch = -0.3f, .field_of_view = CAROM_DEFAULT_FIELD_OF_VIEW};
    carom_camera_frame(&camera, box, aspect);
    return camera;
}

carom_camera carom_camera_for_scene(const carom_scene *scene, float aspect) {
    const carom_viewpoint *viewpoint = carom_scene_viewpoint(scene);
    if (viewpoint) {
        carom_camera camera = {.position = viewpoint->position, .field_of_view = viewpoint->field_of_view};
        carom_camera_look_at(&camera, viewpoint->target);
        return camera;
    }
    carom_aabb bounds;
    if (!carom_scene_bounds(scene, &bounds)) bounds = (carom_aabb){v3(-2, 0, -2), v3(2, 2, 2)};
    return carom_camera_overlooking(bounds, aspect);
}

/* From the middle of the picture to a point of it, at a depth of 1. */
static vec3s off_center(const carom_camera *camera, float x, float y, float width, float height) {
    if (!(width > 0 && height > 0)) return v3_zero();
    const carom_camera_axes axes = carom_camera_get_axes(camera);
    const float pixel = 2 * carom_camera_half_height(camera) / height;
    return v3_add_scaled(v3_scale(axes.right, (x - 0.5f * width) * pixel), axes.up, (0.5f * height - y) * pixel);
}

vec3s carom_camera_ray(const carom_camera *camera, float x, float y, float width, float height) {
    const vec3s forward = carom_camera_get_axes(camera).forward;
    if (is_orthographic(camera)) return forward;
    return v3_unit_or(v3_add(forward, off_center(camera, x, y, width, height)), forward);
}

vec3s carom_camera_ray_start(const carom_camera *camera, float x, float y, float width, float height) {
    if (!is_orthographic(camera)) return camera->position;
    return v3_add(camera->position, off_center(camera, x, y, width, height));
}

bool carom_camera_project(const carom_camera *camera, vec3s point, float width, float height, vec2s *pixel) {
    const carom_camera_axes axes = carom_camera_get_axes(camera);
    const vec3s offset = v3_sub(point, camera->position);
    const float depth = is_orthographic(camera) ? 1 : v3_dot(offset, axes.forward);
    if (!(depth > 0)) return false;
    const float pixels_per_metre = 0.5f * height / (carom_camera_half_height(camera) * depth);
    pixel->x = 0.5f * width + v3_dot(offset, axes.right) * pixels_per_metre;
    pixel->y = 0.5f * height - v3_dot(offset, axes.up) * pixels_per_metre;
    return true;
}
