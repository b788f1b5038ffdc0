/* The panels over the picture. */
#ifndef CAROM_WINDOW_OVERLAY_H
#define CAROM_WINDOW_OVERLAY_H

#include "app/window/sandbox/sandbox.h"
#include "app/window/ui/controls.h"

enum { CAROM_PANEL_MARGIN = 14 }; /* points */

typedef struct carom_overlay {
    const carom_ui *ui;
    const carom_sandbox *sandbox;
    const carom_renderer *renderer;
    carom_input *input; /* a click on a key cap goes here, as a press of that key */
    bool pointing;      /* the pointer is on the scene */
    bool in_workshop;
    bool in_studio, designing; /* the studio has a status line, and for the design a help of its own */
    carom_ui_rect area, view;  /* where the panels go, and where the sandbox is seen */
} carom_overlay;

/* The colour of a cap or a button whose setting may be on. */
static inline uint32_t carom_lit_if(bool on) {
    return on ? CAROM_COLOR_ACCENT : 0;
}

/* How far left of the middle the panels at the foot of the window go, in points, to keep clear of the workshop's. */
float carom_overlay_shift(const carom_overlay *overlay);

/* Lays out one frame's panels. */
void carom_overlay_show(const carom_overlay *overlay);

/* The panels about keys: the full help, or else one line of it. */
void carom_overlay_show_keys(const carom_overlay *overlay);
void carom_overlay_show_help(const carom_overlay *overlay);
bool carom_overlay_has_bar(const carom_overlay *overlay); /* of keys, along its foot */

/* While the user is in a car. */
void carom_overlay_show_dashboard(const carom_overlay *overlay);
float carom_overlay_dashboard_width(const carom_overlay *overlay); /* points from the right edge; 0 if it is hidden */

#endif
