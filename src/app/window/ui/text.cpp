/* Text and read-outs. */
#include <cfloat>

#include "app/window/ui/bridge.hpp"

using namespace bridge;

namespace {

float font_size(const carom_ui *ui, carom_ui_font font) {
    return ui->fonts[font]->FontSize / ui->pixels_per_unit;
}

} // namespace

void bridge::write_on(const carom_ui *ui, const control &on, carom_ui_style style, float align, const char *text) {
    const ImFont *font = ui->fonts[style.font];
    const float size = font_size(ui, style.font), room = on.high.x - on.low.x;
    std::string shown = text;
    if (font->CalcTextSizeA(size, FLT_MAX, 0, text).x > room + 1) {
        const char *end = text;
        font->CalcTextSizeA(size, std::fmax(room - size, 0.0f), 0, text, nullptr, &end);
        shown = std::string(text, end) + "…";
    }
    const float width = font->CalcTextSizeA(size, FLT_MAX, 0, shown.c_str()).x;
    const ImVec2 corner = {on.low.x + align * (room - width), (on.low.y + on.high.y - size) / 2};
    ImGui::GetWindowDrawList()->AddText(font, size, corner, rgba(style.color), shown.c_str());
}

float carom_ui_text_width(const carom_ui *ui, carom_ui_font font, const char *text) {
    return ui->fonts[font]->CalcTextSizeA(font_size(ui, font), FLT_MAX, 0, text).x / ui->units_per_point;
}

void carom_ui_label(const carom_ui *ui, carom_ui_style style, float width, const char *text) {
    ImGui::Dummy(units(ui, width > 0 ? width : carom_ui_text_width(ui, style.font, text), CAROM_UI_CONTROL_HEIGHT));
    write_on(ui, last_control(ui, text, false), style, 0, text);
}

void carom_ui_text(const carom_ui *ui, carom_ui_style style, float wrap_width, const char *text) {
    ImGui::PushFont(ui->fonts[style.font]);
    ImGui::PushStyleColor(ImGuiCol_Text, rgba(style.color));
    ImGui::PushTextWrapPos(wrap_width > 0 ? ImGui::GetCursorPosX() + units(ui, wrap_width) : -1);
    ImGui::TextUnformatted(text);
    put_on_map(ui, text, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void carom_ui_text_ending_at(const carom_ui *ui, carom_ui_style style, float right, const char *text) {
    const float line_start = ImGui::GetCursorPosX();
    ImGui::PushFont(ui->fonts[style.font]);
    const float width = ImGui::CalcTextSize(text).x;
    ImGui::PopFont();
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::fmax(ImGui::GetCursorPosX(), line_start + units(ui, right) - width));
    carom_ui_text(ui, style, 0, text);
}

void carom_ui_dot(const carom_ui *ui, carom_ui_style style) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = {units(ui, 10), font_size(ui, style.font)};
    const ImVec2 center = {corner.x + size.x / 2, corner.y + size.y / 2};
    ImGui::GetWindowDrawList()->AddCircleFilled(center, size.x / 2, rgba(style.color), 20);
    ImGui::Dummy(size);
}

void carom_ui_bar(const carom_ui *ui, float width, float fraction, uint32_t color) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = units(ui, width, 3);
    ImDrawList *draw = ImGui::GetWindowDrawList();
    draw->AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, rgba(0xffffff, 26));
    draw->AddRectFilled(corner, {corner.x + size.x * fraction, corner.y + size.y}, rgba(color));
    ImGui::Dummy(size);
}

void carom_ui_gradient(const carom_ui *ui, float width, const uint32_t *colors, size_t count) {
    const ImVec2 size = units(ui, width, 7);
    const float stride = size.x / static_cast<float>(count - 1);
    ImVec2 corner = ImGui::GetCursorScreenPos();
    for (size_t i = 0; i + 1 < count; i++) {
        const ImU32 left = rgba(colors[i]), right = rgba(colors[i + 1]);
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor(corner, {corner.x + stride, corner.y + size.y}, left, right,
                                                            right, left);
        corner.x += stride;
    }
    ImGui::Dummy(size);
}

void carom_ui_crosshair(const carom_ui *ui, carom_ui_rect view) {
    const ImVec2 center = units(ui, view.x + view.width / 2, view.y + view.height / 2);
    ImDrawList *draw = ImGui::GetBackgroundDrawList();
    draw->AddCircle(center, units(ui, 6), rgba(0x000000, 110), 24, units(ui, 4));
    draw->AddCircle(center, units(ui, 6), rgba(0xffffff), 24, units(ui, 2));
}
