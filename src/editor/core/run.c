/* From the design to a test run, and from the state of a run back to the design. */
#include <stdlib.h>

#include "editor/core/state.h"

carom_scene *carom_editor_start_run(const carom_editor *editor, carom_error *error) {
    carom_scene *run = carom_design_build(editor->design, &editor->scene_desc, editor->scene, error);
    if (!run || !carom_design_is_structure(editor->design) || carom_scene_add_test_level(run, error)) return run;
    carom_scene_destroy(run);
    return NULL;
}

typedef struct keeping {
    carom_editor *editor;
    const carom_design *state;
    uint32_t kinds;
    carom_id *homes;           /* for each id of the state, the design's record that takes it */
    const carom_marks *spared; /* records that stay as they are */
} keeping;

/* This leaves out the test level, and the camera and plots, which belong to the design as it is now. */
static uint32_t kinds_to_keep(const carom_design *design) {
    uint32_t kinds = 0;
    for (carom_kind kind = CAROM_KIND_WORLD; kind < CAROM_KIND_COUNT; kind++) {
        if (!carom_design_is_structure(design) || carom_kind_describe(kind)->structural) kinds |= CAROM_BIT(kind);
    }
    return kinds & ~(uint32_t)CAROM_VIEWING_KINDS;
}

static bool delete_the_lost(const keeping *keep, uint32_t kinds, carom_error *error) {
    carom_marks lost;
    if (!carom_editor_marks(keep->editor, false, &lost, error)) return false;
    for (carom_walk at = {0}; carom_walk_next(keep->editor->design, kinds, &at);) {
        lost.flags[at.id] = at.kind != CAROM_KIND_WORLD && carom_kind_of(keep->state, at.id) != at.kind &&
                            !carom_marked(keep->spared, at.id);
    }
    const bool deleted = carom_edit_delete(keep->editor, &lost, error);
    carom_marks_release(&lost);
    return deleted;
}

static bool find_homes(const keeping *keep, carom_error *error) {
    for (carom_walk at = {0}; carom_walk_next(keep->state, keep->kinds, &at);) {
        if (carom_kind_of(keep->editor->design, at.id) == at.kind) keep->homes[at.id] = at.id;
    }
    for (carom_walk at = {0}; carom_walk_next(keep->state, keep->kinds, &at);) {
        if (!keep->homes[at.id]) keep->homes[at.id] = carom_edit_add(keep->editor, at.record, error);
        if (!keep->homes[at.id]) return false;
    }
    return true;
}

static carom_id home_of(carom_id id, void *user) {
    const keeping *keep = user;
    return keep->homes[id];
}

/* The only plots that change are those of a structure's member, which becomes a thing of its own. */
static bool plots_a_member(const carom_design *design, carom_id plot) {
    const carom_value thing = carom_design_get(design, plot, "thing");
    return thing.type == CAROM_VALUE_LINK && carom_kind_of(design, thing.link.id) == CAROM_KIND_STRUCTURE;
}

static bool move_in(keeping *keep, carom_error *error) {
    for (carom_walk at = {0}; carom_walk_next(keep->state, keep->kinds | CAROM_BIT(CAROM_KIND_PLOT), &at);) {
        if (at.kind == CAROM_KIND_PLOT && plots_a_member(keep->editor->design, at.id)) keep->homes[at.id] = at.id;
        if (!keep->homes[at.id] || carom_marked(keep->spared, keep->homes[at.id])) continue;
        carom_record *record = carom_record_copy(at.record, error);
        if (record) carom_record_relink(record, home_of, keep);
        const bool replaced = record && carom_edit_replace(keep->editor, keep->homes[at.id], record, error);
        carom_record_destroy(record);
        if (!replaced) return false;
    }
    return true;
}

static bool keep_design(carom_editor *editor, const carom_design *state, const carom_marks *spared,
                        carom_error *error) {
    keeping keep = {editor, state, kinds_to_keep(editor->design),
                    calloc(carom_design_id_limit(state), sizeof(carom_id)), spared};
    if (!keep.homes) return carom_fail_memory(error, "keeping the state");

    /* Structures go last, once what was tied to them is tied to their members. */
    const uint32_t structures = CAROM_BIT(CAROM_KIND_STRUCTURE);
    const bool kept = delete_the_lost(&keep, keep.kinds & ~structures, error) && find_homes(&keep, error) &&
                      move_in(&keep, error) && delete_the_lost(&keep, structures, error);
    free(keep.homes);
    return kept;
}

static bool keep_scene(carom_editor *editor, const char *label, const carom_scene *scene, const carom_marks *spared,
                       carom_error *error) {
    carom_design *state = carom_scene_capture(scene, error);
    const bool kept = state && carom_edit_begin(editor, label, error) &&
                      carom_edit_finish(editor, keep_design(editor, state, spared, error), error);
    carom_design_destroy(state);
    return kept;
}

bool carom_editor_keep_state(carom_editor *editor, const carom_scene *run, carom_error *error) {
    return keep_scene(editor, "Keep this state", run, &(carom_marks){0}, error);
}

/* A scene's state has its placed structures unpacked, so this keeps the state of one that has not run, but only for
 * those and for what links to them. */
bool carom_editor_unpack(carom_editor *editor, carom_error *error) {
    carom_marks packed = {0}, spared = {0};
    bool done = carom_editor_marks(editor, false, &packed, error) && carom_editor_marks(editor, false, &spared, error);
    for (carom_walk at = {0}; done && carom_walk_next(editor->design, CAROM_BIT(CAROM_KIND_STRUCTURE), &at);) {
        packed.flags[at.id] = true;
    }
    for (carom_walk at = {0}; done && carom_walk_next(editor->design, UINT32_MAX, &at);) {
        spared.flags[at.id] = !packed.flags[at.id] && carom_tally_links(at.record, &packed).marked == 0;
    }
    done = done && keep_scene(editor, "Unpack", editor->scene, &spared, error);
    carom_marks_release(&spared);
    carom_marks_release(&packed);
    return done;
}
