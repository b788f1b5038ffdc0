#include "app/window/sandbox/chase.h"

#include "geometry/vector.h"

enum { MOST_BODIES_SEEN_THROUGH = 8 };

static const float PITCH = -0.24f; /* rad */
static const float ARRIVAL_SECONDS = 0.7f;
static const float WALL_MARGIN = 0.05f; /* of the distance */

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
    chase->orbit.y = clamp_to(chase->orbit.y - turn.y, -1.2f, 0.6f);
    chase->zoom = clamp_to(chase->zoom * powf(0.88f, zoom), 0.4f, 6);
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

/* The share of a way that is free of walls. Loose things come and go too fast to be worth dodging. */
static float clear_share(const carom_world *world, carom_body ignored, vec3s from, vec3s way) {
    carom_query_filter filter = {.mask = CAROM_ALL_LAYERS, .ignore = ignored};
    float passed = 0;
    for (int i = 0; i < MOST_BODIES_SEEN_THROUGH; i++) {
        carom_hit hit;
        carom_body_info body;
        if (!carom_cast_ray(world, v3_add_scaled(from, way, passed), v3_scale(way, 1 - passed), &filter, &hit)) break;
        passed += hit.fraction * (1 - passed);
        if (carom_body_get(world, hit.body, &body, NULL) && body.type != CAROM_BODY_DYNAMIC) return passed;
        filter.ignore = hit.body;
    }
    return 1;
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

void carom_chase_follow(carom_chase *chase, const carom_world *world, const carom_quarry *quarry, float seconds,
                        carom_camera *camera) {
    const vec3s focus = smooth_focus(chase, quarry, seconds);
    swing(chase, quarry, seconds);
    *camera = (carom_camera){.yaw = chase->yaw + chase->orbit.x,
                             .pitch = PITCH + chase->orbit.y,
                             .field_of_view = CAROM_DEFAULT_FIELD_OF_VIEW};

    /* It ducks in front of a wall at once, and backs off again slowly. */
    const vec3s back = v3_scale(carom_camera_get_axes(camera).forward, -chase->zoom * quarry->distance);
    const float reached = clear_share(world, quarry->body, focus, v3_scale(back, 1 + WALL_MARGIN));
    const float clear = max_of(reached * (1 + WALL_MARGIN) - WALL_MARGIN, reached / 2);
    chase->clear = min_of(clear, chase->clear + (1 - chase->clear) * closing(CLEARING_RATE, seconds));
    camera->position = v3_add_scaled(focus, back, chase->clear);
    arrive(chase, seconds, camera);
}
