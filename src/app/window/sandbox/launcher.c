#include "app/window/sandbox/launcher.h"

#include <math.h>
#include <stdio.h>

#include <cglm/struct.h>

#include "app/app.h"
#include "app/window/sandbox/pick.h"
#include "base/error.h"

static const float STREAM_DELAY = 0.25f;   /* s of holding before a shot becomes a stream */
static const float STREAM_INTERVAL = 0.1f; /* s */
static const float LINGER = 2.5f;          /* s that the launcher stays in view after use */
static const float LOST_RANGE = 50;        /* reaches */

static const vec3s COLORS[] = {
    {{0.94f, 0.33f, 0.26f}}, {{0.98f, 0.73f, 0.20f}}, {{0.22f, 0.72f, 0.58f}},
    {{0.25f, 0.55f, 0.94f}}, {{0.67f, 0.44f, 0.90f}},
};

static void release_shapes(carom_launcher *launcher) {
    for (int i = 0; i < CAROM_MISSILE_COUNT; i++) {
        carom_shape_release(launcher->shapes[i]);
        launcher->shapes[i] = NULL;
    }
}

void carom_launcher_clear(carom_launcher *launcher) {
    release_shapes(launcher);
    carom_free(&launcher->heap, &launcher->shots);
    *launcher = (carom_launcher){.missile = launcher->missile};
}

void carom_launcher_choose(carom_launcher *launcher, carom_missile missile) {
    launcher->missile = missile;
    launcher->shown_for = LINGER;
}

void carom_launcher_pull_trigger(carom_launcher *launcher) {
    launcher->queued++;
    launcher->held_for = 0;
}

static carom_shape *chosen_shape(carom_launcher *launcher, float radius, carom_error *error) {
    if (radius != launcher->shape_radius) release_shapes(launcher);
    launcher->shape_radius = radius;
    carom_shape **shape = &launcher->shapes[launcher->missile];
    if (!*shape) *shape = carom_missile_create_shape(launcher->missile, radius, error);
    return *shape;
}

/* In line with the launcher's barrel, and far enough out not to fill the view. */
static vec3s muzzle(const carom_camera *camera, float radius) {
    const carom_camera_axes axes = carom_camera_get_axes(camera);
    vec3s point = glms_vec3_muladds(axes.forward, 10 * radius, camera->position);
    point = glms_vec3_muladds(axes.right, 2.6f * radius, point);
    return glms_vec3_muladds(axes.up, -1.8f * radius, point);
}

/* The velocity of a throw that falls on to what is in the middle of the view. */
static vec3s aim(const carom_scene *scene, const carom_flight *flight, vec3s from, float speed) {
    const carom_camera *camera = &flight->camera;
    const carom_sightline line = {camera->position, carom_camera_get_axes(camera).forward, 2 * flight->reach};
    carom_hit hit;
    const float distance = carom_pick(scene, line, &hit) ? hit.fraction * line.length : line.length;
    const vec3s target = carom_sightline_at(line, fmaxf(distance, 2 * glms_vec3_distance(from, line.origin)));
    const vec3s way = glms_vec3_sub(target, from);
    const float time = glms_vec3_norm(way) / speed;
    const vec3s gravity = carom_world_settings(carom_scene_world(scene)).gravity;
    return glms_vec3_muladds(gravity, -time / 2, glms_vec3_divs(way, time));
}

static bool launch(carom_launcher *launcher, carom_doer doer, const carom_flight *flight, carom_error *error) {
    /* Kept within the sizes and speeds that the engine supports. */
    const float radius = fmaxf(0.018f * flight->reach, 0.001f);
    const float speed = fminf(6 * sqrtf(flight->reach), 400);
    carom_shape *shape = chosen_shape(launcher, radius, error);
    if (!shape) return false;
    if (!carom_reserve_more(&launcher->heap, &launcher->shots, 1)) return carom_fail_memory(error, "launching a body");

    const vec3s origin = muzzle(&flight->camera, radius);
    const float tumble = launcher->missile == CAROM_MISSILE_SPHERE ? 0 : -5;
    carom_deed deed = {
        .kind = CAROM_DEED_ADD_BODY,
        .body.shape = shape,
        .body.pose.position = origin,
        .body.velocity = aim(doer.scene, flight, origin, speed),
        .body.spin = glms_vec3_scale(carom_camera_get_axes(&flight->camera).right, tumble),
        .body.material = {CAROM_DEFAULT_FRICTION, .restitution = 0.35f, .rolling_resistance = 0.03f},
        .body.color = COLORS[launcher->launched % CAROM_COUNT(COLORS)],
    };
    snprintf(deed.body.name, sizeof deed.body.name, "launched %s %u", carom_missile_name(launcher->missile),
             launcher->launched + 1);
    carom_outcome made;
    if (!carom_do(doer, &deed, &made, error)) return false;

    const carom_shot shot = {made.body, origin, LOST_RANGE * flight->reach};
    carom_append(&launcher->shots, shot);
    launcher->launched++;
    launcher->reloading = fmaxf(STREAM_INTERVAL, 5 * radius / speed);
    launcher->shown_for = LINGER;
    launcher->recoil = 1;
    return true;
}

bool carom_launcher_fire(carom_launcher *launcher, carom_doer doer, const carom_flight *flight, carom_error *error) {
    const bool streaming = launcher->held && launcher->held_for >= STREAM_DELAY;
    if (launcher->reloading > 0 || !(launcher->queued > 0 || streaming)) return true;
    if (launcher->queued > 0) launcher->queued--;
    return launch(launcher, doer, flight, error);
}

void carom_launcher_after_step(carom_launcher *launcher, carom_doer doer) {
    const carom_world *world = carom_scene_world(doer.scene);
    const float timestep = carom_world_settings(world).timestep;
    launcher->reloading = fmaxf(0, launcher->reloading - timestep);
    launcher->held_for = launcher->held ? launcher->held_for + timestep : 0;

    if (doer.replaying) return;
    for (size_t i = launcher->shots.count; i-- > 0;) {
        carom_shot *shot = &launcher->shots.items[i];
        const bool lost = glms_vec3_distance(carom_body_pose(world, shot->body).position, shot->origin) > shot->range;
        const carom_deed removal = {CAROM_DEED_REMOVE_BODY, .gone_body = shot->body};
        if (!carom_body_exists(world, shot->body) || (lost && carom_do(doer, &removal, NULL, NULL))) {
            *shot = launcher->shots.items[--launcher->shots.count];
        }
    }
}

void carom_launcher_animate(carom_launcher *launcher, float seconds) {
    const float change = launcher->shown_for > 0 ? 8 * seconds : -3 * seconds;
    launcher->raised = glm_clamp_zo(launcher->raised + change);
    launcher->shown_for = fmaxf(0, launcher->shown_for - seconds);
    launcher->recoil = fmaxf(0, launcher->recoil - 7 * seconds);
}

carom_pose carom_launcher_pose(const carom_launcher *launcher) {
    const float lowered = glm_pow2(1 - launcher->raised);
    const float kick = glm_pow2(launcher->recoil);
    return (carom_pose){
        .position = {{0.32f, -0.22f - 0.35f * lowered, -0.75f + 0.05f * kick}},
        .rotation = glms_quat(0.07f * kick - 0.6f * lowered, 1, 0, 0),
    };
}
