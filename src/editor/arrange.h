/* Moving, copying and deleting the selection. */
#ifndef CAROM_EDITOR_ARRANGE_H
#define CAROM_EDITOR_ARRANGE_H

#include "editor/selection.h"
#include "editor/view/transform.h"

/* A stick moves its particles. Fastened particles and joints' anchors follow their bodies: an anchor between one that
 * moves and one that stays follows the nearer. A body that is resized stops sharing its shape with the unselected. */
bool carom_editor_transform(carom_editor *editor, const carom_transform *transform, carom_error *error);

/* The same as a gesture, which the first call begins; give each the whole change since then. It ends with the drop, or
 * with carom_editor_cancel_gesture(). Until then a selection of over a thousand things stays put in the design, and
 * only its bodies and particles are drawn in their new places. */
bool carom_editor_drag(carom_editor *editor, const carom_transform *transform, carom_error *error);
bool carom_editor_drop(carom_editor *editor, carom_error *error);

/* `axis` is 0, 1 or 2. The first flips the selection where it is. The second adds its mirror image on the high side,
 * sharing the particles that lie on the mirror, so that half a bridge becomes a whole one. */
bool carom_editor_mirror(carom_editor *editor, int axis, carom_error *error);
bool carom_editor_mirror_copy(carom_editor *editor, int axis, carom_error *error);

/* The first makes the selected bodies parts of the one selected first, and deletes the others' joints. The second makes
 * each part of the one selected compound a body. */
bool carom_editor_combine(carom_editor *editor, carom_error *error);
bool carom_editor_separate(carom_editor *editor, carom_error *error);
bool carom_editor_can_separate(const carom_editor *editor);

/* The selection, with the sticks, joints and the like among it, as the text of a scene file. Release it with free().
 * NULL on failure. */
char *carom_editor_copy(const carom_editor *editor, carom_error *error);

/* Adds the things of any scene's text, moved by `offset`, and selects them. */
bool carom_editor_paste(carom_editor *editor, const char *text, vec3s offset, carom_error *error);

/* With one waypoint selected, these two add one after it, and remove it. */
bool carom_editor_duplicate(carom_editor *editor, vec3s offset, carom_error *error);
bool carom_editor_delete(carom_editor *editor, carom_error *error); /* with what depends on it */

#endif
