/* The order of things in reports and traces. The file's own come first, so that an index in the file is the same
 * there; then the members of placed structures, and what was made since. */
#ifndef CAROM_APP_REPORT_ORDER_H
#define CAROM_APP_REPORT_ORDER_H

#include <carom/thing.h>

/* Set the first two, and leave the rest zero. */
typedef struct carom_report_walk {
    const carom_scene *scene;
    carom_kind kind;
    carom_thing thing;
    bool past_the_file;
} carom_report_walk;

/* Moves `thing` on. False at the end. */
bool carom_report_next(carom_report_walk *walk);

#endif
