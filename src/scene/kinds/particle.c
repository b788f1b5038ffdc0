/* Particles. */
#include "geometry/vector.h"
#include "scene/scene.h"

typedef struct particle_data {
    carom_particle_desc desc;
    carom_link body;
    versors rotation;
    vec3s reaction, momentum;
    float speed, kinetic_energy;
    bool asleep;
} particle_data;

#define DATA particle_data
/* clang-format off */
static const carom_field fields[] = {
    {CAROM_NAME_FIELD(desc.name)},
    {CAROM_FIELD("position", VECTOR, desc.position, "Of its centre"), .unit = "m", .role = CAROM_ROLE_POSITION},
    {CAROM_FIELD("velocity", VECTOR, desc.velocity, "How it is moving"), .unit = "m/s", .role = CAROM_ROLE_VELOCITY},
    {CAROM_FIELD("mass", NUMBER, desc.mass, "Sticks have none of their own"),
     .unit = "kg", .range = &carom_positive, .initial.number = CAROM_DEFAULT_PARTICLE_MASS},
    {CAROM_FIELD("radius", NUMBER, desc.radius, "For collisions"),
     .unit = "m", .role = CAROM_ROLE_LENGTH, .range = &carom_positive, .initial.number = CAROM_DEFAULT_PARTICLE_RADIUS},
    {CAROM_FIELD("pinned", BOOL, desc.pinned, "Nothing moves it: it keeps the velocity that it is given")},
    {CAROM_FIELD("body", LINK, body, "It is fastened to this body where it stands"), .targets = CAROM_BIT(CAROM_KIND_BODY)},
    {CAROM_FIELD("friction", NUMBER, desc.friction, "A pair uses the square root of the product"),
     .range = &carom_not_negative, .initial.number = CAROM_DEFAULT_FRICTION},
    {CAROM_FIELD("drag", NUMBER, desc.drag, "The rate at which its velocity decays"),
     .unit = "1/s", .range = &carom_not_negative},
    {CAROM_FIELD("charge", NUMBER, desc.charge, "For the magnetic force"), .advanced = true},
    CAROM_FILTER_FIELDS(desc.filter),
    {CAROM_FIELD("rotation", ROTATION, rotation, "How its sticks have turned since they were placed"), .reading = true},
    {CAROM_FIELD("reaction", VECTOR, reaction, "The force with which its pin or its body holds it"),
     .unit = "N", .reading = true},
    {CAROM_FIELD("asleep", BOOL, asleep, "At rest, and not being simulated"), .reading = true},
    {CAROM_FIELD("speed", NUMBER, speed, "The size of its velocity"), .unit = "m/s", .reading = true},
    {CAROM_FIELD("kinetic_energy", NUMBER, kinetic_energy, "Of its motion"), .unit = "J", .reading = true},
    {CAROM_FIELD("momentum", VECTOR, momentum, "Mass times velocity"), .unit = "kg m/s", .reading = true},
};
/* clang-format on */

static carom_particle_desc desc_of(const particle_data *particle) {
    carom_particle_desc desc = particle->desc;
    desc.body = CAROM_HANDLE(carom_body, particle->body.thing);
    return desc;
}

static bool create(carom_making *making, const void *data, carom_thing *made) {
    const carom_particle_desc desc = desc_of(data);
    const carom_particle particle = carom_particle_create(making->world, &desc, making->error);
    *made = CAROM_THING(CAROM_KIND_PARTICLE, particle);
    return particle.generation != 0;
}

static bool read(const carom_scene *scene, carom_thing thing, void *data) {
    carom_particle_info info;
    if (!carom_particle_get(scene->world, CAROM_HANDLE(carom_particle, thing), &info, NULL)) return false;
    particle_data *particle = data;
    *particle = (particle_data){
        .desc = info.desc,
        .reaction = info.reaction,
        .momentum = v3_scale(info.desc.velocity, info.desc.mass),
        .speed = v3_length(info.desc.velocity),
        .kinetic_energy = 0.5f * info.desc.mass * v3_length2(info.desc.velocity),
        .asleep = info.asleep,
    };
    if (info.desc.body.generation != 0) particle->body.thing = CAROM_THING(CAROM_KIND_BODY, info.desc.body);
    return true;
}

/* Its rotation takes a fit to all its sticks. */
static void read_costly(const carom_scene *scene, carom_thing thing, const carom_field *wanted, void *data) {
    if (!CAROM_CHANGED(wanted, rotation)) return;
    ((particle_data *)data)->rotation = carom_particle_rotation(scene->world, CAROM_HANDLE(carom_particle, thing));
}

static bool apply(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                  carom_error *error) {
    (void)changed;
    const carom_particle_desc desc = desc_of(data);
    return carom_particle_set(scene->world, CAROM_HANDLE(carom_particle, thing), &desc, error);
}

static carom_thing find(const carom_scene *scene, const char *name) {
    const carom_particle particle = carom_particle_find(scene->world, name);
    return CAROM_THING(CAROM_KIND_PARTICLE, particle);
}

CAROM_LIVES_IN_WORLD(PARTICLE, particle)

const carom_kind_class carom_particle_kind = {
    .info = {.name = "particle", .section = "particles", CAROM_FIELDS(fields), .structural = true},
    .create = create,
    .read = read,
    .read_costly = read_costly,
    .apply = apply,
    .remove = remove_from_world,
    .next = next_in_world,
    .find = find,
};
