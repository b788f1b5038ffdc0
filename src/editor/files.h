/* The design's file. Whatever fails leaves the design and the old file whole. Before the first three, ask the user if
 * carom_editor_edited(). Lists of files to offer are in disk/listing.h and disk/refuge.h. */
#ifndef CAROM_EDITOR_FILES_H
#define CAROM_EDITOR_FILES_H

#include "editor/editor.h"

/* A scene with only a floor, or an empty structure. */
bool carom_editor_new(carom_editor *editor, bool structure, carom_error *error);

/* Opens a scene or a structure file, and notes it as recent. A model, and an example opened `as_copy`, give a design
 * that has no file yet. */
bool carom_editor_open(carom_editor *editor, const char *path, bool as_copy, carom_error *error);

/* Opens abandoned work as an edited design of the file that it came from. */
bool carom_editor_recover(carom_editor *editor, const char *work, carom_error *error);

const char *carom_editor_path(const carom_editor *editor); /* absolute; empty if it has no file yet */
const char *carom_editor_name(const carom_editor *editor); /* for the title bar */

/* Sets the camera that is saved with the design. It is no edit. */
bool carom_editor_set_camera(carom_editor *editor, const carom_viewpoint *viewpoint, carom_error *error);

/* With NULL, to its own file. Otherwise `path`, which must end in .json, becomes its file. */
bool carom_editor_save(carom_editor *editor, const char *path, carom_error *error);

/* Saves the selected particles and what is among them as a structure file, whose origin is under their middle. */
bool carom_editor_export_structure(const carom_editor *editor, const char *path, carom_error *error);

/* Call it every frame with a steady clock. It writes unsaved work at most every few seconds, and fails at most once
 * for each edit. */
bool carom_editor_autosave(carom_editor *editor, double seconds, carom_error *error);

/* For quitting with no chance to ask: leaves any unsaved work to be offered at the next start. */
bool carom_editor_abandon(carom_editor *editor, carom_error *error);

#endif
