#include <assert.h>
#include <string.h>

#include <carom/joint.h>

#include "geometry/vector.h"
#include "scene/file/field.h"

enum { MOST_FIELDS = 40 };

static bool in_range(const carom_field_range *range, double number) {
    return !range || ((range->above_low ? number > range->low : number >= range->low) && number <= range->high);
}

static bool fail_expecting(const carom_node *node, const carom_field *field, const char *expected) {
    if (!field->unit) return carom_node_fail_expecting(node, expected);
    char words[128];
    (void)snprintf(words, sizeof words, "%s, in %s", expected, field->unit);
    return carom_node_fail_expecting(node, words);
}

static bool read_number(const carom_node *node, const carom_field *field, float *out) {
    if (!json_is_number(node->value)) return fail_expecting(node, field, "a number");
    const double number = json_number_value(node->value);
    if (!in_range(field->range, number)) return carom_node_fail_expecting(node, field->range->words);
    if (isinf((float)number)) return carom_node_fail_expecting(node, "within 3.4e38 of 0, to fit a float");
    if (!in_range(field->range, (float)number)) {
        return carom_node_fail(node, "is too small for a float; it must be %s", field->range->words);
    }
    *out = (float)number;
    return true;
}

static bool read_integer(const carom_node *node, const carom_field *field, uint32_t *out) {
    const double number = json_number_value(node->value);
    if (!json_is_number(node->value) || number != floor(number)) return fail_expecting(node, field, "a whole number");
    if (!in_range(field->range, number)) return carom_node_fail_expecting(node, field->range->words);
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

bool carom_read_value(const carom_node *node, const carom_field *field, void *value) {
    switch (field->type) {
    case CAROM_FIELD_BOOL:
        *(bool *)value = json_is_true(node->value);
        return json_is_boolean(node->value) || carom_node_fail_expecting(node, "true or false");
    case CAROM_FIELD_NUMBER:
        return read_number(node, field, value);
    case CAROM_FIELD_INTEGER:
        return read_integer(node, field, value);
    case CAROM_FIELD_TEXT:
        *(const char **)value = json_string_value(node->value);
        return json_is_string(node->value) || carom_node_fail_expecting(node, "text in quotes");
    case CAROM_FIELD_CHOICE:
    case CAROM_FIELD_VARIANT:
        return carom_node_choose(node, field->choices, value);
    case CAROM_FIELD_VECTOR:
        return read_numbers(node, field, "a list of 3 numbers", ((vec3s *)value)->raw, 3);
    case CAROM_FIELD_SCALE:
        return read_scale(node, field, value);
    case CAROM_FIELD_ROTATION:
        return read_rotation(node, field, value);
    case CAROM_FIELD_INERTIA:
        return read_inertia(node, field, value);
    case CAROM_FIELD_LIMITS:
        return read_limits(node, field, value);
    case CAROM_FIELD_RECORD:
        return carom_read_record(node, field->schema, value);
    case CAROM_FIELD_OTHER:
        return node->value || carom_node_fail(node, "is missing");
    }
    return false;
}

/* The variant that an object names, if its schema has any. */
typedef struct variant {
    int index;
    const char *name; /* NULL while it is unknown, and then every field applies */
} variant;

static bool applies(const carom_field *field, variant kind) {
    return !kind.name || carom_field_applies(field, kind.index);
}

static const carom_field *find_field(const carom_schema *schema, const char *key, variant kind) {
    for (const carom_field *field = schema->fields; field->name; field++) {
        if (field->name[0] == key[0] && strcmp(field->name, key) == 0 && applies(field, kind)) return field;
    }
    return NULL;
}

static bool fail_unknown_key(const carom_node *member, const carom_schema *schema, variant kind) {
    if (find_field(schema, member->key, (variant){0})) {
        return carom_node_fail(member, "does not apply to the type \"%s\"", kind.name);
    }
    const char *names[MOST_FIELDS + 1] = {0};
    size_t count = 0;
    for (const carom_field *field = schema->fields; field->name; field++) {
        assert(count < MOST_FIELDS);
        if (find_field(schema, field->name, kind) == field) names[count++] = field->name;
    }
    return carom_node_fail_unknown(member, "is not a known key", member->key, names);
}

static bool read_variant(const carom_node *node, const carom_schema *schema, variant *kind) {
    const carom_field *field = schema->fields;
    const carom_node member = carom_node_member(node, field->name);
    if (field->type != CAROM_FIELD_VARIANT || !member.value) return true;
    if (!carom_node_choose(&member, field->choices, &kind->index)) return false;
    kind->name = field->choices[kind->index];
    return true;
}

bool carom_read_record(const carom_node *node, const carom_schema *schema, void *record) {
    if (!json_is_object(node->value)) return carom_node_fail_expecting(node, "an object, in { }");
    if (schema->defaults) memcpy(record, schema->defaults, schema->size);
    variant kind = {0};
    if (!read_variant(node, schema, &kind)) return false;

    for (void *entry = json_object_iter(node->value); entry; entry = json_object_iter_next(node->value, entry)) {
        const carom_node member = carom_node_member(node, json_object_iter_key(entry));
        const carom_field *field = find_field(schema, member.key, kind);
        if (!field) return fail_unknown_key(&member, schema, kind);
        if (!carom_read_value(&member, field, (char *)record + field->offset)) return false;
    }

    /* Last, because a key that seems to be missing is often only misspelled. Reading it reports what it should be. */
    for (const carom_field *field = schema->fields; field->name; field++) {
        if (!field->required || !applies(field, kind)) continue;
        const carom_node member = carom_node_member(node, field->name);
        if (!member.value) return carom_read_value(&member, field, (char *)record + field->offset);
    }
    return true;
}
