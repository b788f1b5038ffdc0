/* The five bounding volumes side by side. */
#include "app/window/panel/panel.h"

static const uint32_t FLAGS[CAROM_VOLUME_TYPE_COUNT] = {CAROM_SHOW_AABB, CAROM_SHOW_SPHERE, CAROM_SHOW_OBB,
                                                        CAROM_SHOW_CAPSULE, CAROM_SHOW_HULL};
static const float NAME_WIDTH = 104, USE_WIDTH = 56, GAP = 10;

static const char *caption_of(carom_volume_type type) {
    static const char *const CAPTIONS[CAROM_VOLUME_TYPE_COUNT] = {"Aligned box", "Sphere", "Oriented box", "Capsule",
                                                                  "Convex hull"};
    return CAPTIONS[type];
}

static void show_switch(const carom_ui *ui, carom_display *display, carom_volume_type type) {
    const uint32_t shown = display->hide_volumes ? 0 : display->volume_kind & ~(uint32_t)CAROM_SHOW_CHOSEN;
    const uint32_t fill = shown & FLAGS[type] ? carom_show_color(FLAGS[type]) : 0;
    if (!carom_ui_push_button(ui, &(carom_ui_button){caption_of(type), .width = NAME_WIDTH, .fill = fill})) return;
    display->volume_kind = shown ^ FLAGS[type];
    display->hide_volumes = false;
}

static void show_tightness(const carom_ui *ui, const carom_measured *measured, carom_volume_type type) {
    const float width = CAROM_FORM_WIDTH - NAME_WIDTH - USE_WIDTH - 2 * GAP;
    const double tightness = carom_volume_tightness(measured->volumes, type, &measured->solid);
    const carom_ui_style style = {CAROM_UI_BODY, CAROM_COLOR_TEXT};
    carom_ui_begin_group();
    carom_ui_text(ui, style, 0, carom_volume_phrase(measured->volumes->volume[type]).text);
    carom_ui_text_ending_at(ui, style, width, carom_phrase_of("%.0f%%", 100 * tightness).text);
    carom_ui_bar(ui, width, (float)tightness, carom_show_color(FLAGS[type]));
    carom_ui_end_group();
}

static void show_use(const carom_ui *ui, carom_workshop *workshop, carom_volume_type type) {
    carom_recipe *recipe = &workshop->specimen->recipe;
    const bool each_mesh = !workshop->bench.display.whole_models;
    const bool used =
        recipe->method == CAROM_METHOD_VOLUMES && recipe->volume == type && recipe->each_mesh == each_mesh;
    const carom_ui_button button = {used ? "In use" : "Use", .width = USE_WIDTH, .fill = used ? CAROM_COLOR_GOOD : 0};
    if (!carom_ui_push_button(ui, &button) || used) return;
    recipe->method = CAROM_METHOD_VOLUMES;
    recipe->volume = type;
    recipe->each_mesh = each_mesh;
    carom_workshop_want(workshop, workshop->specimen, CAROM_TASK_FIT);
}

static const carom_measured *choose_scope(const carom_ui *ui, carom_workshop *workshop) {
    static const char *const SCOPES[] = {"Whole model", "Each mesh"};
    const carom_measures *measures = workshop->specimen->measures;
    bool *whole = &workshop->bench.display.whole_models;
    if (measures->mesh_count == 1) return &measures->whole;
    const int scope = carom_form_choice(ui, SCOPES, 2, 2, *whole ? 0 : 1);
    if (scope >= 0) *whole = scope == 0;
    if (*whole) return &measures->whole;

    uint32_t mesh = (uint32_t)workshop->mesh;
    const carom_phrase place = carom_phrase_of("%u of %zu", mesh + 1, measures->mesh_count);
    carom_form_level(ui, "Mesh", place.text, &mesh, (uint32_t)measures->mesh_count - 1);
    workshop->mesh = mesh;
    carom_form_note(ui, CAROM_COLOR_TEXT, workshop->specimen->model->meshes[mesh].name);
    return &measures->meshes[mesh];
}

void carom_bounds_page(const carom_ui *ui, carom_workshop *workshop) {
    if (!workshop->specimen->measures) {
        const carom_ui_button fit = {.label = "Fit the volumes", .disabled = workshop->worker.busy};
        if (carom_form_button(ui, 0, 1, fit)) carom_workshop_want(workshop, workshop->specimen, CAROM_TASK_SURVEY);
        return;
    }
    const carom_measured *measured = choose_scope(ui, workshop);
    carom_form_heading(ui, "VOLUME AND TIGHTNESS");
    for (carom_volume_type type = 0; type < CAROM_VOLUME_TYPE_COUNT; type++) {
        carom_ui_begin_scope(caption_of(type));
        show_switch(ui, &workshop->bench.display, type);
        carom_ui_beside(ui, GAP);
        show_tightness(ui, measured, type);
        carom_ui_beside(ui, GAP);
        show_use(ui, workshop, type);
        carom_ui_end_scope();
        carom_ui_space(ui, 0, 0);
    }
    carom_form_note(ui, CAROM_COLOR_DIM,
                    measured->solid.exists
                        ? "Tightness is the share that the model fills."
                        : "The surface is not closed, so tightness is the share of a volume that the hull fills.");
    carom_form_note(ui, CAROM_COLOR_DIM, "A name draws it. Use makes it the collider.");
}
