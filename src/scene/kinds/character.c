/* Characters. A character's handle is that of its body, which is an entity. */
#include "geometry/vector.h"
#include "scene/kinds/look.h"
#include "scene/live/live.h"

typedef struct character_data {
    const char *name;
    vec3s position, walk, flight;
    vec3s facing; /* may be unset */
    bool jump;
    carom_physique physique;
    carom_filter filter;
    vec3s color; /* may be unset */
    bool visible;
    carom_look_data model;

    bool grounded;
    carom_link ground;
    vec3s velocity;
    float speed;
} character_data;

static const carom_range below_upright = {0, 1.57, false, "from 0 to 1.57, in radians"};

#define DATA character_data
/* clang-format off */
static const carom_field fields[] = {
    {CAROM_NAME_FIELD(name)},
    {CAROM_FIELD("position", VECTOR, position, "Of its feet"), .unit = "m", .role = CAROM_ROLE_POSITION},
    {CAROM_FIELD("walk", VECTOR, walk, "A velocity to keep up, over whatever it stands on; Y is ignored"),
     .unit = "m/s", .role = CAROM_ROLE_DIRECTION},
    {CAROM_FIELD("facing", VECTOR, facing, "Left out, the way that it walks, or else -Z"),
     .role = CAROM_ROLE_DIRECTION, .optional = true},
    {CAROM_FIELD("height", NUMBER, physique.height, "At least twice the radius"),
     .unit = "m", .role = CAROM_ROLE_LENGTH, .range = &carom_positive, .initial.number = 1.8f},
    {CAROM_FIELD("radius", NUMBER, physique.radius, "Of its capsule"),
     .unit = "m", .role = CAROM_ROLE_LENGTH, .range = &carom_positive, .initial.number = 0.3f},
    {CAROM_FIELD("step_height", NUMBER, physique.step_height, "The highest step that it climbs"),
     .unit = "m", .role = CAROM_ROLE_LENGTH, .range = &carom_not_negative, .initial.number = 0.3f},
    {CAROM_FIELD("max_slope", NUMBER, physique.max_slope, "The steepest ground that it stands on"),
     .unit = "rad", .role = CAROM_ROLE_ANGLE, .range = &below_upright, .initial.number = 0.785f},
    {CAROM_FIELD("mass", NUMBER, physique.mass, "With which it weighs on what it stands on"),
     .unit = "kg", .range = &carom_positive, .initial.number = 80},
    {CAROM_FIELD("strength", NUMBER, physique.strength, "The most with which it pushes"),
     .unit = "N", .range = &carom_not_negative, .initial.number = 500},
    {CAROM_FIELD("jump_speed", NUMBER, physique.jump_speed, "With which it leaves the ground"),
     .unit = "m/s", .range = &carom_not_negative, .initial.number = 4.5f},
    {CAROM_FIELD("flight", VECTOR, flight, "The velocity that it keeps in the air, on top of its walk"),
     .unit = "m/s", .role = CAROM_ROLE_VELOCITY, .advanced = true},
    {CAROM_FIELD("jump", BOOL, jump, "It jumps, if it has ground within a tenth of a second"), .advanced = true},
    CAROM_FILTER_FIELDS(filter),
    {CAROM_FIELD("visible", BOOL, visible, "Whether it is drawn"), .initial.flag = true, .advanced = true},
    {CAROM_FIELD("color", VECTOR, color, "Of its suit, or a tint for its model"),
     .role = CAROM_ROLE_COLOR, .range = &carom_fraction, .optional = true},
    {CAROM_FIELD("model.file", PATH, model.file, "A model to draw in place of the standard figure"), .required = true},
    {CAROM_FIELD("model.up", CHOICE, model.up, "The axis of the file that is turned to point up"),
     .choices = carom_up_axis_names, .advanced = true},
    {CAROM_FIELD("model.position", VECTOR, model.pose.position, "From its feet, with -Z ahead"),
     .unit = "m", .role = CAROM_ROLE_LENGTH, .advanced = true},
    {CAROM_FIELD("model.rotation", ROTATION, model.pose.rotation, "That makes the model face -Z"), .advanced = true},
    {CAROM_FIELD("model.scale", VECTOR, model.scale, "Along the model's axes"),
     .role = CAROM_ROLE_SCALE, .range = &carom_positive, .initial.vector = {{1, 1, 1}}, .advanced = true},

    {CAROM_FIELD("grounded", BOOL, grounded, "Whether it stands on something"), .reading = true},
    {CAROM_FIELD("ground", LINK, ground, "What it stands on"), .reading = true,
     .targets = CAROM_BIT(CAROM_KIND_BODY) | CAROM_BIT(CAROM_KIND_PARTICLE) | CAROM_BIT(CAROM_KIND_STICK) |
                CAROM_BIT(CAROM_KIND_CHARACTER) | CAROM_BIT(CAROM_KIND_VEHICLE)},
    {CAROM_FIELD("velocity", VECTOR, velocity, "Over the last step"), .unit = "m/s", .reading = true},
    {CAROM_FIELD("speed", NUMBER, speed, "Over the last step"), .unit = "m/s", .reading = true},
};
/* clang-format on */

/* ---- Making ---- */

static bool dress(carom_scene *scene, carom_body handle, const character_data *character, carom_error *error) {
    carom_look_data model = character->model;
    model.color = character->color;
    const carom_instance_desc look = model.file ? carom_look_load(scene, &model, error) : (carom_instance_desc){0};
    if ((model.file && !look.model) || !carom_scene_dress_character(scene, handle, &look, error)) return false;
    carom_entity *entity = &scene->contents.entities.items[handle.slot];
    entity->hidden = !character->visible;
    if (carom_is_set(character->color.x)) entity->color = character->color;
    return true;
}

static bool face(carom_scene *scene, carom_body handle, const character_data *character, carom_error *error) {
    return !carom_is_set(character->facing.x) || carom_scene_face_character(scene, handle, character->facing, error);
}

static bool jump(carom_scene *scene, carom_body handle, const character_data *character, carom_error *error) {
    return !character->jump || carom_character_jump(scene->world, handle, error);
}

static bool create(carom_making *making, const void *data, carom_thing *made) {
    const character_data *character = data;
    carom_scene *scene = making->scene;
    carom_error *error = making->error;
    const carom_character_desc desc = {
        .name = character->name,
        .position = character->position,
        .walk = character->walk,
        .flight = character->flight,
        .physique = &character->physique,
        .filter = &character->filter,
    };
    const carom_body handle = carom_scene_add_character(scene, &desc, NULL, error);
    if (handle.generation == 0) return false;
    *made = CAROM_THING(CAROM_KIND_CHARACTER, handle);
    if (face(scene, handle, character, error) && jump(scene, handle, character, error)) {
        if (dress(scene, handle, character, error)) return true;
        making->at_field = "model.file";
    }
    carom_scene_remove_entity(scene, handle, NULL);
    return false;
}

/* ---- Reading ---- */

static void read_model(const carom_scene *scene, const carom_gait *gait, carom_instance instance,
                       character_data *character) {
    carom_instance_desc look;
    character->model = (carom_look_data){.pose.rotation = quat_identity(), .scale = v3_all(1)};
    if (!carom_scene_get_instance(scene, instance, &look, NULL)) return;
    character->model = carom_look_of(&look);
    character->model.pose = gait->model_pose;
    character->color = character->model.color;
}

static bool read(const carom_scene *scene, carom_thing thing, void *data) {
    const carom_body handle = CAROM_HANDLE(carom_body, thing);
    const carom_gait *gait = carom_scene_find_gait(scene, handle, NULL);
    carom_entity_info entity;
    carom_character_info info;
    if (!gait || !carom_scene_get_entity(scene, handle, &entity, NULL) ||
        !carom_character_get(scene->world, handle, &info, NULL)) {
        return false;
    }
    character_data *character = data;
    *character = (character_data){
        .name = entity.body.name,
        .position = info.position,
        .walk = info.walk,
        .flight = info.flight,
        .facing = gait->now.facing,
        .jump = info.jumping,
        .physique = info.physique,
        .filter = entity.body.filter,
        .color = entity.color,
        .visible = !entity.hidden,
        .grounded = info.grounded,
        .ground.thing = carom_thing_met(scene, info.ground, info.spot.stick, info.spot.particle),
        .velocity = info.velocity,
        .speed = v3_length(info.velocity),
    };
    read_model(scene, gait, entity.instance, character);
    return true;
}

/* ---- Changing ---- */

static bool apply(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                  carom_error *error) {
    const character_data *character = data;
    const carom_body handle = CAROM_HANDLE(carom_body, thing);
    carom_world *world = scene->world;
    if (CAROM_CHANGED(changed, name)) return carom_refuse_change(changed, error);
    if (CAROM_CHANGED(changed, walk)) return carom_character_set_walk(world, handle, character->walk, error);
    if (CAROM_CHANGED(changed, flight)) return carom_character_set_flight(world, handle, character->flight, error);
    if (CAROM_CHANGED(changed, filter)) return carom_body_set_filter(world, handle, character->filter, error);
    if (CAROM_CHANGED(changed, facing)) return face(scene, handle, character, error);
    if (CAROM_CHANGED(changed, jump)) return jump(scene, handle, character, error);
    if (CAROM_CHANGED(changed, position)) {
        return carom_character_set_position(world, handle, character->position, error);
    }
    if (!CAROM_CHANGED(changed, physique)) return dress(scene, handle, character, error);
    if (!carom_character_set_physique(world, handle, character->physique, error)) return false;
    carom_gait_place_model(scene, carom_scene_find_gait(scene, handle, NULL), &character->physique);
    return true;
}

static carom_thing next(const carom_scene *scene, carom_thing thing) {
    carom_body body = CAROM_HANDLE(carom_body, thing);
    if (scene->contents.gaits.count == 0) return (carom_thing){0};
    do {
        body = carom_scene_next_entity(scene, body);
    } while (body.generation != 0 && scene->contents.entities.items[body.slot].gait == 0);
    return CAROM_THING(CAROM_KIND_CHARACTER, body);
}

const carom_kind_class carom_character_kind = {
    .info = {.name = "character", .section = "characters", CAROM_FIELDS(fields)},
    .next_is_by_age = true,
    .create = create,
    .read = read,
    .apply = apply,
    .remove = carom_remove_as_entity,
    .next = next,
};
