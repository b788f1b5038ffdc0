/* Has the importer read a model or a picture. Assimp and stb_image run only there, in a child process, so a file that
 * crashes or hangs them costs an error and no more. */
#ifndef CAROM_MODEL_IMPORT_IMPORT_H
#define CAROM_MODEL_IMPORT_IMPORT_H

#include "model/import/reply.h"

/* Each fills `reply` with its path, bytes and size. The bytes are the caller's to free(), also on failure. */
bool carom_import_model(const carom_file *file, carom_model_options options, carom_reply *reply);
bool carom_import_image(const carom_image_file *file, carom_reply *reply);

#endif
