/* Saving the plots, a screenshot or a run's frames. Each goes beside the design's file, or in the working folder if it
 * has none, under a name that nothing has yet. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "app/window/editor/looks.h"
#include "app/window/timeline/deck.h"
#include "app/window/ui/popups.h"
#include "base/error.h"
#include "editor/files.h"

static bool fail_on(const char *path, carom_error *error) {
    return carom_fail(error, CAROM_ERROR_SYSTEM, "%s: %s", path, strerror(errno));
}

/* Such as "bridge-plots-2.csv". */
static bool free_path(const carom_deck *deck, const char *what, const char *extension, carom_path *path,
                      carom_error *error) {
    const char *name = deck->studio->sandbox->name, *dot = strrchr(name, '.');
    const int stem = (int)(dot && dot - name < 200 ? (size_t)(dot - name) : strnlen(name, 200));
    struct stat status;
    for (unsigned number = 1;; number++) {
        const carom_label file = carom_worded("%.*s-%s-%u%s", stem, name, what, number, extension);
        carom_path near;
        if (!carom_path_beside(carom_editor_path(deck->studio->editor), file.text, &near) ||
            !carom_path_absolute(near.text, path)) {
            return fail_on(file.text, error);
        }
        if (lstat(path->text, &status) != 0) return true;
    }
}

static void tell(carom_deck *deck, bool saved, const carom_path *path, const carom_error *error) {
    if (!carom_studio_check(deck->studio, saved, error)) return;
    carom_sandbox *sandbox = carom_workshop_sandbox(deck->studio->workshop);
    carom_messages_post(&sandbox->messages, CAROM_SEVERITY_NOTE, "Saved %s", path->text);
}

static void save_plots(carom_deck *deck, const carom_plots *plots) {
    carom_path path;
    carom_error error;
    tell(deck, free_path(deck, "plots", ".csv", &path, &error) && carom_plots_save(plots, path.text, &error), &path,
         &error);
}

void carom_exports_after_drawing(carom_deck *deck, const carom_renderer *renderer) {
    if (deck->screenshot_in == 0 || --deck->screenshot_in > 0) return;
    carom_path path;
    carom_error error;
    const bool saved = free_path(deck, "screenshot", ".png", &path, &error) &&
                       carom_renderer_save_picture(renderer, path.text, &error);
    tell(deck, saved, &path, &error);
}

/* ---- Frames ---- */

static void start_film(carom_deck *deck) {
    const carom_timeline *timeline = carom_deck_timeline(deck);
    const carom_history_span span = carom_timeline_span(timeline);
    carom_film *film = &deck->film;
    *film = (carom_film){.step = span.earliest, .end = span.end, .cursor = carom_timeline_cursor(timeline)};
    carom_error error;
    const bool ready = free_path(deck, "frames", "", &film->folder, &error) &&
                       (mkdir(film->folder.text, 0777) == 0 || fail_on(film->folder.text, &error));
    film->rolling = carom_studio_check(deck->studio, ready, &error);
    if (film->rolling) carom_timeline_seek(deck->studio->sandbox, film->step);
}

static void stop_film(carom_deck *deck) {
    carom_film *film = &deck->film;
    carom_sandbox *sandbox = deck->studio->sandbox;
    film->rolling = false;
    carom_messages_post(&sandbox->messages, CAROM_SEVERITY_NOTE, "Saved %zu frames in %s", film->saved,
                        film->folder.text);
}

/* Anything else that the user does with the run ends the film. */
bool carom_exports_want_frame(carom_deck *deck) {
    const carom_timeline *timeline = carom_deck_timeline(deck);
    if (!deck->film.rolling) return false;
    if (!timeline->history || deck->studio->workshop->open || carom_timeline_cursor(timeline) != deck->film.step) {
        stop_film(deck);
    }
    return deck->film.rolling && !carom_timeline_travelling(timeline);
}

void carom_exports_save_frame(carom_deck *deck, const carom_renderer *renderer) {
    carom_film *film = &deck->film;
    carom_sandbox *sandbox = deck->studio->sandbox;
    char path[sizeof film->folder + 32];
    snprintf(path, sizeof path, "%s/%06zu.png", film->folder.text, film->saved);
    carom_error error;
    const bool saved = carom_studio_check(deck->studio, carom_renderer_save_picture(renderer, path, &error), &error);
    film->saved += saved;
    if (!saved || film->step++ >= film->end) {
        stop_film(deck);
    } else {
        carom_messages_post(&sandbox->messages, CAROM_SEVERITY_NOTE, "Saving frames. Esc stops it.");
    }
    carom_timeline_seek(sandbox, film->rolling ? film->step : film->cursor);
}

/* ---- The menu ---- */

static bool has_curves(const carom_plots *plots) {
    return plots && carom_plots_sample_count(plots) > 1;
}

void carom_exports_show_menu(carom_deck *deck) {
    const carom_ui *ui = deck->studio->ui;
    const carom_timeline *timeline = carom_deck_timeline(deck);
    const bool complete = has_curves(timeline->plots) && !carom_timeline_travelling(timeline);
    if (carom_ui_menu_item(ui, &(carom_ui_item){"Plots as CSV", .disabled = !complete})) {
        save_plots(deck, timeline->plots);
    }
    if (carom_ui_menu_item(ui, &(carom_ui_item){"The last run's plots as CSV", .disabled = !timeline->last_plots})) {
        save_plots(deck, timeline->last_plots);
    }
    const char *key = deck->studio->input->keymap.bindings[CAROM_ACTION_SCREENSHOT].label;
    if (carom_ui_menu_item(ui, &(carom_ui_item){"Screenshot", .key = key})) deck->screenshot_in = 2;
    const bool can_film = carom_timeline_span(timeline).end > 0 && !deck->film.rolling;
    if (carom_ui_menu_item(ui, &(carom_ui_item){"The run's frames as PNG", .disabled = !can_film})) start_film(deck);
}
