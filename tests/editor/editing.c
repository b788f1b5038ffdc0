#include "editor/editing.h"

#include <string.h>

#include "model/io/path.h"

carom_error error;

carom_editor *new_editor(void) {
    carom_path state;
    assert_true(carom_path_absolute("state", &state));
    setenv("XDG_STATE_HOME", state.text, 1);
    carom_editor *editor = carom_editor_create(&(carom_scene_desc){.threads = 1}, &error);
    assert_done(editor);
    return editor;
}

carom_id place(carom_editor *editor, carom_kind kind, const char *variant, vec3s position) {
    const carom_site site = {.position = position};
    return carom_editor_place(editor, &(carom_placing){kind, variant, NULL, &site}, &error);
}

char *text_of(const carom_editor *editor) {
    char *text = carom_design_to_text(carom_editor_design(editor), NULL, &error);
    assert_done(text);
    return text;
}

void assert_text(const carom_editor *editor, char *expected) {
    char *text = text_of(editor);
    assert_string_equal(text, expected);
    free(text);
    free(expected);
}

void select_only(carom_editor *editor, carom_id id) {
    carom_editor_select(editor, (carom_target){.id = id}, CAROM_SELECT_ONLY);
}

carom_value value_of(const carom_editor *editor, carom_id id, const char *field) {
    return carom_design_get(carom_editor_design(editor), id, field);
}

size_t count_of(const carom_editor *editor, carom_kind kind) {
    return carom_design_count(carom_editor_design(editor), kind);
}

const carom_property *property_named(carom_editor *editor, carom_kind kind, const char *name) {
    size_t count = 0;
    const carom_property *rows = carom_editor_properties(editor, &count);
    for (size_t i = 0; i < count; i++) {
        if (rows[i].kind == kind && strcmp(rows[i].field->name, name) == 0) return &rows[i];
    }
    fail_msg("the selection has no property %s", name);
    return rows;
}
