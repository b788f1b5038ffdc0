#include "geometry/fit/heading.h"

enum { MOST_ROUNDS = 48, TILTS = 5 };

#define FIRST_STEP 0.2
#define LAST_STEP 2e-5

/* A gain this small is rounding, and would turn a fit away from the exact direction that it started with. */
static bool is_better(double cost, double best) {
    return cost < best * (1 - 1e-6);
}

void carom_shortlist_offer(carom_shortlist *list, double3 direction) {
    carom_heading heading = {direction, list->cost(list->sample, direction)};
    for (size_t i = 0; i < list->count; i++) {
        const carom_heading listed = list->headings[i];
        if (is_better(heading.cost, listed.cost)) {
            list->headings[i] = heading;
            heading = listed;
        } else if (!is_better(listed.cost, heading.cost)) {
            return; /* most likely the same fit, or its mirror image */
        }
    }
    if (list->count < CAROM_SHORTLIST_LENGTH) list->headings[list->count++] = heading;
}

double3 carom_shortlist_choose(const carom_shortlist *list) {
    carom_heading best = list->headings[0];
    for (size_t i = 0; i < list->count; i++) {
        const carom_heading refined =
            carom_heading_refine(list->sample, list->cost, list->headings[i].direction, FIRST_STEP);
        if (is_better(refined.cost, best.cost)) best = refined;
    }
    return best.direction;
}

/* The cost has creases, in which a search along fixed bearings would stick. Each bearing is the last one turned by the
 * golden angle, so that none comes up twice. */
static void turn_bearing(double *x, double *y) {
    const double cosine = -0.7373688780783197, sine = 0.6754902942615238;
    const double turned_x = cosine * *x - sine * *y;
    *y = sine * *x + cosine * *y;
    *x = turned_x;
}

carom_heading carom_heading_refine(const carom_fit_sample *sample, carom_heading_cost *cost, double3 direction,
                                   double step) {
    carom_heading best = {direction, cost(sample, direction)};
    double x = 1, y = 0;
    for (int round = 0; round < MOST_ROUNDS && step > LAST_STEP; round++) {
        double3 axes[3];
        axes_around(best.direction, axes);
        bool moved = false;
        for (int tilt = 0; tilt < TILTS; tilt++) {
            turn_bearing(&x, &y);
            const double3 tilted = d3_unit(d3_add_scaled(d3_add_scaled(axes[0], axes[1], step * x), axes[2], step * y));
            const carom_heading tried = {tilted, cost(sample, tilted)};
            if (!is_better(tried.cost, best.cost)) continue;
            best = tried;
            moved = true;
        }
        if (!moved) step /= 2;
    }
    return best;
}
