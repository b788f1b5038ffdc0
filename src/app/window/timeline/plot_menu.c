/* Adding plots to the design, and taking them away. */
#include <string.h>

#include "app/window/editor/looks.h"
#include "app/window/timeline/deck.h"
#include "app/window/ui/popups.h"
#include "editor/plots.h"

enum { MOST_SUBJECTS = 8 }; /* of a selection: the curves of more could not be told apart */

static const carom_ui_style HEADING = {CAROM_UI_SMALL, CAROM_COLOR_DIM};

/* What the menu offers of a thing's own fields, besides its readings. */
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
    carom_ui_text(deck->studio->ui, HEADING, 0, "THE WHOLE SCENE");
    offer(deck, "Energy", ENERGIES, CAROM_COUNT(ENERGIES));
    offer(deck, "Total momentum", &(carom_measure){0, "momentum"}, 1);
    offer(deck, "Total angular momentum", &(carom_measure){0, "angular_momentum"}, 1);
}

static bool is_offered(const carom_field *field) {
    for (size_t i = 0; i < CAROM_COUNT(MOTION_FIELDS); i++) {
        if (strcmp(field->name, MOTION_FIELDS[i]) == 0) return carom_field_can_be_plotted(field);
    }
    return field->reading && carom_field_can_be_plotted(field);
}

static void offer_field(carom_deck *deck, const char *field) {
    size_t selected = 0, count = 0;
    const carom_id *selection = carom_editor_selection(deck->studio->editor, &selected);
    carom_measure measures[MOST_SUBJECTS];
    for (size_t i = 0; i < selected && count < MOST_SUBJECTS; i++) {
        const carom_record *record = carom_design_record(carom_editor_design(deck->studio->editor), selection[i]);
        if (carom_kind_field(carom_record_kind(record), carom_record_variant(record), field)) {
            measures[count++] = (carom_measure){selection[i], field};
        }
    }
    offer(deck, carom_caption_of(field).text, measures, count);
}

static void offer_selection(carom_deck *deck) {
    const carom_studio *studio = deck->studio;
    size_t count = 0;
    const carom_id *selection = carom_editor_selection(studio->editor, &count);
    const carom_record *first =
        count > 0 ? carom_design_record(carom_editor_design(studio->editor), selection[0]) : NULL;
    const uint32_t measurable = carom_kind_field(CAROM_KIND_PLOT, 0, "thing")->targets;
    if (!first || !(measurable & CAROM_BIT(carom_record_kind(first)))) {
        carom_ui_text(studio->ui, HEADING, 200,
                      "Select a body, joint, particle or stick in the editor to plot its values.");
        return;
    }
    const carom_label heading = count == 1
                                    ? carom_worded("%.40s", carom_editor_title(studio->editor, selection[0]).text)
                                : count <= MOST_SUBJECTS ? carom_worded("THE %zu SELECTED", count)
                                                         : carom_worded("THE FIRST %d SELECTED", MOST_SUBJECTS);
    carom_ui_text(studio->ui, HEADING, 0, heading.text);
    const carom_kind_info *kind = carom_kind_describe(carom_record_kind(first));
    const uint32_t variant = carom_record_variant(first);
    for (size_t i = 0; i < kind->field_count; i++) {
        const carom_field *field = &kind->fields[i];
        if (carom_field_applies(field, variant) && is_offered(field)) offer_field(deck, field->name);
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
