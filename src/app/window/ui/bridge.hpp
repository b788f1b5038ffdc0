/* What the files of the bridge share. Here lengths are in window units unless they are said to be points. */
#ifndef CAROM_WINDOW_UI_BRIDGE_HPP
#define CAROM_WINDOW_UI_BRIDGE_HPP

#include <cmath>
#include <map>
#include <string>

#include <imgui.h>

#include "app/window/ui.h"

struct carom_ui {
    ImFont *fonts[CAROM_UI_FONT_COUNT];
    float units_per_point, pixels_per_unit;
    ImVec2 pointer;
    bool buttons[ImGuiMouseButton_COUNT];

    /* What has been typed into a field and not yet handed over. */
    struct draft {
        std::string text;
        int frame;
    };
    mutable std::map<ImGuiID, draft> drafts;
    mutable bool waiting, dialog_shown;

    const char *map_path;
    mutable std::string map;
};

namespace bridge {

const float ROW_HEIGHT = 22; /* points */
const float ROUNDING = 5;

inline ImU32 rgba(uint32_t color, uint32_t alpha = 255) {
    return IM_COL32(color >> 16 & 255, color >> 8 & 255, color & 255, alpha * (255 - (color >> 24)) / 255);
}

inline float units(const carom_ui *ui, float points) {
    return std::round(points * ui->units_per_point);
}

inline ImVec2 units(const carom_ui *ui, float x, float y) {
    return {units(ui, x), units(ui, y)};
}

inline carom_ui_rect in_points(const carom_ui *ui, ImVec2 corner, ImVec2 size) {
    const float scale = ui->units_per_point;
    return {corner.x / scale, corner.y / scale, size.x / scale, size.y / scale};
}

/* The space that a control has taken, and what the pointer does to it. */
struct control {
    ImVec2 low, high;
    bool clicked, hovered, held;
};

control place_control(const carom_ui *ui, const char *label, ImVec2 size);
control last_control(const carom_ui *ui, const char *label, bool clicked);
void put_on_map(const carom_ui *ui, const char *label, ImVec2 low, ImVec2 high);

/* The part of a control that is left between two margins, in points. */
control inset(const carom_ui *ui, control whole, float left, float right);

/* Centred up and down, and cut short to fit. `align` goes from 0 at the left to 1 at the right. */
void write_on(const carom_ui *ui, const control &on, carom_ui_style style, float align, const char *text);
/* Centred `from_left` points in. */
void draw_icon_on(const carom_ui *ui, const control &on, float from_left, uint32_t color, const char *icon);

} // namespace bridge

#endif
