#include "editor/core/record.h"

#include <string.h>

#include "base/error.h"
#include "geometry/vector.h"

carom_kind carom_kind_of(const carom_design *design, carom_id id) {
    const carom_record *record = carom_design_record(design, id);
    return record ? carom_record_kind(record) : CAROM_KIND_NONE;
}

bool carom_walk_next(const carom_design *design, uint32_t kinds, carom_walk *at) {
    for (; at->kind < CAROM_KIND_COUNT; at->kind++, at->passed = 0) {
        if (!carom_kind_among(at->kind, kinds) || at->passed >= carom_design_count(design, at->kind)) continue;
        at->id = carom_design_at(design, at->kind, at->passed++);
        at->record = carom_design_record(design, at->id);
        return true;
    }
    return false;
}

bool carom_marks_reserve(carom_marks *marks, size_t limit) {
    if (limit <= marks->limit) return true;
    bool *flags = realloc(marks->flags, limit * sizeof *flags);
    if (!flags) return false;
    memset(flags + marks->limit, 0, (limit - marks->limit) * sizeof *flags);
    *marks = (carom_marks){flags, limit};
    return true;
}

void carom_marks_release(carom_marks *marks) {
    free(marks->flags);
    *marks = (carom_marks){0};
}

typedef struct tallying {
    const carom_marks *marks;
    carom_tally tally;
} tallying;

static void tally_link(const carom_field *field, const carom_link *link, void *user) {
    tallying *count = user;
    if (!link->id || carom_kind_among(CAROM_KIND_SHAPE, field->targets)) return;
    count->tally.links++;
    if (!carom_marked(count->marks, link->id)) return;
    count->tally.marked++;
    count->tally.needs_marked |= field->required;
}

carom_tally carom_tally_links(const carom_record *record, const carom_marks *marks) {
    tallying count = {.marks = marks};
    carom_record_visit_links(record, tally_link, &count);
    return count.tally;
}

const carom_field *carom_next_field(const carom_record *record, const carom_field *field) {
    const carom_kind_info *info = carom_kind_describe(carom_record_kind(record));
    const uint32_t variant = carom_record_variant(record);
    for (size_t i = field ? (size_t)(field - info->fields) + 1 : 0; i < info->field_count; i++) {
        if (!info->fields[i].reading && carom_field_applies(&info->fields[i], variant)) return &info->fields[i];
    }
    return NULL;
}

const carom_field *carom_field_named(const carom_record *record, const char *name) {
    return carom_kind_field(carom_record_kind(record), carom_record_variant(record), name);
}

const char *carom_variant_name(const carom_record *record) {
    for (const carom_field *field = NULL; (field = carom_next_field(record, field));) {
        if (field->variant) return field->choices[carom_record_variant(record)];
    }
    return carom_kind_describe(carom_record_kind(record))->name;
}

/* Finds the place with an index, and returns how many come before it, or how many there are. */
static size_t seek_place(const carom_record *record, size_t index, carom_place *place) {
    const carom_kind_info *info = carom_kind_describe(carom_record_kind(record));
    const uint32_t variant = carom_record_variant(record);
    size_t passed = 0;
    for (size_t i = 0; i < info->field_count; i++) {
        const carom_field *field = &info->fields[i];
        if (field->role != CAROM_ROLE_POSITION && field->role != CAROM_ROLE_HEIGHT) continue;
        if (field->reading || !carom_field_applies(field, variant)) continue;
        if (field->advanced && field->type == CAROM_VALUE_POINTS) continue;
        const carom_value value = carom_record_get(record, field->name);
        const size_t count = value.type == CAROM_VALUE_POINTS ? value.list.count : value.type != CAROM_VALUE_NONE;
        if (index - passed >= count) {
            passed += count;
            continue;
        }
        *place = (carom_place){field, index - passed, value.vector};
        if (value.type == CAROM_VALUE_NUMBER) place->position = v3(0, value.number, 0);
        if (value.type == CAROM_VALUE_POINTS) place->position = ((const vec3s *)value.list.items)[place->index];
        return index;
    }
    return passed;
}

size_t carom_place_count(const carom_record *record) {
    carom_place none;
    return seek_place(record, SIZE_MAX, &none);
}

carom_place carom_place_at(const carom_record *record, size_t index) {
    carom_place place = {0};
    seek_place(record, index, &place);
    return place;
}

bool carom_record_trails_list(const carom_record *record) {
    for (const carom_field *field = NULL; (field = carom_next_field(record, field));) {
        if (field->type != CAROM_VALUE_POINTS || field->role != CAROM_ROLE_POSITION) continue;
        const carom_field *first = carom_place_at(record, 0).field;
        return first && first != field && carom_record_get(record, field->name).type != CAROM_VALUE_NONE;
    }
    return false;
}

typedef struct averaging {
    const carom_design *design;
    vec3s sum;
    size_t count;
} averaging;

static void add_places(averaging *mean, const carom_record *record) {
    carom_place place;
    for (size_t i = 0; (place = carom_place_at(record, i)).field; i++) {
        mean->sum = v3_add(mean->sum, place.position);
        mean->count++;
    }
}

static void add_linked_places(const carom_field *field, const carom_link *link, void *user) {
    (void)field;
    averaging *mean = user;
    const carom_record *record = carom_design_record(mean->design, link->id);
    if (record) add_places(mean, record);
}

bool carom_record_middle(const carom_design *design, const carom_record *record, vec3s *position) {
    averaging mean = {.design = design};
    add_places(&mean, record);
    if (mean.count == 0) carom_record_visit_links(record, add_linked_places, &mean);
    if (mean.count == 0) return false;
    *position = v3_scale(mean.sum, 1 / (float)mean.count);
    return true;
}

versors carom_record_rotation(const carom_record *record) {
    for (const carom_field *field = NULL; (field = carom_next_field(record, field));) {
        if (field->role != CAROM_ROLE_ROTATION) continue;
        const carom_value value = carom_record_get(record, field->name);
        if (value.type == CAROM_VALUE_ROTATION) return quat_unit(value.rotation);
    }
    return quat_identity();
}

void *carom_list_copy(carom_list list, size_t item_size, size_t extra, carom_error *error) {
    void *items = calloc(list.count + extra + 1, item_size);
    if (!items) carom_fail_memory(error, "editing a list");
    if (items && list.count > 0) memcpy(items, list.items, list.count * item_size);
    return items;
}
