/* The gallery of examples. Each opens as a copy, so that saving cannot spoil it. */
#include "app/window/editor/looks.h"
#include "app/window/editor/studio.h"
#include "app/window/ui/popups.h"
#include "base/error.h"

static const float GAP = 10, MARGINS = 48, ROOM_FOR_THE_REST = 170;
enum { MOST_COLUMNS = 5 };

bool carom_gallery_folder(carom_path *folder, carom_error *error) {
    char demo[CAROM_PATH_CAPACITY];
    if (!carom_find_asset("demo.json", demo, error)) return false;
    return carom_path_beside(demo, ".", folder) ||
           carom_fail(error, CAROM_ERROR_SYSTEM, "%s: the path is too long", demo);
}

/* They are listed only once, so that they stay in step with their thumbnails. */
void carom_gallery_open(carom_studio *studio) {
    carom_listing *examples = &studio->dialogs.examples;
    carom_path folder;
    carom_error error;
    const bool listed = examples->entries.count > 0 ||
                        (carom_gallery_folder(&folder, &error) && carom_list_examples(examples, folder.text, &error));
    if (carom_studio_check(studio, listed, &error)) studio->dialogs.showing = CAROM_DIALOG_GALLERY;
}

bool carom_gallery_draw_thumbnail(carom_studio *studio) {
    carom_dialogs *dialogs = &studio->dialogs;
    return dialogs->showing == CAROM_DIALOG_GALLERY &&
           carom_thumbnails_draw_next(&dialogs->thumbnails, &dialogs->examples, studio->viewport.content_scale);
}

/* The one that is clicked, or NULL. */
static const carom_file_entry *show_cards(const carom_studio *studio, size_t columns) {
    const carom_listing *examples = &studio->dialogs.examples;
    const carom_indices *textures = &studio->dialogs.thumbnails.textures;
    const carom_file_entry *chosen = NULL;
    for (size_t i = 0; i < examples->entries.count; i++) {
        const carom_file_entry *example = &examples->entries.items[i];
        const carom_label title = carom_caption_of(example->title);
        const carom_ui_card card = {title.text, i < textures->count ? textures->items[i] : 0, CAROM_THUMBNAIL_WIDTH,
                                    CAROM_THUMBNAIL_HEIGHT};
        if (i % columns > 0) carom_ui_beside(studio->ui, GAP);
        if (carom_ui_picture_card(studio->ui, &card)) chosen = example;
        if (i % columns == columns - 1) carom_ui_space(studio->ui, 0, 1);
    }
    return chosen;
}

void carom_gallery_show(carom_studio *studio) {
    const carom_ui *ui = studio->ui;
    const carom_ui_rect window = carom_ui_window(ui);
    const float pitch = CAROM_THUMBNAIL_WIDTH + GAP;
    const float columns = fmaxf(1, fminf(floorf((window.width - 2 * MARGINS) / pitch), MOST_COLUMNS));
    carom_ui_begin_dialog(ui, "Examples", columns * pitch - GAP + MARGINS);
    carom_ui_begin_scroller(ui, "examples", 0, fmaxf(window.height - ROOM_FOR_THE_REST, CAROM_THUMBNAIL_HEIGHT));
    const carom_file_entry *chosen = show_cards(studio, (size_t)columns);
    carom_ui_end_scroller();
    const bool closed = carom_dialogs_buttons(ui, (const char *[]){"Close"}, 1) == 0;
    carom_ui_end_dialog();
    if (closed) carom_dialogs_close(&studio->dialogs);
    if (chosen) carom_dialogs_request(studio, CAROM_ERRAND_OPEN_EXAMPLE, chosen->path);
}
