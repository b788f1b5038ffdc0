#include "render/gather.h"

/* The geometric mean, which one stray body barely moves. The bits of a float are close to its logarithm, so their mean
 * gives it without a logarithm for every piece. */
static float typical_distance(const carom_gathering *gather) {
    const uint32_t bits = (uint32_t)(gather->distance_bits / gather->visible_count);
    float distance2;
    memcpy(&distance2, &bits, sizeof distance2);
    return sqrtf(distance2);
}

static carom_extent extent_of(const carom_gathering *gather, float lowest) {
    const carom_renderer *renderer = gather->renderer;
    const float4 low = gather->low, high = gather->high;
    carom_aabb casters = {v3(low[0], low[1], low[2]), v3(high[0], high[1], high[2])};
    if (casters.min.x > casters.max.x) casters = aabb_around(v3_zero(), v3_zero());

    /* With nothing in view there is still the ground. */
    const float focus =
        gather->visible_count ? typical_distance(gather) : 4 * fabsf(renderer->view.eye.y - renderer->ground_level);
    return (carom_extent){
        .casters = casters,
        .nearest = sqrtf(gather->nearest2),
        .focus = clamp_to(focus, 1e-6f, 1e9f),
        .lowest = lowest,
    };
}

bool carom_gather_scene(carom_renderer *renderer, const carom_scene *scene) {
    const bool shadows = !renderer->options.wireframe && !renderer->view.orthographic;
    carom_gathering gather = {
        .renderer = renderer,
        .scene = scene,
        .world = carom_scene_world(scene),
        .blend = 1 - clamp_to(renderer->options.lag, 0, 1),
        .sunward_sides = shadows ? carom_view_outside(&renderer->view, carom_sun_axes().forward, v3_zero()) : 0,
        .low = f4_all(FLT_MAX),
        .high = f4_all(-FLT_MAX),
        .nearest2 = FLT_MAX,
        .lowest = FLT_MAX,
    };
    if (!carom_gather_drawables(&gather) || !carom_gather_vehicles(&gather) || !carom_gather_characters(&gather) ||
        !carom_gather_structures(&gather)) {
        return false;
    }
    const float lowest = gather.lowest; /* the ground goes by these alone */
    if (!carom_gather_skins(&gather) || !carom_gather_toys(&gather) || !carom_gather_figures(&gather)) return false;
    renderer->extent = extent_of(&gather, lowest);
    renderer->stats.instances = gather.count;
    renderer->stats.visible_instances = gather.visible_count;
    return true;
}
