/* A look is what the renderer has made of a model, a shape or a skin: its GPU objects, and the pieces to draw. */
#ifndef CAROM_RENDER_LOOK_H
#define CAROM_RENDER_LOOK_H

#include "render/primitives.h"
#include "render/quality.h"
#include "render/tracing.h"
#include "scene/skin/skin.h"

/* A mesh of a model, a part of a compound, or the whole of any other shape. */
typedef struct carom_look_piece {
    carom_batch *batch;        /* its own; NULL if it is a primitive */
    carom_primitive primitive; /* at its finest */
    carom_pose pose;           /* within a compound */
    vec3s scale;
    float rounding;
    carom_pattern pattern;
    carom_aabb box; /* both in the piece's own frame */
    carom_sphere sphere;
} carom_look_piece;

/* What moves the vertices of one of a skin's batches. A sheet has only the last buffer. */
typedef struct carom_skin_mover {
    GLuint vertex_array, bound_buffer, moved_buffer;
} carom_skin_mover;

typedef struct carom_look {
    /* One of these. The look holds a reference, so that no other can come to have the same address. */
    const carom_model *model;
    carom_shape *shape;
    carom_mapping *mapping;

    bool compound;
    bool used; /* since the last sweep */
    CAROM_ARRAY(carom_look_piece) pieces;
    CAROM_ARRAY(carom_batch) batches;
    CAROM_ARRAY(GLuint) textures;
    CAROM_ARRAY(carom_skin_mover) movers; /* one for each batch of a skin */
    float reach;                          /* of a skin's surface from its particles */
    carom_tracing tracing;
    struct carom_look *next; /* in its bucket */
} carom_look;

/* NULL when out of memory. The first is empty, but has room, so that pieces can point to batches. */
carom_look *carom_look_create(carom_heap *heap, size_t piece_count, size_t batch_count);
carom_look *carom_look_of_model(carom_heap *heap, const carom_model *model, const carom_budget *budget);
carom_look *carom_look_of_shape(carom_heap *heap, carom_shape *shape);
void carom_look_destroy(carom_heap *heap, carom_look *look);

static inline const void *carom_look_source(const carom_look *look) {
    if (look->mapping) return look->mapping;
    return look->model ? (const void *)look->model : look->shape;
}

/* The looks in use. Set `budget` and leave the rest zero. */
typedef struct carom_look_cache {
    const carom_budget *budget;
    CAROM_ARRAY(carom_look *) looks;   /* in order of creation, which keeps the order of drawing repeatable */
    CAROM_ARRAY(carom_look *) buckets; /* by the address of the source; a power of two of them */
} carom_look_cache;

/* Finds or makes the look of a model, or without one that of a shape, and marks it used. NULL when out of memory. */
carom_look *carom_look_cache_get(carom_look_cache *cache, carom_heap *heap, const carom_model *model,
                                 carom_shape *shape);

/* The same for a skin that bends, or a sheet. */
carom_look *carom_look_cache_get_skin(carom_look_cache *cache, carom_heap *heap, carom_mapping *mapping);

/* Destroys the looks that were not used since the last sweep. */
void carom_look_cache_sweep(carom_look_cache *cache, carom_heap *heap);
void carom_look_cache_destroy(carom_look_cache *cache, carom_heap *heap);

#endif
