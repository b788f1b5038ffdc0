/* Lists of files to choose from: a folder's, the recent ones, and the examples. */
#ifndef CAROM_EDITOR_DISK_LISTING_H
#define CAROM_EDITOR_DISK_LISTING_H

#include <time.h>

#include "base/memory.h"
#include "model/io/path.h"

typedef struct carom_file_entry {
    char *title; /* to show */
    char *path;  /* to open; absolute */
    bool folder;
    uint64_t size; /* bytes */
    time_t modified;
} carom_file_entry;

/* All zero is empty. The functions that fill one replace what it held, and on failure leave it as it was. */
typedef struct carom_listing {
    CAROM_ARRAY(carom_file_entry) entries;
    carom_path folder; /* that was listed: absolute, with no `..` */
    carom_heap heap;
} carom_listing;

void carom_listing_release(carom_listing *listing);

/* Leaves out a file that does not exist. False when out of memory. */
bool carom_listing_add(carom_listing *listing, const char *title, const char *path);

/* Ends the filling of `fresh`: if `filled`, it takes the place of `listing`; otherwise memory ran out. */
bool carom_listing_replace(carom_listing *listing, carom_listing *fresh, bool filled, carom_error *error);

/* The parent as "..", the folders, and then the files that end in one of `extensions` (a list such as ".json" that
 * ends with NULL; NULL: any), each in natural order. Hidden ones are left out. */
bool carom_list_folder(carom_listing *listing, const char *folder, const char *const *extensions, carom_error *error);

/* The scenes in a folder, titled for a gallery: wrecking-ball.json is "Wrecking ball". */
bool carom_list_examples(carom_listing *listing, const char *folder, carom_error *error);

/* The files last opened or saved by any copy of the program, latest first, less those that are gone. */
bool carom_list_recent(carom_listing *listing, carom_error *error);
bool carom_note_recent(const char *path, carom_error *error);

/* A file or folder in $XDG_STATE_HOME/carom, or else in ~/.local/state/carom. Makes the folders that lead to it. */
bool carom_state_path(const char *name, carom_path *path, carom_error *error);

#endif
