/* Text files as people save them. */
#ifndef CAROM_SCENE_IO_TEXT_H
#define CAROM_SCENE_IO_TEXT_H

#include <carom/base.h>

/* A whole file, without its byte order mark, and as UTF-8 if it was wider. A zero byte follows its `size` bytes.
 * Release it with free(). NULL on failure, with an error that names the file. */
char *carom_text_load(const char *path, size_t *size, carom_error *error);

#endif
