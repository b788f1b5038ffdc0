/* Lines and points, drawn by instancing: bounding volumes, and the marks that a host adds. */
#ifndef CAROM_RENDER_WIRES_H
#define CAROM_RENDER_WIRES_H

#include <math.h>

#include "base/memory.h"
#include "render/program.h"

typedef enum carom_wire_kind {
    CAROM_WIRE_BOX,
    CAROM_WIRE_SPHERE,
    CAROM_WIRE_LINE,
    CAROM_WIRE_RIBBON, /* a line with a width */
    CAROM_WIRE_POINT,
    CAROM_WIRE_KIND_COUNT,
} carom_wire_kind;

enum { CAROM_WIRE_ON_TOP = 128 };

typedef struct carom_wire_color {
    uint8_t red, green, blue;
    uint8_t manner; /* the width in quarters of a pixel, and CAROM_WIRE_ON_TOP */
} carom_wire_color;

/* One instance, as shaders/wire.vert reads it. */
typedef struct carom_wire {
    vec3s low, high; /* the corners of a box or of the cube around a sphere, or the ends of a line */
    carom_wire_color paint;
} carom_wire;

typedef CAROM_ARRAY(carom_wire) carom_wires;

static inline carom_wire_color carom_wire_paint(carom_mark_style style) {
    const uint32_t color = style.color;
    const float quarters = style.width > 0 ? fminf(4 * style.width, CAROM_WIRE_ON_TOP - 1) : 0;
    return (carom_wire_color){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color,
                              (uint8_t)((int)quarters | (style.on_top ? CAROM_WIRE_ON_TOP : 0))};
}

static inline carom_wire carom_wire_between(vec3s low, vec3s high, carom_mark_style style) {
    return (carom_wire){low, high, carom_wire_paint(style)};
}

/* All zero is empty. */
typedef struct carom_wire_set {
    carom_wires kinds[CAROM_WIRE_KIND_COUNT];
} carom_wire_set;

void carom_wire_set_move(carom_wire_set *set, vec3s by);
void carom_wire_set_clear(carom_wire_set *set);
void carom_wire_set_free(carom_wire_set *set, carom_heap *heap);

/* The outline of each kind, on the GPU. */
typedef struct carom_wire_meshes {
    GLuint vertex_array, vertex_buffer;
} carom_wire_meshes;

void carom_wire_meshes_create(carom_wire_meshes *meshes);
void carom_wire_meshes_destroy(carom_wire_meshes *meshes);

/* Sends wires that are placed relative to the eye to the GPU. */
void carom_wire_set_send(const carom_wire_set *set, GLuint buffer);

/* Draws wires that were sent to a buffer. Returns the number of draw calls: one for each kind there is. */
size_t carom_wire_set_draw(const carom_wire_set *set, GLuint buffer, const carom_wire_meshes *meshes,
                           const carom_program programs[CAROM_PROGRAM_COUNT]);

/* Draws boxes or spheres around those of some placements that are CAROM_PAINT_WIRED, in the first colour or, where they
 * overlap, in the second. The buffer of placements is bound. */
void carom_wires_draw_around(carom_wire_kind kind, size_t first, size_t count, const uint32_t colors[2],
                             const carom_wire_meshes *meshes, const carom_program programs[CAROM_PROGRAM_COUNT]);

#endif
