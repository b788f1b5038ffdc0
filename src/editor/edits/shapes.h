/* Shapes belong to the bodies that use them: they are copied when some of those bodies are reshaped, and dropped with
 * the last. */
#ifndef CAROM_EDITOR_EDITS_SHAPES_H
#define CAROM_EDITOR_EDITS_SHAPES_H

#include "editor/core/state.h"
#include "editor/view/transform.h"

carom_id carom_shape_of(const carom_record *body); /* zero if it is not a body */

/* Both change the shapes of the selected bodies. */
bool carom_edit_set_shapes(carom_editor *editor, const carom_field *field, carom_value value, unsigned components,
                           carom_error *error);
bool carom_edit_stretch_shapes(carom_editor *editor, const carom_transform *transform, carom_error *error);

/* Removes the shapes that this transaction has left without a user. */
bool carom_edit_drop_shapes(carom_editor *editor, carom_error *error);

/* Gives a hull, a mesh or a compound that is empty something to start from. */
bool carom_edit_furnish_shape(carom_editor *editor, carom_record *shape, carom_error *error);

carom_id carom_edit_add_compound(carom_editor *editor, carom_list parts, carom_error *error); /* zero on failure */

#endif
