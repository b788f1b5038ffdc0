/* Hooks that several kinds share. */
#include "scene/kinds/kind.h"

bool carom_refuse_change(const carom_field *field, carom_error *error) {
    return carom_fail(error, CAROM_ERROR_INVALID, "%s cannot change in a running scene; remove it and make another",
                      field->name);
}

bool carom_apply_nothing(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                         carom_error *error) {
    (void)scene;
    (void)thing;
    (void)data;
    return carom_refuse_change(changed, error);
}

bool carom_remove_as_entity(carom_scene *scene, carom_thing thing, carom_error *error) {
    return carom_scene_remove_entity(scene, CAROM_HANDLE(carom_body, thing), error);
}
