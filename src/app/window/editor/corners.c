/* While the points or the parts of a body's shape are unfolded among the properties, each can be dragged in the views.
 */
#include "app/window/editor/looks.h"
#include "app/window/editor/studio.h"
#include "editor/lists.h"

static const float RADIUS = 8, SMALL_RADIUS = 3; /* points */
enum { MOST_NUMBERED = 50, MOST_SHOWN = 2000 };

/* NULL if there is none with places. */
static const carom_property *unfolded_list(carom_studio *studio) {
    size_t count = 0;
    const carom_property *rows = carom_editor_properties(studio->editor, &count);
    for (size_t i = 0; i < count; i++) {
        if (rows[i].field != studio->unfolded.field) continue;
        return carom_editor_items_have_places(studio->editor, &rows[i]) ? &rows[i] : NULL;
    }
    return NULL;
}

static size_t count_shown(const carom_property *list) {
    const size_t count = list ? carom_item_count(list) : 0;
    return count <= MOST_SHOWN ? count : 0;
}

bool carom_corners_showing(carom_studio *studio) {
    return count_shown(unfolded_list(studio)) > 0;
}

/* Of those that appear at one spot, the nearest. SIZE_MAX if the pointer is on none. */
static size_t corner_at(carom_studio *studio, const carom_sheet *sheet) {
    const carom_property *list = unfolded_list(studio);
    size_t best = SIZE_MAX;
    float best_gap = RADIUS, best_depth = INFINITY;
    for (size_t i = 0; i < count_shown(list); i++) {
        vec3s place = carom_editor_item_place(studio->editor, list, i);
        const float gap = carom_lens_gap(&sheet->lens, sheet->pointer, place, place, &place);
        const float depth = carom_lens_depth(&sheet->lens, place);
        if (gap > best_gap + (depth < best_depth ? 0.5f : -0.5f)) continue;
        best = i;
        best_gap = gap;
        best_depth = depth;
    }
    return best;
}

bool carom_corners_grab(carom_studio *studio, const carom_sheet *sheet) {
    carom_tools *tools = &studio->tools;
    tools->corner = corner_at(studio, sheet);
    if (tools->corner == SIZE_MAX) return false;
    const vec3s place = carom_editor_item_place(studio->editor, unfolded_list(studio), tools->corner);
    const carom_gizmo gizmo = {.mode = CAROM_GIZMO_MOVE, .center = place};
    tools->drag = carom_gizmo_grab(&gizmo, &sheet->lens, (carom_grip){CAROM_GRIP_VIEW, 0}, sheet->pointer);
    tools->change = carom_transform_about(place);
    carom_editor_begin_gesture(studio->editor);
    return true;
}

/* Where it would make no shape, as when a hull is flattened, it waits at the last place that did. */
void carom_corners_move(carom_studio *studio) {
    const carom_tools *tools = &studio->tools;
    const carom_property *list = unfolded_list(studio);
    const vec3s place = carom_transform_point(&tools->change, tools->drag.gizmo.center);
    if (list) carom_editor_move_item(studio->editor, list, tools->corner, place, NULL);
}

static void draw_corner(const carom_sheet *sheet, vec3s place, size_t index, bool numbered, uint32_t color) {
    vec2s at;
    if (!carom_sheet_project(sheet, place, &at)) return;
    carom_ui_draw_circle(sheet->ui, at, numbered ? RADIUS + 1 : SMALL_RADIUS, (carom_ui_pen){color, 0});
    if (!numbered) return;
    carom_ui_draw_text(sheet->ui, (carom_ui_style){CAROM_UI_SMALL, CAROM_COLOR_DARK}, at, xy(0.5f, 0.5f),
                       carom_worded("%zu", index).text);
}

void carom_corners_draw(carom_studio *studio, const carom_sheet *sheet, bool hovered) {
    const carom_property *list = unfolded_list(studio);
    const size_t count = count_shown(list);
    for (size_t i = 0; i < count; i++) {
        draw_corner(sheet, carom_editor_item_place(studio->editor, list, i), i, count <= MOST_NUMBERED,
                    CAROM_COLOR_TEXT);
    }
    const bool held = studio->tools.doing == CAROM_DOING_CORNER;
    const size_t lit = held ? studio->tools.corner : hovered ? corner_at(studio, sheet) : SIZE_MAX;
    if (lit < count) draw_corner(sheet, carom_editor_item_place(studio->editor, list, lit), lit, true, CAROM_COLOR_LIT);
}
