#include "app/window/ui/popups.h"

#include <imgui_internal.h>

#include "app/window/ui/bridge.hpp"
#include "app/window/ui/canvas.h"

using namespace bridge;

namespace {

const float ICON_ROOM = 24;       /* points */
const float TOOLTIP_DELAY = 0.4f; /* s */

void push_list_style(const carom_ui *ui) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, units(ui, 8, 7));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, units(ui, 10, 7));
}

bool pop_list_style_unless(bool open) {
    if (!open) ImGui::PopStyleVar(2);
    return open;
}

} // namespace

void carom_ui_begin_menu_bar(const carom_ui *ui) {
    const float padding = (units(ui, CAROM_UI_MENU_BAR_HEIGHT) - ImGui::GetFontSize()) / 2;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, padding});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, units(ui, 10, 0));
    ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar();
}

void carom_ui_end_menu_bar(void) {
    ImGui::EndMainMenuBar();
    ImGui::PopStyleVar();
}

bool carom_ui_begin_menu(const carom_ui *ui, const char *label) {
    const bool in_bar = ImGui::GetCurrentWindow()->DC.LayoutType == ImGuiLayoutType_Horizontal;
    const ImVec2 corner = {ImGui::GetCursorScreenPos().x, in_bar ? 0 : ImGui::GetCursorScreenPos().y};
    const float height = in_bar ? units(ui, CAROM_UI_MENU_BAR_HEIGHT) : ImGui::GetFontSize();
    put_on_map(ui, label, corner, {corner.x + ImGui::CalcTextSize(label).x, corner.y + height});

    /* In a menu, its label lines up with those of the items, which leave room for an icon. */
    const float space = ImGui::GetFont()->GetCharAdvance(' ') * ImGui::GetFontSize() / ImGui::GetFont()->FontSize;
    const auto spaces = static_cast<size_t>(in_bar ? 0 : std::round(units(ui, ICON_ROOM) / space));
    push_list_style(ui);
    return pop_list_style_unless(ImGui::BeginMenu((std::string(spaces, ' ') + label).c_str()));
}

bool carom_ui_begin_icon_menu(const carom_ui *ui, const char *label, const char *icon) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    draw_icon_on(ui, {corner, {corner.x, corner.y + ImGui::GetFontSize()}, false, false, false}, 8, CAROM_COLOR_DIM,
                 icon);
    return carom_ui_begin_menu(ui, label);
}

void carom_ui_end_menu(void) {
    ImGui::EndMenu();
    ImGui::PopStyleVar(2);
}

bool carom_ui_begin_dropdown(const carom_ui *ui, const char *id, bool opening) {
    if (opening) ImGui::OpenPopup(id);
    if (!ImGui::IsPopupOpen(id)) return false;

    /* It opens towards the side of the window that has more room. */
    const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax(), window = ImGui::GetIO().DisplaySize;
    const bool upwards = low.y > 0.6f * window.y, leftwards = low.x > 0.7f * window.x;
    const float gap = units(ui, 3), room = upwards ? low.y : window.y - high.y;
    ImGui::SetNextWindowPos({leftwards ? high.x : low.x, upwards ? low.y - gap : high.y + gap}, ImGuiCond_Always,
                            {leftwards ? 1.0f : 0.0f, upwards ? 1.0f : 0.0f});
    ImGui::SetNextWindowSizeConstraints({high.x - low.x, 0}, {window.x, room - 2 * gap});
    push_list_style(ui);
    return pop_list_style_unless(ImGui::BeginPopup(id));
}

bool carom_ui_begin_combo(const carom_ui *ui, const char *label, const char *choice, float width) {
    const control self = place_control(ui, label, units(ui, width, CAROM_UI_CONTROL_HEIGHT));
    ImGui::GetWindowDrawList()->AddRectFilled(self.low, self.high, rgba(0xffffff, self.hovered ? 40 : 22),
                                              units(ui, ROUNDING));
    write_on(ui, inset(ui, self, 7, 20), {CAROM_UI_BODY, CAROM_COLOR_TEXT}, 0, choice);
    draw_icon_on(ui, self, width - 12, CAROM_COLOR_DIM, "M 5 6.5 L 8 9.5 L 11 6.5");
    return carom_ui_begin_dropdown(ui, label, self.clicked);
}

bool carom_ui_begin_context_menu(const carom_ui *ui, const char *id, bool opening) {
    if (opening) ImGui::OpenPopup(id);
    push_list_style(ui);
    return pop_list_style_unless(ImGui::BeginPopup(id));
}

void carom_ui_end_dropdown(void) {
    ImGui::EndPopup();
    ImGui::PopStyleVar(2);
}

void carom_ui_close_dropdown(void) {
    ImGui::CloseCurrentPopup();
}

bool carom_ui_just_opened(void) {
    return ImGui::IsWindowAppearing();
}

bool carom_ui_menu_item(const carom_ui *ui, const carom_ui_item *item) {
    const float key = item->key ? carom_ui_text_width(ui, CAROM_UI_BODY, item->key) + 28 : 8;
    const float width = ICON_ROOM + std::fmin(carom_ui_text_width(ui, CAROM_UI_BODY, item->label), 460.0f) + key + 2;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = {std::fmax(units(ui, width), ImGui::GetContentRegionAvail().x), ImGui::GetFontSize()};
    const ImGuiSelectableFlags flags = item->disabled ? ImGuiSelectableFlags_Disabled : 0;
    ImGui::PushID(item->label);
    const bool chosen = ImGui::Selectable(
        "##item", false, flags | ImGuiSelectableFlags_SpanAvailWidth | ImGuiSelectableFlags_SelectOnRelease,
        {units(ui, width), size.y});
    ImGui::PopID();

    const control self = {corner, {corner.x + size.x, corner.y + size.y}, chosen, false, false};
    const float opacity = item->disabled ? 0.35f : 1;
    put_on_map(ui, item->label, self.low, self.high);
    draw_icon_on(ui, self, 8, carom_ui_faded(item->ticked ? CAROM_COLOR_ACCENT : CAROM_COLOR_DIM, opacity),
                 item->ticked && !item->icon ? "M 3 8.5 L 6.5 12 L 13 4.5" : item->icon);
    write_on(ui, inset(ui, self, ICON_ROOM, key), {CAROM_UI_BODY, carom_ui_faded(CAROM_COLOR_TEXT, opacity)}, 0,
             item->label);
    if (item->key) write_on(ui, self, {CAROM_UI_BODY, carom_ui_faded(CAROM_COLOR_DIM, opacity)}, 1, item->key);
    return chosen;
}

void carom_ui_tooltip(const carom_ui *ui, const char *title, const char *key, const char *text) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
    if (GImGui->HoveredId != 0 && GImGui->HoveredIdNotActiveTimer < TOOLTIP_DELAY) {
        ui->waiting = true;
        return;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, units(ui, 10, 7));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, units(ui, 6));
    ImGui::BeginTooltip();
    ui->waiting |= ImGui::IsWindowAppearing(); /* it spends its first frame being measured */
    carom_ui_text(ui, {CAROM_UI_BODY, CAROM_COLOR_TEXT}, 300, title);
    if (key) {
        carom_ui_beside(ui, 12);
        carom_ui_text(ui, {CAROM_UI_BODY, CAROM_COLOR_ACCENT}, 0, key);
    }
    if (text) carom_ui_text(ui, {CAROM_UI_BODY, CAROM_COLOR_DIM}, 300, text);
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

void carom_ui_begin_dialog(const carom_ui *ui, const char *title, float width) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    if (!ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({std::fmin(units(ui, width), window.x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, units(ui, 18, 16));
    ui->dialog_shown = ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!ui->dialog_shown) ImGui::Begin(title); /* ImGui refuses a popup in a window of no size */
    carom_ui_text(ui, {CAROM_UI_TITLE, CAROM_COLOR_TEXT}, 0, title);
    carom_ui_space(ui, 0, 4);
}

void carom_ui_end_dialog(void) {
    if (ImGui::GetCurrentWindow()->Flags & ImGuiWindowFlags_Popup) {
        ImGui::EndPopup();
    } else {
        ImGui::End();
    }
}

bool carom_ui_enter_pressed(void) {
    return ImGui::IsKeyPressedMap(ImGuiKey_Enter, false) || ImGui::IsKeyPressedMap(ImGuiKey_KeyPadEnter, false);
}

bool carom_ui_escape_pressed(void) {
    return ImGui::IsKeyPressedMap(ImGuiKey_Escape, false);
}
