/* `carom [FILE]`: the main loop. Each frame takes input, then zero or more fixed steps, and then draws. */
#include <stdio.h>

#include <GLFW/glfw3.h>

#include "app/window/desktop.h"
#include "app/window/markers.h"
#include "app/window/overlay.h"
#include "base/error.h"
#include "model/io/path.h"

static const double IDLE_WAIT = 0.25; /* s between looks at a window in which nothing happens */
enum { SETTLING_FRAMES = 3 };         /* ImGui sizes a panel by the frame before */

typedef struct window {
    carom_sandbox sandbox;
    carom_desktop desktop;
    carom_renderer *renderer;
    carom_ui *ui;
    const carom_model *launcher_model; /* NULL if it could not be loaded */
    double last_frame;                 /* s, on GLFW's clock */
    int frames_wanted;                 /* before the picture has nothing new to show */
} window;

static void load_drops(window *app) {
    carom_desktop *desktop = &app->desktop;
    app->sandbox.pointer = desktop->input.pending.pointer;
    for (size_t i = 0; i < desktop->dropped.count; i++) {
        carom_sandbox_drop(&app->sandbox, desktop->dropped.items[i]);
        app->last_frame = glfwGetTime(); /* the scene need not catch up with the time that loading took */
    }
    carom_desktop_forget_drops(desktop);
}

static carom_render_options render_options(const window *app) {
    const carom_display *display = &app->sandbox.display;
    return (carom_render_options){
        .volumes = display->hide_volumes ? 0 : display->volume_kind,
        .wireframe = display->wireframe,
        .hide_textures = display->hide_textures,
        .flashlight = display->flashlight,
        .tint_sleeping = display->markers[CAROM_MARKER_SLEEP],
        .late_overlaps = true,
        .held_model = app->sandbox.launcher.raised > 0 ? app->launcher_model : NULL,
        .held_pose = carom_launcher_pose(&app->sandbox.launcher),
        .lag = 1 - carom_sandbox_blend(&app->sandbox),
    };
}

static void draw_scene(window *app) {
    carom_sandbox *sandbox = &app->sandbox;
    const carom_render_options options = render_options(app);
    carom_renderer_set_options(app->renderer, &options);
    carom_renderer_resize(app->renderer, sandbox->viewport.pixel_width, sandbox->viewport.pixel_height);
    carom_markers_draw(sandbox, app->renderer);
    if (!carom_scene_render(app->renderer, sandbox->scene, &sandbox->flight.camera)) {
        carom_messages_post(&sandbox->messages, CAROM_SEVERITY_ERROR, "%s",
                            carom_renderer_error(app->renderer)->message);
    }
}

static void show_title(window *app) {
    char title[sizeof app->desktop.title];
    snprintf(title, sizeof title, "%s (%s) - carom", app->sandbox.name, app->sandbox.running ? "running" : "paused");
    carom_desktop_set_title(&app->desktop, title);
}

static carom_intent take_intent(window *app) {
    carom_intent intent = carom_input_take(&app->desktop.input);
    if (carom_ui_wants_pointer()) {
        intent.grabbed = false;
        intent.zoom = 0;
    }
    app->desktop.input.typing = carom_ui_wants_keyboard();
    return intent;
}

static bool in_motion(const carom_sandbox *sandbox, const carom_intent *intent) {
    return sandbox->running || sandbox->launcher.raised > 0 || glms_vec3_norm2(intent->fly) > 0;
}

static void show_frame(window *app, double elapsed) {
    carom_sandbox *sandbox = &app->sandbox;
    const double began = glfwGetTime();
    const carom_ui_frame frame = {
        .units_per_point = carom_viewport_units_per_point(&sandbox->viewport),
        .pixels_per_unit = carom_viewport_pixels_per_unit(&sandbox->viewport),
        .pointer_captured = app->desktop.input.looking,
    };
    carom_ui_begin_frame(app->ui, frame);
    const carom_intent intent = take_intent(app);
    carom_sandbox_update(sandbox, &intent, elapsed);

    draw_scene(app);
    carom_overlay_show(&(carom_overlay){app->ui, sandbox, app->renderer, &app->desktop.input});
    carom_ui_end_frame();
    glfwSwapBuffers(app->desktop.window);

    carom_sandbox_record_frame(sandbox, glfwGetTime() - began);
    app->frames_wanted = in_motion(sandbox, &intent) ? SETTLING_FRAMES : app->frames_wanted - 1;
}

/* Handles events, and returns the seconds since the last frame. While there is nothing new to show it sleeps until
 * there is, and that time does not count. */
static double await_events(window *app) {
    const bool idle = app->frames_wanted <= 0 || !carom_viewport_visible(&app->sandbox.viewport);
    if (idle) {
        glfwWaitEventsTimeout(IDLE_WAIT);
    } else {
        glfwPollEvents();
    }
    const double now = glfwGetTime();
    const double elapsed = now - app->last_frame;
    app->last_frame = now;

    const carom_viewport before = app->sandbox.viewport;
    const size_t messages_before = app->sandbox.messages.count;
    app->sandbox.viewport = carom_desktop_viewport(&app->desktop);
    carom_messages_age(&app->sandbox.messages, elapsed);
    if (app->desktop.stirred || !carom_viewport_equal(&before, &app->sandbox.viewport) ||
        app->sandbox.messages.count != messages_before) {
        app->frames_wanted = SETTLING_FRAMES;
    }
    app->desktop.stirred = false;
    return idle ? fmin(elapsed, 1.0 / 60) : elapsed;
}

static void run_loop(window *app) {
    app->last_frame = glfwGetTime();
    app->frames_wanted = SETTLING_FRAMES;
    while (!app->sandbox.quitting && !carom_interrupted() && !glfwWindowShouldClose(app->desktop.window)) {
        const double elapsed = await_events(app);
        load_drops(app);
        if (!carom_viewport_visible(&app->sandbox.viewport)) {
            const carom_intent intent = carom_input_take(&app->desktop.input);
            carom_sandbox_update(&app->sandbox, &intent, elapsed);
        } else if (app->frames_wanted > 0) {
            show_frame(app, elapsed);
        }
        show_title(app);
    }
}

static void load_launcher_model(window *app) {
    char path[CAROM_PATH_CAPACITY];
    carom_error error;
    if (carom_find_asset("models/launcher.glb", path, &error)) {
        app->launcher_model = carom_model_load(path, NULL, &error);
    }
    if (!app->launcher_model) carom_messages_post(&app->sandbox.messages, CAROM_SEVERITY_WARNING, "%s", error.message);
}

static bool show_sandbox(window *app, carom_error *error) {
    if (!carom_desktop_open(&app->desktop, error)) return false;
    app->renderer = carom_renderer_create(&(carom_renderer_desc){.loader = glfwGetProcAddress}, error);
    app->ui = app->renderer ? carom_ui_create(app->desktop.window) : NULL;
    if (app->renderer && !app->ui) carom_set_error(error, CAROM_ERROR_SYSTEM, "cannot start Dear ImGui");

    const bool ready = app->ui != NULL;
    if (ready) {
        load_launcher_model(app);
        carom_catch_interruptions();
        run_loop(app);
    }
    carom_ui_destroy(app->ui);
    carom_renderer_destroy(app->renderer);
    carom_model_release(app->launcher_model);
    carom_desktop_close(&app->desktop);
    return ready;
}

static bool open_window(const char *file, const char *report, carom_error *error) {
    char demo[CAROM_PATH_CAPACITY];
    if (report && !carom_check_output(report, error)) return false;
    if (!file && !carom_find_asset("demo.json", demo, error)) return false;

    window app = {0};
    if (!carom_sandbox_open(&app.sandbox, file ? file : demo, CAROM_FIRST_VIEWPORT, error)) return false;
    const bool done = show_sandbox(&app, error) &&
                      (!report || carom_report_write(&app.sandbox.report, app.sandbox.scene, report, error));
    carom_sandbox_close(&app.sandbox);
    return done;
}

static int window_main(const carom_command *command, int count, char **arguments) {
    const char *file = NULL, *report = NULL;
    const carom_option options[] = {
        {.value = "FILE", .help = "a scene or a model; the demo if left out", .read = carom_read_text, .target = &file},
        {.name = "--report",
         .value = "OUT.json",
         .help = "write the timings and the end state on quitting",
         .read = carom_read_text,
         .target = &report},
    };
    int status = CAROM_EXIT_SUCCESS;
    if (!carom_parse_options(command, options, CAROM_COUNT(options), count, arguments, &status)) return status;
    if (file && report && carom_path_same_file(file, report)) {
        return carom_print_usage_error(command, "the report would overwrite %s", file);
    }
    carom_error error;
    return open_window(file, report, &error) ? CAROM_EXIT_SUCCESS : carom_print_error("%s", error.message);
}

const carom_command carom_window_command = {
    .usage = "[FILE] [--report OUT.json]",
    .summary = "Opens the window on a scene, a model or the demo. F1 lists the keys.",
    .main = window_main,
};
