/* Text, and names, as different systems save them. */
#ifndef CAROM_MODEL_IO_ENCODING_H
#define CAROM_MODEL_IO_ENCODING_H

#include "model/file.h"

/* Makes a file's bytes UTF-8 with no byte order mark, if a mark shows them to be UTF-8, UTF-16 or UTF-32. A file that
 * `is_surely_text` needs no mark. The bytes are the caller's to free, also on failure. */
bool carom_decode_text(carom_file *file, bool is_surely_text, carom_error *error);

/* Whether two names in UTF-8 differ at most in letter case, and in whether an accent is part of its letter, as Windows
 * and Linux keep it, or follows it, as macOS may. It knows the letters of Latin-1. */
bool carom_names_alike(const char *a, const char *b);

#endif
