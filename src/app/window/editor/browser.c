/* The file browser. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sys/stat.h>

#include "app/window/editor/looks.h"
#include "app/window/editor/studio.h"
#include "app/window/ui/popups.h"
#include "base/error.h"
#include "editor/files.h"
#include "model/io/path.h"

static const float WIDTH = 620, LIST_HEIGHT = 300, CAPTION_WIDTH = 48;
static const char FILE_ICON[] = "M 4 2 L 9.5 2 L 12.5 5 L 12.5 14 L 4 14 Z";
static const carom_ui_style DIM = {CAROM_UI_BODY, CAROM_COLOR_DIM};

#define MODEL_EXTENSIONS ".glb", ".gltf", ".obj", ".fbx", ".stl", ".ply", ".dae", ".3ds", ".3mf", ".off"

static bool writes(const carom_browser *browser) {
    return browser->purpose == CAROM_BROWSE_TO_SAVE || browser->purpose == CAROM_BROWSE_TO_EXPORT ||
           browser->purpose == CAROM_BROWSE_TO_WRITE;
}

typedef struct file_sort {
    const char *title;
    const char *const *extensions; /* those that are listed; any file can be typed */
} file_sort;

static carom_kind kind_wanted(const carom_browser *browser) {
    return browser->purpose == CAROM_BROWSE_TO_ADD ? browser->kind : browser->property.kind;
}

static const char *const MODELS[] = {MODEL_EXTENSIONS, NULL};

static file_sort sort_wanted(const carom_browser *browser) {
    static const char *const SCENES[] = {".json", NULL}, *const SCRIPTS[] = {".lua", NULL};
    static const char *const OPENABLE[] = {".json", MODEL_EXTENSIONS, NULL};
    if (browser->purpose == CAROM_BROWSE_TO_OPEN) return (file_sort){"Open", OPENABLE};
    if (browser->purpose == CAROM_BROWSE_TO_SAVE) return (file_sort){"Save as", SCENES};
    if (browser->purpose == CAROM_BROWSE_TO_EXPORT) return (file_sort){"Export as a structure", SCENES};
    if (browser->purpose == CAROM_BROWSE_TO_WRITE)
        return (file_sort){browser->output.title, browser->output.extensions};
    const carom_kind kind = kind_wanted(browser);
    if (kind == CAROM_KIND_STRUCTURE) return (file_sort){"Choose a structure", SCENES};
    if (kind == CAROM_KIND_VEHICLE && !strchr(browser->property.field->name, '.'))
        return (file_sort){"Choose a route", SCENES};
    return kind == CAROM_KIND_SCRIPT ? (file_sort){"Choose a script", SCRIPTS} : (file_sort){"Choose a model", MODELS};
}

static bool enter_folder(carom_browser *browser, const char *folder) {
    carom_path copy; /* the folder may belong to the listing that is about to be replaced */
    snprintf(copy.text, sizeof copy.text, "%s", folder);
    browser->problem = (carom_error){0};
    browser->replacing = false;
    return carom_list_folder(&browser->listing, copy.text, sort_wanted(browser).extensions, &browser->problem);
}

static void set_name(carom_browser *browser, const char *name) {
    snprintf(browser->name.text, sizeof browser->name.text, "%s", name);
    browser->replacing = false;
}

void carom_browser_open(carom_studio *studio, carom_browsing purpose) {
    carom_browser *browser = &studio->dialogs.browser;
    const char *own = carom_editor_path(studio->editor);
    carom_path folder = browser->listing.folder;
    if (*own && (!*folder.text || purpose == CAROM_BROWSE_TO_SAVE)) carom_path_beside(own, ".", &folder);
    browser->purpose = purpose;
    browser->wants_keyboard = true;
    if (!*folder.text || !enter_folder(browser, folder.text)) enter_folder(browser, ".");
    set_name(browser, purpose == CAROM_BROWSE_TO_SAVE ? carom_file_name(own) : "");
    studio->dialogs.showing = CAROM_DIALOG_BROWSER;
}

void carom_browser_open_for_property(carom_studio *studio, const carom_property *property, const char *variant) {
    studio->dialogs.browser.property = *property;
    studio->dialogs.browser.variant = variant;
    carom_browser_open(studio, CAROM_BROWSE_FOR_PROPERTY);
}

void carom_browser_open_to_write(carom_studio *studio, const carom_output_request *output, const char *suggested_path) {
    carom_browser *browser = &studio->dialogs.browser;
    carom_path folder;
    browser->output = *output;
    carom_browser_open(studio, CAROM_BROWSE_TO_WRITE);
    if (carom_path_beside(suggested_path, ".", &folder)) enter_folder(browser, folder.text);
    set_name(browser, carom_file_name(suggested_path));
}

/* Where the typed name leads. It may begin with "/" or "~/". */
static bool resolve(const carom_browser *browser, const char *ending, carom_path *path, carom_error *error) {
    const char *name = browser->name.text, *folder = browser->listing.folder.text, *home = getenv("HOME");
    if (home && strncmp(name, "~/", 2) == 0) {
        folder = home;
        name += 2;
    }
    const int length = snprintf(path->text, sizeof path->text, "%s%s%s%s", *name == '/' ? "" : folder,
                                *name == '/' ? "" : "/", name, ending);
    if (length >= 0 && (size_t)length < sizeof path->text) return true;
    carom_set_error(error, CAROM_ERROR_SYSTEM, "that path is too long");
    return false;
}

static bool set_property(carom_editor *editor, const carom_browser *browser, const char *path, carom_error *error) {
    if (browser->variant) return carom_editor_set_variant(editor, &browser->property, browser->variant, path, error);
    return carom_editor_set_property(editor, &browser->property, CAROM_VALUE(PATH, .text = path), CAROM_ALL_COMPONENTS,
                                     error);
}

bool carom_browser_use_file(carom_studio *studio, const char *path, carom_error *error) {
    carom_browser *browser = &studio->dialogs.browser;
    switch (browser->purpose) {
    case CAROM_BROWSE_TO_OPEN:
        carom_dialogs_request(studio, CAROM_ERRAND_OPEN, path);
        return true;
    case CAROM_BROWSE_TO_SAVE:
        return carom_dialogs_save_as(studio, path, error);
    case CAROM_BROWSE_TO_EXPORT:
        if (!carom_editor_export_structure(studio->editor, path, error)) return false;
        carom_messages_post(&studio->sandbox->messages, CAROM_SEVERITY_NOTE, "Exported %s", carom_file_name(path));
        break;
    case CAROM_BROWSE_TO_ADD:
        carom_tools_add(studio, browser->kind, browser->variant, path);
        break;
    case CAROM_BROWSE_FOR_PROPERTY:
        if (!set_property(studio->editor, browser, path, error)) return false;
        break;
    case CAROM_BROWSE_TO_WRITE:
        if (!browser->output.write(browser->output.user, path, error)) return false;
        break;
    }
    carom_dialogs_close(&studio->dialogs);
    return true;
}

static bool load_first(carom_studio *studio, const char *path) {
    const carom_browser *browser = &studio->dialogs.browser;
    if (sort_wanted(browser).extensions != MODELS) return false;
    const carom_kind solid_kind = browser->purpose == CAROM_BROWSE_TO_ADD ? CAROM_KIND_BODY : CAROM_KIND_SHAPE;
    return carom_loading_start(studio, path, kind_wanted(browser) == solid_kind);
}

static void accept(carom_studio *studio) {
    carom_browser *browser = &studio->dialogs.browser;
    carom_error *problem = &browser->problem;
    carom_path path;
    struct stat status;
    browser->wants_keyboard = true;
    if (!*browser->name.text || !resolve(browser, "", &path, problem)) return;
    if (stat(path.text, &status) == 0 && S_ISDIR(status.st_mode)) {
        if (enter_folder(browser, path.text)) set_name(browser, "");
        return;
    }
    const char *ending = writes(browser) ? sort_wanted(browser).extensions[0] : "";
    if (*ending && !carom_has_extension(path.text, ending) && !resolve(browser, ending, &path, problem)) return;

    const bool exists = stat(path.text, &status) == 0;
    if (!exists && !writes(browser)) {
        carom_set_error(problem, CAROM_ERROR_SYSTEM, "%s: %s", browser->name.text, strerror(errno));
    } else if (exists && writes(browser) && !browser->replacing) {
        carom_set_error(problem, CAROM_ERROR_SYSTEM, "%s exists already. Replace it?", carom_file_name(path.text));
        browser->replacing = true;
    } else if (!load_first(studio, path.text)) {
        carom_browser_use_file(studio, path.text, problem);
    }
}

static carom_label size_label(uint64_t bytes) {
    return bytes < 1000000 ? carom_worded("%.0f kB", ceil((double)bytes / 1e3))
                           : carom_worded("%.1f MB", (double)bytes / 1e6);
}

/* A click names a file or a folder. True on a double click. */
static bool show_listing(const carom_ui *ui, carom_browser *browser) {
    const carom_file_entry *clicked = NULL;
    bool twice = false;
    carom_ui_begin_scope(browser->listing.folder.text); /* so that each folder starts at its top */
    carom_ui_begin_scroller(ui, "files", 0, fminf(LIST_HEIGHT, fmaxf(carom_ui_window(ui).height - 260, 44)));
    const carom_ui_rows visible = carom_ui_begin_rows(ui, browser->listing.entries.count);
    for (size_t i = visible.first; i < visible.end; i++) {
        const carom_file_entry *entry = &browser->listing.entries.items[i];
        const carom_label size = size_label(entry->size);
        const carom_ui_row row = {entry->title, entry->folder ? CAROM_FOLDER_ICON : FILE_ICON,
                                  entry->folder ? NULL : size.text, entry->folder ? CAROM_COLOR_WARNING : 0,
                                  .selected = strcmp(entry->title, browser->name.text) == 0};
        const carom_ui_click click = carom_ui_list_row(ui, &row);
        if (click != CAROM_UI_UNCLICKED) clicked = entry;
        twice |= click == CAROM_UI_DOUBLE_CLICKED;
    }
    carom_ui_end_rows(ui, visible);
    carom_ui_end_scroller();
    carom_ui_end_scope();

    if (!clicked) return false;
    if (clicked->folder && writes(browser)) { /* the name is kept for the file */
        if (twice) enter_folder(browser, clicked->path);
        return false;
    }
    set_name(browser, clicked->title);
    return twice;
}

static bool captioned_field(const carom_ui *ui, carom_ui_field field) {
    carom_ui_label(ui, DIM, CAPTION_WIDTH, carom_caption_of(field.label).text);
    carom_ui_beside(ui, 4);
    field.width = carom_ui_room(ui).width;
    return carom_ui_text_field(ui, &field);
}

static void offer_folder(const carom_ui *ui, carom_browser *browser, const char *label, const char *folder) {
    carom_ui_beside(ui, 4);
    if (carom_ui_push_button(ui, &(carom_ui_button){label, CAROM_FOLDER_ICON, .disabled = !folder})) {
        enter_folder(browser, folder);
        browser->wants_keyboard = true;
    }
    if (folder) carom_ui_tooltip(ui, folder, NULL, NULL);
}

static void make_folder(carom_browser *browser, const char *name) {
    char path[2 * sizeof(carom_path)];
    snprintf(path, sizeof path, "%s/%s", browser->listing.folder.text, name);
    if (mkdir(path, 0777) == 0 || errno == EEXIST) {
        enter_folder(browser, path);
    } else {
        carom_set_error(&browser->problem, CAROM_ERROR_SYSTEM, "%s: %s", name, strerror(errno));
    }
}

/* True while it has the keyboard. */
static bool offer_new_folder(const carom_ui *ui, carom_browser *browser) {
    carom_ui_beside(ui, 16);
    const bool clicked =
        carom_ui_push_button(ui, &(carom_ui_button){"New folder", .icon = "M 8 3 L 8 13 M 3 8 L 13 8"});
    if (!carom_ui_begin_dropdown(ui, "New folder", clicked)) return false;
    carom_label name = {0};
    const carom_ui_field field = {
        "Name of the folder", name.text, sizeof name.text, 220, "Its name", .take_focus = carom_ui_just_opened()};
    if (carom_ui_text_field(ui, &field)) make_folder(browser, name.text);
    if (*name.text || carom_ui_escape_pressed()) {
        carom_ui_close_dropdown();
        browser->wants_keyboard = true;
    }
    carom_ui_end_dropdown();
    return true;
}

static void offer_places(const carom_ui *ui, carom_browser *browser) {
    carom_path examples;
    carom_ui_label(ui, DIM, CAPTION_WIDTH, "Go to");
    offer_folder(ui, browser, "Home", getenv("HOME"));
    offer_folder(ui, browser, "Working folder", ".");
    if (!writes(browser))
        offer_folder(ui, browser, "Supplied files", carom_gallery_folder(&examples, NULL) ? examples.text : NULL);
}

void carom_browser_show(carom_studio *studio) {
    static const char *const VERBS[] = {"Open", "Save", "Export", "Choose", "Choose", "Save"};
    const carom_ui *ui = studio->ui;
    carom_browser *browser = &studio->dialogs.browser;
    carom_ui_begin_dialog(ui, sort_wanted(browser).title, WIDTH);

    offer_places(ui, browser);
    const bool naming_folder = writes(browser) && offer_new_folder(ui, browser);
    carom_path folder = browser->listing.folder;
    const bool moved = captioned_field(ui, (carom_ui_field){"folder", folder.text, .capacity = sizeof folder.text});
    if (moved) enter_folder(browser, folder.text);
    const bool chosen = show_listing(ui, browser);
    const carom_ui_field name = {"name",
                                 browser->name.text,
                                 sizeof browser->name.text,
                                 .hint = "A name, or a path",
                                 .live = true,
                                 .take_focus = browser->wants_keyboard && !naming_folder};
    browser->wants_keyboard &= naming_folder;
    if (captioned_field(ui, name)) {
        browser->problem = (carom_error){0};
        browser->replacing = false;
    }
    if (*browser->problem.message) {
        carom_ui_text(ui, (carom_ui_style){CAROM_UI_BODY, CAROM_COLOR_WARNING}, carom_ui_room(ui).width,
                      browser->problem.message);
    }
    const int answer = carom_dialogs_buttons(
        ui, (const char *[]){"Cancel", browser->replacing ? "Replace" : VERBS[browser->purpose]}, 2);
    carom_ui_end_dialog();
    if (naming_folder) return;
    if (answer == 0) carom_dialogs_close(&studio->dialogs);
    if ((answer == 1 && !moved) || chosen) accept(studio);
}
