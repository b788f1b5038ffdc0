/* Making live things from records, and reading them back. */
#ifndef CAROM_SCENE_LIVE_LIVE_H
#define CAROM_SCENE_LIVE_LIVE_H

#include "scene/design/design.h"
#include "scene/scene.h"

/* Where a record that is being made comes from. All zero: from nowhere, as a script's does. */
typedef struct carom_site {
    const carom_design *design; /* with `id`, for the place in errors */
    carom_id id;
    const carom_origin *origins; /* by that design's ids; NULL: the scene's own */
    carom_thing owner;           /* the structure being placed */
    const char *prefix;
} carom_site;

/* The zero thing on failure. */
carom_thing carom_make(carom_scene *scene, const carom_record *record, const carom_site *site, carom_error *error);

/* Makes everything in a design but its world, camera and plots, at a placement. On failure some of it may remain. */
bool carom_place_design(carom_scene *scene, const carom_design *design, const carom_structure_desc *placement,
                        carom_thing owner, carom_error *error);

/* Refuses a design whose placed structures would be beyond the limits. */
bool carom_check_placed_structures(const carom_design *design, carom_error *error);

/* Gives every link of a record that is not shared its `thing`. An error begins with the field's name. */
bool carom_resolve_links(const carom_scene *scene, carom_record *record, const carom_origin *origins,
                         carom_error *error);

bool carom_thing_read(const carom_scene *scene, carom_thing thing, carom_data *data); /* false if it does not exist */

static inline carom_ledger_entry *carom_scene_entry(const carom_scene *scene, carom_thing thing) {
    return (unsigned)thing.kind < CAROM_KIND_COUNT ? carom_ledger_find(&scene->contents.ledgers[thing.kind], thing)
                                                   : NULL;
}

/* "PREFIX.NAME", or the name alone if the prefix is empty. Release it with free(); NULL when out of memory. */
char *carom_join_label(const char *prefix, const char *name);

/* For a kind's `capture`: memory that lasts until the next thing, or NULL; and a way to leave this thing out. */
void *carom_capture_scratch(carom_capture *capture, size_t size);
void carom_capture_skip(carom_capture *capture);

/* The name by which the file will know a thing that is captured already. One that has none is given one. It is NULL
 * for a thing that was left out, and lasts until the next call. False when out of memory. */
bool carom_capture_name(carom_capture *capture, carom_thing thing, const char **name);

/* The id, in the design being captured, of a shape that came through the API and has no record. Zero on failure. */
carom_id carom_capture_shape(carom_capture *capture, const carom_shape *shape, carom_error *error);

#endif
