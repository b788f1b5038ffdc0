/* Where unsaved work is kept, to be offered back after a crash.
 *
 * Each editor has its own pair of files in the state folder: NAME.json is the work, and NAME holds the path of the
 * file that it belongs to. The editor keeps a lock on NAME, which the system drops however the program ends, so work
 * whose lock is free was abandoned. */
#ifndef CAROM_EDITOR_DISK_REFUGE_H
#define CAROM_EDITOR_DISK_REFUGE_H

#include "editor/disk/listing.h"

/* All zero: none is held. */
typedef struct carom_refuge {
    bool held;
    int lock;
    carom_path work; /* the scene file to write */
} carom_refuge;

/* Makes one unless it is held already, and notes the file that the work belongs to, which may be "". */
bool carom_refuge_hold(carom_refuge *refuge, const char *original, carom_error *error);

/* Takes over abandoned work, unless another copy of the program has just done so. */
bool carom_refuge_claim(carom_refuge *refuge, const char *work, carom_path *original, carom_error *error);

void carom_refuge_leave(carom_refuge *refuge);  /* the work stays, as abandoned */
void carom_refuge_remove(carom_refuge *refuge); /* the work is deleted */

/* Abandoned work, latest first, titled with the name of its file. Pass a path to carom_editor_recover(). */
bool carom_list_abandoned(carom_listing *listing, carom_error *error);
bool carom_discard_abandoned(const char *work, carom_error *error);

#endif
