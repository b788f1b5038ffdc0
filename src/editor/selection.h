/* What is selected, and where it is. */
#ifndef CAROM_EDITOR_SELECTION_H
#define CAROM_EDITOR_SELECTION_H

#include "editor/editor.h"

/* A thing, or one of the places of a thing that has several: a waypoint of a route, or an end of a rope. */
typedef struct carom_target {
    carom_id id;   /* zero: nothing */
    uint32_t part; /* counted from 1; zero: the whole thing */
} carom_target;

typedef enum carom_select_mode {
    CAROM_SELECT_ONLY,
    CAROM_SELECT_ADD,
    CAROM_SELECT_TOGGLE,
    CAROM_SELECT_REMOVE,
} carom_select_mode;

/* A part stays selected only while its thing is selected alone. The world, shapes, the camera and plots are never
 * selected. If memory runs out, the selection stays as it was. */
void carom_editor_select(carom_editor *editor, carom_target target, carom_select_mode mode);
void carom_editor_select_many(carom_editor *editor, const carom_id *ids, size_t count, carom_select_mode mode);
void carom_editor_select_all(carom_editor *editor);
void carom_editor_deselect(carom_editor *editor);

/* In the order in which they were selected. Valid until the selection or the design changes. */
const carom_id *carom_editor_selection(const carom_editor *editor, size_t *count);
size_t carom_editor_count_selected(const carom_editor *editor, carom_kind kind);
bool carom_editor_is_selected(const carom_editor *editor, carom_id id);
uint32_t carom_editor_selected_part(const carom_editor *editor);

/* Both are false if nothing that is selected has a place. */
bool carom_editor_selection_bounds(const carom_editor *editor, carom_aabb *bounds);

/* Where a gizmo belongs: the middle of the selection, turned as the thing last selected is. */
bool carom_editor_selection_pose(const carom_editor *editor, carom_pose *pose);

#endif
