/* The last fit, of all the parts at once. Only here does a part gain by hiding its surface inside another. */
#include "model/collider/layout.h"

enum { STEPS = 100, BATCH = 200, STEPS_PER_REPORT = 4 };

static bool fits_already(const carom_layout_part *part) {
    const float error = part->draft.overshoot + part->gap;
    return part->draft.exact || error <= CAROM_LEAST_ERROR * carom_polytope_area(&part->draft.hull);
}

bool carom_layout_polish(carom_layout *layout, float final_share) {
    carom_fitter *fitter = &layout->fitter;
    CAROM_ARRAY(carom_mover) movers = {0};
    if (!carom_resize(layout->heap, &movers, layout->parts.count)) return false;
    bool any_loose = false;
    for (size_t i = 0; i < movers.count; i++) {
        movers.items[i].hull = &layout->parts.items[i]->draft.hull;
        movers.items[i].fixed = fits_already(layout->parts.items[i]);
        any_loose |= !movers.items[i].fixed;
    }
    fitter->targets.count = 0;
    for (size_t i = 0; i < layout->samples.count; i++) {
        carom_append(&fitter->targets, ((carom_target){layout->samples.items[i].point, CAROM_WORST_GAP}));
    }

    const float rate = min_of(2.5f * carom_layout_error(layout) / layout->solid->surface->area, 0.01f);
    const carom_descent descent = {STEPS, BATCH, .first_rate = rate, .last_rate = rate / 40, .hiding = true};
    const float start = layout->share_done;
    bool done = true;
    for (uint32_t step = 0; done && any_loose && step < STEPS; step += STEPS_PER_REPORT) {
        carom_fitter_descend(fitter, movers.items, movers.count, &descent, step, step + STEPS_PER_REPORT);
        done = carom_layout_report(layout, start + (final_share - start) * (float)step / (float)STEPS);
    }
    carom_free(layout->heap, &movers);
    if (done) carom_layout_flatten(layout);
    return done;
}
