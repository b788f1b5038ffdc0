#include <carom/driving.h>

#include "base/count.h"
#include "scene/scene.h"

carom_body carom_scene_add_vehicle(carom_scene *scene, const carom_vehicle_desc *desc, const vec3s *color,
                                   carom_error *error) {
    static const vec3s paints[] = {
        {{0.86f, 0.16f, 0.13f}}, {{0.13f, 0.4f, 0.86f}}, {{0.98f, 0.76f, 0.1f}},  {{0.13f, 0.62f, 0.36f}},
        {{0.96f, 0.46f, 0.1f}},  {{0.55f, 0.3f, 0.8f}},  {{0.92f, 0.93f, 0.95f}},
    };
    const vec3s *paint = &paints[carom_vehicle_count(scene->world) % CAROM_COUNT(paints)];
    const carom_entity_desc look = {.body.mass = desc->mass, .color = color ? color : paint};
    return carom_scene_adopt_body(scene, carom_vehicle_create(scene->world, desc, error), &look, error);
}

void carom_scene_set_input(carom_scene *scene, carom_scene_input input) {
    scene->contents.input = input;
}

carom_scene_input carom_scene_get_input(const carom_scene *scene) {
    return scene->contents.input;
}
