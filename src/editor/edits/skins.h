/* Fitting skins and cages to their particles. */
#ifndef CAROM_EDITOR_EDITS_SKINS_H
#define CAROM_EDITOR_EDITS_SKINS_H

#include "editor/core/state.h"

/* Lays a new skin's model over the selection, or counts the columns of a new sheet. */
bool carom_fit_skin(carom_editor *editor, carom_record *skin, carom_error *error);

/* Puts a new cage's particles in the order of its corners. */
bool carom_order_cage(const carom_design *design, carom_record *cage, carom_error *error);

/* Within a transaction, gives a placed structure a sheet if it is a cloth. */
bool carom_edit_cover_cloth(carom_editor *editor, carom_id structure, carom_error *error);

/* Takes out the rest places of the particles that a skin is about to lose. */
bool carom_trim_rest(carom_record *skin, const carom_marks *doomed, carom_error *error);

#endif
