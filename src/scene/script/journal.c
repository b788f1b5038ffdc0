#include "scene/script/journal.h"

#include "base/error.h"
#include "geometry/vector.h"

static bool is_plain(const carom_field *field) {
    const unsigned plain = CAROM_BIT(CAROM_VALUE_BOOL) | CAROM_BIT(CAROM_VALUE_NUMBER) |
                           CAROM_BIT(CAROM_VALUE_INTEGER) | CAROM_BIT(CAROM_VALUE_VECTOR) |
                           CAROM_BIT(CAROM_VALUE_ROTATION) | CAROM_BIT(CAROM_VALUE_LIMITS);
    return (plain & CAROM_BIT(field->type)) != 0;
}

/* Moving, throwing or resizing a character changes its footing, which no field holds, and a jump cannot be unset. */
static bool is_reversible(carom_thing thing, const carom_field *field) {
    return is_plain(field) && (thing.kind != CAROM_KIND_CHARACTER || field->role == CAROM_ROLE_DIRECTION);
}

bool carom_journal_note_all(carom_journal *journal, carom_error *error) {
    if (!journal->snapshot) journal->snapshot = carom_scene_snapshot_take(journal->scene, error);
    return journal->snapshot != NULL;
}

bool carom_journal_note_field(carom_journal *journal, carom_thing thing, const carom_field *field, carom_error *error) {
    if (journal->snapshot || !is_reversible(thing, field)) return carom_journal_note_all(journal, error);
    carom_old_value old = {.thing = thing, .field = field->name};
    if (!carom_thing_get(journal->scene, thing, field->name, &old.value, error)) return false;
    if (old.value.type == CAROM_VALUE_NONE) return carom_journal_note_all(journal, error);
    return carom_add_item(&journal->heap, &journal->old_values, old) || carom_fail_memory(error, "setting a field");
}

bool carom_journal_queue_force(carom_journal *journal, carom_queued_force force, carom_error *error) {
    return carom_add_item(&journal->heap, &journal->forces, force) || carom_fail_memory(error, "adding a force");
}

/* A force on something that has been removed since is dropped. */
static void add_forces(const carom_journal *journal, float sign) {
    carom_world *world = carom_scene_world(journal->scene);
    for (size_t i = 0; i < journal->forces.count; i++) {
        const carom_queued_force *queued = &journal->forces.items[i];
        const vec3s force = v3_scale(queued->force, sign);
        if (queued->thing.kind == CAROM_KIND_PARTICLE) {
            (void)carom_particle_add_force(world, CAROM_HANDLE(carom_particle, queued->thing), force, NULL);
            continue;
        }
        const carom_body body = CAROM_HANDLE(carom_body, queued->thing);
        (void)carom_body_add_force(world, body, force, NULL, NULL);
        (void)carom_body_add_torque(world, body, v3_scale(queued->torque, sign), NULL);
    }
}

void carom_journal_apply(carom_journal *journal) {
    for (size_t i = journal->loose_things.count; i-- > 0;) {
        (void)carom_thing_remove(journal->scene, journal->loose_things.items[i], NULL);
    }
    add_forces(journal, 1);
    journal->forces_applied = true;
}

void carom_journal_keep(carom_journal *journal) {
    for (size_t i = 0; i < journal->loose_records.count; i++) {
        carom_record_destroy(journal->loose_records.items[i]);
    }
    carom_scene_snapshot_destroy(journal->snapshot);
    journal->snapshot = NULL;
    journal->forces_applied = false;
    journal->old_values.count = journal->forces.count = 0;
    journal->loose_records.count = journal->loose_things.count = 0;
}

/* Only a lack of memory can fail here, and then the scene is left changed but whole. */
void carom_journal_take_back(carom_journal *journal) {
    if (journal->snapshot) {
        (void)carom_scene_snapshot_restore(journal->snapshot, journal->scene, NULL);
    } else if (journal->forces_applied) {
        add_forces(journal, -1);
    }
    for (size_t i = journal->old_values.count; i-- > 0;) {
        const carom_old_value *old = &journal->old_values.items[i];
        (void)carom_thing_set(journal->scene, old->thing, old->field, old->value, NULL);
    }
    carom_journal_keep(journal);
}

void carom_journal_release(carom_journal *journal) {
    carom_journal_keep(journal);
    carom_free(&journal->heap, &journal->old_values);
    carom_free(&journal->heap, &journal->forces);
    carom_free(&journal->heap, &journal->loose_records);
    carom_free(&journal->heap, &journal->loose_things);
}
