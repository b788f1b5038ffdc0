#include "render/view.h"

#include <cglm/struct.h>

carom_view carom_view_from(const carom_camera *camera, int width, int height) {
    const float half_height = carom_camera_half_height(camera);
    const float half_width = half_height * (float)width / (float)height;
    const carom_camera_axes axes = carom_camera_get_axes(camera);
    carom_view view = {
        .eye = camera->position,
        .axes = axes,
        .orthographic = camera->view_height > 0,
        .width = width,
        .height = height,
        .half_width = half_width,
        .half_height = half_height,
        .pixel_angle = 2 * half_height / (float)height,
    };
    for (uint32_t side = 0; side < 4; side++) {
        const float half = side < 2 ? half_width : half_height;
        const vec3s inward = v3_scale(side < 2 ? axes.right : axes.up, side & 1 ? -1 : 1);
        const vec3s normal = view.orthographic ? inward : v3_add_scaled(inward, axes.forward, half);
        v3x4_set(&view.sides, side, normal);
        v3x4_set(&view.side_spans, side, v3_abs(normal));
        view.side_distances[side] = view.orthographic ? half : 0;
    }
    return view;
}

float carom_view_near_plane(const carom_view *view, const carom_extent *extent) {
    const float corner_distance = sqrtf(1 + square(view->half_width) + square(view->half_height));
    const float clear = extent->nearest / corner_distance;

    /* Within something's bounds nothing is known to be clear. There the plane grows more slowly than the scene, so
     * that the camera can still come close to a wall of a large one. */
    const float least = min_of(0.01f * extent->focus, 0.02f * sqrtf(extent->focus));

    /* Bounding spheres and marks reach beyond the things that were measured. */
    const float most = 0.04f * extent->focus;
    return clamp_to(clear, least, most);
}

mat4s carom_view_projection(const carom_view *view, float near_plane, float far_plane) {
    const float stretch = far_plane > near_plane ? (far_plane + near_plane) / (far_plane - near_plane) : 1;
    const carom_camera_axes *axes = &view->axes;
    mat4s rows;
    rows.col[0] = glms_vec4(v3_scale(axes->right, 1 / view->half_width), 0);
    rows.col[1] = glms_vec4(v3_scale(axes->up, 1 / view->half_height), 0);
    rows.col[2] = glms_vec4(v3_scale(axes->forward, stretch), -(stretch + 1) * near_plane);
    rows.col[3] = glms_vec4(axes->forward, 0);
    return glms_mat4_transpose(rows);
}

mat4s carom_view_flat_projection(const carom_view *view, carom_aabb box) {
    const carom_camera_axes *axes = &view->axes;
    const float middle = v3_dot(aabb_center(box), axes->forward);
    const float reach = v3_dot(aabb_size(box), v3_abs(axes->forward)) + view->half_height;
    mat4s rows = glms_mat4_identity();
    rows.col[0] = glms_vec4(v3_scale(axes->right, 1 / view->half_width), 0);
    rows.col[1] = glms_vec4(v3_scale(axes->up, 1 / view->half_height), 0);
    rows.col[2] = glms_vec4(v3_scale(axes->forward, 1 / reach), -middle / reach);
    return glms_mat4_transpose(rows);
}
