/* Dear ImGui, as seen from C. Lengths and places are in points, which keep their apparent size on any screen. Text is
 * UTF-8, and is never read as a format or as markup. Colours are sRGB, as 0xRRGGBB.
 *
 * This header has frames, layout and text. Beside it are ui/controls.h, ui/popups.h and ui/canvas.h. */
#ifndef CAROM_WINDOW_UI_H
#define CAROM_WINDOW_UI_H

#include <carom/base.h>

CAROM_BEGIN_DECLS

enum {
    CAROM_COLOR_TEXT = 0xf2f5f9,
    CAROM_COLOR_DIM = 0x98a2b3,
    CAROM_COLOR_ACCENT = 0x6cb8ff,
    CAROM_COLOR_GOOD = 0x5fd68b,
    CAROM_COLOR_WARNING = 0xffc24d,
    CAROM_COLOR_ERROR = 0xff6b6b,
    CAROM_COLOR_DARK = 0x12161d, /* bars, and text on a bright colour */
    CAROM_COLOR_PANE = 0x1d232d,
    CAROM_COLOR_POPUP = 0x272f3b,
    CAROM_UI_CONTROL_HEIGHT = 24,
};

/* A colour's top byte is its transparency. */
static inline uint32_t carom_ui_faded(uint32_t color, float opacity) {
    return color | (uint32_t)(255 * (1 - opacity)) << 24;
}

typedef struct carom_ui_rect {
    float x, y, width, height; /* from the window's top left corner */
} carom_ui_rect;

/* ---- Frames ---- */

struct GLFWwindow;
typedef struct carom_ui carom_ui;

/* Returns NULL on failure. */
carom_ui *carom_ui_create(struct GLFWwindow *window);
void carom_ui_destroy(carom_ui *ui); /* NULL is ignored */

/* This version of ImGui sees only the state at the start of each frame, so give it one press or release a frame.
 * Keys and buttons are GLFW's, and the pointer is in window units. */
void carom_ui_feed_key(carom_ui *ui, int key, bool down);
void carom_ui_feed_character(carom_ui *ui, uint32_t character);
void carom_ui_feed_button(carom_ui *ui, int button, bool down);
void carom_ui_feed_pointer(carom_ui *ui, float x, float y);
void carom_ui_feed_wheel(carom_ui *ui, float notches);

typedef struct carom_ui_frame {
    float units_per_point, pixels_per_unit;
    bool pointer_captured; /* then nothing reacts to it */
} carom_ui_frame;

void carom_ui_begin_frame(carom_ui *ui, carom_ui_frame frame);
void carom_ui_end_frame(carom_ui *ui);
void carom_ui_draw(const carom_ui *ui); /* the last frame; one that is never drawn costs very little */

bool carom_ui_wants_pointer(void);
bool carom_ui_wants_keyboard(void);        /* for a field, a menu or a dialog */
bool carom_ui_leave_field(void);           /* as Enter does; false if none outside a menu or a dialog is in use */
bool carom_ui_waiting(const carom_ui *ui); /* something will appear with no further event */
carom_ui_rect carom_ui_window(const carom_ui *ui);

typedef struct carom_ui_modifiers {
    bool shift, control, alt;
} carom_ui_modifiers;

carom_ui_modifiers carom_ui_held_modifiers(void);

/* If the environment variable CAROM_UI_MAP names a file, lists there the last frame's controls and where they are, so
 * that a program can work the window by its labels. `events` says how many presses and releases have been handled. */
void carom_ui_write_map(const carom_ui *ui, uint64_t events);

/* ---- Layout ---- */

/* A panel floats over the picture and fits its contents. The point of it at `align` (0 to 1 across and down) goes to
 * the window's `anchor` (likewise) plus `offset`. */
typedef struct carom_ui_panel {
    const char *id;
    float anchor[2], align[2], offset[2];
    bool clickable;       /* otherwise the pointer reaches the scene behind it */
    carom_ui_rect within; /* the part of the window that it goes by; of no size: all of it */
    bool scrolls;         /* rather than outgrow the window */
} carom_ui_panel;

void carom_ui_begin_panel(const carom_ui *ui, const carom_ui_panel *panel);
void carom_ui_end_panel(void);

/* A pane has a fixed place, behind every panel. Panes must not overlap. */
typedef struct carom_ui_pane {
    const char *id;
    carom_ui_rect rect;
    float padding[2];
    uint32_t fill; /* zero: none */
} carom_ui_pane;

void carom_ui_begin_pane(const carom_ui *ui, const carom_ui_pane *pane);
void carom_ui_end_pane(void);

/* A part that scrolls. A width or height of zero takes the room that is left. */
void carom_ui_begin_scroller(const carom_ui *ui, const char *id, float width, float height);
void carom_ui_end_scroller(void);

/* For a scroller that holds only rows, of which only those from `first` up to `end` need be laid out. */
typedef struct carom_ui_rows {
    size_t count, first, end;
} carom_ui_rows;

carom_ui_rows carom_ui_begin_rows(const carom_ui *ui, size_t count);
void carom_ui_end_rows(const carom_ui *ui, carom_ui_rows rows);
void carom_ui_reveal_row(const carom_ui *ui, size_t row);

/* Keeps apart controls that have the same label. */
void carom_ui_begin_scope(const char *name);
void carom_ui_begin_numbered_scope(size_t number);
void carom_ui_end_scope(void);

/* Items go one under another unless told otherwise, and a group counts as one item. */
void carom_ui_begin_group(void);
void carom_ui_end_group(void);
void carom_ui_next_column(const carom_ui *ui); /* ends a group, and begins one beside it */
void carom_ui_beside(const carom_ui *ui, float gap);
void carom_ui_move_to(const carom_ui *ui, float x, float y);
void carom_ui_space(const carom_ui *ui, float width, float height);
void carom_ui_rule(void);

carom_ui_rect carom_ui_room(const carom_ui *ui); /* from where the next item goes */
carom_ui_rect carom_ui_last_item(const carom_ui *ui);

/* ---- Text and read-outs ---- */

typedef enum carom_ui_font {
    CAROM_UI_BODY,
    CAROM_UI_SMALL,
    CAROM_UI_TITLE,
    CAROM_UI_FONT_COUNT,
} carom_ui_font;

typedef struct carom_ui_style {
    carom_ui_font font;
    uint32_t color;
} carom_ui_style;

void carom_ui_text(const carom_ui *ui, carom_ui_style style, float wrap_width, const char *text);
/* On the line of the last item, ending `right` from the start of that line. */
void carom_ui_text_ending_at(const carom_ui *ui, carom_ui_style style, float right, const char *text);
/* As tall as a control, and cut short to `width` unless that is zero. */
void carom_ui_label(const carom_ui *ui, carom_ui_style style, float width, const char *text);
float carom_ui_text_width(const carom_ui *ui, carom_ui_font font, const char *text);

void carom_ui_dot(const carom_ui *ui, carom_ui_style style); /* as tall as a line of that font */
void carom_ui_bar(const carom_ui *ui, float width, float fraction, uint32_t color);
/* Evenly spaced colours that run into each other. */
void carom_ui_gradient(const carom_ui *ui, float width, const uint32_t *colors, size_t count);
void carom_ui_crosshair(const carom_ui *ui, carom_ui_rect view);

CAROM_END_DECLS
#endif
