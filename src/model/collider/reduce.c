/* Makes the parts fewer, one at a time. Fitting a joined hull is dear, so each offer starts at a hopeful guess and is
 * worked out in earnest only when it comes to the top. */
#include "model/collider/layout.h"

#define HOPE 0.3f /* fitting seldom leaves less of a hull's overshoot than this */

enum { FEW_PARTS = 8 }; /* among more, only neighbours are offered for joining */

/* To join two parts, or to drop one. */
typedef struct offer {
    carom_selection parts;
    float price;              /* the error that it adds */
    size_t current;           /* the number of parts when the price was found in earnest, or 0 */
    carom_draft_part *joined; /* NULL until it is fitted */
} offer;

typedef struct market {
    carom_layout *layout;
    CAROM_ARRAY(offer) offers;
} market;

static vec3s broadest_normal(const carom_polytope *hull) {
    vec3s broadest = v3_zero();
    for (uint32_t face = 0; face < hull->face_count; face++) {
        vec3s corners[3];
        carom_polytope_corners(hull, face, corners);
        const vec3s area = triangle_area_vector(corners);
        if (v3_length2(area) > v3_length2(broadest)) broadest = area;
    }
    return v3_unit_or(broadest, v3_zero());
}

/* A sheet gives back the thickness that it was lent. */
static size_t seeds_of(const carom_polytope *hull, carom_seed *seeds) {
    const vec3s normal = hull->thickened ? broadest_normal(hull) : v3_zero();
    float low = FLT_MAX, high = -FLT_MAX;
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        low = min_of(low, v3_dot(normal, hull->vertices[i]));
        high = max_of(high, v3_dot(normal, hull->vertices[i]));
    }
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        const float height = v3_dot(normal, hull->vertices[i]) - (low + high) / 2;
        seeds[i] = (carom_seed){.point = v3_add_scaled(hull->vertices[i], normal, -height)};
    }
    return hull->vertex_count;
}

static void join_hulls(carom_layout *layout, carom_selection pair, carom_draft_part *joined) {
    carom_seed seeds[2 * CAROM_MAX_PART_VERTICES];
    size_t count = seeds_of(&pair.parts[0]->draft.hull, seeds);
    count += seeds_of(&pair.parts[1]->draft.hull, seeds + count);
    carom_polytope_build(&joined->hull, seeds, count, layout->options.max_vertices, CAROM_SLIVER);
    carom_layout_assess(layout, joined);
    joined->exact &= pair.parts[0]->draft.exact && pair.parts[1]->draft.exact;
}

static bool offer_to_join(market *stalls, carom_layout_part *a, carom_layout_part *b) {
    const carom_selection pair = {{a, b}, 2};
    carom_draft_part joined;
    join_hulls(stalls->layout, pair, &joined);
    const float before = a->draft.overshoot + a->gap + b->draft.overshoot + b->gap;
    const offer made = {pair, .price = HOPE * joined.overshoot - 0.5f * before};
    return carom_add_item(stalls->layout->heap, &stalls->offers, made);
}

/* With each part that comes before it. */
static bool make_offers(market *stalls, size_t index, bool near_only) {
    carom_layout *layout = stalls->layout;
    carom_layout_part *part = layout->parts.items[index];
    const offer drop = {{{part}, 1}, .price = -FLT_MAX};
    if (!layout->options.enclose && !carom_add_item(layout->heap, &stalls->offers, drop)) return false;
    for (size_t i = 0; i < index; i++) {
        if (near_only && !carom_layout_are_neighbours(layout->parts.items[i], part)) continue;
        if (!offer_to_join(stalls, layout->parts.items[i], part)) return false;
    }
    return true;
}

static bool price_in_earnest(carom_layout *layout, offer *deal) {
    const float before = carom_layout_focus(layout, deal->parts);
    deal->current = layout->parts.count;
    if (deal->parts.count == 1 || deal->joined) {
        deal->price = carom_layout_weigh(layout, deal->joined, deal->parts.count - 1) - before;

        /* When both cost next to nothing, joining is better than dropping, which leaves a hole. */
        if (deal->parts.count == 1 && deal->price > 0) deal->price += layout->tolerance / 20;
        return true;
    }
    deal->joined = carom_allocate(layout->heap, sizeof *deal->joined);
    if (!deal->joined) return false;
    join_hulls(layout, deal->parts, deal->joined);
    deal->price = carom_layout_fit(layout, deal->joined, 1) - before;
    return true;
}

static bool involves(const offer *deal, const carom_layout_part *part) {
    return part && (deal->parts.parts[0] == part || deal->parts.parts[1] == part);
}

/* Withdraws those that involve the selection, or all if there is none. */
static void withdraw_offers(market *stalls, const carom_selection *gone) {
    size_t kept = 0;
    for (size_t i = 0; i < stalls->offers.count; i++) {
        const offer *deal = &stalls->offers.items[i];
        if (gone && !involves(deal, gone->parts[0]) && !involves(deal, gone->parts[1])) {
            stalls->offers.items[kept++] = *deal;
        } else {
            carom_release(stalls->layout->heap, deal->joined, sizeof *deal->joined);
        }
    }
    stalls->offers.count = kept;
}

static bool accept(market *stalls, const offer *deal) {
    carom_layout *layout = stalls->layout;
    const carom_selection old = deal->parts;
    const size_t made = old.count - 1;
    carom_draft_part joined;
    carom_shard shard = {0};
    if (made > 0) joined = *deal->joined;
    withdraw_offers(stalls, &old);
    const bool done = (made == 0 || (carom_shard_append(layout->heap, &shard, &old.parts[0]->shard) &&
                                     carom_shard_append(layout->heap, &shard, &old.parts[1]->shard))) &&
                      carom_layout_replace(layout, old, &joined, &shard, made);
    carom_free(layout->heap, &shard);
    if (!done) return false;
    carom_layout_adopt(layout, false);
    return made == 0 || make_offers(stalls, layout->parts.count - 1, layout->parts.count > FEW_PARTS);
}

/* NULL if there are none. */
static offer *cheapest(const market *stalls) {
    offer *best = NULL;
    for (size_t i = 0; i < stalls->offers.count; i++) {
        if (!best || stalls->offers.items[i].price < best->price) best = &stalls->offers.items[i];
    }
    return best;
}

static bool open_market(market *stalls, bool near_only) {
    for (size_t i = 0; i < stalls->layout->parts.count; i++) {
        if (!make_offers(stalls, i, near_only) || !carom_layout_report(stalls->layout, 0)) return false;
    }
    return true;
}

static bool trade(market *stalls, float final_share) {
    carom_layout *layout = stalls->layout;
    const size_t budget = layout->options.max_parts;
    if (!open_market(stalls, layout->parts.count > FEW_PARTS)) return false;
    while (layout->parts.count > 1) {
        const size_t count = layout->parts.count;
        if (stalls->offers.count == 0 && count > budget && !open_market(stalls, false)) return false;
        offer *deal = cheapest(stalls);
        if (!deal) break;

        /* A part that is no use goes, even when the tolerance is out of reach. */
        const float allowed = max_of(layout->tolerance - carom_layout_error(layout), layout->tolerance / 100);
        if (count <= budget && deal->price > allowed) break;
        if (deal->current != count) {
            if (!price_in_earnest(layout, deal)) return false;
            continue;
        }
        const float steps_left = count > budget ? (float)(count - budget) : 1;
        const float share = layout->share_done + (final_share - layout->share_done) / steps_left;
        if (!accept(stalls, deal) || !carom_layout_report(layout, share)) return false;
    }
    return true;
}

bool carom_layout_reduce(carom_layout *layout, float final_share) {
    market stalls = {.layout = layout};
    const bool done = trade(&stalls, final_share);
    withdraw_offers(&stalls, NULL);
    carom_free(layout->heap, &stalls.offers);
    if (done) carom_layout_adopt(layout, true);
    return done;
}
