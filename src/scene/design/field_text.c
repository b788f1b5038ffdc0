/* Values as a person types and reads them. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "model/io/number.h"
#include "scene/design/value.h"

enum { MOST_NUMBERS = 9 };

/* strtod() wants the locale's decimal mark, which is found by printing a number. */
static bool parse_number(const char *text, size_t length, double *number) {
    char half[16];
    char local[96];
    const int mark_length = snprintf(half, sizeof half, "%.1f", 0.5) - 2;
    if (length > 64 || strspn(text, "0123456789+-.eE") < length) return false;
    const char *point = memchr(text, '.', length);
    const int whole = point ? (int)(point - text) : (int)length;
    (void)snprintf(local, sizeof local, "%.*s%.*s%.*s", whole, text, point ? mark_length : 0, half + 1,
                   point ? (int)length - whole - 1 : 0, point ? point + 1 : "");
    char *end;
    *number = strtod(local, &end);
    return *end == '\0';
}

/* How many numbers the text holds; zero if it holds anything else, or too many. */
static size_t parse_numbers(const char *text, double numbers[MOST_NUMBERS]) {
    static const char separators[] = " \t,;[]()";
    size_t count = 0;
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        const size_t length = strcspn(text, separators);
        if (count == MOST_NUMBERS || !parse_number(text, length, &numbers[count++])) return 0;
        text += length;
    }
    return count;
}

/* The value that so many numbers make. Whether the field takes it is checked afterwards. */
static carom_value from_numbers(const carom_field *field, const double *numbers, size_t count) {
    const bool is_whole = count == 1 && numbers[0] >= 0 && numbers[0] <= UINT32_MAX && numbers[0] == floor(numbers[0]);
    if (field->type == CAROM_VALUE_INTEGER && is_whole) return CAROM_VALUE(INTEGER, .integer = (uint32_t)numbers[0]);
    float x[MOST_NUMBERS] = {0};
    for (size_t i = 0; i < count; i++) {
        x[i] = (float)numbers[i];
    }
    if (count == 1) return CAROM_VALUE(NUMBER, .number = x[0]);
    if (count == 2) return CAROM_VALUE(LIMITS, .limits = {true, x[0], x[1]});
    if (count == 4) return CAROM_VALUE(ROTATION, .rotation = {{x[0], x[1], x[2], x[3]}});
    if (count == 3 && field->type != CAROM_VALUE_MATRIX) return CAROM_VALUE(VECTOR, .vector = {{x[0], x[1], x[2]}});
    if (count == 3) return CAROM_VALUE(MATRIX, .matrix = {.m00 = x[0], .m11 = x[1], .m22 = x[2]});
    carom_value matrix = {.type = CAROM_VALUE_MATRIX};
    memcpy(&matrix.matrix, x, sizeof x);
    return matrix;
}

static carom_value from_text(const carom_field *field, const char *text) {
    const carom_value_type type = field->type;
    if (type == CAROM_VALUE_BOOL && strcasecmp(text, "true") == 0) return CAROM_VALUE(BOOL, .flag = true);
    if (type == CAROM_VALUE_BOOL && strcasecmp(text, "false") == 0) return CAROM_VALUE(BOOL, .flag = false);
    const bool is_wordy =
        type == CAROM_VALUE_TEXT || type == CAROM_VALUE_PATH || type == CAROM_VALUE_CHOICE || type == CAROM_VALUE_LINK;
    double numbers[MOST_NUMBERS];
    const size_t count = is_wordy ? 0 : parse_numbers(text, numbers);
    const bool makes_a_value = (count >= 1 && count <= 4) || count == MOST_NUMBERS;
    return makes_a_value ? from_numbers(field, numbers, count) : CAROM_VALUE(TEXT, .text = text);
}

bool carom_field_parse(const carom_field *field, const char *text, carom_value *value, carom_error *error) {
    carom_value parsed = from_text(field, text);
    if (!carom_field_check(field, &parsed, error)) return false;
    *value = parsed;
    return true;
}

static void format_numbers(const void *numbers, size_t count, char *text, size_t capacity) {
    size_t used = 0;
    for (size_t i = 0; i < count && used < capacity; i++) {
        const float number = ((const float *)numbers)[i];
        const carom_number_text digits = isfinite(number) ? carom_format_float(number) : (carom_number_text){"?"};
        used += (size_t)snprintf(text + used, capacity - used, "%s%s", i > 0 ? ", " : "", digits.text);
    }
}

static const char *words_of(const carom_field *field, const carom_value *value) {
    switch (value->type) {
    case CAROM_VALUE_BOOL:
        return value->flag ? "true" : "false";
    case CAROM_VALUE_CHOICE:
        return field->choices[value->integer];
    case CAROM_VALUE_TEXT:
    case CAROM_VALUE_PATH:
        return value->text ? value->text : "";
    case CAROM_VALUE_LINK:
        return value->link.name ? value->link.name : "";
    case CAROM_VALUE_POINTS:
        return "point";
    case CAROM_VALUE_TRIANGLES:
        return "triangle";
    case CAROM_VALUE_LINKS:
        return "thing";
    case CAROM_VALUE_PARTS:
        return "part";
    default:
        return "";
    }
}

void carom_field_format(const carom_field *field, const carom_value *value, char *text, size_t capacity) {
    if (value->type == CAROM_VALUE_NUMBER) {
        format_numbers(&value->number, 1, text, capacity);
    } else if (value->type == CAROM_VALUE_VECTOR) {
        format_numbers(&value->vector, 3, text, capacity);
    } else if (value->type == CAROM_VALUE_ROTATION) {
        format_numbers(&value->rotation, 4, text, capacity);
    } else if (value->type == CAROM_VALUE_MATRIX) {
        format_numbers(&value->matrix, 9, text, capacity);
    } else if (value->type == CAROM_VALUE_LIMITS) {
        format_numbers((const float[]){value->limits.low, value->limits.high}, 2, text, capacity);
    } else if (value->type == CAROM_VALUE_INTEGER) {
        (void)snprintf(text, capacity, "%" PRIu32, value->integer);
    } else if (carom_type_is_list(value->type)) {
        const size_t count = value->list.count;
        (void)snprintf(text, capacity, "%zu %s%s", count, words_of(field, value), count == 1 ? "" : "s");
    } else {
        (void)snprintf(text, capacity, "%s", words_of(field, value));
    }
}
