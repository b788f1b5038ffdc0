/* Making a whole design at a placement. */
#include <stdlib.h>
#include <string.h>

#include "scene/live/live.h"

/* An empty "scope" takes the prefix too, but an empty name stays empty. */
static bool add_prefix(carom_record *record, const char *field_name, const char *prefix, carom_error *error) {
    const carom_field *field = carom_kind_field(record->kind, record->variant, field_name);
    const carom_value *given = field ? carom_record_given(record, field) : NULL;
    if (!field || !prefix[0] || (!given && strcmp(field_name, "name") == 0)) return true;
    char *label = carom_join_label(prefix, given ? given->text : "");
    const bool added = label ? carom_record_put(record, field, CAROM_VALUE(TEXT, .text = label), error)
                             : carom_fail_memory(error, "placing a structure");
    free(label);
    return added;
}

static carom_thing place_record(carom_scene *scene, const carom_site *site, const carom_structure_desc *placement,
                                carom_error *error) {
    carom_record *record = carom_record_copy(carom_design_record(site->design, site->id), error);
    const bool ready = record && add_prefix(record, "name", site->prefix, error) &&
                       add_prefix(record, "scope", site->prefix, error) && carom_record_place(record, placement, error);
    const carom_thing made = ready ? carom_make(scene, record, site, error) : (carom_thing){0};
    carom_record_destroy(record);
    return made;
}

bool carom_place_design(carom_scene *scene, const carom_design *design, const carom_structure_desc *placement,
                        carom_thing owner, carom_error *error) {
    carom_origin *origins = calloc(carom_design_id_limit(design), sizeof *origins);
    if (!origins) return carom_fail_memory(error, "placing a structure");
    carom_site site = {design, 0, origins, owner, placement->name ? placement->name : ""};

    /* A bare world has nowhere to keep the later kinds. */
    const carom_kind last = scene->borrows_world ? CAROM_KIND_CAGE : CAROM_KIND_SCRIPT;
    bool placed = true;
    for (carom_kind kind = CAROM_KIND_SHAPE; kind <= last; kind++) {
        if (kind == CAROM_KIND_CAMERA) continue;
        for (size_t i = 0; placed && i < carom_design_count(design, kind); i++) {
            site.id = carom_design_at(design, kind, i);
            origins[site.id].thing = place_record(scene, &site, placement, error);
            placed = origins[site.id].thing.kind != CAROM_KIND_NONE;
        }
    }
    free(origins);
    return placed;
}
