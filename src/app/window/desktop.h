/* The GLFW window: its OpenGL context, its sizes, and its events, which go to a carom_input and to ImGui. */
#ifndef CAROM_WINDOW_DESKTOP_H
#define CAROM_WINDOW_DESKTOP_H

#include "app/window/sandbox/input/events.h"
#include "app/window/sandbox/input/input.h"
#include "app/window/sandbox/viewport.h"
#include "app/window/ui.h"

/* The size that a window opens with, on an ordinary screen with room for it. */
#define CAROM_FIRST_VIEWPORT ((carom_viewport){1280, 720, 1280, 720, .content_scale = 1})

typedef struct carom_desktop {
    struct GLFWwindow *window;
    carom_input_queue queue;
    uint64_t transitions; /* presses and releases handed out so far */
    carom_input input;
    bool may_look; /* whether the right button would capture the pointer; kept up to date by the owner */
    bool stirred;  /* set by every event, and cleared by the owner */
    bool look_button, holding_pointer; /* either captures the pointer */
    bool away; /* the window lost the focus while it held the pointer, and has not been clicked since */
    char title[320];
    carom_heap heap;
    CAROM_ARRAY(char *) dropped; /* paths */
} carom_desktop;

/* Makes the context current. The desktop must not be moved afterwards. */
bool carom_desktop_open(carom_desktop *desktop, carom_error *error);
void carom_desktop_close(carom_desktop *desktop);

/* Hands out the next batch of events. */
void carom_desktop_dispatch(carom_desktop *desktop, carom_ui *ui);

/* Captures the pointer with no button held, or lets it go. */
void carom_desktop_hold_pointer(carom_desktop *desktop, bool hold);

void carom_desktop_forget_drops(carom_desktop *desktop);
carom_viewport carom_desktop_viewport(const carom_desktop *desktop);
void carom_desktop_set_title(carom_desktop *desktop, const char *title);

#endif
