#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "geometry/vector.h"

carom_scene *carom_scene_create(const carom_scene_desc *desc, carom_error *error) {
    carom_scene *scene = calloc(1, sizeof *scene);
    if (!scene) {
        carom_fail_memory(error, "making a scene");
        return NULL;
    }
    if (desc) scene->desc = *desc;
    scene->world =
        carom_world_create(&(carom_world_desc){.threads = scene->desc.threads, .simd = scene->desc.simd}, error);
    if (scene->world) return scene;
    free(scene);
    return NULL;
}

void carom_scene_destroy(carom_scene *scene) {
    if (!scene) return;
    carom_snapshot_destroy(scene->start_world);
    carom_world_destroy(scene->world);
    carom_contents_release(&scene->heap, &scene->start_contents);
    carom_contents_release(&scene->heap, &scene->contents);
    carom_hindsight_free(&scene->hindsight, &scene->heap);
    carom_library_release(&scene->library);
    free(scene);
}

carom_world *carom_scene_world(const carom_scene *scene) {
    return scene->world;
}

bool carom_scene_step(carom_scene *scene, carom_error *error) {
    const double start_time = carom_world_stats(scene->world).time;
    if (!carom_world_step(scene->world, error)) return false;
    carom_hindsight_watch(&scene->hindsight, scene->world, start_time);
    return true;
}

void carom_scene_warn(const carom_scene *scene, const char *message) {
    if (scene->desc.warn) scene->desc.warn(message, scene->desc.user);
}

const carom_model *carom_scene_load_model(carom_scene *scene, const char *path, carom_error *error) {
    return carom_scene_load_model_with_up(scene, path, CAROM_UP_Y, error);
}

const carom_model *carom_scene_load_model_with_up(carom_scene *scene, const char *path, carom_up_axis up,
                                                  carom_error *error) {
    const size_t loaded = scene->library.models.count;
    const carom_model *model = carom_library_load_model(&scene->library, path, up, error);
    const bool is_new = scene->library.models.count > loaded;
    for (size_t i = 0; is_new && i < model->warning_count; i++) {
        carom_scene_warn(scene, model->warnings[i]);
    }
    return model;
}

bool carom_scene_add_lamp(carom_scene *scene, carom_lamp lamp, carom_error *error) {
    if (!v3_finite(lamp.position) || !v3_finite(lamp.color)) {
        return carom_fail(error, CAROM_ERROR_INVALID, "a lamp's position and colour must be finite");
    }
    if (!isfinite(lamp.intensity) || !isfinite(lamp.range) || lamp.intensity < 0 || lamp.range <= 0) {
        return carom_fail(error, CAROM_ERROR_INVALID, "a lamp needs an intensity of 0 or more and a range above 0");
    }
    return carom_push(&scene->heap, &scene->contents.lamps, lamp) || carom_fail_memory(error, "adding a lamp");
}

bool carom_scene_remove_lamp(carom_scene *scene, size_t index, carom_error *error) {
    const size_t count = scene->contents.lamps.count;
    if (index >= count) return carom_fail(error, CAROM_ERROR_STALE, "there is no lamp %zu among %zu", index, count);
    carom_lamp *lamp = &scene->contents.lamps.items[index];
    memmove(lamp, lamp + 1, (count - index - 1) * sizeof *lamp);
    scene->contents.lamps.count--;
    return true;
}

const carom_lamp *carom_scene_lamps(const carom_scene *scene, size_t *count) {
    *count = scene->contents.lamps.count;
    return scene->contents.lamps.items;
}

const carom_viewpoint *carom_scene_viewpoint(const carom_scene *scene) {
    return scene->has_viewpoint ? &scene->viewpoint : NULL;
}

void carom_scene_set_viewpoint(carom_scene *scene, const carom_viewpoint *viewpoint) {
    scene->has_viewpoint = viewpoint != NULL;
    if (viewpoint) scene->viewpoint = *viewpoint;
}
