/* The studio's dialogs, and the dealings with files that go through them. */
#ifndef CAROM_WINDOW_DIALOGS_H
#define CAROM_WINDOW_DIALOGS_H

#include "app/window/editor/thumbnails.h"
#include "app/window/editor/view.h"
#include "app/window/workshop/worker.h"
#include "editor/disk/listing.h"
#include "editor/inspect.h"
#include "editor/models.h"

#define CAROM_FOLDER_ICON "M 2 3.5 L 6.5 3.5 L 8 5.5 L 14 5.5 L 14 12.5 L 2 12.5 Z"

/* What would lose the design, and so may have to wait for the user's answer. */
typedef enum carom_errand {
    CAROM_ERRAND_NONE,
    CAROM_ERRAND_NEW,
    CAROM_ERRAND_NEW_STRUCTURE,
    CAROM_ERRAND_OPEN,
    CAROM_ERRAND_OPEN_EXAMPLE,
    CAROM_ERRAND_RECOVER,
    CAROM_ERRAND_QUIT,
} carom_errand;

typedef enum carom_browsing {
    CAROM_BROWSE_TO_OPEN,
    CAROM_BROWSE_TO_SAVE,
    CAROM_BROWSE_TO_EXPORT,
    CAROM_BROWSE_TO_ADD,       /* a thing of `kind` and `variant` */
    CAROM_BROWSE_FOR_PROPERTY, /* `property`, which is set to `variant` if there is one */
    CAROM_BROWSE_TO_WRITE,     /* `output` */
} carom_browsing;

/* A file other than the design's, to be written where the user chooses. */
typedef struct carom_output_request {
    const char *title;
    const char *extensions[2]; /* its own, empty for a folder, and NULL */
    bool (*write)(void *user, const char *path, carom_error *error);
    void *user;
} carom_output_request;

typedef struct carom_browser {
    carom_browsing purpose;
    carom_kind kind;
    const char *variant;
    carom_property property;
    carom_output_request output;

    carom_listing listing;
    carom_path name; /* as typed: a name, or a path */
    bool replacing;  /* the user has been told that the file exists */
    bool wants_keyboard;
    carom_error problem; /* its message is empty if there is none */
} carom_browser;

typedef struct carom_loading {
    carom_worker worker;
    carom_preparation work; /* while it is busy, all but the path is the worker's, as are the next two */
    bool succeeded;
    carom_error error;
} carom_loading;

typedef struct carom_dialogs {
    enum {
        CAROM_DIALOG_NONE,
        CAROM_DIALOG_QUESTION,
        CAROM_DIALOG_BROWSER,
        CAROM_DIALOG_LOADING,
        CAROM_DIALOG_GALLERY
    } showing;
    carom_errand errand;
    carom_path errand_path;
    carom_browser browser;
    carom_loading loading;
    carom_listing recent, examples, abandoned;
    carom_thumbnails thumbnails; /* of the examples; they must be released while the window is open */
    bool quitting;               /* the user has said so, and has decided about unsaved work */
} carom_dialogs;

/* Does it, first asking about unsaved work if there is any. */
void carom_dialogs_request(carom_studio *studio, carom_errand errand, const char *path);

/* Both save, and then do any errand that is waiting. The first asks for a file if the design has none. */
void carom_dialogs_save(carom_studio *studio);
bool carom_dialogs_save_as(carom_studio *studio, const char *path, carom_error *error);

/* As carom_tools_add(), but asks for a file if the thing needs one. */
void carom_dialogs_add(carom_studio *studio, carom_kind kind, const char *variant);

/* Takes a file that was dropped on the window. False if it is for the sandbox. */
bool carom_dialogs_drop(carom_studio *studio, const char *path);

void carom_dialogs_show(carom_studio *studio);
void carom_dialogs_close(carom_dialogs *dialogs); /* and forgets the errand */
void carom_dialogs_release(carom_dialogs *dialogs);

/* A row of buttons at the right of a dialog's foot. The last is also Enter, and the one before it Esc. Returns the
 * index of the one chosen, or -1. */
int carom_dialogs_buttons(const carom_ui *ui, const char *const *labels, int count);

void carom_browser_open(carom_studio *studio, carom_browsing purpose);
void carom_browser_open_for_property(carom_studio *studio, const carom_property *property, const char *variant);
void carom_browser_open_to_write(carom_studio *studio, const carom_output_request *output, const char *suggested_path);
void carom_browser_show(carom_studio *studio);

/* Does with a file what the browser was last opened for. */
bool carom_browser_use_file(carom_studio *studio, const char *path, carom_error *error);

/* Prepares a model, and then hands it to carom_browser_use_file(). False if the caller should do that at once. */
bool carom_loading_start(carom_studio *studio, const char *path, bool solid);
void carom_loading_show(carom_studio *studio);
void carom_loading_stop(carom_loading *loading);

bool carom_gallery_folder(carom_path *folder, carom_error *error); /* of the examples and their models and scripts */
void carom_gallery_open(carom_studio *studio);
void carom_gallery_show(carom_studio *studio);
bool carom_gallery_draw_thumbnail(carom_studio *studio); /* outside any other drawing; true if it had one to draw */

#endif
