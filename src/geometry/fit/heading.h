/* The search for the direction along which a fit comes out smallest. */
#ifndef CAROM_GEOMETRY_FIT_HEADING_H
#define CAROM_GEOMETRY_FIT_HEADING_H

#include "geometry/fit/sample.h"

enum { CAROM_SHORTLIST_LENGTH = 4 };

typedef struct carom_heading {
    double3 direction; /* unit */
    double cost;
} carom_heading;

typedef double carom_heading_cost(const carom_fit_sample *sample, double3 direction);

/* The most promising of the directions offered so far, the best first. */
typedef struct carom_shortlist {
    const carom_fit_sample *sample;
    carom_heading_cost *cost;
    carom_heading headings[CAROM_SHORTLIST_LENGTH];
    size_t count;
} carom_shortlist;

void carom_shortlist_offer(carom_shortlist *list, double3 direction);

/* Refines each direction on the list, which must have one, and returns the best. */
double3 carom_shortlist_choose(const carom_shortlist *list);

/* Tilts a direction for as long as that lowers its cost, by `step` radians at first and then by less. */
carom_heading carom_heading_refine(const carom_fit_sample *sample, carom_heading_cost *cost, double3 direction,
                                   double step);

#endif
