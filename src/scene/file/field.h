/* Tables that describe a plain struct, the record, field by field. One table drives the reading, the writing and the
 * error messages of each thing in a scene file. */
#ifndef CAROM_SCENE_FILE_FIELD_H
#define CAROM_SCENE_FILE_FIELD_H

#include <math.h>

#include "scene/io/json_reader.h"
#include "scene/io/json_writer.h"

/* The default of a number that has none, so that leaving it out can be told from giving any value. */
#define CAROM_UNSET NAN

static inline bool carom_is_set(float number) {
    return !isnan(number);
}

typedef enum carom_field_type {
    CAROM_FIELD_BOOL,
    CAROM_FIELD_NUMBER,   /* float */
    CAROM_FIELD_INTEGER,  /* uint32_t */
    CAROM_FIELD_TEXT,     /* const char *, borrowed */
    CAROM_FIELD_CHOICE,   /* an enum, written as one of `choices` */
    CAROM_FIELD_VARIANT,  /* a choice that decides which later fields apply */
    CAROM_FIELD_VECTOR,   /* vec3s */
    CAROM_FIELD_SCALE,    /* vec3s, or one number for all three */
    CAROM_FIELD_ROTATION, /* versors */
    CAROM_FIELD_INERTIA,  /* mat3s, or its diagonal */
    CAROM_FIELD_LIMITS,   /* carom_limits */
    CAROM_FIELD_RECORD,   /* a struct with a `schema` of its own */
    CAROM_FIELD_OTHER,    /* not in the record: the caller reads and writes it */
} carom_field_type;

/* What every number in a field must satisfy. */
typedef struct carom_field_range {
    double low, high;
    bool above_low; /* `low` itself is out */
    const char *words;
} carom_field_range;

typedef struct carom_schema carom_schema;

#define CAROM_VARIANT(value) (1u << (value))

typedef struct carom_field {
    const char *name;
    carom_field_type type;
    size_t offset;
    const char *unit;               /* may be NULL */
    const carom_field_range *range; /* NULL: any finite number */
    const char *const *choices;     /* in the order of the enum, ending with NULL */
    const carom_schema *schema;
    uint32_t only; /* the CAROM_VARIANT()s that have this field; zero: all */
    bool required;
} carom_field;

struct carom_schema {
    const carom_field *fields; /* ending with one that has no name */
    size_t size;               /* of the record */
    const void *defaults;      /* a record; with NULL, reading keeps what is left out and writing leaves out nothing */
};

/* Reads an object into a record, refusing any key that the schema lacks. */
bool carom_read_record(const carom_node *node, const carom_schema *schema, void *record);

/* Reads one value of a field's type, wherever it stands. */
bool carom_read_value(const carom_node *node, const carom_field *field, void *value);

/* Writes the fields that differ from their defaults into an object that is open. */
void carom_write_fields(carom_json_writer *writer, const carom_schema *schema, const void *record);

/* The same, as a whole object on one line. */
void carom_write_record(carom_json_writer *writer, const char *key, const carom_schema *schema, const void *record);

static inline bool carom_field_applies(const carom_field *field, int variant) {
    return field->only == 0 || (field->only & CAROM_VARIANT(variant)) != 0;
}

#endif
