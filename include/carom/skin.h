/* Skins: a model or a sheet mapped onto particles, so that it moves with them. A skin only changes what is drawn.
 * docs/skins.md tells how each type follows its particles. */
#ifndef CAROM_SKIN_H
#define CAROM_SKIN_H

#include <carom/builder.h>
#include <carom/scene.h>

CAROM_BEGIN_DECLS

typedef struct carom_skin {
    uint32_t slot, generation;
} carom_skin; /* all zero: no skin */

static inline bool carom_skin_equal(carom_skin a, carom_skin b) {
    return a.slot == b.slot && a.generation == b.generation;
}

typedef enum carom_skin_type {
    CAROM_SKIN_BENDING, /* each part of a model follows the particles near it, and it tears where sticks break */
    CAROM_SKIN_RIGID,   /* a model keeps its shape, and takes the pose that fits the particles best */
    CAROM_SKIN_SHEET,   /* no model: a coloured surface through a grid of particles, as for a cloth */
} carom_skin_type;

typedef struct carom_skin_desc {
    carom_skin_type type;
    const carom_particle *particles; /* at least one, and none twice; for a sheet, row after row */
    size_t particle_count;

    /* The model lies at `pose` while the particles are at `rest`. */
    const carom_model *model; /* the scene takes its own reference */
    carom_pose pose;          /* in the world */
    vec3s scale;              /* applied before the pose; zero: 1 */
    const vec3s *rest;        /* one for each particle; NULL: where they are now */

    uint32_t columns; /* of a sheet: at least 2, and so are its rows */

    vec3s color; /* sRGB, 0 to 1: a sheet's own, or one that multiplies the model's; read only if `tinted` */
    bool tinted;
    bool show_structure; /* its particles and the sticks between them are drawn as well */
} carom_skin_desc;

/* Copies the arrays. Returns the zero handle on failure. Particles that have been removed leave a hole; they may be
 * given only along with `rest`. */
carom_skin carom_scene_add_skin(carom_scene *scene, const carom_skin_desc *desc, carom_error *error);

/* `rest` is never NULL. The arrays are valid until the skin changes. */
bool carom_scene_get_skin(const carom_scene *scene, carom_skin skin, carom_skin_desc *desc, carom_error *error);
bool carom_scene_set_skin(carom_scene *scene, carom_skin skin, const carom_skin_desc *desc, carom_error *error);
bool carom_scene_remove_skin(carom_scene *scene, carom_skin skin, carom_error *error); /* leaves the particles */

bool carom_scene_skin_exists(const carom_scene *scene, carom_skin skin);
size_t carom_scene_skin_count(const carom_scene *scene);

/* The skin in the next slot after `skin`. Start from the zero handle, which is also returned at the end. */
carom_skin carom_scene_next_skin(const carom_scene *scene, carom_skin skin);

/* The pose of the model that fits the particles best, with `blend` as for carom_scene_next_drawable(). False for a
 * stale handle, or when none of its particles is left. */
bool carom_skin_pose(const carom_scene *scene, carom_skin skin, float blend, carom_pose *pose);

typedef struct carom_wrap_desc {
    const carom_model *model; /* required */
    carom_pose pose;
    vec3s scale;       /* zero: 1 */
    carom_build build; /* of the box */
    bool bending;      /* the model dents with the box, if that has a `yield_force` or a `compliance` */
} carom_wrap_desc;

/* Builds a box of 9 particles and 32 sticks whose outside is the model's bounds, and maps the model onto it. Returns
 * the zero handle on failure. `cage` may be NULL. */
carom_skin carom_scene_wrap_model(carom_scene *scene, const carom_wrap_desc *desc, carom_cage *cage,
                                  carom_error *error);

CAROM_END_DECLS
#endif
