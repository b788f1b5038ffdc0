/* The models that are compiled into the library: the files in assets/models/built_in. */
#ifndef CAROM_MODEL_BUILT_IN_H
#define CAROM_MODEL_BUILT_IN_H

#include <carom/built_in.h>

typedef struct carom_built_in_file {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} carom_built_in_file;

extern const carom_built_in_file carom_built_in_files[]; /* the last has no name */

#endif
