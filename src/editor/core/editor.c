#include "editor/core/state.h"
#include "editor/edits/shapes.h"
#include "editor/files.h"

#include <stdlib.h>

carom_editor *carom_editor_create(const carom_scene_desc *desc, carom_error *error) {
    carom_editor *editor = calloc(1, sizeof *editor);
    if (!editor) {
        carom_fail_memory(error, "starting the editor");
        return NULL;
    }
    if (desc) editor->scene_desc = *desc;
    if (carom_editor_new(editor, false, error)) return editor;
    carom_editor_destroy(editor);
    return NULL;
}

void carom_editor_destroy(carom_editor *editor) {
    if (!editor) return;
    carom_refuge_remove(&editor->autosave.refuge);
    carom_editor_clear_history(editor);
    carom_free(&editor->heap, &editor->selection.ids);
    carom_marks_release(&editor->selected);
    carom_free(&editor->heap, &editor->derived.handles);
    carom_free(&editor->heap, &editor->derived.properties);
    carom_free(&editor->heap, &editor->derived.outline);
    carom_free(&editor->heap, &editor->derived.cargo);
    carom_scene_destroy(editor->scene);
    carom_design_destroy(editor->design);
    free(editor);
}

bool carom_editor_adopt(carom_editor *editor, carom_design *design, carom_error *error) {
    carom_scene_desc desc = editor->scene_desc;
    desc.threads = 1; /* it is never stepped */
    carom_scene *scene = design ? carom_design_build(design, &desc, NULL, error) : NULL;
    if (!scene) {
        carom_design_destroy(design);
        return false;
    }
    carom_editor_end_gesture(editor);
    carom_editor_clear_history(editor);
    carom_editor_deselect(editor);
    carom_scene_destroy(editor->scene);
    carom_design_destroy(editor->design);
    editor->scene = scene;
    editor->design = design;
    editor->revision++;
    editor->roster_revision++;
    return true;
}

const carom_design *carom_editor_design(const carom_editor *editor) {
    return editor->design;
}

const carom_scene *carom_editor_scene(const carom_editor *editor) {
    return editor->scene;
}

uint64_t carom_editor_revision(const carom_editor *editor) {
    return editor->revision;
}

bool carom_editor_set(carom_editor *editor, carom_id id, const char *field, carom_value value, carom_error *error) {
    if (!carom_edit_begin(editor, "Change", error)) return false;
    const bool made = carom_edit_set(editor, id, field, value, error) && carom_edit_drop_shapes(editor, error);
    return carom_edit_finish(editor, made, error);
}
