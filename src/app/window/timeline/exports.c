/* Saving the plots, a screenshot, or a run's trace or frames. The name that is suggested for each is one that nothing
 * has yet, beside the design's file or failing that in the working folder. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "app/window/editor/looks.h"
#include "app/window/timeline/deck.h"
#include "app/window/ui/popups.h"
#include "base/clock.h"
#include "base/error.h"
#include "editor/files.h"

static const double SLICE_MS = 50; /* of tracing in one frame */
enum { LONGEST_STEM = 200 };

static bool fail_on(const char *path, carom_error *error) {
    return carom_fail(error, CAROM_ERROR_SYSTEM, "%s: %s", path, strerror(errno));
}

/* Such as "bridge-plots-2.csv". */
static bool free_path_beside(const char *neighbour, const char *name, const char *what, const char *extension,
                             carom_path *path, carom_error *error) {
    const char *dot = strrchr(name, '.');
    const int stem = (int)strnlen(name, dot && dot - name < LONGEST_STEM ? (size_t)(dot - name) : LONGEST_STEM);
    struct stat status;
    for (unsigned number = 1;; number++) {
        const carom_label file = carom_worded("%.*s-%s-%u%s", stem, name, what, number, extension);
        carom_path near;
        if (!carom_path_beside(neighbour, file.text, &near) || !carom_path_absolute(near.text, path)) {
            return fail_on(file.text, error);
        }
        if (lstat(path->text, &status) != 0) return carom_output_check(path->text, error);
    }
}

static bool free_path(const carom_deck *deck, const char *what, const char *extension, carom_path *path,
                      carom_error *error) {
    const char *name = deck->studio->sandbox->name;
    return free_path_beside(carom_editor_path(deck->studio->editor), name, what, extension, path, NULL) ||
           free_path_beside("", name, what, extension, path, error);
}

/* The run is paused, so that what is saved is what was showing. */
static void ask_where(carom_deck *deck, const char *what, carom_output_request output) {
    carom_path path;
    if (!free_path(deck, what, output.extensions[0], &path, NULL)) snprintf(path.text, sizeof path.text, "%s", what);
    output.user = deck;
    carom_sandbox_set_running(deck->studio->sandbox, false);
    carom_browser_open_to_write(deck->studio, &output, path.text);
}

static bool tell(carom_deck *deck, bool saved, const char *path) {
    carom_sandbox *sandbox = carom_workshop_sandbox(deck->studio->workshop);
    if (saved) carom_messages_post(&sandbox->messages, CAROM_SEVERITY_NOTE, "Saved %s", path);
    return saved;
}

/* They may have gone while the dialog was open, if a file was dropped on the window. */
static bool save_curves(carom_deck *deck, const carom_plots *plots, const char *path, carom_error *error) {
    if (!plots) return carom_fail(error, CAROM_ERROR_STALE, "those plots are gone");
    return tell(deck, carom_plots_save(plots, path, error), path);
}

static bool save_plots(void *deck, const char *path, carom_error *error) {
    return save_curves(deck, carom_deck_timeline(deck)->plots, path, error);
}

static bool save_last_plots(void *deck, const char *path, carom_error *error) {
    return save_curves(deck, carom_deck_timeline(deck)->last_plots, path, error);
}

static bool start_screenshot(void *user, const char *path, carom_error *error) {
    carom_deck *deck = user;
    if (!carom_output_check(path, error)) return false;
    snprintf(deck->screenshot_path.text, sizeof deck->screenshot_path.text, "%s", path);
    deck->screenshot_in = 2;
    return true;
}

void carom_exports_after_drawing(carom_deck *deck, const carom_renderer *renderer) {
    if (deck->screenshot_in == 0 || --deck->screenshot_in > 0) return;
    carom_path path = deck->screenshot_path;
    deck->screenshot_path = (carom_path){0};
    carom_error error;
    const bool saved = (*path.text || free_path(deck, "screenshot", ".png", &path, &error)) &&
                       carom_renderer_save_picture(renderer, path.text, &error);
    carom_studio_check(deck->studio, tell(deck, saved, path.text), &error);
}

/* ---- Reels ---- */

static void start_reel(carom_deck *deck, carom_reel reel, const char *path) {
    const carom_timeline *timeline = carom_deck_timeline(deck);
    snprintf(reel.path.text, sizeof reel.path.text, "%s", path);
    reel.step = carom_timeline_span(timeline).earliest;
    reel.end = carom_timeline_span(timeline).end;
    reel.cursor = carom_timeline_cursor(timeline);
    deck->reel = reel;
    carom_timeline_seek(deck->studio->sandbox, reel.step);
}

static bool start_frames(void *deck, const char *path, carom_error *error) {
    if (mkdir(path, 0777) != 0) return fail_on(path, error);
    start_reel(deck, (carom_reel){.kind = CAROM_REEL_FRAMES}, path);
    return true;
}

static bool start_trace(void *deck, const char *path, carom_error *error) {
    if (!carom_output_check(path, error)) return false;
    start_reel(deck, (carom_reel){.kind = CAROM_REEL_TRACE}, path);
    return true;
}

/* What has been saved so far is kept. */
void carom_exports_cancel(carom_deck *deck) {
    carom_reel *reel = &deck->reel;
    carom_messages *messages = &deck->studio->sandbox->messages;
    carom_error error;
    if (reel->kind == CAROM_REEL_FRAMES) {
        carom_messages_post(messages, CAROM_SEVERITY_NOTE, "Saved %zu frames in %s", reel->saved, reel->path.text);
    } else if (reel->trace.plots && carom_studio_check(deck->studio, carom_trace_close(&reel->trace, &error), &error)) {
        carom_messages_post(messages, CAROM_SEVERITY_NOTE, "Saved %zu steps in %s", reel->saved, reel->path.text);
    }
    *reel = (carom_reel){0};
}

static bool has_arrived(const carom_deck *deck) {
    return !carom_timeline_travelling(carom_deck_timeline(deck));
}

static void wind_on(carom_deck *deck, bool saved, const carom_error *error) {
    carom_reel *reel = &deck->reel;
    reel->saved += saved;
    const bool more = carom_studio_check(deck->studio, saved, error) && reel->step++ < reel->end;
    carom_timeline_seek(deck->studio->sandbox, more ? reel->step : reel->cursor);
    if (!more) carom_exports_cancel(deck);
}

/* The file is opened at the first step, where all that the design plots is still there to be found. */
static bool trace_step(carom_deck *deck, carom_error *error) {
    carom_reel *reel = &deck->reel;
    const carom_scene *scene = deck->studio->sandbox->scene;
    if (!reel->trace.plots) {
        carom_plots *plots = carom_plots_of_design(carom_editor_design(deck->studio->editor), scene, 0, error);
        if (!plots || !carom_trace_open_with(&reel->trace, reel->path.text, plots, error)) return false;
    }
    return carom_trace_write_step(&reel->trace, scene, error);
}

/* Anything else that the user does with the run ends the reel. */
static bool still_rolling(carom_deck *deck) {
    const carom_timeline *timeline = carom_deck_timeline(deck);
    const bool undisturbed = timeline->history && !deck->studio->workshop->open && !deck->studio->sandbox->running &&
                             carom_timeline_cursor(timeline) == deck->reel.step &&
                             carom_timeline_span(timeline).end == deck->reel.end;
    if (!undisturbed) carom_exports_cancel(deck);
    return undisturbed;
}

void carom_exports_update(carom_deck *deck) {
    const double deadline = carom_clock_ms() + SLICE_MS;
    while (deck->reel.kind != CAROM_REEL_NONE && still_rolling(deck)) {
        if (deck->reel.kind != CAROM_REEL_TRACE || !has_arrived(deck) || carom_clock_ms() > deadline) return;
        carom_error error;
        wind_on(deck, trace_step(deck, &error), &error);
    }
}

bool carom_exports_want_frame(const carom_deck *deck) {
    const carom_timeline *timeline = carom_deck_timeline(deck);
    return deck->reel.kind == CAROM_REEL_FRAMES && timeline->history && has_arrived(deck) &&
           carom_timeline_cursor(timeline) == deck->reel.step;
}

void carom_exports_save_frame(carom_deck *deck, const carom_renderer *renderer) {
    char path[sizeof deck->reel.path + 32];
    snprintf(path, sizeof path, "%s/%06zu.png", deck->reel.path.text, deck->reel.saved);
    carom_error error;
    wind_on(deck, carom_renderer_save_picture(renderer, path, &error), &error);
}

/* ---- The menu ---- */

static bool has_curves(const carom_plots *plots) {
    return plots && carom_plots_sample_count(plots) > 1;
}

void carom_exports_show_menu(carom_deck *deck) {
    const carom_ui *ui = deck->studio->ui;
    const carom_timeline *timeline = carom_deck_timeline(deck);
    const bool complete = has_curves(timeline->plots) && has_arrived(deck);
    if (carom_ui_menu_item(ui, &(carom_ui_item){"Plots as CSV…", .disabled = !complete})) {
        ask_where(deck, "plots", (carom_output_request){"Export the plots", {".csv"}, .write = save_plots});
    }
    if (carom_ui_menu_item(ui, &(carom_ui_item){"The last run's plots as CSV…", .disabled = !timeline->last_plots})) {
        ask_where(deck, "plots",
                  (carom_output_request){"Export the last run's plots", {".csv"}, .write = save_last_plots});
    }
    const bool can_replay = carom_timeline_span(timeline).end > 0 && has_arrived(deck);
    if (carom_ui_menu_item(ui, &(carom_ui_item){"Everything at every step as CSV…", .disabled = !can_replay})) {
        ask_where(deck, "trace", (carom_output_request){"Export every step", {".csv"}, .write = start_trace});
    }
    carom_ui_rule();
    const char *key = deck->studio->input->keymap.bindings[CAROM_ACTION_SCREENSHOT].label;
    if (carom_ui_menu_item(ui, &(carom_ui_item){"Screenshot…", .key = key})) {
        ask_where(deck, "screenshot", (carom_output_request){"Save a screenshot", {".png"}, .write = start_screenshot});
    }
    if (carom_ui_menu_item(ui, &(carom_ui_item){"The run's frames as PNG…", .disabled = !can_replay})) {
        ask_where(deck, "frames",
                  (carom_output_request){"Save the frames in a new folder", {""}, .write = start_frames});
    }
}
