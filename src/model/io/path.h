/* File names. Each function is false, with errno set, when a folder is missing or the result is too long. */
#ifndef CAROM_MODEL_IO_PATH_H
#define CAROM_MODEL_IO_PATH_H

#include <stdbool.h>
#include <stddef.h>

typedef struct carom_path {
    char text[4096];
} carom_path;

/* Where `name` leads when it is written in `file`: beside that file, unless it is absolute. */
bool carom_path_beside(const char *file, const char *name, carom_path *result);

/* The reverse: what to write in `file` so that it leads to `target`. */
bool carom_path_relative(const char *file, const char *target, carom_path *result);

/* The path from the root, through no links to folders. The file itself need not exist. */
bool carom_path_absolute(const char *path, carom_path *result);

/* Spells each step after the first `kept` bytes as its folder does, where no file has that exact name but one has a
 * name that is alike (see encoding.h). Of several, the first in byte order wins, or with `only_if_sure` none. False,
 * with the path spoiled, if it leads nowhere. */
bool carom_path_respell(carom_path *path, size_t kept, bool only_if_sure);

/* Whether two paths name one ordinary file, or would once it is written. */
bool carom_path_same_file(const char *a, const char *b);

/* Whether the name ends in `extension`, such as ".json", in either case. */
bool carom_has_extension(const char *path, const char *extension);

/* What follows the last slash. It points into `path`. */
const char *carom_file_name(const char *path);

#endif
