/* Going back to the start: a snapshot of the world, and a copy of what the scene keeps beside it. */
#include "base/error.h"
#include "scene/scene.h"

static void free_arrays(carom_heap *heap, carom_contents *contents) {
    carom_free(heap, &contents->entity_roster.entries);
    carom_free(heap, &contents->entities);
    carom_free(heap, &contents->instance_roster.entries);
    carom_free(heap, &contents->instances);
    carom_free(heap, &contents->free_instances);
    carom_free(heap, &contents->lamps);
    carom_skins_release(heap, &contents->skins);
    *contents = (carom_contents){0};
}

bool carom_contents_copy(carom_heap *heap, carom_contents *contents, const carom_contents *source) {
    const bool copied = carom_roster_copy(heap, &contents->entity_roster, &source->entity_roster) &&
                        carom_assign(heap, &contents->entities, &source->entities) &&
                        carom_roster_copy(heap, &contents->instance_roster, &source->instance_roster) &&
                        carom_assign(heap, &contents->instances, &source->instances) &&
                        carom_reserve(heap, &contents->free_instances, source->instances.count) &&
                        carom_assign(heap, &contents->free_instances, &source->free_instances) &&
                        carom_assign(heap, &contents->lamps, &source->lamps) &&
                        carom_skins_copy(heap, &contents->skins, &source->skins);
    if (!copied) {
        free_arrays(heap, contents);
        return false;
    }
    for (size_t slot = 0; slot < contents->instances.count; slot++) {
        if (!carom_roster_uses(&contents->instance_roster, slot)) continue;
        carom_model_retain(contents->instances.items[slot].model);
    }
    return true;
}

void carom_contents_release(carom_heap *heap, carom_contents *contents) {
    for (size_t slot = 0; slot < contents->instances.count; slot++) {
        if (!carom_roster_uses(&contents->instance_roster, slot)) continue;
        carom_model_release(contents->instances.items[slot].model);
    }
    free_arrays(heap, contents);
}

bool carom_scene_mark_start(carom_scene *scene, carom_error *error) {
    carom_contents contents = {0};
    if (!carom_contents_copy(&scene->heap, &contents, &scene->contents)) {
        return carom_fail_memory(error, "marking the start of the scene");
    }
    carom_snapshot *snapshot = carom_snapshot_take(scene->world, error);
    if (!snapshot) {
        carom_contents_release(&scene->heap, &contents);
        return false;
    }
    carom_snapshot_destroy(scene->start_world);
    carom_contents_release(&scene->heap, &scene->start_contents);
    scene->start_world = snapshot;
    scene->start_contents = contents;
    return true;
}

bool carom_scene_reset(carom_scene *scene, carom_error *error) {
    if (!scene->start_world) {
        return carom_fail(error, CAROM_ERROR_INVALID, "the scene has no start to go back to; mark one first");
    }
    carom_contents contents = {0};
    if (!carom_contents_copy(&scene->heap, &contents, &scene->start_contents)) {
        return carom_fail_memory(error, "resetting the scene");
    }
    if (!carom_snapshot_restore(scene->start_world, scene->world, error)) {
        carom_contents_release(&scene->heap, &contents);
        return false;
    }
    carom_contents_release(&scene->heap, &scene->contents);
    scene->contents = contents;
    carom_scene_keep_poses(scene);
    return true;
}
