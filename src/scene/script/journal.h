/* Takes back what the scripts did in a step that fails, without a snapshot in every step.
 *
 * Forces wait in a queue until all scripts are done. A plain field is put back from a note of its old value, which
 * leaves awake what the change woke. Any other change first takes a snapshot, which covers all that follows too. */
#ifndef CAROM_SCENE_SCRIPT_JOURNAL_H
#define CAROM_SCENE_SCRIPT_JOURNAL_H

#include <carom/thing.h>

#include "base/memory.h"

typedef struct carom_old_value {
    carom_thing thing;
    const char *field;
    carom_value value;
} carom_old_value;

typedef struct carom_queued_force {
    carom_thing thing; /* a body or a particle */
    vec3s force, torque;
} carom_queued_force;

/* All zero but `scene` is empty. */
typedef struct carom_journal {
    carom_scene *scene;
    carom_heap heap;
    CAROM_ARRAY(carom_old_value) old_values;
    CAROM_ARRAY(carom_queued_force) forces;
    bool forces_applied;
    carom_scene_snapshot *snapshot;

    /* What a call had in hand when an error cut it short, and could not clear away. */
    CAROM_ARRAY(carom_record *) loose_records;
    CAROM_ARRAY(carom_thing) loose_things;
} carom_journal;

/* Call one of these two before each change. */
bool carom_journal_note_field(carom_journal *journal, carom_thing thing, const carom_field *field, carom_error *error);
bool carom_journal_note_all(carom_journal *journal, carom_error *error);

bool carom_journal_queue_force(carom_journal *journal, carom_queued_force force, carom_error *error);

/* Once all scripts have succeeded, and before the world moves. */
void carom_journal_apply(carom_journal *journal);

/* Both leave it empty. */
void carom_journal_keep(carom_journal *journal);
void carom_journal_take_back(carom_journal *journal);

void carom_journal_release(carom_journal *journal);

#endif
