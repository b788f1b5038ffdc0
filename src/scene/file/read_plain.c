/* Reading numbers, words and the small arrays that are one value. */
#include <string.h>

#include "geometry/vector.h"
#include "scene/file/read.h"
#include "scene/limits.h"

static bool fail_expecting(const carom_node *node, const carom_field *field, const char *expected) {
    if (!field->unit) return carom_node_fail_expecting(node, expected);
    char words[128];
    (void)snprintf(words, sizeof words, "%s, in %s", expected, field->unit);
    return carom_node_fail_expecting(node, words);
}

static bool read_number(const carom_node *node, const carom_field *field, float *out) {
    if (!json_is_number(node->value)) return fail_expecting(node, field, "a number");
    const double number = json_number_value(node->value);
    if (!carom_range_holds(field->range, number)) return carom_node_fail_expecting(node, field->range->words);
    if (isinf((float)number)) return carom_node_fail_expecting(node, "within 3.4e38 of 0, to fit a float");
    if (!carom_range_holds(field->range, (float)number)) {
        return carom_node_fail(node, "is too small for a float; it must be %s", field->range->words);
    }
    *out = (float)number;
    return true;
}

static bool read_integer(const carom_node *node, const carom_field *field, uint32_t *out) {
    const double number = json_number_value(node->value);
    if (!json_is_number(node->value) || number != floor(number)) return fail_expecting(node, field, "a whole number");
    if (!carom_range_holds(field->range, number)) return carom_node_fail_expecting(node, field->range->words);
    if (number < 0 || number > UINT32_MAX) return carom_node_fail_expecting(node, "from 0 to 4294967295");
    *out = (uint32_t)number;
    return true;
}

static bool read_numbers(const carom_node *node, const carom_field *field, const char *form, float *out, size_t count) {
    if (json_array_size(node->value) != count) return fail_expecting(node, field, form);
    for (size_t i = 0; i < count; i++) {
        const carom_node element = carom_node_element(node, i);
        if (!read_number(&element, field, &out[i])) return false;
    }
    return true;
}

static bool read_scale(const carom_node *node, const carom_field *field, vec3s *out) {
    if (!json_is_number(node->value)) return read_numbers(node, field, "a number or a list of 3", out->raw, 3);
    if (!read_number(node, field, &out->x)) return false;
    *out = v3_all(out->x);
    return true;
}

static bool read_rotation(const carom_node *node, const carom_field *field, versors *out) {
    if (!read_numbers(node, field, "a quaternion [x, y, z, w]", out->raw, 4)) return false;
    const float length2 = quat_length2(*out);
    if (length2 < 1e-12f || length2 > 1e12f) {
        return carom_node_fail(node, "is not a rotation; its length must be near 1, as in [0, 0, 0, 1]");
    }
    *out = quat_unit(*out);
    return true;
}

static bool read_inertia(const carom_node *node, const carom_field *field, mat3s *out) {
    if (json_array_size(node->value) != 3) return fail_expecting(node, field, "[xx, yy, zz] or 3 rows of 3 numbers");
    const bool diagonal = !json_is_array(json_array_get(node->value, 0));
    *out = (mat3s){0};
    for (size_t i = 0; i < 3; i++) {
        const carom_node row = carom_node_element(node, i);
        const bool sound = diagonal ? read_number(&row, field, &out->raw[i][i])
                                    : read_numbers(&row, field, "a list of 3 numbers", out->raw[i], 3);
        if (!sound) return false;
        if (out->raw[i][i] <= 0) return carom_node_fail(&row, "must have a moment above 0 on the diagonal");
    }
    return true;
}

static bool read_limits(const carom_node *node, const carom_field *field, carom_limits *out) {
    float ends[2] = {0};
    if (!read_numbers(node, field, "[low, high]", ends, 2)) return false;
    if (ends[0] > ends[1]) return carom_node_fail(node, "has its low end above its high end");
    *out = (carom_limits){true, ends[0], ends[1]};
    return true;
}

static bool read_choice(const carom_node *node, const carom_field *field, uint32_t *out) {
    int index = 0;
    if (!carom_node_choose(node, field->choices, &index)) return false;
    *out = (uint32_t)index;
    return true;
}

bool carom_read_plain(const carom_node *node, const carom_field *field, carom_value *value) {
    *value = (carom_value){.type = field->type};
    switch (field->type) {
    case CAROM_VALUE_BOOL:
        value->flag = json_is_true(node->value);
        return json_is_boolean(node->value) || carom_node_fail_expecting(node, "true or false");
    case CAROM_VALUE_NUMBER:
        return read_number(node, field, &value->number);
    case CAROM_VALUE_INTEGER:
        return read_integer(node, field, &value->integer);
    case CAROM_VALUE_CHOICE:
        return read_choice(node, field, &value->integer);
    case CAROM_VALUE_VECTOR:
        if (field->role == CAROM_ROLE_SCALE) return read_scale(node, field, &value->vector);
        return read_numbers(node, field, "a list of 3 numbers", value->vector.raw, 3);
    case CAROM_VALUE_ROTATION:
        return read_rotation(node, field, &value->rotation);
    case CAROM_VALUE_MATRIX:
        return read_inertia(node, field, &value->matrix);
    case CAROM_VALUE_LIMITS:
        return read_limits(node, field, &value->limits);
    default:
        value->text = json_string_value(node->value);
        if (!value->text) return carom_node_fail_expecting(node, "text in quotes");
        if (json_string_length(node->value) > CAROM_MOST_NAME_BYTES && strcmp(field->name, "name") == 0) {
            return carom_node_fail(node, "is too long; it may have %d bytes at most", CAROM_MOST_NAME_BYTES);
        }
        if (!value->text[0]) *value = (carom_value){0};
        return true;
    }
}
