/* Sticks. */
#include "geometry/vector.h"
#include "scene/scene.h"

typedef struct stick_data {
    carom_stick_desc desc;
    carom_link a, b;
    float force, distance;
} stick_data;

static const carom_range amplitudes = {0, 0x1.fffffep-1, false, "0 or more, and below 1"};

#define DATA stick_data
/* clang-format off */
static const carom_field fields[] = {
    {CAROM_NAME_FIELD(desc.name)},
    {CAROM_FIELD("a", LINK, a, "The particle at one end"), .targets = CAROM_BIT(CAROM_KIND_PARTICLE), .required = true},
    {CAROM_FIELD("b", LINK, b, "The particle at the other"), .targets = CAROM_BIT(CAROM_KIND_PARTICLE), .required = true},
    {CAROM_FIELD("length", NUMBER, desc.length, "At rest; left out, as placed"),
     .unit = "m", .role = CAROM_ROLE_LENGTH, .range = &carom_positive, .optional = true},
    {CAROM_FIELD("limit", CHOICE, desc.limit, "With min it only pushes, and with max it only pulls"),
     CAROM_CHOICES("none", "min", "max")},
    {CAROM_FIELD("compliance", NUMBER, desc.compliance, "One over its stiffness; with 0 it is rigid"),
     .unit = "m/N", .range = &carom_not_negative},
    {CAROM_FIELD("damping", NUMBER, desc.damping, "Beside the spring; it has no effect on a rigid stick"),
     .unit = "N s/m", .range = &carom_not_negative},
    {CAROM_FIELD("break_force", NUMBER, desc.break_force, "In tension or compression; left out, it never breaks"),
     .unit = "N", .range = &carom_positive, .optional = true},
    {CAROM_FIELD("yield_force", NUMBER, desc.yield_force, "Past it, it stays deformed; left out, it never does"),
     .unit = "N", .range = &carom_positive, .optional = true},
    {CAROM_FIELD("muscle.amplitude", NUMBER, desc.muscle.amplitude, "The share by which its length swings"),
     .range = &amplitudes},
    {CAROM_FIELD("muscle.frequency", NUMBER, desc.muscle.frequency, "How often it swings"),
     .unit = "Hz", .range = &carom_not_negative},
    {CAROM_FIELD("muscle.phase", NUMBER, desc.muscle.phase, "Where in its swing it starts"),
     .unit = "rad", .role = CAROM_ROLE_ANGLE},
    {CAROM_FIELD("radius", NUMBER, desc.radius, "For collisions; left out, that of its smaller particle"),
     .unit = "m", .role = CAROM_ROLE_LENGTH, .range = &carom_positive, .optional = true, .advanced = true},
    {CAROM_FIELD("ghost", BOOL, desc.ghost, "It collides with nothing"), .advanced = true},
    {CAROM_FIELD("broken", BOOL, desc.broken, "A broken stick holds and meets nothing"), .advanced = true},
    {CAROM_FIELD("force", NUMBER, force, "Tension is positive"), .unit = "N", .reading = true},
    {CAROM_FIELD("distance", NUMBER, distance, "Between its particles"), .unit = "m", .reading = true},
};
/* clang-format on */

static carom_stick_desc desc_of(const stick_data *stick) {
    carom_stick_desc desc = stick->desc;
    desc.a = CAROM_HANDLE(carom_particle, stick->a.thing);
    desc.b = CAROM_HANDLE(carom_particle, stick->b.thing);
    desc.length = carom_or_zero(desc.length);
    desc.break_force = carom_or_zero(desc.break_force);
    desc.yield_force = carom_or_zero(desc.yield_force);
    desc.radius = carom_or_zero(desc.radius);
    return desc;
}

static bool create(carom_making *making, const void *data, carom_thing *made) {
    const carom_stick_desc desc = desc_of(data);
    if (carom_particle_equal(desc.a, desc.b)) {
        return carom_making_fail(making, "b", "is the same particle as a; a stick cannot join a particle to itself");
    }
    const carom_stick stick = carom_stick_create(making->world, &desc, making->error);
    *made = CAROM_THING(CAROM_KIND_STICK, stick);
    return stick.generation != 0;
}

static bool read(const carom_scene *scene, carom_thing thing, void *data) {
    carom_stick_info info;
    if (!carom_stick_get(scene->world, CAROM_HANDLE(carom_stick, thing), &info, NULL)) return false;
    *(stick_data *)data = (stick_data){
        .desc = info.desc,
        .a.thing = CAROM_THING(CAROM_KIND_PARTICLE, info.desc.a),
        .b.thing = CAROM_THING(CAROM_KIND_PARTICLE, info.desc.b),
        .force = info.force,
        .distance = v3_length(v3_sub(info.ends[1], info.ends[0])),
    };
    return true;
}

static bool apply(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                  carom_error *error) {
    (void)changed;
    const carom_stick_desc desc = desc_of(data);
    return carom_stick_set(scene->world, CAROM_HANDLE(carom_stick, thing), &desc, error);
}

static carom_thing find(const carom_scene *scene, const char *name) {
    const carom_stick stick = carom_stick_find(scene->world, name);
    return CAROM_THING(CAROM_KIND_STICK, stick);
}

CAROM_LIVES_IN_WORLD(STICK, stick)

const carom_kind_class carom_stick_kind = {
    .info = {.name = "stick", .section = "sticks", CAROM_FIELDS(fields), .structural = true},
    .create = create,
    .read = read,
    .apply = apply,
    .remove = remove_from_world,
    .next = next_in_world,
    .find = find,
};
