/* The renderer's state, and the stages of a frame. */
#ifndef CAROM_RENDER_RENDERER_H
#define CAROM_RENDER_RENDERER_H

#include "render/effects.h"
#include "render/figure.h"
#include "render/highlights.h"
#include "render/lattice.h"
#include "render/outlines.h"
#include "render/shadow.h"
#include "render/skinning.h"
#include "render/targets.h"
#include "render/texture.h"
#include "render/volumes.h"

/* The models that are compiled in. */
typedef enum carom_built_in {
    CAROM_CAR_PAINT,
    CAROM_CAR_TRIM,
    CAROM_CAR_WHEEL,
    CAROM_FIGURE_SUIT,
    CAROM_FIGURE_GEAR,
    CAROM_FIGURE_THIGH,
    CAROM_FIGURE_SHIN,
    CAROM_FIGURE_UPPER_ARM,
    CAROM_FIGURE_FOREARM,
    CAROM_BUILT_IN_COUNT,
} carom_built_in;

struct carom_renderer {
    carom_heap heap;
    carom_budget budget;
    carom_render_options options;
    const char *device;
    int width, height;
    carom_rectangle viewport; /* within the framebuffer */

    carom_program programs[CAROM_PROGRAM_COUNT];
    carom_batch primitives[CAROM_PRIMITIVE_COUNT];
    carom_wire_meshes wire_meshes;
    carom_samplers samplers;
    carom_shadows shadows;
    carom_targets targets;
    GLuint placement_buffer, outline_buffer, volume_buffer, mark_buffer, uniform_buffer;
    GLuint empty_vertex_array; /* for the triangle that covers the screen */
    carom_look_cache looks;
    const carom_model *built_ins[CAROM_BUILT_IN_COUNT]; /* each NULL until it is needed */
    carom_skinning skinning;

    const carom_scene *grounded_scene; /* only ever compared: the scene that `ground_level` was chosen for */
    float ground_level;

    carom_highlights highlights;
    carom_wire_set marks; /* in the world, until they are drawn */
    CAROM_ARRAY(carom_placed_figure) figures;
    bool marks_lost; /* for lack of memory */

    /* Of the frame being drawn: */
    carom_view view;
    carom_extent extent;
    carom_batch_list batches; /* those with placements, in the order to draw them: the ones that blend come last */
    const carom_look *held_look;
    size_t held_placement; /* its index in the buffer */
    double time;           /* the world's, less the lag */
    carom_lattice lattice;
    carom_effects effects;
    carom_volumes volumes;
    carom_outlines outlines;
    carom_render_stats stats;
    carom_error error;
};

/* NULL when out of memory. */
const carom_model *carom_renderer_built_in(carom_renderer *renderer, carom_built_in which);

/* gather.c: culls the scene's drawables into the batches and the volumes, and measures the extent. */
bool carom_gather_scene(carom_renderer *renderer, const carom_scene *scene);

/* queue.c: puts the batches in drawing order and sends their placements to the GPU; empties them afterwards. */
bool carom_queue_batches(carom_renderer *renderer);
void carom_empty_batches(carom_renderer *renderer);

/* uniforms.c: fills the block in shaders/frame.glsl. */
typedef struct carom_lens {
    mat4s projection;
    bool occlusion; /* whether the occlusion map is of what is drawn through it */
    bool held;      /* for the held model: no haze or water, whose depths follow the scene's scale */
} carom_lens;

void carom_send_frame_uniforms(const carom_renderer *renderer, const carom_scene *scene, const carom_lens *lens);

/* draw.c: each draws a batch with the right program and material. */
void carom_draw_shadow_of(carom_renderer *renderer, const carom_batch *batch, const mat4s *viewer);
void carom_draw_depth_of(carom_renderer *renderer, const carom_batch *mesh, const mat4s *viewer, size_t first,
                         size_t count);
void carom_draw_highlights_of(carom_renderer *renderer, const carom_batch *batch, const mat4s *viewer);
void carom_draw_surface_of(carom_renderer *renderer, const carom_batch *batch, size_t first, size_t count);

/* effects.c: lists the frame's effects, which needs its extent, and draws them. */
bool carom_list_effects(carom_renderer *renderer, const carom_scene *scene);
void carom_draw_effects(carom_renderer *renderer);

/* passes.c: draws what was queued, and leaves the picture in `destination`. */
void carom_draw_frame(carom_renderer *renderer, const carom_scene *scene, const carom_camera *camera,
                      GLuint destination);

#endif
