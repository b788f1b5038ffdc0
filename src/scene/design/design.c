#include "scene/design/design.h"

#include <stdlib.h>
#include <string.h>

static carom_design *allocate_design(carom_error *error) {
    carom_design *design = calloc(1, sizeof *design);
    if (!design) carom_fail_memory(error, "making a design");
    return design;
}

carom_design *carom_design_create(carom_error *error) {
    carom_design *design = allocate_design(error);
    carom_record *world = design ? carom_record_create(CAROM_KIND_WORLD, error) : NULL;
    const bool made =
        world && carom_design_reserve_ids(design, CAROM_WORLD_ID, error) && carom_design_adopt(design, 0, world, error);
    carom_record_destroy(world);
    if (made) return design;
    carom_design_destroy(design);
    return NULL;
}

carom_design *carom_design_copy(const carom_design *design, carom_error *error) {
    carom_design *copy = allocate_design(error);
    if (!copy) return NULL;
    copy->is_structure = design->is_structure;
    copy->file = design->file ? strdup(design->file) : NULL;
    bool copied = (copy->file || !design->file) && carom_assign(&copy->heap, &copy->records, &design->records);
    for (size_t id = 0; id < copy->records.count; id++) {
        carom_record_retain(copy->records.items[id]);
    }
    for (size_t kind = 0; copied && kind < CAROM_KIND_COUNT; kind++) {
        copied = carom_assign(&copy->heap, &copy->order[kind], &design->order[kind]) &&
                 carom_dictionary_copy(&copy->id_by_name[kind], &design->id_by_name[kind]);
    }
    if (copied) return copy;
    carom_design_destroy(copy);
    carom_fail_memory(error, "copying a design");
    return NULL;
}

void carom_design_destroy(carom_design *design) {
    if (!design) return;
    for (size_t id = 0; id < design->records.count; id++) {
        carom_record_release(design->records.items[id]);
    }
    carom_free(&design->heap, &design->records);
    for (size_t kind = 0; kind < CAROM_KIND_COUNT; kind++) {
        carom_free(&design->heap, &design->order[kind]);
        carom_dictionary_release(&design->id_by_name[kind]);
    }
    free(design->file);
    free(design);
}

/* ---- Reading ---- */

bool carom_design_is_structure(const carom_design *design) {
    return design->is_structure;
}

size_t carom_design_count(const carom_design *design, carom_kind kind) {
    return (unsigned)kind < CAROM_KIND_COUNT ? design->order[kind].count : 0;
}

carom_id carom_design_at(const carom_design *design, carom_kind kind, size_t index) {
    return index < carom_design_count(design, kind) ? design->order[kind].items[index] : 0;
}

const carom_record *carom_design_record(const carom_design *design, carom_id id) {
    return id < design->records.count ? design->records.items[id] : NULL;
}

size_t carom_design_index(const carom_design *design, carom_id id) {
    const carom_record *record = carom_design_record(design, id);
    if (!record) return SIZE_MAX;
    const carom_indices *order = &design->order[record->kind];
    size_t index = order->count - 1;
    while (order->items[index] != id) {
        index--;
    }
    return index;
}

carom_id carom_design_id_limit(const carom_design *design) {
    return (carom_id)design->records.count;
}

carom_id carom_design_find(const carom_design *design, carom_kind kind, const char *name) {
    size_t id = 0;
    if (name && (unsigned)kind < CAROM_KIND_COUNT) carom_dictionary_find(&design->id_by_name[kind], name, &id);
    return (carom_id)id;
}

carom_value carom_design_get(const carom_design *design, carom_id id, const char *field) {
    const carom_record *record = carom_design_record(design, id);
    return record ? carom_record_get(record, field) : (carom_value){0};
}

/* ---- Changing ---- */

void carom_design_set_structure(carom_design *design, bool is_structure) {
    design->is_structure = is_structure;
}

bool carom_design_reserve_ids(carom_design *design, size_t limit, carom_error *error) {
    if (limit >= UINT32_MAX || !carom_reserve(&design->heap, &design->records, limit)) {
        return carom_fail_memory(error, "adding a record");
    }
    while (design->records.count < limit) {
        carom_append(&design->records, NULL);
    }
    return true;
}

static const carom_record *require_record(const carom_design *design, carom_id id, carom_error *error) {
    const carom_record *record = carom_design_record(design, id);
    if (!record) carom_set_error(error, CAROM_ERROR_STALE, "the design has no record %u; it may have been removed", id);
    return record;
}

static bool claim_name(carom_design *design, carom_id id, const carom_record *record, carom_error *error) {
    const char *name = carom_record_name(record);
    const carom_id holder = carom_design_find(design, record->kind, name);
    if (!name[0] || holder == id) return true;
    if (holder != 0) {
        return carom_fail(error, CAROM_ERROR_INVALID, "name is \"%s\", which is already the name of %s", name,
                          carom_design_place(design, holder).text);
    }
    return carom_dictionary_put(&design->id_by_name[record->kind], name, id) || carom_fail_memory(error, "naming it");
}

static carom_id enter(carom_design *design, carom_id id, size_t index, const carom_record *record, carom_error *error) {
    const carom_kind_info *info = carom_kind_describe(record->kind);
    carom_indices *order = &design->order[record->kind];
    if (id == 0) id = carom_design_id_limit(design);
    if (carom_design_record(design, id)) return carom_fail(error, CAROM_ERROR_INVALID, "the id %u is in use", id);
    if (info->single && order->count > 0) {
        return carom_fail(error, CAROM_ERROR_INVALID, "the design has a %s already", info->name);
    }
    if (!carom_reserve_more(&design->heap, order, 1)) return carom_fail_memory(error, "adding a record");
    if (!carom_design_reserve_ids(design, (size_t)id + 1, error) || !claim_name(design, id, record, error)) return 0;

    if (index > order->count) index = order->count;
    memmove(order->items + index + 1, order->items + index, (order->count - index) * sizeof *order->items);
    order->count++;
    order->items[index] = id;
    design->records.items[id] = carom_record_retain(record);
    return id;
}

carom_id carom_design_adopt(carom_design *design, carom_id id, const carom_record *record, carom_error *error) {
    return enter(design, id, SIZE_MAX, record, error);
}

typedef struct settling {
    const carom_design *design;
    carom_error *error;
} settling;

/* Turns a link that was given by name into one by id. */
static bool settle_link(const carom_field *field, carom_link *link, void *user) {
    const settling *in = user;
    link->thing = (carom_thing){0};
    if (link->id != 0) return true;
    char *name = (char *)link->name;
    const carom_link found = carom_design_link_named(in->design, field->targets, name ? name : "");
    if (found.id == 0) {
        return carom_fail(in->error, CAROM_ERROR_INVALID, "%s %s", field->name,
                          carom_design_describe_unknown(in->design, field->targets, name ? name : "").message);
    }
    if (name && found.name) {
        memmove(name, found.name, strlen(found.name) + 1);
    } else {
        free(name);
        link->name = NULL;
    }
    link->id = found.id;
    return true;
}

static bool settle_links(const carom_design *design, carom_record *record, carom_error *error) {
    return carom_record_each_link(record, settle_link, &(settling){design, error});
}

static carom_id enter_copy(carom_design *design, carom_id id, size_t index, const carom_record *record,
                           carom_error *error) {
    carom_record *copy = carom_record_copy(record, error);
    id = copy && settle_links(design, copy, error) ? enter(design, id, index, copy, error) : 0;
    carom_record_destroy(copy);
    return id;
}

carom_id carom_design_add(carom_design *design, const carom_record *record, carom_error *error) {
    return enter_copy(design, 0, SIZE_MAX, record, error);
}

bool carom_design_insert(carom_design *design, carom_id id, size_t index, const carom_record *record,
                         carom_error *error) {
    return enter_copy(design, id, index, record, error) != 0;
}

/* Takes over a new record, whether or not it succeeds. */
static bool swap_in(carom_design *design, carom_id id, carom_record *record, carom_error *error) {
    const carom_record *old = design->records.items[id];
    if (!settle_links(design, record, error) || !claim_name(design, id, record, error)) {
        carom_record_destroy(record);
        return carom_error_prefix(error, carom_design_place(design, id).text, ".");
    }
    if (strcmp(carom_record_name(old), carom_record_name(record)) != 0) {
        carom_dictionary_remove(&design->id_by_name[old->kind], carom_record_name(old));
    }
    design->records.items[id] = record;
    carom_record_release(old);
    return true;
}

bool carom_design_replace(carom_design *design, carom_id id, const carom_record *record, carom_error *error) {
    const carom_record *old = require_record(design, id, error);
    if (!old) return false;
    if (old->kind != record->kind) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s cannot become a %s", carom_design_place(design, id).text,
                          carom_kind_describe(record->kind)->name);
    }
    carom_record *copy = carom_record_copy(record, error);
    return copy && swap_in(design, id, copy, error);
}

bool carom_design_set(carom_design *design, carom_id id, const char *field, carom_value value, carom_error *error) {
    const carom_record *old = require_record(design, id, error);
    carom_record *copy = old ? carom_record_copy(old, error) : NULL;
    if (!copy) return false;
    if (carom_record_set(copy, field, value, error)) return swap_in(design, id, copy, error);
    carom_record_destroy(copy);
    return carom_error_prefix(error, carom_design_place(design, id).text, ".");
}

bool carom_design_remove(carom_design *design, carom_id id, carom_error *error) {
    const carom_record *record = require_record(design, id, error);
    if (!record) return false;
    if (id == CAROM_WORLD_ID) return carom_fail(error, CAROM_ERROR_INVALID, "the world cannot be removed");
    carom_indices *order = &design->order[record->kind];
    const size_t index = carom_design_index(design, id);
    order->count--;
    memmove(order->items + index, order->items + index + 1, (order->count - index) * sizeof *order->items);
    carom_dictionary_remove(&design->id_by_name[record->kind], carom_record_name(record));
    design->records.items[id] = NULL;
    carom_record_release(record);
    return true;
}
