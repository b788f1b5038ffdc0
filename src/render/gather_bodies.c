/* The scene's bodies and models, and the host's figures. */
#include "render/gather.h"

/* A piece where a drawable puts it. */
typedef struct placed_piece {
    const carom_look_piece *piece;
    carom_pose pose;
    vec3s scale;
    vec3s center, half; /* of its box in the world */
    float radius;       /* of its sphere */
} placed_piece;

static bool is_sphere(const carom_look_piece *piece) {
    return !piece->batch && piece->primitive == CAROM_PRIMITIVE_FINE_SPHERE;
}

static placed_piece place(const carom_look_piece *piece, bool in_compound, const carom_drawable *drawable) {
    placed_piece placed = {.piece = piece, .pose = drawable->pose, .scale = drawable->scale};
    if (in_compound) placed.pose = pose_compose(placed.pose, piece->pose);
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
    placed.radius = piece->sphere.radius * v3_magnitude(stretch);
    return placed;
}

/* A fixed floor or wall. Its volumes take in all that is near it, so overlapping them says nothing. */
static bool is_backdrop(const carom_gathering *gather, const carom_look_piece *piece, const carom_drawable *drawable) {
    if (piece->pattern != CAROM_PATTERN_TILES) return false;
    carom_body_info body;
    return carom_body_get(gather->world, drawable->body, &body, NULL) && body.type == CAROM_BODY_STATIC;
}

static carom_seen_volume volume_of(const carom_gathering *gather, const placed_piece *placed, carom_region_type type) {
    carom_seen_volume volume = {type, placed->center, placed->half, gather->owner, false};
    if (type == CAROM_REGION_SPHERE) {
        const vec3s offset = quat_rotate(placed->pose.rotation, v3_mul(placed->piece->sphere.center, placed->scale));
        volume.center = v3_add(placed->pose.position, offset);
        volume.half = v3_all(placed->radius);
    }
    volume.center = v3_sub(volume.center, gather->renderer->view.eye);
    volume.in_view = carom_view_outside(&gather->renderer->view, volume.center, volume.half) == 0;
    return volume;
}

static bool add_volumes(carom_gathering *gather, const placed_piece *placed, const carom_drawable *drawable) {
    carom_renderer *renderer = gather->renderer;
    const bool backdrop = is_backdrop(gather, placed->piece, drawable);
    for (carom_region_type type = CAROM_REGION_AABB; type <= CAROM_REGION_SPHERE; type++) {
        carom_volume_list *list =
            carom_volumes_list_for(&renderer->volumes, renderer->options.volumes, type, drawable->bounds);
        if (!list) continue;
        if (!carom_volumes_add(&renderer->volumes, &renderer->heap, backdrop ? NULL : list,
                               volume_of(gather, placed, type))) {
            return false;
        }
    }
    return true;
}

static bool is_highlighted(const carom_highlights *highlights, carom_body body, carom_instance instance) {
    return carom_is_highlighted(highlights, CAROM_HIGHLIGHT_BODY, body.slot, body.generation) ||
           carom_is_highlighted(highlights, CAROM_HIGHLIGHT_INSTANCE, instance.slot, instance.generation);
}

uint8_t carom_gather_tints(const carom_gathering *gather, carom_body body, carom_instance instance) {
    const carom_renderer *renderer = gather->renderer;
    const bool asleep = renderer->options.tint_sleeping && carom_body_asleep(gather->world, body);
    const bool highlighted = is_highlighted(&renderer->highlights, body, instance);
    return (uint8_t)((asleep ? CAROM_PAINT_ASLEEP : 0) | (highlighted ? CAROM_PAINT_HIGHLIGHTED : 0));
}

static carom_paint paint_of(const carom_gathering *gather, const carom_drawable *drawable, carom_pattern pattern) {
    carom_paint paint = drawable->model ? carom_paint_of(drawable->color)
                                        : carom_paint_of_body(drawable->color, drawable->body.slot, pattern);
    paint.style = (uint8_t)(pattern | carom_gather_tints(gather, drawable->body, drawable->instance));
    return paint;
}

/* The cheapest geometry that looks right at this size on screen. */
static carom_primitive choose_detail(const carom_renderer *renderer, const placed_piece *placed, float pixel2) {
    const carom_look_piece *piece = placed->piece;
    if (piece->primitive == CAROM_PRIMITIVE_FINE_SPHERE) return carom_choose_sphere(renderer, placed->radius, pixel2);
    if (piece->primitive != CAROM_PRIMITIVE_BEVELLED_BOX) return piece->primitive;

    /* Floors that lie flush would show grooves that bodies do not feel. */
    const bool plain = renderer->options.wireframe || piece->pattern == CAROM_PATTERN_TILES;
    const bool small = square(placed->radius) < square(renderer->budget.bevel_from) * pixel2;
    return plain || small ? CAROM_PRIMITIVE_BOX : CAROM_PRIMITIVE_BEVELLED_BOX;
}

static bool add_placement(carom_gathering *gather, const placed_piece *placed, const carom_drawable *drawable) {
    carom_renderer *renderer = gather->renderer;
    const carom_look_piece *piece = placed->piece;
    const vec3s center = v3_sub(placed->center, renderer->view.eye);
    const carom_sighting sighting = carom_gather_sight(gather, center, placed->half, placed->radius);
    if (!sighting.wanted) return true;

    carom_batch *batch =
        piece->batch ? piece->batch : &renderer->primitives[choose_detail(renderer, placed, sighting.pixel2)];
    carom_placement *placement =
        carom_gather_placement(gather, batch, sighting.in_view, paint_of(gather, drawable, piece->pattern));
    if (!placement) return false;
    const bool sharp = batch == &renderer->primitives[CAROM_PRIMITIVE_BOX];
    placement->rotation = placed->pose.rotation;
    placement->position = v3_sub(placed->pose.position, renderer->view.eye);
    placement->rounding = sharp ? 0 : piece->rounding;
    placement->scale = v3_mul(sharp ? piece->box.max : piece->scale, placed->scale);
    return true;
}

static carom_look *look_of(carom_gathering *gather, const carom_drawable *drawable) {
    const void *source = drawable->model ? (const void *)drawable->model : drawable->shape;
    if (!gather->last_look || carom_look_source(gather->last_look) != source) {
        carom_renderer *renderer = gather->renderer;
        gather->last_look = carom_look_cache_get(&renderer->looks, &renderer->heap, drawable->model, drawable->shape);
    }
    return gather->last_look;
}

static bool add_whole_volumes(carom_gathering *gather, const carom_look *look, const carom_drawable *drawable) {
    const carom_look_piece whole = {
        .batch = look->batches.items, .box = look->model->aabb, .sphere = look->model->sphere};
    const placed_piece placed = place(&whole, false, drawable);
    return add_volumes(gather, &placed, drawable);
}

static bool is_omitted(const carom_renderer *renderer, carom_body body) {
    return body.generation != 0 && carom_body_equal(body, renderer->options.omitted);
}

/* The standard car's hull is hidden within its bodywork, and a character's capsule is drawn as a figure. */
static bool is_covered(const carom_gathering *gather, const carom_look *look, carom_body body) {
    if (!look->shape) return false;
    if (look->shape->desc.type == CAROM_SHAPE_CAPSULE) return carom_character_exists(gather->world, body);
    return look->pieces.items->batch && carom_vehicle_is_standard(gather->world, body);
}

static bool add_pieces(carom_gathering *gather, const carom_look *look, const carom_drawable *drawable) {
    const uint32_t shown = gather->renderer->options.volumes;
    const bool drawn =
        !drawable->hidden && !is_omitted(gather->renderer, drawable->body) && !is_covered(gather, look, drawable->body);
    const bool whole = shown & CAROM_SHOW_WHOLE && look->model;
    if (whole && !add_whole_volumes(gather, look, drawable)) return false;
    for (size_t i = 0; i < look->pieces.count; i++) {
        const placed_piece placed = place(&look->pieces.items[i], look->compound, drawable);
        if (shown && !whole && !add_volumes(gather, &placed, drawable)) return false;
        if (drawn && !add_placement(gather, &placed, drawable)) return false;
    }
    return true;
}

/* Flattened, so that the pieces of a drawable stay in registers. */
__attribute__((flatten)) bool carom_gather_drawable(carom_gathering *gather, const carom_drawable *drawable) {
    carom_renderer *renderer = gather->renderer;
    const uint32_t shown = renderer->options.volumes;
    if (drawable->hidden && !(shown & CAROM_SHOW_HIDDEN)) return true;
    if (is_omitted(renderer, drawable->body) && carom_character_exists(gather->world, drawable->body)) return true;
    carom_look *look = look_of(gather, drawable);
    if (!look) return false;
    gather->owner++;
    if (shown & CAROM_SHOW_OUTLINES &&
        !carom_outlines_add(&renderer->outlines, &renderer->heap, &renderer->view, shown, look, drawable)) {
        return false;
    }
    return add_pieces(gather, look, drawable);
}

static bool add_run(carom_gathering *gather, const carom_entity_run *run, bool lean) {
    for (size_t i = 0; i < run->count;) {
        if (lean && carom_is_bare_ball(run, i)) {
            if (!carom_gather_balls(gather, run, &i)) return false;
            continue;
        }
        carom_drawable drawable;
        if (carom_run_describe(gather->scene, run, i++, &drawable) && !carom_gather_drawable(gather, &drawable)) {
            return false;
        }
    }
    return true;
}

bool carom_gather_decoration(carom_gathering *gather, const carom_drawable *drawable) {
    const carom_look *look = look_of(gather, drawable);
    for (size_t i = 0; look && i < look->pieces.count; i++) {
        const placed_piece placed = place(&look->pieces.items[i], false, drawable);
        if (!add_placement(gather, &placed, drawable)) return false;
    }
    return look != NULL;
}

bool carom_gather_drawables(carom_gathering *gather) {
    const bool lean = carom_may_gather_balls(gather->renderer);
    size_t cursor = 0;
    for (carom_entity_run run; carom_scene_next_run(gather->scene, &cursor, CAROM_RUN_LENGTH, gather->blend, &run);) {
        if (!add_run(gather, &run, lean)) return false;
    }
    for (carom_drawable scenery; carom_scene_next_drawable(gather->scene, &cursor, gather->blend, &scenery);) {
        if (!carom_gather_drawable(gather, &scenery)) return false;
    }
    return true;
}

bool carom_gather_figures(carom_gathering *gather) {
    for (size_t i = 0; i < gather->renderer->figures.count; i++) {
        const carom_placed_figure *figure = &gather->renderer->figures.items[i];
        const carom_drawable drawable = {.pose = figure->pose, .scale = v3_all(1), .color = figure->color};
        const placed_piece placed = place(&figure->figure->piece, false, &drawable);
        if (!add_placement(gather, &placed, &drawable)) return false;
    }
    return true;
}
