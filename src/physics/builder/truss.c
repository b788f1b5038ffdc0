/* The truss is a closed convex surface of triangles, so it is rigid with no stick to spare (Cauchy, 1813), and statics
 * alone gives its forces. The diagonals of its two portals are ghosts, which traffic passes through. */
#include "physics/builder/drawing.h"

enum { DEFAULT_BAYS = 6, LEFT = 0, RIGHT = 1 };

/* Particles go bay by bay: the deck's two, and then the top's two. */
static uint32_t deck(uint32_t station, uint32_t side) {
    return 4 * station + side;
}

static uint32_t top(uint32_t bay, uint32_t side) {
    return 4 * bay + 2 + side;
}

static void draw_bay(carom_drawing *drawing, uint32_t bay, bool last) {
    for (uint32_t side = LEFT; side <= RIGHT; side++) {
        carom_draw_stick(drawing, deck(bay, side), deck(bay + 1, side));
        carom_draw_stick(drawing, deck(bay, side), top(bay, side));
        carom_draw_stick(drawing, top(bay, side), deck(bay + 1, side));
        if (!last) carom_draw_stick(drawing, top(bay, side), top(bay + 1, side));
    }
    const uint32_t side = bay % 2;
    carom_draw_stick(drawing, deck(bay, LEFT), deck(bay, RIGHT));
    carom_draw_stick(drawing, deck(bay, side), deck(bay + 1, 1 - side));
    carom_draw_stick(drawing, top(bay, LEFT), top(bay, RIGHT));
    if (!last) carom_draw_stick(drawing, top(bay, side), top(bay + 1, 1 - side));
}

static void draw_sticks(carom_drawing *drawing, uint32_t bays) {
    for (uint32_t bay = 0; bay < bays; bay++) {
        draw_bay(drawing, bay, bay + 1 == bays);
    }
    carom_draw_stick(drawing, deck(bays, LEFT), deck(bays, RIGHT));
    carom_draw_ghost(drawing, deck(0, LEFT), top(0, RIGHT));
    carom_draw_ghost(drawing, deck(bays, RIGHT), top(bays - 1, LEFT));
}

static bool check(const carom_truss_desc *desc, carom_error *error) {
    return carom_check_vector("truss", "start", desc->start, error) &&
           carom_check_vector("truss", "end", desc->end, error) &&
           carom_check_positive("truss", "the distance between its ends", v3_length(v3_sub(desc->end, desc->start)),
                                error) &&
           carom_check_not_negative("truss", "width", desc->width, error) &&
           carom_check_finite("truss", "height", desc->height, error);
}

carom_blueprint *carom_blueprint_truss(const carom_truss_desc *desc, carom_error *error) {
    if (!check(desc, error)) return NULL;
    const uint32_t bays = desc->bays > 0 ? desc->bays : DEFAULT_BAYS;
    const vec3s stride = v3_scale(v3_sub(desc->end, desc->start), 1 / (float)bays);
    const float bay_length = v3_length(stride);
    const float width = desc->width > 0 ? desc->width : bay_length;
    const float height = desc->height != 0 ? desc->height : bay_length;
    const float radius = 0.04f * min_of(bay_length, min_of(width, fabsf(height)));
    const carom_drawing_desc plan = {"truss", &desc->build, 4ULL * bays + 2, 12ULL * bays, radius};
    carom_drawing *drawing = carom_drawing_begin(&plan, error);
    if (!drawing) return NULL;

    const vec3s rightwards = v3_unit_or(v3_cross(stride, v3(0, 1, 0)), v3(0, 0, 1));
    const vec3s aside = v3_scale(rightwards, width / 2);
    const vec3s rise = v3_scale(v3_cross(rightwards, stride), height / bay_length);
    for (uint32_t i = 0; i <= bays; i++) {
        const vec3s station = v3_add_scaled(desc->start, stride, (float)i);
        const bool pinned = (i == 0 && (desc->pins & CAROM_PIN_START)) || (i == bays && (desc->pins & CAROM_PIN_END));
        carom_draw_particle(drawing, v3_sub(station, aside), pinned, "left.%u", i);
        carom_draw_particle(drawing, v3_add(station, aside), pinned, "right.%u", i);
        if (i == bays) break;
        const vec3s ridge = v3_add_scaled(v3_add(station, rise), stride, 0.5f);
        carom_draw_particle(drawing, v3_sub(ridge, aside), false, "top_left.%u", i);
        carom_draw_particle(drawing, v3_add(ridge, aside), false, "top_right.%u", i);
    }
    draw_sticks(drawing, bays);
    return carom_drawing_finish(drawing);
}
