/* Bodies, as the scene's entities, with the models that they carry. */
#include "geometry/vector.h"
#include "scene/kinds/look.h"
#include "scene/live/live.h"

typedef struct body_data {
    const char *name;
    carom_body_type type;
    carom_link shape;
    carom_pose pose;
    vec3s velocity, angular_velocity;
    carom_mass mass; /* each part may be unset */
    float density;   /* may be unset */
    carom_material material;
    carom_damping damping;
    carom_filter filter;
    float charge;
    bool sensor, visible;
    vec3s color; /* may be unset */
    carom_region_type bounds;
    carom_look_data model;

    bool asleep;
    float speed, kinetic_energy;
    vec3s momentum, angular_momentum;
} body_data;

#define DATA body_data
/* clang-format off */
static const carom_field fields[] = {
    {CAROM_NAME_FIELD(name)},
    {CAROM_FIELD("type", CHOICE, type, "Moved by forces, fixed, or keeping its velocity whatever it meets"),
     CAROM_CHOICES("dynamic", "static", "kinematic")},
    {CAROM_FIELD("shape", LINK, shape, "What it collides as"), .targets = CAROM_BIT(CAROM_KIND_SHAPE), .required = true},
    {CAROM_FIELD("position", VECTOR, pose.position, "Of the shape's origin"), .unit = "m", .role = CAROM_ROLE_POSITION},
    {CAROM_FIELD("rotation", ROTATION, pose.rotation, "How it is turned"), .role = CAROM_ROLE_ROTATION},
    {CAROM_FIELD("velocity", VECTOR, velocity, "Of its centre of mass"), .unit = "m/s", .role = CAROM_ROLE_VELOCITY},
    {CAROM_FIELD("angular_velocity", VECTOR, angular_velocity, "In world axes"), .unit = "rad/s", .role = CAROM_ROLE_AXIS},
    {CAROM_FIELD("mass", NUMBER, mass.mass, "Left out, it follows from the density"),
     .unit = "kg", .range = &carom_positive, .optional = true},
    {CAROM_FIELD("density", NUMBER, density, "In place of a mass; left out, 1000"),
     .unit = "kg/m^3", .range = &carom_positive, .optional = true},
    {CAROM_FIELD("center_of_mass", VECTOR, mass.center, "In the shape's frame; left out, the shape's own"),
     .unit = "m", .role = CAROM_ROLE_LENGTH, .optional = true, .advanced = true},
    {CAROM_FIELD("inertia", MATRIX, mass.inertia, "About the centre of mass; left out, the shape's own"),
     .unit = "kg m^2", .optional = true, .advanced = true},
    {CAROM_FIELD("friction", NUMBER, material.friction, "A pair uses the square root of the product"),
     .range = &carom_not_negative, .initial.number = CAROM_DEFAULT_FRICTION},
    {CAROM_FIELD("restitution", NUMBER, material.restitution, "How much it bounces; a pair uses the larger"),
     .range = &carom_fraction},
    {CAROM_FIELD("rolling_resistance", NUMBER, material.rolling_resistance, "Torque over normal force and radius"),
     .range = &carom_not_negative, .advanced = true},
    {CAROM_FIELD("linear_damping", NUMBER, damping.linear, "The rate at which its velocity decays"),
     .unit = "1/s", .range = &carom_not_negative, .advanced = true},
    {CAROM_FIELD("angular_damping", NUMBER, damping.angular, "The rate at which its spin decays"),
     .unit = "1/s", .range = &carom_not_negative, .advanced = true},
    {CAROM_FIELD("charge", NUMBER, charge, "For the magnetic force"), .advanced = true},
    CAROM_FILTER_FIELDS(filter),
    {CAROM_FIELD("sensor", BOOL, sensor, "It reports overlaps and pushes nothing"), .advanced = true},
    {CAROM_FIELD("visible", BOOL, visible, "Off, it is an invisible wall"), .initial.flag = true},
    {CAROM_FIELD("color", VECTOR, color, "Of its shape, or a tint for its model"),
     .role = CAROM_ROLE_COLOR, .range = &carom_fraction, .optional = true},
    {CAROM_FIELD("bounds", CHOICE, bounds, "The bounding region that its model uses"),
     .choices = carom_region_names, .advanced = true},
    {CAROM_FIELD("model.file", PATH, model.file, "A model to draw in place of the shape"), .required = true},
    {CAROM_FIELD("model.up", CHOICE, model.up, "The axis of the file that is turned to point up"),
     .choices = carom_up_axis_names, .advanced = true},
    {CAROM_FIELD("model.position", VECTOR, model.pose.position, "In the shape's frame"),
     .unit = "m", .role = CAROM_ROLE_LENGTH, .advanced = true},
    {CAROM_FIELD("model.rotation", ROTATION, model.pose.rotation, "In the shape's frame"), .advanced = true},
    {CAROM_FIELD("model.scale", VECTOR, model.scale, "Along the model's axes"),
     .role = CAROM_ROLE_SCALE, .range = &carom_positive, .initial.vector = {{1, 1, 1}}, .advanced = true},
    {CAROM_FIELD("model.color", VECTOR, model.color, "A tint, unless the body gives one"),
     .role = CAROM_ROLE_COLOR, .range = &carom_fraction, .optional = true, .advanced = true},
    {CAROM_FIELD("model.bounds", CHOICE, model.bounds, "Its bounding region, unless the body gives one"),
     .choices = carom_region_names, .advanced = true},
    {CAROM_FIELD("asleep", BOOL, asleep, "At rest, and not being simulated"), .reading = true},
    {CAROM_FIELD("speed", NUMBER, speed, "Of its centre of mass"), .unit = "m/s", .reading = true},
    {CAROM_FIELD("kinetic_energy", NUMBER, kinetic_energy, "Of its motion and its spin"), .unit = "J", .reading = true},
    {CAROM_FIELD("momentum", VECTOR, momentum, "Mass times velocity"), .unit = "kg m/s", .reading = true},
    {CAROM_FIELD("angular_momentum", VECTOR, angular_momentum, "About its centre of mass"),
     .unit = "kg m^2/s", .reading = true},
};
/* clang-format on */

static const carom_mass unset_mass = {.mass = CAROM_UNSET, .center.x = CAROM_UNSET, .inertia.m00 = CAROM_UNSET};
static const carom_look_data no_model = {.pose.rotation.w = 1, .scale = {{1, 1, 1}}, .color.x = CAROM_UNSET};

/* ---- Making ---- */

/* The shape's own distribution, with whichever parts of it are given. */
static carom_mass complete_distribution(const body_data *body, const carom_shape *shape) {
    carom_mass result = carom_shape_mass(shape, carom_is_set(body->density) ? body->density : CAROM_DEFAULT_DENSITY);
    if (carom_is_set(body->mass.mass)) {
        for (int i = 0; i < 3 && result.mass > 0; i++) {
            result.inertia.col[i] = v3_scale(result.inertia.col[i], body->mass.mass / result.mass);
        }
        result.mass = body->mass.mass;
    }
    if (carom_is_set(body->mass.center.x)) result.center = body->mass.center;
    if (carom_is_set(body->mass.inertia.m00)) result.inertia = body->mass.inertia;
    return result;
}

static carom_body add_entity(carom_scene *scene, const body_data *body, carom_shape *shape, carom_error *error) {
    carom_entity_desc desc = {.color = carom_is_set(body->color.x) ? &body->color : NULL, .hidden = !body->visible};
    desc.body = (carom_body_desc){
        .shape = shape,
        .type = body->type,
        .name = body->name,
        .position = body->pose.position,
        .rotation = body->pose.rotation,
        .velocity = body->velocity,
        .angular_velocity = body->angular_velocity,
        .material = &body->material,
        .filter = &body->filter,
        .damping = body->damping,
        .charge = body->charge,
        .sensor = body->sensor,
    };
    carom_mass distribution;
    if (carom_is_set(body->mass.center.x) || carom_is_set(body->mass.inertia.m00)) {
        distribution = complete_distribution(body, shape);
        desc.body.distribution = &distribution;
    } else {
        desc.body.mass = carom_or_zero(body->mass.mass);
        desc.body.density = carom_or_zero(body->density);
    }
    return carom_scene_add_entity(scene, &desc, error);
}

/* A body is drawn as the model that it names, or else as the one that its shape was made from. */
static bool choose_look(carom_scene *scene, const body_data *body, carom_instance_desc *look, carom_error *error) {
    const carom_made_shape *shape = carom_scene_made_shape(scene, body->shape.thing);
    *look = shape ? (carom_instance_desc){.model = shape->model, .scale = shape->scale} : (carom_instance_desc){0};
    if (body->model.file) *look = carom_look_load(scene, &body->model, error);
    if (body->bounds != CAROM_REGION_AABB) look->bounds = body->bounds;
    if (carom_is_set(body->color.x)) {
        look->color = body->color;
        look->tinted = true;
    }
    return look->model || !body->model.file;
}

static bool wear(carom_scene *scene, carom_body body, carom_instance_desc look, carom_error *error) {
    carom_scene_remove_instance(scene, scene->contents.entities.items[body.slot].instance, NULL);
    look.body = body;
    return !look.model || carom_scene_add_instance(scene, &look, error).generation != 0;
}

static void use_shape(carom_scene *scene, carom_entity *entity, carom_thing shape) {
    carom_scene_made_shape(scene, shape)->bodies++;
    carom_scene_let_go_of_shape(scene, entity->shape);
    entity->shape = shape;
}

static bool create(carom_making *making, const void *data, carom_thing *made) {
    const body_data *body = data;
    carom_scene *scene = making->scene;
    if (carom_is_set(body->mass.mass) && carom_is_set(body->density)) {
        return carom_making_fail(making, NULL, "has both a mass and a density; give only one");
    }
    carom_instance_desc look;
    if (!choose_look(scene, body, &look, making->error)) {
        making->at_field = "model.file";
        return false;
    }
    carom_shape *shape = carom_scene_made_shape(scene, body->shape.thing)->shape;
    const carom_body handle = add_entity(scene, body, shape, making->error);
    if (handle.generation == 0) return false;
    if (!wear(scene, handle, look, making->error)) {
        carom_scene_remove_entity(scene, handle, NULL);
        return false;
    }
    use_shape(scene, &scene->contents.entities.items[handle.slot], body->shape.thing);
    *made = CAROM_THING(CAROM_KIND_BODY, handle);
    return true;
}

/* ---- Reading ---- */

static bool same_vector(vec3s a, vec3s b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool same_mass(const carom_mass *a, const carom_mass *b) {
    return a->mass == b->mass && same_vector(a->center, b->center) &&
           same_vector(a->inertia.col[0], b->inertia.col[0]) && same_vector(a->inertia.col[1], b->inertia.col[1]) &&
           same_vector(a->inertia.col[2], b->inertia.col[2]);
}

/* Whether the shape alone says to draw this. */
static bool is_implied(const carom_instance_desc *look, const carom_made_shape *shape) {
    const versors turn = look->pose.rotation;
    return shape && look->model == shape->model && same_vector(look->scale, shape->scale) &&
           v3_is_zero(look->pose.position) && v3_is_zero(v3(turn.x, turn.y, turn.z));
}

static void read_look(const carom_scene *scene, const carom_entity *entity, body_data *body) {
    body->visible = !entity->hidden;
    body->color = same_vector(entity->color, CAROM_DEFAULT_COLOR) ? v3_all(CAROM_UNSET) : entity->color;
    body->model = no_model;
    if (entity->instance.generation == 0) return;
    const carom_instance_desc *look = &scene->contents.instances.items[entity->instance.slot];
    body->color = look->tinted ? look->color : v3_all(CAROM_UNSET);
    body->bounds = look->bounds;
    if (is_implied(look, carom_scene_made_shape(scene, body->shape.thing))) return;
    body->model = carom_look_of(look);
    body->model.color = no_model.color;
    body->model.bounds = no_model.bounds;
}

static bool read(const carom_scene *scene, carom_thing thing, void *data) {
    const carom_body handle = CAROM_HANDLE(carom_body, thing);
    const carom_entity *entity = carom_scene_find_entity(scene, handle, NULL);
    carom_body_info info;
    if (!entity || !carom_body_get(scene->world, handle, &info, NULL)) return false;
    body_data *body = data;
    *body = (body_data){
        .name = info.name,
        .type = info.type,
        .pose = info.pose,
        .velocity = info.velocity,
        .angular_velocity = info.angular_velocity,
        .mass = info.mass,
        .density = entity->given_density > 0 ? entity->given_density : CAROM_UNSET,
        .material = info.material,
        .damping = info.damping,
        .filter = info.filter,
        .charge = info.charge,
        .sensor = info.sensor,
        .asleep = info.asleep,
        .speed = v3_length(info.velocity),
        .kinetic_energy = carom_body_kinetic_energy(scene->world, handle),
        .momentum = v3_scale(info.velocity, info.type == CAROM_BODY_DYNAMIC ? info.mass.mass : 0),
        .angular_momentum = carom_body_angular_momentum(scene->world, handle),
    };
    const carom_made_shape *shape = carom_scene_made_shape(scene, entity->shape);
    if (shape && shape->shape == info.shape) body->shape.thing = entity->shape;
    read_look(scene, entity, body);
    return true;
}

static carom_mass mass_as_given(const carom_entity *entity, const carom_shape *shape) {
    if (entity->given_mass > 0) return carom_mass_scaled(carom_shape_mass(shape, 1), entity->given_mass);
    return carom_shape_mass(shape, entity->given_density > 0 ? entity->given_density : CAROM_DEFAULT_DENSITY);
}

/* While a body has the mass that it was made with, saving the figures that were given reproduces it to the bit. */
static bool capture(carom_capture *work, carom_thing thing, void *data, carom_error *error) {
    const carom_scene *scene = carom_capture_scene(work);
    const carom_entity *entity = &scene->contents.entities.items[thing.slot];
    body_data *body = data;
    const carom_shape *shape = carom_body_shape(scene->world, CAROM_HANDLE(carom_body, thing));
    const carom_mass given = mass_as_given(entity, shape);
    const bool as_given = same_mass(&body->mass, &given);
    const bool is_solid = body->mass.inertia.m00 > 0; /* a mesh has no inertia to write */
    if (as_given || !is_solid) {
        body->mass = unset_mass;
        if (entity->given_mass > 0) body->mass.mass = entity->given_mass;
    }
    if (carom_is_set(body->mass.mass)) body->density = CAROM_UNSET;

    if (body->shape.thing.kind != CAROM_KIND_NONE) return true;
    body->shape.id = carom_capture_shape(work, shape, error);
    return body->shape.id != 0;
}

/* ---- Changing ---- */

static bool apply_mass(carom_scene *scene, carom_body handle, body_data body, const carom_field *changed,
                       carom_error *error) {
    if (CAROM_CHANGED(changed, mass.mass) && carom_is_set(body.mass.mass)) {
        if (!carom_body_set_mass(scene->world, handle, body.mass.mass, error)) return false;
        scene->contents.entities.items[handle.slot].given_density = 0;
        return true;
    }
    const bool by_density = CAROM_CHANGED(changed, density) || CAROM_CHANGED(changed, mass.mass);
    if (by_density) body.mass = unset_mass;
    const carom_mass mass = complete_distribution(&body, carom_body_shape(scene->world, handle));
    if (!carom_body_set_distribution(scene->world, handle, &mass, error)) return false;
    if (by_density) scene->contents.entities.items[handle.slot].given_density = carom_or_zero(body.density);
    return true;
}

static bool apply_look(carom_scene *scene, carom_body handle, const body_data *body, const carom_field *changed,
                       carom_error *error) {
    carom_entity *entity = &scene->contents.entities.items[handle.slot];
    carom_instance_desc look;
    if (!choose_look(scene, body, &look, error)) return false;
    if (CAROM_CHANGED(changed, shape)) {
        carom_shape *shape = carom_scene_made_shape(scene, body->shape.thing)->shape;
        if (!carom_body_set_shape(scene->world, handle, shape, error)) return false;
        use_shape(scene, entity, body->shape.thing);
    }
    entity->color = carom_is_set(body->color.x) ? body->color : CAROM_DEFAULT_COLOR;
    entity->hidden = !body->visible;
    return wear(scene, handle, look, error);
}

static bool apply(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                  carom_error *error) {
    const body_data *body = data;
    const carom_body handle = CAROM_HANDLE(carom_body, thing);
    carom_world *world = scene->world;
    if (CAROM_CHANGED(changed, name) || CAROM_CHANGED(changed, sensor)) return carom_refuse_change(changed, error);
    if (CAROM_CHANGED(changed, type)) return carom_body_set_type(world, handle, body->type, error);
    if (CAROM_CHANGED(changed, pose)) return carom_body_set_pose(world, handle, body->pose, error);
    if (CAROM_CHANGED(changed, material)) return carom_body_set_material(world, handle, body->material, error);
    if (CAROM_CHANGED(changed, damping)) return carom_body_set_damping(world, handle, body->damping, error);
    if (CAROM_CHANGED(changed, filter)) return carom_body_set_filter(world, handle, body->filter, error);
    if (CAROM_CHANGED(changed, charge)) return carom_body_set_charge(world, handle, body->charge, error);
    if (CAROM_CHANGED(changed, velocity) || CAROM_CHANGED(changed, angular_velocity)) {
        return carom_body_set_velocity(world, handle, body->velocity, body->angular_velocity, error);
    }
    if (CAROM_CHANGED(changed, mass) || CAROM_CHANGED(changed, density)) {
        return apply_mass(scene, handle, *body, changed, error);
    }
    return apply_look(scene, handle, body, changed, error);
}

/* A chassis can be read and changed as a body, but is listed as a vehicle; likewise a character. */
static carom_thing next(const carom_scene *scene, carom_thing thing) {
    carom_body body = CAROM_HANDLE(carom_body, thing);
    do {
        body = carom_scene_next_entity(scene, body);
    } while (carom_thing_of_body(scene, body).kind != CAROM_KIND_BODY);
    return CAROM_THING(CAROM_KIND_BODY, body);
}

const carom_kind_class carom_body_kind = {
    .info = {.name = "body", .section = "bodies", CAROM_FIELDS(fields)},
    .next_is_by_age = true,
    .rivals = {"mass", "density"},
    .create = create,
    .read = read,
    .apply = apply,
    .remove = carom_remove_as_entity,
    .next = next,
    .capture = capture,
};
