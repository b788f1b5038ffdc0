/* The largest scenes are of bare spheres. They need no looks and are culled four at a time, and their volumes need no
 * wires, since the shader draws them from the placements. */
#include "base/prefetch.h"
#include "render/gather.h"

static carom_volume_list *list_for(carom_renderer *renderer, carom_region_type type) {
    return carom_volumes_list_for(&renderer->volumes, renderer->options.volumes, type, CAROM_REGION_SPHERE);
}

/* An answer that comes within the frame has to recolour the wires, and these have none. */
bool carom_may_gather_balls(carom_renderer *renderer) {
    const carom_render_options *options = &renderer->options;
    for (carom_region_type type = CAROM_REGION_AABB; type <= CAROM_REGION_SPHERE; type++) {
        const carom_volume_list *list = list_for(renderer, type);
        if (list && list->overlaps.asking && !list->overlaps.expect_late) return false;
    }
    return !(options->volumes & CAROM_SHOW_OUTLINES) && options->omitted.generation == 0;
}

/* Consecutive balls, laid out to be measured four at a time. The last block is filled up with copies of a ball. */
typedef struct flock {
    const carom_entity_run *run;
    size_t first, count; /* within the run */
    uint8_t styles[CAROM_RUN_LENGTH];
    int4 outside[CAROM_RUN_LENGTH / 4]; /* as from carom_view_outside() */

    float4 pixel2[CAROM_RUN_LENGTH / 4];
} flock;

static bool ask_about(carom_gathering *gather, const flock *balls, carom_region_type type, carom_volume_list *list) {
    carom_renderer *renderer = gather->renderer;
    for (size_t i = 0; i < balls->count; i++) {
        const size_t index = balls->first + i;
        const carom_seen_volume volume = {
            .type = type,
            .center = v3_sub(balls->run->places[index].position, renderer->view.eye),
            .half = v3_all(balls->run->shapes[index]->desc.radius),
            .owner = gather->owner + 1 + (uint32_t)i,
        };
        if (!carom_volume_list_ask(list, &renderer->heap, volume, CAROM_NONE)) return false;
    }
    return true;
}

static bool add_volumes(carom_gathering *gather, flock *balls, carom_region_type type, uint8_t overlap_flag) {
    carom_renderer *renderer = gather->renderer;
    carom_volume_list *list = list_for(renderer, type);
    if (!list) return true;
    if (list->overlaps.asking && !ask_about(gather, balls, type, list)) return false;
    for (size_t i = 0; i < balls->count; i++) {
        balls->styles[i] |=
            CAROM_PAINT_WIRED | (carom_overlaps_has(&list->overlaps, list->count + i) ? overlap_flag : 0);
    }
    list->count += balls->count;
    renderer->volumes.around_balls = true;
    return true;
}

static void add_tints(const carom_gathering *gather, flock *balls) {
    const carom_renderer *renderer = gather->renderer;
    if (!renderer->options.tint_sleeping && !renderer->highlights.any) return;
    for (size_t i = 0; i < balls->count; i++) {
        const size_t index = balls->first + i;
        const carom_body body = {(uint32_t)(balls->run->first + index), balls->run->places[index].generation};
        balls->styles[i] |= carom_gather_tints(gather, body, (carom_instance){0});
    }
}

/* Their centres from the eye, and their radii. */
static vec3x4 read_block(const flock *balls, size_t start, vec3s eye, float4 *radii) {
    float4 rows[4];
    for (size_t lane = 0; lane < 4; lane++) {
        const size_t index = balls->first + (start + lane < balls->count ? start + lane : start);
        const vec3s position = balls->run->places[index].position;
        rows[lane] = (float4){position.x, position.y, position.z, balls->run->shapes[index]->desc.radius};
    }
    *radii = (float4){rows[0][3], rows[1][3], rows[2][3], rows[3][3]};
    const vec3x4 positions = {
        {rows[0][0], rows[1][0], rows[2][0], rows[3][0]},
        {rows[0][1], rows[1][1], rows[2][1], rows[3][1]},
        {rows[0][2], rows[1][2], rows[2][2], rows[3][2]},
    };
    return v3x4_sub(positions, v3x4_all(eye));
}

static int4 sides_beyond(const carom_view *view, vec3x4 centers, float4 radii) {
    const float4 spans = view->side_spans.x + view->side_spans.y + view->side_spans.z;
    int4 outside = {0}, bit = {1, 1, 1, 1};
    for (uint32_t side = 0; side < 4; side++) {
        const float4 height = v3x4_dot(v3x4_all(v3x4_get(&view->sides, side)), centers) + view->side_distances[side];
        outside |= (height + spans[side] * radii < 0) & bit;
        bit += bit;
    }
    return outside;
}

/* The sums of carom_gathering, one for each lane. */
typedef struct tally {
    vec3x4 low, high;
    float4 nearest2, lowest;
    int4 distance_bits; /* without their last eight, so that a run's fit */
    int4 visible_count;
    int4 small; /* all so far were in view, and small enough for the cheapest sphere */
} tally;

static void widen(float4 *low, float4 *high, int4 wanted, float4 centers, float4 radii) {
    *low = f4_min(*low, f4_select(wanted, centers - radii, *low));
    *high = f4_max(*high, f4_select(wanted, centers + radii, *high));
}

static float4 gap2(float4 centers, float4 radii) {
    const float4 gap = f4_max(f4_abs(centers) - radii, f4_all(0));
    return gap * gap;
}

/* carom_gather_sight() for four balls. */
static void sight_block(const carom_gathering *gather, flock *balls, size_t block, tally *sums) {
    const carom_view *view = &gather->renderer->view;
    float4 radii;
    const vec3x4 centers = read_block(balls, 4 * block, view->eye, &radii);
    const int4 outside = sides_beyond(view, centers, radii);
    const int4 wanted = (outside & ~(int32_t)gather->sunward_sides) == 0;
    widen(&sums->low.x, &sums->high.x, wanted, centers.x, radii);
    widen(&sums->low.y, &sums->high.y, wanted, centers.y, radii);
    widen(&sums->low.z, &sums->high.z, wanted, centers.z, radii);
    sums->lowest = f4_min(sums->lowest, centers.y - radii);

    const int4 counted = (outside == 0) & ((int4){0, 1, 2, 3} < (int32_t)(balls->count - 4 * block));
    const float4 distance2 = gap2(centers.x, radii) + gap2(centers.y, radii) + gap2(centers.z, radii);
    sums->nearest2 = f4_min(sums->nearest2, f4_select(counted, distance2, sums->nearest2));
    sums->distance_bits += counted & (int4)f4_max(distance2, square(CAROM_LEAST_DISTANCE) * radii * radii) >> 8;
    sums->visible_count -= counted;

    const float4 pixel2 = square(view->pixel_angle) * (view->orthographic ? f4_all(1) : distance2);
    sums->small &= (outside == 0) & (radii * radii < square(gather->renderer->budget.coarse_sphere_from) * pixel2);
    balls->outside[block] = outside;
    balls->pixel2[block] = f4_select(outside == 0, pixel2, f4_all(INFINITY));
}

/* Returns whether all are in view and small. */
static bool sight_balls(carom_gathering *gather, flock *balls) {
    const float4 most = f4_all(FLT_MAX);
    tally sums = {.low = {most, most, most},
                  .high = {-most, -most, -most},
                  .nearest2 = most,
                  .lowest = most,
                  .small = ~(int4){0}};
    for (size_t block = 0; 4 * block < balls->count; block++) {
        sight_block(gather, balls, block, &sums);
    }
    for (uint32_t lane = 0; lane < 4; lane++) {
        gather->low = f4_min(gather->low, carom_lanes_of(v3x4_get(&sums.low, lane)));
        gather->high = f4_max(gather->high, carom_lanes_of(v3x4_get(&sums.high, lane)));
        gather->distance_bits += (uint64_t)sums.distance_bits[lane] << 8;
        gather->visible_count += (size_t)sums.visible_count[lane];
    }
    gather->nearest2 = min_of(gather->nearest2, f4_smallest(sums.nearest2));
    gather->lowest = min_of(gather->lowest, gather->renderer->view.eye.y + f4_smallest(sums.lowest));
    gather->count += balls->count;
    return i4_bits(sums.small) == 15;
}

static inline void fill_placement(carom_placement *placement, const flock *balls, size_t i, vec3s eye) {
    const carom_entity_run *run = balls->run;
    const size_t index = balls->first + i;
    placement->rotation = run->places[index].rotation;
    placement->position = v3_sub(run->places[index].position, eye);
    placement->rounding = run->shapes[index]->desc.radius;
    placement->scale = v3_zero();
    placement->paint =
        carom_paint_of_body(run->entities[index].color, (uint32_t)(run->first + index), CAROM_PATTERN_OCTANTS);
    placement->paint.style = balls->styles[i];
}

/* When there are many, nearly all are small on screen and go to one list, which then needs no choosing. */
static bool place_small_balls(carom_renderer *renderer, const flock *balls) {
    carom_batch *batch = &renderer->primitives[carom_choose_sphere(renderer, 0, 1)];
    if (!carom_reserve_more(&renderer->heap, &batch->seen, balls->count)) return false;
    carom_placement *placements = &batch->seen.items[batch->seen.count];
    const vec3s eye = renderer->view.eye;
    for (size_t i = 0; i < balls->count; i++) {
        carom_prefetch_ahead(&batch->seen, batch->seen.count + i);
        fill_placement(&placements[i], balls, i, eye);
    }
    batch->seen.count += balls->count;
    batch->highlighted |= renderer->highlights.any;
    return true;
}

static bool place_balls(carom_gathering *gather, const flock *balls) {
    carom_renderer *renderer = gather->renderer;
    for (size_t i = 0; i < balls->count; i++) {
        const unsigned outside = (unsigned)balls->outside[i / 4][i % 4];
        if (outside & ~gather->sunward_sides) continue;
        const float radius = balls->run->shapes[balls->first + i]->desc.radius;
        carom_batch *batch = &renderer->primitives[carom_choose_sphere(renderer, radius, balls->pixel2[i / 4][i % 4])];
        carom_placement *placement =
            carom_gather_placement(gather, batch, outside == 0, (carom_paint){.style = balls->styles[i]});
        if (!placement) return false;
        fill_placement(placement, balls, i, renderer->view.eye);
    }
    return true;
}

bool carom_gather_balls(carom_gathering *gather, const carom_entity_run *run, size_t *index) {
    flock balls; /* mostly left as it is, since it may be for one ball */
    balls.run = run;
    balls.first = *index;
    while (*index < run->count && carom_is_bare_ball(run, *index)) {
        ++*index;
    }
    balls.count = *index - balls.first;
    memset(balls.styles, CAROM_PATTERN_OCTANTS, balls.count);
    if (!add_volumes(gather, &balls, CAROM_REGION_AABB, CAROM_PAINT_BOX_OVERLAPS) ||
        !add_volumes(gather, &balls, CAROM_REGION_SPHERE, CAROM_PAINT_SPHERE_OVERLAPS)) {
        return false;
    }
    gather->owner += (uint32_t)balls.count;
    add_tints(gather, &balls);
    return sight_balls(gather, &balls) ? place_small_balls(gather->renderer, &balls) : place_balls(gather, &balls);
}
