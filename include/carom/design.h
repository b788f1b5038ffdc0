/* A design is what a scene file or a structure file holds: records of things, in order, with no world. A scene is
 * built from it, and playing with the scene leaves it alone. Use a design, its copies and the scenes built from them
 * on one thread. */
#ifndef CAROM_DESIGN_H
#define CAROM_DESIGN_H

#include <carom/field.h>
#include <carom/scene.h>

CAROM_BEGIN_DECLS

/* ---- Records: the fields of one thing ---- */

typedef struct carom_record carom_record;

/* Both return NULL on failure. A new record has every field at its default. */
carom_record *carom_record_create(carom_kind kind, carom_error *error);
carom_record *carom_record_copy(const carom_record *record, carom_error *error);
void carom_record_destroy(carom_record *record); /* NULL is ignored */

carom_kind carom_record_kind(const carom_record *record);
uint32_t carom_record_variant(const carom_record *record);
const char *carom_record_name(const carom_record *record); /* empty if it has none */
bool carom_record_equal(const carom_record *a, const carom_record *b);

/* The value given, or else the default. CAROM_VALUE_NONE if there is neither, or no such field. */
carom_value carom_record_get(const carom_record *record, const char *field);

/* Setting the variant keeps the fields that the new one shares, and drops the rest. */
bool carom_record_set(carom_record *record, const char *field, carom_value value, carom_error *error);

/* Visits every link, in lists too. */
void carom_record_visit_links(const carom_record *record,
                              void (*visit)(const carom_field *field, const carom_link *link, void *user), void *user);

/* Replaces the id of every link by what `map` gives for it. Zero takes the link away, and out of its list. */
void carom_record_relink(carom_record *record, carom_id (*map)(carom_id id, void *user), void *user);

/* ---- The design ---- */

typedef struct carom_design carom_design;

/* Both return NULL on failure. A design always has its one CAROM_KIND_WORLD record. A copy has the same ids, and
 * shares each record until it changes, so it costs about 12 bytes a record and a table of the names. */
carom_design *carom_design_create(carom_error *error);
carom_design *carom_design_copy(const carom_design *design, carom_error *error);
void carom_design_destroy(carom_design *design); /* NULL is ignored */

/* Whether it is saved as a structure file, which holds only the `structural` kinds. */
bool carom_design_is_structure(const carom_design *design);
void carom_design_set_structure(carom_design *design, bool is_structure);

size_t carom_design_count(const carom_design *design, carom_kind kind);
carom_id carom_design_at(const carom_design *design, carom_kind kind, size_t index); /* zero past the end */
size_t carom_design_index(const carom_design *design, carom_id id);                  /* by search; SIZE_MAX if none */
carom_id carom_design_id_limit(const carom_design *design);                          /* above every id so far */
carom_id carom_design_find(const carom_design *design, carom_kind kind, const char *name); /* zero if none */

/* NULL if there is none. Valid until that record changes. */
const carom_record *carom_design_record(const carom_design *design, carom_id id);

/* These three copy the record. Each refuses a name that another of its kind has. Links are checked only by building
 * and saving, so records may come and go in any order. */
carom_id carom_design_add(carom_design *design, const carom_record *record, carom_error *error); /* zero on failure */
bool carom_design_replace(carom_design *design, carom_id id, const carom_record *record, carom_error *error);
/* Puts back a removed record with its id, at an index among its kind. */
bool carom_design_insert(carom_design *design, carom_id id, size_t index, const carom_record *record,
                         carom_error *error);

/* Removes that record alone: remove or relink those that link to it as well. */
bool carom_design_remove(carom_design *design, carom_id id, carom_error *error);

/* As for a record, but errors give the place: "bodies[3].mass is -1; it must be above 0". A link may be given by
 * name. Giving a body a mass takes away its density, and the reverse. */
carom_value carom_design_get(const carom_design *design, carom_id id, const char *field);
bool carom_design_set(carom_design *design, carom_id id, const char *field, carom_value value, carom_error *error);

/* Sets a field from text such as "bodies.ball.mass=2", "sticks[3].break_force=100" or "world.gravity=0,-1.6,0". */
bool carom_design_assign(carom_design *design, const char *assignment, carom_error *error);

typedef struct carom_label {
    char text[256];
} carom_label;

/* Where a record stands in its file: "bodies[3]", "shapes.ball" or "world". */
carom_label carom_design_place(const carom_design *design, carom_id id);

/* `name` if no record of that kind has it, or else it with a number: "crate", "crate-2", "crate-3". */
carom_label carom_design_free_name(const carom_design *design, carom_kind kind, const char *name);

/* ---- Files ---- */

/* Reads a scene file or a structure file. It checks every field and link, and opens no other file. NULL on failure. */
carom_design *carom_design_load(const char *path, carom_error *error);

/* The file is replaced whole or not at all, and its paths are relative to it. */
bool carom_design_save(const carom_design *design, const char *path, carom_error *error);

/* The same in memory. Paths are relative to the file `path`, which need not exist; with NULL they are absolute. Both
 * return NULL on failure. Release the text with free(). */
carom_design *carom_design_from_text(const char *text, const char *path, carom_error *error);
char *carom_design_to_text(const carom_design *design, const char *path, carom_error *error);

/* Saves some records as a structure file, with `origin` as its origin: the structural ones among them, and the
 * sticks, cages and skins whose particles are all among them. Links to anything else are left out. */
bool carom_design_save_structure(const carom_design *design, const carom_id *ids, size_t count, vec3s origin,
                                 const char *path, carom_error *error);

/* ---- From a design to a scene, and back ---- */

/* Builds a new scene. One built `earlier`, which may be NULL, lends it the models, collision models and shapes that it
 * has made already; either may be destroyed first. `desc` may be NULL. NULL on failure. */
carom_scene *carom_design_build(const carom_design *design, const carom_scene_desc *desc, const carom_scene *earlier,
                                carom_error *error);

/* Builds a scene to run and not to edit, as carom_scene_load() does: a structure is put in the test level. */
carom_scene *carom_design_stage(const carom_design *design, const carom_scene_desc *desc, carom_error *error);

/* Brings a scene that has not been stepped up to date with the design that it was built from, or with a copy of it.
 * It finds what was added, changed or removed, and makes only those things and what links to them anew, with new
 * handles. On failure all else is still brought up to date, and the error is the first. The order of things may come
 * to differ from the design's, so build afresh for a run that must match the file's. */
bool carom_scene_update(carom_scene *scene, const carom_design *design, carom_error *error);

/* The present state as a design. Things keep the ids that they were built from, and a placed structure becomes its
 * particles, sticks and the rest. NULL on failure. */
carom_design *carom_scene_capture(const carom_scene *scene, carom_error *error);

/* What was built from a record; nothing if it is gone. */
carom_thing carom_scene_thing_of(const carom_scene *scene, carom_id id);

/* The record that a thing was built from, which for a member of a placed structure is the structure's. Zero if none. */
carom_id carom_scene_id_of(const carom_scene *scene, carom_thing thing);

/* ---- Structure files ---- */

/* Where and how a structure is placed. All zero: as it is in its file. */
typedef struct carom_structure_desc {
    const char *name; /* its labels become "name.label"; NULL or empty: they stay as they are */
    carom_pose pose;
    vec3s velocity; /* added to that of each particle that is not pinned */
    float scale;    /* of positions, lengths and radii; zero: 1 */
} carom_structure_desc;

/* Adds a structure file's particles, sticks and cages to any world. `placement` may be NULL. */
bool carom_structure_load(carom_world *world, const char *path, const carom_structure_desc *placement,
                          carom_error *error);

/* Adds all of it to a scene, skins and scripts too. Returns a CAROM_KIND_STRUCTURE, or nothing on failure. */
carom_thing carom_scene_place_structure(carom_scene *scene, const char *path, const carom_structure_desc *placement,
                                        carom_error *error);

/* Adds a floor, a ramp and steps, under and beside the scene's particles. carom_scene_load() does so for a structure
 * file; carom_design_build() does not. */
bool carom_scene_add_test_level(carom_scene *scene, carom_error *error);

CAROM_END_DECLS
#endif
