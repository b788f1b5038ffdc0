/* A file that is replaced whole or not at all: it is written under another name, then renamed. A pipe or a device,
 * such as /dev/stdout, is written directly. */
#ifndef CAROM_SCENE_IO_OUTPUT_H
#define CAROM_SCENE_IO_OUTPUT_H

#include <stdio.h>

#include <carom/base.h>

#include "scene/io/path.h"

typedef struct carom_output {
    FILE *file;       /* NULL unless open */
    const char *path; /* as given; borrowed */
    carom_path target;
    carom_path draft; /* empty when writing directly */
} carom_output;

bool carom_output_open(carom_output *output, const char *path, carom_error *error);

/* Closes it and puts it in place. If any write failed, the old file stays. */
bool carom_output_commit(carom_output *output, carom_error *error);

/* Closes it and leaves the old file. Does nothing if it is not open. */
void carom_output_discard(carom_output *output);

/* Whether opening would succeed. It changes no file. */
bool carom_output_check(const char *path, carom_error *error);

#endif
