/* Where the studio's panes go, and the edges that resize them. */
#include "app/window/editor/studio.h"
#include "app/window/ui/popups.h"
#include "geometry/vector.h"

static const float TOOLBAR_HEIGHT = 38, STATUS_HEIGHT = 26, EDGE = 4;
static const float NARROWEST_OUTLINER = 120, NARROWEST_PROPERTIES = 260, LOWEST_DOCK = 36;

static void arrange(carom_studio *studio) {
    carom_studio_layout *layout = &studio->layout;
    const carom_ui_rect window = carom_ui_window(studio->ui);
    const float top = CAROM_UI_MENU_BAR_HEIGHT + TOOLBAR_HEIGHT, bottom = window.height - STATUS_HEIGHT;
    const float left = roundf(min_of(max_of(layout->outliner_width, NARROWEST_OUTLINER), 0.25f * window.width));
    const float right = roundf(min_of(max_of(layout->properties_width, NARROWEST_PROPERTIES), 0.4f * window.width));
    const float dock = studio->dock.show ? min_of(max_of(studio->dock.height, LOWEST_DOCK), 0.7f * (bottom - top)) : 0;
    const float height = max_of(bottom - top - roundf(dock), 1);

    layout->toolbar = (carom_ui_rect){0, CAROM_UI_MENU_BAR_HEIGHT, window.width, TOOLBAR_HEIGHT};
    layout->outliner = (carom_ui_rect){0, top, left, height};
    layout->views = (carom_ui_rect){left, top, window.width - left - right, height};
    layout->properties = (carom_ui_rect){window.width - right, top, right, bottom - top};
    layout->dock = (carom_ui_rect){0, top + height, window.width - right, bottom - top - height};
    layout->status = (carom_ui_rect){0, bottom, window.width, STATUS_HEIGHT};
}

static void show_edges(carom_studio *studio) {
    carom_studio_layout *layout = &studio->layout;
    const carom_ui_rect views = layout->views;
    float place = 0;
    if (carom_ui_splitter(studio->ui, "Outliner edge", (carom_ui_rect){views.x, views.y, EDGE, views.height}, &place)) {
        layout->outliner_width = place;
    }
    const carom_ui_rect right = {views.x + views.width - EDGE, views.y, EDGE, views.height};
    if (carom_ui_splitter(studio->ui, "Properties edge", right, &place)) {
        layout->properties_width = layout->status.width - place;
    }
    const carom_ui_rect foot = {views.x, views.y + views.height - EDGE, views.width, EDGE};
    if (studio->dock.show && carom_ui_splitter(studio->ui, "Dock edge", foot, &place)) {
        studio->dock.height = layout->status.y - place;
    }
}

static void show_pane(carom_studio *studio, carom_ui_pane pane, void (*show)(carom_studio *)) {
    carom_ui_begin_pane(studio->ui, &pane);
    show(studio);
    carom_ui_end_pane();
}

static void show_views(carom_studio *studio) {
    show_edges(studio);
    carom_views_show(studio);
}

static void show_dock(carom_studio *studio) {
    studio->dock.show(studio, studio->layout.dock, studio->dock.user);
}

void carom_studio_show(carom_studio *studio) {
    const carom_studio_layout *layout = &studio->layout;
    if (carom_studio_showing(studio)) {
        arrange(studio);

        /* The properties come first, so that a click elsewhere confirms a field before it changes the selection. */
        show_pane(studio, (carom_ui_pane){"properties", layout->properties, {8, 8}, CAROM_COLOR_PANE},
                  carom_properties_show);
        carom_menus_show(studio);
        show_pane(studio, (carom_ui_pane){"toolbar", layout->toolbar, {8, 7}, CAROM_COLOR_POPUP}, carom_toolbar_show);
        show_pane(studio, (carom_ui_pane){"outliner", layout->outliner, {8, 8}, CAROM_COLOR_PANE}, carom_outliner_show);
        show_pane(studio, (carom_ui_pane){.id = "views", .rect = layout->views}, show_views);
        show_pane(studio, (carom_ui_pane){"status", layout->status, {10, 1}, CAROM_COLOR_DARK}, carom_status_show);
        if (studio->dock.show)
            show_pane(studio, (carom_ui_pane){"dock", layout->dock, {8, 6}, CAROM_COLOR_PANE}, show_dock);
        if (!studio->testing && studio->sandbox->display.help) carom_shortcuts_show(studio);
    }
    carom_dialogs_show(studio);
}
