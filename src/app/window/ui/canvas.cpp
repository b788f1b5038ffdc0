#include "app/window/ui/canvas.h"

#include <cfloat>
#include <charconv>
#include <cstring>

#include "app/window/ui/bridge.hpp"

using namespace bridge;

namespace {

ImVec2 exactly(const carom_ui *ui, vec2s point) {
    return {point.raw[0] * ui->units_per_point, point.raw[1] * ui->units_per_point};
}

ImVec2 low_corner(const carom_ui *ui, carom_ui_rect rect) {
    return units(ui, rect.x, rect.y);
}

ImVec2 high_corner(const carom_ui *ui, carom_ui_rect rect) {
    return units(ui, rect.x + rect.width, rect.y + rect.height);
}

/* Draws the path that has been built up. */
void finish(const carom_ui *ui, carom_ui_pen pen, ImDrawFlags flags) {
    ImDrawList *draw = ImGui::GetWindowDrawList();
    if (pen.width > 0) {
        draw->PathStroke(rgba(pen.color), flags, pen.width * ui->units_per_point);
    } else {
        draw->PathFillConvex(rgba(pen.color));
    }
}

void trace(const carom_ui *ui, const vec2s *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ImGui::GetWindowDrawList()->PathLineToMergeDuplicate(exactly(ui, points[i]));
    }
}

/* Steps over the space before it. */
float read_number(const char *&text) {
    float number = 0;
    text = std::from_chars(text + 1, text + std::strlen(text), number).ptr;
    return number;
}

vec2s read_point(const char *&text, vec2s center) {
    const float x = read_number(text), y = read_number(text);
    return xy(center.raw[0] + x - 8, center.raw[1] + y - 8);
}

} // namespace

void carom_ui_begin_clip(const carom_ui *ui, carom_ui_rect rect) {
    ImGui::PushClipRect(low_corner(ui, rect), high_corner(ui, rect), true);
}

void carom_ui_end_clip(void) {
    ImGui::PopClipRect();
}

void carom_ui_draw_line(const carom_ui *ui, vec2s from, vec2s to, carom_ui_pen pen) {
    const vec2s ends[] = {from, to};
    carom_ui_draw_polyline(ui, ends, 2, pen);
}

void carom_ui_draw_polyline(const carom_ui *ui, const vec2s *points, size_t count, carom_ui_pen pen) {
    /* One stroke has to fit ImGui's 16-bit indices. */
    const size_t longest = 4096;
    for (size_t first = 0; first + 1 < count; first += longest - 1) {
        trace(ui, points + first, count - first < longest ? count - first : longest);
        finish(ui, pen, ImDrawFlags_None);
    }
}

void carom_ui_draw_polygon(const carom_ui *ui, const vec2s *points, size_t count, carom_ui_pen pen) {
    trace(ui, points, count);
    finish(ui, pen, ImDrawFlags_Closed);
}

void carom_ui_draw_circle(const carom_ui *ui, vec2s center, float radius, carom_ui_pen pen) {
    ImDrawList *draw = ImGui::GetWindowDrawList();
    const float scale = ui->units_per_point;
    if (pen.width > 0) {
        draw->AddCircle(exactly(ui, center), radius * scale, rgba(pen.color), 0, pen.width * scale);
    } else {
        draw->AddCircleFilled(exactly(ui, center), radius * scale, rgba(pen.color));
    }
}

void carom_ui_draw_rect(const carom_ui *ui, carom_ui_rect rect, float rounding, carom_ui_pen pen) {
    ImDrawList *draw = ImGui::GetWindowDrawList();
    const ImVec2 low = low_corner(ui, rect), high = high_corner(ui, rect);
    if (pen.width > 0) {
        draw->AddRect(low, high, rgba(pen.color), units(ui, rounding), 0, pen.width * ui->units_per_point);
    } else {
        draw->AddRectFilled(low, high, rgba(pen.color), units(ui, rounding));
    }
}

void carom_ui_draw_text(const carom_ui *ui, carom_ui_style style, vec2s place, vec2s align, const char *text) {
    const ImFont *font = ui->fonts[style.font];
    const float size = font->FontSize / ui->pixels_per_unit;
    const ImVec2 extent = font->CalcTextSizeA(size, FLT_MAX, 0, text), at = exactly(ui, place);
    const ImVec2 corner = {at.x - align.raw[0] * extent.x, at.y - align.raw[1] * extent.y};
    ImGui::GetWindowDrawList()->AddText(font, size, corner, rgba(style.color), text);
}

void carom_ui_draw_icon(const carom_ui *ui, const char *icon, vec2s center, uint32_t color) {
    const carom_ui_pen outline = {color, 1.4f}, solid = {color, 0};
    while (*icon) {
        const char command = *icon++;
        if (command == 'M' || command == 'O' || command == 'D') finish(ui, outline, ImDrawFlags_None);
        if (command == 'Z' || command == 'F') finish(ui, command == 'F' ? solid : outline, ImDrawFlags_Closed);
        if (command == 'M' || command == 'L') {
            const vec2s point = read_point(icon, center);
            trace(ui, &point, 1);
        } else if (command == 'O' || command == 'D') {
            const vec2s point = read_point(icon, center);
            carom_ui_draw_circle(ui, point, read_number(icon), command == 'D' ? solid : outline);
        }
    }
    finish(ui, outline, ImDrawFlags_None);
}

carom_ui_touch carom_ui_area(const carom_ui *ui, const char *label, carom_ui_rect rect) {
    const ImVec2 low = low_corner(ui, rect), high = high_corner(ui, rect);
    ImGui::SetCursorScreenPos(low);
    ImGui::PushID(label);
    ImGui::InvisibleButton("area", {std::fmax(high.x - low.x, 1.0f), std::fmax(high.y - low.y, 1.0f)},
                           ImGuiButtonFlags_MouseButtonMask_);
    ImGui::PopID();
    const control self = last_control(ui, label, false);

    const ImGuiIO &io = ImGui::GetIO();
    const float scale = ui->units_per_point;
    carom_ui_touch touch = {};
    touch.hovered = self.hovered;
    touch.pointer = xy(io.MousePos.x / scale, io.MousePos.y / scale);
    touch.moved = xy(io.MouseDelta.x / scale, io.MouseDelta.y / scale);
    touch.wheel = self.hovered ? io.MouseWheel : 0;
    for (int button = 0; button < CAROM_UI_MOUSE_BUTTON_COUNT; button++) {
        touch.pressed[button] = self.held && ImGui::IsMouseClicked(button);
        touch.held[button] = self.held && ImGui::IsMouseDown(button);
    }
    touch.double_clicked = self.held && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    return touch;
}

bool carom_ui_splitter(const carom_ui *ui, const char *label, carom_ui_rect rect, float *place) {
    const carom_ui_touch touch = carom_ui_area(ui, label, rect);
    const bool level = rect.width > rect.height, held = touch.held[CAROM_UI_LEFT];
    if (touch.hovered || held) {
        ImGui::SetMouseCursor(level ? ImGuiMouseCursor_ResizeNS : ImGuiMouseCursor_ResizeEW);
        carom_ui_draw_rect(ui, rect, 0, {carom_ui_faded(CAROM_COLOR_ACCENT, 0.6f), 0});
    }
    if (held) *place = level ? touch.pointer.raw[1] : touch.pointer.raw[0];
    return held;
}

void carom_ui_name_place(const carom_ui *ui, const char *label, carom_ui_rect rect) {
    put_on_map(ui, label, low_corner(ui, rect), high_corner(ui, rect));
}
