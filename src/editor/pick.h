/* What the pointer is on, in any view. */
#ifndef CAROM_EDITOR_PICK_H
#define CAROM_EDITOR_PICK_H

#include "editor/selection.h"
#include "editor/view/lens.h"

/* A mark to draw and to click, for what is not seen otherwise: a lamp, a joint, a waypoint, an invisible wall. */
typedef struct carom_handle {
    carom_target target; /* a thing's parts follow it, in order */
    carom_kind kind;
    vec3s position;
} carom_handle;

/* Valid until the design changes. */
const carom_handle *carom_editor_handles(carom_editor *editor, size_t *count);

/* Handles come first, since they are drawn on top; then particles, sticks and surfaces, where they are not hidden.
 * A skin does not hide its particles and sticks. */
carom_target carom_editor_pick(carom_editor *editor, const carom_lens *lens, vec2s pointer);

/* Selects what has its middle in a box of the screen, hidden or not, unless it is far larger than the box, as a floor
 * is. A stick needs both its ends there. */
void carom_editor_select_box(carom_editor *editor, const carom_lens *lens, vec2s corner, vec2s opposite,
                             carom_select_mode mode);

/* A place to put something. */
typedef struct carom_site {
    vec3s position;
    vec3s normal;      /* of the surface or ground that it is on; zero in mid air */
    carom_id particle; /* that it has snapped to, or the placed structure that has that particle; zero: none */
    carom_label label; /* of the particle within that structure; otherwise empty */
} carom_site;

/* Snaps to a particle; or else finds the surface or ground under the pointer, or in an orthographic view the plane
 * through the origin, and snaps to a grid of `step` metres (zero: none) along it. When a stick is being drawn `from` a
 * site, which may be NULL, the plane is the one through that site which best faces the view. */
carom_site carom_editor_aim(const carom_editor *editor, const carom_lens *lens, vec2s pointer, float step,
                            const carom_site *from);

#endif
