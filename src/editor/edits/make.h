#ifndef CAROM_EDITOR_EDITS_MAKE_H
#define CAROM_EDITOR_EDITS_MAKE_H

#include "editor/core/state.h"
#include "editor/place.h"

/* As carom_editor_place(), within a transaction, and leaving the selection as it is. */
carom_id carom_edit_place(carom_editor *editor, const carom_placing *placing, carom_error *error);

/* "models/crate.glb" gives "crate". */
carom_label carom_name_after_file(const char *path);

#endif
