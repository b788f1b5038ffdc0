#include "app/window/desktop.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <GLFW/glfw3.h>

#include <cglm/struct/vec3.h>

#include "base/error.h"

static carom_desktop *stir(GLFWwindow *window) {
    carom_desktop *desktop = glfwGetWindowUserPointer(window);
    desktop->stirred = true;
    return desktop;
}

static const char *read_key(int key) {
    return glfwGetKeyScancode(key) >= 0 ? glfwGetKeyName(key, 0) : NULL;
}

static void capture_as_asked(carom_desktop *desktop) {
    const bool looking = desktop->look_button || desktop->holding_pointer;
    if (looking == desktop->input.looking) return;
    carom_input_look_button(&desktop->input, looking);
    glfwSetInputMode(desktop->window, GLFW_CURSOR, looking ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    carom_input_queue_drop_movements(&desktop->queue); /* they are measured from another origin */

    /* GLFW puts the pointer back where it was when the press was handled, which may be well past where it was made. */
    const vec2s pressed_at = desktop->input.pending.pointer;
    if (!looking) glfwSetCursorPos(desktop->window, pressed_at.x, pressed_at.y);
}

void carom_desktop_hold_pointer(carom_desktop *desktop, bool hold) {
    desktop->away &= hold;
    desktop->holding_pointer = hold && !desktop->away;
    capture_as_asked(desktop);
}

static void handle_key(carom_desktop *desktop, carom_ui *ui, const carom_input_event *event) {
    /* GLFW does not say when the layout changes. */
    if (event->state == GLFW_PRESS) desktop->input.keymap = carom_keymap_for_layout(read_key);
    carom_input_key(&desktop->input, event->code, event->state, event->modifiers);
    carom_ui_feed_key(ui, event->code, event->state != GLFW_RELEASE);
}

static void handle_button(carom_desktop *desktop, carom_ui *ui, int button, bool down) {
    if (button == GLFW_MOUSE_BUTTON_LEFT) carom_input_drag_button(&desktop->input, down);
    if (button == GLFW_MOUSE_BUTTON_RIGHT) {
        desktop->look_button = down && desktop->may_look;
        carom_input_menu_button(&desktop->input, down);
    }
    if (down) desktop->away = false;
    capture_as_asked(desktop);
    carom_ui_feed_button(ui, button, down && !desktop->input.looking);
}

static void handle(carom_desktop *desktop, carom_ui *ui, const carom_input_event *event) {
    switch (event->type) {
    case CAROM_INPUT_KEY:
        handle_key(desktop, ui, event);
        break;
    case CAROM_INPUT_BUTTON:
        handle_button(desktop, ui, event->code, event->state == GLFW_PRESS);
        break;
    case CAROM_INPUT_CHARACTER:
        carom_ui_feed_character(ui, (uint32_t)event->code);
        break;
    case CAROM_INPUT_POINTER:
        carom_input_pointer(&desktop->input, event->x, event->y);
        break;
    case CAROM_INPUT_WHEEL:
        carom_input_wheel(&desktop->input, event->y);
        carom_ui_feed_wheel(ui, (float)event->y);
        break;
    }
}

static bool is_file_shortcut(const carom_desktop *desktop, const carom_input_event *event) {
    if (event->type != CAROM_INPUT_KEY || event->state != GLFW_PRESS) return false;
    const carom_action action = carom_keymap_action(&desktop->input.keymap, event->code, event->modifiers);
    return action == CAROM_ACTION_SAVE || action == CAROM_ACTION_OPEN || action == CAROM_ACTION_NEW ||
           action == CAROM_ACTION_QUIT;
}

void carom_desktop_dispatch(carom_desktop *desktop, carom_ui *ui) {
    desktop->input.typing = carom_ui_wants_keyboard();
    size_t count = 0;
    const carom_input_event *events = carom_input_queue_take(&desktop->queue, desktop->input.typing, &count);

    /* What has been typed goes into the design first, so that it is saved too. */
    if (count == 1 && is_file_shortcut(desktop, events) && carom_ui_leave_field()) {
        carom_input_queue_put_back(&desktop->queue);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        desktop->transitions += carom_input_is_transition(&events[i]);
        handle(desktop, ui, &events[i]);
    }
    carom_ui_feed_pointer(ui, desktop->input.pending.pointer.x, desktop->input.pending.pointer.y);
}

static void enqueue(GLFWwindow *window, carom_input_event event) {
    carom_input_queue_push(&stir(window)->queue, event);
}

static void on_key(GLFWwindow *window, int key, int scancode, int state, int modifiers) {
    (void)scancode;
    enqueue(window, (carom_input_event){CAROM_INPUT_KEY, .code = key, .state = state, .modifiers = modifiers});
}

static void on_character(GLFWwindow *window, unsigned character) {
    enqueue(window, (carom_input_event){CAROM_INPUT_CHARACTER, .code = (int)character});
}

static void on_button(GLFWwindow *window, int button, int state, int modifiers) {
    enqueue(window, (carom_input_event){CAROM_INPUT_BUTTON, .code = button, .state = state, .modifiers = modifiers});
}

static void on_pointer(GLFWwindow *window, double x, double y) {
    enqueue(window, (carom_input_event){CAROM_INPUT_POINTER, .x = x, .y = y});
}

static void on_wheel(GLFWwindow *window, double across, double notches) {
    enqueue(window, (carom_input_event){CAROM_INPUT_WHEEL, .x = across, .y = notches});
}

/* GLFW follows a loss of focus with a release of every key and button that is down. */
static void on_focus(GLFWwindow *window, int focused) {
    carom_desktop *desktop = stir(window);
    if (focused) return;
    desktop->away = desktop->holding_pointer;
    desktop->look_button = desktop->holding_pointer = false;
    capture_as_asked(desktop);
    carom_input_lose_focus(&desktop->input);
}

/* The files are loaded later, because the program that they came from is kept waiting until this returns. */
static void on_drop(GLFWwindow *window, int count, const char **paths) {
    carom_desktop *desktop = stir(window);
    for (int i = 0; i < count; i++) {
        char *path = strdup(paths[i]);
        if (path && !carom_add_item(&desktop->heap, &desktop->dropped, path)) free(path);
    }
}

void carom_desktop_forget_drops(carom_desktop *desktop) {
    for (size_t i = 0; i < desktop->dropped.count; i++) {
        free(desktop->dropped.items[i]);
    }
    carom_free(&desktop->heap, &desktop->dropped);
}

static void on_refresh(GLFWwindow *window) {
    stir(window);
}

static void set_callbacks(carom_desktop *desktop) {
    GLFWwindow *window = desktop->window;
    glfwSetWindowUserPointer(window, desktop);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetCursorPosCallback(window, on_pointer);
    glfwSetScrollCallback(window, on_wheel);
    glfwSetWindowFocusCallback(window, on_focus);
    glfwSetDropCallback(window, on_drop);
    glfwSetWindowRefreshCallback(window, on_refresh);
}

static void shrink_to_screen(GLFWwindow *window) {
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    if (!monitor) return;
    int width = 0, height = 0, room_across = 0, room_down = 0;
    glfwGetWindowSize(window, &width, &height);
    glfwGetMonitorWorkarea(monitor, NULL, NULL, &room_across, &room_down);
    const float fit = glm_min((float)room_across / (float)width, (float)room_down / (float)height);
    if (fit > 0 && fit < 1) glfwSetWindowSize(window, (int)(fit * (float)width), (int)(fit * (float)height));
}

static GLFWwindow *create_window(void) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0); /* the renderer has its own */
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "carom");
    return glfwCreateWindow(CAROM_FIRST_VIEWPORT.width, CAROM_FIRST_VIEWPORT.height, "carom", NULL, NULL);
}

static bool fail_to_open(carom_error *error, const char *what) {
    const char *cause = NULL;
    glfwGetError(&cause);
    carom_set_error(error, CAROM_ERROR_SYSTEM,
                    "%s (%s). Without a window, `carom run` simulates a scene and `carom render` draws it to a PNG",
                    what, cause ? cause : "no cause was given");
    glfwTerminate();
    return false;
}

bool carom_desktop_open(carom_desktop *desktop, carom_error *error) {
    *desktop = (carom_desktop){0};
    if (!glfwInit()) return fail_to_open(error, "there is no display");
    desktop->window = create_window();
    if (!desktop->window) return fail_to_open(error, "cannot open a window with OpenGL 3.3");

    set_callbacks(desktop);
    shrink_to_screen(desktop->window);
    glfwShowWindow(desktop->window);
    glfwMakeContextCurrent(desktop->window);
    glfwSwapInterval(1);

    double x = 0, y = 0;
    glfwGetCursorPos(desktop->window, &x, &y);
    carom_input_pointer(&desktop->input, x, y);
    desktop->input.keymap = carom_keymap_for_layout(read_key);
    return true;
}

void carom_desktop_close(carom_desktop *desktop) {
    carom_desktop_forget_drops(desktop);
    carom_input_queue_free(&desktop->queue);
    glfwDestroyWindow(desktop->window);
    glfwTerminate();
    desktop->window = NULL;
}

carom_viewport carom_desktop_viewport(const carom_desktop *desktop) {
    /* Some window managers hide the windows of other workspaces without calling them iconified. */
    const bool hidden = !glfwGetWindowAttrib(desktop->window, GLFW_VISIBLE);
    carom_viewport viewport = {.minimised = hidden || glfwGetWindowAttrib(desktop->window, GLFW_ICONIFIED)};
    glfwGetWindowSize(desktop->window, &viewport.width, &viewport.height);
    glfwGetFramebufferSize(desktop->window, &viewport.pixel_width, &viewport.pixel_height);
    glfwGetWindowContentScale(desktop->window, &viewport.content_scale, NULL);
    viewport.content_scale = viewport.content_scale > 0 ? glm_clamp(viewport.content_scale, 0.5f, 8) : 1;
    return viewport;
}

void carom_desktop_set_title(carom_desktop *desktop, const char *title) {
    if (strcmp(title, desktop->title) == 0) return;
    snprintf(desktop->title, sizeof desktop->title, "%s", title);
    glfwSetWindowTitle(desktop->window, desktop->title);
}
