/* Snapshots of a whole scene, and going back to its start. */
#include <stdlib.h>

#include "scene/scene.h"

struct carom_scene_snapshot {
    carom_heap heap;
    carom_snapshot *world;
    carom_contents contents;
    carom_bytes states[CAROM_KIND_COUNT];
};

static bool fill(carom_scene_snapshot *snapshot, const carom_scene *scene, carom_error *error) {
    if (!snapshot || !carom_contents_copy(&snapshot->heap, &snapshot->contents, &scene->contents)) {
        return carom_fail_memory(error, "taking a snapshot of the scene");
    }
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        const carom_kind_class *class = carom_kind_class_of(kind);
        if (class->remember && !class->remember(scene, &snapshot->heap, &snapshot->states[kind], error)) return false;
    }
    snapshot->world = carom_snapshot_take(scene->world, error);
    return snapshot->world != NULL;
}

carom_scene_snapshot *carom_scene_snapshot_take(const carom_scene *scene, carom_error *error) {
    carom_scene_snapshot *snapshot = calloc(1, sizeof *snapshot);
    if (fill(snapshot, scene, error)) return snapshot;
    carom_scene_snapshot_destroy(snapshot);
    return NULL;
}

void carom_scene_snapshot_destroy(carom_scene_snapshot *snapshot) {
    if (!snapshot) return;
    carom_snapshot_destroy(snapshot->world);
    carom_contents_release(&snapshot->heap, &snapshot->contents);
    for (size_t kind = 0; kind < CAROM_KIND_COUNT; kind++) {
        carom_free(&snapshot->heap, &snapshot->states[kind]);
    }
    free(snapshot);
}

size_t carom_scene_snapshot_size(const carom_scene_snapshot *snapshot) {
    return sizeof *snapshot + snapshot->heap.used + carom_snapshot_size(snapshot->world);
}

bool carom_scene_snapshot_restore(const carom_scene_snapshot *snapshot, carom_scene *scene, carom_error *error) {
    carom_contents contents = {0};
    if (!carom_contents_copy(&scene->heap, &contents, &snapshot->contents)) {
        return carom_fail_memory(error, "restoring the scene");
    }
    if (!carom_snapshot_restore(snapshot->world, scene->world, error)) {
        carom_contents_release(&scene->heap, &contents);
        return false;
    }
    carom_contents_release(&scene->heap, &scene->contents);
    scene->contents = contents;
    carom_scene_keep_poses(scene);
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        const carom_kind_class *class = carom_kind_class_of(kind);
        if (class->recall && !class->recall(scene, &snapshot->states[kind], error)) return false;
    }
    return true;
}

bool carom_scene_mark_start(carom_scene *scene, carom_error *error) {
    carom_scene_snapshot *start = carom_scene_snapshot_take(scene, error);
    if (!start) return false;
    carom_scene_snapshot_destroy(scene->start);
    scene->start = start;
    return true;
}

bool carom_scene_reset(carom_scene *scene, carom_error *error) {
    if (scene->start) return carom_scene_snapshot_restore(scene->start, scene, error);
    return carom_fail(error, CAROM_ERROR_INVALID, "the scene has no start to go back to; mark one first");
}
