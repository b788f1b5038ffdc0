/* Point lights. */
#include "scene/scene.h"

typedef struct lamp_data {
    const char *name;
    carom_lamp lamp;
} lamp_data;

#define DATA lamp_data
/* clang-format off */
static const carom_field fields[] = {
    {CAROM_NAME_FIELD(name)},
    {CAROM_FIELD("position", VECTOR, lamp.position, "Where it is"), .unit = "m", .role = CAROM_ROLE_POSITION},
    {CAROM_FIELD("color", VECTOR, lamp.color, "Of its light"),
     .role = CAROM_ROLE_COLOR, .range = &carom_fraction, .initial.vector = {{1, 1, 1}}},
    {CAROM_FIELD("intensity", NUMBER, lamp.intensity, "At 1 m, where the sun is about 3"),
     .range = &carom_not_negative, .initial.number = 10},
    {CAROM_FIELD("range", NUMBER, lamp.range, "It lights nothing further away"),
     .unit = "m", .role = CAROM_ROLE_LENGTH, .range = &carom_positive, .initial.number = 15},
};
/* clang-format on */

/* The count of lamps if it is not there. */
static size_t index_of(const carom_scene *scene, carom_thing thing) {
    size_t index = 0;
    while (index < scene->contents.lamps.count &&
           !carom_thing_equal(scene->contents.lamp_handles.items[index], thing)) {
        index++;
    }
    return index;
}

static bool create(carom_making *making, const void *data, carom_thing *made) {
    const carom_contents *contents = &making->scene->contents;
    if (!carom_scene_add_lamp(making->scene, ((const lamp_data *)data)->lamp, making->error)) return false;
    *made = contents->lamp_handles.items[contents->lamps.count - 1];
    return true;
}

static bool read(const carom_scene *scene, carom_thing thing, void *data) {
    const size_t index = index_of(scene, thing);
    if (index == scene->contents.lamps.count) return false;
    ((lamp_data *)data)->lamp = scene->contents.lamps.items[index];
    return true;
}

static bool apply(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                  carom_error *error) {
    (void)changed;
    (void)error;
    scene->contents.lamps.items[index_of(scene, thing)] = ((const lamp_data *)data)->lamp;
    return true;
}

static bool remove_lamp(carom_scene *scene, carom_thing thing, carom_error *error) {
    return carom_scene_remove_lamp(scene, index_of(scene, thing), error);
}

static carom_thing next(const carom_scene *scene, carom_thing thing) {
    const size_t index = thing.generation == 0 ? 0 : index_of(scene, thing) + 1;
    return index < scene->contents.lamps.count ? scene->contents.lamp_handles.items[index] : (carom_thing){0};
}

const carom_kind_class carom_lamp_kind = {
    .info = {.name = "lamp", .section = "lamps", CAROM_FIELDS(fields)},
    .scene_keeps_name = true,
    .next_is_by_age = true,
    .create = create,
    .read = read,
    .apply = apply,
    .remove = remove_lamp,
    .next = next,
};
