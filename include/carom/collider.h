/* Collision models: a few convex parts, or a few triangles, that stand in for a detailed model.
 *
 * Everything is in the model's coordinates. Nothing here keeps any state, and a model is only read, so any of it may
 * run on another thread. The same input always gives the same bits. */
#ifndef CAROM_COLLIDER_H
#define CAROM_COLLIDER_H

#include <carom/model.h>

CAROM_BEGIN_DECLS

enum {
    CAROM_DEFAULT_PARTS = 16,
    CAROM_MAX_PARTS = 256,
    CAROM_DEFAULT_PART_VERTICES = 32,
    CAROM_MIN_PART_VERTICES = 4,
    CAROM_MAX_PART_VERTICES = 255,
};

/* One convex solid. */
typedef struct carom_collision_part {
    carom_shape_type type; /* hull, box, sphere or capsule */

    /* The surface, in the model's coordinates. For a sphere or a capsule, facets that lie just inside it. */
    const vec3s *vertices;
    size_t vertex_count;
    const uint32_t *triangles; /* three indices each, anticlockwise seen from outside */
    size_t triangle_count;

    /* A box, sphere or capsule, as in carom_shape_desc. A hull has the identity for its pose, and no more. */
    carom_pose pose;
    vec3s size;
    float radius, height;

    float volume;
    vec3s center; /* of its volume */
} carom_collision_part;

/* Either parts or, if there are none, a triangle mesh. Read it freely; change it only through the functions below. */
typedef struct carom_collision_model {
    carom_collision_part *parts; /* the largest first, until they are edited */
    size_t part_count;
    float added_thickness; /* what surfaces with no thickness of their own were given; 0 if there were none */

    const vec3s *vertices;
    size_t vertex_count;
    const uint32_t *triangles;
    size_t triangle_count;
} carom_collision_model;

typedef struct carom_decompose_options {
    uint32_t max_parts;    /* zero: CAROM_DEFAULT_PARTS */
    uint32_t max_vertices; /* in each part; zero: CAROM_DEFAULT_PART_VERTICES */
    /* No part is added once the mean gap and the mean overshoot add up to less than this length. Zero: 0.01% of the
     * model's diagonal. */
    float tolerance;
    bool enclose;             /* no point of the model may lie outside the parts */
    carom_progress *progress; /* may be NULL */
    void *user;
} carom_decompose_options;

/* These return NULL on failure. `options` may be NULL. */
carom_collision_model *carom_model_decompose(const carom_model *model, const carom_decompose_options *options,
                                             carom_error *error);
/* A mesh of at most `max_triangles`, for static and kinematic bodies. */
carom_collision_model *carom_model_simplify(const carom_model *model, size_t max_triangles, carom_error *error);
/* No parts yet: for a collision model that is read from a file or put together by hand. */
carom_collision_model *carom_collision_model_create(carom_error *error);
carom_collision_model *carom_collision_model_copy(const carom_collision_model *collision, carom_error *error);
void carom_collision_model_destroy(carom_collision_model *collision); /* NULL is ignored */

/* Appends a hull, box, sphere or capsule, placed at `pose`. */
bool carom_collision_model_add_part(carom_collision_model *collision, const carom_shape_desc *shape, carom_pose pose,
                                    carom_error *error);

/* Puts the tightest box, sphere, capsule or hull around a part in its place. */
bool carom_collision_model_replace_part(carom_collision_model *collision, size_t index, carom_shape_type type,
                                        carom_error *error);

/* Later parts move down. The only part cannot be removed. */
bool carom_collision_model_remove_part(carom_collision_model *collision, size_t index, carom_error *error);

/* A compound whose part i is part i, or a mesh, times `scale`, of which all-zero means unscaled. A box, sphere or
 * capsule that is stretched unevenly becomes a hull. Returns NULL on failure. The caller holds one reference. */
carom_shape *carom_collision_model_create_shape(const carom_collision_model *collision, vec3s scale,
                                                carom_error *error);

/* How well a collision model fits, in metres. Both means are over the model's area, so they can be added. */
typedef struct carom_collision_fit {
    float mean_gap, worst_gap;             /* from the model's surface to the parts, where none covers it */
    float mean_overshoot, worst_overshoot; /* from the parts' outer surface to the model, where it sticks out */
} carom_collision_fit;

/* `deviations` may be NULL. Otherwise it gets a length for each vertex of each mesh in turn, to colour the model by:
 * below zero the gap there, above zero the overshoot. Fails only when out of memory. */
bool carom_collision_model_measure(const carom_collision_model *collision, const carom_model *model,
                                   carom_collision_fit *fit, float *deviations, carom_error *error);

CAROM_END_DECLS
#endif
