/* What POSIX has no words for, about files. */
#ifndef CAROM_SYSTEM_FILES_H
#define CAROM_SYSTEM_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* The path of the running program, through no links. False, with errno set, if it cannot be told or does not fit. */
bool carom_program_path(char *path, size_t capacity);

/* A file to write in `folder` that has no name yet, and so vanishes with the process, however that ends. NULL where
 * the system or the file system has no such thing. */
FILE *carom_unnamed_file_open(const char *folder);

/* False, with errno set, on failure. It replaces no file. */
bool carom_unnamed_file_name(FILE *file, const char *path);

#endif
