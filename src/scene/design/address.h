#ifndef CAROM_SCENE_DESIGN_ADDRESS_H
#define CAROM_SCENE_DESIGN_ADDRESS_H

#include <carom/design.h>

/* The record that "world", "bodies.ball" or "bodies[3]" names at the start of `text`, with what follows it in `rest`.
 * Zero on failure. */
carom_id carom_design_follow_address(const carom_design *design, const char *text, const char **rest,
                                     carom_error *error);

#endif
