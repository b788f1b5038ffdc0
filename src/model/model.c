/* A model's life: the stages of loading, and its references. */
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <carom/collider.h>

#include "base/error.h"
#include "geometry/aabb.h"
#include "model/built_in.h"
#include "model/check/check.h"
#include "model/import/import.h"

typedef _Atomic(carom_volume_set *) volume_slot;

typedef struct shared_model {
    carom_model model; /* first, so that a pointer to it is also one to this */
    atomic_size_t references;
    const char *reply; /* the importer's, which holds the vertices, the pixels and the names */
    carom_arena arena;
    volume_slot *volumes; /* for each mesh and then the whole, each NULL until it is asked for */
    char path[];
} shared_model;

const char *carom_up_axis_name(carom_up_axis up) {
    static const char *const names[CAROM_UP_AXIS_COUNT] = {"y", "z", "x", "-y", "-z", "-x"};
    return (unsigned)up < CAROM_UP_AXIS_COUNT ? names[up] : "";
}

static bool fail_memory(const carom_model *model, carom_error *error) {
    return carom_fail(error, CAROM_ERROR_MEMORY, "%s: out of memory while loading it", model->path);
}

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

static bool measure(carom_model *model, carom_model_mesh *meshes, carom_error *error) {
    model->aabb = aabb_empty();
    for (carom_model_mesh *mesh = meshes; mesh < meshes + model->mesh_count; mesh++) {
        mesh->aabb = carom_region_fit(CAROM_REGION_AABB, mesh->positions, mesh->vertex_count).aabb;
        mesh->sphere = carom_region_fit(CAROM_REGION_SPHERE, mesh->positions, mesh->vertex_count).sphere;
        model->aabb = aabb_union(model->aabb, mesh->aabb);
    }
    model->sphere = meshes[0].sphere;
    if (model->mesh_count == 1) return true;

    size_t vertex_count;
    vec3s *points = gather_vertices(model, &vertex_count);
    if (!points) return fail_memory(model, error);
    model->sphere = carom_region_fit(CAROM_REGION_SPHERE, points, vertex_count).sphere;
    free(points);
    return true;
}

/* Colliders that make no sense give a warning, and are not a failure. */
static bool add_colliders(shared_model *shared, carom_imported_model *imported, const carom_file *file,
                          carom_error *error) {
    carom_model *model = &shared->model;
    imported->colliders.gltf = imported->is_gltf ? file : NULL;
    carom_collision_model *found;
    carom_error fault, warning;
    if (carom_read_colliders(&imported->colliders, &found, &fault)) {
        model->collision = found;
        return true;
    }
    carom_set_error(&warning, fault.status, "%s: its colliders are not used: %s", model->path, fault.message);
    const char *kept = fault.status == CAROM_ERROR_MEMORY ? NULL : carom_arena_text(&shared->arena, warning.message);
    if (!kept) return fail_memory(model, error);
    imported->warnings[model->warning_count++] = kept;
    return true;
}

static bool make_volume_slots(shared_model *shared, carom_error *error) {
    shared->volumes = calloc(shared->model.mesh_count + 1, sizeof *shared->volumes);
    return shared->volumes || fail_memory(&shared->model, error);
}

static bool build(shared_model *shared, const carom_file *file, carom_model_options options, carom_error *error) {
    carom_reply reply = {.arena = &shared->arena, .error = error};
    carom_imported_model imported = {.model = &shared->model};
    const bool replied = carom_check_model_file(file, error) && carom_import_model(file, options, &reply);
    shared->reply = reply.bytes;
    return replied && carom_reply_read_model(reply, &imported) && measure(&shared->model, imported.meshes, error) &&
           add_colliders(shared, &imported, file, error) && make_volume_slots(shared, error);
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

/* Frees the file's bytes, which are NULL if there was no memory for them. */
static const carom_model *load(carom_file file, carom_model_options options, carom_error *error) {
    shared_model *shared = file.bytes ? create_empty(file.path, options) : NULL;
    const bool built = shared ? build(shared, &file, options, error) : carom_fail_memory(error, "loading a model");
    free(file.bytes);
    if (built) return &shared->model;
    if (shared) carom_model_release(&shared->model);
    return NULL;
}

const carom_model *carom_model_load(const char *path, const carom_model_options *options, carom_error *error) {
    const carom_model_options chosen = options ? *options : (carom_model_options){0};
    carom_file file;
    return check_arguments(path, chosen, error) && carom_file_read(path, &file, error) ? load(file, chosen, error)
                                                                                       : NULL;
}

const carom_model *carom_model_load_built_in(const char *name, carom_error *error) {
    for (const carom_built_in_file *built_in = carom_built_in_files; built_in->name; built_in++) {
        if (strcmp(built_in->name, name) != 0) continue;
        const carom_file file = {name, calloc(built_in->size + 1, 1), built_in->size};
        if (file.bytes) memcpy(file.bytes, built_in->bytes, file.size);
        return load(file, (carom_model_options){0}, error);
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
    free((void *)shared->reply);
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
