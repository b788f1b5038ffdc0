#include "app/window/ui.h"

#include <bitset>
#include <cmath>
#include <new>

#include <unistd.h>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

struct carom_ui {
    ImFont *fonts[CAROM_UI_FONT_COUNT];
    float units_per_point, pixels_per_unit;

    /* This version of ImGui only polls the keys, so it would miss a tap that falls between two frames. */
    GLFWkeyfun next_key_callback;
    std::bitset<GLFW_KEY_LAST + 1> down, tapped;
};

namespace {

struct font_choice {
    const char *file;
    float points;
};

const font_choice FONTS[CAROM_UI_FONT_COUNT] = {
    {"/usr/share/fonts/opentype/inter/Inter-Regular.otf", 16},
    {"/usr/share/fonts/opentype/inter/Inter-SemiBold.otf", 14},
    {"/usr/share/fonts/opentype/inter/Inter-SemiBold.otf", 20},
};

/* Latin, Greek, Cyrillic, Vietnamese and punctuation, as pairs of first and last. */
const ImWchar LETTERS[] = {0x0020, 0x024F, 0x0370, 0x04FF, 0x1EA0, 0x1EF9, 0x2010, 0x2027, 0};

const float CONTROL_HEIGHT = 24; /* points */

ImU32 rgba(uint32_t color, uint32_t alpha = 255) {
    return IM_COL32(color >> 16 & 255, color >> 8 & 255, color & 255, alpha);
}

float units(const carom_ui *ui, float points) {
    return std::round(points * ui->units_per_point);
}

ImVec2 units(const carom_ui *ui, float x, float y) {
    return {units(ui, x), units(ui, y)};
}

void load_fonts(carom_ui *ui) {
    ImGuiIO &io = ImGui::GetIO();
    io.Fonts->Clear();
    for (int i = 0; i < CAROM_UI_FONT_COUNT; i++) {
        ImFontConfig config;
        config.OversampleH = 2;
        config.SizePixels = std::round(FONTS[i].points * ui->units_per_point * ui->pixels_per_unit);
        /* ImGui aborts on a font file that it cannot read. */
        ui->fonts[i] = access(FONTS[i].file, R_OK) == 0
                           ? io.Fonts->AddFontFromFileTTF(FONTS[i].file, config.SizePixels, &config, LETTERS)
                           : io.Fonts->AddFontDefault(&config);
    }
    io.FontGlobalScale = 1 / ui->pixels_per_unit;
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

void set_style(const carom_ui *ui) {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = units(ui, 14, 11);
    style.WindowRounding = units(ui, 9);
    style.WindowBorderSize = 0;
    style.WindowMinSize = {1, 1};
    style.ItemSpacing = units(ui, 8, 4);
    style.Colors[ImGuiCol_WindowBg] = ImColor(rgba(0x12161d, 232));
    style.FramePadding = units(ui, 8, (CONTROL_HEIGHT - FONTS[CAROM_UI_BODY].points) / 2);
    style.FrameRounding = units(ui, 5);
    style.ScrollbarSize = units(ui, 9);
    style.Colors[ImGuiCol_FrameBg] = ImColor(rgba(0x000000, 130));
    style.Colors[ImGuiCol_ScrollbarBg] = ImColor(rgba(0, 0));
}

void note_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    auto *ui = static_cast<carom_ui *>(ImGui::GetIO().UserData);
    ui->next_key_callback(window, key, scancode, action, modifiers);
    if (key < 0 || key > GLFW_KEY_LAST) return;
    ui->down[static_cast<size_t>(key)] = action != GLFW_RELEASE;
    if (action == GLFW_PRESS) ui->tapped[static_cast<size_t>(key)] = true;
}

void hand_over_keys(carom_ui *ui) {
    ImGuiIO &io = ImGui::GetIO();
    for (size_t key = 0; key < ui->down.size(); key++) {
        io.KeysDown[key] = ui->down[key] || ui->tapped[key];
    }
    io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
    io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT] || io.KeysDown[GLFW_KEY_RIGHT_SHIFT];
    ui->tapped.reset();
}

/* The space that a control has taken, and what the pointer does to it. */
struct control {
    ImVec2 low, high;
    bool clicked, hovered, held;
};

control place_control(const carom_ui *ui, const char *label, float width) {
    ImGui::PushID(label);
    const bool clicked = ImGui::InvisibleButton("control", {width * ui->units_per_point, units(ui, CONTROL_HEIGHT)});
    ImGui::PopID();
    return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), clicked, ImGui::IsItemHovered(), ImGui::IsItemActive()};
}

/* `align` goes from 0 at the left to 1 at the right. */
void write_on(const carom_ui *ui, const control &on, float align, ImU32 color, const char *text) {
    ImGui::PushFont(ui->fonts[CAROM_UI_SMALL]);
    const ImVec2 size = ImGui::CalcTextSize(text);
    const float margin = units(ui, 9);
    const ImVec2 corner = {on.low.x + margin + align * (on.high.x - on.low.x - 2 * margin - size.x),
                           (on.low.y + on.high.y - size.y) / 2};
    ImGui::PushClipRect(on.low, on.high, true);
    ImGui::GetWindowDrawList()->AddText(corner, color, text);
    ImGui::PopClipRect();
    ImGui::PopFont();
}

} // namespace

carom_ui *carom_ui_create(GLFWwindow *window) {
    auto *ui = new (std::nothrow) carom_ui{};
    if (!ui) return nullptr;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    if (!ImGui_ImplOpenGL3_Init("#version 330 core")) {
        ImGui::DestroyContext();
        delete ui;
        return nullptr;
    }
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    ImGui::GetIO().UserData = ui;
    ui->next_key_callback = glfwSetKeyCallback(window, note_key);
    return ui;
}

void carom_ui_destroy(carom_ui *ui) {
    if (!ui) return;
    ImGui_ImplGlfw_Shutdown();
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
    delete ui;
}

void carom_ui_begin_frame(carom_ui *ui, carom_ui_frame frame) {
    /* The two sizes of a window are rounded apart, so their ratio wavers while it is resized. */
    if (std::fabs(frame.units_per_point - ui->units_per_point) > 0.02f ||
        std::fabs(frame.pixels_per_unit - ui->pixels_per_unit) > 0.02f) {
        ui->units_per_point = frame.units_per_point;
        ui->pixels_per_unit = frame.pixels_per_unit;
        load_fonts(ui);
        set_style(ui);
    }
    ImGui::GetIO().ConfigFlags = frame.pointer_captured ? ImGuiConfigFlags_NoMouse : ImGuiConfigFlags_None;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    hand_over_keys(ui);
    ImGui::NewFrame();
}

void carom_ui_end_frame(void) {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool carom_ui_wants_pointer(void) {
    return ImGui::GetIO().WantCaptureMouse;
}

bool carom_ui_wants_keyboard(void) {
    return ImGui::GetIO().WantTextInput;
}

void carom_ui_begin_panel(const carom_ui *ui, const carom_ui_panel *panel) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const ImVec2 place = {window.x * panel->anchor[0] + units(ui, panel->offset[0]),
                          window.y * panel->anchor[1] + units(ui, panel->offset[1])};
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

void carom_ui_beside(const carom_ui *ui, float gap) {
    ImGui::SameLine(0, units(ui, gap));
}

void carom_ui_space(const carom_ui *ui, float width, float height) {
    ImGui::Dummy(units(ui, width, height));
}

void carom_ui_text(const carom_ui *ui, carom_ui_style style, float wrap_width, const char *text) {
    ImGui::PushFont(ui->fonts[style.font]);
    ImGui::PushStyleColor(ImGuiCol_Text, rgba(style.color));
    ImGui::PushTextWrapPos(wrap_width > 0 ? ImGui::GetCursorPosX() + units(ui, wrap_width) : -1);
    ImGui::TextUnformatted(text);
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
    const ImVec2 size = units(ui, 10, FONTS[style.font].points);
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

bool carom_ui_key_cap(const carom_ui *ui, const carom_ui_key *key) {
    ImGui::PushFont(ui->fonts[CAROM_UI_SMALL]);
    const ImVec2 label = ImGui::CalcTextSize(key->label);
    ImGui::PopFont();
    const ImVec2 caption = ImGui::CalcTextSize(key->caption);
    const ImVec2 cap = {std::fmax(units(ui, 21), label.x + units(ui, 11)), units(ui, 20)};
    const float caption_at = std::fmax(units(ui, key->caption_at), cap.x + units(ui, 7));
    const ImVec2 corner = ImGui::GetCursorScreenPos();

    ImGui::PushID(key->caption);
    const bool clicked = ImGui::InvisibleButton("key", {caption_at + caption.x, cap.y}) && key->clickable;
    const bool hovered = ImGui::IsItemHovered() && key->clickable;
    ImGui::PopID();

    ImDrawList *draw = ImGui::GetWindowDrawList();
    const ImU32 fill = key->lit ? rgba(key->lit) : rgba(0xffffff, hovered ? 80 : 36);
    draw->AddRectFilled(corner, {corner.x + cap.x, corner.y + cap.y}, fill, units(ui, 5));
    draw->AddText(ui->fonts[CAROM_UI_SMALL], label.y,
                  {corner.x + (cap.x - label.x) / 2, corner.y + (cap.y - label.y) / 2},
                  rgba(key->lit ? 0x12161d : 0xf2f5f9), key->label);
    draw->AddText({corner.x + caption_at, corner.y + (cap.y - caption.y) / 2},
                  rgba(hovered || key->lit ? 0xffffff : 0xc3cad5), key->caption);
    return clicked;
}

bool carom_ui_push_button(const carom_ui *ui, const carom_ui_button *button) {
    const control self = place_control(ui, button->label, button->width);
    const bool live = !button->disabled;
    const bool filled = button->fill && live;
    const float rounding = units(ui, 5);
    ImDrawList *draw = ImGui::GetWindowDrawList();
    draw->AddRectFilled(self.low, self.high, filled ? rgba(button->fill) : rgba(0xffffff, live ? 26 : 10), rounding);
    if (self.hovered && live) draw->AddRectFilled(self.low, self.high, rgba(0xffffff, self.held ? 20 : 40), rounding);
    if (button->ringed) draw->AddRect(self.low, self.high, rgba(0xffffff), rounding, 0, units(ui, 2.5f));
    write_on(ui, self, 0.5f, filled ? rgba(0x12161d) : rgba(0xf2f5f9, live ? 235 : 80), button->label);
    return self.clicked && live;
}

bool carom_ui_slider(const carom_ui *ui, const char *label, const char *value, float width, float *fraction) {
    const control self = place_control(ui, label, width);
    const float length = self.high.x - self.low.x, before = *fraction;
    if (self.held && ImGui::IsMousePosValid()) {
        *fraction = std::fmin(std::fmax((ImGui::GetIO().MousePos.x - self.low.x) / length, 0.0f), 1.0f);
    }
    const float knob = units(ui, 4), end = self.low.x + knob + *fraction * (length - knob);
    ImDrawList *draw = ImGui::GetWindowDrawList();
    draw->AddRectFilled(self.low, self.high, rgba(0xffffff, self.hovered || self.held ? 36 : 20), units(ui, 5));
    draw->AddRectFilled(self.low, {end, self.high.y}, rgba(0x6cb8ff, 70), units(ui, 5), ImDrawFlags_RoundCornersLeft);
    draw->AddRectFilled({end - knob, self.low.y}, {end, self.high.y}, rgba(0x6cb8ff, 190), knob / 2);
    write_on(ui, self, 0, rgba(0xf2f5f9), label);
    write_on(ui, self, 1, rgba(0xffffff), value);
    return *fraction != before;
}

bool carom_ui_text_field(const carom_ui *ui, const char *label, float width, char *text, size_t capacity,
                         bool confirmed) {
    ImGui::PushID(label);
    ImGui::SetNextItemWidth(units(ui, width));
    const bool changed = ImGui::InputText("##field", text, capacity, confirmed ? ImGuiInputTextFlags_AutoSelectAll : 0);
    ImGui::PopID();
    return confirmed ? ImGui::IsItemDeactivatedAfterEdit() : changed;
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

void carom_ui_crosshair(const carom_ui *ui) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const ImVec2 center = {window.x / 2, window.y / 2};
    ImDrawList *draw = ImGui::GetBackgroundDrawList();
    draw->AddCircle(center, units(ui, 6), rgba(0x000000, 110), 24, units(ui, 4));
    draw->AddCircle(center, units(ui, 6), rgba(0xffffff), 24, units(ui, 2));
}
