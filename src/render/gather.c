/* One walk over the scene. It runs for every body in every frame, so it allocates nothing once its arrays have grown,
 * and leaves the transforms to the GPU. */
#include <string.h>

#include <cglm/struct/vec3.h>

#include "render/renderer.h"

typedef struct gathering {
    carom_renderer *renderer;
    const carom_world *world;
    unsigned sunward_sides; /* those beyond which something may throw a shadow into the view */
    uint32_t owner;         /* counts the drawables */
    carom_look *last_look;  /* neighbours mostly look alike */
    carom_extent extent;    /* with `nearest` squared */
    uint64_t distance_bits; /* see typical_distance() */
} gathering;

/* A piece where a drawable puts it. */
typedef struct placed_piece {
    const carom_piece *piece;
    carom_pose pose;
    vec3s scale;
    vec3s center, half; /* of its box in the world */
    float radius;       /* of its sphere */
} placed_piece;

static bool is_sphere(const carom_piece *piece) {
    return !piece->batch && piece->primitive == CAROM_PRIMITIVE_FINE_SPHERE;
}

static placed_piece place(const carom_piece *piece, bool in_compound, const carom_drawable *drawable) {
    placed_piece placed = {.piece = piece, .pose = drawable->pose, .scale = drawable->scale};
    if (in_compound) {
        placed.pose.position = v3_add(placed.pose.position, quat_rotate(placed.pose.rotation, piece->pose.position));
        placed.pose.rotation = quat_mul(placed.pose.rotation, piece->pose.rotation);
    }
    if (is_sphere(piece)) {
        placed.center = placed.pose.position;
        placed.radius = piece->rounding;
        placed.half = v3_all(placed.radius);
        return placed;
    }
    const carom_frame frame = frame_at(v3_zero(), placed.pose.rotation);
    const vec3s stretch = v3_abs(placed.scale);
    const vec3s half = v3_mul(v3_scale(aabb_size(piece->box), 0.5f), stretch);
    placed.center = v3_add(placed.pose.position, frame_rotate(&frame, v3_mul(aabb_center(piece->box), placed.scale)));
    placed.half = aabb_in_frame(aabb_around(v3_zero(), half), &frame).max;
    placed.radius = piece->sphere.radius * glms_vec3_max(stretch);
    return placed;
}

static carom_region region_of(const placed_piece *placed, carom_region_type type) {
    if (type == CAROM_REGION_AABB)
        return (carom_region){.type = type, .aabb = aabb_around(placed->center, placed->half)};
    const vec3s offset = quat_rotate(placed->pose.rotation, v3_mul(placed->piece->sphere.center, placed->scale));
    return (carom_region){.type = type, .sphere = {v3_add(placed->pose.position, offset), placed->radius}};
}

/* A fixed floor or wall. Its volumes take in all that is near it, so overlapping them says nothing. */
static bool is_backdrop(const gathering *gather, const carom_piece *piece, const carom_drawable *drawable) {
    if (piece->pattern != CAROM_PATTERN_TILES) return false;
    carom_body_info body;
    return carom_body_get(gather->world, drawable->body, &body, NULL) && body.type == CAROM_BODY_STATIC;
}

static bool add_volumes(gathering *gather, const placed_piece *placed, const carom_drawable *drawable) {
    carom_renderer *renderer = gather->renderer;
    const bool backdrop = is_backdrop(gather, placed->piece, drawable);
    const uint32_t shown = renderer->options.volumes;
    const bool by_kind = shown & (CAROM_SHOW_AABB | CAROM_SHOW_SPHERE);
    static const uint32_t flags[] = {[CAROM_REGION_AABB] = CAROM_SHOW_AABB, [CAROM_REGION_SPHERE] = CAROM_SHOW_SPHERE};
    for (carom_region_type type = CAROM_REGION_AABB; type <= CAROM_REGION_SPHERE; type++) {
        if (!(shown & flags[type]) && !(shown & CAROM_SHOW_CHOSEN && type == drawable->bounds)) continue;
        carom_region_list *list = backdrop ? &renderer->volumes.backdrop : &renderer->volumes.lists[by_kind ? type : 0];
        carom_region *region = carom_region_list_add(list, &renderer->heap, gather->owner);
        if (!region) return false;
        *region = region_of(placed, type);
    }
    return true;
}

static uint8_t to_byte(float fraction) {
    return (uint8_t)(clamp_to(fraction, 0, 1) * 255 + 0.5f);
}

static bool is_highlighted(const carom_highlights *highlights, carom_body body, carom_instance instance) {
    return carom_is_highlighted(highlights, CAROM_HIGHLIGHT_BODY, body.slot, body.generation) ||
           carom_is_highlighted(highlights, CAROM_HIGHLIGHT_INSTANCE, instance.slot, instance.generation);
}

/* Bodies that were given no colour take turns from a palette, except floors and walls, which stay in the background. */
static carom_paint paint_of(const gathering *gather, const carom_drawable *drawable, carom_pattern pattern) {
    static const carom_paint palette[] = {
        {226, 96, 74, 0},  {240, 176, 62, 0},  {58, 160, 152, 0}, {74, 128, 206, 0},
        {134, 180, 84, 0}, {156, 108, 190, 0}, {234, 134, 64, 0},
    };
    static const carom_paint stone = {168, 166, 160, 0};

    carom_paint paint = {to_byte(drawable->color.r), to_byte(drawable->color.g), to_byte(drawable->color.b), 0};
    if (!drawable->model && glms_vec3_eqv(drawable->color, CAROM_DEFAULT_COLOR)) {
        paint =
            pattern == CAROM_PATTERN_TILES ? stone : palette[drawable->body.slot % (sizeof palette / sizeof *palette)];
    }
    const bool asleep = gather->renderer->options.tint_sleeping && carom_body_asleep(gather->world, drawable->body);
    paint.style = (uint8_t)(pattern | (asleep ? CAROM_PAINT_ASLEEP : 0));
    if (is_highlighted(&gather->renderer->highlights, drawable->body, drawable->instance))
        paint.style |= CAROM_PAINT_HIGHLIGHTED;
    return paint;
}

/* `size2` is the square of the radius on screen, in pixels. */
static carom_primitive choose_sphere(const carom_renderer *renderer, float size2) {
    const bool wireframe = renderer->options.wireframe;
    if (size2 < square(renderer->budget.coarse_sphere_from))
        return wireframe ? CAROM_PRIMITIVE_CRUDE_SPHERE : CAROM_PRIMITIVE_IMPOSTOR;
    const bool fine = !wireframe && size2 >= square(renderer->budget.fine_sphere_from);
    return fine ? CAROM_PRIMITIVE_FINE_SPHERE : CAROM_PRIMITIVE_COARSE_SPHERE;
}

/* The cheapest geometry that looks right at this size on screen. `distance2` is infinite for what is out of view. */
static carom_primitive choose_detail(const carom_renderer *renderer, const placed_piece *placed, float distance2) {
    const carom_piece *piece = placed->piece;
    const float size2 = square(placed->radius) / max_of(carom_view_pixel_width2(&renderer->view, distance2), FLT_MIN);
    if (piece->primitive == CAROM_PRIMITIVE_FINE_SPHERE) return choose_sphere(renderer, size2);
    if (piece->primitive != CAROM_PRIMITIVE_BEVELLED_BOX) return piece->primitive;

    /* Floors that lie flush would show grooves that bodies do not feel. */
    const bool plain = renderer->options.wireframe || piece->pattern == CAROM_PATTERN_TILES;
    return plain || size2 < square(renderer->budget.bevel_from) ? CAROM_PRIMITIVE_BOX : CAROM_PRIMITIVE_BEVELLED_BOX;
}

/* Notes a piece that is in view, and returns the square of the distance to its box. */
static float measure(gathering *gather, vec3s center, const placed_piece *placed) {
    const float distance2 = v3_length2(v3_max(v3_sub(v3_abs(center), placed->half), v3_zero()));
    gather->extent.nearest = min_of(gather->extent.nearest, distance2);

    /* From within a thing's box, most of it is still some way off. */
    const float typical2 = max_of(distance2, square(0.15f * placed->radius));
    uint32_t bits;
    memcpy(&bits, &typical2, sizeof bits);
    gather->distance_bits += bits;
    gather->renderer->stats.visible_instances++;
    return distance2;
}

/* The geometric mean, which one stray body barely moves. The bits of a float are close to its logarithm, so their mean
 * gives it without a logarithm for every piece. */
static float typical_distance(const gathering *gather, size_t count) {
    const uint32_t bits = (uint32_t)(gather->distance_bits / count);
    float distance2;
    memcpy(&distance2, &bits, sizeof distance2);
    return sqrtf(distance2);
}

static bool add_placement(gathering *gather, const placed_piece *placed, const carom_drawable *drawable) {
    carom_renderer *renderer = gather->renderer;
    const carom_piece *piece = placed->piece;
    renderer->stats.instances++;
    gather->extent.lowest = min_of(gather->extent.lowest, placed->center.y - placed->half.y);

    const vec3s center = v3_sub(placed->center, renderer->view.eye);
    const unsigned outside = carom_view_outside(&renderer->view, center, placed->half);
    if (outside & ~gather->sunward_sides) return true;
    gather->extent.casters = aabb_union(gather->extent.casters, aabb_around(center, placed->half));
    const float distance2 = outside ? INFINITY : measure(gather, center, placed);

    carom_batch *batch =
        piece->batch ? piece->batch : &renderer->primitives[choose_detail(renderer, placed, distance2)];
    carom_placements *placements = outside ? &batch->unseen : &batch->seen;
    if (!carom_reserve_more(&renderer->heap, placements, 1)) return false;

    /* Filled in where it lies, since copying a record straight after writing its fields stalls the CPU. */
    carom_placement *placement = &placements->items[placements->count++];
    const bool sharp = batch == &renderer->primitives[CAROM_PRIMITIVE_BOX];
    placement->rotation = placed->pose.rotation;
    placement->position = v3_sub(placed->pose.position, renderer->view.eye);
    placement->rounding = sharp ? 0 : piece->rounding;
    placement->scale = v3_mul(sharp ? piece->box.max : piece->scale, placed->scale);
    placement->paint = paint_of(gather, drawable, piece->pattern);
    if (placement->paint.style & CAROM_PAINT_HIGHLIGHTED) batch->highlighted = true;
    return true;
}

static carom_look *look_of(gathering *gather, const carom_drawable *drawable) {
    const void *source = drawable->model ? (const void *)drawable->model : drawable->shape;
    if (!gather->last_look || carom_look_source(gather->last_look) != source) {
        carom_renderer *renderer = gather->renderer;
        gather->last_look = carom_look_cache_get(&renderer->looks, &renderer->heap, drawable->model, drawable->shape);
    }
    return gather->last_look;
}

static bool add_whole_volumes(gathering *gather, const carom_look *look, const carom_drawable *drawable) {
    const carom_piece whole = {.batch = look->batches.items, .box = look->model->aabb, .sphere = look->model->sphere};
    const placed_piece placed = place(&whole, false, drawable);
    return add_volumes(gather, &placed, drawable);
}

static bool is_omitted(const carom_renderer *renderer, carom_body body) {
    return body.generation != 0 && carom_body_equal(body, renderer->options.omitted);
}

static bool add_drawable(gathering *gather, const carom_drawable *drawable) {
    carom_renderer *renderer = gather->renderer;
    const uint32_t shown = renderer->options.volumes;
    if (drawable->hidden && !(shown & CAROM_SHOW_HIDDEN)) return true;
    carom_look *look = look_of(gather, drawable);
    if (!look) return false;

    const bool whole = shown & CAROM_SHOW_WHOLE && look->model;
    const bool drawn = !drawable->hidden && !is_omitted(renderer, drawable->body);
    if (whole && !add_whole_volumes(gather, look, drawable)) return false;
    if (shown & CAROM_SHOW_OUTLINES &&
        !carom_outlines_add(&renderer->outlines, &renderer->heap, &renderer->view, shown, look, drawable)) {
        return false;
    }
    for (size_t i = 0; i < look->pieces.count; i++) {
        const placed_piece placed = place(&look->pieces.items[i], look->compound, drawable);
        if (shown && !whole && !add_volumes(gather, &placed, drawable)) return false;
        if (drawn && !add_placement(gather, &placed, drawable)) return false;
    }
    gather->owner++;
    return true;
}

/* The ground goes by the scene alone. */
static bool add_figures(gathering *gather) {
    const float lowest = gather->extent.lowest;
    for (size_t i = 0; i < gather->renderer->figures.count; i++) {
        const carom_placed_figure *figure = &gather->renderer->figures.items[i];
        const carom_drawable drawable = {.pose = figure->pose, .scale = v3_all(1), .color = figure->color};
        const placed_piece placed = place(&figure->figure->piece, false, &drawable);
        if (!add_placement(gather, &placed, &drawable)) return false;
    }
    gather->extent.lowest = lowest;
    return true;
}

static carom_extent finish_extent(const gathering *gather) {
    const carom_renderer *renderer = gather->renderer;
    carom_extent extent = gather->extent;
    extent.nearest = sqrtf(extent.nearest);
    if (extent.casters.min.x > extent.casters.max.x) extent.casters = aabb_around(v3_zero(), v3_zero());

    /* With nothing in view there is still the ground. */
    const size_t count = renderer->stats.visible_instances;
    const float focus =
        count ? typical_distance(gather, count) : 4 * fabsf(renderer->view.eye.y - renderer->ground_level);
    extent.focus = clamp_to(focus, 1e-6f, 1e9f);
    return extent;
}

/* Flattened, so that the pieces of each drawable stay in registers. */
__attribute__((flatten)) bool carom_gather_scene(carom_renderer *renderer, const carom_scene *scene) {
    const vec3s to_sun = carom_sun_axes().forward;
    gathering gather = {
        .renderer = renderer,
        .world = carom_scene_world(scene),
        .sunward_sides = renderer->options.wireframe || renderer->view.orthographic
                             ? 0
                             : carom_view_outside(&renderer->view, to_sun, v3_zero()),
        .extent = {.casters = aabb_empty(), .nearest = FLT_MAX, .lowest = FLT_MAX},
    };
    const float blend = 1 - clamp_to(renderer->options.lag, 0, 1);
    carom_drawable drawable;
    for (size_t cursor = 0; carom_scene_next_drawable(scene, &cursor, blend, &drawable);) {
        if (!add_drawable(&gather, &drawable)) return false;
    }
    if (!add_figures(&gather)) return false;
    renderer->extent = finish_extent(&gather);
    return true;
}
