/* Making a collision model, looking it over, editing it and trying it. */
#include "app/window/panel/panel.h"

enum { CHIPS_ACROSS = 8, MANY_CHIPS_ACROSS = 11, FEWEST_TRIANGLES = 12, MOST_TRIANGLES = 50000 };

static bool toggle(const carom_ui *ui, const char *label, bool *on) {
    const bool clicked = carom_form_button(ui, 0, 1, (carom_ui_button){.label = label, .fill = carom_lit_if(*on)});
    *on ^= clicked;
    return clicked;
}

static bool edit_budget(const carom_ui *ui, carom_recipe *recipe) {
    bool changed = carom_form_budget(ui, "Most parts", &recipe->max_parts, 1, CAROM_MAX_PARTS);
    changed |= carom_form_budget(ui, "Most vertices in each", &recipe->max_vertices, CAROM_MIN_PART_VERTICES,
                                 CAROM_MAX_PART_VERTICES);
    changed |= toggle(ui, "Enclose the model, leaving no gap", &recipe->enclose);
    return changed;
}

static bool edit_volume(const carom_ui *ui, carom_recipe *recipe) {
    static const char *const NAMES[CAROM_VOLUME_TYPE_COUNT] = {"AABB", "Sphere", "OBB", "Capsule", "Hull"};
    const int volume = carom_form_choice(ui, NAMES, CAROM_COUNT(NAMES), CAROM_COUNT(NAMES), (int)recipe->volume);
    if (volume >= 0) recipe->volume = (carom_volume_type)volume;
    return toggle(ui, "One for each mesh", &recipe->each_mesh) || volume >= 0;
}

static bool edit_recipe(const carom_ui *ui, carom_recipe *recipe, const carom_model *model) {
    static const char *const METHODS[CAROM_METHOD_COUNT] = {"Parts", "Volume", "Triangles", "The file's"};
    const size_t count = model->collision ? CAROM_METHOD_COUNT : CAROM_METHOD_FILE;
    const int method = carom_form_choice(ui, METHODS, count, count, (int)recipe->method);
    if (method >= 0) recipe->method = (carom_method)method;
    switch (recipe->method) {
    case CAROM_METHOD_PARTS:
        return edit_budget(ui, recipe) || method >= 0;
    case CAROM_METHOD_VOLUMES:
        return edit_volume(ui, recipe) || method >= 0;
    case CAROM_METHOD_FILE:
        return method >= 0;
    default:
        return carom_form_budget(ui, "Most triangles", &recipe->max_triangles, FEWEST_TRIANGLES, MOST_TRIANGLES) ||
               method >= 0;
    }
}

static void show_deviation(const carom_ui *ui, const char *name, bool measured, float mean, float worst) {
    const carom_phrase cells[] = {carom_length_phrase(mean), carom_length_phrase(worst)};
    carom_form_cells(ui, name, cells, measured ? 2 : 0, CAROM_COLOR_TEXT);
}

static void show_fit(const carom_ui *ui, const carom_specimen *specimen) {
    const carom_fitting *fitting = &specimen->fitting;
    const carom_collision_fit *fit = &specimen->fit;
    const carom_phrase made =
        fitting->edited ? carom_phrase_of("edited") : carom_phrase_of("%.2f s", fitting->milliseconds / 1000);
    carom_ui_space(ui, 0, 2);
    carom_ui_text(ui, (carom_ui_style){CAROM_UI_BODY, CAROM_COLOR_GOOD}, 0,
                  carom_phrase_of("%s, %s", carom_collision_phrase(fitting->collision).text, made.text).text);
    carom_ui_text_ending_at(ui, (carom_ui_style){CAROM_UI_BODY, CAROM_COLOR_DIM}, CAROM_FORM_WIDTH - 68, "mean");
    carom_ui_text_ending_at(ui, (carom_ui_style){CAROM_UI_BODY, CAROM_COLOR_DIM}, CAROM_FORM_WIDTH, "worst");
    show_deviation(ui, "Gap", specimen->deviations, fit->mean_gap, fit->worst_gap);
    show_deviation(ui, "Overshoot", specimen->deviations, fit->mean_overshoot, fit->worst_overshoot);
    const float added = fitting->collision->added_thickness;
    if (added > 0) carom_form_row(ui, "Thickness given to sheets", carom_length_phrase(added).text);
}

static void show_legend(const carom_ui *ui, const carom_collision_fit *fit) {
    uint32_t colors[5];
    for (size_t i = 0; i < CAROM_COUNT(colors); i++) {
        colors[i] = carom_deviation_color(0.5f * (float)i - 1);
    }
    const carom_phrase range = carom_length_phrase(carom_deviation_range(fit));
    const carom_ui_style style = {CAROM_UI_SMALL, CAROM_COLOR_TEXT};
    carom_ui_gradient(ui, CAROM_FORM_WIDTH, colors, CAROM_COUNT(colors));
    carom_ui_text(ui, style, 0, carom_phrase_of("%s gap", range.text).text);
    carom_ui_text_ending_at(ui, style, CAROM_FORM_WIDTH, carom_phrase_of("%s overshoot", range.text).text);
}

static void show_views(const carom_ui *ui, carom_workshop *workshop) {
    static const char *const NAMES[CAROM_SHOWING_COUNT] = {"Solid", "Outline", "Error", "Model"};
    carom_form_heading(ui, "VIEW");
    const int showing = carom_form_choice(ui, NAMES, CAROM_SHOWING_COUNT, CAROM_SHOWING_COUNT, (int)workshop->showing);
    if (showing >= 0) workshop->showing = (carom_showing)showing;
    if (workshop->showing == CAROM_SHOWING_ERROR) {
        show_legend(ui, &workshop->specimen->fit);
        workshop->explosion = 0;
        return;
    }
    const carom_phrase shown = carom_phrase_of("%.0f%%", 100 * (double)workshop->explosion);
    if (carom_form_amount(ui, "Explode", shown.text, &workshop->explosion, 0, 1) &&
        workshop->showing == CAROM_SHOWING_MODEL) {
        workshop->showing = CAROM_SHOWING_PARTS;
    }
}

static void show_trials(const carom_ui *ui, carom_workshop *workshop) {
    const bool is_mesh = workshop->specimen->fitting.collision->part_count == 0;
    carom_form_heading(ui, is_mesh ? "TRY IT (TRIANGLES STAY FIXED)" : "TRY IT");
    if (carom_form_button(ui, 0, 3, (carom_ui_button){.label = "Drop it", .disabled = is_mesh})) {
        carom_workshop_let_fall(workshop);
    }
    if (carom_form_button(ui, 1, 3, (carom_ui_button){.label = "Pour spheres"})) carom_workshop_pour(workshop);
    if (carom_form_button(ui, 2, 3, (carom_ui_button){.label = "Reset"})) carom_sandbox_reset(&workshop->bench);
}

static void show_chips(const carom_ui *ui, carom_workshop *workshop, size_t count) {
    const size_t across = count <= (size_t)2 * CHIPS_ACROSS ? CHIPS_ACROSS : MANY_CHIPS_ACROSS;
    for (size_t i = 0; i < count; i++) {
        const carom_phrase number = carom_phrase_of("%zu", i + 1);
        const carom_ui_button chip = {.label = number.text, .fill = carom_part_color(i), .ringed = i == workshop->part};
        if (carom_form_button(ui, i % across, across, chip)) workshop->part = chip.ringed ? CAROM_NO_PART : i;
    }
}

static void show_edits(const carom_ui *ui, carom_workshop *workshop) {
    static const char *const NAMES[] = {"Box", "Sphere", "Capsule"};
    static const carom_shape_type TYPES[] = {CAROM_SHAPE_BOX, CAROM_SHAPE_SPHERE, CAROM_SHAPE_CAPSULE};
    const carom_specimen *specimen = workshop->specimen;
    const size_t count = specimen->fitting.collision->part_count;
    const bool none = workshop->part >= count;
    const carom_phrase heading = carom_phrase_of("REPLACE PART %zu WITH", workshop->part + 1);
    carom_form_heading(ui, count == 0 ? "EDIT" : none ? "CLICK A PART TO EDIT IT" : heading.text);
    carom_ui_begin_scope("edits");
    for (size_t i = 0; i < CAROM_COUNT(NAMES); i++) {
        const carom_ui_button replace = {.label = NAMES[i], .disabled = none};
        if (carom_form_button(ui, i, 5, replace)) carom_workshop_replace_part(workshop, TYPES[i]);
    }
    if (carom_form_button(ui, 3, 5, (carom_ui_button){.label = "Delete", .disabled = none || count == 1})) {
        carom_workshop_remove_part(workshop);
    }
    if (carom_form_button(ui, 4, 5, (carom_ui_button){.label = "Undo", .disabled = specimen->earlier_count == 0})) {
        carom_workshop_undo(workshop);
    }
    show_chips(ui, workshop, specimen->fitting.collision->part_count);
    carom_ui_end_scope();
}

void carom_collider_page(const carom_ui *ui, carom_workshop *workshop) {
    carom_specimen *specimen = workshop->specimen;
    if (edit_recipe(ui, &specimen->recipe, specimen->model)) carom_workshop_want(workshop, specimen, CAROM_TASK_FIT);
    if (specimen->fitting.collision) {
        show_fit(ui, specimen);
        show_views(ui, workshop);
        show_trials(ui, workshop);
        show_edits(ui, workshop);
    } else if (!specimen->wanted[CAROM_TASK_FIT]) {
        const carom_ui_button make = {.label = "Make the collision model", .fill = CAROM_COLOR_GOOD};
        if (carom_form_button(ui, 0, 1, make)) carom_workshop_want(workshop, specimen, CAROM_TASK_FIT);
    }
}
