#ifndef CAROM_EDITOR_EDITS_PROPERTY_H
#define CAROM_EDITOR_EDITS_PROPERTY_H

#include "editor/core/state.h"

/* The next record of a kind that the property panel stands for, or zero. `cursor` starts at zero. */
carom_id carom_next_subject(const carom_editor *editor, carom_kind kind, size_t *cursor);

static inline carom_id carom_first_subject(const carom_editor *editor, carom_kind kind) {
    return carom_next_subject(editor, kind, &(size_t){0});
}

/* As carom_editor_set_property(), within a transaction. */
bool carom_edit_set_property(carom_editor *editor, const carom_property *row, carom_value value, unsigned components,
                             carom_error *error);

#endif
