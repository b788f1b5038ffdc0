/* The first stage: too many parts, so that the next can choose which cuts to keep. */
#include "model/collider/layout.h"

/* Of the whole progress. */
#define FIRST_SHARE 0.05f
#define LAST_SHARE 0.3f

static bool add_piece(carom_layout *layout, carom_shard *piece) {
    carom_draft_part draft;
    if (!carom_cutter_wrap(&layout->cutter, piece, CAROM_MAX_PART_VERTICES, &draft.hull)) return false;
    const bool convex =
        carom_fitter_overshoot(&layout->fitter, &draft.hull) <= CAROM_EXACT_ERROR * carom_polytope_area(&draft.hull);
    if (!carom_layout_draft(layout, piece, &draft)) return false;
    if (!carom_layout_replace(layout, (carom_selection){0}, &draft, piece, 1)) return false;
    layout->parts.items[layout->parts.count - 1]->convex = convex;
    return true;
}

static bool add_pieces(carom_layout *layout) {
    const size_t budget = layout->options.max_parts;
    carom_shards pieces = {0};
    const size_t most_triangles = 2000 + 60 * budget, most_pieces = 32 + 2 * budget;
    bool done = carom_shards_of_surface(layout->heap, layout->solid->surface, most_triangles, most_pieces, &pieces);
    for (size_t i = 0; i < pieces.count; i++) {
        done = done && add_piece(layout, &pieces.items[i]);
        carom_free(layout->heap, &pieces.items[i]);
    }
    carom_free(layout->heap, &pieces);
    return done;
}

/* NULL once the parts are good enough. */
static carom_layout_part *worst_part(const carom_layout *layout) {
    carom_layout_part *worst = NULL;
    float total = 0;
    for (size_t i = 0; i < layout->parts.count; i++) {
        carom_layout_part *part = layout->parts.items[i];
        if (part->convex || part->uncuttable) continue;
        total += part->draft.overshoot;
        if (!worst || part->draft.overshoot > worst->draft.overshoot) worst = part;
    }
    return total > layout->tolerance / 2 ? worst : NULL;
}

static bool cut_in_two(carom_layout *layout, carom_layout_part *part) {
    carom_shard halves[2] = {0};
    carom_draft_part drafts[2];
    bool done = carom_cutter_divide(&layout->cutter, &part->shard, halves);
    part->uncuttable = halves[0].count == 0 || halves[1].count == 0;
    if (done && !part->uncuttable) {
        done = carom_layout_draft(layout, &halves[0], &drafts[0]) &&
               carom_layout_draft(layout, &halves[1], &drafts[1]) &&
               carom_layout_replace(layout, (carom_selection){{part}, 1}, drafts, halves, 2);
    }
    carom_free(layout->heap, &halves[0]);
    carom_free(layout->heap, &halves[1]);
    return done;
}

bool carom_layout_shatter(carom_layout *layout) {
    if (!add_pieces(layout)) return false;
    const size_t cuts = layout->options.max_parts == 1 ? 0 : (size_t)(1.5f * (float)layout->options.max_parts) + 8;
    for (size_t cut = 0; cut < cuts; cut++) {
        carom_layout_part *worst = worst_part(layout);
        if (!worst) break;
        const float share = FIRST_SHARE + (LAST_SHARE - FIRST_SHARE) * (float)cut / (float)cuts;
        if (!carom_layout_report(layout, share) || !cut_in_two(layout, worst)) return false;
    }
    carom_layout_adopt(layout, true);
    for (size_t i = 0; i < layout->parts.count; i++) {
        carom_layout_part *part = layout->parts.items[i];
        if (part->draft.exact) continue;
        carom_layout_focus(layout, (carom_selection){{part}, 1});
        carom_layout_fit(layout, &part->draft, 1);
        if (!carom_layout_report(layout, LAST_SHARE)) return false;
    }
    carom_layout_adopt(layout, true);
    return true;
}
