#include "app/window/sandbox/ride/arrival.h"

#include "geometry/aabb.h"

static const float LEVEL = 0.7f; /* the least upward part of the normal of ground */

carom_body carom_mount_in_view(const carom_sandbox *sandbox, const carom_mount *mount) {
    const carom_world *world = carom_scene_world(sandbox->scene);
    carom_hit hit;
    if (carom_pick(sandbox->scene, carom_sandbox_sightline(sandbox, sandbox->pointer), &hit) &&
        mount->exists(world, hit.body)) {
        return hit.body;
    }
    const carom_camera *camera = &sandbox->flight.camera;
    const vec3s forward = carom_camera_get_axes(camera).forward;
    carom_body nearest = {0};
    float least = FLT_MAX;
    for (carom_body body = {0}; (body = mount->next(world, body)).generation != 0;) {
        const vec3s offset = v3_sub(carom_body_pose(world, body).position, camera->position);
        const float distance = v3_length(offset);
        const float size = v3_length(aabb_size(carom_shape_bounds(carom_body_shape(world, body), (carom_pose){0})));
        const bool at_hand = distance < 1.5f * size || v3_dot(offset, forward) > 0.7f * distance;
        if (!at_hand || distance >= least || !mount->is_idle(world, body)) continue;
        nearest = body;
        least = distance;
    }
    return nearest;
}

/* Unlike a pick, this finds an invisible floor. */
static bool find_ground(const carom_world *world, vec3s from, vec3s way, carom_hit *hit) {
    return carom_cast_ray(world, from, way, NULL, hit) && !hit->started_inside && hit->normal.y >= LEVEL;
}

vec3s carom_ground_in_view(const carom_sandbox *sandbox, float clearance) {
    const carom_world *world = carom_scene_world(sandbox->scene);
    const vec2s low = {{0.5f * (float)sandbox->viewport.width, 0.8f * (float)sandbox->viewport.height}};
    const carom_sightline line = carom_sandbox_sightline(sandbox, low);
    carom_hit hit;
    if (carom_pick(sandbox->scene, line, &hit)) {
        return v3_add_scaled(hit.point, hit.normal, hit.normal.y >= LEVEL ? 0 : clearance);
    }
    if (find_ground(world, line.origin, v3_scale(line.direction, line.length), &hit)) return hit.point;

    carom_aabb bounds;
    if (carom_scene_bounds(sandbox->scene, &bounds)) {
        const float depth = aabb_size(bounds).y + clearance;
        const vec3s above = v3_add(aabb_center(bounds), v3(0, depth, 0));
        if (find_ground(world, above, v3(0, -2 * depth, 0), &hit)) return hit.point;
    }
    return carom_sightline_at(line, sandbox->flight.reach);
}

vec3s carom_ground_beside(const carom_sandbox *sandbox, carom_body body, float clearance) {
    const carom_world *world = carom_scene_world(sandbox->scene);
    const carom_pose pose = carom_body_pose(world, body);
    const carom_shape *shape = carom_body_shape(world, body);
    const vec3s across = quat_rotate(pose.rotation, v3(-1, 0, 0));
    const float reach = aabb_size(carom_shape_bounds(shape, (carom_pose){0})).x / 2 + clearance;
    vec3s way = v3_scale(v3_unit_or(v3(across.x, 0, across.z), v3(-1, 0, 0)), reach);
    const carom_query_filter filter = {.mask = CAROM_ALL_LAYERS, .ignore = body};
    if (carom_cast_ray(world, pose.position, v3_scale(way, 1.2f), &filter, NULL)) way = v3_negate(way);
    return v3(pose.position.x + way.x, carom_shape_bounds(shape, pose).min.y, pose.position.z + way.z);
}
