#include "scene/design/record.h"

#include <stdlib.h>
#include <string.h>

carom_record *carom_record_create(carom_kind kind, carom_error *error) {
    if (carom_kind_describe(kind)->field_count == 0) {
        carom_set_error(error, CAROM_ERROR_INVALID, "%d is not a kind of thing", (int)kind);
        return NULL;
    }
    carom_record *record = malloc(sizeof *record);
    if (!record) {
        carom_fail_memory(error, "making a record");
        return NULL;
    }
    const carom_field *variant = carom_variant_field(kind);
    *record = (carom_record){.kind = kind, .variant = variant ? variant->initial.integer : 0, .references = 1};
    return record;
}

const carom_record *carom_record_retain(const carom_record *record) {
    if (record) ((carom_record *)record)->references++;
    return record;
}

void carom_record_release(const carom_record *record) {
    carom_record_destroy((carom_record *)record);
}

void carom_record_destroy(carom_record *record) {
    if (!record || --record->references > 0) return;
    for (size_t i = 0; i < record->count; i++) {
        carom_value_release(&record->entries[i].value);
    }
    free(record->entries);
    free(record);
}

static bool reserve(carom_record *record, uint32_t capacity) {
    if (capacity <= record->capacity) return true;
    carom_entry *entries = realloc(record->entries, capacity * sizeof *entries);
    if (!entries) return false;
    record->entries = entries;
    record->capacity = capacity;
    return true;
}

static bool append(carom_record *record, const carom_field *field, carom_value value) {
    if (record->count == record->capacity && !reserve(record, record->count + 3)) return false;
    if (!carom_value_own(&value)) return false;
    record->entries[record->count++] = (carom_entry){value, field};
    return true;
}

static void drop(carom_record *record, size_t index) {
    carom_value_release(&record->entries[index].value);
    record->entries[index] = record->entries[--record->count];
}

carom_record *carom_record_copy(const carom_record *record, carom_error *error) {
    carom_record *copy = carom_record_create(record->kind, error);
    if (!copy) return NULL;
    copy->variant = record->variant;
    bool copied = reserve(copy, record->count);
    for (size_t i = 0; copied && i < record->count; i++) {
        copied = append(copy, record->entries[i].field, record->entries[i].value);
    }
    if (copied) return copy;
    carom_record_destroy(copy);
    carom_fail_memory(error, "copying a record");
    return NULL;
}

/* ---- Reading ---- */

carom_kind carom_record_kind(const carom_record *record) {
    return record->kind;
}

uint32_t carom_record_variant(const carom_record *record) {
    return record->variant;
}

const carom_value *carom_record_given(const carom_record *record, const carom_field *field) {
    for (size_t i = 0; i < record->count; i++) {
        if (record->entries[i].field == field) return &record->entries[i].value;
    }
    return NULL;
}

carom_value carom_record_value(const carom_record *record, const carom_field *field) {
    const carom_value *given = carom_record_given(record, field);
    return given ? *given : carom_field_default(field);
}

carom_value carom_record_get(const carom_record *record, const char *field) {
    const carom_field *found = carom_kind_field(record->kind, record->variant, field);
    return found && !found->reading ? carom_record_value(record, found) : (carom_value){0};
}

const char *carom_record_name(const carom_record *record) {
    const carom_value name = carom_record_get(record, "name");
    return name.type == CAROM_VALUE_TEXT ? name.text : "";
}

bool carom_record_equal(const carom_record *a, const carom_record *b) {
    if (a == b) return true;
    if (a->kind != b->kind || a->count != b->count) return false;
    for (size_t i = 0; i < a->count; i++) {
        const carom_value *other = carom_record_given(b, a->entries[i].field);
        if (!other || !carom_value_equal(&a->entries[i].value, other)) return false;
    }
    return true;
}

const carom_field *carom_record_missing(const carom_record *record) {
    const carom_kind_info *info = carom_kind_describe(record->kind);
    for (size_t i = 0; i < info->field_count; i++) {
        const carom_field *field = &info->fields[i];
        if (!field->required || !carom_field_applies(field, record->variant) || strchr(field->name, '.')) continue;
        if (carom_record_value(record, field).type == CAROM_VALUE_NONE) return field;
    }
    return NULL;
}

/* ---- Changing ---- */

static bool is_default(const carom_field *field, const carom_value *value) {
    const carom_value standard = carom_field_default(field);
    return value->type == CAROM_VALUE_NONE || carom_value_equal(value, &standard);
}

/* A field is shared by name, though each variant may have its own unit and range for it. */
static void change_variant(carom_record *record, uint32_t variant) {
    record->variant = variant;
    for (size_t i = record->count; i-- > 0;) {
        carom_entry *entry = &record->entries[i];
        const carom_field *field = carom_kind_field(record->kind, variant, entry->field->name);
        const bool fits = field && field->type == entry->field->type && carom_field_check(field, &entry->value, NULL);
        if (fits && !is_default(field, &entry->value)) {
            entry->field = field;
        } else {
            drop(record, i);
        }
    }
}

bool carom_record_put(carom_record *record, const carom_field *field, carom_value value, carom_error *error) {
    /* The old entry goes last, since the value may point into it. */
    const size_t old_count = record->count;
    if (!is_default(field, &value) && !append(record, field, value)) return carom_fail_memory(error, "setting a field");
    for (size_t i = old_count; i-- > 0;) {
        if (record->entries[i].field == field) drop(record, i);
    }
    if (field->variant) change_variant(record, carom_record_value(record, field).integer);
    return true;
}

static void drop_rival(carom_record *record, const carom_field *field) {
    const char *const *rivals = carom_kind_class_of(record->kind)->rivals;
    for (size_t i = 0; i < 2 && rivals[0]; i++) {
        if (strcmp(rivals[i], field->name) != 0) continue;
        carom_record_put(record, carom_kind_field(record->kind, record->variant, rivals[1 - i]), (carom_value){0},
                         NULL);
    }
}

bool carom_record_set(carom_record *record, const char *field, carom_value value, carom_error *error) {
    const carom_field *found = carom_require_field(record->kind, record->variant, field, error);
    if (!found || !carom_field_check(found, &value, error) || !carom_record_put(record, found, value, error)) {
        return false;
    }
    if (value.type != CAROM_VALUE_NONE) drop_rival(record, found);
    return true;
}

/* ---- Data ---- */

void carom_record_unpack(const carom_record *record, carom_data *data) {
    *data = (carom_data){0};
    const carom_kind_info *info = carom_kind_describe(record->kind);
    for (size_t i = 0; i < info->field_count; i++) {
        const carom_field *field = &info->fields[i];
        if (field->reading || !carom_field_applies(field, record->variant)) continue;
        const carom_value value = carom_record_value(record, field);
        carom_data_set(data, field, &value);
    }
}

carom_record *carom_record_pack(carom_kind kind, const carom_data *data, carom_error *error) {
    carom_record *record = carom_record_create(kind, error);
    const carom_kind_info *info = carom_kind_describe(kind);
    for (size_t i = 0; record && i < info->field_count; i++) {
        const carom_field *field = &info->fields[i];
        if (field->reading || !carom_field_applies(field, record->variant)) continue;
        if (carom_record_put(record, field, carom_data_get(data, field), error)) continue;
        carom_record_destroy(record);
        return NULL;
    }
    return record;
}

/* ---- Links ---- */

bool carom_record_each_link(const carom_record *record,
                            bool (*visit)(const carom_field *field, carom_link *link, void *user), void *user) {
    for (size_t i = 0; i < record->count; i++) {
        const carom_entry *entry = &record->entries[i];
        const size_t count = carom_value_link_count(&entry->value);
        for (size_t link = 0; link < count; link++) {
            if (!visit(entry->field, carom_value_link(&entry->value, link), user)) return false;
        }
    }
    return true;
}

void carom_record_visit_links(const carom_record *record,
                              void (*visit)(const carom_field *field, const carom_link *link, void *user), void *user) {
    for (size_t i = 0; i < record->count; i++) {
        const carom_entry *entry = &record->entries[i];
        for (size_t link = 0; link < carom_value_link_count(&entry->value); link++) {
            visit(entry->field, carom_value_link(&entry->value, link), user);
        }
    }
}

/* False if none of its links is left. */
static bool relink_value(carom_value *value, carom_id (*map)(carom_id id, void *user), void *user) {
    const size_t count = carom_value_link_count(value);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        carom_link *link = carom_value_link(value, i);
        link->id = map(link->id, user);
        if (link->id == 0) {
            free((char *)link->name);
            link->name = NULL;
            continue;
        }

        /* A list's item begins with its link. */
        if (kept < i) memcpy(carom_value_link(value, kept), link, carom_list_item_size(value->type));
        kept++;
    }
    if (carom_type_is_list(value->type)) value->list.count = kept;
    return kept > 0;
}

void carom_record_relink(carom_record *record, carom_id (*map)(carom_id id, void *user), void *user) {
    for (size_t i = record->count; i-- > 0;) {
        carom_value *value = &record->entries[i].value;
        if (carom_value_link_count(value) > 0 && !relink_value(value, map, user)) drop(record, i);
    }
}
