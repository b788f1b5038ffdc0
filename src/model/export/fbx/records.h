/* The container of binary FBX 7.4: a tree of named records, each with a list of typed values. The layout is the one
 * that the Blender Foundation worked out and published. */
#ifndef CAROM_MODEL_EXPORT_FBX_RECORDS_H
#define CAROM_MODEL_EXPORT_FBX_RECORDS_H

#include "model/export/buffer.h"

enum { CAROM_FBX_MAX_DEPTH = 8 };

typedef struct carom_fbx {
    carom_buffer file;
    size_t depth;
    struct carom_fbx_record {
        size_t start, values_start, value_count;
        bool has_children;
    } open[CAROM_FBX_MAX_DEPTH];
} carom_fbx;

/* These write what every file starts and ends with. */
void carom_fbx_begin_file(carom_fbx *fbx);
void carom_fbx_end_file(carom_fbx *fbx);

/* A record's values come first, and then its children. */
void carom_fbx_begin(carom_fbx *fbx, const char *name);
void carom_fbx_end(carom_fbx *fbx);

void carom_fbx_add_integer(carom_fbx *fbx, int32_t value);
void carom_fbx_add_id(carom_fbx *fbx, uint64_t id);
void carom_fbx_add_text(carom_fbx *fbx, const char *text);
void carom_fbx_add_bytes(carom_fbx *fbx, const void *bytes, size_t size);

/* Records of one value. */
void carom_fbx_integer(carom_fbx *fbx, const char *name, int32_t value);
void carom_fbx_text(carom_fbx *fbx, const char *name, const char *text);

/* Records of one array. Add `count` doubles or 32-bit integers to `file`, and then end the record. */
void carom_fbx_begin_doubles(carom_fbx *fbx, const char *name, size_t count);
void carom_fbx_begin_integers(carom_fbx *fbx, const char *name, size_t count);

/* Begins a record for one of the file's objects, such as a "Model" of the kind "Mesh". */
void carom_fbx_begin_object(carom_fbx *fbx, const char *type, uint64_t id, const char *name, const char *kind);

/* Entries of a "Properties70" record. */
void carom_fbx_integer_property(carom_fbx *fbx, const char *name, const char *type, int32_t value);
void carom_fbx_number_property(carom_fbx *fbx, const char *name, const char *type, float value);
void carom_fbx_vector_property(carom_fbx *fbx, const char *name, const char *type, vec3s value);

/* An entry of the "Connections" record. `property` is the parent's, and may be NULL. */
void carom_fbx_connect(carom_fbx *fbx, uint64_t child, uint64_t parent, const char *property);

#endif
