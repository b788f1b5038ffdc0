/* Ties the surface of a model to the particles of a bending skin. */
#ifndef CAROM_RENDER_BINDING_H
#define CAROM_RENDER_BINDING_H

#include "render/batch.h"
#include "scene/skin/skin.h"

enum { CAROM_INFLUENCES = 4 };

/* A vertex as shaders/skin.vert reads it. */
typedef struct carom_bound_vertex {
    vec3s position, normal; /* at rest, measured from the first particle */
    uint32_t bones[CAROM_INFLUENCES];
    float weights[CAROM_INFLUENCES];
    uint32_t owner; /* the bone that its triangle stays with when the skin tears */
} carom_bound_vertex;

typedef CAROM_ARRAY(carom_bound_vertex) carom_bound_vertices;

typedef struct carom_sorted_bone {
    vec3s rest;
    float key;
    uint32_t index;
} carom_sorted_bone;

typedef struct carom_binder {
    const carom_mapping *mapping;
    CAROM_ARRAY(carom_sorted_bone) bones; /* in order along `axis` */
    int axis;
    float longest_edge;
    float reach; /* the furthest that any vertex so far is from one of its bones */
} carom_binder;

/* False when out of memory; free it then too. */
bool carom_binder_begin(carom_binder *binder, carom_heap *heap, const carom_mapping *mapping);
void carom_binder_free(carom_binder *binder, carom_heap *heap);

/* Splits a mesh's triangles until they are small enough to bend, and gives each its own three vertices, so that it can
 * part from its neighbours. Both `draft` and `bound` get them, from the draft's heap, and running out of memory is
 * noted in the draft. */
void carom_binder_add_mesh(carom_binder *binder, const carom_model_mesh *mesh, carom_draft_mesh *draft,
                           carom_bound_vertices *bound);

#endif
