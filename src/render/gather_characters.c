/* The standard figure, which strides as its character moves. tools/modelling/figure.py makes its parts. */
#include <carom/walking.h>

#include "render/gather.h"

/* Of the models, in metres. */
static const float HEIGHT = 1.8f, RADIUS = 0.3f;
static const float THIGH = 0.37f, SHIN = 0.45f, UPPER_ARM = 0.24f;
static const vec3s RIGHT_HIP = {{0.098f, 0, 0}}, RIGHT_SHOULDER = {{0.245f, 0.455f, 0}};

static const float LEAST_PIXELS = 12; /* in height, for its limbs to be worth their triangles */
enum { HELMET_COLOR = 0xEEEEEC };

/* The angles of one side's joints, in radians. Forwards is positive. */
typedef struct side_pose {
    float hip, knee, shoulder, elbow;
    float spread; /* of the arm */
} side_pose;

typedef struct figure {
    carom_gathering *gather;
    carom_body body;
    vec3s scale, color;
} figure;

static float between(float from, float to, float share) {
    return from + (to - from) * share;
}

/* `side` is 1 for the right and -1 for the left. A knee bends as its leg swings forwards. */
static side_pose pose_of(const carom_posture *posture, float side) {
    const float angle = 2 * CAROM_PI * posture->phase;
    const float swing = side * sinf(angle), lift = (1 + side * cosf(angle + 0.5f)) / 2;
    const float vigour = 1 - expf(-0.75f * posture->pace), air = posture->airborne;
    return (side_pose){
        .hip = between(vigour * (0.8f * swing + 0.22f), 0.4f + 0.4f * side, air),
        .knee = between(-vigour * (0.15f + 1.7f * square(lift)), -0.9f - 0.2f * side, air),
        .shoulder = between(-0.9f * vigour * swing - 0.05f, -0.45f * side, air),
        .elbow = between(0.2f + 1.5f * square(vigour), 0.9f, air),
        .spread = side * between(0.11f, 0.6f, air),
    };
}

/* From the hip down to the heel or the toe, whichever is lower. */
static float reach_of(const side_pose *pose) {
    const float shin = pose->hip + pose->knee;
    return THIGH * cosf(pose->hip) + SHIN * cosf(shin) + max_of(0.06f * sinf(shin), -0.14f * sinf(shin));
}

static carom_pose joint(const figure *self, carom_pose parent, vec3s offset, vec3s turn) {
    return pose_compose(parent, (carom_pose){v3_mul(offset, self->scale), quat_from_turn(turn)});
}

static bool add_part(const figure *self, carom_built_in part, carom_pose pose, bool tinted) {
    const carom_drawable drawable = {
        .model = carom_renderer_built_in(self->gather->renderer, part),
        .pose = pose,
        .scale = self->scale,
        .color = tinted ? self->color : v3_all(1),
        .body = self->body,
    };
    return drawable.model && carom_gather_decoration(self->gather, &drawable);
}

static bool add_limbs(const figure *self, carom_pose hips, carom_pose trunk, const side_pose *pose, float side) {
    const vec3s mirror = v3(side, 1, 1);
    const carom_pose hip = joint(self, hips, v3_mul(RIGHT_HIP, mirror), v3(pose->hip, 0, 0));
    const carom_pose knee = joint(self, hip, v3(0, -THIGH, 0), v3(pose->knee, 0, 0));
    const carom_pose shoulder = joint(self, trunk, v3_mul(RIGHT_SHOULDER, mirror), v3(pose->shoulder, 0, pose->spread));
    const carom_pose elbow = joint(self, shoulder, v3(0, -UPPER_ARM, 0), v3(pose->elbow, 0, 0));
    return add_part(self, CAROM_FIGURE_THIGH, hip, true) && add_part(self, CAROM_FIGURE_SHIN, knee, false) &&
           add_part(self, CAROM_FIGURE_UPPER_ARM, shoulder, true) && add_part(self, CAROM_FIGURE_FOREARM, elbow, false);
}

/* The hips sink until the lower foot is on the ground, and the trunk leans into a run and twists with the arms. */
static bool add_figure(const figure *self, vec3s feet, const carom_posture *posture) {
    const side_pose right = pose_of(posture, 1), left = pose_of(posture, -1);
    const float planted = max_of(reach_of(&right), reach_of(&left));
    const float running = clamp_to(posture->pace / 4, 0, 0.5f);
    const float height = between(planted, THIGH + SHIN, max_of(posture->airborne, running));
    const carom_pose ground = {feet, carom_posture_rotation(posture)};
    const carom_pose hips = joint(self, ground, v3(0, height, 0), v3_zero());
    const carom_pose trunk =
        joint(self, hips, v3_zero(), v3(-0.3f * running, 0.15f * (right.shoulder - left.shoulder), 0));
    return add_part(self, CAROM_FIGURE_SUIT, trunk, true) && add_part(self, CAROM_FIGURE_GEAR, trunk, false) &&
           add_limbs(self, hips, trunk, &right, 1) && add_limbs(self, hips, trunk, &left, -1);
}

/* From afar, a peg with a helmet. */
static bool add_peg(const figure *self, vec3s feet) {
    const uint8_t tints = carom_gather_tints(self->gather, self->body, (carom_instance){0});
    carom_paint suit = carom_paint_of(self->color), helmet = carom_plain_paint(HELMET_COLOR);
    suit.style = helmet.style |= tints;
    const float radius = 0.21f * self->scale.x;
    const vec3s head = v3_add(feet, v3(0, HEIGHT * self->scale.y - radius, 0));
    return carom_gather_rod(self->gather, feet, v3_sub(head, v3(0, radius, 0)), radius, suit) &&
           carom_gather_ball(self->gather, head, radius, helmet);
}

static bool add_character(carom_gathering *gather, carom_body body) {
    carom_entity_info entity;
    carom_character_info character;
    carom_posture posture;
    if (!carom_scene_posture(gather->scene, body, gather->blend, &posture) ||
        !carom_scene_get_entity(gather->scene, body, &entity, NULL) || entity.hidden ||
        entity.instance.generation != 0 || carom_body_equal(body, gather->renderer->options.omitted) ||
        !carom_character_get(gather->world, body, &character, NULL)) {
        return true;
    }
    const float tallness = character.physique.height / HEIGHT;
    const float girth = clamp_to(character.physique.radius / RADIUS, 0.7f * tallness, 1.5f * tallness);
    const vec3s center = carom_scene_body_pose(gather->scene, body, gather->blend).position;
    const figure self = {gather, body, v3(girth, tallness, girth), entity.color};
    const vec3s feet = v3_sub(center, v3(0, character.physique.height / 2, 0));
    const bool tiny = character.physique.height < LEAST_PIXELS * carom_gather_pixel_at(gather, center);
    return tiny ? add_peg(&self, feet) : add_figure(&self, feet, &posture);
}

bool carom_gather_characters(carom_gathering *gather) {
    for (carom_body body = {0}; (body = carom_character_next(gather->world, body)).generation != 0;) {
        if (!add_character(gather, body)) return false;
    }
    return true;
}
