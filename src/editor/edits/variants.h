/* What else has to change when a thing becomes another variant of its kind. */
#ifndef CAROM_EDITOR_EDITS_VARIANTS_H
#define CAROM_EDITOR_EDITS_VARIANTS_H

#include "editor/core/state.h"

/* Within a transaction, once its variant, or that of its shape, has been set. */
bool carom_edit_follow_variant(carom_editor *editor, carom_id id, carom_error *error);

#endif
