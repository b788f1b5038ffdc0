/* Finding fields, their defaults, and checking values against them. */
#include <float.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "geometry/vector.h"
#include "model/io/number.h"
#include "scene/design/value.h"
#include "scene/io/spelling.h"

const carom_field *carom_kind_field(carom_kind kind, uint32_t variant, const char *name) {
    const carom_kind_info *info = carom_kind_describe(kind);
    for (size_t i = 0; i < info->field_count; i++) {
        const carom_field *field = &info->fields[i];
        if (field->name[0] != name[0] || !carom_field_applies(field, variant)) continue;
        if (strcmp(field->name, name) == 0) return field;
    }
    return NULL;
}

const carom_field *carom_require_field(carom_kind kind, uint32_t variant, const char *name, carom_error *error) {
    const carom_field *found = carom_kind_field(kind, variant, name);
    if (found) return found;
    const carom_kind_info *info = carom_kind_describe(kind);
    carom_guess guess = {.word = name};
    for (size_t i = 0; i < info->field_count; i++) {
        if (carom_field_applies(&info->fields[i], variant)) carom_guess_consider(&guess, info->fields[i].name);
    }
    if (guess.nearest) {
        carom_set_error(error, CAROM_ERROR_INVALID, "%s is not a known field; did you mean \"%s\"?", name,
                        guess.nearest);
    } else {
        carom_set_error(error, CAROM_ERROR_INVALID, "%s is not a field of this %s", name, info->name);
    }
    return NULL;
}

const carom_field *carom_variant_field(carom_kind kind) {
    const carom_kind_info *info = carom_kind_describe(kind);
    for (size_t i = 0; i < info->field_count && i < 2; i++) {
        if (info->fields[i].variant) return &info->fields[i];
    }
    return NULL;
}

carom_value carom_field_default(const carom_field *field) {
    const bool has_none = field->type == CAROM_VALUE_TEXT || field->type == CAROM_VALUE_PATH ||
                          field->type >= CAROM_VALUE_LIMITS || field->optional;
    if (has_none) return (carom_value){0};
    carom_value value = field->initial;
    value.type = field->type;
    if (field->type == CAROM_VALUE_ROTATION && quat_length2(value.rotation) == 0) value.rotation = quat_identity();
    return value;
}

bool carom_range_holds(const carom_range *range, double number) {
    return !range || ((range->above_low ? number > range->low : number >= range->low) && number <= range->high);
}

bool carom_error_prefix(carom_error *error, const char *place, const char *joint) {
    if (!error) return false;
    const carom_error cause = *error;
    return carom_fail(error, cause.status, "%s%s%s", place, joint, cause.message);
}

/* ---- What may be given loosely ---- */

static bool settle_choice(const carom_field *field, carom_value *value, carom_error *error) {
    char list[512] = "";
    for (uint32_t i = 0; field->choices[i]; i++) {
        const bool is_text = value->type == CAROM_VALUE_TEXT;
        if (is_text ? strcasecmp(value->text, field->choices[i]) == 0 : value->integer == i) {
            *value = CAROM_VALUE(CHOICE, .integer = i);
            return true;
        }
        const size_t used = strlen(list);
        const char *separator = field->choices[i + 1] ? ", " : " or ";
        (void)snprintf(list + used, sizeof list - used, "%s\"%s\"", i == 0 ? "" : separator, field->choices[i]);
    }
    if (value->type != CAROM_VALUE_TEXT) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s must be %s", field->name, list);
    }
    return carom_fail(error, CAROM_ERROR_INVALID, "%s is \"%.100s\"; it must be %s", field->name, value->text, list);
}

static bool is_whole(float number) {
    return number >= 0 && (double)number <= UINT32_MAX && number == floorf(number);
}

static bool is_empty(const carom_value *value) {
    if (value->type == CAROM_VALUE_TEXT || value->type == CAROM_VALUE_PATH) return !value->text || !value->text[0];
    if (value->type == CAROM_VALUE_LINK) return carom_link_is_empty(&value->link);
    return carom_type_is_list(value->type) ? value->list.count == 0 : value->type == CAROM_VALUE_NONE;
}

static carom_value converted(const carom_field *field, carom_value value) {
    const carom_value_type wanted = field->type;
    if (value.type == CAROM_VALUE_INTEGER && wanted != CAROM_VALUE_INTEGER) {
        value = CAROM_VALUE(NUMBER, .number = (float)value.integer);
    }
    if (value.type == CAROM_VALUE_NUMBER && wanted == CAROM_VALUE_INTEGER && is_whole(value.number)) {
        return CAROM_VALUE(INTEGER, .integer = (uint32_t)value.number);
    }
    if (value.type == CAROM_VALUE_NUMBER && wanted == CAROM_VALUE_VECTOR && field->role == CAROM_ROLE_SCALE) {
        return CAROM_VALUE(VECTOR, .vector = v3_all(value.number));
    }
    if (value.type == CAROM_VALUE_TEXT && wanted == CAROM_VALUE_PATH) return CAROM_VALUE(PATH, .text = value.text);
    if (value.type == CAROM_VALUE_TEXT && wanted == CAROM_VALUE_LINK) return CAROM_VALUE(LINK, .link.name = value.text);
    return value;
}

/* ---- Checking ---- */

static const char *const type_words[] = {
    [CAROM_VALUE_BOOL] = "true or false",
    [CAROM_VALUE_NUMBER] = "a number",
    [CAROM_VALUE_INTEGER] = "a whole number, 0 or more",
    [CAROM_VALUE_CHOICE] = "the name of one of its choices",
    [CAROM_VALUE_TEXT] = "text",
    [CAROM_VALUE_PATH] = "a file name",
    [CAROM_VALUE_VECTOR] = "3 numbers",
    [CAROM_VALUE_ROTATION] = "a quaternion [x, y, z, w]",
    [CAROM_VALUE_MATRIX] = "3 rows of 3 numbers",
    [CAROM_VALUE_LIMITS] = "[low, high]",
    [CAROM_VALUE_LINK] = "a thing or its name",
    [CAROM_VALUE_POINTS] = "a list of points",
    [CAROM_VALUE_TRIANGLES] = "a list of triangles",
    [CAROM_VALUE_LINKS] = "a list of things",
    [CAROM_VALUE_PARTS] = "a list of parts",
};

static bool check_number(const carom_field *field, double number, carom_error *error) {
    if (!isfinite(number)) return carom_fail(error, CAROM_ERROR_INVALID, "%s must be finite", field->name);
    if (carom_range_holds(field->range, number)) return true;
    return carom_fail(error, CAROM_ERROR_INVALID, "%s is %s; it must be %s", field->name,
                      carom_format_rounded(number, FLT_DIG).text, field->range->words);
}

static bool check_numbers(const carom_field *field, const void *numbers, size_t count, carom_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (!check_number(field, ((const float *)numbers)[i], error)) return false;
    }
    return true;
}

static bool check_rotation(const carom_field *field, versors *rotation, carom_error *error) {
    const float length2 = quat_length2(*rotation);
    if (!(length2 >= 1e-12f && length2 <= 1e12f)) {
        return carom_fail(error, CAROM_ERROR_INVALID,
                          "%s is not a rotation; its length must be near 1, as in [0, 0, 0, 1]", field->name);
    }
    *rotation = quat_unit(*rotation);
    return true;
}

static bool check_limits(const carom_field *field, carom_limits *limits, carom_error *error) {
    limits->enabled = true;
    if (!check_number(field, limits->low, error) || !check_number(field, limits->high, error)) return false;
    if (limits->low <= limits->high) return true;
    return carom_fail(error, CAROM_ERROR_INVALID, "%s has its low end above its high end", field->name);
}

bool carom_field_check(const carom_field *field, carom_value *value, carom_error *error) {
    if (field->reading) return carom_fail(error, CAROM_ERROR_INVALID, "%s is a reading; it cannot be set", field->name);
    *value = is_empty(value) ? (carom_value){0} : converted(field, *value);
    if (value->type == CAROM_VALUE_NONE) return true;
    if (field->type == CAROM_VALUE_CHOICE && (value->type == CAROM_VALUE_TEXT || value->type == CAROM_VALUE_CHOICE)) {
        return settle_choice(field, value, error);
    }
    if (value->type != field->type) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s must be %s", field->name, type_words[field->type]);
    }
    switch (value->type) {
    case CAROM_VALUE_NUMBER:
        return check_number(field, value->number, error);
    case CAROM_VALUE_INTEGER:
        return check_number(field, value->integer, error);
    case CAROM_VALUE_VECTOR:
        return check_numbers(field, &value->vector, 3, error);
    case CAROM_VALUE_MATRIX:
        return check_numbers(field, &value->matrix, 9, error);
    case CAROM_VALUE_POINTS:
        return check_numbers(field, value->list.items, 3 * value->list.count, error);
    case CAROM_VALUE_ROTATION:
        return check_rotation(field, &value->rotation, error);
    case CAROM_VALUE_LIMITS:
        return check_limits(field, &value->limits, error);
    default:
        return true;
    }
}
