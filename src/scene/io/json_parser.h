/* Makes Jansson's tree of JSON as people write it: with comments, trailing commas and bare backslashes. Jansson's own
 * parser takes none of those, has no limits, and can misread a word when memory runs out. */
#ifndef CAROM_SCENE_IO_JSON_PARSER_H
#define CAROM_SCENE_IO_JSON_PARSER_H

#include <jansson.h>

#include <carom/base.h>

/* A zero must follow the text. All numbers become reals, and a key that is repeated is refused. NULL on failure. */
json_t *carom_parse_json(const char *text, size_t size, const char *path, carom_error *error);

#endif
