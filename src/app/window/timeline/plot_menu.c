/* Adding plots to the design, and taking them away. */
#include <string.h>

#include "app/window/editor/looks.h"
#include "app/window/timeline/deck.h"
#include "app/window/ui/popups.h"
#include "editor/plots.h"

enum { MOST_SUBJECTS = 8 }; /* of a selection: the curves of more could not be told apart */

static const carom_ui_style HEADING = {CAROM_UI_SMALL, CAROM_COLOR_DIM};

/* These are offered with a thing's readings, and its other fields in a menu of their own. */
static const char *const MOTION_FIELDS[] = {"position", "velocity", "angular_velocity"};

/* A plot has no part in a run, so unlike other edits these leave one going. */
static void carry_on(carom_studio *studio, uint64_t revision_before) {
    if (studio->staged_revision == revision_before) studio->staged_revision = carom_editor_revision(studio->editor);
}

static void add(carom_studio *studio, const carom_measure *measures, size_t count) {
    const uint64_t revision = carom_editor_revision(studio->editor);
    carom_error error;
    carom_studio_check(studio, carom_editor_add_plots(studio->editor, measures, count, &error), &error);
    carry_on(studio, revision);
}

void carom_plot_menu_remove(carom_deck *deck, const carom_id *plots, size_t count) {
    carom_studio *studio = deck->studio;
    const uint64_t revision = carom_editor_revision(studio->editor);
    carom_error error;
    carom_studio_check(studio, carom_editor_remove_plots(studio->editor, plots, count, &error), &error);
    carry_on(studio, revision);
}

/* One line for several plots. It adds those that are missing, or if none is, removes them all. */
static void offer(carom_deck *deck, const char *label, const carom_measure *measures, size_t count) {
    carom_id plots[MOST_SUBJECTS];
    bool all = true;
    for (size_t i = 0; i < count; i++) {
        plots[i] = carom_editor_find_plot(deck->studio->editor, measures[i]);
        all &= plots[i] != 0;
    }
    if (!carom_ui_menu_item(deck->studio->ui, &(carom_ui_item){label, .ticked = all})) return;
    if (all) {
        carom_plot_menu_remove(deck, plots, count);
    } else {
        add(deck->studio, measures, count);
    }
}

static void offer_totals(carom_deck *deck) {
    static const carom_measure ENERGIES[] = {
        {0, "total_energy"}, {0, "kinetic_energy"}, {0, "potential_energy"}, {0, "elastic_energy"}};
    carom_ui_text(deck->studio->ui, HEADING, 0, "The whole scene");
    offer(deck, "Energy", ENERGIES, CAROM_COUNT(ENERGIES));
    offer(deck, "Total momentum", &(carom_measure){0, "momentum"}, 1);
    offer(deck, "Total angular momentum", &(carom_measure){0, "angular_momentum"}, 1);
}

static bool is_usual(const carom_field *field) {
    for (size_t i = 0; i < CAROM_COUNT(MOTION_FIELDS); i++) {
        if (strcmp(field->name, MOTION_FIELDS[i]) == 0) return true;
    }
    return field->reading;
}

/* What is selected of one kind. */
typedef struct subjects {
    carom_id ids[MOST_SUBJECTS];
    size_t count, total;
} subjects;

static subjects selected_of_kind(const carom_editor *editor, carom_kind kind) {
    subjects found = {0};
    size_t count = 0;
    const carom_id *selection = carom_editor_selection(editor, &count);
    for (size_t i = 0; i < count; i++) {
        if (carom_record_kind(carom_design_record(carom_editor_design(editor), selection[i])) != kind) continue;
        if (found.count < MOST_SUBJECTS) found.ids[found.count++] = selection[i];
        found.total++;
    }
    return found;
}

static void offer_field(carom_deck *deck, const subjects *things, const carom_field *field) {
    carom_measure measures[MOST_SUBJECTS];
    size_t count = 0;
    for (size_t i = 0; i < things->count; i++) {
        const carom_record *record = carom_design_record(carom_editor_design(deck->studio->editor), things->ids[i]);
        if (carom_field_applies(field, carom_record_variant(record))) {
            measures[count++] = (carom_measure){things->ids[i], field->name};
        }
    }
    if (count > 0) offer(deck, carom_caption_of(field->name).text, measures, count);
}

static void offer_fields(carom_deck *deck, const subjects *things, const carom_kind_info *kind, bool usual) {
    for (size_t i = 0; i < kind->field_count; i++) {
        const carom_field *field = &kind->fields[i];
        carom_ui_begin_numbered_scope(i);
        if (carom_field_can_be_plotted(field) && is_usual(field) == usual) offer_field(deck, things, field);
        carom_ui_end_scope();
    }
}

static carom_label title_of(const carom_editor *editor, const subjects *things, const carom_kind_info *kind) {
    if (things->total == 1) return carom_worded("%.40s", carom_editor_title(editor, things->ids[0]).text);
    return carom_worded("%s %zu %s", things->total > things->count ? "The first" : "The", things->count, kind->section);
}

/* If it is `alone`, it is laid out in the menu itself, and otherwise in one of its own. */
static void offer_kind(carom_deck *deck, carom_kind kind, bool alone) {
    const carom_ui *ui = deck->studio->ui;
    const carom_kind_info *info = carom_kind_describe(kind);
    const subjects things = selected_of_kind(deck->studio->editor, kind);
    const carom_label title = title_of(deck->studio->editor, &things, info);
    if (alone) carom_ui_text(ui, HEADING, 0, title.text);
    if (!alone && !carom_ui_begin_menu(ui, title.text)) return;
    offer_fields(deck, &things, info, true);
    if (carom_ui_begin_menu(ui, "Its settings")) {
        offer_fields(deck, &things, info, false);
        carom_ui_end_menu();
    }
    if (!alone) carom_ui_end_menu();
}

static void offer_selection(carom_deck *deck) {
    const uint32_t measurable = carom_kind_field(CAROM_KIND_PLOT, 0, "thing")->targets;
    uint32_t kinds = 0;
    for (carom_kind kind = 0; kind < CAROM_KIND_COUNT; kind++) {
        if (carom_editor_count_selected(deck->studio->editor, kind) > 0) kinds |= CAROM_BIT(kind) & measurable;
    }
    if (kinds == 0) {
        carom_ui_text(deck->studio->ui, HEADING, 200,
                      "Select a body, joint, particle or stick in the editor to plot its values.");
    }
    for (carom_kind kind = 0; kind < CAROM_KIND_COUNT; kind++) {
        carom_ui_begin_numbered_scope(kind);
        if (kinds & CAROM_BIT(kind)) offer_kind(deck, kind, kinds == CAROM_BIT(kind));
        carom_ui_end_scope();
    }
}

void carom_plot_menu_show(carom_deck *deck) {
    carom_timeline *timeline = carom_deck_timeline(deck);
    offer_totals(deck);
    carom_ui_rule();
    offer_selection(deck);
    carom_ui_rule();
    if (carom_ui_menu_item(deck->studio->ui,
                           &(carom_ui_item){"Forget the last run", .disabled = !timeline->last_plots})) {
        carom_timeline_forget_last_run(timeline);
    }
}
