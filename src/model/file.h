/* Reading the files that make up a model, and finding the ones that it names. */
#ifndef CAROM_MODEL_FILE_H
#define CAROM_MODEL_FILE_H

#include <carom/base.h>

#include "model/io/path.h"

enum { CAROM_PATH_CAPACITY = 4096 };

typedef struct carom_file {
    const char *path; /* the caller's */
    char *bytes;      /* with a zero after the last; free() them */
    size_t size;
} carom_file;

/* Reads a whole regular file. Those of a text format come back as UTF-8 with no byte order mark. */
bool carom_file_read(const char *path, carom_file *file, carom_error *error);
bool carom_file_read_text(const char *path, carom_file *file, carom_error *error); /* whatever its name */

/* What follows the last slash or backslash. */
const char *carom_base_name(const char *path);

/* The length of the folder at the start of a path, with its last slash. */
size_t carom_folder_length(const char *path);

/* Finds a file that a model names. The name may come from another system: it can have backslashes, a drive letter,
 * percent escapes, the wrong case, or folders that were left behind. */
bool carom_find_companion(const char *model_path, const char *name, char found[CAROM_PATH_CAPACITY]);

#endif
