/* What the builders share while they draw a blueprint. */
#ifndef CAROM_PHYSICS_BUILDER_DRAWING_H
#define CAROM_PHYSICS_BUILDER_DRAWING_H

#include <carom/builder.h>

#include "physics/edit/edit.h"

typedef struct carom_drawing carom_drawing;

typedef struct carom_drawing_desc {
    const char *what; /* "rope", for messages */
    const carom_build *build;
    uint64_t particles, sticks; /* exactly how many there will be */
    float radius;               /* of the particles, unless the build gives one */
} carom_drawing_desc;

/* Checks the build, and makes room. Returns NULL on failure; nothing after it can fail. */
carom_drawing *carom_drawing_begin(const carom_drawing_desc *desc, carom_error *error);
carom_blueprint *carom_drawing_finish(carom_drawing *drawing);

/* The format gives what follows the build's name and a dot in the particle's label. */
void carom_draw_particle(carom_drawing *drawing, vec3s position, bool pinned, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
carom_particle_desc *carom_drawn_particle(carom_drawing *drawing, uint32_t index);

/* Both return the new stick, for any finishing touches. */
carom_stick_desc *carom_draw_stick(carom_drawing *drawing, uint32_t a, uint32_t b);
carom_stick_desc *carom_draw_ghost(carom_drawing *drawing, uint32_t a, uint32_t b);

#endif
