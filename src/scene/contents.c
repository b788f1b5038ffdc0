/* Copying and freeing what a scene keeps beside its world. */
#include "scene/scene.h"

/* Each of these two takes references only once it can no longer fail, so that releasing is right either way. */
static bool copy_instances(carom_heap *heap, carom_contents *contents, const carom_contents *source) {
    if (!carom_roster_copy(heap, &contents->instance_roster, &source->instance_roster) ||
        !carom_reserve(heap, &contents->free_instances, source->instances.count) ||
        !carom_assign(heap, &contents->free_instances, &source->free_instances) ||
        !carom_assign(heap, &contents->instances, &source->instances)) {
        return false;
    }
    for (size_t slot = 0; slot < contents->instances.count; slot++) {
        if (!carom_roster_uses(&contents->instance_roster, slot)) continue;
        carom_model_retain(contents->instances.items[slot].model);
    }
    return true;
}

static bool copy_shapes(carom_heap *heap, carom_contents *contents, const carom_contents *source) {
    if (!carom_assign(heap, &contents->shapes, &source->shapes)) return false;
    for (size_t slot = 0; slot < contents->shapes.count; slot++) {
        carom_made_shape_retain(&contents->shapes.items[slot]);
    }
    return true;
}

bool carom_contents_copy(carom_heap *heap, carom_contents *contents, const carom_contents *source) {
    bool copied = carom_roster_copy(heap, &contents->entity_roster, &source->entity_roster) &&
                  carom_assign(heap, &contents->entities, &source->entities) &&
                  copy_instances(heap, contents, source) && copy_shapes(heap, contents, source) &&
                  carom_assign(heap, &contents->gaits, &source->gaits) &&
                  carom_assign(heap, &contents->lamps, &source->lamps) &&
                  carom_assign(heap, &contents->lamp_handles, &source->lamp_handles) &&
                  carom_skins_copy(heap, &contents->skins, &source->skins);
    contents->lamps_made = source->lamps_made;
    contents->input = source->input;
    for (size_t kind = 0; copied && kind < CAROM_KIND_COUNT; kind++) {
        copied = carom_ledger_copy(heap, &contents->ledgers[kind], &source->ledgers[kind]);
    }
    if (!copied) carom_contents_release(heap, contents);
    return copied;
}

void carom_contents_release(carom_heap *heap, carom_contents *contents) {
    for (size_t slot = 0; slot < contents->instances.count; slot++) {
        if (!carom_roster_uses(&contents->instance_roster, slot)) continue;
        carom_model_release(contents->instances.items[slot].model);
    }
    for (size_t slot = 0; slot < contents->shapes.count; slot++) {
        carom_made_shape_release(&contents->shapes.items[slot]);
    }
    for (size_t kind = 0; kind < CAROM_KIND_COUNT; kind++) {
        carom_ledger_release(heap, &contents->ledgers[kind]);
    }
    carom_free(heap, &contents->entity_roster.entries);
    carom_free(heap, &contents->entities);
    carom_free(heap, &contents->instance_roster.entries);
    carom_free(heap, &contents->instances);
    carom_free(heap, &contents->free_instances);
    carom_free(heap, &contents->shapes);
    carom_free(heap, &contents->gaits);
    carom_free(heap, &contents->lamps);
    carom_free(heap, &contents->lamp_handles);
    carom_skins_release(heap, &contents->skins);
    *contents = (carom_contents){0};
}
