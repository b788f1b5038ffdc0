#include "app/window/workshop/handling.h"

#include <cglm/struct.h>

#include "app/window/workshop/bench.h"
#include "geometry/aabb.h"

static const float ORBIT = 0.008f;   /* rad for each point that the pointer moves */
static const float STEEPEST = 1.5f;  /* rad */
static const float CLICK_TRAVEL = 4; /* points; any more is a drag */
static const float ELBOW_ROOM = 1.45f;

static vec3s middle_of(const carom_model *model) {
    return v3_add(carom_bench_origin(model), aabb_center(model->aabb));
}

void carom_workshop_frame(carom_workshop *workshop) {
    carom_sandbox *bench = &workshop->bench;
    const carom_model *model = workshop->specimen->model;
    float aspect = 1, covered = 0; /* the share of the width that the panel has */
    if (carom_viewport_visible(&bench->viewport)) {
        const float panel = CAROM_WORKSHOP_PANEL_WIDTH * carom_viewport_units_per_point(&bench->viewport);
        aspect = carom_viewport_aspect(&bench->viewport);
        covered = min_of(panel / (float)bench->viewport.width, 0.5f);
    }
    const vec3s middle = middle_of(model);
    const float half_height = tanf(CAROM_DEFAULT_FIELD_OF_VIEW / 2);
    const float distance = ELBOW_ROOM * model->sphere.radius / (half_height * min_of(1, aspect * (1 - covered)));

    carom_camera camera = {.yaw = 0.6f, .pitch = -0.55f};
    const carom_camera_axes axes = carom_camera_get_axes(&camera);
    camera.position = v3_add_scaled(middle, axes.forward, -distance);
    camera.position = v3_add_scaled(camera.position, axes.right, 0.85f * covered * aspect * half_height * distance);
    bench->home = carom_flight_start(camera, middle);
    bench->flight = bench->home;
}

carom_pose carom_workshop_pose(const carom_workshop *workshop) {
    const carom_sandbox *bench = &workshop->bench;
    carom_drawable drawable;
    for (size_t cursor = 0; carom_scene_next_drawable(bench->scene, &cursor, carom_sandbox_blend(bench), &drawable);) {
        if (carom_body_equal(drawable.body, workshop->body)) return drawable.pose;
    }
    return (carom_pose){.rotation = quat_identity()};
}

/* The parts spread from the middle of the underside, so that none sinks into the floor. */
carom_pose carom_workshop_part_pose(const carom_workshop *workshop, carom_pose specimen, size_t part) {
    const vec3s center = workshop->specimen->fitting.collision->parts[part].center;
    const vec3s outward = v3_add(center, carom_bench_origin(workshop->specimen->model));
    const vec3s shift = v3_mul(outward, v3_scale(v3(1, 0.7f, 1), workshop->explosion));
    return (carom_pose){v3_add(specimen.position, quat_rotate(specimen.rotation, shift)), specimen.rotation};
}

static float distance_to_part(const carom_collision_part *part, vec3s origin, vec3s direction) {
    /* cglm's test has a fixed tolerance, so it is made in units of the part's size. */
    const float size = cbrtf(part->volume);
    const vec3s start = glms_vec3_divs(origin, size);
    float nearest = INFINITY;
    for (size_t i = 0; i < part->triangle_count; i++) {
        vec3s corners[3];
        for (size_t j = 0; j < 3; j++) {
            corners[j] = glms_vec3_divs(part->vertices[part->triangles[3 * i + j]], size);
        }
        float distance;
        if (glm_ray_triangle((float *)start.raw, direction.raw, corners[0].raw, corners[1].raw, corners[2].raw,
                             &distance)) {
            nearest = min_of(nearest, distance * size);
        }
    }
    return nearest;
}

/* The nearest part along a line, or CAROM_NO_PART. */
static size_t pick_part(const carom_workshop *workshop, carom_sightline line) {
    const carom_collision_model *collision = workshop->specimen->fitting.collision;
    const carom_pose specimen = carom_workshop_pose(workshop);
    size_t picked = CAROM_NO_PART;
    float nearest = INFINITY;
    for (size_t i = 0; collision && i < collision->part_count; i++) {
        const carom_pose pose = carom_workshop_part_pose(workshop, specimen, i);
        const vec3s origin = quat_unrotate(pose.rotation, v3_sub(line.origin, pose.position));
        const float distance =
            distance_to_part(&collision->parts[i], origin, quat_unrotate(pose.rotation, line.direction));
        if (distance < nearest) picked = i;
        nearest = min_of(nearest, distance);
    }
    return picked;
}

/* The pivot stays where it is in the picture. */
static void orbit(carom_camera *camera, vec3s pivot, vec2s points) {
    const carom_camera_axes before = carom_camera_get_axes(camera);
    const vec3s offset = v3_sub(camera->position, pivot);
    camera->yaw = remainderf(camera->yaw - ORBIT * points.x, 2 * CAROM_PI);
    camera->pitch = clamp_to(camera->pitch - ORBIT * points.y, -STEEPEST, STEEPEST);
    const carom_camera_axes after = carom_camera_get_axes(camera);
    camera->position = v3_add_scaled(pivot, after.right, v3_dot(offset, before.right));
    camera->position = v3_add_scaled(camera->position, after.up, v3_dot(offset, before.up));
    camera->position = v3_add_scaled(camera->position, after.forward, v3_dot(offset, before.forward));
}

static bool points_at_visitor(const carom_workshop *workshop, vec2s pointer) {
    const carom_crossing *crossing = &workshop->crossing;
    if (workshop->page != CAROM_PAGE_CROSS || !crossing->found) return false;
    const carom_sightline line = carom_sandbox_sightline(&workshop->bench, pointer);
    const vec3s place = v3_add(carom_bench_origin(workshop->specimen->model), crossing->pose.position);
    const vec3s origin = quat_unrotate(crossing->pose.rotation, v3_sub(line.origin, place));
    const vec3s way = quat_unrotate(crossing->pose.rotation, v3_scale(line.direction, line.length));
    return carom_mesh_cast_ray(crossing->meshes[1], origin, way, NULL, NULL);
}

/* In the plane through its middle that faces the camera. */
static void move_visitor(carom_workshop *workshop, vec2s units) {
    const carom_model *host = workshop->specimen->model;
    const carom_camera *camera = &workshop->bench.flight.camera;
    const carom_camera_axes axes = carom_camera_get_axes(camera);
    vec3s *offset = &workshop->crossing.offset;
    const vec3s middle = v3_add_scaled(middle_of(host), *offset, host->sphere.radius);
    const float view_height =
        2 * tanf(camera->field_of_view / 2) * v3_dot(v3_sub(middle, camera->position), axes.forward);
    const float radii_per_unit = view_height / ((float)workshop->bench.viewport.height * host->sphere.radius);
    *offset = v3_add_scaled(*offset, axes.right, units.x * radii_per_unit);
    *offset = v3_add_scaled(*offset, axes.up, -units.y * radii_per_unit);
}

void carom_workshop_handle(carom_workshop *workshop, const carom_intent *intent) {
    carom_sandbox *bench = &workshop->bench;
    carom_bench_stroke *stroke = &workshop->stroke;
    if (!carom_viewport_visible(&bench->viewport)) return;
    if (intent->grabbed && !carom_drag_holding(&bench->drag, carom_scene_world(bench->scene))) {
        const bool visitor = points_at_visitor(workshop, intent->grab_pointer);
        *stroke = (carom_bench_stroke){.kind = visitor ? CAROM_STROKE_MOVE : CAROM_STROKE_ORBIT,
                                       .last = intent->grab_pointer};
    }
    if (stroke->kind == CAROM_STROKE_NONE) return;

    const vec2s units = glms_vec2_sub(intent->pointer, stroke->last);
    const vec2s points = glms_vec2_divs(units, carom_viewport_units_per_point(&bench->viewport));
    stroke->last = intent->pointer;
    stroke->travel += glms_vec2_norm(points);
    if (stroke->kind == CAROM_STROKE_MOVE) {
        move_visitor(workshop, units);
    } else if (stroke->travel > CLICK_TRAVEL) {
        orbit(&bench->flight.camera, middle_of(workshop->specimen->model), points);
    } else if (!intent->dragging && workshop->page == CAROM_PAGE_COLLIDER) {
        workshop->part = pick_part(workshop, carom_sandbox_sightline(bench, intent->pointer));
    }
    if (!intent->dragging) stroke->kind = CAROM_STROKE_NONE;
}
