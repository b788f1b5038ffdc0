/* Starting ImGui, its look, its input and its frames. */
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

#include <unistd.h>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include "app/window/ui/bridge.hpp"

using namespace bridge;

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

/* Latin, Greek, Cyrillic, Vietnamese, punctuation, arrows and signs, as pairs of first and last. */
const ImWchar LETTERS[] = {0x0020, 0x024F, 0x0370, 0x04FF, 0x1EA0, 0x1EF9, 0x2010,
                           0x203A, 0x2190, 0x2193, 0x2212, 0x221E, 0};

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

void set_sizes(const carom_ui *ui) {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = units(ui, 14, 11);
    style.WindowRounding = units(ui, 9);
    style.WindowBorderSize = 0;
    style.WindowMinSize = {1, 1};
    style.PopupRounding = units(ui, 6);
    style.ItemSpacing = units(ui, 8, 4);
    style.FramePadding = units(ui, 8, (float{CAROM_UI_CONTROL_HEIGHT} - FONTS[CAROM_UI_BODY].points) / 2);
    style.FrameRounding = units(ui, ROUNDING);
    style.ScrollbarSize = units(ui, 10);
    style.GrabMinSize = units(ui, 18);
}

void set_colors() {
    ImVec4 *colors = ImGui::GetStyle().Colors;
    colors[ImGuiCol_Text] = ImColor(rgba(CAROM_COLOR_TEXT));
    colors[ImGuiCol_TextDisabled] = ImColor(rgba(CAROM_COLOR_DIM, 200));
    colors[ImGuiCol_WindowBg] = ImColor(rgba(CAROM_COLOR_DARK, 232));
    colors[ImGuiCol_MenuBarBg] = ImColor(rgba(CAROM_COLOR_DARK));
    colors[ImGuiCol_PopupBg] = ImColor(rgba(CAROM_COLOR_POPUP));
    colors[ImGuiCol_FrameBg] = ImColor(rgba(0x000000, 110));
    colors[ImGuiCol_Border] = colors[ImGuiCol_Separator] = ImColor(rgba(0xffffff, 28));
    colors[ImGuiCol_Header] = colors[ImGuiCol_HeaderHovered] = ImColor(rgba(CAROM_COLOR_ACCENT, 60));
    colors[ImGuiCol_HeaderActive] = ImColor(rgba(CAROM_COLOR_ACCENT, 90));
    colors[ImGuiCol_ScrollbarBg] = colors[ImGuiCol_NavHighlight] = ImColor(rgba(0, 0));
    colors[ImGuiCol_ScrollbarGrab] = ImColor(rgba(0xffffff, 50));
    colors[ImGuiCol_ModalWindowDimBg] = ImColor(rgba(0x000000, 120));
}

/* Ctrl with a letter goes by what is printed on the key. */
void follow_label(int key) {
    const char *label = glfwGetKeyScancode(key) >= 0 ? glfwGetKeyName(key, 0) : nullptr;
    static const char LETTERS_IN_ORDER[] = "acvxyz";
    const char *letter = label && *label ? std::strchr(LETTERS_IN_ORDER, *label) : nullptr;
    if (letter) ImGui::GetIO().KeyMap[ImGuiKey_A + (letter - LETTERS_IN_ORDER)] = key;
}

void hand_over_input(const carom_ui *ui) {
    ImGuiIO &io = ImGui::GetIO();
    io.MousePos = ui->pointer;
    for (int button = 0; button < ImGuiMouseButton_COUNT; button++) {
        io.MouseDown[button] = ui->buttons[button];
    }
    io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
    io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT] || io.KeysDown[GLFW_KEY_RIGHT_SHIFT];
    io.KeyAlt = io.KeysDown[GLFW_KEY_LEFT_ALT];
}

void forget_abandoned_drafts(carom_ui *ui) {
    for (auto draft = ui->drafts.begin(); draft != ui->drafts.end();) {
        draft = draft->second.frame == ImGui::GetFrameCount() ? std::next(draft) : ui->drafts.erase(draft);
    }
}

} // namespace

carom_ui *carom_ui_create(GLFWwindow *window) {
    auto *ui = new (std::nothrow) carom_ui{};
    if (!ui) return nullptr;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().KeyRepeatDelay = 1e6f;              /* the desktop does the repeating */
    ImGui::GetIO().ConfigInputTextCursorBlink = false; /* an idle window draws no frames */
    if (!ImGui_ImplOpenGL3_Init("#version 330 core")) {
        ImGui::DestroyContext();
        delete ui;
        return nullptr;
    }
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    ImGui_ImplGlfw_InitForOpenGL(window, false);
    set_colors();
    ui->map_path = std::getenv("CAROM_UI_MAP");
    return ui;
}

void carom_ui_destroy(carom_ui *ui) {
    if (!ui) return;
    ImGui_ImplGlfw_Shutdown();
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
    delete ui;
}

void carom_ui_feed_key(carom_ui * /*ui*/, int key, bool down) {
    if (key < 0 || key > GLFW_KEY_LAST) return;

    /* Left to itself, ImGui would take Tab to move into a field. */
    const bool modifier = key >= GLFW_KEY_LEFT_SHIFT;
    if (down && !modifier && !carom_ui_wants_keyboard()) return;
    if (down && key < GLFW_KEY_ESCAPE) follow_label(key);
    ImGui::GetIO().KeysDown[key] = down;
    ImGui::GetIO().KeysDownDuration[key] = -1; /* so that a repeat is a press */
}

void carom_ui_feed_character(carom_ui * /*ui*/, uint32_t character) {
    if (carom_ui_wants_keyboard()) ImGui::GetIO().AddInputCharacter(character);
}

void carom_ui_feed_button(carom_ui *ui, int button, bool down) {
    if (button >= 0 && button < ImGuiMouseButton_COUNT) ui->buttons[button] = down;
}

void carom_ui_feed_pointer(carom_ui *ui, float x, float y) {
    ui->pointer = {x, y};
}

void carom_ui_feed_wheel(carom_ui * /*ui*/, float notches) {
    ImGui::GetIO().MouseWheel += notches;
}

void carom_ui_begin_frame(carom_ui *ui, carom_ui_frame frame) {
    /* The two sizes of a window are rounded apart, so their ratio wavers while it is resized. */
    if (std::fabs(frame.units_per_point - ui->units_per_point) > 0.02f ||
        std::fabs(frame.pixels_per_unit - ui->pixels_per_unit) > 0.02f) {
        ui->units_per_point = frame.units_per_point;
        ui->pixels_per_unit = frame.pixels_per_unit;
        load_fonts(ui);
        set_sizes(ui);
    }
    ImGui::GetIO().ConfigFlags = frame.pointer_captured ? ImGuiConfigFlags_NoMouse : ImGuiConfigFlags_None;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    hand_over_input(ui);
    ui->waiting = ui->dialog_shown = false;
    ui->map.clear();
    ImGui::NewFrame();
}

void carom_ui_end_frame(carom_ui *ui) {
    /* ImGui would keep a dialog open that is no longer laid out, and closes no menu on Esc. */
    const bool dialog_open = ImGui::GetTopMostPopupModal() != nullptr;
    const bool menu_open = !dialog_open && GImGui->OpenPopupStack.Size > 0;
    if ((dialog_open && !ui->dialog_shown) || (menu_open && ImGui::IsKeyPressed(GLFW_KEY_ESCAPE))) {
        ImGui::ClosePopupToLevel(0, true);
    }
    if (ui->dialog_shown) GImGui->DimBgRatio = 1; /* a fade would stop part way when the window went idle */
    forget_abandoned_drafts(ui);
    ImGui::Render();
}

void carom_ui_draw(const carom_ui * /*ui*/) {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool carom_ui_wants_pointer(void) {
    return ImGui::GetIO().WantCaptureMouse;
}

bool carom_ui_wants_keyboard(void) {
    const ImGuiContext &context = *GImGui;
    const bool typing = context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
    return typing || context.OpenPopupStack.Size > 0;
}

bool carom_ui_leave_field(void) {
    if (!carom_ui_wants_keyboard() || GImGui->OpenPopupStack.Size > 0) return false;
    ImGui::ClearActiveID();
    return true;
}

bool carom_ui_waiting(const carom_ui *ui) {
    return ui->waiting;
}

carom_ui_rect carom_ui_window(const carom_ui *ui) {
    return in_points(ui, {0, 0}, ImGui::GetIO().DisplaySize);
}

carom_ui_modifiers carom_ui_held_modifiers(void) {
    const ImGuiIO &io = ImGui::GetIO();
    return {io.KeyShift, io.KeyCtrl, io.KeyAlt};
}

/* A line holds the edges, in window units, then the name of the pane or popup and the label, with tabs between. */
void bridge::put_on_map(const carom_ui *ui, const char *label, ImVec2 low, ImVec2 high) {
    if (!ui->map_path || !ImGui::IsRectVisible(low, high)) return;
    for (const float edge : {low.x, low.y, high.x, high.y}) {
        ui->map += std::to_string(std::lround(edge)) + '\t';
    }
    const ImGuiWindow *root = GImGui->CurrentWindow->RootWindow;
    ui->map += std::string(root->Flags & ImGuiWindowFlags_Popup ? "popup" : root->Name) + '\t' + label + '\n';
}

void carom_ui_write_map(const carom_ui *ui, uint64_t events) {
    if (!ui->map_path) return;
    const std::string unfinished = std::string(ui->map_path) + ".part";
    std::FILE *file = std::fopen(unfinished.c_str(), "w");
    if (!file) return;
    std::fprintf(file, "%s\n%s", std::to_string(events).c_str(), ui->map.c_str());
    if (std::fclose(file) == 0) std::rename(unfinished.c_str(), ui->map_path);
}
