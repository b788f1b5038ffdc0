/* The inside of skins. */
#ifndef CAROM_SCENE_SKIN_SKIN_H
#define CAROM_SCENE_SKIN_SKIN_H

#include <stdatomic.h>

#include <carom/field.h>
#include <carom/skin.h>

#include "base/sort.h"

/* All that describes a skin. It never changes, so snapshots and renderers share it. */
typedef struct carom_mapping {
    carom_skin_desc desc; /* with its defaults filled in, and pointing at the arrays below */
    CAROM_ARRAY(carom_particle) particles;
    CAROM_ARRAY(carom_link) links; /* the particles again, as the field tables read them */
    CAROM_ARRAY(vec3s) rest;
    carom_keys by_slot; /* each particle's slot above its index, sorted */
    carom_heap heap;
    atomic_size_t references;
} carom_mapping;

/* Checks and copies a description. NULL on failure. The caller holds one reference. */
carom_mapping *carom_mapping_create(const carom_world *world, const carom_skin_desc *desc, carom_error *error);
carom_mapping *carom_mapping_retain(carom_mapping *mapping);
void carom_mapping_release(carom_mapping *mapping); /* NULL is ignored */

/* A particle's index, or CAROM_NONE. */
uint32_t carom_mapping_find(const carom_mapping *mapping, carom_particle particle);

/* The unbent model in the pose that fits best. False for a sheet, or when no particle is left. */
bool carom_mapping_as_drawable(const carom_mapping *mapping, const carom_scene *scene, float blend,
                               carom_drawable *drawable);

/* How one particle carries the surface near it: a point p at rest goes to position + rotation * (p - its rest). */
typedef struct carom_bone {
    versors rotation;
    vec3s position;
    bool missing; /* its particle was removed */
    bool frayed;  /* one of its sticks has broken, or it has none */
} carom_bone;

/* Fills in one for each particle. Those of a sheet are neither turned nor frayed. */
void carom_mapping_read_bones(const carom_mapping *mapping, const carom_scene *scene, float blend, carom_bone *bones);

typedef struct carom_skin_slot {
    carom_mapping *mapping; /* NULL while it is free */
    uint32_t generation;
} carom_skin_slot;

typedef CAROM_ARRAY(carom_skin_slot) carom_skins;

/* `skins` must be empty, and stays so on failure. */
bool carom_skins_copy(carom_heap *heap, carom_skins *skins, const carom_skins *source);
void carom_skins_release(carom_heap *heap, carom_skins *skins);

/* NULL for a stale handle. */
carom_mapping *carom_scene_mapping(const carom_scene *scene, carom_skin skin);

#endif
