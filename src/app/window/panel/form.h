/* The lines of the workshop's pages: the widgets of ui/controls.h, laid out CAROM_FORM_WIDTH points wide. */
#ifndef CAROM_WINDOW_FORM_H
#define CAROM_WINDOW_FORM_H

#include "app/window/overlay/overlay.h"
#include "app/window/workshop/wording.h"

enum { CAROM_FORM_WIDTH = 322, CAROM_FORM_GAP = 4 };

void carom_form_heading(const carom_ui *ui, const char *text);
void carom_form_note(const carom_ui *ui, uint32_t color, const char *text); /* wrapped */
void carom_form_row(const carom_ui *ui, const char *name, const char *value);

/* A row of a table, whose `count` cells end at even distances. */
void carom_form_cells(const carom_ui *ui, const char *name, const carom_phrase *cells, size_t count, uint32_t color);

/* Number `place` in a line of `count` equal buttons. */
bool carom_form_button(const carom_ui *ui, size_t place, size_t count, carom_ui_button button);

/* Lines of `across` buttons, of which `chosen` is lit. Returns the one that was clicked, or -1. */
int carom_form_choice(const carom_ui *ui, const char *const *labels, size_t count, size_t across, int chosen);

/* Sliders, true when the value changes. A budget's has more room for small values. */
bool carom_form_budget(const carom_ui *ui, const char *label, uint32_t *value, uint32_t least, uint32_t most);
bool carom_form_level(const carom_ui *ui, const char *label, const char *shown, uint32_t *level, uint32_t last);
bool carom_form_amount(const carom_ui *ui, const char *label, const char *shown, float *value, float least, float most);

/* A field for a number above 0, true once the user has entered one. A `value` of 0 shows as empty, and can be entered
 * that way if it is `optional`. */
bool carom_form_number(const carom_ui *ui, const char *label, float *value, bool optional);

#endif
