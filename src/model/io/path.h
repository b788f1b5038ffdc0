/* File names. Each function is false, with errno set, when a folder is missing or the result is too long. */
#ifndef CAROM_MODEL_IO_PATH_H
#define CAROM_MODEL_IO_PATH_H

#include <stdbool.h>

typedef struct carom_path {
    char text[4096];
} carom_path;

/* Where `name` leads when it is written in `file`: beside that file, unless it is absolute. */
bool carom_path_beside(const char *file, const char *name, carom_path *result);

/* The reverse: what to write in `file` so that it leads to `target`. */
bool carom_path_relative(const char *file, const char *target, carom_path *result);

/* The path from the root, through no links to folders. The file itself need not exist. */
bool carom_path_absolute(const char *path, carom_path *result);

/* Whether two paths name one ordinary file, or would once it is written. */
bool carom_path_same_file(const char *a, const char *b);

/* Whether the name ends in `extension`, such as ".json", in either case. */
bool carom_has_extension(const char *path, const char *extension);

#endif
