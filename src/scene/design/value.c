#include "scene/design/value.h"

#include <stdlib.h>
#include <string.h>

/* Of the member of the union that a type uses. */
static size_t size_of(carom_value_type type) {
    switch (type) {
    case CAROM_VALUE_NONE:
        return 0;
    case CAROM_VALUE_BOOL:
        return sizeof(bool);
    case CAROM_VALUE_NUMBER:
    case CAROM_VALUE_INTEGER:
    case CAROM_VALUE_CHOICE:
        return sizeof(uint32_t);
    case CAROM_VALUE_TEXT:
    case CAROM_VALUE_PATH:
        return sizeof(const char *);
    case CAROM_VALUE_VECTOR:
        return sizeof(vec3s);
    case CAROM_VALUE_ROTATION:
        return sizeof(versors);
    case CAROM_VALUE_MATRIX:
        return sizeof(mat3s);
    case CAROM_VALUE_LIMITS:
        return sizeof(carom_limits);
    case CAROM_VALUE_LINK:
        return sizeof(carom_link);
    default:
        return sizeof(carom_list);
    }
}

static bool is_text(carom_value_type type) {
    return type == CAROM_VALUE_TEXT || type == CAROM_VALUE_PATH;
}

size_t carom_list_item_size(carom_value_type type) {
    if (type == CAROM_VALUE_LINKS) return sizeof(carom_link);
    if (type == CAROM_VALUE_PARTS) return sizeof(carom_compound_part);
    return type == CAROM_VALUE_POINTS ? sizeof(vec3s) : 3 * sizeof(uint32_t);
}

size_t carom_value_link_count(const carom_value *value) {
    if (value->type == CAROM_VALUE_LINKS || value->type == CAROM_VALUE_PARTS) return value->list.count;
    return value->type == CAROM_VALUE_LINK ? 1 : 0;
}

carom_link *carom_value_link(const carom_value *value, size_t index) {
    if (value->type == CAROM_VALUE_LINK) return (carom_link *)&value->link;
    if (value->type == CAROM_VALUE_LINKS) return (carom_link *)value->list.items + index;
    return &((carom_compound_part *)value->list.items)[index].shape;
}

/* ---- Comparing ---- */

static bool same_bits(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

static bool same_text(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "") == 0;
}

static bool same_links(const carom_value *a, const carom_value *b) {
    for (size_t i = 0; i < carom_value_link_count(a); i++) {
        const carom_link *first = carom_value_link(a, i);
        const carom_link *second = carom_value_link(b, i);
        if (first->id != second->id || !same_text(first->name, second->name)) return false;
        if (!carom_thing_equal(first->thing, second->thing)) return false;
    }
    return true;
}

static bool same_poses(const carom_compound_part *a, const carom_compound_part *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!same_bits(&a[i].pose.position, &b[i].pose.position, sizeof(vec3s))) return false;
        if (!same_bits(&a[i].pose.rotation, &b[i].pose.rotation, sizeof(versors))) return false;
    }
    return true;
}

bool carom_value_equal(const carom_value *a, const carom_value *b) {
    if (a->type != b->type) return false;
    if (carom_type_is_list(a->type) && a->list.count != b->list.count) return false;
    switch (a->type) {
    case CAROM_VALUE_TEXT:
    case CAROM_VALUE_PATH:
        return same_text(a->text, b->text);
    case CAROM_VALUE_LIMITS:
        return a->limits.low == b->limits.low && a->limits.high == b->limits.high;
    case CAROM_VALUE_LINK:
    case CAROM_VALUE_LINKS:
        return same_links(a, b);
    case CAROM_VALUE_PARTS:
        return same_links(a, b) && same_poses(a->list.items, b->list.items, a->list.count);
    case CAROM_VALUE_POINTS:
    case CAROM_VALUE_TRIANGLES:
        return same_bits(a->list.items, b->list.items, a->list.count * carom_list_item_size(a->type));
    default:
        return same_bits(&a->flag, &b->flag, size_of(a->type));
    }
}

/* ---- Owning ---- */

static bool own_text(const char **text) {
    if (!*text) return true;
    *text = strdup(*text);
    return *text != NULL;
}

static bool own_items(carom_value *value) {
    const size_t size = value->list.count * carom_list_item_size(value->type);
    void *items = size > 0 ? malloc(size) : NULL;
    if (items) memcpy(items, value->list.items, size);
    value->list = (carom_list){items, items ? value->list.count : 0};
    return items || size == 0;
}

bool carom_value_own(carom_value *value) {
    bool owned = true;
    if (is_text(value->type)) owned = own_text(&value->text);
    if (carom_type_is_list(value->type)) owned = own_items(value);
    for (size_t i = 0; i < carom_value_link_count(value); i++) {
        owned &= own_text(&carom_value_link(value, i)->name);
    }
    if (!owned) carom_value_release(value);
    return owned;
}

void carom_value_release(carom_value *value) {
    for (size_t i = 0; i < carom_value_link_count(value); i++) {
        free((char *)carom_value_link(value, i)->name);
    }
    if (is_text(value->type)) free((char *)value->text);
    if (carom_type_is_list(value->type)) free((void *)value->list.items);
    *value = (carom_value){0};
}

/* ---- In a kind's data ---- */

static bool begins_with_number(carom_value_type type) {
    return type == CAROM_VALUE_NUMBER || type == CAROM_VALUE_VECTOR || type == CAROM_VALUE_ROTATION ||
           type == CAROM_VALUE_MATRIX;
}

static bool is_a_choice(const carom_field *field, uint32_t index) {
    for (uint32_t i = 0; field->choices[i]; i++) {
        if (i == index) return true;
    }
    return false;
}

static bool is_left_out(const carom_field *field, const carom_value *value) {
    if (is_text(value->type)) return !value->text || !value->text[0];
    if (carom_type_is_list(value->type)) return value->list.count == 0;
    if (value->type == CAROM_VALUE_LINK) return carom_link_is_empty(&value->link);
    if (value->type == CAROM_VALUE_LIMITS) return !value->limits.enabled;
    if (value->type == CAROM_VALUE_CHOICE) return !is_a_choice(field, value->integer);
    if (!field->optional || !begins_with_number(value->type)) return false;

    /* The engine's own descriptions use zero for none wherever zero is out of range. */
    return !carom_is_set(value->number) || !carom_range_holds(field->range, value->number);
}

carom_value carom_data_get(const void *data, const carom_field *field) {
    carom_value value = {.type = field->type};
    memcpy(&value.matrix, (const char *)data + field->private_offset, size_of(field->type));
    return is_left_out(field, &value) ? (carom_value){0} : value;
}

void carom_data_set(void *data, const carom_field *field, const carom_value *value) {
    char *member = (char *)data + field->private_offset;
    if (value->type != CAROM_VALUE_NONE) {
        memcpy(member, &value->matrix, size_of(field->type));
        return;
    }
    memset(member, 0, size_of(field->type));
    if (begins_with_number(field->type)) memcpy(member, &(float){CAROM_UNSET}, sizeof(float));
}

uint32_t carom_data_variant(const void *data, carom_kind kind) {
    const carom_field *field = carom_variant_field(kind);
    uint32_t variant = 0;
    if (field) memcpy(&variant, (const char *)data + field->private_offset, sizeof variant);
    return variant;
}

_Static_assert(sizeof(mat3s) >= sizeof(carom_link), "values are copied through their largest member");
