/* A model in the workshop: what the user wants of it, and what has been worked out so far. */
#ifndef CAROM_WINDOW_SPECIMEN_H
#define CAROM_WINDOW_SPECIMEN_H

#include <carom/export.h>

#include "app/app.h"
#include "app/window/workshop/indexes.h"
#include "app/window/workshop/recipe.h"

/* In the order in which they are done. */
typedef enum carom_task_kind {
    CAROM_TASK_LOAD,
    CAROM_TASK_SURVEY,
    CAROM_TASK_INDEX,
    CAROM_TASK_FIT,
    CAROM_TASK_MEASURE,
    CAROM_TASK_EXPORT,
    CAROM_TASK_KIND_COUNT,
} carom_task_kind;

enum { CAROM_UNDO_DEPTH = 32 };

typedef struct carom_destination {
    carom_export_target target;
    char path[CAROM_PATH_CAPACITY]; /* may start with ~/ */
    float mass;                     /* kg; zero: as water */
} carom_destination;

typedef struct carom_specimen {
    const carom_model *source; /* as the scene has it */
    bool wanted[CAROM_TASK_KIND_COUNT];

    /* The user's wishes, which the results follow a little later. */
    carom_model_options loading;
    carom_recipe recipe;
    carom_destination destination;

    const carom_model *model;
    carom_measures *measures; /* NULL until they are taken, and so on */
    carom_indexes *indexes;
    carom_fitting fitting;
    carom_collision_fit fit; /* valid while there are deviations */
    float *deviations;       /* one for each vertex of the model */
    uint64_t revision;       /* goes up whenever the model or the fitting changes */

    carom_fitting earlier[CAROM_UNDO_DEPTH]; /* oldest first */
    size_t earlier_count;
} carom_specimen;

/* It starts by wanting a collision model. NULL when out of memory. */
carom_specimen *carom_specimen_create(const carom_model *source);
void carom_specimen_destroy(carom_specimen *specimen);

/* Both take over their argument. A new model discards all that was worked out for the old one. */
void carom_specimen_set_model(carom_specimen *specimen, const carom_model *model);
void carom_specimen_set_fitting(carom_specimen *specimen, carom_fitting fitting);

bool carom_specimen_replace_part(carom_specimen *specimen, size_t part, carom_shape_type type, carom_error *error);
bool carom_specimen_remove_part(carom_specimen *specimen, size_t part, carom_error *error);
void carom_specimen_undo(carom_specimen *specimen);

/* Drops all wishes that are not yet met, so that the settings describe what there is. */
void carom_specimen_give_up(carom_specimen *specimen);

/* Gives the path the target's extension. A path that is still the suggested one becomes the new target's. */
void carom_specimen_set_target(carom_specimen *specimen, carom_export_target target);

/* The destination's path as the system needs it. False if it is too long. */
bool carom_destination_resolve(const carom_destination *destination, char path[CAROM_PATH_CAPACITY]);

#endif
