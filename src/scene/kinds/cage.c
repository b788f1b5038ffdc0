/* Cages. */
#include "scene/scene.h"

typedef struct cage_data {
    const char *name;
    carom_list particles;
    carom_link links[CAROM_CAGE_PARTICLES]; /* what `particles` holds once it is read */
    carom_pose pose;
} cage_data;

#define DATA cage_data
/* clang-format off */
static const carom_field fields[] = {
    {CAROM_NAME_FIELD(name)},
    {CAROM_FIELD("particles", LINKS, particles, "Eight corners, X changing fastest and then Y, and the centre"),
     .targets = CAROM_BIT(CAROM_KIND_PARTICLE), .required = true},
    {CAROM_FIELD("position", VECTOR, pose.position, "The middle of its corners"), .unit = "m", .reading = true},
    {CAROM_FIELD("rotation", ROTATION, pose.rotation, "The one that fits its corners best"), .reading = true},
};
/* clang-format on */

static bool create(carom_making *making, const void *data, carom_thing *made) {
    const carom_list *list = &((const cage_data *)data)->particles;
    if (list->count != CAROM_CAGE_PARTICLES) {
        return carom_making_fail(making, "particles", "is a list of %zu; it must be 8 corners and a centre",
                                 list->count);
    }
    carom_particle particles[CAROM_CAGE_PARTICLES];
    for (size_t i = 0; i < CAROM_CAGE_PARTICLES; i++) {
        particles[i] = CAROM_HANDLE(carom_particle, ((const carom_link *)list->items)[i].thing);
    }
    const carom_cage cage = carom_cage_create(making->world, particles, making->error);
    *made = CAROM_THING(CAROM_KIND_CAGE, cage);
    return cage.generation != 0;
}

static bool read(const carom_scene *scene, carom_thing thing, void *data) {
    carom_cage_info info;
    if (!carom_cage_get(scene->world, CAROM_HANDLE(carom_cage, thing), &info, NULL)) return false;
    cage_data *cage = data;
    for (size_t i = 0; i < CAROM_CAGE_PARTICLES; i++) {
        cage->links[i].thing = CAROM_THING(CAROM_KIND_PARTICLE, info.particles[i]);
    }
    cage->particles = (carom_list){cage->links, CAROM_CAGE_PARTICLES};
    cage->pose = info.pose;
    return true;
}

CAROM_LIVES_IN_WORLD(CAGE, cage)

const carom_kind_class carom_cage_kind = {
    .info = {.name = "cage", .section = "cages", CAROM_FIELDS(fields), .structural = true},
    .scene_keeps_name = true,
    .create = create,
    .read = read,
    .apply = carom_apply_nothing,
    .remove = remove_from_world,
    .next = next_in_world,
};
