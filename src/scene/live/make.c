/* Making one thing from a record. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scene/live/live.h"

char *carom_join_label(const char *prefix, const char *name) {
    const size_t capacity = strlen(prefix) + strlen(name) + 2;
    char *label = malloc(capacity);
    if (label) (void)snprintf(label, capacity, "%s%s%s", prefix, prefix[0] && name[0] ? "." : "", name);
    return label;
}

/* ---- Links ---- */

typedef struct resolver {
    const carom_scene *scene;
    const carom_origin *origins;
    carom_error *error;
} resolver;

static bool resolve_name(const resolver *in, const carom_field *field, const char *prefix, carom_link *link) {
    char *name = carom_join_label(prefix, link->name);
    if (!name) return carom_fail_memory(in->error, "following a link");
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT && link->thing.kind == CAROM_KIND_NONE; kind++) {
        if (field->targets & CAROM_BIT(kind)) link->thing = carom_thing_find(in->scene, kind, name);
    }
    if (link->thing.kind == CAROM_KIND_NONE) {
        carom_set_error(in->error, CAROM_ERROR_INVALID, "%s %s", field->name,
                        carom_design_describe_unknown(NULL, field->targets, name).message);
    }
    free(name);
    return link->thing.kind != CAROM_KIND_NONE;
}

static bool resolve_link(const carom_field *field, carom_link *link, void *user) {
    const resolver *in = user;
    if (link->thing.kind == CAROM_KIND_NONE) {
        const carom_thing built = in->origins ? in->origins[link->id].thing : carom_scene_thing_of(in->scene, link->id);
        if (link->name) return resolve_name(in, field, carom_thing_name(in->scene, built), link);
        link->thing = built;
    }
    if (!carom_thing_exists(in->scene, link->thing)) {
        return carom_fail(in->error, CAROM_ERROR_STALE, "%s links to something that is not there", field->name);
    }
    if (field->targets & CAROM_BIT(link->thing.kind)) return true;
    return carom_fail(in->error, CAROM_ERROR_INVALID, "%s cannot link to a %s", field->name,
                      carom_kind_describe(link->thing.kind)->name);
}

bool carom_resolve_links(const carom_scene *scene, carom_record *record, const carom_origin *origins,
                         carom_error *error) {
    return carom_record_each_link(record, resolve_link, &(resolver){scene, origins, error});
}

/* ---- One thing ---- */

static void add_place(const carom_making *making, const carom_site *site, const char *joint) {
    const carom_design *design = site->design;
    carom_label place;
    (void)snprintf(place.text, sizeof place.text, "%s", carom_kind_describe(making->record->kind)->name);
    if (design) place = carom_design_place(design, site->id);
    if (making->at_field) {
        carom_error_prefix(making->error, making->at_field, joint);
        joint = ".";
    }
    carom_error_prefix(making->error, place.text, joint);
    if (design && design->file) carom_error_prefix(making->error, design->file, ": ");
}

static bool enter(const carom_making *making, const carom_site *site, carom_thing thing) {
    carom_scene *scene = making->scene;
    const carom_kind_class *class = carom_kind_class_of(thing.kind);
    const char *name = carom_record_name(making->record);
    const carom_ledger_entry entry = {
        .record = !class->next || (class->scene_keeps_name && name[0]) ? making->record : NULL,
        .id = site->origins ? carom_scene_id_of(scene, site->owner) : site->id,
        .owner = site->owner,
    };

    /* Only a design's names are indexed, so that the index does not grow as things come and go. */
    const bool is_indexed = name[0] && site->design && !class->find;
    if (is_indexed) carom_dictionary_put(&scene->slot_hints[thing.kind], name, thing.slot);
    return carom_ledger_enter(&scene->heap, &scene->contents.ledgers[thing.kind], thing, entry) ||
           carom_fail_memory(making->error, "adding it to the scene");
}

static bool make_kept(carom_making *making, const carom_site *site, const carom_data *data, carom_thing *made) {
    const carom_kind_class *class = carom_kind_class_of(made->kind);
    carom_ledger *ledger = &making->scene->contents.ledgers[made->kind];
    making->self = *made = carom_ledger_issue(ledger, made->kind);
    if (!enter(making, site, *made)) return false;
    if (!class->create || class->create(making, data, made)) return true;
    carom_ledger_leave(ledger, making->self);
    return false;
}

static bool make_elsewhere(carom_making *making, const carom_site *site, const carom_data *data, carom_thing *made) {
    const carom_kind_class *class = carom_kind_class_of(made->kind);
    if (!class->create(making, data, made)) return false;
    if (enter(making, site, *made)) return true;
    class->remove(making->scene, *made, NULL);
    return false;
}

static bool make_resolved(carom_making *making, const carom_site *site, carom_thing *made) {
    const carom_field *missing = carom_record_missing(making->record);
    if (missing) return carom_making_fail(making, missing->name, "is missing");
    carom_data data;
    carom_record_unpack(making->record, &data);
    const bool is_kept = !carom_kind_class_of(made->kind)->next;
    return is_kept ? make_kept(making, site, &data, made) : make_elsewhere(making, site, &data, made);
}

carom_thing carom_make(carom_scene *scene, const carom_record *record, const carom_site *site, carom_error *error) {
    carom_error unwanted;
    carom_record *resolved = carom_record_copy(record, error);
    if (!resolved) return (carom_thing){0};
    carom_making making = {
        .scene = scene,
        .world = scene->world,
        .record = resolved,
        .id = site->origins ? 0 : site->id,
        .prefix = site->prefix ? site->prefix : "",
        .error = error ? error : &unwanted,
    };
    carom_thing made = {.kind = record->kind};
    const bool linked = carom_resolve_links(scene, resolved, site->origins, making.error);
    if (!linked || !make_resolved(&making, site, &made)) {
        /* The message of a failed link begins with its field, and so goes on from the place. */
        const char *joint = making.is_predicate ? " " : ": ";
        add_place(&making, site, linked ? joint : ".");
        made = (carom_thing){0};
    }
    carom_record_destroy(resolved);
    return made;
}

carom_thing carom_thing_create(carom_scene *scene, const carom_record *record, carom_error *error) {
    return carom_make(scene, record, &(carom_site){0}, error);
}
