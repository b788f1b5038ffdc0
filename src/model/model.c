/* A model's life: the stages of loading, and its references. */
#include <assimp/cimport.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <carom/collider.h>

#include "geometry/aabb.h"
#include "model/builder.h"
#include "model/built_in.h"

typedef _Atomic(carom_volume_set *) volume_slot;

typedef struct shared_model {
    carom_model model; /* first, so that a pointer to it is also one to this */
    atomic_size_t references;
    carom_arena arena;
    volume_slot *volumes; /* for each mesh and then the whole, each NULL until it is asked for */
    char path[];
} shared_model;

/* The vertices of all the meshes, for the caller to free. NULL when out of memory. */
static vec3s *gather_vertices(const carom_model *model, size_t *count) {
    *count = model->meshes[0].vertex_count;
    for (size_t i = 1; i < model->mesh_count; i++) {
        *count += model->meshes[i].vertex_count;
    }
    vec3s *points = malloc(*count * sizeof *points);
    for (size_t i = 0, filled = 0; points && i < model->mesh_count; filled += model->meshes[i++].vertex_count) {
        memcpy(points + filled, model->meshes[i].positions, model->meshes[i].vertex_count * sizeof *points);
    }
    return points;
}

static bool measure(carom_model_builder *builder) {
    carom_model *model = builder->model;
    model->aabb = aabb_empty();
    for (size_t i = 0; i < model->mesh_count; i++) {
        model->triangle_count += model->meshes[i].triangle_count;
        model->aabb = aabb_union(model->aabb, model->meshes[i].aabb);
    }
    model->sphere = model->meshes[0].sphere;
    if (model->mesh_count == 1) return true;

    size_t vertex_count;
    vec3s *points = gather_vertices(model, &vertex_count);
    if (!points) return carom_builder_fail_memory(builder);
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

static bool make_volume_slots(carom_model_builder *builder) {
    shared_model *shared = (shared_model *)builder->model;
    shared->volumes = calloc(shared->model.mesh_count + 1, sizeof *shared->volumes);
    return shared->volumes || carom_builder_fail_memory(builder);
}

static bool build(carom_model_builder *builder) {
    const bool done = carom_import_scene(builder) && carom_place_meshes(builder) &&
                      carom_set_colliders_aside(builder) && build_meshes(builder) && measure(builder) &&
                      carom_read_colliders(builder) && keep_notes(builder) && make_volume_slots(builder);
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

static const carom_model *load(const char *path, const carom_built_in_file *built_in, carom_model_options chosen,
                               carom_error *error) {
    shared_model *shared = create_empty(path, chosen);
    if (!shared) {
        carom_fail_memory(error, "loading a model");
        return NULL;
    }
    carom_model_builder builder = {
        .model = &shared->model, .arena = &shared->arena, .options = chosen, .error = error, .built_in = built_in};
    if (build(&builder)) return &shared->model;
    carom_model_release(&shared->model);
    return NULL;
}

const carom_model *carom_model_load(const char *path, const carom_model_options *options, carom_error *error) {
    const carom_model_options chosen = options ? *options : (carom_model_options){0};
    return check_arguments(path, chosen, error) ? load(path, NULL, chosen, error) : NULL;
}

const carom_model *carom_model_load_built_in(const char *name, carom_error *error) {
    for (const carom_built_in_file *file = carom_built_in_files; file->name; file++) {
        if (strcmp(file->name, name) == 0) return load(name, file, (carom_model_options){0}, error);
    }
    carom_set_error(error, CAROM_ERROR_INVALID, "%s: there is no such built-in model", name);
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
    for (size_t i = 0; shared->volumes && i <= model->mesh_count; i++) {
        carom_volume_set_destroy(atomic_load(&shared->volumes[i]));
    }
    free(shared->volumes);
    carom_arena_free(&shared->arena);
    free(shared);
}

carom_region carom_model_mesh_region(const carom_model_mesh *mesh, carom_region_type type) {
    return type == CAROM_REGION_SPHERE ? carom_region_from_sphere(mesh->sphere) : carom_region_from_aabb(mesh->aabb);
}

static carom_volume_set *fit_volumes(const carom_model *model, size_t mesh, carom_error *error) {
    if (mesh < model->mesh_count) {
        return carom_volume_set_create(model->meshes[mesh].positions, model->meshes[mesh].vertex_count, error);
    }
    size_t count;
    vec3s *points = gather_vertices(model, &count);
    carom_volume_set *volumes = points ? carom_volume_set_create(points, count, error) : NULL;
    if (!points) carom_fail_memory(error, "fitting bounding volumes");
    free(points);
    return volumes;
}

const carom_volume_set *carom_model_volumes(const carom_model *model, size_t mesh, carom_error *error) {
    if (mesh == CAROM_WHOLE_MODEL) {
        mesh = model->mesh_count > 1 ? model->mesh_count : 0;
    } else if (mesh >= model->mesh_count) {
        carom_set_error(error, CAROM_ERROR_INVALID, "there is no mesh %zu among %zu", mesh, model->mesh_count);
        return NULL;
    }
    volume_slot *slot = &((const shared_model *)model)->volumes[mesh];
    carom_volume_set *kept = atomic_load(slot);
    if (kept) return kept;

    /* Two threads may both fit them. The first to finish has its own kept. */
    carom_volume_set *fitted = fit_volumes(model, mesh, error);
    if (atomic_compare_exchange_strong(slot, &kept, fitted)) return fitted;
    carom_volume_set_destroy(fitted);
    return kept;
}
