#include "editor/plots.h"

#include <string.h>

#include "editor/core/state.h"

carom_id carom_editor_find_plot(const carom_editor *editor, carom_measure measure) {
    for (carom_walk at = {0}; carom_walk_next(editor->design, CAROM_BIT(CAROM_KIND_PLOT), &at);) {
        const carom_value thing = carom_design_get(editor->design, at.id, "thing");
        const carom_value field = carom_design_get(editor->design, at.id, "field");
        const carom_id measured = thing.type == CAROM_VALUE_LINK ? thing.link.id : 0;
        const bool same_field = field.type == CAROM_VALUE_TEXT && strcmp(field.text, measure.field) == 0;
        if (measured == measure.thing && same_field) return at.id;
    }
    return 0;
}

static bool add_plot(carom_editor *editor, carom_measure measure, carom_error *error) {
    const carom_value thing = CAROM_VALUE(LINK, .link.id = measure.thing);
    carom_record *record = carom_record_create(CAROM_KIND_PLOT, error);
    const bool added = record && carom_record_set(record, "field", CAROM_VALUE(TEXT, .text = measure.field), error) &&
                       (measure.thing == 0 || carom_record_set(record, "thing", thing, error)) &&
                       carom_edit_add(editor, record, error) != 0;
    carom_record_destroy(record);
    return added;
}

bool carom_editor_add_plots(carom_editor *editor, const carom_measure *measures, size_t count, carom_error *error) {
    if (!carom_edit_begin(editor, "Plot", error)) return false;
    bool added = true;
    for (size_t i = 0; added && i < count; i++) {
        added = carom_editor_find_plot(editor, measures[i]) != 0 || add_plot(editor, measures[i], error);
    }
    return carom_edit_finish(editor, added, error);
}

bool carom_editor_remove_plots(carom_editor *editor, const carom_id *plots, size_t count, carom_error *error) {
    carom_marks doomed;
    if (!carom_editor_marks(editor, false, &doomed, error)) return false;
    for (size_t i = 0; i < count; i++) {
        if (carom_kind_of(editor->design, plots[i]) == CAROM_KIND_PLOT) doomed.flags[plots[i]] = true;
    }
    const bool removed = carom_edit_begin(editor, "Remove a plot", error) &&
                         carom_edit_finish(editor, carom_edit_delete(editor, &doomed, error), error);
    carom_marks_release(&doomed);
    return removed;
}
