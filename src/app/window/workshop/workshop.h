/* The workshop, where a model is measured, given a collision model, tried and exported. It has a sandbox of its own,
 * the bench, so nothing that is done in it disturbs the user's scene. Like a sandbox it needs no display. */
#ifndef CAROM_WINDOW_WORKSHOP_H
#define CAROM_WINDOW_WORKSHOP_H

#include "app/window/sandbox/sandbox.h"
#include "app/window/workshop/crossing.h"
#include "app/window/workshop/task.h"

enum { CAROM_WORKSHOP_PANEL_WIDTH = 364 }; /* points at the right of the window, margins included */

typedef enum carom_page {
    CAROM_PAGE_MODEL,
    CAROM_PAGE_BOUNDS,
    CAROM_PAGE_COLLIDER,
    CAROM_PAGE_EXPORT,
    CAROM_PAGE_INDEX,
    CAROM_PAGE_CROSS,
    CAROM_PAGE_COUNT,
} carom_page;

/* How a collision model is shown. */
typedef enum carom_showing {
    CAROM_SHOWING_PARTS,
    CAROM_SHOWING_OUTLINES,
    CAROM_SHOWING_ERROR,
    CAROM_SHOWING_MODEL,
    CAROM_SHOWING_COUNT,
} carom_showing;

#define CAROM_NO_PART SIZE_MAX

/* What the left button is doing. */
typedef struct carom_bench_stroke {
    enum { CAROM_STROKE_NONE, CAROM_STROKE_ORBIT, CAROM_STROKE_MOVE } kind;
    vec2s last; /* window units */
    float travel;
} carom_bench_stroke;

typedef struct carom_workshop {
    carom_sandbox *sandbox; /* the user's */
    carom_heap heap;
    CAROM_ARRAY(carom_specimen *) specimens;
    carom_worker worker;
    carom_task task;

    bool open;
    carom_specimen *specimen; /* on the bench, or the next to go there; may be NULL while it is closed */
    bool unseen;              /* it was dropped since the workshop was last open */
    carom_sandbox bench;
    carom_body body;
    uint64_t benched_model, benched_revision;
    unsigned drops;

    carom_page page;
    carom_showing showing;
    float explosion; /* 0 to 1 */
    size_t part;     /* selected */
    size_t mesh;     /* whose volumes are listed, unless the whole model's are */
    carom_mesh_index index;
    uint32_t level, crossing_level;
    carom_crossing crossing;
    carom_bench_stroke stroke;
} carom_workshop;

/* Neither may be moved afterwards. */
void carom_workshop_start(carom_workshop *workshop, carom_sandbox *sandbox);
void carom_workshop_end(carom_workshop *workshop); /* cancels any work, and waits for it */

/* The bench while the workshop is open, and otherwise the user's. */
carom_sandbox *carom_workshop_sandbox(carom_workshop *workshop);

/* As carom_sandbox_drop(), but a model then gets a collision model, and goes on the bench if the workshop is open. */
void carom_workshop_drop(carom_workshop *workshop, const char *path);

/* Makes a model, which may be NULL, the one to go on the bench when it is next opened. */
void carom_workshop_suggest(carom_workshop *workshop, const carom_model *model);

/* What it has made of a model of the scene. NULL until that has a collision model. */
const carom_specimen *carom_workshop_fitted(const carom_workshop *workshop, const carom_model *source);

/* Closes it, when the user has opened another scene. */
void carom_workshop_forget_scene(carom_workshop *workshop);

/* One frame of whichever sandbox is in use, in place of carom_sandbox_update(). */
void carom_workshop_update(carom_workshop *workshop, const carom_intent *intent, double elapsed);

/* Takes in finished work and starts the next. True if any has finished. With `wait`, it does all that is wanted. */
bool carom_workshop_poll(carom_workshop *workshop, bool wait);

/* Asks for work after a wish has changed. Any that is under way and now out of date is cancelled. */
void carom_workshop_want(carom_workshop *workshop, carom_specimen *specimen, carom_task_kind kind);
void carom_workshop_cancel(carom_workshop *workshop);

void carom_workshop_turn_to(carom_workshop *workshop, carom_page page);
void carom_workshop_next_visitor(carom_workshop *workshop);

/* These act on the selected part. */
void carom_workshop_replace_part(carom_workshop *workshop, carom_shape_type type);
void carom_workshop_remove_part(carom_workshop *workshop);
void carom_workshop_undo(carom_workshop *workshop);

void carom_workshop_let_fall(carom_workshop *workshop);
void carom_workshop_pour(carom_workshop *workshop);

/* Shows an error among the messages. */
void carom_workshop_complain(carom_workshop *workshop, const carom_error *error);

#endif
