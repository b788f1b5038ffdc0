#include "app/window/sandbox/ride/chase.h"

#include "base/count.h"
#include "geometry/aabb.h"

enum { MOST_BODIES_SEEN_THROUGH = 8 };

static const float PITCH = -0.24f, STEEPEST = 1.5f; /* rad */
static const float ARRIVAL_SECONDS = 0.7f;
static const float WALL_MARGIN = 0.05f, POST_WIDTH = 0.08f; /* of the distance */

/* In 1/s. */
static const float SWING_RATE = 4.5f, SLACK_RATE = 7, CLEARING_RATE = 3, ORBIT_RETURN_RATE = 1.5f;

static float yaw_of(vec3s heading) {
    return atan2f(-heading.x, -heading.z);
}

static float turn_between(float from, float to) {
    return remainderf(to - from, 2 * CAROM_PI);
}

/* The share of a gap that closes in a frame, at any frame rate. */
static float closing(float rate, float seconds) {
    return 1 - expf(-rate * seconds);
}

carom_chase carom_chase_start(const carom_camera *from, const carom_quarry *quarry) {
    return (carom_chase){
        .yaw = v3_is_zero(quarry->heading) ? from->yaw : yaw_of(quarry->heading),
        .zoom = 1,
        .clear = 1,
        .last_focus = quarry->focus,
        .origin = *from,
    };
}

void carom_chase_look(carom_chase *chase, vec2s turn, float zoom) {
    chase->orbit.x = turn_between(turn.x, chase->orbit.x);
    chase->orbit.y = clamp_to(chase->orbit.y - turn.y, -STEEPEST - PITCH, STEEPEST - PITCH);
    chase->zoom = clamp_to(chase->zoom * powf(0.88f, zoom), CAROM_CHASE_LEAST_ZOOM, 6);
}

/* A jump goes into the slack, which a critically damped spring then takes up. */
static vec3s smooth_focus(carom_chase *chase, const carom_quarry *quarry, float seconds) {
    const vec3s jump = v3_sub(quarry->focus, chase->last_focus);
    if (v3_length(jump) > 2 * v3_length(quarry->velocity) * seconds + 0.03f * quarry->distance) {
        chase->slack = v3_sub(chase->slack, jump);
    }
    chase->last_focus = quarry->focus;
    const vec3s drift = v3_add_scaled(chase->slack_speed, chase->slack, SLACK_RATE);
    const float left = expf(-SLACK_RATE * seconds);
    chase->slack = v3_scale(v3_add_scaled(chase->slack, drift, seconds), left);
    chase->slack_speed = v3_scale(v3_add_scaled(chase->slack_speed, drift, -SLACK_RATE * seconds), left);
    return v3_add(quarry->focus, chase->slack);
}

static void swing(carom_chase *chase, const carom_quarry *quarry, float seconds) {
    /* A heading that points nearly up or down says little about where behind is. */
    const float level = square(quarry->heading.x) + square(quarry->heading.z);
    if (level == 0) return;
    chase->yaw += turn_between(chase->yaw, yaw_of(quarry->heading)) * closing(level * SWING_RATE, seconds);
    if (v3_length(quarry->velocity) > quarry->distance / 2) chase->orbit.x *= 1 - closing(ORBIT_RETURN_RATE, seconds);
}

/* Small loose things and passers-by come and go too fast to be worth dodging, and invisible walls hide nothing. */
static bool is_wall(const carom_scene *scene, const carom_quarry *quarry, const carom_hit *hit) {
    carom_entity_info entity;
    if (!carom_scene_get_entity(scene, hit->body, &entity, NULL)) return false;
    if (carom_character_exists(carom_scene_world(scene), hit->body)) return false;
    if (entity.hidden) return hit->normal.y > 0.7f; /* but a floor has the grid on it */
    if (entity.body.type != CAROM_BODY_DYNAMIC) return true;
    const vec3s size = aabb_size(carom_shape_bounds(entity.body.shape, (carom_pose){0}));
    return quarry->least_wall > 0 && v3_length(size) >= quarry->least_wall;
}

static bool meets(const carom_world *world, const carom_quarry *quarry, vec3s from, vec3s way, carom_hit *hit) {
    return carom_cast_ray(world, from, way, &(carom_query_filter){CAROM_ALL_LAYERS, .ignore = quarry->body}, hit);
}

/* A post or a beam hides little, and dodging each would make the camera lurch. It has air on two opposite sides, and
 * `through` it. Being part of a larger body or mesh makes no difference. */
static bool is_post(const carom_world *world, const carom_quarry *quarry, const carom_hit *hit, vec3s through) {
    carom_hit back;
    if (!meets(world, quarry, v3_add(hit->point, through), v3_scale(through, -0.99f), &back) || back.started_inside) {
        return false;
    }
    const float width = POST_WIDTH * quarry->distance;
    const vec3s level = v3_unit_or(v3_cross(hit->normal, v3(0, 1, 0)), v3(1, 0, 0));
    const vec3s sides[] = {level, v3_cross(level, hit->normal)};
    const vec3s before = v3_add_scaled(hit->point, hit->normal, width / 2);
    const vec3s inwards = v3_scale(hit->normal, -1.5f * width);
    for (size_t i = 0; i < 2; i++) {
        if (!meets(world, quarry, v3_add_scaled(before, sides[i], width), inwards, NULL) &&
            !meets(world, quarry, v3_add_scaled(before, sides[i], -width), inwards, NULL)) {
            return true;
        }
    }
    return false;
}

/* The share of a way that is free of walls. */
static float clear_share(const carom_scene *scene, const carom_quarry *quarry, vec3s from, vec3s way) {
    const carom_world *world = carom_scene_world(scene);
    carom_query_filter filter = {.mask = CAROM_ALL_LAYERS, .ignore = quarry->body};
    float passed = 0;
    for (int i = 0; i < MOST_BODIES_SEEN_THROUGH; i++) {
        carom_hit hit;
        if (!carom_cast_ray(world, v3_add_scaled(from, way, passed), v3_scale(way, 1 - passed), &filter, &hit)) break;
        passed += hit.fraction * (1 - passed);
        if (!is_wall(scene, quarry, &hit)) {
            filter.ignore = hit.body;
            continue;
        }
        const float through = 1.5f * POST_WIDTH * quarry->distance / v3_length(way);
        if (passed + through >= 1 || !is_post(world, quarry, &hit, v3_scale(way, through))) return passed;
        passed += through;
    }
    return 1;
}

/* Rays go to points all round the camera's place, so that a wall that runs alongside is kept off too. */
static float room_for_camera(const carom_scene *scene, const carom_quarry *quarry, vec3s focus, vec3s boom,
                             const carom_camera_axes *axes) {
    const float margin = WALL_MARGIN * v3_length(boom);
    const vec3s beyond = v3_scale(boom, 1 + WALL_MARGIN);
    const vec3s offsets[] = {v3_zero(), axes->right, v3_negate(axes->right), axes->up, v3_negate(axes->up)};
    float reached = 1;
    for (size_t i = 0; i < CAROM_COUNT(offsets); i++) {
        reached = min_of(reached, clear_share(scene, quarry, focus, v3_add_scaled(beyond, offsets[i], margin)));
    }
    return max_of(reached * (1 + WALL_MARGIN) - WALL_MARGIN, reached / 2);
}

static void arrive(carom_chase *chase, float seconds, carom_camera *camera) {
    chase->arrival = min_of(chase->arrival + seconds / ARRIVAL_SECONDS, 1);
    const float left = 1 - square(chase->arrival) * (3 - 2 * chase->arrival);
    const carom_camera *origin = &chase->origin;
    camera->position = v3_add_scaled(camera->position, v3_sub(origin->position, camera->position), left);
    camera->yaw += left * turn_between(camera->yaw, origin->yaw);
    camera->pitch += left * (origin->pitch - camera->pitch);
    camera->field_of_view += left * (origin->field_of_view - camera->field_of_view);
}

void carom_chase_follow(carom_chase *chase, const carom_scene *scene, const carom_quarry *quarry, float seconds,
                        carom_camera *camera) {
    const vec3s focus = smooth_focus(chase, quarry, seconds);
    swing(chase, quarry, seconds);
    const float field_of_view = quarry->field_of_view > 0 ? quarry->field_of_view : CAROM_DEFAULT_FIELD_OF_VIEW;
    *camera =
        (carom_camera){.yaw = carom_chase_yaw(chase), .pitch = PITCH + chase->orbit.y, .field_of_view = field_of_view};
    const carom_camera_axes axes = carom_camera_get_axes(camera);
    const vec3s aside = v3_add_scaled(v3_scale(axes.right, quarry->aside.x), axes.up, quarry->aside.y);
    const vec3s boom = v3_scale(v3_add_scaled(aside, axes.forward, -chase->zoom), quarry->distance);

    /* It ducks in front of a wall at once, and backs off again slowly. */
    const float clear = room_for_camera(scene, quarry, focus, boom, &axes);
    chase->clear = min_of(clear, chase->clear + (1 - chase->clear) * closing(CLEARING_RATE, seconds));
    camera->position = v3_add_scaled(focus, boom, min_of(chase->clear, 1 - quarry->closeness));
    arrive(chase, seconds, camera);
}
