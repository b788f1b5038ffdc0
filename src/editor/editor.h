/* The editor: a design, the scene that shows it, a selection and a history. It needs no window.
 *
 * Every function that edits is one step of the history. One that fails says why and changes nothing. */
#ifndef CAROM_EDITOR_EDITOR_H
#define CAROM_EDITOR_EDITOR_H

#include <carom/thing.h>

typedef struct carom_editor carom_editor;

/* Starts on a new design. `desc` is for all the scenes that it builds, and may be NULL. NULL on failure. */
carom_editor *carom_editor_create(const carom_scene_desc *desc, carom_error *error);
void carom_editor_destroy(carom_editor *editor); /* deletes its autosaved work; NULL is ignored */

/* Both are replaced when another file is opened. The scene is there to be drawn, at its kept poses: never step or
 * change it. */
const carom_design *carom_editor_design(const carom_editor *editor);
const carom_scene *carom_editor_scene(const carom_editor *editor);

/* Rises whenever the design changes, by undoing and opening too. */
uint64_t carom_editor_revision(const carom_editor *editor);

/* ---- Editing one record. The other headers edit the selection. ---- */

bool carom_editor_set(carom_editor *editor, carom_id id, const char *field, carom_value value, carom_error *error);
bool carom_editor_remove(carom_editor *editor, carom_id id, carom_error *error); /* with what depends on it */

/* ---- History ---- */

/* Between these, each edit takes the place of the one before, so that a drag is one step. Give each the whole change
 * since the start. One that fails leaves the one before. Undoing, opening and saving end a gesture too. */
void carom_editor_begin_gesture(carom_editor *editor);
void carom_editor_end_gesture(carom_editor *editor);
void carom_editor_cancel_gesture(carom_editor *editor);

/* The step that is next either way, such as "Move"; NULL if there is none. */
const char *carom_editor_undo_label(const carom_editor *editor);
const char *carom_editor_redo_label(const carom_editor *editor);

/* Each also brings back the selection of that time. */
bool carom_editor_undo(carom_editor *editor, carom_error *error);
bool carom_editor_redo(carom_editor *editor, carom_error *error);

/* Whether the design differs from its file. Undoing back to where it was saved clears it. */
bool carom_editor_edited(const carom_editor *editor);

/* ---- Test runs ---- */

/* A new scene to play with, the very one that the saved file would give; a structure stands in the test level. The
 * caller owns it, and returns to the design by destroying it. NULL on failure. */
carom_scene *carom_editor_start_run(const carom_editor *editor, carom_error *error);

/* Makes the present state of a run the design, as one step of the history. */
bool carom_editor_keep_state(carom_editor *editor, const carom_scene *run, carom_error *error);

/* Turns every placed structure into particles, sticks and the rest, as keeping a state does. All else stays as it is.
 */
bool carom_editor_unpack(carom_editor *editor, carom_error *error);

#endif
