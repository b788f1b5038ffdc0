/* Reads the importer's reply, and trusts none of it: the importer's memory may have been spoiled by a damaged file. */
#ifndef CAROM_MODEL_IMPORT_REPLY_H
#define CAROM_MODEL_IMPORT_REPLY_H

#include <carom/model.h>

#include "model/arena.h"
#include "model/embedded/source.h"

/* What is read points into `bytes`, which are aligned as malloc() aligns, and into the arena. */
typedef struct carom_reply {
    const char *path; /* of the file that was imported */
    const char *bytes;
    size_t size;
    carom_arena *arena;
    carom_error *error;
} carom_reply;

/* A model as it arrives: with no bounds yet, and its colliders still to be made. */
typedef struct carom_imported_model {
    carom_model *model;       /* the caller's, to be filled */
    carom_model_mesh *meshes; /* the model's */
    const char **warnings;    /* the model's, with room for one more */
    bool is_gltf;
    carom_collider_source colliders; /* all but its `gltf` */
} carom_imported_model;

/* These fail with the importer's own error, if that is what it sent. */
bool carom_reply_read_model(carom_reply reply, carom_imported_model *imported);
bool carom_reply_read_texture(carom_reply reply, carom_texture *texture);

#endif
