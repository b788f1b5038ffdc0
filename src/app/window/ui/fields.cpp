/* Fields for text and for colours. */
#include <cstdio>

#include "app/window/ui/bridge.hpp"
#include "app/window/ui/controls.h"
#include "app/window/ui/popups.h"

using namespace bridge;

namespace {

void decorate(const carom_ui *ui, const carom_ui_field *field, const control &self) {
    ImDrawList *draw = ImGui::GetWindowDrawList();
    const float rounding = units(ui, ROUNDING);
    if (field->stripe) {
        draw->AddRectFilled({self.low.x, self.low.y + rounding / 2},
                            {self.low.x + units(ui, 2), self.high.y - rounding / 2}, rgba(field->stripe));
    }
    if (self.held || self.hovered) {
        draw->AddRect(self.low, self.high, self.held ? rgba(CAROM_COLOR_ACCENT) : rgba(0xffffff, 40), rounding);
    }
    if (!field->suffix || self.held) return;
    const char *shown = *field->text || !field->hint ? field->text : field->hint;
    const float taken = carom_ui_text_width(ui, CAROM_UI_BODY, shown) + 10;
    write_on(ui, inset(ui, self, taken, 6), {CAROM_UI_BODY, CAROM_COLOR_DIM}, 1, field->suffix);
}

/* ImGui does not say that a field was left when a later one takes the keyboard, so the bridge keeps track itself. */
bool hand_over_draft(const carom_ui *ui, const carom_ui_field *field, ImGuiID id, const char *typed, bool changed) {
    if (changed) ui->drafts[id].text = typed;
    const auto draft = ui->drafts.find(id);
    if (draft == ui->drafts.end()) return false;
    if (ImGui::IsItemActive()) {
        draft->second.frame = ImGui::GetFrameCount();
        return false;
    }
    const bool differs = draft->second.text != field->text;
    std::snprintf(field->text, field->capacity, "%s", draft->second.text.c_str());
    ui->drafts.erase(draft);
    return differs;
}

} // namespace

bool carom_ui_text_field(const carom_ui *ui, const carom_ui_field *field) {
    ImGui::PushID(field->label);
    const ImGuiID id = ImGui::GetID("##field");
    const auto draft = ui->drafts.find(id);
    std::string copy = draft == ui->drafts.end() ? field->text : draft->second.text;
    copy.resize(field->capacity);

    if (field->take_focus) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(units(ui, field->width));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {units(ui, 6), ImGui::GetStyle().FramePadding.y});
    const bool changed = ImGui::InputTextWithHint("##field", field->hint, field->live ? field->text : &copy.front(),
                                                  field->capacity, field->live ? 0 : ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar();
    ImGui::PopID();
    decorate(ui, field, last_control(ui, field->label, false));
    return field->live ? changed : hand_over_draft(ui, field, id, copy.c_str(), changed);
}

bool carom_ui_color_field(const carom_ui *ui, const char *label, const char *caption, float width, float *color) {
    const control self = place_control(ui, label, units(ui, width, CAROM_UI_CONTROL_HEIGHT));
    ImGui::GetWindowDrawList()->AddRectFilled(self.low, self.high, ImColor(color[0], color[1], color[2]),
                                              units(ui, ROUNDING));
    const bool bright = color[0] + 2 * color[1] + color[2] > 2;
    if (caption) write_on(ui, self, {CAROM_UI_BODY, bright ? CAROM_COLOR_DARK : CAROM_COLOR_TEXT}, 0.5f, caption);
    if (!carom_ui_begin_dropdown(ui, label, self.clicked)) return false;

    ImGui::SetNextItemWidth(units(ui, 220));
    const bool changed = ImGui::ColorPicker3("##picker", color,
                                             ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                                 ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_DisplayHex);
    carom_ui_end_dropdown();
    return changed;
}
