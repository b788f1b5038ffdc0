/* A site as a scene file that other engines can read with little work. */
#include <carom/design.h>
#include <stdio.h>

#include "app/bench/site.h"

/* A shape with no name would be written inside the only body that has it. With names, all are in one section. */
static bool name_shapes(carom_design *design, carom_error *error) {
    for (size_t i = 0; i < carom_design_count(design, CAROM_KIND_SHAPE); i++) {
        char name[32];
        snprintf(name, sizeof name, "shape%zu", i);
        const carom_id shape = carom_design_at(design, CAROM_KIND_SHAPE, i);
        if (!carom_design_set(design, shape, "name", CAROM_VALUE(TEXT, .text = name), error)) return false;
    }
    return true;
}

/* A captured joint has the frames that let it resume in mid-run. Before the first step its anchor says as much. */
static bool place_by_anchor(carom_design *design, carom_id joint, vec3s anchor, carom_error *error) {
    static const char *const frame_fields[] = {"frames.a.position", "frames.a.rotation", "frames.b.position",
                                               "frames.b.rotation", "frames.position"};
    const carom_value left_out = {.type = CAROM_VALUE_NONE};
    for (size_t i = 0; i < CAROM_COUNT(frame_fields); i++) {
        if (!carom_design_set(design, joint, frame_fields[i], left_out, error)) return false;
    }
    return carom_design_set(design, joint, "anchor", CAROM_VALUE(VECTOR, .vector = anchor), error);
}

bool carom_site_save(const carom_site *site, const char *path, carom_error *error) {
    carom_design *design = carom_scene_capture(site->scene, error);
    bool going = design && name_shapes(design, error);
    for (size_t i = 0; going && i < site->anchors.count; i++) {
        going = place_by_anchor(design, carom_design_at(design, CAROM_KIND_JOINT, i), site->anchors.items[i], error);
    }
    going = going && carom_design_save(design, path, error);
    carom_design_destroy(design);
    return going;
}
