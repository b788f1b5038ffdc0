#include "scene/io/json_writer.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/utf8.h"
#include "model/io/number.h"

static void write_byte(FILE *file, unsigned char byte) {
    static const char escaped[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    const char *special = strchr(escaped, byte);
    if (special) {
        fprintf(file, "\\%c", letters[special - escaped]);
    } else if (byte < ' ') {
        fprintf(file, "\\u%04X", byte);
    } else {
        fputc(byte, file);
    }
}

/* It allocates nothing, so that a lack of memory cannot leave a hole in a file. */
static void write_quoted(carom_json_writer *writer, const char *text) {
    if (!carom_utf8_is_valid(text)) {
        writer->bad_text = true;
        fputs("null", writer->file);
        return;
    }
    fputc('"', writer->file);
    for (; *text; text++) {
        write_byte(writer->file, (unsigned char)*text);
    }
    fputc('"', writer->file);
}

static void begin_line(const carom_json_writer *writer) {
    fprintf(writer->file, "\n%*s", 2 * writer->depth, "");
}

static void begin_value(carom_json_writer *writer, const char *key) {
    if (writer->depth == 0) return;
    struct carom_json_level *level = &writer->levels[writer->depth - 1];
    if (level->has_members) fputs(level->layout == CAROM_JSON_LINES ? "," : ", ", writer->file);
    if (level->layout == CAROM_JSON_LINES) begin_line(writer);
    level->has_members = true;
    if (!key) return;
    write_quoted(writer, key);
    fputs(": ", writer->file);
}

static void begin_level(carom_json_writer *writer, const char *key, const char *brackets, carom_json_layout layout) {
    assert(writer->depth < CAROM_JSON_MAX_DEPTH);
    begin_value(writer, key);
    fputc(brackets[0], writer->file);
    writer->levels[writer->depth++] = (struct carom_json_level){.layout = layout, .closer = brackets[1]};
}

void carom_json_begin_object(carom_json_writer *writer, const char *key, carom_json_layout layout) {
    begin_level(writer, key, "{}", layout);
}

void carom_json_begin_array(carom_json_writer *writer, const char *key, carom_json_layout layout) {
    begin_level(writer, key, "[]", layout);
}

void carom_json_end(carom_json_writer *writer) {
    assert(writer->depth > 0);
    const struct carom_json_level *level = &writer->levels[--writer->depth];
    if (level->layout == CAROM_JSON_LINES && level->has_members) begin_line(writer);
    fputc(level->closer, writer->file);
    if (writer->depth == 0) fputc('\n', writer->file);
}

void carom_json_bool(carom_json_writer *writer, const char *key, bool value) {
    begin_value(writer, key);
    fputs(value ? "true" : "false", writer->file);
}

void carom_json_integer(carom_json_writer *writer, const char *key, uint64_t value) {
    begin_value(writer, key);
    fprintf(writer->file, "%" PRIu64, value);
}

void carom_json_text(carom_json_writer *writer, const char *key, const char *text) {
    begin_value(writer, key);
    write_quoted(writer, text);
}

void carom_json_float(carom_json_writer *writer, const char *key, float value) {
    begin_value(writer, key);
    fputs(isfinite(value) ? carom_format_float(value).text : "null", writer->file);
}

void carom_json_floats(carom_json_writer *writer, const char *key, const float *values, size_t count) {
    carom_json_begin_array(writer, key, CAROM_JSON_ONE_LINE);
    for (size_t i = 0; i < count; i++) {
        carom_json_float(writer, NULL, values[i]);
    }
    carom_json_end(writer);
}

void carom_json_integers(carom_json_writer *writer, const char *key, const uint32_t *values, size_t count) {
    carom_json_begin_array(writer, key, CAROM_JSON_ONE_LINE);
    for (size_t i = 0; i < count; i++) {
        carom_json_integer(writer, NULL, values[i]);
    }
    carom_json_end(writer);
}

static void write_vector(carom_json_writer *writer, const char *key, const carom_field *field, const vec3s *vector) {
    if (field->role == CAROM_ROLE_SCALE && vector->x == vector->y && vector->x == vector->z) {
        carom_json_float(writer, key, vector->x);
    } else {
        carom_json_floats(writer, key, vector->raw, 3);
    }
}

static void write_matrix(carom_json_writer *writer, const char *key, const mat3s *matrix) {
    carom_json_begin_array(writer, key, CAROM_JSON_ONE_LINE);
    for (int i = 0; i < 3; i++) {
        carom_json_floats(writer, NULL, matrix->raw[i], 3);
    }
    carom_json_end(writer);
}

void carom_json_value(carom_json_writer *writer, const char *key, const carom_field *field, const carom_value *value) {
    switch (value->type) {
    case CAROM_VALUE_BOOL:
        carom_json_bool(writer, key, value->flag);
        break;
    case CAROM_VALUE_NUMBER:
        carom_json_float(writer, key, value->number);
        break;
    case CAROM_VALUE_INTEGER:
        carom_json_integer(writer, key, value->integer);
        break;
    case CAROM_VALUE_CHOICE:
        carom_json_text(writer, key, field->choices[value->integer]);
        break;
    case CAROM_VALUE_TEXT:
    case CAROM_VALUE_PATH:
        carom_json_text(writer, key, value->text);
        break;
    case CAROM_VALUE_VECTOR:
        write_vector(writer, key, field, &value->vector);
        break;
    case CAROM_VALUE_ROTATION:
        carom_json_floats(writer, key, value->rotation.raw, 4);
        break;
    case CAROM_VALUE_MATRIX:
        write_matrix(writer, key, &value->matrix);
        break;
    case CAROM_VALUE_LIMITS:
        carom_json_floats(writer, key, (const float[]){value->limits.low, value->limits.high}, 2);
        break;
    default:
        begin_value(writer, key);
        fputs("null", writer->file);
        break;
    }
}
