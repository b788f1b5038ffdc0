/* What a frame notes of the particles and sticks before it places them. It is kept only to reuse its memory. */
#ifndef CAROM_RENDER_LATTICE_H
#define CAROM_RENDER_LATTICE_H

#include <carom/stick.h>

#include "base/memory.h"

typedef struct carom_bead {
    vec3s position;
    uint32_t parent; /* leads to the bead that stands for its whole structure */
    float peak;      /* in that bead, the largest force in the structure */
    bool covered;    /* by a skin */
} carom_bead;

typedef struct carom_strut {
    uint32_t a, b; /* beads */
    float radius;
    float force, break_force;
    uint32_t color; /* with no load; sRGB, as 0xRRGGBB */
    bool highlighted;
} carom_strut;

/* All zero is empty. */
typedef struct carom_lattice {
    CAROM_ARRAY(carom_bead) beads; /* by the particle's slot */
    CAROM_ARRAY(carom_strut) struts;
} carom_lattice;

#endif
