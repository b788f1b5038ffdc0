/* Key caps, of which the help and the hints are made. They show the user's own layout, light up for what is switched
 * on, and can be clicked. */
#ifndef CAROM_WINDOW_CAPS_H
#define CAROM_WINDOW_CAPS_H

#include "app/window/overlay/overlay.h"

/* Caps side by side, as many as there is room for. */
typedef struct carom_cap_bar {
    float room;
    bool begun;
} carom_cap_bar;

/* Caps one under another, with their captions in line, or else in a bar. */
typedef struct carom_cap_list {
    const carom_overlay *overlay;
    float caption_at;
    carom_cap_bar *bar;
} carom_cap_list;

/* The key of one action, which can be clicked; the keys of a run of actions; and a cap with any label. */
void carom_cap_command(const carom_cap_list *in, carom_action action, const char *caption, uint32_t lit);
void carom_cap_keys(const carom_cap_list *in, carom_action first, carom_action last, const char *caption);
void carom_cap_gesture(const carom_cap_list *in, const char *label, const char *caption);

void carom_cap_heading(const carom_cap_list *in, const char *text, bool first);

void carom_cap_toys(const carom_cap_list *in);
const char *carom_toy_usage(carom_toy toy);

#endif
