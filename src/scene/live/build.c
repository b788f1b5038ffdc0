/* Building a scene from a design, and keeping it up to date as the design changes. */
#include <stdlib.h>

#include "scene/live/live.h"

/* ---- What is out of date ---- */

static bool is_current(const carom_field *field, carom_link *link, void *scene) {
    (void)field;
    const carom_scene *in = scene;
    return link->id < in->origins.count && in->origins.items[link->id].record;
}

/* Forgets the record that each outdated thing was built from, which marks it and, in turn, what links to it. */
static void mark_outdated(carom_scene *scene, const carom_design *design) {
    bool any = false;
    for (carom_id id = 1; id < scene->origins.count; id++) {
        carom_origin *origin = &scene->origins.items[id];
        const carom_record *record = carom_design_record(design, id);
        if (origin->record == record && (record || origin->thing.kind == CAROM_KIND_NONE)) continue;
        const bool is_same = record && origin->record && carom_record_equal(record, origin->record);
        carom_record_release(origin->record);
        origin->record = is_same ? carom_record_retain(record) : NULL;
        any |= !is_same;
    }
    for (carom_kind kind = 1; any && kind < CAROM_KIND_COUNT; kind++) {
        for (size_t i = 0; i < carom_design_count(design, kind); i++) {
            carom_origin *origin = &scene->origins.items[carom_design_at(design, kind, i)];
            if (!origin->record || carom_record_each_link(origin->record, is_current, scene)) continue;
            carom_record_release(origin->record);
            origin->record = NULL;
        }
    }
}

/* Last kind first, so that nothing outlasts what it links to. The world is only ever changed. */
static void remove_outdated(carom_scene *scene) {
    uint32_t kinds = 0;
    for (size_t id = 1; id < scene->origins.count; id++) {
        if (!scene->origins.items[id].record) kinds |= CAROM_BIT(scene->origins.items[id].thing.kind);
    }
    for (carom_kind kind = CAROM_KIND_COUNT - 1; kind > CAROM_KIND_WORLD; kind--) {
        for (size_t id = scene->origins.count; (kinds & CAROM_BIT(kind)) && id-- > 1;) {
            carom_origin *origin = &scene->origins.items[id];
            if (origin->record || origin->thing.kind != kind) continue;
            carom_thing_remove(scene, origin->thing, NULL);
            origin->thing = (carom_thing){0};
        }
    }
}

/* ---- What is missing ---- */

typedef struct progress {
    bool persists; /* past a failure */
    bool failed;
    carom_error *error;
} progress;

static void make_missing(carom_scene *scene, const carom_design *design, carom_kind kind, bool compounds,
                         progress *work) {
    for (size_t i = 0; i < carom_design_count(design, kind) && (work->persists || !work->failed); i++) {
        const carom_site site = {.design = design, .id = carom_design_at(design, kind, i)};
        if (scene->origins.items[site.id].record) continue;
        const carom_record *record = carom_design_record(design, site.id);
        const bool is_compound = kind == CAROM_KIND_SHAPE && record->variant == CAROM_SHAPE_COMPOUND;
        if (is_compound != compounds) continue;
        const carom_thing thing = carom_make(scene, record, &site, work->failed ? NULL : work->error);
        work->failed |= thing.kind == CAROM_KIND_NONE;
        if (thing.kind != CAROM_KIND_NONE) {
            scene->origins.items[site.id] = (carom_origin){carom_record_retain(record), thing};
        }
    }
}

static bool bring_up_to_date(carom_scene *scene, const carom_design *design, progress work) {
    if (!carom_reserve(&scene->heap, &scene->origins, carom_design_id_limit(design))) {
        return carom_fail_memory(work.error, "building the scene");
    }
    while (scene->origins.count < carom_design_id_limit(design)) {
        carom_append(&scene->origins, (carom_origin){0});
    }
    mark_outdated(scene, design);
    remove_outdated(scene);
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        make_missing(scene, design, kind, false, &work);
        if (kind == CAROM_KIND_SHAPE) make_missing(scene, design, kind, true, &work);
    }
    return !work.failed;
}

bool carom_scene_update(carom_scene *scene, const carom_design *design, carom_error *error) {
    const bool updated = bring_up_to_date(scene, design, (progress){.persists = true, .error = error});
    carom_scene_keep_poses(scene);
    return updated;
}

carom_scene *carom_design_build(const carom_design *design, const carom_scene_desc *desc, const carom_scene *earlier,
                                carom_error *error) {
    carom_scene *scene = carom_check_placed_structures(design, error) ? carom_scene_create(desc, error) : NULL;
    if (!scene) return NULL;
    if (earlier) {
        carom_library_release(scene->library);
        scene->library = carom_library_retain(earlier->library);
    }
    scene->lender = earlier;
    const bool built = carom_world_reserve(scene->world, carom_design_count(design, CAROM_KIND_BODY),
                                           carom_design_count(design, CAROM_KIND_JOINT), error) &&
                       bring_up_to_date(scene, design, (progress){.error = error});
    scene->lender = NULL;
    if (built) return scene;
    carom_scene_destroy(scene);
    return NULL;
}

void carom_scene_forget_records(carom_scene *scene) {
    for (size_t id = 0; id < scene->origins.count; id++) {
        carom_record_release(scene->origins.items[id].record);
        scene->origins.items[id].record = NULL;
    }
}

carom_scene *carom_design_stage(const carom_design *design, const carom_scene_desc *desc, carom_error *error) {
    carom_scene *scene = carom_design_build(design, desc, NULL, error);
    if (!scene) return NULL;
    carom_scene_forget_records(scene);
    if (!design->is_structure || carom_scene_add_test_level(scene, error)) return scene;
    carom_scene_destroy(scene);
    return NULL;
}

carom_scene *carom_scene_load(const char *path, const carom_scene_desc *desc, carom_error *error) {
    carom_design *design = carom_design_load(path, error);
    carom_scene *scene = design ? carom_design_stage(design, desc, error) : NULL;
    carom_design_destroy(design);
    return scene;
}
