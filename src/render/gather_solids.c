/* The simple solids that structures and toys are drawn with. */
#include "render/gather.h"

/* Radii on screen, in pixels. */
static const float THINNEST_ROD = 0.55f, ROUND_ROD_FROM = 2, FINE_ROD_FROM = 9;

float carom_gather_pixel_at(const carom_gathering *gather, vec3s position) {
    const carom_view *view = &gather->renderer->view;
    return sqrtf(carom_view_pixel_width2(view, v3_length2(v3_sub(position, view->eye))));
}

static carom_sighting sight(carom_gathering *gather, vec3s position, vec3s half) {
    return carom_gather_sight(gather, v3_sub(position, gather->renderer->view.eye), half, v3_magnitude(half));
}

/* `solid` is in the world. */
static bool place(carom_gathering *gather, carom_primitive primitive, carom_sighting sighting, carom_placement solid) {
    if (!sighting.wanted) return true;
    carom_renderer *renderer = gather->renderer;
    carom_placement *placement =
        carom_gather_placement(gather, &renderer->primitives[primitive], sighting.in_view, solid.paint);
    if (!placement) return false;
    *placement = solid;
    placement->position = v3_sub(solid.position, renderer->view.eye);
    return true;
}

bool carom_gather_ball(carom_gathering *gather, vec3s position, float radius, carom_paint paint) {
    const carom_sighting sighting = sight(gather, position, v3_all(radius));
    const carom_placement ball = {
        .rotation = quat_identity(), .position = position, .rounding = radius, .paint = paint};
    return place(gather, carom_choose_sphere(gather->renderer, radius, sighting.pixel2), sighting, ball);
}

bool carom_gather_block(carom_gathering *gather, vec3s position, float half, carom_paint paint) {
    const carom_placement block = {
        .rotation = quat_identity(), .position = position, .scale = v3_all(half), .paint = paint};
    return place(gather, CAROM_PRIMITIVE_BOX, sight(gather, position, block.scale), block);
}

/* The shortest turn from +Y to a line. */
static versors turn_along(vec3s line, float length) {
    const float nearness = length + line.y;
    if (nearness <= 1e-6f * length) return (versors){{1, 0, 0, 0}};
    const float scale = 1 / sqrtf(square(line.z) + square(line.x) + square(nearness));
    return (versors){{line.z * scale, 0, -line.x * scale, nearness * scale}};
}

static carom_placement between(vec3s from, vec3s to, carom_paint paint) {
    const vec3s line = v3_sub(to, from);
    const float length = v3_length(line);
    return (carom_placement){
        .rotation = turn_along(line, length),
        .position = v3_add_scaled(from, line, 0.5f),
        .scale = v3(0, 0.5f * length, 0),
        .paint = paint,
    };
}

static carom_sighting sight_between(carom_gathering *gather, vec3s from, vec3s to, float radius) {
    const vec3s half = v3_scale(v3_sub(to, from), 0.5f);
    return sight(gather, v3_add(from, half), v3_add(v3_abs(half), v3_all(radius)));
}

bool carom_gather_rod(carom_gathering *gather, vec3s from, vec3s to, float radius, carom_paint paint) {
    const carom_sighting sighting = sight_between(gather, from, to, radius);
    if (!sighting.wanted) return true;
    const float pixel = sqrtf(sighting.pixel2);
    carom_placement rod = between(from, to, paint);
    rod.rounding = sighting.in_view ? max_of(radius, THINNEST_ROD * pixel) : radius;
    carom_primitive primitive = radius < ROUND_ROD_FROM * pixel ? CAROM_PRIMITIVE_THIN_ROD : CAROM_PRIMITIVE_ROD;
    if (radius >= FINE_ROD_FROM * pixel) primitive = CAROM_PRIMITIVE_CAPSULE;
    return place(gather, primitive, sighting, rod);
}

bool carom_gather_cone(carom_gathering *gather, vec3s base, vec3s tip, float radius, carom_paint paint) {
    carom_placement cone = between(base, tip, paint);
    cone.scale.x = radius;
    cone.scale.z = radius;
    return place(gather, CAROM_PRIMITIVE_CONE, sight_between(gather, base, tip, radius), cone);
}
