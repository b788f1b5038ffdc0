/* A file and those that go with it. Each is written under another name, and none is put in place until
 * all are whole. */
#ifndef CAROM_MODEL_EXPORT_BUNDLE_H
#define CAROM_MODEL_EXPORT_BUNDLE_H

#include <carom/model.h>

#include "model/arena.h"
#include "model/export/buffer.h"
#include "model/io/output.h"

/* Set the first three fields and leave the rest zero. */
typedef struct carom_bundle {
    const char *path;         /* of the main file */
    const carom_model *model; /* whose own files must not be replaced */
    carom_error *error;

    carom_heap heap;
    carom_arena arena;
    CAROM_ARRAY(carom_output) outputs;
    const char *new_folder; /* to be removed if nothing is committed */
} carom_bundle;

/* A name for something beside the main file: that file's, with `ending` in place of its extension. It is UTF-8 and one
 * step of a path on any system. NULL on failure. */
const char *carom_bundle_side_name(carom_bundle *bundle, const char *ending);

/* Makes a folder beside the main file, unless it is there. At most one. */
bool carom_bundle_add_folder(carom_bundle *bundle, const char *name);

/* These free `contents`, also when they fail. `folder` may be NULL. */
bool carom_bundle_add_side(carom_bundle *bundle, const char *folder, const char *name, carom_buffer *contents);
bool carom_bundle_add_main(carom_bundle *bundle, carom_buffer *contents);

/* In the order of adding, so add the main file last. */
bool carom_bundle_commit(carom_bundle *bundle);

/* Also removes whatever was not committed. */
void carom_bundle_release(carom_bundle *bundle);

#endif
