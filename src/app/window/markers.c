#include "app/window/markers.h"

#include <stdlib.h>

#include <cglm/struct.h>

static const float VELOCITY_SECONDS = 0.2f; /* an arrow is as long as the body moves in this time */
static const float WEIGHT_LENGTH = 0.08f;   /* of the arrow for one weight, in reaches */
static const float LONGEST_FORCE = 4;       /* weights */
static const uint32_t BROKEN_COLOR = 0x8a8f98, DRAG_COLOR = 0xffffff, BREAK_COLOR = 0xffe14d;
static const float LINE_WIDTH = 1.5f, POINT_WIDTH = 7; /* points */

typedef struct pen {
    carom_renderer *renderer;
    const carom_camera *camera;
    carom_mark_style style;
} pen;

uint32_t carom_marker_color(carom_marker marker) {
    static const uint32_t COLORS[CAROM_MARKER_COUNT] = {
        [CAROM_MARKER_CONTACTS] = 0xff5a5a,   [CAROM_MARKER_JOINTS] = 0xff7ae0, [CAROM_MARKER_CENTERS] = 0xffe14d,
        [CAROM_MARKER_VELOCITIES] = 0x4de3ff, [CAROM_MARKER_SLEEP] = 0x7fa6ff,  [CAROM_MARKER_TREE] = 0xb995ff,
        [CAROM_MARKER_PROBE] = 0xffffff,      [CAROM_MARKER_FORCES] = 0xffa53d, [CAROM_MARKER_TRAILS] = 0xfff0b0,
    };
    return COLORS[marker];
}

/* The length at `point` that covers this share of the view's height. */
static float apparent(const pen *with, vec3s point, float share) {
    if (with->camera->view_height > 0) return share * with->camera->view_height;
    return share * with->camera->field_of_view * glms_vec3_distance(with->camera->position, point);
}

static void draw_line(const pen *with, vec3s from, vec3s to) {
    carom_renderer_add_line(with->renderer, from, to, with->style);
}

static void draw_point(const pen *with, vec3s point) {
    carom_mark_style style = with->style;
    style.width *= POINT_WIDTH / LINE_WIDTH;
    carom_renderer_add_point(with->renderer, point, style);
}

/* Its head lies flat to the camera. */
static void draw_arrow(const pen *with, vec3s from, vec3s span) {
    const float length = glms_vec3_norm(span);
    if (length < apparent(with, from, 0.002f)) return;
    const vec3s tip = glms_vec3_add(from, span);
    const float head = glm_min(0.4f * length, apparent(with, tip, 0.014f));
    const vec3s sight = with->camera->view_height > 0 ? carom_camera_get_axes(with->camera).forward
                                                      : glms_vec3_sub(tip, with->camera->position);
    const vec3s side = glms_vec3_normalize(glms_vec3_cross(span, sight));
    const vec3s neck = glms_vec3_muladds(span, -head / length, tip);
    draw_line(with, from, tip);
    draw_line(with, tip, glms_vec3_muladds(side, 0.4f * head, neck));
    draw_line(with, tip, glms_vec3_muladds(side, -0.4f * head, neck));
}

static void draw_axis(const pen *with, vec3s center, vec3s direction, float share) {
    const vec3s half = glms_vec3_scale(direction, apparent(with, center, share) / 2);
    draw_line(with, glms_vec3_sub(center, half), glms_vec3_add(center, half));
}

static void draw_contacts(const pen *with, const carom_sandbox *sandbox) {
    const carom_world *world = carom_scene_world(sandbox->scene);
    const size_t count = carom_world_contacts(world, NULL, 0);
    carom_contact *contacts = count > 0 ? calloc(count, sizeof *contacts) : NULL;
    if (!contacts) return;
    carom_world_contacts(world, contacts, count);
    for (size_t i = 0; i < count; i++) {
        const vec3s point = contacts[i].point;
        draw_point(with, point);
        draw_line(with, point, glms_vec3_muladds(contacts[i].normal, apparent(with, point, 0.025f), point));
    }
    free(contacts);
}

static void draw_attachment(const pen *with, const carom_world *world, carom_body body, vec3s anchor) {
    carom_body_info info;
    draw_point(with, anchor);
    if (carom_body_get(world, body, &info, NULL) && info.type == CAROM_BODY_DYNAMIC) {
        draw_line(with, anchor, info.center);
    }
}

static void draw_joints(const pen *with, const carom_sandbox *sandbox) {
    const carom_world *world = carom_scene_world(sandbox->scene);
    carom_joint_info info;
    for (carom_joint joint = carom_joint_next(world, (carom_joint){0}); carom_joint_get(world, joint, &info, NULL);
         joint = carom_joint_next(world, joint)) {
        pen joint_pen = *with;
        if (info.broken) joint_pen.style.color = BROKEN_COLOR;
        draw_attachment(&joint_pen, world, info.a, info.anchor);
        draw_attachment(&joint_pen, world, info.b, info.anchor_b);
        if (info.broken) continue;
        draw_line(with, info.anchor, info.anchor_b);
        if (info.type == CAROM_JOINT_HINGE || info.type == CAROM_JOINT_SLIDER) {
            draw_axis(with, info.anchor, info.axis, 0.06f);
        }
    }
}

/* The next body that can move, with its centre wound back to about where it is drawn between steps. */
static bool next_mover(const carom_sandbox *sandbox, carom_body *body, carom_body_info *info) {
    const carom_world *world = carom_scene_world(sandbox->scene);
    do {
        *body = carom_body_next(world, *body);
        if (!carom_body_get(world, *body, info, NULL)) return false;
    } while (info->type == CAROM_BODY_STATIC);
    const float lag = (1 - carom_sandbox_blend(sandbox)) * carom_world_settings(world).timestep;
    info->center = glms_vec3_muladds(info->velocity, -lag, info->center);
    return true;
}

static void draw_centers(const pen *with, const carom_sandbox *sandbox) {
    carom_body_info body;
    for (carom_body cursor = {0}; next_mover(sandbox, &cursor, &body);) {
        const mat3s axes = glms_quat_mat3(body.pose.rotation);
        draw_point(with, body.center);
        for (int i = 0; i < 3; i++) {
            draw_axis(with, body.center, axes.col[i], 0.03f);
        }
    }
}

/* Where it is drawn, between its last two steps. */
static vec3s drawn_center(const carom_sandbox *sandbox, const carom_mover *mover) {
    const float timestep = carom_world_settings(carom_scene_world(sandbox->scene)).timestep;
    return glms_vec3_muladds(mover->velocity, (carom_sandbox_blend(sandbox) - 1) * timestep, mover->center);
}

static void draw_velocities(const pen *with, const carom_sandbox *sandbox) {
    for (carom_mover mover = {0}; carom_mover_next(carom_scene_world(sandbox->scene), &mover);) {
        draw_arrow(with, drawn_center(sandbox, &mover), glms_vec3_scale(mover.velocity, VELOCITY_SECONDS));
    }
}

/* All are to one scale, by the mean mass's weight on Earth, but an impact's would leave the view and is cut short. */
static void draw_forces(const pen *with, const carom_sandbox *sandbox) {
    const carom_motion *motion = &sandbox->timeline.motion;
    if (motion->step != carom_world_stats(carom_scene_world(sandbox->scene)).steps) return;
    float weight = 0;
    for (size_t i = 0; i < motion->movers.count; i++) {
        weight += 9.81f * motion->movers.items[i].mass / (float)motion->movers.count;
    }
    for (size_t i = 0; i < motion->movers.count; i++) {
        const carom_mover *mover = &motion->movers.items[i];
        const float weights = glm_min(glms_vec3_norm(mover->force) / weight, LONGEST_FORCE);
        const float length = weights * WEIGHT_LENGTH * sandbox->flight.reach;
        draw_arrow(with, drawn_center(sandbox, mover), glms_vec3_scale(glms_vec3_normalize(mover->force), length));
    }
}

static void draw_trails(const pen *with, const carom_sandbox *sandbox) {
    const carom_motion *motion = &sandbox->timeline.motion;
    const uint64_t now = carom_world_stats(carom_scene_world(sandbox->scene)).steps;
    for (size_t i = 0; i < motion->trails.count; i++) {
        const carom_trail_piece *piece = &motion->trails.items[i];
        if (piece->step > now || piece->step + CAROM_TRAIL_STEPS <= now) continue;
        carom_renderer_add_line(with->renderer, piece->from, piece->to,
                                (carom_mark_style){with->style.color, .width = with->style.width});
    }
}

static void draw_tree_box(carom_aabb box, uint32_t depth, bool leaf, void *user) {
    static const uint32_t DEPTH_COLORS[] = {0xff6b6b, 0xffa94d, 0xffe14d, 0x69db7c, 0x4de3ff, 0x5c8dff};
    const pen *with = user;
    const uint32_t color = leaf ? with->style.color : DEPTH_COLORS[depth % CAROM_COUNT(DEPTH_COLORS)];
    carom_renderer_add_box(with->renderer, box, (carom_mark_style){.color = color});
}

static void draw_tree(const pen *with, const carom_sandbox *sandbox) {
    pen visitor = *with;
    carom_world_visit_tree(carom_scene_world(sandbox->scene), draw_tree_box, &visitor);
}

static void draw_probe(const pen *with, const carom_sandbox *sandbox) {
    carom_hit hit;
    if (!carom_pick(sandbox->scene, carom_sandbox_sightline(sandbox, sandbox->pointer), &hit)) return;
    draw_point(with, hit.point);
    draw_arrow(with, hit.point, glms_vec3_scale(hit.normal, apparent(with, hit.point, 0.09f)));
}

static void draw_cross(const pen *with, vec3s point) {
    const carom_camera_axes axes = carom_camera_get_axes(with->camera);
    draw_axis(with, point, glms_vec3_add(axes.up, axes.right), 0.02f);
    draw_axis(with, point, glms_vec3_sub(axes.up, axes.right), 0.02f);
}

static void draw_dashes(const pen *with, vec3s from, vec3s to) {
    enum { PIECES = 15 };
    for (int i = 0; i < PIECES; i += 2) {
        draw_line(with, glms_vec3_lerp(from, to, (float)i / PIECES), glms_vec3_lerp(from, to, (float)(i + 1) / PIECES));
    }
}

/* A broken stick is not drawn, so a run that is stopped at a break would not show what broke. */
static void draw_breaks(const pen *with, const carom_world *world) {
    size_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        carom_stick_info stick;
        carom_joint_info joint;
        if (events[i].type == CAROM_EVENT_STICK_BREAK && carom_stick_get(world, events[i].sticks[0], &stick, NULL)) {
            draw_dashes(with, stick.ends[0], stick.ends[1]);
            draw_cross(with, glms_vec3_center(stick.ends[0], stick.ends[1]));
        } else if (events[i].type == CAROM_EVENT_JOINT_BREAK && carom_joint_get(world, events[i].joint, &joint, NULL)) {
            draw_cross(with, joint.anchor);
        }
    }
}

static void draw_drag(const pen *with, const carom_sandbox *sandbox) {
    const carom_world *world = carom_scene_world(sandbox->scene);
    if (!carom_drag_holding(&sandbox->drag, world)) return;
    const vec3s point = carom_drag_point(&sandbox->drag, world);
    draw_point(with, point);
    draw_line(with, point, sandbox->drag.target);
}

static void draw_toy_stroke(const pen *with, const carom_toy_stroke *stroke) {
    if (stroke->toy != CAROM_TOY_WIND && stroke->toy != CAROM_TOY_SPRING) return;
    draw_point(with, stroke->from);
    draw_arrow(with, stroke->from, glms_vec3_sub(stroke->to, stroke->from));
}

/* The beam draws in towards where it struck, and sparks fly from there. */
static void draw_tracer(carom_renderer *renderer, const carom_tracer *tracer, float reach) {
    enum { SPARKS = 9 };
    const carom_mark_style beam = {.color = 0xFFE27A}, spark = {.color = 0xFFF6D8};
    if (tracer->glow == 0) return;
    const float age = 1 - tracer->glow;
    carom_renderer_add_line(renderer, glms_vec3_lerp(tracer->from, tracer->to, age * age), tracer->to, beam);
    if (glms_vec3_norm2(tracer->normal) == 0) return;
    carom_renderer_add_point(renderer, tracer->to, spark);
    const vec3s across = glms_vec3_normalize(glms_vec3_ortho(tracer->normal));
    for (int i = 0; i < SPARKS; i++) {
        const vec3s outwards = glms_vec3_rotate(across, 2 * GLM_PIf * (float)i / SPARKS, tracer->normal);
        const vec3s way =
            glms_vec3_scale(glms_vec3_muladds(tracer->normal, i % 2 ? 1.2f : 0.5f, outwards), 0.03f * reach);
        carom_renderer_add_line(renderer, glms_vec3_muladds(way, age, tracer->to),
                                glms_vec3_muladds(way, 0.4f + 0.7f * age, tracer->to), spark);
    }
}

void carom_markers_draw(const carom_sandbox *sandbox, const carom_camera *camera, carom_renderer *renderer) {
    /* Sleep is a tint, which the renderer applies itself. */
    static void (*const DRAW[CAROM_MARKER_COUNT])(const pen *, const carom_sandbox *) = {
        [CAROM_MARKER_CONTACTS] = draw_contacts, [CAROM_MARKER_JOINTS] = draw_joints,
        [CAROM_MARKER_CENTERS] = draw_centers,   [CAROM_MARKER_VELOCITIES] = draw_velocities,
        [CAROM_MARKER_TREE] = draw_tree,         [CAROM_MARKER_PROBE] = draw_probe,
        [CAROM_MARKER_FORCES] = draw_forces,     [CAROM_MARKER_TRAILS] = draw_trails,
    };
    pen with = {.renderer = renderer, .camera = camera, .style.on_top = true};
    with.style.width = LINE_WIDTH * sandbox->viewport.content_scale;
    for (carom_marker marker = 0; marker < CAROM_MARKER_COUNT; marker++) {
        with.style.color = carom_marker_color(marker);
        if (sandbox->display.markers[marker] && DRAW[marker]) DRAW[marker](&with, sandbox);
    }
    with.style.color = BREAK_COLOR;
    if (!sandbox->running) draw_breaks(&with, carom_scene_world(sandbox->scene));
    with.style.color = DRAG_COLOR;
    draw_drag(&with, sandbox);
    draw_toy_stroke(&with, &sandbox->toybox.stroke);
    draw_tracer(renderer, &sandbox->launcher.tracer, sandbox->flight.reach);
}
