/* What one export is to write, and the writer of each format. */
#ifndef CAROM_MODEL_EXPORT_JOB_H
#define CAROM_MODEL_EXPORT_JOB_H

#include <carom/export.h>

#include "base/error.h"
#include "geometry/vector.h"
#include "model/export/bundle.h"

typedef struct carom_export_job {
    const carom_model *model;
    const carom_collision_model *collision;
    carom_export_target target;
    const char *name; /* UTF-8, not empty */
    carom_mass mass;  /* all zero for a triangle mesh */

    /* The collision model's parts. A triangle mesh is one part here, of type CAROM_SHAPE_MESH. */
    const carom_collision_part *parts;
    size_t part_count;

    carom_bundle files;
    carom_arena arena; /* freed with the job */
    carom_error *error;
} carom_export_job;

/* Each adds its files to the job's bundle. */
bool carom_write_obj(carom_export_job *job);
bool carom_write_gltf(carom_export_job *job); /* also for Godot */
bool carom_write_fbx(carom_export_job *job);  /* for Unreal and Unity */
bool carom_write_mujoco(carom_export_job *job);
bool carom_write_urdf(carom_export_job *job);

/* Long enough for the longest name that Assimp reads, with what we add to it. */
typedef struct carom_export_name {
    char text[2200];
} carom_export_name;

carom_export_name carom_export_format_name(const char *format, ...) __attribute__((format(printf, 1, 2)));

static inline bool carom_export_fail_memory(const carom_export_job *job) {
    return carom_fail(job->error, CAROM_ERROR_MEMORY, "%s: out of memory while writing it", job->files.path);
}

/* GLB and FBX both hold their offsets in 32 bits. */
static inline bool carom_export_check_size(const carom_export_job *job, size_t size) {
    return size <= UINT32_MAX ||
           carom_fail(job->error, CAROM_ERROR_INVALID, "%s: this format holds at most 4 GiB", job->files.path);
}

#endif
