/* `carom [FILE]`: the main loop. Each frame takes input, then zero or more fixed steps, and then draws. */
#include <stdio.h>

#include <GLFW/glfw3.h>

#include <cglm/struct/vec3.h>

#include "app/window/desktop.h"
#include "app/window/editor/picture.h"
#include "app/window/markers.h"
#include "app/window/panel/exhibit.h"
#include "app/window/panel/panel.h"
#include "app/window/sandbox/input/gamepad.h"
#include "app/window/sandbox/ride/walking.h"
#include "app/window/timeline/deck.h"
#include "base/error.h"
#include "editor/files.h"
#include "model/io/output.h"

static const double IDLE_WAIT = 0.25; /* s between looks at a window in which nothing happens */
static const double BUSY_WAIT = 0.05; /* s between looks at work that is under way */
enum { SETTLING_FRAMES = 2 };         /* a change, and a panel sized by the frame before */
enum { PROGRESS_STEPS = 12 };

typedef struct window {
    carom_sandbox sandbox;
    carom_workshop workshop;
    carom_exhibit exhibit;
    carom_studio studio;
    carom_deck deck;
    carom_picture picture;
    carom_desktop desktop;
    carom_renderer *renderer;
    carom_ui *ui;
    const carom_model *launcher_model; /* NULL if it could not be loaded */
    double last_frame;                 /* s, on GLFW's clock */
    int frames_wanted;                 /* before the picture has nothing new to show */
    int progress;
    vec3s flown; /* in this frame */
} window;

/* The user's sandbox, or the workshop's bench. */
static carom_sandbox *in_view(window *app) {
    return carom_workshop_sandbox(&app->workshop);
}

static void load_drops(window *app) {
    carom_desktop *desktop = &app->desktop;
    in_view(app)->pointer = desktop->input.pending.pointer;
    for (size_t i = 0; i < desktop->dropped.count; i++) {
        const char *path = desktop->dropped.items[i];
        if (!carom_dialogs_drop(&app->studio, path)) carom_workshop_drop(&app->workshop, path);
        app->last_frame = glfwGetTime(); /* the scene need not catch up with the time that loading took */
    }
    carom_desktop_forget_drops(desktop);
}

static carom_render_options render_options(const window *app, const carom_sandbox *sandbox) {
    const carom_display *display = &sandbox->display;
    const uint32_t volumes = display->volume_kind | (display->whole_models ? CAROM_SHOW_WHOLE : 0);
    return (carom_render_options){
        .volumes = (display->hide_volumes ? 0 : volumes) | display->normals,
        .wireframe = display->wireframe,
        .hide_textures = display->hide_textures,
        .flashlight = display->flashlight,
        .tint_sleeping = display->markers[CAROM_MARKER_SLEEP],
        .omitted = carom_walking_unseen(sandbox),
        .late_overlaps = true,
        .show_covered = carom_studio_designing(&app->studio),
        .held_model = sandbox->launcher.raised > 0 ? app->launcher_model : NULL,
        .held_pose = carom_launcher_pose(&sandbox->launcher),
        .lag = carom_studio_designing(&app->studio) ? 1 : 1 - carom_sandbox_blend(sandbox),
    };
}

static bool draw_sandbox(const carom_sandbox *sandbox, carom_renderer *renderer) {
    carom_markers_draw(sandbox, &sandbox->flight.camera, renderer);
    return carom_scene_render(renderer, sandbox->scene, &sandbox->flight.camera);
}

/* The deck may have the foot of the window. */
static bool draw_sandbox_in_its_view(const carom_sandbox *sandbox, carom_renderer *renderer) {
    const carom_rectangle view = {0, 0, sandbox->viewport.pixel_width, sandbox->viewport.pixel_height};
    carom_renderer_set_viewport(renderer, &view);
    const bool drawn = draw_sandbox(sandbox, renderer);
    carom_renderer_set_viewport(renderer, NULL);
    return drawn;
}

static void draw_scene(window *app) {
    carom_sandbox *sandbox = in_view(app);
    carom_render_options options = render_options(app, sandbox);
    if (app->workshop.open && carom_exhibit_draw(&app->exhibit, &app->workshop)) options.omitted = app->workshop.body;
    carom_renderer_set_options(app->renderer, &options);
    carom_renderer_resize(app->renderer, app->studio.viewport.pixel_width, app->studio.viewport.pixel_height);
    if (carom_exports_want_frame(&app->deck) && draw_sandbox(sandbox, app->renderer)) {
        carom_exports_save_frame(&app->deck, app->renderer);
    }
    const bool drawn = carom_studio_showing(&app->studio)
                           ? carom_picture_draw(&app->picture, &app->studio, app->renderer)
                           : draw_sandbox_in_its_view(sandbox, app->renderer);
    carom_studio_check(&app->studio, drawn, carom_renderer_error(app->renderer));
}

static void show_title(window *app) {
    char title[sizeof app->desktop.title];
    const carom_sandbox *sandbox = in_view(app);
    const char *state = app->workshop.worker.busy ? "working" : sandbox->running ? "running" : "paused";
    const char *place = app->workshop.open ? " workshop" : app->studio.open ? " editor" : "";
    snprintf(title, sizeof title, "%s%s (%s) - carom%s", carom_editor_edited(app->studio.editor) ? "*" : "",
             sandbox->name, state, place);
    carom_desktop_set_title(&app->desktop, title);
}

/* Whether the pointer is on a picture of the scene, with nothing in between. */
static bool pointing_at_scene(const window *app) {
    if (app->desktop.holding_pointer) return true;
    return carom_studio_showing(&app->studio) ? app->studio.views.hovered : !carom_ui_wants_pointer();
}

static carom_intent take_intent(window *app) {
    carom_gamepad_poll(&app->desktop.input);
    carom_intent intent = carom_input_take(&app->desktop.input);
    if (!pointing_at_scene(app)) {
        intent.grabbed = false;
        intent.zoom = 0;
    }
    /* A key that was tapped in an earlier pass counts as held for the frame. */
    if (glms_vec3_norm2(intent.fly) > 0) app->flown = intent.fly;
    intent.fly = app->flown;
    return intent;
}

static bool in_motion(const carom_sandbox *sandbox, const carom_intent *intent) {
    return sandbox->running || sandbox->ride.kind || sandbox->launcher.raised > 0 || glms_vec3_norm2(intent->fly) > 0;
}

static carom_intent update(window *app, double elapsed) {
    carom_intent intent = take_intent(app);
    carom_studio_update(&app->studio, &intent, elapsed);
    carom_deck_update(&app->deck, &intent);
    carom_workshop_update(&app->workshop, &intent, elapsed);
    if (app->workshop.open) app->workshop.bench.viewport = app->studio.viewport;
    return intent;
}

static void lay_out_panels(window *app) {
    const carom_studio *studio = &app->studio;
    carom_studio_show(&app->studio);
    const bool in_studio = carom_studio_showing(studio);
    const carom_ui_rect beside_deck = carom_deck_show_alone(&app->deck);
    const carom_overlay overlay = {
        .ui = app->ui,
        .sandbox = in_view(app),
        .renderer = app->renderer,
        .input = &app->desktop.input,
        .pointing = pointing_at_scene(app),
        .in_workshop = app->workshop.open,
        .in_studio = in_studio,
        .designing = carom_studio_designing(studio),
        .area = in_studio ? studio->layout.views : beside_deck,
        .view = in_studio ? studio->views.all[studio->views.active].rect : beside_deck,
    };
    carom_overlay_show(&overlay);
    if (!in_studio) carom_panel_show(&overlay, &app->workshop);
    app->desktop.may_look = in_studio ? carom_views_in_perspective(&studio->views) : overlay.pointing;
    const bool unobstructed =
        !overlay.designing && !carom_ui_wants_keyboard() && (app->desktop.may_look || app->desktop.holding_pointer);
    carom_desktop_hold_pointer(&app->desktop, unobstructed && carom_walking_holds_pointer(overlay.sandbox));
}

/* Handles one batch of events, and lays out the panels. Time passes in the last pass of a frame. */
static void take_pass(window *app, double elapsed) {
    carom_desktop_dispatch(&app->desktop, app->ui);
    const carom_ui_frame frame = {
        .units_per_point = carom_viewport_units_per_point(&app->studio.viewport),
        .pixels_per_unit = carom_viewport_pixels_per_unit(&app->studio.viewport),
        .pointer_captured = app->desktop.input.looking,
    };
    carom_ui_begin_frame(app->ui, frame);
    const carom_intent intent = update(app, carom_input_queue_busy(&app->desktop.queue) ? 0 : elapsed);
    lay_out_panels(app);
    carom_ui_end_frame(app->ui);
    if (in_motion(in_view(app), &intent) || carom_deck_busy(&app->deck)) app->frames_wanted = SETTLING_FRAMES;
}

static void show_frame(window *app, double elapsed) {
    const double began = glfwGetTime();
    app->frames_wanted--;
    app->flown = (vec3s){0};
    do {
        take_pass(app, elapsed);
    } while (carom_input_queue_busy(&app->desktop.queue) && !app->studio.dialogs.quitting);
    if (carom_gallery_draw_thumbnail(&app->studio)) app->frames_wanted = SETTLING_FRAMES;
    draw_scene(app);
    carom_ui_draw(app->ui);
    carom_exports_after_drawing(&app->deck, app->renderer);
    glfwSwapBuffers(app->desktop.window);
    carom_ui_write_map(app->ui, app->desktop.transitions);
    carom_sandbox_record_frame(in_view(app), glfwGetTime() - began);
}

static void update_unseen(window *app) {
    while (carom_input_queue_busy(&app->desktop.queue)) {
        carom_desktop_dispatch(&app->desktop, app->ui);
    }
    update(app, 0);
}

static const carom_worker *busy_worker(const window *app) {
    const carom_worker *loader = &app->studio.dialogs.loading.worker;
    if (loader->busy) return loader;
    return app->workshop.worker.busy ? &app->workshop.worker : NULL;
}

/* Handles events, and returns the seconds since the last frame. While there is nothing new to show it sleeps until
 * there is, and that time does not count. */
static double await_events(window *app) {
    carom_sandbox *sandbox = in_view(app);
    const bool idle = app->frames_wanted <= 0 || !carom_viewport_visible(&app->studio.viewport);
    if (idle) {
        glfwWaitEventsTimeout(busy_worker(app) ? BUSY_WAIT : IDLE_WAIT);
    } else {
        glfwPollEvents();
    }
    const double now = glfwGetTime();
    const double elapsed = now - app->last_frame;
    app->last_frame = now;

    const carom_viewport before = app->studio.viewport;
    const size_t messages_before = sandbox->messages.count;
    app->studio.viewport = sandbox->viewport = carom_desktop_viewport(&app->desktop);
    carom_messages_age(&sandbox->messages, elapsed);
    if (app->desktop.stirred || !carom_viewport_equal(&before, &sandbox->viewport) ||
        sandbox->messages.count != messages_before) {
        app->frames_wanted = SETTLING_FRAMES;
    }
    app->desktop.stirred = false;
    return idle ? fmin(elapsed, 1.0 / 60) : elapsed;
}

/* Progress is drawn in steps, since a software renderer would take the cores from the work. */
static void follow_work(window *app) {
    if (carom_workshop_poll(&app->workshop, false)) app->frames_wanted = SETTLING_FRAMES;
    const carom_worker *worker = busy_worker(app);
    if (worker && worker->finished) app->frames_wanted = SETTLING_FRAMES + 1; /* the first collects the work */
    const int progress = worker ? 1 + (int)(PROGRESS_STEPS * worker->share) : 0;
    if (progress != app->progress && app->frames_wanted <= 0) app->frames_wanted = 1;
    app->progress = progress;
}

/* The window's own button asks about unsaved work, as the key does. */
static void heed_closing(window *app) {
    if (!glfwWindowShouldClose(app->desktop.window)) return;
    glfwSetWindowShouldClose(app->desktop.window, false);
    carom_dialogs_request(&app->studio, CAROM_ERRAND_QUIT, "");
    app->frames_wanted = SETTLING_FRAMES;
}

static void run_loop(window *app) {
    app->last_frame = glfwGetTime();
    app->frames_wanted = SETTLING_FRAMES;
    while (!app->studio.dialogs.quitting && !carom_interrupted()) {
        const double elapsed = await_events(app);
        heed_closing(app);
        load_drops(app);
        follow_work(app);
        if (carom_sandbox_watch_scripts(&app->sandbox, glfwGetTime())) app->frames_wanted = SETTLING_FRAMES;
        carom_studio_autosave(&app->studio, glfwGetTime());
        if (!carom_viewport_visible(&app->studio.viewport)) {
            update_unseen(app);
        } else if (app->frames_wanted > 0 || carom_ui_waiting(app->ui)) {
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
        carom_workshop_start(&app->workshop, &app->sandbox);
        app->exhibit.renderer = app->renderer;
        app->studio.workshop = &app->workshop;
        app->studio.ui = app->ui;
        app->studio.input = &app->desktop.input;
        run_loop(app);
        carom_picture_release(&app->picture);
        carom_thumbnails_release(&app->studio.dialogs.thumbnails);
        app->studio.workshop = NULL;
        carom_exhibit_free(&app->exhibit);
        carom_workshop_end(&app->workshop);
    }
    carom_ui_destroy(app->ui);
    carom_renderer_destroy(app->renderer);
    carom_model_release(app->launcher_model);
    carom_desktop_close(&app->desktop);
    return ready;
}

static bool open_window(const char *file, const char *report, carom_error *error) {
    if (report && !carom_output_check(report, error)) return false;
    window app = {.sandbox = carom_sandbox_empty(CAROM_FIRST_VIEWPORT)};
    if (!carom_studio_start(&app.studio, &app.sandbox, file, error)) return false;
    carom_deck_start(&app.deck, &app.studio);
    const bool shown = show_sandbox(&app, error);
    carom_studio_end(&app.studio);
    const bool done = shown && (!report || carom_report_write(&app.sandbox.report, app.sandbox.scene, report, error));
    carom_sandbox_close(&app.sandbox);
    carom_deck_end(&app.deck);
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
