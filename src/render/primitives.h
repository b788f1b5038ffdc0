/* The meshes that all spheres, boxes, capsules and cylinders share. Each is a core from -1 to 1, which a placement
 * scales and then inflates by its rounding. */
#ifndef CAROM_RENDER_PRIMITIVES_H
#define CAROM_RENDER_PRIMITIVES_H

#include "render/batch.h"

typedef enum carom_primitive {
    CAROM_PRIMITIVE_FINE_SPHERE,
    CAROM_PRIMITIVE_COARSE_SPHERE,
    CAROM_PRIMITIVE_CRUDE_SPHERE, /* stands in for the impostor in a wireframe */
    CAROM_PRIMITIVE_IMPOSTOR,
    CAROM_PRIMITIVE_CAPSULE,
    CAROM_PRIMITIVE_ROD,      /* a coarser capsule */
    CAROM_PRIMITIVE_THIN_ROD, /* four sides and no ends */
    CAROM_PRIMITIVE_CONE,     /* takes no rounding */
    CAROM_PRIMITIVE_CYLINDER,
    CAROM_PRIMITIVE_BEVELLED_BOX,
    CAROM_PRIMITIVE_BOX, /* takes no rounding */
    CAROM_PRIMITIVE_COUNT,
} carom_primitive;

/* False when out of memory. */
bool carom_primitive_create(carom_batch *batch, carom_primitive primitive);

#endif
