/* A set of curves, and their samples. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "scene/plot/curve.h"

typedef struct moment {
    uint64_t step;
    double time;
} moment;

struct carom_plots {
    carom_heap heap;
    CAROM_ARRAY(carom_curve) curves;
    bool needs_totals;
    CAROM_ARRAY(moment) moments;
    CAROM_ARRAY(float) values; /* a row for each moment; its own count may be out of date */
    size_t budget;
    uint64_t stride; /* steps from one sample to the next */
};

/* ---- Curves ---- */

static carom_plots *create(size_t budget, carom_error *error) {
    carom_plots *plots = malloc(sizeof *plots);
    if (plots) *plots = (carom_plots){.budget = budget, .stride = 1};
    if (!plots) carom_fail_memory(error, "making plots");
    return plots;
}

void carom_plots_destroy(carom_plots *plots) {
    if (!plots) return;
    carom_free(&plots->heap, &plots->curves);
    carom_free(&plots->heap, &plots->moments);
    carom_free(&plots->heap, &plots->values);
    free(plots);
}

/* Destroys the plots, and returns NULL, on failure. */
static carom_plots *add_curves(carom_plots *plots, const carom_scene *scene, carom_curve curve, carom_value field,
                               carom_error *error) {
    curve.field = field.type == CAROM_VALUE_TEXT ? carom_plotted_field(scene, curve.thing, field.text, NULL) : NULL;
    if (!curve.field) return plots;
    const uint32_t components = curve.field->type == CAROM_VALUE_VECTOR ? 3 : 1;
    if (!carom_reserve_more(&plots->heap, &plots->curves, components)) {
        carom_plots_destroy(plots);
        carom_fail_memory(error, "making plots");
        return NULL;
    }
    for (; curve.component < components; curve.component++) {
        curve.title = carom_curve_title(scene, &curve);
        carom_append(&plots->curves, curve);
    }
    plots->needs_totals |= curve.thing.kind == CAROM_KIND_NONE;
    return plots;
}

carom_plots *carom_plots_of_scene(const carom_scene *scene, size_t budget, carom_error *error) {
    carom_plots *plots = create(budget, error);
    for (carom_thing plot = carom_thing_next(scene, CAROM_KIND_PLOT, (carom_thing){0}); plots && plot.generation != 0;
         plot = carom_thing_next(scene, CAROM_KIND_PLOT, plot)) {
        carom_value subject = {0}, field = {0};
        carom_thing_get(scene, plot, "thing", &subject, NULL);
        carom_thing_get(scene, plot, "field", &field, NULL);
        carom_curve curve = {.plot = carom_scene_id_of(scene, plot)};
        if (subject.type == CAROM_VALUE_LINK) curve.thing = subject.link.thing;
        if (curve.thing.kind != CAROM_KIND_NONE && !carom_thing_exists(scene, curve.thing)) continue;
        plots = add_curves(plots, scene, curve, field, error);
    }
    return plots;
}

static carom_thing follow(const carom_scene *scene, carom_link link) {
    const carom_thing thing = carom_scene_thing_of(scene, link.id);
    if (!link.name) return thing;
    char name[2 * sizeof(carom_label)];
    const char *structure = carom_thing_name(scene, thing);
    snprintf(name, sizeof name, "%s%s%s", structure, *structure ? "." : "", link.name);
    return carom_thing_find(scene, CAROM_KIND_NONE, name);
}

carom_plots *carom_plots_of_design(const carom_design *design, const carom_scene *scene, size_t budget,
                                   carom_error *error) {
    carom_plots *plots = create(budget, error);
    for (size_t i = 0; plots && i < carom_design_count(design, CAROM_KIND_PLOT); i++) {
        carom_curve curve = {.plot = carom_design_at(design, CAROM_KIND_PLOT, i)};
        const carom_value subject = carom_design_get(design, curve.plot, "thing");
        if (subject.type == CAROM_VALUE_LINK && subject.link.id != 0) {
            curve.thing = follow(scene, subject.link);
            if (curve.thing.kind == CAROM_KIND_NONE) continue;
        }
        plots = add_curves(plots, scene, curve, carom_design_get(design, curve.plot, "field"), error);
    }
    return plots;
}

const carom_curve *carom_plots_curves(const carom_plots *plots, size_t *count) {
    *count = plots->curves.count;
    return plots->curves.items;
}

size_t carom_plots_find(const carom_plots *plots, const char *title) {
    for (size_t i = 0; i < plots->curves.count; i++) {
        if (strcmp(plots->curves.items[i].title.text, title) == 0) return i;
    }
    return SIZE_MAX;
}

/* ---- Samples ---- */

static float *row_at(const carom_plots *plots, size_t index) {
    return plots->values.items + index * plots->curves.count;
}

static bool make_room(carom_plots *plots, size_t samples) {
    plots->values.count = plots->moments.count * plots->curves.count;
    return carom_reserve(&plots->heap, &plots->moments, samples) &&
           carom_reserve(&plots->heap, &plots->values, samples * plots->curves.count);
}

/* By half the budget, since arrays grow by doubling. */
static bool is_full(const carom_plots *plots) {
    const size_t sample_size = sizeof(moment) + plots->curves.count * sizeof(float);
    return plots->moments.count > 1 && (plots->moments.count + 1) * sample_size > plots->budget / 2;
}

static void thin(carom_plots *plots) {
    plots->stride *= 2;
    size_t kept = 0;
    for (size_t i = 0; i < plots->moments.count; i++) {
        if (plots->moments.items[i].step % plots->stride != 0) continue;
        memmove(row_at(plots, kept), row_at(plots, i), plots->curves.count * sizeof(float));
        plots->moments.items[kept++] = plots->moments.items[i];
    }
    plots->moments.count = kept;
}

bool carom_plots_take_sample(carom_plots *plots, const carom_scene *scene, carom_error *error) {
    if (plots->curves.count == 0) return true;
    const carom_world *world = carom_scene_world(scene);
    const carom_stats stats = carom_world_stats(world);
    if (plots->moments.count > 0 && plots->moments.items[plots->moments.count - 1].step >= stats.steps) return true;
    if (is_full(plots)) thin(plots);
    if (stats.steps % plots->stride != 0) return true;
    if (!make_room(plots, plots->moments.count + 1)) return carom_fail_memory(error, "sampling the plots");

    const carom_totals totals = plots->needs_totals ? carom_world_totals(world) : (carom_totals){0};
    float *row = row_at(plots, plots->moments.count);
    for (size_t i = 0; i < plots->curves.count; i++) {
        row[i] = carom_curve_read(&plots->curves.items[i], scene, &totals);
    }
    const moment now = {stats.steps, stats.time};
    carom_append(&plots->moments, now);
    return true;
}

void carom_plots_forget_from(carom_plots *plots, uint64_t step) {
    while (plots->moments.count > 0 && plots->moments.items[plots->moments.count - 1].step >= step) {
        plots->moments.count--;
    }
}

static size_t find_same(const carom_plots *plots, const carom_curve *curve) {
    for (size_t i = 0; i < plots->curves.count; i++) {
        const carom_curve *other = &plots->curves.items[i];
        const bool same_value = other->field == curve->field && other->component == curve->component;
        if (same_value && carom_thing_equal(other->thing, curve->thing)) return i;
    }
    return SIZE_MAX;
}

bool carom_plots_inherit(carom_plots *plots, const carom_plots *source) {
    if (plots->curves.count == 0) return true;
    if (plots->moments.count > 0 || !make_room(plots, source->moments.count)) return false;
    for (size_t curve = 0; curve < plots->curves.count; curve++) {
        const size_t same = find_same(source, &plots->curves.items[curve]);
        if (same == SIZE_MAX) return false;
        for (size_t i = 0; i < source->moments.count; i++) {
            row_at(plots, i)[curve] = row_at(source, i)[same];
        }
    }
    plots->stride = source->stride;
    return carom_assign(&plots->heap, &plots->moments, &source->moments);
}

size_t carom_plots_sample_count(const carom_plots *plots) {
    return plots->moments.count;
}

carom_sample carom_plots_sample(const carom_plots *plots, size_t index) {
    const moment at = plots->moments.items[index];
    return (carom_sample){at.step, at.time, row_at(plots, index)};
}

size_t carom_plots_nearest(const carom_plots *plots, double time) {
    const moment *moments = plots->moments.items;
    size_t low = 0, high = plots->moments.count - 1;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (time > (moments[middle].time + moments[middle + 1].time) / 2) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

size_t carom_plots_size(const carom_plots *plots) {
    return sizeof *plots + plots->heap.used;
}
