/* The gallery of examples. Each opens as a copy, so that saving cannot spoil it. */
#include "app/window/editor/looks.h"
#include "app/window/editor/studio.h"
#include "app/window/ui/popups.h"

static const float WIDTH = 660, GAP = 6;
enum { COLUMNS = 3 };

void carom_gallery_open(carom_studio *studio) {
    char demo[CAROM_PATH_CAPACITY];
    carom_path folder;
    carom_error error;
    const bool listed = carom_find_asset("demo.json", demo, &error) && carom_path_beside(demo, ".", &folder) &&
                        carom_list_examples(&studio->dialogs.examples, folder.text, &error);
    if (carom_studio_check(studio, listed, &error)) studio->dialogs.showing = CAROM_DIALOG_GALLERY;
}

void carom_gallery_show(carom_studio *studio) {
    const carom_ui *ui = studio->ui;
    const carom_listing *examples = &studio->dialogs.examples;
    const carom_entry *chosen = NULL;
    const size_t rows = (examples->entries.count + COLUMNS - 1) / COLUMNS;
    carom_ui_begin_dialog(ui, "Examples", WIDTH);
    carom_ui_begin_scroller(ui, "examples", 0,
                            fminf((float)rows * (CAROM_UI_CONTROL_HEIGHT + 5), 0.6f * carom_ui_window(ui).height));
    const float width = floorf((carom_ui_room(ui).width + GAP) / COLUMNS) - GAP;
    for (size_t i = 0; i < examples->entries.count; i++) {
        const carom_entry *example = &examples->entries.items[i];
        if (i % COLUMNS > 0) carom_ui_beside(ui, GAP);
        if (carom_ui_push_button(ui, &(carom_ui_button){example->title, .width = width})) chosen = example;
    }
    carom_ui_end_scroller();
    const bool closed = carom_dialogs_buttons(ui, (const char *[]){"Close"}, 1) == 0;
    carom_ui_end_dialog();
    if (closed) carom_dialogs_close(&studio->dialogs);
    if (chosen) carom_dialogs_request(studio, CAROM_ERRAND_OPEN_EXAMPLE, chosen->path);
}
