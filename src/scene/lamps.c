#include <string.h>

#include "base/error.h"
#include "geometry/vector.h"
#include "scene/scene.h"

static bool lamp_slot_is_taken(const carom_contents *contents, uint32_t slot) {
    for (size_t i = 0; i < contents->lamp_handles.count; i++) {
        if (contents->lamp_handles.items[i].slot == slot) return true;
    }
    return false;
}

bool carom_scene_add_lamp(carom_scene *scene, carom_lamp lamp, carom_error *error) {
    if (!v3_finite(lamp.position) || !v3_finite(lamp.color)) {
        return carom_fail(error, CAROM_ERROR_INVALID, "a lamp's position and colour must be finite");
    }
    if (!isfinite(lamp.intensity) || !isfinite(lamp.range) || lamp.intensity < 0 || lamp.range <= 0) {
        return carom_fail(error, CAROM_ERROR_INVALID, "a lamp needs an intensity of 0 or more and a range above 0");
    }
    carom_contents *contents = &scene->contents;
    if (!carom_reserve_more(&scene->heap, &contents->lamp_handles, 1) ||
        !carom_add_item(&scene->heap, &contents->lamps, lamp)) {
        return carom_fail_memory(error, "adding a lamp");
    }
    carom_thing handle = {CAROM_KIND_LAMP, (uint32_t)contents->lamp_handles.count, ++contents->lamps_made};
    while (lamp_slot_is_taken(contents, handle.slot)) {
        handle.slot--;
    }
    carom_append(&contents->lamp_handles, handle);
    return true;
}

bool carom_scene_remove_lamp(carom_scene *scene, size_t index, carom_error *error) {
    const size_t count = scene->contents.lamps.count;
    if (index >= count) return carom_fail(error, CAROM_ERROR_STALE, "there is no lamp %zu among %zu", index, count);
    carom_lamp *lamp = &scene->contents.lamps.items[index];
    memmove(lamp, lamp + 1, (count - index - 1) * sizeof *lamp);
    carom_thing *handle = &scene->contents.lamp_handles.items[index];
    memmove(handle, handle + 1, (count - index - 1) * sizeof *handle);
    scene->contents.lamps.count--;
    scene->contents.lamp_handles.count--;
    return true;
}

const carom_lamp *carom_scene_lamps(const carom_scene *scene, size_t *count) {
    *count = scene->contents.lamps.count;
    return scene->contents.lamps.items;
}
