/* Buttons, sliders, tick boxes and rows. */
#include "app/window/ui/controls.h"

#include "app/window/ui/bridge.hpp"
#include "app/window/ui/canvas.h"

using namespace bridge;

namespace {

const float MARGIN = 9, ICON_ROOM = 20; /* points */
const char *const TICK = "M 4 8.5 L 7 11.5 L 12 5";
const char *const DASH = "M 4 8 L 12 8";
const char *const FOLDED = "M 6 4 L 10 8 L 6 12";
const char *const UNFOLDED = "M 4 6 L 8 10 L 12 6";

void fill(const carom_ui *ui, const control &self, ImU32 color) {
    ImGui::GetWindowDrawList()->AddRectFilled(self.low, self.high, color, units(ui, ROUNDING));
}

ImVec2 control_size(const carom_ui *ui, float width) {
    return {width * ui->units_per_point, units(ui, CAROM_UI_CONTROL_HEIGHT)};
}

} // namespace

control bridge::last_control(const carom_ui *ui, const char *label, bool clicked) {
    put_on_map(ui, label, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), clicked, ImGui::IsItemHovered(), ImGui::IsItemActive()};
}

control bridge::place_control(const carom_ui *ui, const char *label, ImVec2 size) {
    ImGui::PushID(label);
    const bool clicked = ImGui::InvisibleButton("control", {std::fmax(size.x, 1.0f), std::fmax(size.y, 1.0f)});
    ImGui::PopID();
    return last_control(ui, label, clicked);
}

control bridge::inset(const carom_ui *ui, control whole, float left, float right) {
    whole.low.x += units(ui, left);
    whole.high.x -= units(ui, right);
    return whole;
}

void bridge::draw_icon_on(const carom_ui *ui, const control &on, float from_left, uint32_t color, const char *icon) {
    const float scale = ui->units_per_point;
    if (icon) carom_ui_draw_icon(ui, icon, xy(on.low.x / scale + from_left, (on.low.y + on.high.y) / 2 / scale), color);
}

static float cap_width(const carom_ui *ui, const carom_ui_key *key) {
    return std::fmax(21.0f, carom_ui_text_width(ui, CAROM_UI_SMALL, key->label) + 11);
}

static float caption_place(const carom_ui *ui, const carom_ui_key *key) {
    return std::fmax(key->caption_at, cap_width(ui, key) + 7);
}

float carom_ui_key_cap_width(const carom_ui *ui, const carom_ui_key *key) {
    return caption_place(ui, key) + carom_ui_text_width(ui, CAROM_UI_BODY, key->caption);
}

bool carom_ui_key_cap(const carom_ui *ui, const carom_ui_key *key) {
    ImGui::PushFont(ui->fonts[CAROM_UI_SMALL]);
    const ImVec2 label = ImGui::CalcTextSize(key->label);
    ImGui::PopFont();
    const ImVec2 caption = ImGui::CalcTextSize(key->caption);
    const ImVec2 cap = units(ui, cap_width(ui, key), 20);
    const float caption_at = units(ui, caption_place(ui, key));
    const ImVec2 corner = ImGui::GetCursorScreenPos();

    const control self = place_control(ui, key->caption, {caption_at + caption.x, cap.y});
    const bool hovered = self.hovered && key->clickable;

    ImDrawList *draw = ImGui::GetWindowDrawList();
    const ImU32 color = key->lit ? rgba(key->lit) : rgba(0xffffff, hovered ? 80 : 36);
    draw->AddRectFilled(corner, {corner.x + cap.x, corner.y + cap.y}, color, units(ui, 5));
    draw->AddText(ui->fonts[CAROM_UI_SMALL], label.y,
                  {corner.x + (cap.x - label.x) / 2, corner.y + (cap.y - label.y) / 2},
                  rgba(key->lit ? CAROM_COLOR_DARK : CAROM_COLOR_TEXT), key->label);
    draw->AddText({corner.x + caption_at, corner.y + (cap.y - caption.y) / 2},
                  rgba(hovered || key->lit ? 0xffffff : 0xc3cad5), key->caption);
    return self.clicked && key->clickable;
}

float carom_ui_button_width(const carom_ui *ui, const carom_ui_button *button) {
    if (button->width > 0) return button->width;
    if (button->icon_only) return CAROM_UI_CONTROL_HEIGHT + 4;
    return std::ceil(carom_ui_text_width(ui, CAROM_UI_SMALL, button->label)) + 2 * MARGIN +
           (button->icon ? ICON_ROOM - 2 : 0);
}

bool carom_ui_push_button(const carom_ui *ui, const carom_ui_button *button) {
    const float width = carom_ui_button_width(ui, button);
    const control self = place_control(ui, button->label, control_size(ui, width));
    const bool live = !button->disabled;
    const bool filled = button->fill && live;
    if (filled || !button->flat) fill(ui, self, filled ? rgba(button->fill) : rgba(0xffffff, live ? 26 : 10));
    if (self.hovered && live) fill(ui, self, rgba(0xffffff, self.held ? 20 : 40));
    if (button->ringed) {
        ImGui::GetWindowDrawList()->AddRect(self.low, self.high, rgba(0xffffff), units(ui, ROUNDING), 0,
                                            units(ui, 2.5f));
    }
    const uint32_t ink = filled ? uint32_t{CAROM_COLOR_DARK} : carom_ui_faded(CAROM_COLOR_TEXT, live ? 0.92f : 0.3f);
    draw_icon_on(ui, self, button->icon_only ? width / 2 : 14, ink, button->icon);
    if (!button->icon_only) {
        write_on(ui, inset(ui, self, button->icon ? ICON_ROOM : 2, 2), {CAROM_UI_SMALL, ink}, 0.5f, button->label);
    }
    return self.clicked && live;
}

bool carom_ui_picture_card(const carom_ui *ui, const carom_ui_card *card) {
    const float height = card->height + float{CAROM_UI_CONTROL_HEIGHT};
    const control self = place_control(ui, card->label, units(ui, card->width, height));
    control caption = self;
    caption.low.y += units(ui, card->height);
    ImDrawList *draw = ImGui::GetWindowDrawList();
    const float rounding = units(ui, ROUNDING);
    fill(ui, self, rgba(0xffffff, self.hovered ? 50 : 22));
    if (card->texture) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui keeps a texture's name in a pointer
        ImTextureID texture = reinterpret_cast<ImTextureID>(uintptr_t{card->texture});
        draw->AddImageRounded(texture, self.low, {self.high.x, caption.low.y}, {0, 1}, {1, 0}, rgba(0xffffff), rounding,
                              ImDrawFlags_RoundCornersTop);
    }
    if (self.hovered) draw->AddRect(self.low, self.high, rgba(CAROM_COLOR_ACCENT), rounding, 0, units(ui, 2));
    write_on(ui, inset(ui, caption, 4, 4), {CAROM_UI_SMALL, CAROM_COLOR_TEXT}, 0.5f, card->label);
    return self.clicked;
}

bool carom_ui_slider(const carom_ui *ui, const char *label, const char *value, float width, float *fraction) {
    const control self = place_control(ui, label, control_size(ui, width));
    const float length = self.high.x - self.low.x, before = *fraction;
    if (self.held && ImGui::IsMousePosValid()) {
        *fraction = std::fmin(std::fmax((ImGui::GetIO().MousePos.x - self.low.x) / length, 0.0f), 1.0f);
    }
    const float knob = units(ui, 4), end = self.low.x + knob + *fraction * (length - knob);
    ImDrawList *draw = ImGui::GetWindowDrawList();
    draw->AddRectFilled(self.low, self.high, rgba(0xffffff, self.hovered || self.held ? 36 : 20), units(ui, 5));
    draw->AddRectFilled(self.low, {end, self.high.y}, rgba(CAROM_COLOR_ACCENT, 70), units(ui, 5),
                        ImDrawFlags_RoundCornersLeft);
    draw->AddRectFilled({end - knob, self.low.y}, {end, self.high.y}, rgba(CAROM_COLOR_ACCENT, 190), knob / 2);
    write_on(ui, inset(ui, self, MARGIN, MARGIN), {CAROM_UI_SMALL, CAROM_COLOR_TEXT}, 0, label);
    write_on(ui, inset(ui, self, MARGIN, MARGIN), {CAROM_UI_SMALL, 0xffffff}, 1, value);
    return *fraction != before;
}

bool carom_ui_tick_box(const carom_ui *ui, const char *label, const char *caption, carom_ui_tick tick) {
    const float box_room = CAROM_UI_CONTROL_HEIGHT;
    const float width = box_room + carom_ui_text_width(ui, CAROM_UI_BODY, caption);
    const control self = place_control(ui, label, control_size(ui, width));
    control box = self;
    box.low.y += units(ui, 3);
    box.high = {box.low.x + units(ui, 18), box.low.y + units(ui, 18)};
    fill(ui, box, tick == CAROM_UI_UNTICKED ? rgba(0xffffff, self.hovered ? 60 : 34) : rgba(CAROM_COLOR_ACCENT));
    if (tick != CAROM_UI_UNTICKED) draw_icon_on(ui, box, 9, CAROM_COLOR_DARK, tick == CAROM_UI_TICKED ? TICK : DASH);
    write_on(ui, inset(ui, self, box_room, 0), {CAROM_UI_BODY, CAROM_COLOR_DIM}, 0, caption);
    return self.clicked;
}

bool carom_ui_section(const carom_ui *ui, const char *label, bool starts_open) {
    const control self = place_control(ui, label, control_size(ui, carom_ui_room(ui).width));
    bool &open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(label), starts_open);
    if (self.clicked) open = !open;
    fill(ui, self, rgba(0xffffff, self.hovered ? 28 : 14));
    draw_icon_on(ui, self, 12, CAROM_COLOR_DIM, open ? UNFOLDED : FOLDED);
    write_on(ui, inset(ui, self, 24, 4), {CAROM_UI_SMALL, CAROM_COLOR_TEXT}, 0, label);
    return open;
}

carom_ui_click carom_ui_list_row(const carom_ui *ui, const carom_ui_row *row) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const control self = place_control(ui, row->label, {ImGui::GetContentRegionAvail().x, units(ui, ROW_HEIGHT)});
    ImGui::PopStyleVar();
    if (row->selected) fill(ui, self, rgba(CAROM_COLOR_ACCENT, 70));
    if (self.hovered) fill(ui, self, rgba(0xffffff, 18));

    const float detail = row->detail ? carom_ui_text_width(ui, CAROM_UI_BODY, row->detail) + MARGIN : 0;
    draw_icon_on(ui, self, row->indent + 12, row->icon_color ? row->icon_color : uint32_t{CAROM_COLOR_DIM}, row->icon);
    write_on(ui, inset(ui, self, row->indent + 6 + (row->icon ? ICON_ROOM : 0), detail + 6),
             {CAROM_UI_BODY, CAROM_COLOR_TEXT}, 0, row->label);
    if (row->detail) write_on(ui, inset(ui, self, 0, 6), {CAROM_UI_BODY, CAROM_COLOR_DIM}, 1, row->detail);

    if (!ImGui::IsItemClicked()) return CAROM_UI_UNCLICKED;
    return ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) ? CAROM_UI_DOUBLE_CLICKED : CAROM_UI_CLICKED;
}

bool carom_ui_last_item_hovered(void) {
    return ImGui::IsItemHovered();
}

carom_ui_scrub carom_ui_scrub_label(const carom_ui *ui, const char *label, float width) {
    const control self = place_control(ui, label, control_size(ui, width));
    const bool lit = self.hovered || self.held;
    if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    write_on(ui, self, {CAROM_UI_BODY, lit ? CAROM_COLOR_TEXT : CAROM_COLOR_DIM}, 0, label);
    return {ImGui::IsItemActivated(), self.held, ImGui::GetMouseDragDelta().x / ui->units_per_point};
}

bool carom_ui_control_held(void) {
    return ImGui::IsAnyItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
}
