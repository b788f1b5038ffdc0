/* The grid, scale and compass of a view, and marks to draw on it. */
#include "app/window/editor/looks.h"
#include "app/window/editor/view.h"
#include "app/window/ui/popups.h"
#include "geometry/vector.h"

static const float FAR_OUTSIDE = 1e5f; /* points */
static const float COMPASS_ARM = 20, COMPASS_TIP = 7.5f, MARGIN = 12;
static const uint32_t GRID_COLOR = 0x585e6a; /* lighter than the backdrop, and darker than most things */
static const carom_ui_style NOTE = {CAROM_UI_SMALL, CAROM_COLOR_TEXT};

bool carom_sheet_project(const carom_sheet *sheet, vec3s place, vec2s *point) {
    if (!carom_lens_project(&sheet->lens, place, point)) return false;
    *point = xy(point->x + sheet->rect.x, point->y + sheet->rect.y);
    return fabsf(point->x) < FAR_OUTSIDE && fabsf(point->y) < FAR_OUTSIDE;
}

void carom_sheet_draw_arrowhead(const carom_sheet *sheet, vec2s tip, vec2s from, float size, uint32_t color) {
    const float length = hypotf(tip.x - from.x, tip.y - from.y);
    if (length == 0) return;
    const vec2s along = xy(size * (tip.x - from.x) / length, size * (tip.y - from.y) / length);
    const vec2s base = xy(tip.x - along.x, tip.y - along.y), side = xy(-0.42f * along.y, 0.42f * along.x);
    const vec2s corners[] = {tip, xy(base.x + side.x, base.y + side.y), xy(base.x - side.x, base.y - side.y)};
    carom_ui_draw_polygon(sheet->ui, corners, 3, (carom_ui_pen){color, 0});
}

void carom_sheet_draw_tag(const carom_sheet *sheet, vec2s place, vec2s align, const char *text) {
    const float width = carom_ui_text_width(sheet->ui, NOTE.font, text) + 14, height = 20;
    const carom_ui_rect whole = sheet->rect;
    const float x = clamp_to(place.x - align.x * width, whole.x, whole.x + whole.width - width);
    const float y = clamp_to(place.y - align.y * height, whole.y, whole.y + whole.height - height);
    carom_ui_draw_rect(sheet->ui, (carom_ui_rect){x, y, width, height}, 5,
                       (carom_ui_pen){carom_ui_faded(CAROM_COLOR_DARK, 0.8f), 0});
    carom_ui_draw_text(sheet->ui, NOTE, xy(x + width / 2, y + height / 2), xy(0.5f, 0.5f), text);
}

static int axis_of(vec3s direction) {
    return direction.x != 0 ? 0 : direction.y != 0 ? 1 : 2;
}

static float points_per_metre(const carom_sheet *sheet) {
    return sheet->lens.size.y / (2 * sheet->lens.half_height);
}

/* The lines that cross `direction`, which points rightwards or else downwards on the screen. */
static void draw_lines(const carom_sheet *sheet, vec3s direction, bool upright) {
    const carom_ui_rect rect = sheet->rect;
    const double extent = upright ? rect.width : rect.height, pitch = sheet->step * points_per_metre(sheet);
    const double zero = extent / 2 - (double)v3_dot(sheet->lens.position, direction) * points_per_metre(sheet);
    const double first = ceil(-zero / pitch);
    const uint32_t axis_color = carom_axis_color(axis_of(upright ? sheet->lens.up : sheet->lens.right));
    for (int i = 0; i <= (int)(extent / pitch); i++) {
        const double line = first + i;
        const float at = (float)(zero + line * pitch) - 0.5f;
        const uint32_t color = line == 0 ? carom_ui_faded(axis_color, 0.7f)
                                         : carom_ui_faded(GRID_COLOR, fmod(line, 10) == 0 ? 0.7f : 0.3f);
        const carom_ui_rect stripe = upright ? (carom_ui_rect){rect.x + at, rect.y, 1, rect.height}
                                             : (carom_ui_rect){rect.x, rect.y + at, rect.width, 1};
        carom_ui_draw_rect(sheet->ui, stripe, 0, (carom_ui_pen){color, 0});
    }
}

static carom_label length_label(float metres) {
    if (metres >= 1000) return carom_worded("%.3g km", (double)metres / 1000);
    if (metres > 0.99f) return carom_worded("%.3g m", (double)metres);
    if (metres > 0.0099f) return carom_worded("%.3g cm", (double)metres * 100);
    return carom_worded("%.3g mm", (double)metres * 1000);
}

static void draw_way_home(const carom_sheet *sheet) {
    const carom_ui_rect rect = sheet->rect;
    const float scale = points_per_metre(sheet);
    const vec2s offset = xy(-scale * v3_dot(sheet->lens.position, sheet->lens.right),
                            scale * v3_dot(sheet->lens.position, sheet->lens.up));
    const float outside = max_of(fabsf(offset.x) / (rect.width / 2), fabsf(offset.y) / (rect.height / 2));
    const vec2s middle = xy(rect.x + rect.width / 2, rect.y + rect.height / 2);
    if (outside <= 1) {
        const vec2s origin = xy(middle.x + offset.x, middle.y + offset.y);
        carom_ui_name_place(sheet->ui, "Ten metres from the origin",
                            (carom_ui_rect){origin.x, origin.y, 10 * scale, 10 * scale});
        return;
    }
    const float length = hypotf(offset.x, offset.y), reach = length / outside - 16;
    const vec2s way = xy(offset.x / length, offset.y / length);
    const vec2s tip = xy(middle.x + reach * way.x, middle.y + reach * way.y);
    const vec2s tail = xy(tip.x - 30 * way.x, tip.y - 30 * way.y), neck = xy(tip.x - 10 * way.x, tip.y - 10 * way.y);
    carom_ui_draw_line(sheet->ui, tail, neck, (carom_ui_pen){CAROM_COLOR_ACCENT, 3});
    carom_sheet_draw_arrowhead(sheet, tip, tail, 15, CAROM_COLOR_ACCENT);
    carom_sheet_draw_tag(sheet, xy(tail.x - 6 * way.x, tail.y - 6 * way.y), xy(0.5f + way.x / 2, 0.5f + way.y / 2),
                         carom_worded("Centre %s", length_label(length / scale).text).text);
}

void carom_sheet_draw_grid(const carom_sheet *sheet) {
    const carom_ui_rect rect = sheet->rect;
    draw_lines(sheet, sheet->lens.right, true);
    draw_lines(sheet, v3_negate(sheet->lens.up), false);
    draw_way_home(sheet);
    carom_sheet_draw_tag(sheet, xy(rect.x + rect.width - MARGIN, rect.y + rect.height - MARGIN), xy(1, 1),
                         carom_worded("Grid %s", length_label(sheet->step).text).text);
}

static vec2s compass_center(const carom_sheet *sheet) {
    const float inset = MARGIN + COMPASS_ARM + 4;
    return xy(sheet->rect.x + sheet->rect.width - inset, sheet->rect.y + inset);
}

/* False for the axis that a flat view looks along. */
static bool compass_tip(const carom_sheet *sheet, int axis, vec2s *tip) {
    const vec2s center = compass_center(sheet);
    *tip = xy(center.x + COMPASS_ARM * sheet->lens.right.raw[axis], center.y - COMPASS_ARM * sheet->lens.up.raw[axis]);
    return !sheet->lens.orthographic || axis != axis_of(sheet->lens.forward);
}

int carom_sheet_offer_compass(const carom_sheet *sheet) {
    int clicked = -1;
    for (int axis = 0; axis < 3; axis++) {
        vec2s tip;
        if (!compass_tip(sheet, axis, &tip)) continue;
        const carom_label label = carom_worded("Look along %s", carom_axis_name(axis));
        const carom_ui_rect area = {tip.x - COMPASS_TIP, tip.y - COMPASS_TIP, 2 * COMPASS_TIP, 2 * COMPASS_TIP};
        if (carom_ui_area(sheet->ui, label.text, area).pressed[CAROM_UI_LEFT]) clicked = axis;
        carom_ui_tooltip(sheet->ui, label.text, NULL, NULL);
    }
    return clicked;
}

void carom_sheet_draw_compass(const carom_sheet *sheet) {
    const vec2s center = compass_center(sheet);
    for (int axis = 0; axis < 3; axis++) {
        vec2s tip;
        if (!compass_tip(sheet, axis, &tip)) continue;
        carom_ui_draw_line(sheet->ui, center, tip, (carom_ui_pen){carom_axis_color(axis), 2});
        carom_ui_draw_circle(sheet->ui, tip, COMPASS_TIP, (carom_ui_pen){carom_axis_color(axis), 0});
        carom_ui_draw_text(sheet->ui, (carom_ui_style){CAROM_UI_SMALL, CAROM_COLOR_DARK}, tip, xy(0.5f, 0.5f),
                           carom_axis_name(axis));
    }
}
