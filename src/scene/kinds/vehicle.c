/* Vehicles, with their routes and drivers. A vehicle's handle is that of its chassis, which is an entity. */
#include <stdlib.h>

#include <carom/driving.h>

#include "geometry/vector.h"
#include "scene/live/live.h"

typedef struct vehicle_data {
    const char *name;
    struct chassis_data {
        carom_pose pose;
        vec3s velocity, angular_velocity;
        float mass;
        vec3s color; /* may be unset */
        bool visible;
    } chassis;
    carom_link shape;
    carom_controls controls;
    bool brake;
    carom_list route;
    const char *route_file;
    carom_driver driver;           /* each number may be unset */
    carom_tuning tuning;           /* likewise */
    carom_route_progress progress; /* `lap_time` is unset until a lap has begun */

    float speed;
    bool asleep;
    carom_link body;
} vehicle_data;

static const carom_range either_way = {-1, 1, false, "from -1 to 1"};

#define DATA vehicle_data
#define TUNED(key, member, words, units)                                                                               \
    {                                                                                                                  \
        CAROM_FIELD(key, NUMBER, member, words "; left out, to suit the vehicle"),                                     \
            .unit = (units), .range = &carom_positive, .optional = true, .advanced = true                              \
    }
/* clang-format off */
static const carom_field fields[] = {
    {CAROM_NAME_FIELD(name)},
    {CAROM_FIELD("shape", LINK, shape, "Of its body; left out, the standard car"), .targets = CAROM_BIT(CAROM_KIND_SHAPE)},
    {CAROM_FIELD("position", VECTOR, chassis.pose.position, "The standard car stands 0.6 m above the road"),
     .unit = "m", .role = CAROM_ROLE_POSITION},
    {CAROM_FIELD("rotation", ROTATION, chassis.pose.rotation, "Unrotated, it faces -Z"), .role = CAROM_ROLE_ROTATION},
    {CAROM_FIELD("velocity", VECTOR, chassis.velocity, "Of its centre of mass"),
     .unit = "m/s", .role = CAROM_ROLE_VELOCITY},
    {CAROM_FIELD("angular_velocity", VECTOR, chassis.angular_velocity, "In world axes"),
     .unit = "rad/s", .role = CAROM_ROLE_AXIS, .advanced = true},
    {CAROM_FIELD("mass", NUMBER, chassis.mass, "Of all of it"),
     .unit = "kg", .range = &carom_positive, .initial.number = CAROM_DEFAULT_VEHICLE_MASS},
    {CAROM_FIELD("color", VECTOR, chassis.color, "Of its paint, or a tint for its model"),
     .role = CAROM_ROLE_COLOR, .range = &carom_fraction, .optional = true},
    {CAROM_FIELD("visible", BOOL, chassis.visible, "Whether it is drawn"), .initial.flag = true, .advanced = true},

    {CAROM_FIELD("throttle", NUMBER, controls.throttle, "Below 0 it reverses, with half the force"), .range = &either_way},
    {CAROM_FIELD("steering", NUMBER, controls.steering, "To the right"), .range = &either_way},
    {CAROM_FIELD("brake", BOOL, brake, "On every wheel")},
    {CAROM_FIELD("handbrake", BOOL, controls.handbrake, "Locks the rear wheels")},

    {CAROM_FIELD("route", POINTS, route, "Waypoints, in a loop"), .unit = "m", .role = CAROM_ROLE_POSITION},
    {CAROM_FIELD("route_file", PATH, route_file, "In place of a route")},
    {CAROM_FIELD("driver", BOOL, driver.enabled, "The computer drives, if there is a route"), .initial.flag = true},
    TUNED("cruise_speed", driver.cruise_speed, "The computer keeps below it", "m/s"),
    TUNED("waypoint_radius", driver.waypoint_radius, "How near counts as a visit", "m"),

    TUNED("engine_force", tuning.engine_force, "At full throttle", "N"),
    TUNED("brake_force", tuning.brake_force, "Of all its brakes", "N"),
    TUNED("top_speed", tuning.top_speed, "At which drag matches the engine", "m/s"),
    TUNED("turning_radius", tuning.turning_radius, "At full lock", "m"),
    TUNED("grip", tuning.grip, "The friction of its tyres", NULL),
    TUNED("spring_rate", tuning.spring_rate, "At which it bobs", "Hz"),
    TUNED("damping_ratio", tuning.damping_ratio, "Of its bobbing", NULL),
    TUNED("travel", tuning.travel, "That a wheel can rise before its hard stop", "m"),

    {CAROM_FIELD("laps", INTEGER, progress.laps, "That it has finished"), .advanced = true},
    {CAROM_FIELD("next_waypoint", INTEGER, progress.next, "Counting from 0"), .advanced = true},
    {CAROM_FIELD("lap_time", NUMBER, progress.lap_time, "Since this lap began; left out, none has"),
     .unit = "s", .range = &carom_not_negative, .optional = true, .advanced = true},
    {CAROM_FIELD("last_lap", NUMBER, progress.last_lap, "0 before the first"),
     .unit = "s", .range = &carom_not_negative, .advanced = true},
    {CAROM_FIELD("best_lap", NUMBER, progress.best_lap, "0 before the first"),
     .unit = "s", .range = &carom_not_negative, .advanced = true},
    {CAROM_FIELD("resets", INTEGER, progress.resets, "How often it has been put back"), .advanced = true},

    {CAROM_FIELD("speed", NUMBER, speed, "Along its heading"), .unit = "m/s", .reading = true},
    {CAROM_FIELD("asleep", BOOL, asleep, "At rest, and not being simulated"), .reading = true},
    {CAROM_FIELD("body", LINK, body, "Its chassis"), .targets = CAROM_BIT(CAROM_KIND_BODY), .reading = true},
};
/* clang-format on */

/* ---- From the fields to the engine's descriptions ---- */

static carom_tuning tuning_of(const vehicle_data *vehicle) {
    const carom_tuning *given = &vehicle->tuning;
    return (carom_tuning){
        carom_or_zero(given->engine_force),   carom_or_zero(given->brake_force), carom_or_zero(given->top_speed),
        carom_or_zero(given->turning_radius), carom_or_zero(given->grip),        carom_or_zero(given->spring_rate),
        carom_or_zero(given->damping_ratio),  carom_or_zero(given->travel),
    };
}

static carom_controls controls_of(const vehicle_data *vehicle) {
    carom_controls controls = vehicle->controls;
    controls.brake = vehicle->brake ? 1 : 0;
    return controls;
}

static bool set_driver(carom_world *world, carom_body handle, const vehicle_data *vehicle, carom_error *error) {
    const carom_driver *given = &vehicle->driver;
    const carom_driver driver = {given->enabled, carom_or_zero(given->cruise_speed),
                                 carom_or_zero(given->waypoint_radius)};
    return carom_route_set_driver(world, handle, driver, error);
}

static bool set_progress(carom_world *world, carom_body handle, const vehicle_data *vehicle, carom_error *error) {
    carom_route_progress progress = vehicle->progress;
    progress.lapping = carom_is_set(progress.lap_time);
    progress.lap_time = carom_or_zero(progress.lap_time);
    return carom_route_set_progress(world, handle, progress, error);
}

static bool set_route(carom_world *world, carom_body handle, const vehicle_data *vehicle, carom_error *error) {
    if (vehicle->route_file) return carom_route_load(world, handle, vehicle->route_file, error);
    if (vehicle->route.count == 0) return carom_route_clear(world, handle, error);
    return carom_route_set(world, handle, vehicle->route.items, vehicle->route.count, error);
}

/* ---- Making ---- */

/* A shape that was made from a model is drawn as that model. */
static bool dress(carom_scene *scene, carom_body handle, const vehicle_data *vehicle, carom_error *error) {
    carom_entity *entity = &scene->contents.entities.items[handle.slot];
    carom_made_shape *shape = carom_scene_made_shape(scene, vehicle->shape.thing);
    entity->hidden = !vehicle->chassis.visible;
    if (!shape) return true;
    entity->shape = vehicle->shape.thing;
    shape->bodies++;
    const carom_instance_desc look = {
        .model = shape->model,
        .body = handle,
        .scale = shape->scale,
        .color = entity->color,
        .tinted = carom_is_set(vehicle->chassis.color.x),
    };
    return !look.model || carom_scene_add_instance(scene, &look, error).generation != 0;
}

static carom_body add_vehicle(carom_scene *scene, const vehicle_data *vehicle, carom_error *error) {
    const struct chassis_data *chassis = &vehicle->chassis;
    const carom_made_shape *shape = carom_scene_made_shape(scene, vehicle->shape.thing);
    const carom_vehicle_desc desc = {
        .shape = shape ? shape->shape : NULL,
        .name = vehicle->name,
        .position = chassis->pose.position,
        .rotation = chassis->pose.rotation,
        .velocity = chassis->velocity,
        .angular_velocity = chassis->angular_velocity,
        .mass = chassis->mass,
        .tuning = tuning_of(vehicle),
        .controls = controls_of(vehicle),
    };
    return carom_scene_add_vehicle(scene, &desc, carom_is_set(chassis->color.x) ? &chassis->color : NULL, error);
}

static bool create(carom_making *making, const void *data, carom_thing *made) {
    const vehicle_data *vehicle = data;
    carom_world *world = making->world;
    carom_error *error = making->error;
    if (vehicle->route.count > 0 && vehicle->route_file) {
        return carom_making_fail(making, NULL, "has both a route and a route_file; give only one");
    }
    const carom_body handle = add_vehicle(making->scene, vehicle, error);
    if (handle.generation == 0) return false;
    *made = CAROM_THING(CAROM_KIND_VEHICLE, handle);
    if (dress(making->scene, handle, vehicle, error) && set_route(world, handle, vehicle, error) &&
        set_driver(world, handle, vehicle, error) && set_progress(world, handle, vehicle, error)) {
        return true;
    }
    carom_scene_remove_entity(making->scene, handle, NULL);
    return false;
}

/* ---- Reading ---- */

static bool read(const carom_scene *scene, carom_thing thing, void *data) {
    const carom_body handle = CAROM_HANDLE(carom_body, thing);
    carom_entity_info entity;
    carom_vehicle_info info;
    carom_route_info route;
    if (!carom_scene_get_entity(scene, handle, &entity, NULL) ||
        !carom_vehicle_get(scene->world, handle, &info, NULL) || !carom_route_get(scene->world, handle, &route, NULL)) {
        return false;
    }
    const carom_body_info *body = &entity.body;
    vehicle_data *vehicle = data;
    *vehicle = (vehicle_data){
        .name = body->name,
        .chassis = {body->pose, body->velocity, body->angular_velocity, body->mass.mass, entity.color, !entity.hidden},
        .shape.thing = scene->contents.entities.items[handle.slot].shape,
        .controls = info.controls,
        .brake = info.controls.brake > 0,
        .route = {route.points, route.point_count},
        .driver = route.driver,
        .tuning = info.tuning,
        .progress = route.progress,
        .speed = info.speed,
        .asleep = body->asleep,
        .body.thing = CAROM_THING(CAROM_KIND_BODY, handle),
    };
    carom_instance_desc look;
    if (carom_scene_get_instance(scene, entity.instance, &look, NULL) && !look.tinted) {
        vehicle->chassis.color.x = CAROM_UNSET;
    }
    if (!route.progress.lapping) vehicle->progress.lap_time = CAROM_UNSET;
    return true;
}

/* A lone waypoint is no route yet, and a file could not hold it. */
static bool capture(carom_capture *work, carom_thing thing, void *data, carom_error *error) {
    const carom_world *world = carom_capture_scene(work)->world;
    const carom_body handle = CAROM_HANDLE(carom_body, thing);
    vehicle_data *vehicle = data;
    if (vehicle->route.count < 2) vehicle->route = (carom_list){0};
    if (vehicle->shape.thing.kind != CAROM_KIND_NONE || carom_vehicle_is_standard(world, handle)) return true;
    vehicle->shape.id = carom_capture_shape(work, carom_body_shape(world, handle), error);
    return vehicle->shape.id != 0;
}

/* ---- Changing ---- */

static bool apply(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                  carom_error *error) {
    const vehicle_data *vehicle = data;
    const carom_body handle = CAROM_HANDLE(carom_body, thing);
    carom_world *world = scene->world;
    if (CAROM_CHANGED(changed, chassis)) {
        const carom_value value = carom_data_get(data, changed);
        return carom_thing_set(scene, CAROM_THING(CAROM_KIND_BODY, handle), changed->name, value, error);
    }
    if (CAROM_CHANGED(changed, controls) || CAROM_CHANGED(changed, brake)) {
        return carom_vehicle_set_controls(world, handle, controls_of(vehicle), error);
    }
    if (CAROM_CHANGED(changed, route) || CAROM_CHANGED(changed, route_file)) {
        return set_route(world, handle, vehicle, error);
    }
    if (CAROM_CHANGED(changed, driver)) return set_driver(world, handle, vehicle, error);
    if (CAROM_CHANGED(changed, tuning)) return carom_vehicle_set_tuning(world, handle, tuning_of(vehicle), error);
    if (CAROM_CHANGED(changed, progress)) return set_progress(world, handle, vehicle, error);
    return carom_refuse_change(changed, error);
}

static carom_thing next(const carom_scene *scene, carom_thing thing) {
    carom_body body = CAROM_HANDLE(carom_body, thing);
    if (carom_vehicle_count(scene->world) == 0) return (carom_thing){0};
    do {
        body = carom_scene_next_entity(scene, body);
    } while (body.generation != 0 && !carom_vehicle_exists(scene->world, body));
    return CAROM_THING(CAROM_KIND_VEHICLE, body);
}

const carom_kind_class carom_vehicle_kind = {
    .info = {.name = "vehicle", .section = "vehicles", CAROM_FIELDS(fields)},
    .next_is_by_age = true,
    .rivals = {"route", "route_file"},
    .create = create,
    .read = read,
    .apply = apply,
    .remove = carom_remove_as_entity,
    .next = next,
    .capture = capture,
};
