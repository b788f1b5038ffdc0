/* How much room things take up. */
#ifndef CAROM_EDITOR_CORE_EXTENT_H
#define CAROM_EDITOR_CORE_EXTENT_H

#include "editor/core/state.h"

/* A box around one thing as the scene shows it; inside out if it has no place. */
carom_aabb carom_editor_extent(const carom_editor *editor, carom_id id);

/* A box around the places of the selection, whatever its things' sizes; inside out if there are none. */
carom_aabb carom_editor_selected_places(const carom_editor *editor);

static inline bool carom_extent_exists(carom_aabb box) {
    return box.min.x <= box.max.x;
}

#endif
