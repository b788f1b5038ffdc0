#include "scene/file/schema.h"

#include <stddef.h>

/* A row begins with its key, its type and its member of RECORD. The tables keep one row to a line. */
/* clang-format off */
#define FIELD(key, kind, member) .name = (key), .type = CAROM_FIELD_##kind, .offset = offsetof(RECORD, member)
#define OTHER(key) .name = (key), .type = CAROM_FIELD_OTHER
#define WORDS(...) (const char *const[]){__VA_ARGS__, NULL}
#define UNSET_VECTOR {{CAROM_UNSET, CAROM_UNSET, CAROM_UNSET}}
#define UNROTATED {.rotation = {{0, 0, 0, 1}}}
#define ONES {{1, 1, 1}}

static const carom_field_range positive = {0, INFINITY, true, "above 0"};
static const carom_field_range not_negative = {0, INFINITY, false, "0 or more"};
static const carom_field_range fraction = {0, 1, false, "from 0 to 1"};
static const carom_field_range substep_counts = {0, CAROM_MAX_SUBSTEPS, false, "from 0 to 1024"};
static const carom_field_range view_angles = {0.01f, 3, false, "from 0.01 to 3 radians"};

static const char *const region_names[] = {"aabb", "sphere", NULL};
static const char *const up_axis_names[] = {"y", "z", "x", "-y", "-z", "-x", NULL};

/* ---- The file ---- */

const char *const carom_reserved_sections[] = {"particles", "sticks", "characters", "vehicles", "scripts", NULL};

static const carom_field file_fields[] = {
    {OTHER("format")}, {OTHER("version")}, {OTHER("world")}, {OTHER("shapes")}, {OTHER("bodies")}, {OTHER("joints")},
    {OTHER("forces")}, {OTHER("models")}, {OTHER("lamps")}, {OTHER("camera")},
    {OTHER("particles")}, {OTHER("sticks")}, {OTHER("characters")}, {OTHER("vehicles")}, {OTHER("scripts")},
    {0},
};
const carom_schema carom_file_schema = {file_fields, 0, NULL};

/* ---- The world, whose defaults are the engine's ---- */

const carom_integrator *const carom_named_integrators[] = {
    &carom_semi_implicit_euler, &carom_explicit_euler, &carom_verlet, &carom_rk4, NULL,
};

#define RECORD carom_world_record
static const carom_field world_fields[] = {
    {FIELD("gravity", VECTOR, settings.gravity), .unit = "m/s^2"},
    {FIELD("timestep", NUMBER, settings.timestep), .unit = "s", .range = &positive},
    {FIELD("sleep", BOOL, settings.sleep)},
    {FIELD("integrator", CHOICE, integrator), .choices = WORDS("semi-implicit-euler", "explicit-euler", "verlet", "rk4")},
    {FIELD("substeps", INTEGER, settings.substeps), .range = &substep_counts},
    {FIELD("bounce_speed", NUMBER, settings.bounce_speed), .unit = "m/s", .range = &not_negative},
    {FIELD("hit_speed", NUMBER, settings.hit_speed), .unit = "m/s", .range = &not_negative},
    {0},
};
const carom_schema carom_world_schema = {world_fields, sizeof(RECORD), NULL};
#undef RECORD

/* ---- Shapes ---- */

#define RECORD carom_shape_record
#define SHAPE(type) CAROM_VARIANT(CAROM_SHAPE_##type)
static const carom_field shape_fields[] = {
    {FIELD("type", VARIANT, type), .required = true,
     .choices = WORDS("sphere", "box", "capsule", "cylinder", "hull", "mesh", "compound", "model")},
    {FIELD("radius", NUMBER, radius), .unit = "m", .range = &positive, .required = true,
     .only = SHAPE(SPHERE) | SHAPE(CAPSULE) | SHAPE(CYLINDER)},
    {FIELD("height", NUMBER, height), .unit = "m", .range = &not_negative, .required = true, .only = SHAPE(CAPSULE)},
    {FIELD("height", NUMBER, height), .unit = "m", .range = &positive, .required = true, .only = SHAPE(CYLINDER)},
    {FIELD("size", VECTOR, size), .unit = "m", .range = &positive, .required = true, .only = SHAPE(BOX)},
    {OTHER("points"), .required = true, .only = SHAPE(HULL)},
    {OTHER("vertices"), .required = true, .only = SHAPE(MESH)},
    {OTHER("triangles"), .required = true, .only = SHAPE(MESH)},
    {OTHER("parts"), .required = true, .only = SHAPE(COMPOUND)},
    {FIELD("file", TEXT, file), .required = true, .only = SHAPE(MODEL)},
    {FIELD("scale", SCALE, scale), .range = &positive, .only = SHAPE(MODEL)},
    {FIELD("up", CHOICE, up), .choices = up_axis_names, .only = SHAPE(MODEL)},
    {FIELD("collider", CHOICE, collider), .choices = WORDS("box", "sphere", "hull", "mesh", "obb", "capsule", "parts"),
     .only = SHAPE(MODEL)},
    {FIELD("index", CHOICE, index), .choices = WORDS("bvh", "octree", "quadtree-bsp"),
     .only = SHAPE(MESH) | SHAPE(MODEL)},
    {0},
};
static const RECORD shape_defaults = {.scale = ONES, .collider = CAROM_COLLIDER_PARTS};
const carom_schema carom_shape_schema = {shape_fields, sizeof(RECORD), &shape_defaults};
#undef RECORD

#define RECORD carom_pose
static const carom_field part_fields[] = {
    {OTHER("shape"), .required = true},
    {FIELD("position", VECTOR, position), .unit = "m"},
    {FIELD("rotation", ROTATION, rotation)},
    {0},
};
static const RECORD pose_defaults = UNROTATED;
const carom_schema carom_part_schema = {part_fields, sizeof(RECORD), &pose_defaults};
static const carom_schema pose_schema = {part_fields + 1, sizeof(RECORD), &pose_defaults};
#undef RECORD

/* ---- Bodies and models ---- */

#define RECORD carom_body_record
static const carom_field body_fields[] = {
    {FIELD("name", TEXT, name)},
    {FIELD("type", CHOICE, type), .choices = WORDS("dynamic", "static", "kinematic")},
    {OTHER("shape"), .required = true},
    {FIELD("position", VECTOR, pose.position), .unit = "m"},
    {FIELD("rotation", ROTATION, pose.rotation)},
    {FIELD("velocity", VECTOR, velocity), .unit = "m/s"},
    {FIELD("angular_velocity", VECTOR, angular_velocity), .unit = "rad/s"},
    {FIELD("mass", NUMBER, mass.mass), .unit = "kg", .range = &positive},
    {FIELD("density", NUMBER, density), .unit = "kg/m^3", .range = &positive},
    {FIELD("center_of_mass", VECTOR, mass.center), .unit = "m"},
    {FIELD("inertia", INERTIA, mass.inertia), .unit = "kg m^2"},
    {FIELD("friction", NUMBER, material.friction), .range = &not_negative},
    {FIELD("restitution", NUMBER, material.restitution), .range = &fraction},
    {FIELD("rolling_resistance", NUMBER, material.rolling_resistance), .range = &not_negative},
    {FIELD("linear_damping", NUMBER, damping.linear), .unit = "1/s", .range = &not_negative},
    {FIELD("angular_damping", NUMBER, damping.angular), .unit = "1/s", .range = &not_negative},
    {FIELD("charge", NUMBER, charge)},
    {FIELD("layers", INTEGER, filter.layers)},
    {FIELD("mask", INTEGER, filter.mask)},
    {FIELD("sensor", BOOL, sensor)},
    {FIELD("visible", BOOL, visible)},
    {FIELD("color", VECTOR, color), .range = &fraction},
    {FIELD("bounds", CHOICE, bounds), .choices = region_names},
    {OTHER("model")},
    {0},
};
static const RECORD body_defaults = {
    .pose = UNROTATED,
    .mass = {.mass = CAROM_UNSET, .center = UNSET_VECTOR, .inertia = {.m00 = CAROM_UNSET}},
    .density = CAROM_UNSET,
    .material = {.friction = CAROM_DEFAULT_FRICTION},
    .filter = {.layers = 1, .mask = CAROM_ALL_LAYERS},
    .visible = true,
    .color = UNSET_VECTOR,
};
const carom_schema carom_body_schema = {body_fields, sizeof(RECORD), &body_defaults};
#undef RECORD

#define RECORD carom_instance_record
static const carom_field instance_fields[] = {
    {FIELD("file", TEXT, file), .required = true},
    {FIELD("up", CHOICE, up), .choices = up_axis_names},
    {FIELD("position", VECTOR, pose.position), .unit = "m"},
    {FIELD("rotation", ROTATION, pose.rotation)},
    {FIELD("scale", SCALE, scale), .range = &positive},
    {FIELD("color", VECTOR, color), .range = &fraction},
    {FIELD("bounds", CHOICE, bounds), .choices = region_names},
    {0},
};
static const RECORD instance_defaults = {.pose = UNROTATED, .scale = ONES, .color = UNSET_VECTOR};
const carom_schema carom_instance_schema = {instance_fields, sizeof(RECORD), &instance_defaults};
#undef RECORD

/* ---- Joints ---- */

#define RECORD carom_motor
static const carom_field turning_motor_fields[] = {
    {FIELD("speed", NUMBER, speed), .unit = "rad/s"},
    {FIELD("max_torque", NUMBER, max_force), .unit = "N m", .range = &not_negative, .required = true},
    {0},
};
static const carom_field sliding_motor_fields[] = {
    {FIELD("speed", NUMBER, speed), .unit = "m/s"},
    {FIELD("max_force", NUMBER, max_force), .unit = "N", .range = &not_negative, .required = true},
    {0},
};
static const carom_schema turning_motor_schema = {turning_motor_fields, sizeof(RECORD), NULL};
static const carom_schema sliding_motor_schema = {sliding_motor_fields, sizeof(RECORD), NULL};
#undef RECORD

#define RECORD carom_joint_frames
static const carom_field frames_fields[] = {
    {FIELD("a", RECORD, a), .schema = &pose_schema, .required = true},
    {FIELD("b", RECORD, b), .schema = &pose_schema, .required = true},
    {FIELD("position", NUMBER, position), .required = true},
    {0},
};
static const carom_schema frames_schema = {frames_fields, sizeof(RECORD), NULL};
#undef RECORD

#define RECORD carom_joint_record
#define JOINT(type) CAROM_VARIANT(CAROM_JOINT_##type)
#define TWO_ENDED (JOINT(DISTANCE) | JOINT(SPRING))
static const carom_field joint_fields[] = {
    {FIELD("type", VARIANT, desc.type), .required = true,
     .choices = WORDS("ball", "hinge", "slider", "fixed", "distance", "spring")},
    {FIELD("a", TEXT, a), .required = true},
    {FIELD("b", TEXT, b), .required = true},
    {FIELD("anchor", VECTOR, desc.anchor), .unit = "m"},
    {FIELD("anchor_b", VECTOR, desc.anchor_b), .unit = "m", .only = TWO_ENDED},
    {FIELD("axis", VECTOR, desc.axis), .only = JOINT(BALL) | JOINT(HINGE) | JOINT(SLIDER)},
    {FIELD("length", NUMBER, length), .unit = "m", .range = &not_negative, .only = TWO_ENDED},
    {FIELD("stiffness", NUMBER, desc.stiffness), .unit = "N/m", .range = &not_negative, .required = true,
     .only = JOINT(SPRING)},
    {FIELD("damping", NUMBER, desc.damping), .unit = "N s/m", .range = &not_negative, .only = JOINT(SPRING)},
    {FIELD("limits", LIMITS, desc.limits), .unit = "rad", .only = JOINT(BALL) | JOINT(HINGE)},
    {FIELD("limits", LIMITS, desc.limits), .unit = "m", .only = JOINT(SLIDER) | TWO_ENDED},
    {FIELD("twist", LIMITS, desc.twist), .unit = "rad", .only = JOINT(BALL)},
    {FIELD("motor", RECORD, desc.motor), .schema = &turning_motor_schema, .only = JOINT(HINGE)},
    {FIELD("motor", RECORD, desc.motor), .schema = &sliding_motor_schema, .only = JOINT(SLIDER) | TWO_ENDED},
    {FIELD("break_force", NUMBER, desc.break_force), .unit = "N", .range = &positive},
    {FIELD("collide", BOOL, desc.collide)},
    {FIELD("broken", BOOL, desc.broken)},
    {FIELD("frames", RECORD, frames), .schema = &frames_schema},
    {0},
};
static const RECORD joint_defaults = {
    .desc = {.anchor = UNSET_VECTOR, .anchor_b = UNSET_VECTOR, .axis = UNSET_VECTOR},
    .length = CAROM_UNSET,
    .frames = {.position = CAROM_UNSET},
};
const carom_schema carom_joint_schema = {joint_fields, sizeof(RECORD), &joint_defaults};
#undef RECORD

/* ---- Lamps and the camera ---- */

#define RECORD carom_lamp
static const carom_field lamp_fields[] = {
    {FIELD("position", VECTOR, position), .unit = "m"},
    {FIELD("color", VECTOR, color), .range = &fraction},
    {FIELD("intensity", NUMBER, intensity), .range = &not_negative},
    {FIELD("range", NUMBER, range), .unit = "m", .range = &positive},
    {0},
};
static const RECORD lamp_defaults = {.color = ONES, .intensity = 10, .range = 15};
const carom_schema carom_lamp_schema = {lamp_fields, sizeof(RECORD), &lamp_defaults};
#undef RECORD

#define RECORD carom_viewpoint
static const carom_field viewpoint_fields[] = {
    {FIELD("position", VECTOR, position), .unit = "m", .required = true},
    {FIELD("target", VECTOR, target), .unit = "m"},
    {FIELD("field_of_view", NUMBER, field_of_view), .unit = "rad", .range = &view_angles},
    {0},
};
static const RECORD viewpoint_defaults = {.field_of_view = 0.8727f};
const carom_schema carom_viewpoint_schema = {viewpoint_fields, sizeof(RECORD), &viewpoint_defaults};
#undef RECORD

/* ---- Forces: each type is one row ---- */

#define PARAMETER(record, member, kind) .name = #member, .type = CAROM_FIELD_##kind, .offset = offsetof(record, member)
#define FORCE(type, record, ...) \
    {&(type), {(const carom_field[]){{OTHER("type")}, __VA_ARGS__, {0}}, sizeof(record), NULL}}

const carom_force_kind carom_force_kinds[] = {
    FORCE(carom_force_gravity, carom_gravity,
          {PARAMETER(carom_gravity, acceleration, VECTOR), .unit = "m/s^2", .required = true}),
    FORCE(carom_force_magnetic, carom_magnetic,
          {PARAMETER(carom_magnetic, strength, NUMBER), .required = true}),
    FORCE(carom_force_attractor, carom_attractor,
          {PARAMETER(carom_attractor, position, VECTOR), .unit = "m"},
          {PARAMETER(carom_attractor, strength, NUMBER), .unit = "m^3/s^2", .required = true}),
    {0},
};
/* clang-format on */

_Static_assert(sizeof carom_force_kinds / sizeof *carom_force_kinds <= CAROM_MOST_FORCE_KINDS, "raise the limit");
