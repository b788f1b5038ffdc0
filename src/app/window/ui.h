/* Dear ImGui, as seen from C. Lengths are in points, which keep their apparent size on any screen, except where they
 * are said to be window units. Text is UTF-8, and is never read as a format or as markup. */
#ifndef CAROM_WINDOW_UI_H
#define CAROM_WINDOW_UI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct GLFWwindow;
typedef struct carom_ui carom_ui;

/* Set the window's own callbacks first: they go on being called. Returns NULL on failure. */
carom_ui *carom_ui_create(struct GLFWwindow *window);
void carom_ui_destroy(carom_ui *ui); /* NULL is ignored */

typedef struct carom_ui_frame {
    float units_per_point, pixels_per_unit;
    bool pointer_captured; /* then nothing reacts to it */
} carom_ui_frame;

void carom_ui_begin_frame(carom_ui *ui, carom_ui_frame frame);
void carom_ui_end_frame(void); /* draws */

bool carom_ui_wants_pointer(void);
bool carom_ui_wants_keyboard(void);

/* A panel fits its contents. The point of it at `align` (0 to 1 across and down) goes to the window's `anchor`
 * (likewise) plus `offset`. */
typedef struct carom_ui_panel {
    const char *id;
    float anchor[2], align[2], offset[2];
    bool clickable; /* otherwise the pointer reaches the scene behind it */
    bool scrolls;   /* rather than outgrow the window */
} carom_ui_panel;

void carom_ui_begin_panel(const carom_ui *ui, const carom_ui_panel *panel);
void carom_ui_end_panel(void);

/* Keeps apart controls that have the same label. */
void carom_ui_begin_scope(const char *name);
void carom_ui_end_scope(void);

/* Items go one under another unless told otherwise, and a group counts as one item. */
void carom_ui_begin_group(void);
void carom_ui_end_group(void);
void carom_ui_beside(const carom_ui *ui, float gap);
void carom_ui_space(const carom_ui *ui, float width, float height);

typedef enum carom_ui_font {
    CAROM_UI_BODY,
    CAROM_UI_SMALL,
    CAROM_UI_TITLE,
    CAROM_UI_FONT_COUNT,
} carom_ui_font;

typedef struct carom_ui_style {
    carom_ui_font font;
    uint32_t color; /* sRGB, as 0xRRGGBB */
} carom_ui_style;

void carom_ui_text(const carom_ui *ui, carom_ui_style style, float wrap_width, const char *text);
/* On the line of the last item, ending `right` from the start of that line. */
void carom_ui_text_ending_at(const carom_ui *ui, carom_ui_style style, float right, const char *text);
void carom_ui_dot(const carom_ui *ui, carom_ui_style style); /* as tall as a line of that font */
void carom_ui_bar(const carom_ui *ui, float width, float fraction, uint32_t color);

/* A key cap and what it does. True when it is clicked. */
typedef struct carom_ui_key {
    const char *label, *caption;
    float caption_at; /* from the cap's left edge; zero: just after it */
    uint32_t lit;     /* the cap's colour while its setting is on; otherwise zero */
    bool clickable;
} carom_ui_key;

bool carom_ui_key_cap(const carom_ui *ui, const carom_ui_key *key);

/* Each control is known by its label, and is true when the user has just worked it. */
typedef struct carom_ui_button {
    const char *label;
    float width;
    uint32_t fill; /* zero: the plain one */
    bool ringed, disabled;
} carom_ui_button;

bool carom_ui_push_button(const carom_ui *ui, const carom_ui_button *button);

/* A track with `label` at its left end and `value` at its right. `fraction` is from 0 to 1. */
bool carom_ui_slider(const carom_ui *ui, const char *label, const char *value, float width, float *fraction);

/* True when the text changes or, if it is to be `confirmed`, only once the user has finished changing it. */
bool carom_ui_text_field(const carom_ui *ui, const char *label, float width, char *text, size_t capacity,
                         bool confirmed);

/* Evenly spaced colours that run into each other. */
void carom_ui_gradient(const carom_ui *ui, float width, const uint32_t *colors, size_t count);

void carom_ui_crosshair(const carom_ui *ui);

#ifdef __cplusplus
}
#endif
#endif
