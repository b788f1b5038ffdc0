/* The present state of a scene as a design. */
#include <stdlib.h>

#include "model/io/output.h"
#include "scene/live/live.h"

typedef struct captured {
    uint32_t generation;
    carom_id id;
} captured;

struct carom_capture {
    const carom_scene *scene;
    carom_design *design;
    carom_heap heap;
    CAROM_ARRAY(captured) by_slot[CAROM_KIND_COUNT];
    carom_dictionary id_by_shape;
    CAROM_ARRAY(carom_thing) namesakes; /* those whose names were taken */
    carom_bytes scratch;
    size_t last_number; /* that was put after a name to make it unique */
    bool skipping;
};

const carom_scene *carom_capture_scene(const carom_capture *capture) {
    return capture->scene;
}

void *carom_capture_scratch(carom_capture *capture, size_t size) {
    return carom_renew(&capture->heap, &capture->scratch, size) ? capture->scratch.items : NULL;
}

void carom_capture_skip(carom_capture *capture) {
    capture->skipping = true;
}

static carom_id id_of(const carom_capture *capture, carom_thing thing) {
    if (thing.slot >= capture->by_slot[thing.kind].count) return 0;
    const captured found = capture->by_slot[thing.kind].items[thing.slot];
    return found.generation == thing.generation ? found.id : 0;
}

static bool note_id(carom_capture *capture, carom_thing thing, carom_id id) {
    while (capture->by_slot[thing.kind].count <= thing.slot) {
        if (!carom_add_item(&capture->heap, &capture->by_slot[thing.kind], (captured){0})) return false;
    }
    capture->by_slot[thing.kind].items[thing.slot] = (captured){thing.generation, id};
    return true;
}

/* ---- Shapes that have no record ---- */

static bool set_parts(carom_capture *capture, carom_record *record, const carom_shape_desc *desc, carom_error *error) {
    carom_compound_part *parts = calloc(desc->part_count, sizeof *parts);
    bool sound = parts || carom_fail_memory(error, "capturing a shape");
    for (size_t i = 0; sound && i < desc->part_count; i++) {
        parts[i] = (carom_compound_part){{.id = carom_capture_shape(capture, desc->parts[i].shape, error)},
                                         desc->parts[i].pose};
        sound = parts[i].shape.id != 0;
    }
    sound = sound && carom_record_set(record, "parts", CAROM_VALUE(PARTS, .list = {parts, desc->part_count}), error);
    free(parts);
    return sound;
}

carom_id carom_capture_shape(carom_capture *capture, const carom_shape *shape, carom_error *error) {
    size_t known;
    if (carom_dictionary_find_address(&capture->id_by_shape, shape, &known)) return (carom_id)known;
    const carom_shape_desc desc = carom_shape_describe(shape);
    carom_record *record = carom_shape_record(&desc, error);
    const bool whole = record && (desc.type != CAROM_SHAPE_COMPOUND || set_parts(capture, record, &desc, error));
    const carom_id id = whole ? carom_design_adopt(capture->design, 0, record, error) : 0;
    carom_record_destroy(record);
    if (id == 0 || carom_dictionary_put_address(&capture->id_by_shape, shape, id)) return id;
    return carom_fail_memory(error, "capturing a shape");
}

/* ---- Things ---- */

static bool link_by_id(const carom_field *field, carom_link *link, void *capture) {
    (void)field;
    if (link->thing.kind == CAROM_KIND_NONE) return true;
    free((char *)link->name);
    *link = (carom_link){.id = id_of(capture, link->thing)};
    return true;
}

static carom_id same_id(carom_id id, void *user) {
    (void)user;
    return id;
}

static bool enter(carom_capture *capture, carom_thing thing, carom_record *record, carom_error *error) {
    carom_record_each_link(record, link_by_id, capture);
    carom_record_relink(record, same_id, NULL);

    /* It hangs on something that is the host's own, as the joint of a grip that drags things does. */
    if (carom_record_missing(record)) return true;

    if (carom_design_find(capture->design, thing.kind, carom_record_name(record)) != 0) {
        if (!carom_add_item(&capture->heap, &capture->namesakes, thing))
            return carom_fail_memory(error, "capturing it");
        carom_record_set(record, "name", (carom_value){0}, NULL);
    }
    if (thing.kind == CAROM_KIND_WORLD) return carom_design_replace(capture->design, CAROM_WORLD_ID, record, error);
    const carom_ledger_entry *entry = carom_scene_entry(capture->scene, thing);
    const carom_id own_id = entry && entry->owner.kind == CAROM_KIND_NONE ? entry->id : 0;
    const carom_id id = carom_design_adopt(capture->design, own_id, record, error);
    return id != 0 && (note_id(capture, thing, id) || carom_fail_memory(error, "capturing it"));
}

static bool capture_thing(carom_capture *capture, carom_thing thing, carom_error *error) {
    const carom_kind_class *class = carom_kind_class_of(thing.kind);
    carom_data data;
    if (!carom_thing_read(capture->scene, thing, &data)) return true;
    capture->skipping = false;
    if (class->capture && !class->capture(capture, thing, &data, error)) return false;
    if (capture->skipping) return true;
    carom_record *record = carom_record_pack(thing.kind, &data, error);
    const bool entered = record && enter(capture, thing, record, error);
    carom_record_destroy(record);
    return entered;
}

bool carom_capture_name(carom_capture *capture, carom_thing thing, const char **name) {
    const carom_id id = id_of(capture, thing);
    *name = NULL;
    if (id == 0 || !carom_kind_field(thing.kind, carom_thing_variant(capture->scene, thing), "name")) return true;
    if (!carom_record_name(carom_design_record(capture->design, id))[0]) {
        const char *own = carom_thing_name(capture->scene, thing);
        const char *stem = own[0] ? own : carom_kind_describe(thing.kind)->name;
        const carom_label label = carom_design_numbered_name(capture->design, thing.kind, stem, &capture->last_number);
        if (!carom_design_set(capture->design, id, "name", CAROM_VALUE(TEXT, .text = label.text), NULL)) return false;
    }
    *name = carom_record_name(carom_design_record(capture->design, id));
    return true;
}

/* Last, so that no number takes a name that a later thing has by right. */
static bool number_namesakes(carom_capture *capture, carom_error *error) {
    for (size_t i = 0; i < capture->namesakes.count; i++) {
        const char *name;
        if (!carom_capture_name(capture, capture->namesakes.items[i], &name)) {
            return carom_fail_memory(error, "naming it");
        }
    }
    return true;
}

static bool capture_all(carom_capture *capture, carom_error *error) {
    const carom_scene *scene = capture->scene;
    if (!carom_design_reserve_ids(capture->design, scene->origins.count, error)) return false;
    if (!note_id(capture, carom_thing_next(scene, CAROM_KIND_WORLD, (carom_thing){0}), CAROM_WORLD_ID)) {
        return carom_fail_memory(error, "capturing the scene");
    }
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        if (kind == CAROM_KIND_STRUCTURE) continue; /* its members stand for it */
        for (carom_thing thing = carom_thing_next(scene, kind, (carom_thing){0}); thing.generation != 0;
             thing = carom_thing_next(scene, kind, thing)) {
            if (!capture_thing(capture, thing, error)) return false;
        }
    }
    return number_namesakes(capture, error);
}

carom_design *carom_scene_capture(const carom_scene *scene, carom_error *error) {
    carom_capture capture = {.scene = scene, .design = carom_design_create(error)};
    const bool whole = capture.design && capture_all(&capture, error);
    for (size_t kind = 0; kind < CAROM_KIND_COUNT; kind++) {
        carom_free(&capture.heap, &capture.by_slot[kind]);
    }
    carom_free(&capture.heap, &capture.namesakes);
    carom_free(&capture.heap, &capture.scratch);
    carom_dictionary_release(&capture.id_by_shape);
    if (whole) return capture.design;
    carom_design_destroy(capture.design);
    return NULL;
}

bool carom_scene_save(const carom_scene *scene, const char *path, carom_error *error) {
    if (!carom_output_check(path, error)) return false;
    carom_design *design = carom_scene_capture(scene, error);
    const bool saved = design ? carom_design_save(design, path, error) : carom_error_prefix(error, path, ": ");
    carom_design_destroy(design);
    return saved;
}
