/* Measuring a run: the totals of a world, and curves of any value over time. See docs/timeline.md. */
#ifndef CAROM_PLOT_H
#define CAROM_PLOT_H

#include <stdio.h>

#include <carom/thing.h>

CAROM_BEGIN_DECLS

/* Of the dynamic bodies and the particles that are not pinned. */
typedef struct carom_totals {
    float kinetic_energy;
    float potential_energy; /* of gravity, from the origin; and of attractors and charges, from far away */
    float elastic_energy;   /* of springs, spring joints and compliant sticks */
    float total_energy;
    vec3s momentum;
    vec3s angular_momentum; /* about the origin */
} carom_totals;

carom_totals carom_world_totals(const carom_world *world);

/* Whether a field of a thing is one that can be plotted: a number, a vector or a flag. */
bool carom_field_can_be_plotted(const carom_field *field);

/* A field's name as a curve's title has it: "kinetic energy". */
carom_label carom_field_caption(const carom_field *field);

/* One number over time. A plot of a vector has three. */
typedef struct carom_curve {
    carom_label title; /* "ball velocity x" */
    carom_id plot;     /* its record in the design, if it has one */
    carom_thing thing; /* zero for a total */
    const carom_field *field;
    uint32_t component;
} carom_curve;

typedef struct carom_sample {
    uint64_t step;
    double time;
    const float *values; /* one for each curve; NaN while its thing is not there */
} carom_sample;

/* Some curves, and their samples. */
typedef struct carom_plots carom_plots;

/* Both take the plots that a scene was saved with, or that a design has for a scene built from it; one whose thing is
 * gone is left out. Samples that outgrow `budget` bytes are thinned to every second step, then every fourth, and so on.
 * NULL on failure. */
carom_plots *carom_plots_of_scene(const carom_scene *scene, size_t budget, carom_error *error);
carom_plots *carom_plots_of_design(const carom_design *design, const carom_scene *scene, size_t budget,
                                   carom_error *error);
void carom_plots_destroy(carom_plots *plots); /* NULL is ignored */

const carom_curve *carom_plots_curves(const carom_plots *plots, size_t *count);
size_t carom_plots_find(const carom_plots *plots, const char *title); /* SIZE_MAX if no curve has it */

/* Call it at the start and after each step. It does nothing unless the step is later than the last sample. */
bool carom_plots_take_sample(carom_plots *plots, const carom_scene *scene, carom_error *error);
void carom_plots_forget_from(carom_plots *plots, uint64_t step);

/* Gives plots that have no samples those of another set for the same scene, if that has all of their curves. */
bool carom_plots_inherit(carom_plots *plots, const carom_plots *source);

size_t carom_plots_sample_count(const carom_plots *plots);
carom_sample carom_plots_sample(const carom_plots *plots, size_t index); /* valid until the plots next change */
size_t carom_plots_nearest(const carom_plots *plots, double time);       /* an index; there must be a sample */
size_t carom_plots_size(const carom_plots *plots);                       /* bytes */

/* CSV with the step, the time and a column for each curve. The file is replaced whole or not at all. */
bool carom_plots_save(const carom_plots *plots, const char *path, carom_error *error);

/* The curves' columns alone, each after a comma, to end a line of some other table. */
void carom_plots_write_titles(const carom_plots *plots, FILE *file);
void carom_plots_write_values(const carom_plots *plots, const carom_sample *sample, FILE *file); /* NULL: blanks */

CAROM_END_DECLS
#endif
