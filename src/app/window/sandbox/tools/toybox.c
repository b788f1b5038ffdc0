#include "app/window/sandbox/tools/toybox.h"

#include "app/window/sandbox/tools/tether.h"
#include "base/error.h"
#include "geometry/vector.h"

static const float USUAL_REACH = 20; /* m: the one that the default bomb and vortex suit */
static const float BLAST_SPEED = 16; /* m/s at that reach, so that what is thrown stays in view */
static const float EARTH_GRAVITY = 9.81f;
static const float LEAST_STROKE = 0.02f; /* of the depth; any less is a click */
static const float WIND_SPEED = 60;      /* m/s, for a stroke as long as it is deep */
static const float PUSH_WEIGHTS = 8;     /* times the weight of what is pushed, likewise */
static const float SPRING_FREQUENCY = 5; /* rad/s */
static const float SPRING_SHARE = 0.5f;  /* its rest length, over the length that it is drawn with */

/* All that a toy's shape follows from. */
typedef struct play {
    const carom_scene *scene;
    const carom_toy_hand *hand;
    const carom_toy_stroke *stroke;
    float scale; /* of lengths; speeds go with its square root, so that things fall alike */
} play;

static carom_toy_stroke touch(const carom_scene *scene, carom_sightline line, vec3s forward, float otherwise) {
    const carom_world *world = carom_scene_world(scene);
    carom_hit hit = {0};
    const vec3s point = carom_pick(scene, line, &hit) ? hit.point : carom_sightline_at(line, otherwise);
    carom_toy_stroke stroke = {
        .anchor.point = point, .depth = v3_dot(v3_sub(point, line.origin), forward), .from = point, .to = point};
    carom_body_info body;
    if (carom_body_get(world, hit.body, &body, NULL) && body.type != CAROM_BODY_STATIC) {
        stroke.anchor =
            (carom_anchor){hit.body, .point = quat_unrotate(body.pose.rotation, v3_sub(point, body.pose.position))};
        stroke.mass = body.type == CAROM_BODY_DYNAMIC ? body.mass.mass : 0;
    } else if (carom_particle_exists(world, hit.spot.particle)) {
        stroke.anchor = (carom_anchor){.particle = hit.spot.particle};
        carom_structure_mass(world, hit.spot.particle, &stroke.mass, NULL);
    }
    return stroke;
}

static vec3s travel(const carom_toy_stroke *stroke) {
    return v3_sub(stroke->to, stroke->from);
}

static bool is_click(const carom_toy_stroke *stroke) {
    return v3_length(travel(stroke)) < LEAST_STROKE * stroke->depth;
}

static carom_toy_force shape_bomb(const play *at) {
    carom_bomb bomb = carom_default_bomb();
    bomb.position = at->stroke->from;
    bomb.radius *= 1.25f * at->scale;
    bomb.speed = BLAST_SPEED * sqrtf(at->scale);
    bomb.impulse *= at->scale * sqrtf(at->scale);
    return (carom_toy_force){.type = &carom_force_bomb, .as.bomb = bomb};
}

/* It slides on the level at which it was put down. */
static carom_toy_force shape_vortex(const play *at) {
    const carom_sightline line = at->hand->line;
    const float distance = (at->stroke->from.y - line.origin.y) / line.direction.y;
    const bool meets_level = distance > 0 && distance < 4 * at->stroke->depth;
    const float size = 1.2f * at->scale, pace = sqrtf(size);
    carom_vortex vortex = carom_default_vortex();
    vortex.position = meets_level ? carom_sightline_at(line, distance) : at->stroke->to;
    vortex.position.y = at->stroke->from.y;
    vortex.radius *= size;
    vortex.height *= 0.8f * size;
    vortex.speed *= pace;
    vortex.pull *= pace;
    vortex.lift *= pace;
    vortex.drag /= pace;
    return (carom_toy_force){.type = &carom_force_vortex, .as.vortex = vortex};
}

static carom_toy_force shape_water(const play *at, const carom_water *present) {
    carom_water water = {.density = CAROM_DEFAULT_WATER_DENSITY, .drag = CAROM_DEFAULT_WATER_DRAG};
    if (present) water = *present;
    water.level = at->stroke->to.y + at->scale;
    return (carom_toy_force){.type = &carom_force_water, .as.water = water};
}

/* Up the screen is away from the camera, as on a map. */
static carom_toy_force shape_wind(const play *at, const carom_wind *present) {
    carom_wind wind = {.gusts = CAROM_DEFAULT_GUSTS, .density = CAROM_DEFAULT_AIR_DENSITY};
    if (present) wind = *present;
    const vec3s forward = at->hand->forward;
    const vec3s away = v3_unit_or(v3(forward.x, 0, forward.z), v3(0, 0, -1));
    const vec3s right = v3_cross(away, v3(0, 1, 0));
    const vec3s stroke = v3_scale(travel(at->stroke), WIND_SPEED / at->stroke->depth);
    const vec3s drawn =
        v3_add_scaled(v3_scale(right, v3_dot(stroke, right)), away, v3_dot(stroke, v3_cross(right, forward)));
    wind.velocity = is_click(at->stroke) ? v3_scale(away, WIND_SPEED / 6) : drawn;
    return (carom_toy_force){.type = &carom_force_wind, .as.wind = wind};
}

/* A click pushes away from the camera. */
static carom_toy_force shape_push(const play *at) {
    const carom_toy_stroke *stroke = at->stroke;
    const vec3s way =
        is_click(stroke) ? at->hand->line.direction : v3_scale(travel(stroke), PUSH_WEIGHTS / stroke->depth);
    const carom_push push = {.on = stroke->anchor, .force = v3_scale(way, EARTH_GRAVITY * stroke->mass)};
    return (carom_toy_force){.type = &carom_force_push, .as.push = push};
}

/* It has no type if there is nothing for it to move. */
static carom_toy_force shape_spring(const play *at) {
    const carom_toy_stroke *start = at->stroke;
    const float in_air = v3_length(v3_sub(start->to, at->hand->line.origin));
    carom_toy_stroke end = touch(at->scene, at->hand->line, at->hand->forward, in_air);
    if (end.mass == 0 && end.depth > 1.25f * start->depth) {
        end = (carom_toy_stroke){.anchor.point = start->to, .from = start->to}; /* not the ground far behind */
    }
    const bool both_move = start->mass > 0 && end.mass > 0;
    const float mass = both_move ? start->mass * end.mass / (start->mass + end.mass) : start->mass + end.mass;
    const bool on_itself = carom_body_equal(start->anchor.body, end.anchor.body) && end.anchor.body.generation != 0;
    if (mass == 0 || on_itself || is_click(start)) return (carom_toy_force){0};
    const carom_spring spring = {
        .a = start->anchor,
        .b = end.anchor,
        .length = SPRING_SHARE * v3_length(v3_sub(end.from, start->from)),
        .stiffness = mass * square(SPRING_FREQUENCY) / at->scale,
        .damping = 0.2f * mass * SPRING_FREQUENCY / sqrtf(at->scale),
    };
    return (carom_toy_force){.type = &carom_force_spring, .as.spring = spring};
}

/* The force that a stroke calls for in this frame. It has no type if there is none. */
static carom_toy_force shape(const play *at) {
    const void *present = carom_force_parameters(carom_scene_world(at->scene), at->stroke->force);
    switch (at->stroke->toy) {
    case CAROM_TOY_BOMB:
        return at->hand->pressed ? shape_bomb(at) : (carom_toy_force){0};
    case CAROM_TOY_VORTEX:
        return shape_vortex(at);
    case CAROM_TOY_WATER:
        return shape_water(at, present);
    case CAROM_TOY_WIND:
        return shape_wind(at, present);
    case CAROM_TOY_SPRING:
        return at->hand->held ? (carom_toy_force){0} : shape_spring(at);
    case CAROM_TOY_PUSH:
        return at->stroke->mass > 0 ? shape_push(at) : (carom_toy_force){0};
    default:
        return (carom_toy_force){0};
    }
}

static carom_force first_of_type(const carom_world *world, const carom_force_type *type) {
    carom_force force = carom_force_next(world, (carom_force){0});
    while (force.generation != 0 && carom_force_type_of(world, force) != type) {
        force = carom_force_next(world, force);
    }
    return force;
}

/* A scene has one sea and one wind, so a stroke takes over the one that is there. */
static void begin_stroke(carom_toybox *box, const carom_scene *scene, const carom_toy_hand *hand) {
    const carom_world *world = carom_scene_world(scene);
    box->stroke = touch(scene, hand->pressed_line, hand->forward, hand->reach);
    box->stroke.toy = box->toy;
    if (box->toy == CAROM_TOY_WATER) box->stroke.force = first_of_type(world, &carom_force_water);
    if (box->toy == CAROM_TOY_WIND) box->stroke.force = first_of_type(world, &carom_force_wind);
}

static bool set_force(carom_toybox *box, carom_doer doer, carom_toy_force force, bool held, carom_error *error) {
    if (!carom_reserve_more(&box->heap, &box->placed, 1)) return carom_fail_memory(error, "placing a toy");
    force.handle = box->stroke.force;
    carom_outcome made;
    if (!carom_do(doer, &(carom_deed){CAROM_DEED_SET_FORCE, .force = force}, &made, error)) return false;
    const carom_placed_toy placed = {made.force, carom_world_stats(carom_scene_world(doer.scene)).steps, held};
    if (force.handle.generation == 0) carom_append(&box->placed, placed);
    if (box->stroke.toy == CAROM_TOY_PUSH && box->placed.count > 0) {
        box->placed.items[box->placed.count - 1].held = held;
    }
    box->stroke.force = made.force;
    return true;
}

/* It may have gone already, as a bomb does. */
static void remove_force(carom_doer doer, carom_force force) {
    carom_do(doer, &(carom_deed){CAROM_DEED_REMOVE_FORCE, .force.handle = force}, NULL, NULL);
}

bool carom_toybox_use(carom_toybox *box, carom_doer doer, const carom_toy_hand *hand, carom_error *error) {
    carom_toy_stroke *stroke = &box->stroke;
    if (hand->pressed && box->toy != CAROM_TOY_NONE) begin_stroke(box, doer.scene, hand);
    if (stroke->toy == CAROM_TOY_NONE) return true;
    stroke->to = carom_sightline_at(hand->line, stroke->depth / v3_dot(hand->line.direction, hand->forward));

    const carom_toy_force force = shape(&(play){doer.scene, hand, stroke, hand->reach / USUAL_REACH});
    const bool held = stroke->toy == CAROM_TOY_PUSH && hand->running;
    const bool success = !force.type || set_force(box, doer, force, held, error);
    if (hand->held && success) return true;
    if (held) remove_force(doer, stroke->force);
    *stroke = (carom_toy_stroke){0};
    return success;
}

void carom_toybox_choose(carom_toybox *box, carom_toy toy) {
    box->toy = toy == box->toy ? CAROM_TOY_NONE : toy;
}

/* The list stays, since a rewind brings them back. */
static void remove_placed(const carom_toybox *box, carom_doer doer, bool only_held) {
    for (size_t i = 0; i < box->placed.count; i++) {
        const carom_placed_toy toy = box->placed.items[i];
        if (only_held && !toy.held) continue;
        if (carom_force_exists(carom_scene_world(doer.scene), toy.force)) remove_force(doer, toy.force);
    }
}

void carom_toybox_let_go(carom_toybox *box, carom_doer doer) {
    remove_placed(box, doer, true);
}

void carom_toybox_forget_after(carom_toybox *box, uint64_t step) {
    while (box->placed.count > 0 && box->placed.items[box->placed.count - 1].step > step) {
        box->placed.count--;
    }
}

void carom_toybox_clear(carom_toybox *box, carom_doer doer) {
    remove_placed(box, doer, false);
    box->stroke = (carom_toy_stroke){0};
}

void carom_toybox_forget(carom_toybox *box) {
    carom_free(&box->heap, &box->placed);
    *box = (carom_toybox){.toy = box->toy};
}
