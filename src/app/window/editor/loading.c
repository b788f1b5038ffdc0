/* The dialog that shows while a chosen model is read on another thread. */
#include "app/window/editor/looks.h"
#include "app/window/editor/studio.h"
#include "app/window/ui/popups.h"
#include "model/io/path.h"

static const float WIDTH = 420;

static void prepare(void *user) {
    carom_loading *loading = user;
    loading->succeeded = carom_prepare_model(&loading->work, carom_worker_report, &loading->worker, &loading->error);
}

void carom_loading_stop(carom_loading *loading) {
    loading->worker.cancelled = true;
    carom_worker_collect(&loading->worker, true);
    carom_preparation_clear(&loading->work);
}

bool carom_loading_start(carom_studio *studio, const char *path, bool solid) {
    carom_loading *loading = &studio->dialogs.loading;
    carom_loading_stop(loading);
    if (!carom_editor_plan_model(studio->editor, path, solid, &loading->work)) return false;
    if (!carom_worker_start(&loading->worker, prepare, loading, NULL)) return false;
    studio->dialogs.showing = CAROM_DIALOG_LOADING;
    return true;
}

/* A file that will not do leads back to the browser, which says why. */
static void finish(carom_studio *studio) {
    carom_loading *loading = &studio->dialogs.loading;
    const carom_path path = loading->work.path;
    const bool kept = loading->succeeded && carom_editor_keep_model(studio->editor, &loading->work, &loading->error);
    carom_preparation_clear(&loading->work);
    if (kept && carom_browser_use_file(studio, path.text, &loading->error)) return;
    carom_browser_open(studio, studio->dialogs.browser.purpose);
    studio->dialogs.browser.problem = loading->error;
}

void carom_loading_show(carom_studio *studio) {
    const carom_ui *ui = studio->ui;
    carom_loading *loading = &studio->dialogs.loading;
    const float share = loading->worker.share;
    const carom_label stage = carom_worded("%s %.160s…", share > 0 ? "Fitting a collider to" : "Reading",
                                           carom_file_name(loading->work.path.text));
    carom_ui_begin_dialog(ui, "Preparing the model", WIDTH);
    carom_ui_text(ui, (carom_ui_style){CAROM_UI_BODY, CAROM_COLOR_TEXT}, carom_ui_room(ui).width, stage.text);
    carom_ui_bar(ui, carom_ui_room(ui).width, share, CAROM_COLOR_ACCENT);
    if (carom_dialogs_buttons(ui, (const char *[]){"Cancel"}, 1) == 0) loading->worker.cancelled = true;
    carom_ui_end_dialog();

    if (!carom_worker_collect(&loading->worker, false)) return;
    if (loading->worker.cancelled) {
        carom_dialogs_close(&studio->dialogs);
    } else {
        finish(studio);
    }
}
