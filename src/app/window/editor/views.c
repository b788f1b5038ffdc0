/* Laying out the views, and the labels on them. */
#include "app/window/editor/looks.h"
#include "app/window/editor/studio.h"
#include "app/window/ui/popups.h"

static const float GAP = 2, MARGIN = 8, NAME_WIDTH = 104;

static const char *caption_of(carom_view_name name) {
    static const char *const CAPTIONS[CAROM_VIEW_COUNT] = {"Perspective", "Top", "Front", "Side"};
    return CAPTIONS[name];
}

void carom_views_set_four(carom_views *views, bool four) {
    if (four == views->four) return;
    views->four = four;
    for (carom_view_name name = CAROM_VIEW_TOP; name < CAROM_VIEW_COUNT; name++) {
        views->all[name].metres_per_point *= four ? 2 : 0.5f;
    }
}

void carom_views_show_alone(carom_views *views, carom_view_name name) {
    carom_views_set_four(views, false);
    views->active = name;
}

static void arrange(carom_views *views, carom_ui_rect whole) {
    const float width = floorf((whole.width - GAP) / 2), height = floorf((whole.height - GAP) / 2);
    for (carom_view_name name = 0; name < CAROM_VIEW_COUNT; name++) {
        carom_ui_rect rect = name == views->active ? whole : (carom_ui_rect){0};
        if (views->four) {
            const float x = name % 2 ? width + GAP : 0, y = name / 2 ? height + GAP : 0;
            rect = (carom_ui_rect){whole.x + x, whole.y + y, name % 2 ? whole.width - x : width,
                                   name / 2 ? whole.height - y : height};
        }
        views->all[name].rect = rect;
    }
}

static carom_ui_rect name_rect(carom_ui_rect view) {
    return (carom_ui_rect){view.x + MARGIN, view.y + MARGIN, NAME_WIDTH, CAROM_UI_CONTROL_HEIGHT};
}

/* The view's name is also the list from which to choose one. */
static void offer_views(carom_studio *studio, carom_ui_rect rect) {
    const carom_ui *ui = studio->ui;
    carom_views *views = &studio->views;
    const carom_ui_touch touch = carom_ui_area(ui, "Choose a view", name_rect(rect));
    if (!carom_ui_begin_dropdown(ui, "views", touch.pressed[CAROM_UI_LEFT])) return;
    for (carom_view_name name = 0; name < CAROM_VIEW_COUNT; name++) {
        const carom_ui_item item = {caption_of(name), .ticked = !views->four && views->active == name};
        if (carom_ui_menu_item(ui, &item)) carom_views_show_alone(views, name);
    }
    carom_ui_rule();
    if (carom_ui_menu_item(ui, &(carom_ui_item){"Four views", .ticked = views->four}))
        carom_views_set_four(views, true);
    carom_ui_end_dropdown();
}

/* A view that is shown alone can be changed by its compass. */
static void offer_compass(carom_studio *studio, carom_view_name name) {
    static const carom_view_name ALONG[] = {CAROM_VIEW_SIDE, CAROM_VIEW_TOP, CAROM_VIEW_FRONT};
    if (studio->views.four) return;
    const carom_sheet sheet = {studio->ui, name, studio->views.all[name].rect, .lens = carom_view_lens(studio, name)};
    const int axis = carom_sheet_offer_compass(&sheet);
    if (axis >= 0) studio->views.active = ALONG[axis];
}

static void draw_labels(const carom_studio *studio, const carom_sheet *sheet) {
    const carom_ui *ui = sheet->ui;
    const carom_ui_rect name = name_rect(sheet->rect);
    const float middle = name.y + name.height / 2;
    carom_ui_draw_rect(ui, name, 5, (carom_ui_pen){carom_ui_faded(CAROM_COLOR_DARK, 0.8f), 0});
    carom_ui_draw_text(ui, (carom_ui_style){CAROM_UI_SMALL, CAROM_COLOR_TEXT}, xy(name.x + 9, middle), xy(0, 0.5f),
                       caption_of(sheet->name));
    carom_ui_draw_icon(ui, "M 5 6.5 L 8 9.5 L 11 6.5", xy(name.x + name.width - 12, middle), CAROM_COLOR_DIM);
    carom_sheet_draw_compass(sheet);
    if (!studio->testing) return;
    carom_ui_draw_rect(ui, sheet->rect, 0,
                       (carom_ui_pen){studio->sandbox->running ? CAROM_COLOR_GOOD : CAROM_COLOR_WARNING, 3});
}

static void show_view(carom_studio *studio, carom_view_name name) {
    const carom_ui *ui = studio->ui;
    const carom_ui_rect rect = studio->views.all[name].rect;
    offer_views(studio, rect);
    offer_compass(studio, name);
    const carom_ui_touch touch = carom_ui_area(ui, caption_of(name), rect);
    if (touch.hovered) {
        studio->views.active = name;
        studio->views.hovered = true;
    }
    const bool navigating = carom_view_navigate(studio, name, &touch);
    const carom_sheet sheet = {
        .ui = ui,
        .name = name,
        .rect = rect,
        .lens = carom_view_lens(studio, name),
        .step = carom_view_step(studio, name),
        .pointer = xy(touch.pointer.x - rect.x, touch.pointer.y - rect.y),
    };
    carom_ui_begin_clip(ui, rect);
    if (sheet.lens.orthographic) carom_sheet_draw_grid(&sheet);
    if (!studio->testing) {
        if (!navigating) carom_tools_use(studio, &sheet, &touch);
        carom_tools_draw(studio, &sheet, touch.hovered);
    }
    if (!studio->sandbox->display.help) draw_labels(studio, &sheet); /* they would show through it */
    carom_ui_end_clip();

    const bool asked = studio->menu_asked && touch.hovered;
    if (asked) carom_tools_single_out(studio, carom_editor_pick(studio->editor, &sheet.lens, sheet.pointer));
    carom_menus_show_at_pointer(studio, asked);
}

void carom_views_show(carom_studio *studio) {
    carom_views *views = &studio->views;
    arrange(views, studio->layout.views);
    if (!views->framed) carom_views_match_perspective(studio);
    views->hovered = false;
    for (carom_view_name name = 0; name < CAROM_VIEW_COUNT; name++) {
        if (views->all[name].rect.width < 1 || views->all[name].rect.height < 1) continue;
        carom_ui_begin_numbered_scope(name);
        show_view(studio, name);
        carom_ui_end_scope();
    }
}
