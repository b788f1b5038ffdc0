#include "app/window/sandbox/tools/launcher.h"

#include <math.h>
#include <stdio.h>

#include <cglm/struct.h>

#include "app/window/sandbox/tools/pick.h"
#include "base/count.h"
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
    *launcher = (carom_launcher){.missile = launcher->missile, .ray = launcher->ray};
}

void carom_launcher_choose(carom_launcher *launcher, carom_missile missile) {
    launcher->missile = missile;
    launcher->ray = false;
    launcher->shown_for = LINGER;
}

void carom_launcher_choose_ray(carom_launcher *launcher) {
    launcher->ray = true;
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

/* The size and speed of a missile, kept within what the engine supports. */
typedef struct calibre {
    float radius, speed;
} calibre;

static calibre calibre_for(const carom_flight *flight) {
    return (calibre){fmaxf(0.018f * flight->reach, 0.001f), fminf(6 * sqrtf(flight->reach), 400)};
}

/* The camera's line of sight. It starts level with a bearer, so that nothing behind that is aimed at. */
static carom_sightline line_of_fire(const carom_launcher *launcher, const carom_camera *camera, float length) {
    const carom_sightline line = {camera->position, carom_camera_get_axes(camera).forward, length};
    if (launcher->bearer.body.generation == 0) return line;
    const float behind = glms_vec3_dot(glms_vec3_sub(launcher->bearer.eye, line.origin), line.direction);
    return (carom_sightline){carom_sightline_at(line, fmaxf(behind, 0)), line.direction, length};
}

/* In line with the launcher's barrel, and far enough out not to fill the view. */
static vec3s muzzle(const carom_launcher *launcher, const carom_camera *camera, float radius) {
    const carom_camera_axes axes = carom_camera_get_axes(camera);
    const bool borne = launcher->bearer.body.generation != 0;
    vec3s point =
        glms_vec3_muladds(axes.forward, (borne ? 6 : 10) * radius, borne ? launcher->bearer.eye : camera->position);
    point = glms_vec3_muladds(axes.right, (borne ? 2 : 2.6f) * radius, point);
    return glms_vec3_muladds(axes.up, -1.8f * radius, point);
}

/* A bearer may stand nearer to a wall than the muzzle is. Then the missile starts on this side of it, and if there is
 * no room for one this is false. */
static bool find_room(const carom_bearer *bearer, const carom_world *world, const carom_shape *shape, vec3s *origin) {
    const carom_query_filter filter = {.mask = CAROM_ALL_LAYERS, .ignore = bearer->body};
    const vec3s way = glms_vec3_sub(*origin, bearer->eye);
    carom_hit hit;
    if (bearer->body.generation == 0 ||
        !carom_cast_shape(world, shape, (carom_pose){.position = bearer->eye}, way, &filter, &hit)) {
        return true;
    }
    *origin = glms_vec3_muladds(way, hit.fraction, bearer->eye);
    return hit.fraction * glms_vec3_norm(way) > 1.5f * bearer->radius;
}

/* The velocity of a throw that falls on to the first thing along the line. */
static vec3s aim(const carom_scene *scene, carom_sightline line, vec3s from, float speed) {
    carom_hit hit;
    const float distance = carom_pick(scene, line, &hit) ? hit.fraction * line.length : line.length;
    const vec3s target = carom_sightline_at(line, fmaxf(distance, 2 * glms_vec3_distance(from, line.origin)));
    const vec3s way = glms_vec3_sub(target, from);
    const float time = glms_vec3_norm(way) / speed;
    const vec3s gravity = carom_world_settings(carom_scene_world(scene)).gravity;
    return glms_vec3_muladds(gravity, -time / 2, glms_vec3_divs(way, time));
}

static bool launch(carom_launcher *launcher, carom_doer doer, const carom_flight *flight, carom_error *error) {
    const float radius = calibre_for(flight).radius;
    carom_shape *shape = chosen_shape(launcher, radius, error);
    if (!shape) return false;
    if (!carom_reserve_more(&launcher->heap, &launcher->shots, 1)) return carom_fail_memory(error, "launching a body");

    vec3s origin = muzzle(launcher, &flight->camera, radius);
    if (!find_room(&launcher->bearer, carom_scene_world(doer.scene), shape, &origin)) return true;
    const carom_sightline line = line_of_fire(launcher, &flight->camera, 2 * flight->reach);
    const float tumble = launcher->missile == CAROM_MISSILE_SPHERE ? 0 : -5;
    carom_deed deed = {
        .kind = CAROM_DEED_ADD_BODY,
        .body.shape = shape,
        .body.pose.position = origin,
        .body.velocity = aim(doer.scene, line, origin, calibre_for(flight).speed),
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
    return true;
}

/* Zero for what a blow cannot move. */
static float mass_at(const carom_world *world, const carom_hit *hit) {
    carom_particle_info particle;
    carom_body_info body;
    if (carom_particle_get(world, hit->spot.particle, &particle, NULL)) {
        return particle.desc.pinned ? 0 : particle.desc.mass;
    }
    return carom_body_get(world, hit->body, &body, NULL) && body.type == CAROM_BODY_DYNAMIC ? body.mass.mass : 0;
}

/* A ray gives the impulse of a thrown sphere that sticks, so that a light thing flies no faster than that sphere. */
static bool shoot_ray(carom_launcher *launcher, carom_doer doer, const carom_flight *flight, carom_error *error) {
    const calibre sphere = calibre_for(flight);
    const carom_sightline line = line_of_fire(launcher, &flight->camera, LOST_RANGE * flight->reach);
    carom_hit hit;
    const bool found = carom_pick(doer.scene, line, &hit);
    if (!found) hit = (carom_hit){.point = carom_sightline_at(line, line.length)};
    launcher->tracer =
        (carom_tracer){muzzle(launcher, &flight->camera, sphere.radius), hit.point, hit.normal, .glow = 1};

    const float struck = mass_at(carom_scene_world(doer.scene), &hit);
    const float thrown = CAROM_DEFAULT_DENSITY * 4 / 3 * GLM_PIf * powf(sphere.radius, 3);
    const vec3s impulse = glms_vec3_scale(line.direction, sphere.speed * thrown * struck / (thrown + struck));
    const carom_deed deed = {CAROM_DEED_STRIKE, .blow = {hit.body, hit.spot.particle, hit.point, impulse}};
    return struck == 0 || carom_do(doer, &deed, NULL, error);
}

bool carom_launcher_fire(carom_launcher *launcher, carom_doer doer, const carom_flight *flight, carom_error *error) {
    const bool streaming = launcher->held && launcher->held_for >= STREAM_DELAY;
    if (launcher->reloading > 0 || !(launcher->queued > 0 || streaming)) return true;
    if (launcher->queued > 0) launcher->queued--;
    const bool fired = launcher->ray ? shoot_ray(launcher, doer, flight, error) : launch(launcher, doer, flight, error);
    if (!fired) return false;
    const calibre missile = calibre_for(flight);
    launcher->reloading = fmaxf(STREAM_INTERVAL, 5 * missile.radius / missile.speed);
    launcher->shown_for = LINGER;
    launcher->recoil = 1;
    return true;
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
    const bool borne = launcher->bearer.body.generation != 0;
    const bool shown = borne ? launcher->bearer.in_sight : launcher->shown_for > 0;
    const float change = shown ? 8 * seconds : -3 * seconds;
    launcher->raised = glm_clamp_zo(launcher->raised + change);
    launcher->shown_for = fmaxf(0, launcher->shown_for - seconds);
    launcher->recoil = fmaxf(0, launcher->recoil - 7 * seconds);
    launcher->tracer.glow = fmaxf(0, launcher->tracer.glow - 5 * seconds);
}

carom_pose carom_launcher_pose(const carom_launcher *launcher) {
    const float lowered = glm_pow2(1 - launcher->raised);
    const float kick = glm_pow2(launcher->recoil);
    return (carom_pose){
        .position = {{0.32f, -0.22f - 0.35f * lowered, -0.75f + 0.05f * kick}},
        .rotation = glms_quat(0.07f * kick - 0.6f * lowered, 1, 0, 0),
    };
}
