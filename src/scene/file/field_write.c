#include <string.h>

#include <carom/joint.h>

#include "scene/file/field.h"

static size_t size_of(const carom_field *field) {
    switch (field->type) {
    case CAROM_FIELD_BOOL:
    case CAROM_FIELD_LIMITS: /* only its first member, `enabled`, decides whether it is written */
        return sizeof(bool);
    case CAROM_FIELD_NUMBER:
    case CAROM_FIELD_INTEGER:
    case CAROM_FIELD_CHOICE:
    case CAROM_FIELD_VARIANT:
        return sizeof(uint32_t);
    case CAROM_FIELD_TEXT:
        return sizeof(const char *);
    case CAROM_FIELD_VECTOR:
    case CAROM_FIELD_SCALE:
        return sizeof(vec3s);
    case CAROM_FIELD_ROTATION:
        return sizeof(versors);
    case CAROM_FIELD_INERTIA:
        return sizeof(mat3s);
    case CAROM_FIELD_RECORD:
        return field->schema->size;
    case CAROM_FIELD_OTHER:
        break;
    }
    return 0;
}

/* Bits are compared, so that a negative zero is kept and an unset number equals itself. */
static bool has_default(const carom_schema *schema, const carom_field *field, const void *value) {
    if (field->required || !schema->defaults) return false;
    return memcmp(value, (const char *)schema->defaults + field->offset, size_of(field)) == 0;
}

static void write_scale(carom_json_writer *writer, const char *key, const vec3s *scale) {
    if (scale->x == scale->y && scale->x == scale->z) {
        carom_json_float(writer, key, scale->x);
    } else {
        carom_json_floats(writer, key, scale->raw, 3);
    }
}

static void write_inertia(carom_json_writer *writer, const char *key, const mat3s *inertia) {
    carom_json_begin_array(writer, key, CAROM_JSON_ONE_LINE);
    for (int i = 0; i < 3; i++) {
        carom_json_floats(writer, NULL, inertia->raw[i], 3);
    }
    carom_json_end(writer);
}

static void write_limits(carom_json_writer *writer, const char *key, const carom_limits *limits) {
    carom_json_floats(writer, key, (const float[]){limits->low, limits->high}, 2);
}

static void write_value(carom_json_writer *writer, const carom_field *field, const void *value) {
    const char *key = field->name;
    switch (field->type) {
    case CAROM_FIELD_BOOL:
        carom_json_bool(writer, key, *(const bool *)value);
        break;
    case CAROM_FIELD_NUMBER:
        carom_json_float(writer, key, *(const float *)value);
        break;
    case CAROM_FIELD_INTEGER:
        carom_json_integer(writer, key, *(const uint32_t *)value);
        break;
    case CAROM_FIELD_TEXT:
        carom_json_text(writer, key, *(const char *const *)value);
        break;
    case CAROM_FIELD_CHOICE:
    case CAROM_FIELD_VARIANT:
        carom_json_text(writer, key, field->choices[*(const int *)value]);
        break;
    case CAROM_FIELD_VECTOR:
        carom_json_floats(writer, key, value, 3);
        break;
    case CAROM_FIELD_SCALE:
        write_scale(writer, key, value);
        break;
    case CAROM_FIELD_ROTATION:
        carom_json_floats(writer, key, value, 4);
        break;
    case CAROM_FIELD_INERTIA:
        write_inertia(writer, key, value);
        break;
    case CAROM_FIELD_LIMITS:
        write_limits(writer, key, value);
        break;
    case CAROM_FIELD_RECORD:
        carom_write_record(writer, key, field->schema, value);
        break;
    case CAROM_FIELD_OTHER:
        break;
    }
}

void carom_write_fields(carom_json_writer *writer, const carom_schema *schema, const void *record) {
    int variant = 0;
    for (const carom_field *field = schema->fields; field->name; field++) {
        const void *value = (const char *)record + field->offset;
        if (field->type == CAROM_FIELD_VARIANT) variant = *(const int *)value;
        if (carom_field_applies(field, variant) && !has_default(schema, field, value))
            write_value(writer, field, value);
    }
}

void carom_write_record(carom_json_writer *writer, const char *key, const carom_schema *schema, const void *record) {
    carom_json_begin_object(writer, key, CAROM_JSON_ONE_LINE);
    carom_write_fields(writer, schema, record);
    carom_json_end(writer);
}
