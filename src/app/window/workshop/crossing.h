/* One model moved through another, which is the host, and where their triangles meet. */
#ifndef CAROM_WINDOW_CROSSING_H
#define CAROM_WINDOW_CROSSING_H

#include "app/window/workshop/specimen.h"

typedef struct carom_crossing {
    carom_specimen *visitor; /* may be the host itself */
    vec3s offset;            /* of its middle from the host's, in the host's radii */
    float turn, tilt;        /* rad, about Y and Z */

    /* The last test. It holds both meshes, so that no others can come to have their addresses. */
    carom_mesh_intersection *found; /* NULL until both have their indexes */
    carom_shape *meshes[2];         /* the host's and the visitor's */
    carom_pose pose;                /* of the visitor, in the host's coordinates */
    uint32_t deepest_level;         /* that was visited */
    double milliseconds;
    uint64_t revision; /* goes up with every test */
} carom_crossing;

/* Puts a visitor part of the way into the host. A crossing starts zeroed. */
void carom_crossing_begin(carom_crossing *crossing, carom_specimen *visitor);

/* Tests again if anything has moved or changed. */
bool carom_crossing_update(carom_crossing *crossing, const carom_specimen *host, carom_error *error);
void carom_crossing_forget(carom_crossing *crossing); /* the last test */

#endif
