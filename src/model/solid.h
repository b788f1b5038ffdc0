/* The solid that the closed pieces of a surface bound. */
#ifndef CAROM_MODEL_SOLID_H
#define CAROM_MODEL_SOLID_H

#include <carom/model.h>

#include "base/memory.h"

/* Triangles over shared vertices, chained together piece by piece. */
typedef struct carom_pieces {
    const vec3s *places;
    const uint32_t *corners; /* three places for each triangle */
    const uint32_t *next;    /* the next triangle of the same piece, or CAROM_NONE */
    const uint32_t *firsts;  /* the first triangle of each piece */
    size_t count;
} carom_pieces;

/* Every piece must be closed. False when out of memory. */
bool carom_measure_solid(const carom_pieces *pieces, carom_mesh_solid *solid, size_t *inverted_pieces);

#endif
