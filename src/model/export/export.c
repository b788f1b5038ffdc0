/* Picks the format, checks that the collision model suits it, and runs its writer. */
#include <stdarg.h>
#include <string.h>

#include <carom/body.h>

#include "model/embedded/names.h"
#include "model/export/job.h"
#include "model/file.h"

enum { LONGEST_NAME = 255, UNITY_HULL_TRIANGLES = 255 };

static const struct format {
    const char *name;
    const char *extension, *other_extension;
    bool is_default;  /* for its extensions */
    bool convex_only; /* it has no way to name a triangle mesh as a collider */
    bool (*write)(carom_export_job *job);
} formats[CAROM_EXPORT_TARGET_COUNT] = {
    [CAROM_EXPORT_AUTO] = {.name = "auto"},
    [CAROM_EXPORT_OBJ] = {"obj", ".obj", .is_default = true, .write = carom_write_obj},
    [CAROM_EXPORT_GLTF] = {"gltf", ".glb", ".gltf", .is_default = true, .write = carom_write_gltf},
    [CAROM_EXPORT_GODOT] = {"godot", ".glb", ".gltf", .write = carom_write_gltf},
    [CAROM_EXPORT_UNREAL] = {"unreal", ".fbx", .convex_only = true, .write = carom_write_fbx},
    [CAROM_EXPORT_UNITY] = {"unity", ".fbx", .write = carom_write_fbx},
    [CAROM_EXPORT_MUJOCO] = {"mujoco", ".xml", ".mjcf", .is_default = true, .convex_only = true,
                             .write = carom_write_mujoco},
    [CAROM_EXPORT_URDF] = {"urdf", ".urdf", .is_default = true, .write = carom_write_urdf},
};

static bool is_target(carom_export_target target) {
    return (unsigned)target < CAROM_EXPORT_TARGET_COUNT;
}

const char *carom_export_target_name(carom_export_target target) {
    return is_target(target) ? formats[target].name : "";
}

const char *carom_export_target_extension(carom_export_target target) {
    return is_target(target) ? formats[target].extension : NULL;
}

static bool suits(const struct format *format, const char *path) {
    return carom_has_extension(path, format->extension) ||
           (format->other_extension && carom_has_extension(path, format->other_extension));
}

/* A name such as /dev/stdout says nothing of the format. */
static bool has_no_extension(const char *path) {
    return !strchr(carom_base_name(path), '.');
}

static bool guess_target(const char *path, carom_export_target *target, carom_error *error) {
    if (has_no_extension(path)) {
        *target = CAROM_EXPORT_OBJ;
        return true;
    }
    for (int i = 0; i < CAROM_EXPORT_TARGET_COUNT; i++) {
        if (!formats[i].is_default || !suits(&formats[i], path)) continue;
        *target = (carom_export_target)i;
        return true;
    }
    if (carom_has_extension(path, ".fbx")) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: say whether this FBX file is for unreal or for unity", path);
    }
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: the name must end in .obj, .glb, .gltf, .fbx, .xml or .urdf",
                      path);
}

bool carom_export_choose_target(const char *path, carom_export_target *target, carom_error *error) {
    if (!path || !*path) return carom_fail(error, CAROM_ERROR_INVALID, "the name of the file to write is empty");
    if (!is_target(*target)) return carom_fail(error, CAROM_ERROR_INVALID, "%s: there is no target %d", path, *target);
    if (*target == CAROM_EXPORT_AUTO) return guess_target(path, target, error);

    const struct format *format = &formats[*target];
    if (suits(format, path) || has_no_extension(path)) return true;
    const char *other = format->other_extension;
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: a file for %s must end in %s%s%s", path, format->name,
                      format->extension, other ? " or " : "", other ? other : "");
}

carom_export_name carom_export_format_name(const char *format, ...) {
    carom_export_name name;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(name.text, sizeof name.text, format, arguments);
    va_end(arguments);
    return name;
}

static bool choose_name(carom_export_job *job, const char *given) {
    const char *start = given ? given : carom_base_name(job->model->path);
    const char *dot = given ? NULL : strrchr(start, '.');
    const size_t length = dot ? (size_t)(dot - start) : strlen(start);
    if (length > LONGEST_NAME) {
        return carom_fail(job->error, CAROM_ERROR_INVALID, "%s: the object's name is longer than %d bytes",
                          job->files.path, LONGEST_NAME);
    }
    carom_export_name name = carom_export_format_name("%.*s", (int)length, start);
    if (length == 0) name = carom_export_format_name("model");

    /* These would be taken for a collider, or for what every MuJoCo and URDF model stands on. */
    carom_shape_type type;
    if (carom_name_marks_collider(name.text, &type) || strcmp(name.text, "world") == 0) {
        name = carom_export_format_name("my_%s_model", name.text);
    }
    job->name = carom_arena_text(&job->arena, name.text);
    return job->name || carom_export_fail_memory(job);
}

static bool list_parts(carom_export_job *job) {
    const carom_collision_model *collision = job->collision;
    job->parts = collision->parts;
    job->part_count = collision->part_count;
    if (collision->part_count > 0) return true;
    if (collision->triangle_count == 0) {
        return carom_fail(job->error, CAROM_ERROR_INVALID, "%s: the collision model is empty", job->files.path);
    }
    if (formats[job->target].convex_only) {
        return carom_fail(job->error, CAROM_ERROR_INVALID, "%s: a file for %s takes convex parts, not a triangle mesh",
                          job->files.path, formats[job->target].name);
    }
    carom_collision_part *whole = carom_arena_new(&job->arena, carom_collision_part, 1);
    if (!whole) return carom_export_fail_memory(job);
    *whole = (carom_collision_part){
        .type = CAROM_SHAPE_MESH,
        .vertices = collision->vertices,
        .vertex_count = collision->vertex_count,
        .triangles = collision->triangles,
        .triangle_count = collision->triangle_count,
        .pose = {.rotation = quat_identity()},
    };
    job->parts = whole;
    job->part_count = 1;
    return true;
}

static bool check_hull_sizes(const carom_export_job *job) {
    for (size_t i = 0; i < job->part_count && job->target == CAROM_EXPORT_UNITY; i++) {
        const carom_collision_part *part = &job->parts[i];
        if (part->type != CAROM_SHAPE_HULL || part->triangle_count <= UNITY_HULL_TRIANGLES) continue;
        return carom_fail(job->error, CAROM_ERROR_INVALID,
                          "%s: part %zu has %zu triangles and Unity takes %d; allow each part at most 129 vertices",
                          job->files.path, i, part->triangle_count, UNITY_HULL_TRIANGLES);
    }
    return true;
}

static bool weigh(carom_export_job *job, float mass) {
    const char *path = job->files.path;
    if (!isfinite(mass) || mass < 0) {
        return carom_fail(job->error, CAROM_ERROR_INVALID, "%s: the mass is %g; it must be above 0", path, mass);
    }
    const carom_export_target target = job->target;
    const bool has_mass = target == CAROM_EXPORT_GLTF || target == CAROM_EXPORT_MUJOCO || target == CAROM_EXPORT_URDF;
    if (!has_mass || job->collision->part_count == 0) return true;

    carom_error cause;
    carom_shape *shape = carom_collision_model_create_shape(job->collision, v3_all(1), &cause);
    if (!shape) return carom_fail(job->error, cause.status, "%s: cannot weigh the parts: %s", path, cause.message);
    job->mass = carom_shape_mass(shape, mass > 0 ? mass / carom_shape_mass(shape, 1).mass : CAROM_DEFAULT_DENSITY);
    carom_shape_release(shape);
    if (mass > 0) job->mass.mass = mass;

    const mat3s *inertia = &job->mass.inertia;
    return (isnormal(job->mass.mass) && isnormal(inertia->m00 + inertia->m11 + inertia->m22)) ||
           carom_fail(job->error, CAROM_ERROR_INVALID, "%s: its inertia is out of range; check the scale", path);
}

bool carom_export(const carom_model *model, const carom_collision_model *collision, const char *path,
                  const carom_export_options *options, carom_error *error) {
    carom_export_options chosen = options ? *options : (carom_export_options){0};
    if (!carom_export_choose_target(path, &chosen.target, error) || !carom_output_check(path, error)) return false;

    carom_export_job job = {
        .model = model,
        .collision = collision,
        .target = chosen.target,
        .files = {.path = path, .model = model, .error = error},
        .error = error,
    };
    const bool done = choose_name(&job, chosen.name) && list_parts(&job) && check_hull_sizes(&job) &&
                      weigh(&job, chosen.mass) && formats[job.target].write(&job) && carom_bundle_commit(&job.files);
    carom_bundle_release(&job.files);
    carom_arena_free(&job.arena);
    return done;
}
