/* Bodies held together by ball joints: in one large island, and in many small ones. */
#include <stdlib.h>

#include <cglm/struct/vec3.h>

#include "app/app.h"
#include "app/bench/workload.h"

enum { NET_SPAN = 69 };

/* A net of more than one span is also held along lines across it, so that its joints bear no more as it grows. */
static bool is_held(int row, int column, int side) {
    return row % NET_SPAN == 0 || column % NET_SPAN == 0 || row == side - 1 || column == side - 1;
}

static void build_net(carom_site *site) {
    const int side = carom_site_side(site, NET_SPAN + 1, 4);
    carom_shape *sphere = carom_site_sphere(site, 0.3f);
    carom_body *knots = calloc((size_t)side, sizeof *knots); /* the newest in each column */
    if (!knots) {
        carom_site_fail_memory(site);
        return;
    }
    for (int i = 0; i < side * side; i++) {
        const int row = i / side, column = i % side;
        const bool held = is_held(row, column, side);
        const carom_body_desc desc = {
            .shape = sphere,
            .type = held ? CAROM_BODY_STATIC : CAROM_BODY_DYNAMIC,
            .position = carom_lattice_point(i, side, 1),
        };
        const carom_body knot = carom_site_body(site, desc);
        if (row > 0 && !(held && is_held(row - 1, column, side))) {
            carom_site_ball_joint(site, knots[column], knot, glms_vec3_sub(desc.position, (vec3s){{0, 0, 0.5f}}));
        }
        if (column > 0 && !(held && is_held(row, column - 1, side))) {
            carom_site_ball_joint(site, knots[column - 1], knot, glms_vec3_sub(desc.position, (vec3s){{0.5f, 0, 0}}));
        }
        knots[column] = knot;
    }
    free(knots);
}

static carom_fault check_joints(const carom_outcome *outcome) {
    const carom_world *world = carom_scene_world(outcome->site->scene);
    double total = 0;
    carom_joint_info info;
    for (carom_joint joint = carom_joint_next(world, (carom_joint){0}); carom_joint_get(world, joint, &info, NULL);
         joint = carom_joint_next(world, joint)) {
        total += glms_vec3_distance(info.anchor, info.anchor_b);
    }
    const double mean = total / (double)carom_joint_count(world);
    return mean > 0.05 ? carom_fault_say("the joints gape by %.1f cm", 100 * mean) : (carom_fault){0};
}

/* An upright capsule, which hangs from an earlier one. */
typedef struct limb {
    int parent;
    float x, y, radius, height, mass;
    float joint_y;
} limb;

static const limb limbs[] = {
    {0, 0, 1.05f, 0.14f, 0.04f, 12, 0},          /* hips */
    {0, 0, 1.38f, 0.15f, 0.12f, 22, 1.2f},       /* chest */
    {1, 0, 1.74f, 0.1f, 0.04f, 5, 1.6f},         /* head */
    {1, -0.24f, 1.37f, 0.05f, 0.2f, 2.5f, 1.5f}, /* left upper arm */
    {1, 0.24f, 1.37f, 0.05f, 0.2f, 2.5f, 1.5f},  /* right upper arm */
    {3, -0.24f, 1.06f, 0.045f, 0.22f, 2, 1.22f}, /* left forearm */
    {4, 0.24f, 1.06f, 0.045f, 0.22f, 2, 1.22f},  /* right forearm */
    {0, -0.1f, 0.7f, 0.075f, 0.28f, 8, 0.92f},   /* left thigh */
    {0, 0.1f, 0.7f, 0.075f, 0.28f, 8, 0.92f},    /* right thigh */
    {7, -0.1f, 0.25f, 0.06f, 0.32f, 5, 0.48f},   /* left shin */
    {8, 0.1f, 0.25f, 0.06f, 0.32f, 5, 0.48f},    /* right shin */
};

/* Turns a point of the figure about its hips. cglm's own function rounds differently from one CPU to another. */
static vec3s place(carom_pose pose, float x, float y) {
    const vec3s point = {{x, y - limbs[0].y, 0}}, axis = {{pose.rotation.x, pose.rotation.y, pose.rotation.z}};
    const vec3s twice = glms_vec3_scale(glms_vec3_cross(axis, point), 2);
    const vec3s turn = glms_vec3_add(glms_vec3_scale(twice, pose.rotation.w), glms_vec3_cross(axis, twice));
    return glms_vec3_add(pose.position, glms_vec3_add(point, turn));
}

static void add_figure(carom_site *site, carom_shape *const *shapes, carom_pose pose) {
    carom_body bodies[CAROM_COUNT(limbs)];
    for (size_t i = 0; i < CAROM_COUNT(limbs); i++) {
        const limb *part = &limbs[i];
        const carom_body_desc desc = {
            .shape = shapes[i],
            .position = place(pose, part->x, part->y),
            .rotation = pose.rotation,
            .mass = part->mass,
        };
        bodies[i] = carom_site_body(site, desc);
        if (i > 0) carom_site_ball_joint(site, bodies[part->parent], bodies[i], place(pose, part->x, part->joint_y));
    }
}

static void build_figures(carom_site *site) {
    const int side = carom_site_side(site, 20, 2);
    const float pitch = 3;
    carom_shape *shapes[CAROM_COUNT(limbs)];
    for (size_t i = 0; i < CAROM_COUNT(limbs); i++) {
        shapes[i] = carom_site_capsule(site, limbs[i].radius, limbs[i].height);
    }
    carom_site_bin(site, (float)(side + 2) * pitch, 10);
    for (int i = 0; i < side * side; i++) {
        add_figure(site, shapes, (carom_pose){carom_lattice_point(i, side, pitch), carom_site_rotation(site)});
    }
}

static carom_fault check_figures(const carom_outcome *outcome) {
    const carom_fault escaped = carom_check_bin(outcome);
    if (escaped.text[0]) return escaped;
    double total = 0;
    for (size_t i = 0; i < outcome->count; i++) {
        total += outcome->journeys[i].end.y;
    }
    if (outcome->complete && total / (double)outcome->count > 0.3) return carom_fault_say("the figures did not fall");
    return check_joints(outcome);
}

const carom_workload carom_net_workload = {
    "net", "a net of spheres and ball joints", .steps = 200, .build = build_net, .check = check_joints,
};
const carom_workload carom_figures_workload = {
    "figures", "figures of 11 jointed capsules", .steps = 300, .build = build_figures, .check = check_figures,
};
