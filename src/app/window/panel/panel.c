#include "app/window/panel/panel.h"

#include <cglm/struct/vec3.h>

static const char *const PAGE_NAMES[CAROM_PAGE_COUNT] = {"Model", "Bounds", "Collider", "Export", "Index", "Cross"};
static carom_page_layout *const PAGES[CAROM_PAGE_COUNT] = {
    carom_model_page, carom_bounds_page, carom_collider_page, carom_export_page, carom_index_page, carom_cross_page,
};

static const float CANCEL_WIDTH = 64;

static void show_progress(const carom_ui *ui, carom_workshop *workshop) {
    const float width = CAROM_FORM_WIDTH - CANCEL_WIDTH - 10;
    const carom_task_kind kind = workshop->task.kind;
    carom_ui_begin_group();
    carom_ui_text(ui, (carom_ui_style){CAROM_UI_BODY, CAROM_COLOR_ACCENT}, 0, carom_task_caption(kind));
    carom_ui_bar(ui, width, glm_clamp_zo(workshop->worker.share), CAROM_COLOR_ACCENT);
    carom_ui_end_group();
    carom_ui_beside(ui, 10);
    const carom_ui_button cancel = {.label = "Cancel", .width = CANCEL_WIDTH, .disabled = kind == CAROM_TASK_EXPORT};
    if (carom_ui_push_button(ui, &cancel)) carom_workshop_cancel(workshop);
}

/* As tall as the progress that takes its place, so that the page stays still. */
static void show_summary(const carom_ui *ui, const carom_model *model) {
    const carom_phrase triangles = carom_phrase_of("%s triangles", carom_count_phrase(model->triangle_count).text);
    carom_ui_begin_group();
    carom_form_row(ui, triangles.text, carom_size_phrase(glms_vec3_sub(model->aabb.max, model->aabb.min)).text);
    carom_ui_bar(ui, CAROM_FORM_WIDTH, 0, CAROM_COLOR_ACCENT);
    carom_ui_end_group();
    carom_ui_beside(ui, 0);
    carom_ui_space(ui, 0, 24);
}

static void show_pages(const carom_ui *ui, carom_workshop *workshop) {
    const int page = carom_form_choice(ui, PAGE_NAMES, CAROM_PAGE_COUNT, CAROM_PAGE_COUNT, (int)workshop->page);
    if (page >= 0) carom_workshop_turn_to(workshop, (carom_page)page);
    carom_ui_space(ui, 0, 0);
    if (workshop->worker.busy) {
        show_progress(ui, workshop);
    } else {
        show_summary(ui, workshop->specimen->model);
    }
    carom_ui_begin_scope(PAGE_NAMES[workshop->page]);
    PAGES[workshop->page](ui, workshop);
    carom_ui_end_scope();
}

void carom_panel_show(const carom_overlay *overlay, carom_workshop *workshop) {
    if (overlay->sandbox->display.help || !(workshop->open || workshop->worker.busy)) return;
    const carom_ui_panel panel = {
        .id = "workshop",
        .anchor = {1, 0},
        .align = {1, 0},
        .offset = {-CAROM_PANEL_MARGIN, CAROM_PANEL_MARGIN},
        .clickable = true,
        .scrolls = true,
    };
    carom_ui_begin_panel(overlay->ui, &panel);
    (workshop->open ? show_pages : show_progress)(overlay->ui, workshop);
    carom_ui_end_panel();
}
