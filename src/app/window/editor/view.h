/* The studio's views: their cameras, how the user moves them, and what is drawn over them. */
#ifndef CAROM_WINDOW_VIEW_H
#define CAROM_WINDOW_VIEW_H

#include <carom/render.h>

#include "app/window/ui/canvas.h"
#include "editor/view/lens.h"

typedef struct carom_studio carom_studio;

typedef enum carom_view_name {
    CAROM_VIEW_PERSPECTIVE,
    CAROM_VIEW_TOP,
    CAROM_VIEW_FRONT,
    CAROM_VIEW_SIDE,
    CAROM_VIEW_COUNT,
} carom_view_name;

/* The perspective view has the sandbox's camera, and uses only `rect`. */
typedef struct carom_studio_view {
    carom_ui_rect rect; /* of no size while it is not shown */
    vec3s center;
    float metres_per_point;
} carom_studio_view;

typedef struct carom_views {
    carom_studio_view all[CAROM_VIEW_COUNT];
    bool four;
    carom_view_name active; /* the only one shown, or of four the last to be pointed at */
    bool hovered;           /* the pointer is on that one */
    bool framed;            /* the orthographic ones have been aimed at the scene */
} carom_views;

carom_camera carom_view_camera(const carom_studio *studio, carom_view_name name);
carom_lens carom_view_lens(const carom_studio *studio, carom_view_name name);

/* The spacing of the view's grid, to which things snap: one or five times a power of ten. */
float carom_view_step(const carom_studio *studio, carom_view_name name);

/* Pans, zooms and orbits. True if that takes the left button. */
bool carom_view_navigate(carom_studio *studio, carom_view_name name, const carom_ui_touch *touch);

/* The flying keys pan and zoom an orthographic view that is shown alone. */
void carom_views_fly(carom_studio *studio, vec3s fly, float seconds);

/* Fills every view with the selection, or else with the scene. */
void carom_views_frame(carom_studio *studio);
void carom_views_match_perspective(carom_studio *studio);

/* Whether the pointer is on the view in which the right button looks about. */
static inline bool carom_views_in_perspective(const carom_views *views) {
    return views->hovered && views->active == CAROM_VIEW_PERSPECTIVE;
}

/* Each flat view goes on showing the same part of the scene, larger or smaller. */
void carom_views_set_four(carom_views *views, bool four);
void carom_views_show_alone(carom_views *views, carom_view_name name);

void carom_views_show(carom_studio *studio);

/* A view that is being laid out. */
typedef struct carom_sheet {
    const carom_ui *ui;
    carom_view_name name;
    carom_ui_rect rect;
    carom_lens lens;
    float step;
    vec2s pointer; /* from the view's corner */
} carom_sheet;

/* Where a place appears in the window. False if it is behind the view, or far outside it. */
bool carom_sheet_project(const carom_sheet *sheet, vec3s place, vec2s *point);

void carom_sheet_draw_grid(const carom_sheet *sheet);
int carom_sheet_offer_compass(const carom_sheet *sheet); /* the axis whose tip is clicked, or -1 */
void carom_sheet_draw_compass(const carom_sheet *sheet);
void carom_sheet_draw_arrowhead(const carom_sheet *sheet, vec2s tip, vec2s from, float size, uint32_t color);
void carom_sheet_draw_tag(const carom_sheet *sheet, vec2s place, vec2s align, const char *text);

#endif
