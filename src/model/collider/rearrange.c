/* Greedy cuts leave parts of uneven worth. Cutting two neighbours afresh evens them out, and a few extra cuts followed
 * by as many joins move parts from where they are cheap to spare to where they are needed. */
#include "model/collider/layout.h"

enum { ROUNDS = 2 };

typedef struct workshop {
    carom_layout *layout;
    carom_keys tried; /* the ids of selections that were cut to no gain */
} workshop;

static uint64_t key_of(carom_selection selection) {
    return (uint64_t)selection.parts[0]->id << 32 | selection.parts[selection.count - 1]->id;
}

static bool was_tried(const workshop *shop, carom_selection selection) {
    for (size_t i = 0; i < shop->tried.count; i++) {
        if (shop->tried.items[i] == key_of(selection)) return true;
    }
    return false;
}

static float promise_of(const carom_layout_part *part) {
    return part->draft.exact ? 0 : part->draft.overshoot + part->gap;
}

static carom_selection worst_single(const workshop *shop) {
    carom_selection worst = {0};
    float most = 0;
    for (size_t i = 0; i < shop->layout->parts.count; i++) {
        const carom_selection single = {{shop->layout->parts.items[i]}, 1};
        const float promise = promise_of(single.parts[0]);
        if (promise <= most || single.parts[0]->convex || was_tried(shop, single)) continue;
        worst = single;
        most = promise;
    }
    return worst;
}

static carom_selection worst_pair(const workshop *shop) {
    carom_layout_part **parts = shop->layout->parts.items;
    carom_selection worst = {0};
    float most = 0;
    for (size_t i = 0; i < shop->layout->parts.count; i++) {
        for (size_t k = 0; k < i; k++) {
            const carom_selection pair = {{parts[k], parts[i]}, 2};
            const float age = (float)(shop->layout->next_id - parts[i]->id);
            const float promise = (promise_of(parts[k]) + promise_of(parts[i])) * age / (age + 4.0f);
            if (promise <= most || parts[k]->convex || parts[i]->convex) continue;
            if (!carom_layout_are_neighbours(parts[k], parts[i]) || was_tried(shop, pair)) continue;
            worst = pair;
            most = promise;
        }
    }
    return worst;
}

static bool replace_if_better(workshop *shop, carom_selection old, carom_shard halves[2]) {
    carom_layout *layout = shop->layout;
    carom_draft_part drafts[2];
    if (!carom_layout_draft(layout, &halves[0], &drafts[0]) || !carom_layout_draft(layout, &halves[1], &drafts[1])) {
        return false;
    }
    const float before = carom_layout_focus(layout, old);
    if (carom_layout_fit(layout, drafts, 2) >= before) return true;
    if (!carom_layout_replace(layout, old, drafts, halves, 2)) return false;
    carom_layout_adopt(layout, false);
    carom_layout_part **last = &layout->parts.items[layout->parts.count - 1];
    const uint64_t key = key_of((carom_selection){{last[-1], last[0]}, 2});
    return carom_add_item(layout->heap, &shop->tried, key);
}

/* Makes two parts of the selection, if they fit better than it does. */
static bool cut_afresh(workshop *shop, carom_selection old) {
    carom_layout *layout = shop->layout;
    carom_shard whole = {0}, halves[2] = {0};
    bool done = carom_add_item(layout->heap, &shop->tried, key_of(old));
    for (size_t i = 0; done && i < old.count; i++) {
        done = carom_shard_append(layout->heap, &whole, &old.parts[i]->shard);
    }
    done = done && carom_cutter_divide(&layout->cutter, &whole, halves) &&
           (halves[0].count == 0 || halves[1].count == 0 || replace_if_better(shop, old, halves));
    carom_free(layout->heap, &whole);
    carom_free(layout->heap, &halves[0]);
    carom_free(layout->heap, &halves[1]);
    return done;
}

static bool cut_worst(workshop *shop, carom_selection (*choose)(const workshop *), size_t attempts, float final_share) {
    carom_layout *layout = shop->layout;
    for (; attempts > 0 && carom_layout_error(layout) > layout->tolerance; attempts--) {
        const carom_selection worst = choose(shop);
        if (worst.count == 0) break;
        const float share = layout->share_done + (final_share - layout->share_done) / (float)attempts;
        if (!cut_afresh(shop, worst) || !carom_layout_report(layout, share)) return false;
    }
    return true;
}

bool carom_layout_rearrange(carom_layout *layout, float final_share) {
    const size_t budget = layout->options.max_parts;
    const float stride = (final_share - layout->share_done) / (float)(ROUNDS + 1);
    const size_t recuts = (size_t)(0.75f * (float)budget);
    workshop shop = {.layout = layout};
    bool done = true;
    for (uint32_t round = 0; done && round < ROUNDS && budget > 1; round++) {
        if (carom_layout_error(layout) <= layout->tolerance) break;
        const float start = layout->share_done;
        const size_t splits = budget - layout->parts.count + budget / 4 + 1;
        done = cut_worst(&shop, worst_pair, recuts, start + 0.6f * stride) &&
               cut_worst(&shop, worst_single, splits, start + 0.8f * stride) &&
               carom_layout_reduce(layout, start + stride);
    }
    done = done && cut_worst(&shop, worst_pair, recuts, final_share);
    carom_free(layout->heap, &shop.tried);
    return done;
}
