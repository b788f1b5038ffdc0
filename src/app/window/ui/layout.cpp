/* Panels, panes and scrollers, and where the next item goes. */
#include <algorithm>

#include "app/window/ui/bridge.hpp"

using namespace bridge;

void carom_ui_begin_panel(const carom_ui *ui, const carom_ui_panel *panel) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const carom_ui_rect area = panel->within.width > 0 ? panel->within : carom_ui_window(ui);
    const ImVec2 place = units(ui, area.x + area.width * panel->anchor[0] + panel->offset[0],
                               area.y + area.height * panel->anchor[1] + panel->offset[1]);
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, {panel->align[0], panel->align[1]});
    ImGuiWindowFlags flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                             ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav;
    if (!panel->clickable) flags |= ImGuiWindowFlags_NoInputs;
    if (panel->scrolls) {
        flags &= ~ImGuiWindowFlags_NoScrollbar;
        ImGui::SetNextWindowSizeConstraints({0, 0}, {window.x, window.y - 2 * units(ui, panel->offset[1])});
    }
    ImGui::Begin(panel->id, nullptr, flags);
}

void carom_ui_end_panel(void) {
    ImGui::End();
}

void carom_ui_begin_pane(const carom_ui *ui, const carom_ui_pane *pane) {
    const carom_ui_rect rect = pane->rect;
    const ImVec2 low = units(ui, rect.x, rect.y), high = units(ui, rect.x + rect.width, rect.y + rect.height);
    ImGui::SetNextWindowPos(low);
    ImGui::SetNextWindowSize({std::fmax(high.x - low.x, 1.0f), std::fmax(high.y - low.y, 1.0f)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, units(ui, pane->padding[0], pane->padding[1]));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, rgba(pane->fill, pane->fill ? 255 : 0));
    ImGui::Begin(pane->id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
}

void carom_ui_end_pane(void) {
    ImGui::End();
}

void carom_ui_begin_scroller(const carom_ui *ui, const char *id, float width, float height) {
    ImGui::BeginChild(id, units(ui, width, height));
}

void carom_ui_end_scroller(void) {
    ImGui::EndChild();
}

carom_ui_rows carom_ui_begin_rows(const carom_ui *ui, size_t count) {
    const float pitch = units(ui, ROW_HEIGHT);
    const size_t first = std::min(count, static_cast<size_t>(std::fmax(ImGui::GetScrollY(), 0.0f) / pitch));
    const size_t end = std::min(count, first + 2 + static_cast<size_t>(ImGui::GetWindowHeight() / pitch));
    ImGui::SetCursorPosY(static_cast<float>(first) * pitch);
    return {count, first, end};
}

void carom_ui_end_rows(const carom_ui *ui, carom_ui_rows rows) {
    ImGui::SetCursorPosY(static_cast<float>(rows.count) * units(ui, ROW_HEIGHT));
    ImGui::Dummy({0, 0});
}

void carom_ui_reveal_row(const carom_ui *ui, size_t row) {
    const float pitch = units(ui, ROW_HEIGHT), top = static_cast<float>(row) * pitch;
    const float height = ImGui::GetWindowHeight();
    if (top < ImGui::GetScrollY() || top + pitch > ImGui::GetScrollY() + height) ImGui::SetScrollY(top - height / 2);
}

void carom_ui_begin_numbered_scope(size_t number) {
    ImGui::PushID(static_cast<int>(number));
}

void carom_ui_begin_scope(const char *name) {
    ImGui::PushID(name);
}

void carom_ui_end_scope(void) {
    ImGui::PopID();
}

void carom_ui_begin_group(void) {
    ImGui::BeginGroup();
}

void carom_ui_end_group(void) {
    ImGui::EndGroup();
}

void carom_ui_next_column(const carom_ui *ui) {
    carom_ui_end_group();
    carom_ui_beside(ui, 24);
    carom_ui_begin_group();
}

void carom_ui_beside(const carom_ui *ui, float gap) {
    ImGui::SameLine(0, units(ui, gap));
}

void carom_ui_space(const carom_ui *ui, float width, float height) {
    ImGui::Dummy(units(ui, width, height));
}

void carom_ui_move_to(const carom_ui *ui, float x, float y) {
    ImGui::SetCursorScreenPos(units(ui, x, y));
}

void carom_ui_rule(void) {
    ImGui::Separator();
}

carom_ui_rect carom_ui_room(const carom_ui *ui) {
    return in_points(ui, ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail());
}

carom_ui_rect carom_ui_last_item(const carom_ui *ui) {
    return in_points(ui, ImGui::GetItemRectMin(), ImGui::GetItemRectSize());
}
