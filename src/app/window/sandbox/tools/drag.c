#include "app/window/sandbox/tools/drag.h"

#include <math.h>

#include <cglm/struct.h>

#include <carom/joint.h>

#include "app/window/sandbox/tools/pull.h"
#include "app/window/sandbox/tools/tether.h"

static const float SHARE_OF_JOINT_LOAD = 0.5f;

static carom_drag grab_particle(const carom_world *world, carom_particle particle, carom_sightline line,
                                vec3s forward) {
    carom_particle_info info;
    if (!carom_particle_get(world, particle, &info, NULL) || info.desc.pinned) return (carom_drag){0};
    return (carom_drag){
        .particle = particle,
        .depth = glms_vec3_dot(glms_vec3_sub(info.desc.position, line.origin), forward),
        .target = info.desc.position,
    };
}

carom_drag carom_drag_grab(const carom_scene *scene, carom_sightline line, vec3s forward) {
    carom_hit hit;
    if (!carom_pick(scene, line, &hit)) return (carom_drag){0};
    const carom_world *world = carom_scene_world(scene);
    carom_body_info body;
    if (!carom_body_get(world, hit.body, &body, NULL)) return grab_particle(world, hit.spot.particle, line, forward);
    if (body.type != CAROM_BODY_DYNAMIC) return (carom_drag){0};
    const vec3s offset = glms_vec3_sub(hit.point, body.pose.position);
    return (carom_drag){
        .body = hit.body,
        .grip = glms_quat_rotatev(glms_quat_conjugate(body.pose.rotation), offset),
        .depth = glms_vec3_dot(glms_vec3_sub(hit.point, line.origin), forward),
        .target = hit.point,
    };
}

bool carom_drag_holding(const carom_drag *drag, const carom_world *world) {
    return carom_body_exists(world, drag->body) || carom_particle_exists(world, drag->particle);
}

vec3s carom_drag_point(const carom_drag *drag, const carom_world *world) {
    if (carom_particle_exists(world, drag->particle)) return carom_particle_position(world, drag->particle);
    const carom_pose pose = carom_body_pose(world, drag->body);
    return glms_vec3_add(pose.position, glms_quat_rotatev(pose.rotation, drag->grip));
}

void carom_drag_aim(carom_drag *drag, carom_sightline line, vec3s forward) {
    drag->target = carom_sightline_at(line, drag->depth / glms_vec3_dot(line.direction, forward));
}

/* The pull is sized for the held body alone, so a forearm would sag far under the rest of a doll. The hand takes a
 * share of what the body's joints bear as well; all of it would feed back on itself. */
static vec3s lift_for_joints(const carom_world *world, carom_body body, float mass, vec3s gravity) {
    float load = 0;
    carom_joint_info joint;
    for (carom_joint at = carom_joint_next(world, (carom_joint){0}); carom_joint_get(world, at, &joint, NULL);
         at = carom_joint_next(world, at)) {
        const bool holds = !joint.broken && (carom_body_equal(joint.a, body) || carom_body_equal(joint.b, body));
        if (holds) load = fmaxf(load, joint.force);
    }
    return glms_vec3_scale(glms_vec3_normalize(gravity),
                           -fminf(SHARE_OF_JOINT_LOAD * load, CAROM_PULL_ACCELERATION * mass));
}

bool carom_drag_pull(const carom_drag *drag, carom_world *world, carom_error *error) {
    if (carom_particle_exists(world, drag->particle)) {
        return carom_tether_pull(world, drag->particle, drag->target, error);
    }
    carom_body_info body;
    if (!carom_body_get(world, drag->body, &body, NULL)) return true;
    const carom_settings settings = carom_world_settings(world);
    const carom_pull pull = carom_pull_towards(&body, carom_drag_point(drag, world), drag->target, &settings);
    const vec3s lift = lift_for_joints(world, drag->body, body.mass.mass, settings.gravity);
    return carom_body_add_force(world, drag->body, glms_vec3_add(pull.force, lift), NULL, error) &&
           carom_body_add_angular_impulse(world, drag->body, pull.angular_impulse, error);
}

bool carom_drag_moved(const carom_drag *drag, const carom_world *world) {
    return carom_drag_holding(drag, world) &&
           glms_vec3_distance(drag->target, carom_drag_point(drag, world)) >= 1e-5f * drag->depth;
}

bool carom_drag_place(const carom_drag *drag, carom_world *world, carom_error *error) {
    if (!carom_drag_moved(drag, world)) return true;
    const vec3s move = glms_vec3_sub(drag->target, carom_drag_point(drag, world));
    if (carom_particle_exists(world, drag->particle)) return carom_tether_shift(world, drag->particle, move, error);
    carom_pose pose = carom_body_pose(world, drag->body);
    pose.position = glms_vec3_add(pose.position, move);
    return carom_body_set_pose(world, drag->body, pose, error);
}
