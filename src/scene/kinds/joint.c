/* Joints. */
#include "geometry/vector.h"
#include "scene/scene.h"

typedef struct joint_data {
    const char *name;
    carom_joint_desc desc; /* but for its bodies and pointers; the anchors and the axis may be unset */
    carom_link a, b;
    float length;              /* may be unset */
    carom_joint_frames frames; /* given if its `position` is set */
    float force, torque, coordinate;
} joint_data;

#define DATA joint_data
#define IS(type) CAROM_BIT(CAROM_JOINT_##type)
#define TWO_ENDED (IS(DISTANCE) | IS(SPRING))
#define SLIDING (IS(SLIDER) | TWO_ENDED)
#define TURNING (IS(BALL) | IS(HINGE))
/* clang-format off */
static const carom_field fields[] = {
    {CAROM_NAME_FIELD(name)},
    {CAROM_FIELD("type", CHOICE, desc.type, "How it lets its bodies move"), .variant = true, .required = true,
     CAROM_CHOICES("ball", "hinge", "slider", "fixed", "distance", "spring")},
    {CAROM_FIELD("a", LINK, a, "The first body"), .targets = CAROM_BIT(CAROM_KIND_BODY), .required = true},
    {CAROM_FIELD("b", LINK, b, "The second body"), .targets = CAROM_BIT(CAROM_KIND_BODY), .required = true},
    {CAROM_FIELD("anchor", VECTOR, desc.anchor, "Where it joins them, or its end on a"),
     .unit = "m", .role = CAROM_ROLE_POSITION, .optional = true},
    {CAROM_FIELD("anchor_b", VECTOR, desc.anchor_b, "Its end on b"),
     .unit = "m", .role = CAROM_ROLE_POSITION, .optional = true, .only = TWO_ENDED},
    {CAROM_FIELD("axis", VECTOR, desc.axis, "What it turns about"), .role = CAROM_ROLE_AXIS, .optional = true, .only = TURNING},
    {CAROM_FIELD("axis", VECTOR, desc.axis, "What it slides along"),
     .role = CAROM_ROLE_DIRECTION, .optional = true, .only = IS(SLIDER)},
    {CAROM_FIELD("length", NUMBER, length, "At rest; left out, as placed"),
     .unit = "m", .role = CAROM_ROLE_LENGTH, .range = &carom_not_negative, .optional = true, .only = TWO_ENDED},
    {CAROM_FIELD("stiffness", NUMBER, desc.stiffness, "Force for each metre of stretch"),
     .unit = "N/m", .range = &carom_not_negative, .required = true, .initial.number = 1000, .only = IS(SPRING)},
    {CAROM_FIELD("damping", NUMBER, desc.damping, "Force for each metre a second of stretching"),
     .unit = "N s/m", .range = &carom_not_negative, .only = IS(SPRING)},
    {CAROM_FIELD("limits", LIMITS, desc.limits, "On its angle, from the pose as placed"),
     .unit = "rad", .role = CAROM_ROLE_ANGLE, .optional = true, .only = TURNING},
    {CAROM_FIELD("limits", LIMITS, desc.limits, "On its distance"), .unit = "m", .optional = true, .only = SLIDING},
    {CAROM_FIELD("twist", LIMITS, desc.twist, "Limits on the turn about its axis"),
     .unit = "rad", .role = CAROM_ROLE_ANGLE, .optional = true, .only = IS(BALL)},
    {CAROM_FIELD("motor.speed", NUMBER, desc.motor.speed, "That it turns at; with 0 it is a brake"),
     .unit = "rad/s", .only = IS(HINGE)},
    {CAROM_FIELD("motor.max_torque", NUMBER, desc.motor.max_force, "With 0 the motor is off"),
     .unit = "N m", .range = &carom_not_negative, .required = true, .only = IS(HINGE)},
    {CAROM_FIELD("motor.speed", NUMBER, desc.motor.speed, "That it moves at; with 0 it is a brake"),
     .unit = "m/s", .only = SLIDING},
    {CAROM_FIELD("motor.max_force", NUMBER, desc.motor.max_force, "With 0 the motor is off"),
     .unit = "N", .range = &carom_not_negative, .required = true, .only = SLIDING},
    {CAROM_FIELD("break_force", NUMBER, desc.break_force, "Left out, it never breaks"),
     .unit = "N", .range = &carom_positive, .optional = true},
    {CAROM_FIELD("collide", BOOL, desc.collide, "Whether its two bodies collide with each other")},
    {CAROM_FIELD("broken", BOOL, desc.broken, "A broken joint holds nothing"), .advanced = true},
    {CAROM_FIELD("frames.a.position", VECTOR, frames.a.position, "Where it sits in the frame of a"),
     .unit = "m", .role = CAROM_ROLE_LENGTH, .advanced = true},
    {CAROM_FIELD("frames.a.rotation", ROTATION, frames.a.rotation, "Its axes on a"), .advanced = true},
    {CAROM_FIELD("frames.b.position", VECTOR, frames.b.position, "Where it sits in the frame of b"),
     .unit = "m", .role = CAROM_ROLE_LENGTH, .advanced = true},
    {CAROM_FIELD("frames.b.rotation", ROTATION, frames.b.rotation, "Its axes on b"), .advanced = true},
    {CAROM_FIELD("frames.position", NUMBER, frames.position, "Its coordinate; given, the frames replace anchors and axis"),
     .required = true, .optional = true, .advanced = true},
    {CAROM_FIELD("force", NUMBER, force, "That it bore in the last step"), .unit = "N", .reading = true},
    {CAROM_FIELD("torque", NUMBER, torque, "That it bore in the last step"), .unit = "N m", .reading = true},
    {CAROM_FIELD("angle", NUMBER, coordinate, "Of b relative to a"),
     .unit = "rad", .role = CAROM_ROLE_ANGLE, .reading = true, .only = TURNING},
    {CAROM_FIELD("distance", NUMBER, coordinate, "Slid, or between its ends"), .unit = "m", .reading = true, .only = SLIDING},
};
/* clang-format on */

/* Checks one of the vectors that place a joint, and zeroes it if it was left out. */
static bool check_placing(carom_making *making, const char *field, bool needed, bool has_frames, vec3s *vector) {
    if (carom_is_set(vector->x)) {
        return !has_frames || carom_making_fail(making, field, "cannot be given together with \"frames\"");
    }
    *vector = v3_zero();
    if (has_frames || !needed) return true;
    return carom_making_fail(making, field, "is missing; it must be a list of 3 numbers, in world coordinates");
}

static bool check_placement(carom_making *making, carom_joint_desc *desc) {
    const bool has_frames = desc->frames != NULL;
    const uint32_t type = CAROM_BIT(desc->type);
    const bool is_free_ball = desc->type == CAROM_JOINT_BALL && !desc->limits.enabled && !desc->twist.enabled;
    if (!check_placing(making, "anchor", true, has_frames, &desc->anchor)) return false;
    if (type & TWO_ENDED) return check_placing(making, "anchor_b", true, has_frames, &desc->anchor_b);
    if (desc->type == CAROM_JOINT_FIXED) return true;
    if (v3_is_zero(desc->axis)) return carom_making_fail(making, "axis", "is zero; it must point in some direction");
    return check_placing(making, "axis", !is_free_ball, has_frames, &desc->axis);
}

static bool create(carom_making *making, const void *data, carom_thing *made) {
    const joint_data *joint = data;
    carom_joint_desc desc = joint->desc;
    desc.a = CAROM_HANDLE(carom_body, joint->a.thing);
    desc.b = CAROM_HANDLE(carom_body, joint->b.thing);
    desc.break_force = carom_or_zero(desc.break_force);
    if ((CAROM_BIT(desc.type) & TWO_ENDED) && carom_is_set(joint->length)) desc.length = &joint->length;
    if (carom_is_set(joint->frames.position)) desc.frames = &joint->frames;
    if (!check_placement(making, &desc)) return false;
    const carom_joint handle = carom_joint_create(making->world, &desc, making->error);
    *made = CAROM_THING(CAROM_KIND_JOINT, handle);
    return handle.generation != 0;
}

static bool read(const carom_scene *scene, carom_thing thing, void *data) {
    carom_joint_info info;
    if (!carom_joint_get(scene->world, CAROM_HANDLE(carom_joint, thing), &info, NULL)) return false;
    joint_data *joint = data;
    *joint = (joint_data){
        .a.thing = CAROM_THING(CAROM_KIND_BODY, info.a),
        .b.thing = CAROM_THING(CAROM_KIND_BODY, info.b),
        .length = info.length,
        .frames = info.frames,
        .force = info.force,
        .torque = info.torque,
        .coordinate = info.position,
    };
    joint->desc = (carom_joint_desc){
        .type = info.type,
        .anchor = info.anchor,
        .anchor_b = info.anchor_b,
        .axis = info.axis,
        .stiffness = info.stiffness,
        .damping = info.damping,
        .limits = info.limits,
        .twist = info.twist,
        .motor = info.motor,
        .break_force = info.break_force,
        .collide = info.collide,
        .broken = info.broken,
    };
    return true;
}

/* Its frames keep the zero pose of a joint that has moved, which its anchors would not. */
static bool capture(carom_capture *work, carom_thing thing, void *data, carom_error *error) {
    (void)work;
    (void)thing;
    (void)error;
    carom_joint_desc *desc = &((joint_data *)data)->desc;
    desc->anchor = desc->anchor_b = desc->axis = v3_all(CAROM_UNSET);
    return true;
}

static bool apply(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                  carom_error *error) {
    const carom_joint_desc *desc = &((const joint_data *)data)->desc;
    const carom_joint joint = CAROM_HANDLE(carom_joint, thing);
    if (CAROM_CHANGED(changed, desc.limits)) return carom_joint_set_limits(scene->world, joint, desc->limits, error);
    if (CAROM_CHANGED(changed, desc.motor)) return carom_joint_set_motor(scene->world, joint, desc->motor, error);
    return carom_refuse_change(changed, error);
}

CAROM_LIVES_IN_WORLD(JOINT, joint)

const carom_kind_class carom_joint_kind = {
    .info = {.name = "joint", .section = "joints", CAROM_FIELDS(fields)},
    .scene_keeps_name = true,
    .create = create,
    .read = read,
    .apply = apply,
    .remove = remove_from_world,
    .next = next_in_world,
    .capture = capture,
};
