/* Buttons, fields and rows. Each is known by its label, and is true when the user has just worked it.
 * An icon is an outline, as ui/canvas.h describes; NULL is none. */
#ifndef CAROM_WINDOW_UI_CONTROLS_H
#define CAROM_WINDOW_UI_CONTROLS_H

#include "app/window/ui.h"

CAROM_BEGIN_DECLS

/* A key cap and what it does. */
typedef struct carom_ui_key {
    const char *label, *caption;
    float caption_at; /* from the cap's left edge; zero: just after it */
    uint32_t lit;     /* the cap's colour while its setting is on; otherwise zero */
    bool clickable;
} carom_ui_key;

float carom_ui_key_cap_width(const carom_ui *ui, const carom_ui_key *key);
bool carom_ui_key_cap(const carom_ui *ui, const carom_ui_key *key);

typedef struct carom_ui_button {
    const char *label, *icon;
    float width;   /* zero: to fit */
    uint32_t fill; /* zero: the plain one */
    bool ringed, disabled;
    bool flat;      /* unfilled until it is pointed at */
    bool icon_only; /* give it a tooltip */
} carom_ui_button;

bool carom_ui_push_button(const carom_ui *ui, const carom_ui_button *button);
float carom_ui_button_width(const carom_ui *ui, const carom_ui_button *button);

/* A picture over its label. */
typedef struct carom_ui_card {
    const char *label;
    unsigned texture;    /* OpenGL's, with its bottom row first; zero: none yet */
    float width, height; /* of the picture */
} carom_ui_card;

bool carom_ui_picture_card(const carom_ui *ui, const carom_ui_card *card);

/* A track with `label` at its left end and `value` at its right. `fraction` is from 0 to 1. */
bool carom_ui_slider(const carom_ui *ui, const char *label, const char *value, float width, float *fraction);

typedef enum carom_ui_tick { CAROM_UI_UNTICKED, CAROM_UI_TICKED, CAROM_UI_PARTLY_TICKED } carom_ui_tick;

bool carom_ui_tick_box(const carom_ui *ui, const char *label, const char *caption, carom_ui_tick tick);

/* A heading that folds away what is under it. True while it is open. */
bool carom_ui_section(const carom_ui *ui, const char *label, bool starts_open);

/* A row of a list, as wide as the room. */
typedef struct carom_ui_row {
    const char *label, *icon;
    const char *detail; /* dim, at the right; may be NULL */
    uint32_t icon_color;
    float indent;
    bool selected;
} carom_ui_row;

typedef enum carom_ui_click { CAROM_UI_UNCLICKED, CAROM_UI_CLICKED, CAROM_UI_DOUBLE_CLICKED } carom_ui_click;

carom_ui_click carom_ui_list_row(const carom_ui *ui, const carom_ui_row *row);
bool carom_ui_last_item_hovered(void);

/* A line of text to edit. What is typed reaches `text` only when the user leaves the field, unless it is `live`. */
typedef struct carom_ui_field {
    const char *label;
    char *text;
    size_t capacity;
    float width;
    const char *hint;   /* shown while it is empty; may be NULL */
    const char *suffix; /* such as a unit; may be NULL */
    uint32_t stripe;    /* a colour down its left edge; zero: none */
    bool live;
    bool take_focus;
} carom_ui_field;

bool carom_ui_text_field(const carom_ui *ui, const carom_ui_field *field);

/* A label that can be dragged sideways. */
typedef struct carom_ui_scrub {
    bool began, held;
    float travel; /* since it began */
} carom_ui_scrub;

carom_ui_scrub carom_ui_scrub_label(const carom_ui *ui, const char *label, float width);

/* A swatch that opens a picker. `color` is three numbers from 0 to 1. `caption` may be NULL. */
bool carom_ui_color_field(const carom_ui *ui, const char *label, const char *caption, float width, float *color);

/* Whether a button is down on any control, as it is all through a drag. */
bool carom_ui_control_held(void);

CAROM_END_DECLS
#endif
