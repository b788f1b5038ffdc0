/* A model's life: the stages of loading, and its references. */
#include <assimp/cimport.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <carom/collider.h>

#include "geometry/aabb.h"
#include "model/builder.h"

typedef struct shared_model {
    carom_model model; /* first, so that a pointer to it is also one to this */
    atomic_size_t references;
    carom_arena arena;
    char path[];
} shared_model;

static bool measure(carom_model_builder *builder) {
    carom_model *model = builder->model;
    size_t vertex_count = 0;
    model->aabb = aabb_empty();
    for (size_t i = 0; i < model->mesh_count; i++) {
        vertex_count += model->meshes[i].vertex_count;
        model->triangle_count += model->meshes[i].triangle_count;
        model->aabb = aabb_union(model->aabb, model->meshes[i].aabb);
    }
    model->sphere = model->meshes[0].sphere;
    if (model->mesh_count == 1) return true;

    vec3s *points = malloc(vertex_count * sizeof *points);
    if (!points) return carom_builder_fail_memory(builder);
    for (size_t i = 0, filled = 0; i < model->mesh_count; filled += model->meshes[i++].vertex_count) {
        memcpy(points + filled, model->meshes[i].positions, model->meshes[i].vertex_count * sizeof *points);
    }
    model->sphere = carom_region_fit(CAROM_REGION_SPHERE, points, vertex_count).sphere;
    free(points);
    return true;
}

static bool build_meshes(carom_model_builder *builder) {
    carom_model_mesh *meshes = carom_arena_new(builder->arena, carom_model_mesh, builder->uses.count);
    if (!meshes) return carom_builder_fail_memory(builder);
    builder->model->meshes = meshes;
    builder->model->mesh_count = builder->uses.count;
    for (size_t i = 0; i < builder->uses.count; i++) {
        if (!carom_build_mesh(builder, &builder->uses.items[i], &meshes[i])) return false;
    }
    return carom_build_materials(builder, meshes);
}

static bool keep_texts(carom_model_builder *builder, const carom_array *texts, const char *const **kept,
                       size_t *count) {
    const char **copy = carom_arena_new(builder->arena, const char *, texts->count);
    if (!copy) return carom_builder_fail_memory(builder);
    if (texts->count > 0) memcpy(copy, texts->items, texts->count * sizeof *copy);
    *kept = copy;
    *count = texts->count;
    return true;
}

static bool keep_notes(carom_model_builder *builder) {
    carom_model *model = builder->model;
    return keep_texts(builder, &builder->warnings.untyped, &model->warnings, &model->warning_count) &&
           keep_texts(builder, &builder->side_files.untyped, &model->side_files, &model->side_file_count);
}

static bool build(carom_model_builder *builder) {
    const bool done = carom_import_scene(builder) && carom_place_meshes(builder) &&
                      carom_set_colliders_aside(builder) && build_meshes(builder) && measure(builder) &&
                      carom_read_colliders(builder) && keep_notes(builder);
    aiReleaseImport(builder->scene);
    carom_free(&builder->heap, &builder->uses);
    carom_free(&builder->heap, &builder->collider_uses);
    carom_free(&builder->heap, &builder->images);
    carom_free(&builder->heap, &builder->details);
    carom_free(&builder->heap, &builder->side_files);
    carom_free(&builder->heap, &builder->warnings);
    return done;
}

static shared_model *create_empty(const char *path, carom_model_options options) {
    static atomic_uint_least64_t last_id;

    shared_model *shared = calloc(1, sizeof *shared + strlen(path) + 1);
    if (!shared) return NULL;
    memcpy(shared->path, path, strlen(path) + 1);
    atomic_init(&shared->references, 1);
    shared->model = (carom_model){
        .id = atomic_fetch_add(&last_id, 1) + 1,
        .path = shared->path,
        .scale = options.scale > 0 ? options.scale : 1,
        .up = options.up,
    };
    return shared;
}

static bool check_arguments(const char *path, carom_model_options options, carom_error *error) {
    if (!path || !*path) return carom_fail(error, CAROM_ERROR_INVALID, "the model's file name is empty");
    if ((unsigned)options.up >= CAROM_UP_AXIS_COUNT) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: there is no up axis numbered %d", path, (int)options.up);
    }
    const float scale = options.scale;
    if (isfinite(scale) && scale >= 0) return true;
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: the scale is %g; it must be finite and above 0", path, scale);
}

const carom_model *carom_model_load(const char *path, const carom_model_options *options, carom_error *error) {
    const carom_model_options chosen = options ? *options : (carom_model_options){0};
    if (!check_arguments(path, chosen, error)) return NULL;
    shared_model *shared = create_empty(path, chosen);
    if (!shared) {
        carom_fail_memory(error, "loading a model");
        return NULL;
    }
    carom_model_builder builder = {.model = &shared->model, .arena = &shared->arena, .options = chosen, .error = error};
    if (build(&builder)) return &shared->model;
    carom_model_release(&shared->model);
    return NULL;
}

const carom_model *carom_model_retain(const carom_model *model) {
    if (model) atomic_fetch_add(&((shared_model *)model)->references, 1);
    return model;
}

void carom_model_release(const carom_model *model) {
    shared_model *shared = (shared_model *)model;
    if (!shared || atomic_fetch_sub(&shared->references, 1) > 1) return;
    carom_collision_model_destroy((carom_collision_model *)model->collision);
    carom_arena_free(&shared->arena);
    free(shared);
}

carom_region carom_model_mesh_region(const carom_model_mesh *mesh, carom_region_type type) {
    return type == CAROM_REGION_SPHERE ? carom_region_from_sphere(mesh->sphere) : carom_region_from_aabb(mesh->aabb);
}
