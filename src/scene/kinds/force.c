/* Forces. A new type is one line in FORCE_TYPES, and a row for each of its parameters. */
#include <stdio.h>
#include <string.h>

#include "geometry/vector.h"
#include "scene/scene.h"

#define FORCE_TYPES(TYPE)                                                                                              \
    TYPE(gravity, carom_gravity)                                                                                       \
    TYPE(magnetic, carom_magnetic)                                                                                     \
    TYPE(attractor, carom_attractor)                                                                                   \
    TYPE(water, carom_water)                                                                                           \
    TYPE(wind, carom_wind)                                                                                             \
    TYPE(vortex, carom_vortex)                                                                                         \
    TYPE(spring, carom_spring)                                                                                         \
    TYPE(push, carom_push)                                                                                             \
    TYPE(bomb, carom_bomb)

#define AS_INDEX(name, parameters) FORCE_##name,
#define AS_WORD(name, parameters) #name,
#define AS_TYPE(name, parameters) &carom_force_##name,
#define AS_MEMBER(name, parameters) parameters name;

enum { FORCE_TYPES(AS_INDEX) FORCE_OF_THE_HOST };
static const char *const type_names[] = {FORCE_TYPES(AS_WORD) NULL};
static const carom_force_type *const types[] = {FORCE_TYPES(AS_TYPE) NULL};

/* A carom_anchor as a file gives it: in the world, with the bodies as placed. */
typedef struct end {
    carom_link on;
    vec3s point; /* unset: the origin of what it is on */
} end;

typedef struct force_data {
    const char *name;
    uint32_t type;
    union parameters {
        FORCE_TYPES(AS_MEMBER)
    } as;
    end ends[2];
    carom_aabb region; /* may be unset */
} force_data;

#define DATA force_data
#define IS(name) CAROM_BIT(FORCE_##name)
#define PARAMETER(type, member, kind, words) CAROM_FIELD(#member, kind, as.type.member, words), .only = IS(type)
#define PLACE .unit = "m", .role = CAROM_ROLE_POSITION
#define SIZE(value) .unit = "m", .role = CAROM_ROLE_LENGTH, .range = &carom_positive, .initial.number = (value)
#define AMOUNT(in, value) .unit = (in), .range = &carom_not_negative, .initial.number = (value)
#define MOVABLE .targets = (CAROM_BIT(CAROM_KIND_BODY) | CAROM_BIT(CAROM_KIND_PARTICLE))
/* clang-format off */
static const carom_field fields[] = {
    {CAROM_NAME_FIELD(name)},
    {CAROM_FIELD("type", CHOICE, type, "Its law"), .choices = type_names, .variant = true, .required = true},

    {PARAMETER(gravity, acceleration, VECTOR, "On top of the world's own gravity"),
     .unit = "m/s^2", .role = CAROM_ROLE_DIRECTION, .required = true},

    {PARAMETER(magnetic, strength, NUMBER, "Like charges repel with strength q1 q2 / r^2"),
     .required = true, .initial.number = 1},

    {PARAMETER(attractor, position, VECTOR, "What everything falls towards"), PLACE},
    {PARAMETER(attractor, strength, NUMBER, "The acceleration is strength / r^2"),
     .unit = "m^3/s^2", .required = true, .initial.number = 10},

    {PARAMETER(water, level, NUMBER, "The height of its surface"), .unit = "m", .role = CAROM_ROLE_HEIGHT},
    {PARAMETER(water, density, NUMBER, "What is less dense floats"), AMOUNT("kg/m^3", CAROM_DEFAULT_WATER_DENSITY)},
    {PARAMETER(water, drag, NUMBER, "The rate at which things take on its motion"), AMOUNT("1/s", CAROM_DEFAULT_WATER_DRAG)},
    {PARAMETER(water, current, VECTOR, "How it flows"), .unit = "m/s", .role = CAROM_ROLE_DIRECTION},

    {PARAMETER(wind, velocity, VECTOR, "The mean of the air"),
     .unit = "m/s", .role = CAROM_ROLE_DIRECTION, .required = true, .initial.vector = {{8, 0, 0}}},
    {PARAMETER(wind, gusts, NUMBER, "How far it strays from the mean, as a share"), AMOUNT(NULL, CAROM_DEFAULT_GUSTS)},
    {PARAMETER(wind, density, NUMBER, "Of the air"), AMOUNT("kg/m^3", CAROM_DEFAULT_AIR_DENSITY)},

    {CAROM_FIELD("region.min", VECTOR, region.min, "One corner of the box that it fills; left out, it is everywhere"),
     PLACE, .only = IS(water) | IS(wind), .required = true, .optional = true},
    {CAROM_FIELD("region.max", VECTOR, region.max, "The opposite corner"),
     PLACE, .only = IS(water) | IS(wind), .required = true, .optional = true},

    {PARAMETER(vortex, position, VECTOR, "Of its foot"), PLACE},
    {PARAMETER(vortex, axis, VECTOR, "From its foot towards its top"), .role = CAROM_ROLE_DIRECTION, .initial.vector = {{0, 1, 0}}},
    {PARAMETER(vortex, radius, NUMBER, "How far from the axis it reaches"), SIZE(6)},
    {PARAMETER(vortex, height, NUMBER, "How far along the axis it reaches"), SIZE(12)},
    {PARAMETER(vortex, speed, NUMBER, "Round the axis, anticlockwise from the top"), .unit = "m/s", .initial.number = 8},
    {PARAMETER(vortex, pull, NUMBER, "Towards the funnel"), .unit = "m/s", .initial.number = 6},
    {PARAMETER(vortex, lift, NUMBER, "Along the axis at the foot"), .unit = "m/s", .initial.number = 12},
    {PARAMETER(vortex, drag, NUMBER, "The rate at which things take on its flow"), AMOUNT("1/s", 2)},

    {CAROM_FIELD("a", LINK, ends[0].on, "What one end is on; left out, a fixed point"), MOVABLE, .only = IS(spring)},
    {CAROM_FIELD("b", LINK, ends[1].on, "What the other is on; left out, a fixed point"), MOVABLE, .only = IS(spring)},
    {CAROM_FIELD("on", LINK, ends[0].on, "The body or particle that it pushes"), MOVABLE, .only = IS(push), .required = true},
    {CAROM_FIELD("anchor", VECTOR, ends[0].point, "Where it acts; left out, at the origin of what it is on"),
     PLACE, .optional = true, .only = IS(spring) | IS(push)},
    {CAROM_FIELD("anchor_b", VECTOR, ends[1].point, "Its end on b; left out, the origin of b"),
     PLACE, .optional = true, .only = IS(spring)},
    {PARAMETER(spring, length, NUMBER, "At rest; left out, as placed"), AMOUNT("m", 0), .role = CAROM_ROLE_LENGTH, .optional = true},
    {PARAMETER(spring, stiffness, NUMBER, "Force for each metre of stretch"), AMOUNT("N/m", 100), .required = true},
    {PARAMETER(spring, damping, NUMBER, "Force for each metre a second of stretching"), AMOUNT("N s/m", 0)},

    {PARAMETER(push, force, VECTOR, "It acts all the time"),
     .unit = "N", .role = CAROM_ROLE_DIRECTION, .required = true, .initial.vector = {{0, 100, 0}}},
    {PARAMETER(push, turns, BOOL, "The force is in the body's own axes, as a rocket's is")},

    {PARAMETER(bomb, position, VECTOR, "Where it goes off"), PLACE},
    {PARAMETER(bomb, radius, NUMBER, "Nothing further away feels it"), SIZE(8)},
    {PARAMETER(bomb, impulse, NUMBER, "On each square metre that faces it, at no distance"), AMOUNT("N s/m^2", 4000)},
    {PARAMETER(bomb, speed, NUMBER, "Of the blast: nothing is thrown faster"),
     .unit = "m/s", .range = &carom_positive, .initial.number = 40},
    {PARAMETER(bomb, fuse, NUMBER, "Until it goes off"), AMOUNT("s", 0)},
};
/* clang-format on */

/* ---- Between the fields and the parameters ---- */

static carom_anchor anchor_at(const carom_world *world, const end *at) {
    carom_anchor anchor = {.point = carom_is_set(at->point.x) ? at->point : v3_zero()};
    if (at->on.thing.kind == CAROM_KIND_PARTICLE) {
        return (carom_anchor){.particle = CAROM_HANDLE(carom_particle, at->on.thing)};
    }
    if (at->on.thing.kind != CAROM_KIND_BODY) return anchor;
    anchor.body = CAROM_HANDLE(carom_body, at->on.thing);
    const carom_pose pose = carom_body_pose(world, anchor.body);
    if (carom_is_set(at->point.x)) anchor.point = quat_unrotate(pose.rotation, v3_sub(at->point, pose.position));
    return anchor;
}

static end end_of(const carom_world *world, const carom_anchor *anchor) {
    end at = {.point = v3_all(CAROM_UNSET)};
    if (anchor->body.generation != 0) {
        at.on.thing = CAROM_THING(CAROM_KIND_BODY, anchor->body);
        if (!v3_is_zero(anchor->point)) carom_anchor_position(world, anchor, &at.point);
    } else if (anchor->particle.generation != 0) {
        at.on.thing = CAROM_THING(CAROM_KIND_PARTICLE, anchor->particle);
    } else {
        at.point = anchor->point;
    }
    return at;
}

static carom_aabb *region_in(force_data *force) {
    if (force->type == FORCE_water) return &force->as.water.region;
    return force->type == FORCE_wind ? &force->as.wind.region : NULL;
}

static carom_anchor *anchor_in(force_data *force, size_t index) {
    if (force->type == FORCE_spring) return index == 0 ? &force->as.spring.a : &force->as.spring.b;
    return force->type == FORCE_push && index == 0 ? &force->as.push.on : NULL;
}

static float distance_between(const carom_world *world, const carom_spring *spring) {
    vec3s a = v3_zero();
    vec3s b = v3_zero();
    carom_anchor_position(world, &spring->a, &a);
    carom_anchor_position(world, &spring->b, &b);
    return v3_length(v3_sub(b, a));
}

/* The corners of a region may come in any order, as they do once it has been turned or mirrored. */
static union parameters parameters_of(const carom_world *world, force_data force, bool with_anchors) {
    const carom_aabb corners = force.region;
    const bool is_bounded = carom_is_set(corners.min.x) && carom_is_set(corners.max.x);
    const carom_aabb region = {v3_min(corners.min, corners.max), v3_max(corners.min, corners.max)};
    if (region_in(&force)) *region_in(&force) = is_bounded ? region : (carom_aabb){0};
    for (size_t i = 0; with_anchors && i < 2 && anchor_in(&force, i); i++) {
        *anchor_in(&force, i) = anchor_at(world, &force.ends[i]);
    }
    if (force.type == FORCE_spring && !carom_is_set(force.as.spring.length)) {
        force.as.spring.length = distance_between(world, &force.as.spring);
    }
    return force.as;
}

/* ---- Springs that are too stiff ---- */

static float inverse_mass_at(const carom_world *world, const carom_anchor *anchor) {
    carom_body_info body;
    carom_particle_info particle;
    if (carom_body_get(world, anchor->body, &body, NULL)) {
        return body.type == CAROM_BODY_DYNAMIC ? 1 / body.mass.mass : 0;
    }
    if (!carom_particle_get(world, anchor->particle, &particle, NULL) || particle.desc.pinned) return 0;
    return 1 / particle.desc.mass;
}

static void warn_if_too_stiff(const carom_making *making, const force_data *force, const carom_spring *spring) {
    const float mobility = inverse_mass_at(making->world, &spring->a) + inverse_mass_at(making->world, &spring->b);
    const float softness = mobility * square(carom_world_settings(making->world).timestep);
    if (spring->stiffness * softness <= 1) return;
    char subject[256] = "a spring";
    if (force->name) (void)snprintf(subject, sizeof subject, "the spring %.200s", force->name);
    char warning[512];
    (void)snprintf(warning, sizeof warning,
                   "%s of %.4g N/m acts as one of %.4g N/m, the most that this timestep can follow; for more, use a "
                   "spring joint or a stick with compliance",
                   subject, (double)spring->stiffness, 1 / (double)softness);
    carom_scene_warn(making->scene, warning);
}

/* ---- The kind ---- */

static bool create(carom_making *making, const void *data, carom_thing *made) {
    const force_data *force = data;
    const union parameters parameters = parameters_of(making->world, *force, true);
    const carom_force handle = carom_force_create(making->world, types[force->type], &parameters, making->error);
    *made = CAROM_THING(CAROM_KIND_FORCE, handle);
    if (handle.generation != 0 && force->type == FORCE_spring) warn_if_too_stiff(making, force, &parameters.spring);
    return handle.generation != 0;
}

static bool read(const carom_scene *scene, carom_thing thing, void *data) {
    const carom_force handle = CAROM_HANDLE(carom_force, thing);
    const carom_force_type *type = carom_force_type_of(scene->world, handle);
    force_data *force = data;
    while (types[force->type] && types[force->type] != type) {
        force->type++;
    }
    if (!type || force->type == FORCE_OF_THE_HOST) return type != NULL;
    memcpy(&force->as, carom_force_parameters(scene->world, handle), type->parameters_size);
    const carom_aabb *region = region_in(force);
    const bool is_bounded = region && !(v3_is_zero(region->min) && v3_is_zero(region->max));
    force->region = is_bounded ? *region : (carom_aabb){v3_all(CAROM_UNSET), v3_all(CAROM_UNSET)};
    for (size_t i = 0; i < 2 && anchor_in(force, i); i++) {
        force->ends[i] = end_of(scene->world, anchor_in(force, i));
    }
    return true;
}

static bool capture(carom_capture *work, carom_thing thing, void *data, carom_error *error) {
    const carom_scene *scene = carom_capture_scene(work);
    force_data *force = data;
    if (force->type == FORCE_OF_THE_HOST) {
        const char *name = carom_force_type_of(scene->world, CAROM_HANDLE(carom_force, thing))->name;
        return carom_fail(error, CAROM_ERROR_INVALID, "cannot save the force \"%s\", which is not one of carom's own",
                          name ? name : "");
    }

    /* A spring that has lost what it was on does nothing, and must not come back tied to a fixed point. */
    for (size_t i = 0; force->type == FORCE_spring && i < 2; i++) {
        const carom_thing on = force->ends[i].on.thing;
        if (on.kind == CAROM_KIND_NONE || carom_thing_exists(scene, on)) continue;
        force->as.spring.stiffness = force->as.spring.damping = 0;
    }
    return true;
}

static bool apply(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                  carom_error *error) {
    force_data force = *(const force_data *)data;
    if (CAROM_CHANGED(changed, ends[0].on) && force.ends[0].on.thing.kind) force.ends[0].point.x = CAROM_UNSET;
    if (CAROM_CHANGED(changed, ends[1].on) && force.ends[1].on.thing.kind) force.ends[1].point.x = CAROM_UNSET;
    const union parameters parameters = parameters_of(scene->world, force, CAROM_CHANGED(changed, ends));
    return carom_force_set_parameters(scene->world, CAROM_HANDLE(carom_force, thing), &parameters, error);
}

CAROM_LIVES_IN_WORLD(FORCE, force)

const carom_kind_class carom_force_kind = {
    .info = {.name = "force", .section = "forces", CAROM_FIELDS(fields)},
    .scene_keeps_name = true,
    .create = create,
    .read = read,
    .apply = apply,
    .remove = remove_from_world,
    .next = next_in_world,
    .capture = capture,
};
