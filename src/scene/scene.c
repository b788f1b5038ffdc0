#include "scene/scene.h"

#include <stdlib.h>

#include "base/error.h"
#include "scene/script/scripts.h"

carom_scene *carom_scene_around(carom_world *world, carom_error *error) {
    carom_scene *scene = calloc(1, sizeof *scene);
    if (scene) {
        scene->world = world;
        scene->borrows_world = true;
        scene->library = carom_library_create();
        scene->last_list = malloc(sizeof *scene->last_list);
        if (scene->library && scene->last_list) return scene;
    }
    carom_scene_destroy(scene);
    carom_fail_memory(error, "making a scene");
    return NULL;
}

carom_scene *carom_scene_create(const carom_scene_desc *desc, carom_error *error) {
    const carom_scene_desc given = desc ? *desc : (carom_scene_desc){0};
    carom_world *world = carom_world_create(&(carom_world_desc){.threads = given.threads, .simd = given.simd}, error);
    carom_scene *scene = world ? carom_scene_around(world, error) : NULL;
    if (!scene) {
        carom_world_destroy(world);
        return NULL;
    }
    scene->desc = given;
    scene->borrows_world = false;
    return scene;
}

void carom_scene_destroy(carom_scene *scene) {
    if (!scene) return;
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        const carom_kind_class *class = carom_kind_class_of(kind);
        if (class->release) class->release(scene);
        carom_dictionary_release(&scene->slot_hints[kind]);
    }
    carom_scene_snapshot_destroy(scene->start);
    if (!scene->borrows_world) carom_world_destroy(scene->world);
    carom_contents_release(&scene->heap, &scene->contents);
    carom_scene_forget_records(scene);
    carom_free(&scene->heap, &scene->origins);
    carom_hindsight_free(&scene->hindsight, &scene->heap);
    carom_library_release(scene->library);
    free(scene->last_list);
    free(scene);
}

carom_world *carom_scene_world(const carom_scene *scene) {
    return scene->world;
}

bool carom_scene_step(carom_scene *scene, carom_error *error) {
    const double start_time = carom_world_stats(scene->world).time;
    if (!carom_scripts_begin_step(scene, error)) return false;
    const bool moved = carom_world_step(scene->world, error);
    carom_scripts_end_step(scene, moved);
    if (!moved) return false;
    carom_gaits_advance(scene);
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
    const size_t loaded = scene->library->models.count;
    const carom_model *model = carom_library_load_model(scene->library, path, up, error);
    if (scene->library->models.count > loaded) carom_scene_pass_on_warnings(scene, model);
    return model;
}

void carom_scene_pass_on_warnings(const carom_scene *scene, const carom_model *model) {
    for (size_t i = 0; i < model->warning_count; i++) {
        carom_scene_warn(scene, model->warnings[i]);
    }
}

const carom_viewpoint *carom_scene_viewpoint(const carom_scene *scene) {
    return scene->has_viewpoint ? &scene->viewpoint : NULL;
}

void carom_scene_set_viewpoint(carom_scene *scene, const carom_viewpoint *viewpoint) {
    scene->has_viewpoint = viewpoint != NULL;
    if (viewpoint) scene->viewpoint = *viewpoint;
}
