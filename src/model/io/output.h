/* A file that is replaced whole or not at all: it is written under another name, then renamed. A pipe or a device,
 * such as /dev/stdout, is written directly. */
#ifndef CAROM_MODEL_IO_OUTPUT_H
#define CAROM_MODEL_IO_OUTPUT_H

#include <stdio.h>

#include <carom/base.h>

#include "model/io/path.h"

typedef struct carom_output {
    FILE *file;       /* NULL unless open */
    const char *path; /* as given; borrowed */
    carom_path target;
    carom_path draft; /* empty when writing directly */
    bool unnamed;     /* the draft is not yet in its folder, and `draft` is that folder */
    bool sealed;      /* closed, but not yet in place */
} carom_output;

bool carom_output_open(carom_output *output, const char *path, carom_error *error);

/* Closes it and reports any write that failed, so that several files can all be whole before any is committed. */
bool carom_output_seal(carom_output *output, carom_error *error);

/* Closes it and puts it in place. If any write failed, the old file stays. */
bool carom_output_commit(carom_output *output, carom_error *error);

/* Closes it and leaves the old file. Does nothing if it is neither open nor sealed. */
void carom_output_discard(carom_output *output);

/* Whether opening would succeed. It changes no file. */
bool carom_output_check(const char *path, carom_error *error);

#endif
