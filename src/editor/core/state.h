/* What an editor holds, and the transactions through which every edit goes. */
#ifndef CAROM_EDITOR_CORE_STATE_H
#define CAROM_EDITOR_CORE_STATE_H

#include "base/error.h"
#include "editor/core/record.h"
#include "editor/disk/refuge.h"
#include "editor/inspect.h"
#include "editor/pick.h"
#include "editor/view/transform.h"

typedef struct carom_selection {
    carom_indices ids;
    uint32_t part;
} carom_selection;

/* A change is undone and redone alike, by swapping the design's record with the other one. */
typedef struct carom_change {
    carom_id id;
    size_t index;        /* among its kind, if the change adds or removes it */
    carom_record *other; /* NULL: on the other side of the change, there is no such record */
} carom_change;

/* One step of the history. All zero is empty. */
typedef struct carom_undo_step {
    const char *label;
    uint64_t serial;
    CAROM_ARRAY(carom_change) changes;
    carom_selection before, after;
} carom_undo_step;

typedef struct carom_undo_stack {
    CAROM_ARRAY(carom_undo_step) steps;
    size_t done;
    carom_undo_step open; /* the edit in progress */
    carom_undo_step held; /* the latest edit of a gesture */
    bool in_gesture;
    uint64_t last_serial;
    uint64_t saved_serial; /* of the last step that the file has; zero: of none */
} carom_undo_stack;

typedef CAROM_ARRAY(carom_target) carom_targets;

/* What is worked out from the design and the selection, each with the revision that it is for. */
typedef struct carom_derived {
    CAROM_ARRAY(carom_handle) handles;
    uint64_t handles_revision;
    CAROM_ARRAY(carom_property) properties;
    uint64_t properties_revision;
    CAROM_ARRAY(carom_outline_row) outline;
    uint64_t outline_revision;
    carom_label search;
    uint32_t folded;
    carom_targets cargo; /* what a transform carries, which is settled once for a whole gesture */
    bool cargo_settled;
} carom_derived;

/* A drag that is so far only drawn. */
typedef struct carom_preview {
    bool showing;
    carom_transform transform;
} carom_preview;

typedef struct carom_autosave {
    carom_refuge refuge;
    uint64_t revision; /* that was last written, or tried */
    double due;        /* s */
} carom_autosave;

struct carom_editor {
    carom_heap heap;
    carom_scene_desc scene_desc;
    carom_design *design;
    carom_scene *scene;
    carom_path path;
    carom_label name;

    uint64_t revision;
    uint64_t roster_revision;    /* rises unless things were only moved */
    uint64_t selection_revision; /* rises with the selection alone */

    carom_selection selection;
    carom_marks selected;
    carom_undo_stack history;
    carom_derived derived;
    carom_preview preview;
    carom_autosave autosave;
};

/* Takes over a design, or on failure destroys it. NULL is a failure that has been reported. */
bool carom_editor_adopt(carom_editor *editor, carom_design *design, carom_error *error);

void carom_editor_clear_history(carom_editor *editor);
uint64_t carom_latest_step(const carom_undo_stack *history); /* of the last step that is done */

/* Both leave out what is not in the design. */
void carom_editor_restore_selection(carom_editor *editor, const carom_selection *selection);
void carom_editor_prune_selection(carom_editor *editor);

bool carom_require_selection(const carom_editor *editor, carom_error *error);

/* The selected part, if it is one of a list of places, as a waypoint is. Otherwise it has no field. */
carom_place carom_selected_list_place(const carom_editor *editor);

/* ---- Transactions. An edit reads: carom_edit_begin(...) && carom_edit_finish(editor, change(...), error) ---- */

bool carom_edit_begin(carom_editor *editor, const char *label, carom_error *error);

/* Keeps the changes if they were all `made` and the scene accepts them. Otherwise it takes them all back. */
bool carom_edit_finish(carom_editor *editor, bool made, carom_error *error);

/* Within a transaction, the design changes only through these. */
carom_id carom_edit_add(carom_editor *editor, const carom_record *record, carom_error *error);
bool carom_edit_replace(carom_editor *editor, carom_id id, const carom_record *record, carom_error *error);
bool carom_edit_set(carom_editor *editor, carom_id id, const char *field, carom_value value, carom_error *error);
bool carom_edit_remove_at(carom_editor *editor, carom_kind kind, size_t index, carom_error *error);

/* Removes the marked records and, marking them too, those that depend on them. */
bool carom_edit_delete(carom_editor *editor, carom_marks *doomed, carom_error *error);

/* Makes a set with room for every id so far, holding the selection if asked to. */
bool carom_editor_marks(const carom_editor *editor, bool selection, carom_marks *marks, carom_error *error);

#endif
