/* Putting things into a frame's batches. It runs for every body in every frame, so it allocates nothing once its arrays
 * have grown, and leaves the transforms to the GPU. */
#ifndef CAROM_RENDER_GATHER_H
#define CAROM_RENDER_GATHER_H

#include <string.h>

#include "base/count.h"
#include "physics/shape/shape.h"
#include "render/renderer.h"
#include "scene/drawable.h"

typedef struct carom_gathering {
    carom_renderer *renderer;
    const carom_scene *scene;
    const carom_world *world;
    float blend;
    unsigned sunward_sides; /* those beyond which something may throw a shadow into the view */
    uint32_t owner;         /* counts the drawables */
    carom_look *last_look;  /* neighbours mostly look alike */

    /* What becomes the frame's extent. */
    float4 low, high;
    float nearest2, lowest;
    uint64_t distance_bits; /* see typical_distance() */
    size_t count, visible_count;
} carom_gathering;

/* From within a thing's box, most of it is still this share of its radius away. */
#define CAROM_LEAST_DISTANCE 0.15f

/* How the view meets one thing. */
typedef struct carom_sighting {
    bool in_view;
    bool wanted;  /* it is in view, or its shadow may be */
    float pixel2; /* the square of a pixel's width there; infinite out of view */
} carom_sighting;

static inline float4 carom_lanes_of(vec3s vector) {
    return (float4){vector.x, vector.y, vector.z, 0};
}

/* Culls a box whose centre is relative to the eye, and takes it into the frame's extent. */
static inline carom_sighting carom_gather_sight(carom_gathering *gather, vec3s center, vec3s half, float radius) {
    const carom_view *view = &gather->renderer->view;
    gather->count++;
    gather->lowest = min_of(gather->lowest, view->eye.y + center.y - half.y);
    const unsigned outside = carom_view_outside(view, center, half);
    carom_sighting sighting = {outside == 0, (outside & ~gather->sunward_sides) == 0, INFINITY};
    if (!sighting.wanted) return sighting;

    const float4 middle = carom_lanes_of(center), reach = carom_lanes_of(half);
    gather->low = f4_min(gather->low, middle - reach);
    gather->high = f4_max(gather->high, middle + reach);
    if (!sighting.in_view) return sighting;

    const float4 gap = f4_max(f4_abs(middle) - reach, f4_all(0)), gap2 = gap * gap;
    const float distance2 = gap2[0] + gap2[1] + gap2[2];
    gather->nearest2 = min_of(gather->nearest2, distance2);
    gather->visible_count++;
    sighting.pixel2 = carom_view_pixel_width2(view, distance2);

    const float typical2 = max_of(distance2, square(CAROM_LEAST_DISTANCE * radius));
    uint32_t bits;
    memcpy(&bits, &typical2, sizeof bits);
    gather->distance_bits += bits;
    return sighting;
}

/* Returns a painted placement to fill in where it lies, since copying a record straight after writing its fields stalls
 * the CPU. NULL when out of memory. */
static inline carom_placement *carom_gather_placement(carom_gathering *gather, carom_batch *batch, bool in_view,
                                                      carom_paint paint) {
    carom_placements *placements = in_view ? &batch->seen : &batch->unseen;
    if (!carom_reserve_more(&gather->renderer->heap, placements, 1)) return NULL;
    if (paint.style & CAROM_PAINT_HIGHLIGHTED) batch->highlighted = true;
    carom_placement *placement = &placements->items[placements->count++];
    placement->paint = paint;
    return placement;
}

/* The cheapest sphere that looks right at its size on screen. */
static inline carom_primitive carom_choose_sphere(const carom_renderer *renderer, float radius, float pixel2) {
    const bool wireframe = renderer->options.wireframe;
    if (square(radius) < square(renderer->budget.coarse_sphere_from) * pixel2) {
        return wireframe ? CAROM_PRIMITIVE_CRUDE_SPHERE : CAROM_PRIMITIVE_IMPOSTOR;
    }
    const bool fine = !wireframe && square(radius) >= square(renderer->budget.fine_sphere_from) * pixel2;
    return fine ? CAROM_PRIMITIVE_FINE_SPHERE : CAROM_PRIMITIVE_COARSE_SPHERE;
}

static inline carom_paint carom_paint_of(vec3s color) {
    const int4 bytes = __builtin_convertvector(f4_clamp(carom_lanes_of(color), 0, 1) * 255 + 0.5f, int4);
    return (carom_paint){(uint8_t)bytes[0], (uint8_t)bytes[1], (uint8_t)bytes[2], 0};
}

/* Bodies that were given no colour take turns from a palette, except floors and walls, which stay in the background. */
static inline carom_paint carom_paint_of_body(vec3s color, uint32_t slot, carom_pattern pattern) {
    static const carom_paint palette[] = {
        {226, 96, 74, 0},  {240, 176, 62, 0},  {58, 160, 152, 0}, {74, 128, 206, 0},
        {134, 180, 84, 0}, {156, 108, 190, 0}, {234, 134, 64, 0},
    };
    static const carom_paint stone = {168, 166, 160, 0};
    const vec3s grey = CAROM_DEFAULT_COLOR;
    if (color.r != grey.r || color.g != grey.g || color.b != grey.b) return carom_paint_of(color);
    return pattern == CAROM_PATTERN_TILES ? stone : palette[slot % (uint32_t)CAROM_COUNT(palette)];
}

static inline carom_paint carom_plain_paint(uint32_t color) {
    return (carom_paint){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, CAROM_PATTERN_NONE};
}

static inline bool carom_is_bare_ball(const carom_entity_run *run, size_t index) {
    const carom_entity *entity = &run->entities[index];
    return run->places[index].generation != 0 && run->shapes[index]->desc.type == CAROM_SHAPE_SPHERE &&
           entity->instance.generation == 0 && !entity->hidden;
}

/* Whether this frame asks nothing of bare balls that carom_gather_balls() leaves out. */
bool carom_may_gather_balls(carom_renderer *renderer);

/* The CAROM_PAINT_ flags for being asleep and highlighted. */
uint8_t carom_gather_tints(const carom_gathering *gather, carom_body body, carom_instance instance);

/* The width of a pixel at a position in the world. */
float carom_gather_pixel_at(const carom_gathering *gather, vec3s position);

/* All of these are false when out of memory. */

/* gather_solids.c: simple solids, at positions in the world. A rod is never much thinner than a pixel. */
bool carom_gather_ball(carom_gathering *gather, vec3s position, float radius, carom_paint paint);
bool carom_gather_block(carom_gathering *gather, vec3s position, float half, carom_paint paint);
bool carom_gather_rod(carom_gathering *gather, vec3s from, vec3s to, float radius, carom_paint paint);
bool carom_gather_cone(carom_gathering *gather, vec3s base, vec3s tip, float radius, carom_paint paint);

/* gather_balls.c: a quick way with the bare balls of a run from `*index` on, which it moves past them. */
bool carom_gather_balls(carom_gathering *gather, const carom_entity_run *run, size_t *index);

/* gather_bodies.c */
bool carom_gather_drawable(carom_gathering *gather, const carom_drawable *drawable);
bool carom_gather_decoration(carom_gathering *gather, const carom_drawable *drawable); /* a model with no volumes */
bool carom_gather_drawables(carom_gathering *gather);
bool carom_gather_figures(carom_gathering *gather);

/* A file each. */
bool carom_gather_structures(carom_gathering *gather);
bool carom_gather_skins(carom_gathering *gather);
bool carom_gather_toys(carom_gathering *gather);
bool carom_gather_characters(carom_gathering *gather);
bool carom_gather_vehicles(carom_gathering *gather);

#endif
