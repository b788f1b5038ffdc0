/* Values that own their contents, and values as members of a kind's data. */
#ifndef CAROM_SCENE_DESIGN_VALUE_H
#define CAROM_SCENE_DESIGN_VALUE_H

#include "scene/kinds/kind.h"

/* Room for the data of any kind. */
typedef struct carom_data {
    _Alignas(max_align_t) unsigned char bytes[CAROM_MOST_DATA];
} carom_data;

static inline bool carom_type_is_list(carom_value_type type) {
    return type >= CAROM_VALUE_POINTS;
}

static inline bool carom_link_is_empty(const carom_link *link) {
    return link->id == 0 && !link->name && link->thing.kind == CAROM_KIND_NONE;
}

size_t carom_list_item_size(carom_value_type type);

/* The links in a value of any type: one, a list's, or none. */
size_t carom_value_link_count(const carom_value *value);
carom_link *carom_value_link(const carom_value *value, size_t index);

/* Gives the value its own copy of its text and lists. False when out of memory, and the value is then none. */
bool carom_value_own(carom_value *value);
void carom_value_release(carom_value *value);

carom_value carom_data_get(const void *data, const carom_field *field);
void carom_data_set(void *data, const carom_field *field, const carom_value *value); /* borrows its contents */

/* The field that decides a kind's variant, or NULL. */
const carom_field *carom_variant_field(carom_kind kind);
uint32_t carom_data_variant(const void *data, carom_kind kind);

bool carom_range_holds(const carom_range *range, double number); /* NULL holds all */

/* As carom_kind_field(), but says what is wrong with the name and suggests another. */
const carom_field *carom_require_field(carom_kind kind, uint32_t variant, const char *name, carom_error *error);

/* Puts "PLACE" and `joint` before the message. Always false. */
bool carom_error_prefix(carom_error *error, const char *place, const char *joint);

#endif
