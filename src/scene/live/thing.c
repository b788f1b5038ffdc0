/* Finding, reading, changing and removing live things of any kind. */
#include <string.h>

#include "scene/live/live.h"

static const carom_thing nothing;

static bool fail_stale(carom_thing thing, carom_error *error) {
    return carom_fail(error, CAROM_ERROR_STALE, "the %s is not there; it may have been removed",
                      carom_kind_describe(thing.kind)->name);
}

bool carom_thing_read(const carom_scene *scene, carom_thing thing, carom_data *data) {
    const carom_kind_class *class = carom_kind_class_of(thing.kind);
    const carom_ledger_entry *entry = carom_scene_entry(scene, thing);
    if (!class->next) {
        if (entry) carom_record_unpack(entry->record, data);
        return entry && (!class->read || class->read(scene, thing, data));
    }
    *data = (carom_data){0};
    if (!class->read(scene, thing, data)) return false;
    if (entry && entry->record) {
        const carom_field *name = carom_kind_field(thing.kind, 0, "name");
        carom_data_set(data, name, &CAROM_VALUE(TEXT, .text = carom_record_name(entry->record)));
    }
    return true;
}

bool carom_thing_exists(const carom_scene *scene, carom_thing thing) {
    const carom_kind_class *class = carom_kind_class_of(thing.kind);
    if (!class->next && !class->read) return carom_scene_entry(scene, thing) != NULL;
    carom_data data;
    return carom_thing_read(scene, thing, &data);
}

const char *carom_thing_name(const carom_scene *scene, carom_thing thing) {
    const carom_field *field = carom_kind_field(thing.kind, 0, "name");
    carom_data data;
    if (!field || !carom_thing_read(scene, thing, &data)) return "";
    const carom_value name = carom_data_get(&data, field);
    return name.type == CAROM_VALUE_TEXT ? name.text : "";
}

uint32_t carom_thing_variant(const carom_scene *scene, carom_thing thing) {
    carom_data data;
    return carom_thing_read(scene, thing, &data) ? carom_data_variant(&data, thing.kind) : 0;
}

carom_thing carom_thing_owner(const carom_scene *scene, carom_thing thing) {
    const carom_ledger_entry *entry = carom_scene_entry(scene, thing);
    return entry ? entry->owner : nothing;
}

carom_thing carom_thing_of_body(const carom_scene *scene, carom_body body) {
    if (carom_vehicle_exists(scene->world, body)) return CAROM_THING(CAROM_KIND_VEHICLE, body);
    if (carom_character_exists(scene->world, body)) return CAROM_THING(CAROM_KIND_CHARACTER, body);
    return CAROM_THING(CAROM_KIND_BODY, body);
}

carom_thing carom_thing_met(const carom_scene *scene, carom_body body, carom_stick stick, carom_particle particle) {
    if (stick.generation != 0) return CAROM_THING(CAROM_KIND_STICK, stick);
    if (particle.generation != 0) return CAROM_THING(CAROM_KIND_PARTICLE, particle);
    return body.generation != 0 ? carom_thing_of_body(scene, body) : nothing;
}

carom_id carom_scene_id_of(const carom_scene *scene, carom_thing thing) {
    if (thing.kind == CAROM_KIND_BODY) thing = carom_thing_of_body(scene, CAROM_HANDLE(carom_body, thing));
    const carom_ledger_entry *entry = carom_scene_entry(scene, thing);
    return entry ? entry->id : 0;
}

carom_thing carom_scene_thing_of(const carom_scene *scene, carom_id id) {
    const carom_thing thing = id < scene->origins.count ? scene->origins.items[id].thing : nothing;
    return carom_scene_entry(scene, thing) ? thing : nothing;
}

/* ---- Finding ---- */

static carom_thing next_at_home(const carom_scene *scene, const carom_kind_class *class, carom_thing thing) {
    thing = class->next(scene, thing);
    return thing.generation != 0 ? thing : nothing;
}

/* Those made from records come first, in the order in which they were made, and then any made through the world. */
carom_thing carom_thing_next(const carom_scene *scene, carom_kind kind, carom_thing thing) {
    const carom_kind_class *class = carom_kind_class_of(kind);
    if (class->info.field_count == 0) return nothing;
    if (class->next_is_by_age) return next_at_home(scene, class, thing);
    if (thing.generation == 0 || carom_scene_entry(scene, thing)) {
        do {
            thing = carom_ledger_next(&scene->contents.ledgers[kind], kind, thing);
        } while (thing.generation != 0 && !carom_thing_exists(scene, thing));
        if (thing.generation != 0) return thing;
    }
    if (!class->next) return nothing;
    do {
        thing = next_at_home(scene, class, thing);
    } while (carom_scene_entry(scene, thing));
    return thing;
}

static carom_thing find_of_kind(const carom_scene *scene, carom_kind kind, const char *name) {
    const carom_kind_class *class = carom_kind_class_of(kind);
    if (!carom_kind_field(kind, 0, "name")) return nothing;
    if (class->find) {
        const carom_thing found = class->find(scene, name);
        return found.generation != 0 ? found : nothing;
    }
    const carom_roster *roster = &scene->contents.ledgers[kind].roster;
    size_t slot;
    if (carom_dictionary_find(&scene->slot_hints[kind], name, &slot) && carom_roster_uses(roster, slot)) {
        const carom_thing hinted = {kind, (uint32_t)slot, roster->entries.items[slot].generation};
        if (strcmp(carom_thing_name(scene, hinted), name) == 0) return hinted;
    }
    carom_thing thing = carom_thing_next(scene, kind, nothing);
    while (thing.generation != 0 && strcmp(carom_thing_name(scene, thing), name) != 0) {
        thing = carom_thing_next(scene, kind, thing);
    }
    return thing;
}

carom_thing carom_thing_find(const carom_scene *scene, carom_kind kind, const char *name) {
    if (!name || !name[0]) return nothing;
    if (kind != CAROM_KIND_NONE) return find_of_kind(scene, kind, name);
    for (kind = CAROM_KIND_BODY; kind < CAROM_KIND_COUNT; kind++) {
        const carom_thing found = find_of_kind(scene, kind, name);
        if (found.generation != 0) return found;
    }
    return find_of_kind(scene, CAROM_KIND_SHAPE, name);
}

/* ---- Fields ---- */

bool carom_thing_get(const carom_scene *scene, carom_thing thing, const char *field, carom_value *value,
                     carom_error *error) {
    carom_data data;
    if (!carom_thing_read(scene, thing, &data)) return fail_stale(thing, error);
    const carom_field *found = carom_require_field(thing.kind, carom_data_variant(&data, thing.kind), field, error);
    if (!found) return false;
    const carom_kind_class *class = carom_kind_class_of(thing.kind);
    if (found->reading && class->read_costly) class->read_costly(scene, thing, found, &data);

    /* A list may lie in the data itself, which must then outlive this call. */
    const bool is_list = carom_type_is_list(found->type) && carom_thing_read(scene, thing, scene->last_list);
    *value = carom_data_get(is_list ? scene->last_list : &data, found);
    return true;
}

/* `changed` holds the new value, and becomes the thing's record if the scene keeps one. */
static bool apply(carom_scene *scene, carom_thing thing, carom_data *data, const carom_field *field,
                  const carom_record *changed, carom_error *error) {
    const carom_kind_class *class = carom_kind_class_of(thing.kind);
    const bool is_kept_name = class->scene_keeps_name && strcmp(field->name, "name") == 0;
    const carom_value value = carom_record_value(changed, field);
    if (field->required && value.type == CAROM_VALUE_NONE && !strchr(field->name, '.')) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s cannot be left out", field->name);
    }
    carom_data_set(data, field, &value);
    if (!is_kept_name && class->apply && !class->apply(scene, thing, data, field, error)) return false;
    if (class->next && !is_kept_name) return true;

    carom_ledger_entry *entry = carom_scene_entry(scene, thing);
    if (!entry) return carom_refuse_change(field, error);
    carom_record_release(entry->record);
    entry->record = carom_record_retain(changed);
    return true;
}

static bool set_field(carom_scene *scene, carom_thing thing, carom_data *data, const carom_field *field,
                      carom_value value, carom_error *error) {
    if (field->variant) return carom_refuse_change(field, error);
    const bool is_kept = !carom_kind_class_of(thing.kind)->next;
    carom_record *changed = is_kept ? carom_record_copy(carom_scene_entry(scene, thing)->record, error)
                                    : carom_record_create(thing.kind, error);
    const bool is_link = carom_value_link_count(&value) > 0;
    const bool set = changed && carom_record_put(changed, field, value, error) &&
                     (!is_link || carom_resolve_links(scene, changed, NULL, error)) &&
                     apply(scene, thing, data, field, changed, error);
    carom_record_destroy(changed);
    return set;
}

bool carom_thing_set(carom_scene *scene, carom_thing thing, const char *field, carom_value value, carom_error *error) {
    carom_data data;
    if (!carom_thing_read(scene, thing, &data)) return fail_stale(thing, error);
    const carom_field *found = carom_require_field(thing.kind, carom_data_variant(&data, thing.kind), field, error);
    return found && carom_field_check(found, &value, error) && set_field(scene, thing, &data, found, value, error);
}

bool carom_thing_remove(carom_scene *scene, carom_thing thing, carom_error *error) {
    const carom_kind_class *class = carom_kind_class_of(thing.kind);
    if (!carom_thing_exists(scene, thing)) return fail_stale(thing, error);
    if (class->remove && !class->remove(scene, thing, error)) return false;
    carom_ledger_leave(&scene->contents.ledgers[thing.kind], thing);
    return true;
}
