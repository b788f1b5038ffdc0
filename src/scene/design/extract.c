/* Saving part of a design as a structure file. */
#include <stdlib.h>

#include "geometry/vector.h"
#include "scene/design/design.h"

typedef struct extraction {
    const carom_design *design;
    carom_design *structure; /* its records keep their ids */
    bool *chosen;            /* by id */
    size_t inside, outside;  /* of the links of one record to structural things */
} extraction;

static void count_link(const carom_field *field, const carom_link *link, void *user) {
    (void)field;
    extraction *work = user;
    const carom_record *target = carom_design_record(work->design, link->id);
    if (carom_design_record(work->structure, link->id)) {
        work->inside++;
    } else if (!target || target->kind != CAROM_KIND_BODY) {
        work->outside++;
    }
}

static carom_id if_inside(carom_id id, void *structure) {
    return carom_design_record(structure, id) ? id : 0;
}

static bool extract(extraction *work, carom_id id, vec3s origin, carom_error *error) {
    const carom_record *record = carom_design_record(work->design, id);
    work->inside = work->outside = 0;
    carom_record_visit_links(record, count_link, work);
    if (work->outside > 0 || (!work->chosen[id] && work->inside == 0)) return true;

    carom_record *copy = carom_record_copy(record, error);
    if (!copy) return false;
    carom_record_relink(copy, if_inside, work->structure);
    const bool added = carom_record_place(copy, &(carom_structure_desc){.pose.position = v3_negate(origin)}, error) &&
                       carom_design_adopt(work->structure, id, copy, error) != 0;
    carom_record_destroy(copy);
    return added;
}

static bool extract_all(extraction *work, vec3s origin, carom_error *error) {
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        for (size_t i = 0; carom_kind_describe(kind)->structural && i < carom_design_count(work->design, kind); i++) {
            if (!extract(work, carom_design_at(work->design, kind, i), origin, error)) return false;
        }
    }
    if (carom_design_count(work->structure, CAROM_KIND_PARTICLE) > 0) return true;
    return carom_fail(error, CAROM_ERROR_INVALID, "a structure needs particles, and none was chosen");
}

bool carom_design_save_structure(const carom_design *design, const carom_id *ids, size_t count, vec3s origin,
                                 const char *path, carom_error *error) {
    extraction work = {.design = design, .chosen = calloc(carom_design_id_limit(design), sizeof(bool))};
    if (!work.chosen) return carom_fail_memory(error, "saving a structure");
    for (size_t i = 0; i < count; i++) {
        if (carom_design_record(design, ids[i])) work.chosen[ids[i]] = true;
    }
    work.structure = carom_design_create(error);
    if (work.structure) work.structure->is_structure = true;
    const bool saved =
        work.structure && extract_all(&work, origin, error) && carom_design_save(work.structure, path, error);
    carom_design_destroy(work.structure);
    free(work.chosen);
    return saved;
}
