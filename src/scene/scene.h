/* The inside of a Scene. */
#ifndef CAROM_SCENE_SCENE_H
#define CAROM_SCENE_SCENE_H

#include <carom/driving.h>

#include "scene/character/gait.h"
#include "scene/hindsight.h"
#include "scene/kinds/shape.h"
#include "scene/library.h"
#include "scene/live/ledger.h"
#include "scene/skin/skin.h"

/* What the scene knows of a body, beyond what the world does. */
typedef struct carom_entity {
    vec3s color;
    bool hidden;
    carom_instance instance;
    uint32_t gait;     /* a character's, counting from 1 */
    carom_thing shape; /* the one that it was made of, if that has a record */

    /* How its mass was given. Both are zero for the default density or a whole distribution. */
    float given_mass, given_density;
} carom_entity;

/* All that a reset puts back, besides the world. */
typedef struct carom_contents {
    carom_roster entity_roster;
    CAROM_ARRAY(carom_entity) entities; /* by the slot of the body */
    carom_roster instance_roster;
    CAROM_ARRAY(carom_instance_desc) instances; /* each one in use holds a reference to its model */
    carom_indices free_instances;               /* has room for every slot, so that removal cannot fail */
    CAROM_ARRAY(carom_lamp) lamps;
    CAROM_ARRAY(carom_thing) lamp_handles; /* beside the lamps, whose indices shift */
    uint32_t lamps_made;
    carom_scene_input input;
    CAROM_ARRAY(carom_gait) gaits;
    carom_skins skins;
    CAROM_ARRAY(carom_made_shape) shapes; /* by slot */
    carom_ledger ledgers[CAROM_KIND_COUNT];
} carom_contents;

/* What was built from one record of a design. */
typedef struct carom_origin {
    const carom_record *record; /* a reference; NULL if the thing is out of date, or was never made */
    carom_thing thing;
} carom_origin;

struct carom_scene {
    carom_scene_desc desc;
    carom_heap heap;
    carom_world *world;
    bool borrows_world;
    carom_library *library;
    carom_contents contents;
    carom_hindsight hindsight;
    carom_viewpoint viewpoint;
    bool has_viewpoint;

    void *states[CAROM_KIND_COUNT]; /* what each kind keeps for itself */
    carom_scene_snapshot *start;    /* NULL until it is marked */

    CAROM_ARRAY(carom_origin) origins;             /* by id */
    const carom_scene *lender;                     /* of shapes, while this one is being built */
    carom_dictionary slot_hints[CAROM_KIND_COUNT]; /* where a name was last seen */
    carom_data *last_list;                         /* holds the list that was last read from a thing */
};

/* A scene that only lends its ledgers to a world that it does not own. NULL on failure. */
carom_scene *carom_scene_around(carom_world *world, carom_error *error);

/* Lets go of the records that it was built from, so that an update would make everything anew. */
void carom_scene_forget_records(carom_scene *scene);

/* `contents` must be empty, and stays so on failure. */
bool carom_contents_copy(carom_heap *heap, carom_contents *contents, const carom_contents *source);
void carom_contents_release(carom_heap *heap, carom_contents *contents);

/* Makes an entity of a body that has just been created, or else removes it. The zero handle passes through. */
carom_body carom_scene_adopt_body(carom_scene *scene, carom_body body, const carom_entity_desc *desc,
                                  carom_error *error);

/* NULL, with the cause, unless `body` is one of the scene's entities. */
carom_entity *carom_scene_find_entity(const carom_scene *scene, carom_body body, carom_error *error);

/* What a query or an event found: the stick, or else the particle, or else what the body belongs to. */
carom_thing carom_thing_met(const carom_scene *scene, carom_body body, carom_stick stick, carom_particle particle);

void carom_scene_warn(const carom_scene *scene, const char *message);
void carom_scene_pass_on_warnings(const carom_scene *scene, const carom_model *model);

#endif
