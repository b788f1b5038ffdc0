#include "app/window/editor/dialogs.h"

#include <stdio.h>

#include "app/window/editor/looks.h"
#include "app/window/editor/studio.h"
#include "app/window/sandbox/ride/driving.h"
#include "app/window/ui/popups.h"
#include "editor/disk/refuge.h"
#include "editor/files.h"
#include "geometry/vector.h"

static const float BUTTON_WIDTH = 96, BUTTON_GAP = 8, QUESTION_WIDTH = 420;
static const carom_ui_style TEXT = {CAROM_UI_BODY, CAROM_COLOR_TEXT};

void carom_dialogs_close(carom_dialogs *dialogs) {
    carom_loading_stop(&dialogs->loading);
    dialogs->showing = CAROM_DIALOG_NONE;
    dialogs->errand = CAROM_ERRAND_NONE;
}

void carom_dialogs_release(carom_dialogs *dialogs) {
    carom_loading_stop(&dialogs->loading);
    carom_listing_release(&dialogs->browser.listing);
    carom_listing_release(&dialogs->recent);
    carom_listing_release(&dialogs->examples);
    carom_listing_release(&dialogs->abandoned);
}

static bool replace_design(carom_editor *editor, carom_errand errand, const char *path, carom_error *error) {
    if (errand == CAROM_ERRAND_RECOVER) return carom_editor_recover(editor, path, error);
    if (errand == CAROM_ERRAND_NEW || errand == CAROM_ERRAND_NEW_STRUCTURE) {
        return carom_editor_new(editor, errand == CAROM_ERRAND_NEW_STRUCTURE, error);
    }
    return carom_editor_open(editor, path, errand == CAROM_ERRAND_OPEN_EXAMPLE, error);
}

static void do_errand(carom_studio *studio) {
    carom_dialogs *dialogs = &studio->dialogs;
    const carom_errand errand = dialogs->errand;
    carom_dialogs_close(dialogs);
    dialogs->quitting = errand == CAROM_ERRAND_QUIT;
    if (errand == CAROM_ERRAND_NONE || errand == CAROM_ERRAND_QUIT) return;

    carom_error error;
    if (!carom_studio_check(studio, replace_design(studio->editor, errand, dialogs->errand_path.text, &error), &error))
        return;
    carom_studio_welcome(studio);
    if (errand == CAROM_ERRAND_RECOVER) carom_list_abandoned(&dialogs->abandoned, NULL);
    if (errand != CAROM_ERRAND_OPEN && errand != CAROM_ERRAND_OPEN_EXAMPLE) carom_studio_set_open(studio, true);
}

void carom_dialogs_request(carom_studio *studio, carom_errand errand, const char *path) {
    carom_dialogs *dialogs = &studio->dialogs;
    carom_loading_stop(&dialogs->loading);
    dialogs->errand = errand;
    snprintf(dialogs->errand_path.text, sizeof dialogs->errand_path.text, "%s", path);
    if (carom_editor_edited(studio->editor)) {
        dialogs->showing = CAROM_DIALOG_QUESTION;
    } else {
        do_errand(studio);
    }
}

bool carom_dialogs_save_as(carom_studio *studio, const char *path, carom_error *error) {
    carom_sandbox *sandbox = studio->sandbox;
    const carom_camera *camera = &sandbox->flight.camera;
    const vec3s target = v3_add_scaled(camera->position, carom_camera_get_axes(camera).forward, sandbox->flight.reach);
    const bool staged = studio->staged_revision == carom_editor_revision(studio->editor);
    if (!carom_editor_set_camera(studio->editor, &(carom_viewpoint){camera->position, target, camera->field_of_view},
                                 error))
        return false;
    if (staged) studio->staged_revision = carom_editor_revision(studio->editor); /* the camera is no part of a run */
    if (!carom_editor_save(studio->editor, path, error)) return false;

    sandbox->home = sandbox->flight;
    snprintf(sandbox->name, sizeof sandbox->name, "%s", carom_editor_name(studio->editor));
    carom_messages_post(&sandbox->messages, CAROM_SEVERITY_NOTE, "Saved %s", sandbox->name);
    do_errand(studio);
    return true;
}

void carom_dialogs_save(carom_studio *studio) {
    carom_error error;
    if (!*carom_editor_path(studio->editor)) {
        carom_browser_open(studio, CAROM_BROWSE_TO_SAVE);
    } else if (!carom_studio_check(studio, carom_dialogs_save_as(studio, NULL, &error), &error)) {
        carom_dialogs_close(&studio->dialogs);
    }
}

void carom_dialogs_add(carom_studio *studio, carom_kind kind, const char *variant) {
    if (!carom_placing_needs_file(kind, variant)) {
        carom_tools_add(studio, kind, variant, NULL);
        return;
    }
    studio->dialogs.browser.kind = kind;
    studio->dialogs.browser.variant = variant;
    carom_browser_open(studio, CAROM_BROWSE_TO_ADD);
}

static void take_up_model(carom_studio *studio, const char *path) {
    carom_browser *browser = &studio->dialogs.browser;
    carom_dialogs_close(&studio->dialogs);
    browser->purpose = CAROM_BROWSE_TO_ADD;
    browser->kind = CAROM_KIND_BODY;
    browser->variant = "model";
    if (!carom_loading_start(studio, path, true)) carom_browser_use_file(studio, path, NULL);
}

bool carom_dialogs_drop(carom_studio *studio, const char *path) {
    if (carom_has_extension(path, CAROM_ROUTE_EXTENSION)) return false;
    if (carom_has_extension(path, ".json")) {
        carom_dialogs_request(studio, CAROM_ERRAND_OPEN, path);
    } else if (carom_has_extension(path, ".lua")) {
        carom_tools_add(studio, CAROM_KIND_SCRIPT, NULL, path);
    } else if (carom_studio_designing(studio)) {
        take_up_model(studio, path);
    } else {
        return false;
    }
    return true;
}

int carom_dialogs_buttons(const carom_ui *ui, const char *const *labels, int count) {
    int chosen = carom_ui_enter_pressed() ? count - 1 : carom_ui_escape_pressed() ? (count > 1 ? count - 2 : 0) : -1;
    carom_ui_space(ui, 0, 6);
    const carom_ui_rect room = carom_ui_room(ui);
    carom_ui_move_to(ui, room.x + room.width + BUTTON_GAP - (float)count * (BUTTON_WIDTH + BUTTON_GAP), room.y);
    for (int i = 0; i < count; i++) {
        const carom_ui_button button = {labels[i], .width = BUTTON_WIDTH,
                                        .fill = i == count - 1 ? CAROM_COLOR_ACCENT : 0};
        if (i > 0) carom_ui_beside(ui, BUTTON_GAP);
        if (carom_ui_push_button(ui, &button)) chosen = i;
    }
    return chosen;
}

static void show_question(carom_studio *studio) {
    enum { DISCARD, CANCEL, SAVE, ANSWERS };
    static const char *const LABELS[ANSWERS] = {"Don't save", "Cancel", "Save"};
    const carom_ui *ui = studio->ui;
    carom_ui_begin_dialog(ui, "Save your changes?", QUESTION_WIDTH);
    carom_ui_text(
        ui, TEXT, carom_ui_room(ui).width,
        carom_worded("%.160s has changes that will be lost unless you save them.", carom_editor_name(studio->editor))
            .text);
    const int answer = carom_dialogs_buttons(ui, LABELS, ANSWERS);
    carom_ui_end_dialog();
    if (answer == DISCARD) do_errand(studio);
    if (answer == CANCEL) carom_dialogs_close(&studio->dialogs);
    if (answer == SAVE) carom_dialogs_save(studio);
}

/* It is a panel rather than a dialog, so that the keys work whether or not it is answered. */
static void offer_abandoned_work(carom_studio *studio) {
    const carom_ui *ui = studio->ui;
    carom_listing *abandoned = &studio->dialogs.abandoned;
    const carom_file_entry *work = abandoned->entries.items;
    char when[64] = "";
    struct tm local;
    if (localtime_r(&work->modified, &local)) strftime(when, sizeof when, "%e %b at %H:%M", &local);

    const carom_ui_panel panel = {.id = "recovery",
                                  .anchor = {0.5f, 0},
                                  .align = {0.5f, 0},
                                  .offset = {0, studio->open ? 112 : CAROM_PANEL_MARGIN},
                                  .clickable = true};
    carom_ui_begin_panel(ui, &panel);
    carom_ui_text(ui, TEXT, QUESTION_WIDTH,
                  carom_worded("Unsaved work on %.160s was kept from %s.", work->title, when).text);
    const bool recover = carom_ui_push_button(ui, &(carom_ui_button){"Recover", .fill = CAROM_COLOR_ACCENT});
    carom_ui_beside(ui, BUTTON_GAP);
    const bool later = carom_ui_push_button(ui, &(carom_ui_button){.label = "Later"});
    carom_ui_beside(ui, BUTTON_GAP);
    const bool discard = carom_ui_push_button(ui, &(carom_ui_button){.label = "Discard it"});
    carom_ui_end_panel();

    carom_error error;
    if (recover) carom_dialogs_request(studio, CAROM_ERRAND_RECOVER, work->path);
    if (later) carom_listing_release(abandoned);
    if (discard && carom_studio_check(studio, carom_discard_abandoned(work->path, &error), &error)) {
        carom_list_abandoned(abandoned, NULL);
    }
}

void carom_dialogs_show(carom_studio *studio) {
    switch (studio->dialogs.showing) {
    case CAROM_DIALOG_QUESTION:
        show_question(studio);
        break;
    case CAROM_DIALOG_BROWSER:
        carom_browser_show(studio);
        break;
    case CAROM_DIALOG_LOADING:
        carom_loading_show(studio);
        break;
    case CAROM_DIALOG_GALLERY:
        carom_gallery_show(studio);
        break;
    case CAROM_DIALOG_NONE:
        if (studio->dialogs.abandoned.entries.count > 0) offer_abandoned_work(studio);
        break;
    }
}
