#ifndef CAROM_EDITOR_EDITS_COPY_H
#define CAROM_EDITOR_EDITS_COPY_H

#include "editor/core/state.h"

/* Within a transaction, adds the things of another design, moved by `offset`, and selects them. */
bool carom_edit_paste(carom_editor *editor, const carom_design *source, vec3s offset, carom_error *error);

#endif
