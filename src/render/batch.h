/* A batch is a mesh on the GPU and the places where it appears in this frame. Each pass draws it in one call. */
#ifndef CAROM_RENDER_BATCH_H
#define CAROM_RENDER_BATCH_H

#include <glad/gl.h>

#include <carom/model.h>

#include "base/memory.h"

typedef struct carom_vertex {
    vec3s position, normal;
    vec2s uv;
    uint16_t color[4]; /* linear */
} carom_vertex;

carom_vertex carom_vertex_of(const carom_model_mesh *mesh, size_t index);

/* A mesh while it is being put together. All zero is empty. */
typedef struct carom_draft_mesh {
    carom_heap heap;
    CAROM_ARRAY(carom_vertex) vertices;
    carom_indices indices;
    bool out_of_memory; /* once set, the draft takes nothing more */
} carom_draft_mesh;

/* Adds a white vertex, and returns its index. */
uint32_t carom_draft_mesh_add_vertex(carom_draft_mesh *draft, vec3s position, vec3s normal);
void carom_draft_mesh_add_line(carom_draft_mesh *draft, uint32_t a, uint32_t b);
void carom_draft_mesh_add_triangle(carom_draft_mesh *draft, uint32_t a, uint32_t b, uint32_t c);
void carom_draft_mesh_add_model_mesh(carom_draft_mesh *draft, const carom_model_mesh *mesh);

/* Of unit length at any scale, or zero for a triangle with no area. */
vec3s carom_face_normal(vec3s a, vec3s b, vec3s c);

/* See shaders/paint.glsl. */
typedef enum carom_pattern {
    CAROM_PATTERN_OCTANTS,
    CAROM_PATTERN_PANELS,
    CAROM_PATTERN_TILES,
    CAROM_PATTERN_NONE
} carom_pattern;

enum {
    CAROM_PAINT_ASLEEP = 4,
    CAROM_PAINT_HIGHLIGHTED = 8,
    CAROM_PAINT_WIRED = 16, /* a sphere whose volumes are drawn from this placement */
    CAROM_PAINT_BOX_OVERLAPS = 32,
    CAROM_PAINT_SPHERE_OVERLAPS = 64,
};

typedef struct carom_paint {
    uint8_t red, green, blue; /* sRGB */
    uint8_t style;            /* a carom_pattern, and CAROM_PAINT_ flags */
} carom_paint;

/* One instance, as the vertex shader reads it. It builds the transform, so the CPU multiplies no matrices. */
typedef struct carom_placement {
    versors rotation;
    vec3s position; /* relative to the eye */
    float rounding; /* how far each vertex moves along its normal, once scaled */
    vec3s scale;
    carom_paint paint;
} carom_placement;

typedef CAROM_ARRAY(carom_placement) carom_placements;

typedef enum carom_surface {
    CAROM_SURFACE_SOLID,    /* a closed shape */
    CAROM_SURFACE_SHEET,    /* a shape that may be seen from behind */
    CAROM_SURFACE_SPHERE,   /* solid, and its shadow is that of a disc */
    CAROM_SURFACE_IMPOSTOR, /* a square on which a sphere is ray cast */
    CAROM_SURFACE_MODEL,
    CAROM_SURFACE_LINES,
} carom_surface;

typedef struct carom_batch {
    GLuint vertex_array, vertex_buffer, index_buffer;
    GLsizei index_count;
    carom_surface surface;
    const carom_model_material *material; /* a model's; otherwise NULL */
    GLuint base_map, emissive_map;        /* borrowed; 0: none */

    carom_placements seen;
    carom_placements unseen; /* out of view, but their shadows may not be */
    size_t first;            /* where `seen` and then `unseen` lie in the frame's buffer of placements */
    bool highlighted;        /* some of `seen` are */
    float distance;          /* from the eye, by which batches that blend are sorted */
} carom_batch;

typedef CAROM_ARRAY(carom_batch *) carom_batch_list;

/* Sends the draft to the GPU and frees it. False if it had run out of memory. */
bool carom_batch_create(carom_batch *batch, carom_surface surface, carom_draft_mesh *draft);
void carom_batch_destroy(carom_batch *batch, carom_heap *heap); /* all zero is ignored */

/* Makes a batch take its positions and normals from a buffer of these instead of its own. */
typedef struct carom_moved_vertex {
    vec3s position, normal;
} carom_moved_vertex;

void carom_batch_move_by(const carom_batch *batch, GLuint buffer);

/* Draws the batch's mesh at `count` placements from the buffer bound to GL_ARRAY_BUFFER. */
void carom_batch_draw(const carom_batch *batch, size_t first, size_t count);

static inline bool carom_batch_blends(const carom_batch *batch) {
    return batch->material && batch->material->alpha_mode == CAROM_ALPHA_BLEND;
}

/* Binds a buffer that is filled anew in every frame, with room for so many bytes. Each write returns where it ended. */
void carom_stream_begin(GLuint buffer, size_t size);
size_t carom_stream_write(size_t offset, const void *bytes, size_t size);

/* OpenGL takes an offset into a buffer in the guise of a pointer. */
static inline const void *carom_buffer_offset(size_t bytes) {
    return (const void *)(uintptr_t)bytes; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
