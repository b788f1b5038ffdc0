/* The truss is a closed convex surface of triangles, so it is rigid with no stick to spare (Cauchy, 1813), and statics
 * alone gives its forces. The diagonals of its two portals are ghosts, which traffic passes through.
 *
 * Planks keep it so, since each particle that they add is held by just three sticks. */
#include "physics/builder/drawing.h"

enum { DEFAULT_BAYS = 6, LEFT = 0, RIGHT = 1, MOST_PLANKS = 1000 };

static const float widest_pitch = 0.2f;    /* m between planks, which is less than a tyre's width */
static const float keel_depth = 0.3f;      /* in widths */
static const float tie_compliance = 4e-7f; /* m/N */
static const float tie_damping_ratio = 0.2f;

/* Particles go bay by bay: the deck's two, and then the top's two. */
static uint32_t deck(uint32_t station, uint32_t side) {
    return 4 * station + side;
}

static uint32_t top(uint32_t bay, uint32_t side) {
    return 4 * bay + 2 + side;
}

/* Planks cross the deck's rungs and braces, and collide in their place. */
static void draw_bay(carom_drawing *drawing, uint32_t bay, bool last, bool planked) {
    for (uint32_t side = LEFT; side <= RIGHT; side++) {
        carom_draw_stick(drawing, deck(bay, side), deck(bay + 1, side));
        carom_draw_stick(drawing, deck(bay, side), top(bay, side));
        carom_draw_stick(drawing, top(bay, side), deck(bay + 1, side));
        if (!last) carom_draw_stick(drawing, top(bay, side), top(bay + 1, side));
    }
    const uint32_t side = bay % 2;
    carom_draw_stick(drawing, deck(bay, LEFT), deck(bay, RIGHT))->ghost = planked;
    carom_draw_stick(drawing, deck(bay, side), deck(bay + 1, 1 - side))->ghost = planked;
    carom_draw_stick(drawing, top(bay, LEFT), top(bay, RIGHT));
    if (!last) carom_draw_stick(drawing, top(bay, side), top(bay + 1, 1 - side));
}

static void draw_sticks(carom_drawing *drawing, uint32_t bays, bool planked) {
    for (uint32_t bay = 0; bay < bays; bay++) {
        draw_bay(drawing, bay, bay + 1 == bays, planked);
    }
    carom_draw_stick(drawing, deck(bays, LEFT), deck(bays, RIGHT))->ghost = planked;
    carom_draw_ghost(drawing, deck(0, LEFT), top(0, RIGHT));
    carom_draw_ghost(drawing, deck(bays, RIGHT), top(bays - 1, LEFT));
}

/* After the truss's own particles come the planks', in a row at each station: the keel, and then left to right. */
typedef struct planking {
    uint32_t bays, planks;
    vec3s down; /* from the middle of the deck to a keel */
} planking;

static uint32_t keel(const planking *layout, uint32_t station) {
    return deck(layout->bays, RIGHT) + 1 + station * (layout->planks + 1);
}

static uint32_t count_planks(float width) {
    return (uint32_t)clamp_to(ceilf(width / widest_pitch) - 1, 1, MOST_PLANKS);
}

/* The ties of a floor beam give a little, as timber does, which takes far fewer substeps than rigid ones would. */
static void draw_tie(carom_drawing *drawing, uint32_t a, uint32_t b) {
    carom_stick_desc *tie = carom_draw_ghost(drawing, a, b);
    tie->compliance = max_of(tie->compliance, tie_compliance);
    const float critical = 2 * sqrtf(carom_drawn_particle(drawing, a)->mass / tie->compliance);
    tie->damping = max_of(tie->damping, tie_damping_ratio * critical);
}

/* A row and its keel make a floor beam, which hands any weight straight to the two sides. Only the planks collide. */
static void draw_floor_beam(carom_drawing *drawing, const planking *layout, uint32_t station) {
    const carom_particle_desc left = *carom_drawn_particle(drawing, deck(station, LEFT));
    const vec3s across = v3_sub(carom_drawn_particle(drawing, deck(station, RIGHT))->position, left.position);
    const uint32_t under = keel(layout, station);
    const uint32_t neighbour = station > 0 ? station - 1 : 1;
    const vec3s middle = v3_add_scaled(left.position, across, 0.5f);
    carom_draw_particle(drawing, v3_add(middle, layout->down), left.pinned, "keel.%u", station);
    carom_drawn_particle(drawing, under)->filter.mask = 0; /* it may lie in a bank */
    carom_draw_ghost(drawing, under, deck(station, LEFT));
    carom_draw_ghost(drawing, under, deck(station, RIGHT));
    carom_draw_ghost(drawing, under, deck(neighbour, station % 2));

    for (uint32_t k = 1; k <= layout->planks; k++) {
        const float share = (float)k / (float)(layout->planks + 1);
        const uint32_t side = share < 0.5f ? LEFT : RIGHT;
        carom_draw_particle(drawing, v3_add_scaled(left.position, across, share), left.pinned, "plank.%u.%u", station,
                            k);
        draw_tie(drawing, under + k, under);
        draw_tie(drawing, under + k, deck(station, side));
        if (station > 0) {
            carom_draw_stick(drawing, keel(layout, neighbour) + k, under + k);
        } else {
            draw_tie(drawing, under + k, deck(neighbour, side));
        }
    }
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
    const uint32_t planks = count_planks(width);
    const uint64_t particles = 4ULL * bays + 2 + (desc->planks ? (bays + 1ULL) * (planks + 1) : 0);
    const carom_drawing_desc plan = {"truss", &desc->build, particles, 3 * particles - 6, radius};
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
    draw_sticks(drawing, bays, desc->planks);

    const planking layout = {bays, planks, v3_scale(v3_cross(stride, rightwards), keel_depth * width / bay_length)};
    for (uint32_t i = 0; desc->planks && i <= bays; i++) {
        draw_floor_beam(drawing, &layout, i);
    }
    return carom_drawing_finish(drawing);
}
