#ifndef CAROM_EDITOR_EDITS_MOVE_H
#define CAROM_EDITOR_EDITS_MOVE_H

#include "editor/core/state.h"
#include "editor/view/transform.h"

/* Works out what a transform of the selection carries. */
bool carom_settle_cargo(carom_editor *editor, carom_error *error);

/* Within a transaction, transforms the selection and all that follows it. */
bool carom_edit_transform(carom_editor *editor, const carom_transform *transform, carom_error *error);

carom_transform carom_mirror_at(vec3s through, int axis);

#endif
