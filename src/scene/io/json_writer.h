/* Writes JSON as it goes. Jansson's own writer needs the whole tree in memory, and pads 0.1f to 0.100000001.
 *
 * Every value takes the `key` that it has in an object, or NULL in an array and at the top. */
#ifndef CAROM_SCENE_IO_JSON_WRITER_H
#define CAROM_SCENE_IO_JSON_WRITER_H

#include <stdio.h>

#include <carom/field.h>

enum { CAROM_JSON_MAX_DEPTH = 12 };

typedef enum carom_json_layout {
    CAROM_JSON_ONE_LINE,
    CAROM_JSON_LINES, /* a line for each member */
} carom_json_layout;

/* Set `file` and leave the rest zero. Write errors are left in the stream. */
typedef struct carom_json_writer {
    FILE *file;
    bool bad_text; /* some text was not UTF-8, and null was written for it */
    int depth;
    struct carom_json_level {
        carom_json_layout layout;
        char closer;
        bool has_members;
    } levels[CAROM_JSON_MAX_DEPTH];
} carom_json_writer;

void carom_json_begin_object(carom_json_writer *writer, const char *key, carom_json_layout layout);
void carom_json_begin_array(carom_json_writer *writer, const char *key, carom_json_layout layout);
void carom_json_end(carom_json_writer *writer);

void carom_json_bool(carom_json_writer *writer, const char *key, bool value);
void carom_json_integer(carom_json_writer *writer, const char *key, uint64_t value);
void carom_json_integers(carom_json_writer *writer, const char *key, const uint32_t *values, size_t count);
void carom_json_text(carom_json_writer *writer, const char *key, const char *text);

/* JSON has no infinity or NaN, so they become null. */
void carom_json_float(carom_json_writer *writer, const char *key, float value);
void carom_json_floats(carom_json_writer *writer, const char *key, const float *values, size_t count);

/* A field's value, as a scene file has it. Links and lists become null. */
void carom_json_value(carom_json_writer *writer, const char *key, const carom_field *field, const carom_value *value);

#endif
