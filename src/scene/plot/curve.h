/* What a plot measures. */
#ifndef CAROM_SCENE_PLOT_CURVE_H
#define CAROM_SCENE_PLOT_CURVE_H

#include <carom/plot.h>

/* The field of a thing, or with the zero thing the total, that has this name. NULL if there is none to plot, and then
 * the error completes a sentence about the name. */
const carom_field *carom_plotted_field(const carom_scene *scene, carom_thing thing, const char *name,
                                       carom_error *error);

carom_label carom_curve_title(const carom_scene *scene, const carom_curve *curve);

/* `totals` are the scene's, and are read only if the curve has no thing. */
float carom_curve_read(const carom_curve *curve, const carom_scene *scene, const carom_totals *totals);

#endif
