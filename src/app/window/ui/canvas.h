/* Free drawing within a pane or a panel, and areas of it that follow the pointer. Places are in the window. */
#ifndef CAROM_WINDOW_UI_CANVAS_H
#define CAROM_WINDOW_UI_CANVAS_H

#include "app/window/ui.h"

CAROM_BEGIN_DECLS

static inline vec2s xy(float x, float y) {
    const vec2s point = {{x, y}};
    return point;
}

void carom_ui_begin_clip(const carom_ui *ui, carom_ui_rect rect);
void carom_ui_end_clip(void);

typedef struct carom_ui_pen {
    uint32_t color;
    float width; /* zero: the shape is filled, and must be convex */
} carom_ui_pen;

void carom_ui_draw_line(const carom_ui *ui, vec2s from, vec2s to, carom_ui_pen pen);
void carom_ui_draw_polyline(const carom_ui *ui, const vec2s *points, size_t count, carom_ui_pen pen);
void carom_ui_draw_polygon(const carom_ui *ui, const vec2s *points, size_t count, carom_ui_pen pen);
void carom_ui_draw_circle(const carom_ui *ui, vec2s center, float radius, carom_ui_pen pen);
/* Its edges fall between pixels, so a thin one makes a sharp line. */
void carom_ui_draw_rect(const carom_ui *ui, carom_ui_rect rect, float rounding, carom_ui_pen pen);
/* The point of the text at `align` (0 to 1 across and down) goes to `place`. */
void carom_ui_draw_text(const carom_ui *ui, carom_ui_style style, vec2s place, vec2s align, const char *text);

/* An icon is 16 points square, and is written as a run of these: "M x y" moves, "L x y" draws, "Z" closes an outline,
 * "F" fills it, "O x y r" is a ring and "D x y r" a disc. */
void carom_ui_draw_icon(const carom_ui *ui, const char *icon, vec2s center, uint32_t color);

typedef enum carom_ui_mouse_button {
    CAROM_UI_LEFT,
    CAROM_UI_RIGHT,
    CAROM_UI_MIDDLE,
    CAROM_UI_MOUSE_BUTTON_COUNT,
} carom_ui_mouse_button;

/* What the pointer does to an area. A drag that began in it stays with it, wherever the pointer goes. */
typedef struct carom_ui_touch {
    bool hovered;
    bool pressed[CAROM_UI_MOUSE_BUTTON_COUNT], held[CAROM_UI_MOUSE_BUTTON_COUNT];
    bool double_clicked;
    vec2s pointer, moved; /* the latter since the last frame */
    float wheel;          /* notches away from the user */
} carom_ui_touch;

/* Where areas and controls overlap, the one laid out first gets the pointer. */
carom_ui_touch carom_ui_area(const carom_ui *ui, const char *label, carom_ui_rect rect);

/* An area that drags an edge to and fro, or up and down if it is wider than it is tall. True while it does so, and
 * then `place` is where the edge should be. */
bool carom_ui_splitter(const carom_ui *ui, const char *label, carom_ui_rect rect, float *place);

/* Puts something that is only drawn on the map of carom_ui_write_map(). */
void carom_ui_name_place(const carom_ui *ui, const char *label, carom_ui_rect rect);

CAROM_END_DECLS
#endif
