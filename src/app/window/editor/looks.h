/* How the studio's parts name, colour and picture things. */
#ifndef CAROM_WINDOW_LOOKS_H
#define CAROM_WINDOW_LOOKS_H

#include <carom/design.h>

enum { CAROM_COLOR_SELECTED = 0xffa53d, CAROM_COLOR_LIT = 0xffe866 /* what the pointer would take hold of */ };

uint32_t carom_axis_color(int axis);
const char *carom_axis_name(int axis);

typedef struct carom_emblem {
    const char *icon;
    uint32_t color;
} carom_emblem;

carom_emblem carom_kind_emblem(carom_kind kind);

/* A name from the field tables as a caption: "motor.max_torque" is "Motor max torque". */
carom_label carom_caption_of(const char *name);

/* A unit as it is printed: "kg/m^3" is "kg/m³". NULL gives no text. */
carom_label carom_unit_caption(const char *unit);

carom_label carom_worded(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
