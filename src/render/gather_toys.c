/* The toys that are solid: springs, pushes and bombs. Those that are see-through are in effects.c. */
#include "render/gather.h"

enum { SPRING_COLOR = 0xC9A24B, PUSH_COLOR = 0x3FD16B, BOMB_COLOR = 0x23252B, FUSE_COLOR = 0xC8B48A };
enum { SPARK_COLOR = 0xFFE060, EMBER_COLOR = 0xFF5020 };
enum { COIL_TURNS = 10, PIECES_IN_A_TURN = 12 };

static bool find_anchor(const carom_gathering *gather, const carom_anchor *anchor, carom_pose *pose) {
    *pose = (carom_pose){anchor->point, quat_identity()};
    if (anchor->body.generation != 0) {
        *pose = carom_scene_body_pose(gather->scene, anchor->body, gather->blend);
        pose->position = pose_to_world(*pose, anchor->point);
        return carom_body_exists(gather->world, anchor->body);
    }
    if (anchor->particle.generation == 0) return true;
    pose->position = carom_scene_particle_position(gather->scene, anchor->particle, gather->blend);
    return carom_particle_exists(gather->world, anchor->particle);
}

/* The wire leaves each end straight, and winds in between. */
static bool add_coil(carom_gathering *gather, vec3s from, vec3s to, float radius) {
    const carom_paint paint = carom_plain_paint(SPRING_COLOR);
    const float wire = 0.16f * radius, lead = 0.08f;
    const vec3s line = v3_sub(to, from), along = v3_unit_or(line, v3(0, 1, 0));
    const vec3s across = v3_unit_or(v3_cross(along, v3(0.3f, 0.1f, 0.95f)), v3(1, 0, 0));
    const vec3s beside = v3_cross(along, across);
    vec3s last = v3_add_scaled(from, line, lead);
    if (!carom_gather_rod(gather, from, last, wire, paint)) return false;
    for (int piece = 1; piece <= COIL_TURNS * PIECES_IN_A_TURN; piece++) {
        const float turns = (float)piece / PIECES_IN_A_TURN, angle = 2 * CAROM_PI * turns;
        const float width = radius * min_of(3 * min_of(turns, COIL_TURNS - turns), 1);
        vec3s point = v3_add_scaled(from, line, lead + (1 - 2 * lead) * turns / COIL_TURNS);
        point = v3_add_scaled(v3_add_scaled(point, across, width * cosf(angle)), beside, width * sinf(angle));
        if (!carom_gather_rod(gather, last, point, wire, paint)) return false;
        last = point;
    }
    return carom_gather_rod(gather, last, to, wire, paint);
}

static bool add_spring(carom_gathering *gather, const carom_spring *spring) {
    carom_pose a, b;
    if (!find_anchor(gather, &spring->a, &a) || !find_anchor(gather, &spring->b, &b)) return true;
    const float radius = 0.06f * max_of(spring->length, 0.3f * v3_length(v3_sub(b.position, a.position)));
    if (radius > 1.5f * carom_gather_pixel_at(gather, a.position)) {
        return add_coil(gather, a.position, b.position, radius);
    }
    return carom_gather_rod(gather, a.position, b.position, 0.5f * radius, carom_plain_paint(SPRING_COLOR));
}

/* How far a line from a point of a body runs within the body's box. */
static float way_out(const carom_gathering *gather, carom_body body, vec3s start, vec3s direction) {
    const carom_shape *shape = carom_body_shape(gather->world, body);
    if (!shape) return 0;
    const carom_aabb box = carom_shape_bounds(shape, carom_scene_body_pose(gather->scene, body, gather->blend));
    float distance = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const float pace = direction.raw[axis], wall = pace > 0 ? box.max.raw[axis] : box.min.raw[axis];
        if (pace != 0) distance = min_of(distance, (wall - start.raw[axis]) / pace);
    }
    return max_of(distance, 0);
}

/* An arrow keeps its size on screen, beyond the part of it that lies within its body. */
static bool add_push(carom_gathering *gather, const carom_push *push) {
    carom_pose on;
    if (v3_is_zero(push->force) || !find_anchor(gather, &push->on, &on)) return true;
    const vec3s direction = v3_unit_or(push->turns ? quat_rotate(on.rotation, push->force) : push->force, v3(0, 1, 0));
    const float size = 0.1f * (float)gather->renderer->view.height * carom_gather_pixel_at(gather, on.position);
    const vec3s neck =
        v3_add_scaled(on.position, direction, way_out(gather, push->on.body, on.position, direction) + 0.7f * size);
    const carom_paint paint = carom_plain_paint(PUSH_COLOR);
    return carom_gather_rod(gather, on.position, neck, 0.04f * size, paint) &&
           carom_gather_cone(gather, neck, v3_add_scaled(neck, direction, 0.3f * size), 0.12f * size, paint);
}

/* Its fuse shortens over the last three seconds. */
static bool add_bomb(carom_gathering *gather, const carom_bomb *bomb) {
    const float radius = 0.045f * bomb->radius;
    const vec3s lean = v3(0.36f, 0.93f, 0), neck = v3_add_scaled(bomb->position, lean, radius);
    const vec3s tip = v3_add_scaled(neck, lean, radius * (0.3f + 0.7f * clamp_to(bomb->fuse / 3, 0, 1)));
    const bool bright = fmodf(bomb->fuse, 0.2f) < 0.1f;
    return carom_gather_ball(gather, bomb->position, radius, carom_plain_paint(BOMB_COLOR)) &&
           carom_gather_rod(gather, bomb->position, v3_add_scaled(neck, lean, -0.1f * radius), 0.28f * radius,
                            carom_plain_paint(BOMB_COLOR)) &&
           carom_gather_rod(gather, neck, tip, 0.07f * radius, carom_plain_paint(FUSE_COLOR)) &&
           carom_gather_ball(gather, tip, (bright ? 0.24f : 0.16f) * radius,
                             carom_plain_paint(bright ? SPARK_COLOR : EMBER_COLOR));
}

static bool add_toy(carom_gathering *gather, const carom_force_type *type, const void *parameters) {
    if (type == &carom_force_spring) return add_spring(gather, parameters);
    if (type == &carom_force_push) return add_push(gather, parameters);
    return type != &carom_force_bomb || add_bomb(gather, parameters);
}

bool carom_gather_toys(carom_gathering *gather) {
    if (gather->renderer->options.hide_toys) return true;
    const carom_world *world = gather->world;
    for (carom_force force = carom_force_next(world, (carom_force){0}); force.generation != 0;
         force = carom_force_next(world, force)) {
        if (!add_toy(gather, carom_force_type_of(world, force), carom_force_parameters(world, force))) return false;
    }
    return true;
}
