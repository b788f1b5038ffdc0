#include "editor/core/state.h"

/* These are seen and picked as themselves. */
enum {
    VISIBLE_KINDS = CAROM_BIT(CAROM_KIND_PARTICLE) | CAROM_BIT(CAROM_KIND_STICK) | CAROM_BIT(CAROM_KIND_CAGE) |
                    CAROM_BIT(CAROM_KIND_MODEL),
};

static bool add_handles(carom_editor *editor, const carom_walk *at) {
    const bool seen = carom_kind_among(at->kind, CAROM_BODILY_KINDS) && carom_record_get(at->record, "visible").flag;
    if (seen && (at->kind == CAROM_KIND_BODY || !carom_record_trails_list(at->record))) return true;
    carom_handle handle = {.target.id = at->id, .kind = at->kind};
    if (!carom_record_middle(editor->design, at->record, &handle.position)) return true;
    const size_t places = carom_place_count(at->record);
    if (!carom_reserve_more(&editor->heap, &editor->derived.handles, 1 + places)) return false;
    carom_append(&editor->derived.handles, handle);
    for (size_t i = 0; places > 1 && i < places; i++) {
        handle.target.part++;
        handle.position = carom_place_at(at->record, i).position;
        carom_append(&editor->derived.handles, handle);
    }
    return true;
}

const carom_handle *carom_editor_handles(carom_editor *editor, size_t *count) {
    carom_derived *derived = &editor->derived;
    if (derived->handles_revision != editor->revision) {
        derived->handles_revision = editor->revision;
        derived->handles.count = 0;
        const uint32_t kinds = ~((uint32_t)VISIBLE_KINDS | CAROM_UNSELECTABLE_KINDS);
        for (carom_walk at = {0}; carom_walk_next(editor->design, kinds, &at);) {
            if (!add_handles(editor, &at)) break;
        }
    }
    *count = derived->handles.count;
    return derived->handles.items;
}
