/* A grid of points around a surface, each known to be inside or outside. */
#ifndef CAROM_MODEL_COLLIDER_LATTICE_H
#define CAROM_MODEL_COLLIDER_LATTICE_H

#include "model/collider/surface.h"

enum {
    CAROM_NODE_WALLED = 1, /* shifted by an axis: the surface passes between this node and the next one along it */
    CAROM_NODE_REACHED = 8,
    CAROM_NODE_INSIDE = 16,
    CAROM_NODE_MEASURED = 32,
};

typedef struct carom_lattice {
    vec3s origin;
    float spacing;
    uint32_t counts[3], strides[3];
    carom_bytes nodes; /* flags. The outermost nodes are all outside. */
} carom_lattice;

/* False when out of memory. */
bool carom_lattice_build(carom_heap *heap, const carom_surface *surface, carom_lattice *lattice);

static inline uint32_t carom_lattice_step(const carom_lattice *lattice, uint32_t node, int axis) {
    return node / lattice->strides[axis] % lattice->counts[axis];
}

static inline vec3s carom_lattice_place(const carom_lattice *lattice, uint32_t node) {
    vec3s place = lattice->origin;
    for (int axis = 0; axis < 3; axis++) {
        place.raw[axis] += (float)carom_lattice_step(lattice, node, axis) * lattice->spacing;
    }
    return place;
}

/* The lowest node of the cell that a point is in, or is nearest to. */
static inline uint32_t carom_lattice_cell(const carom_lattice *lattice, vec3s point) {
    const vec3s steps = v3_scale(v3_sub(point, lattice->origin), 1 / lattice->spacing);
    uint32_t node = 0;
    for (int axis = 0; axis < 3; axis++) {
        node += (uint32_t)clamp_to(steps.raw[axis], 0, (float)(lattice->counts[axis] - 2)) * lattice->strides[axis];
    }
    return node;
}

#endif
