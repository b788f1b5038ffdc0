/* The live things of a scene, of any kind, through the field tables; and snapshots of a whole scene. */
#ifndef CAROM_THING_H
#define CAROM_THING_H

#include <carom/design.h>

CAROM_BEGIN_DECLS

/* The next of a kind after `thing`, in the order of the file and then of creation. Start from the zero thing, which is
 * also returned at the end. */
carom_thing carom_thing_next(const carom_scene *scene, carom_kind kind, carom_thing thing);

/* With CAROM_KIND_NONE, the first of any kind that has the name, shapes last. The zero thing if none has. */
carom_thing carom_thing_find(const carom_scene *scene, carom_kind kind, const char *name);

bool carom_thing_exists(const carom_scene *scene, carom_thing thing);
const char *carom_thing_name(const carom_scene *scene, carom_thing thing); /* empty if it has none */
uint32_t carom_thing_variant(const carom_scene *scene, carom_thing thing);

/* Queries and events find bodies. This is the vehicle or the character that one belongs to, or else the body itself. */
carom_thing carom_thing_of_body(const carom_scene *scene, carom_body body);

/* The placed structure that it came with, or the zero thing. */
carom_thing carom_thing_owner(const carom_scene *scene, carom_thing thing);

/* Any field as it is now, readings too. A body's mass, a stick's length and the like are those in use. */
bool carom_thing_get(const carom_scene *scene, carom_thing thing, const char *field, carom_value *value,
                     carom_error *error);

/* The handle stays valid. The few fields that cannot change on a live thing, such as a joint's bodies, are refused. */
bool carom_thing_set(carom_scene *scene, carom_thing thing, const char *field, carom_value value, carom_error *error);

/* Returns the zero thing on failure. A shape without a name is removed with the last body that was made of it. */
carom_thing carom_thing_create(carom_scene *scene, const carom_record *record, carom_error *error);

/* A body takes its joints with it, a particle its sticks, and a placed structure all that came with it. */
bool carom_thing_remove(carom_scene *scene, carom_thing thing, carom_error *error);

/* ---- Snapshots: the world, all that the scene keeps beside it, and the scripts' state ---- */

typedef struct carom_scene_snapshot carom_scene_snapshot;

/* NULL on failure. */
carom_scene_snapshot *carom_scene_snapshot_take(const carom_scene *scene, carom_error *error);
void carom_scene_snapshot_destroy(carom_scene_snapshot *snapshot);      /* NULL is ignored */
size_t carom_scene_snapshot_size(const carom_scene_snapshot *snapshot); /* bytes, shapes and models aside */

/* Into the scene that it was taken from. Handles that were valid then are valid again; drop those made since. */
bool carom_scene_snapshot_restore(const carom_scene_snapshot *snapshot, carom_scene *scene, carom_error *error);

CAROM_END_DECLS
#endif
