/* What the solver's results mean for each pair: its events, and the substeps that its load calls for. */
#include "physics/contact/sweep/sweep.h"
#include "physics/solver/substeps.h"

enum { PAIRS_PER_RUN = 512 };

typedef struct findings {
    float impulse;                 /* over the whole step */
    float force;                   /* at its end */
    float depth;                   /* of the deepest point */
    const carom_manifold *hardest; /* the manifold that was hit fastest, if any was */
} findings;

static findings examine(const carom_step *step, const carom_pair *pair) {
    findings found = {.depth = -FLT_MAX};
    float fastest = step->now->ledger.settings.hit_speed;
    const carom_manifold *manifold = carom_manifold_at(&step->next.cells, pair->cell);
    for (uint32_t i = 0; i < pair->manifold_count; i++, manifold = carom_manifold_after(manifold)) {
        found.impulse += manifold->impulse;
        for (uint32_t k = 0; k < manifold->count; k++) {
            found.force += manifold->points[k].force;
            found.depth = max_of(found.depth, -manifold->points[k].gap);
        }
        if (manifold->impulse > 0 && manifold->speed > fastest) {
            fastest = manifold->speed;
            found.hardest = manifold;
        }
    }
    return found;
}

static float need_of(const carom_step *step, const carom_pair *pair, float force) {
    const carom_collider *a = &step->now->colliders.items[pair->a];
    const carom_collider *b = &step->now->colliders.items[pair->b];
    const float frequency =
        a->inverse_mass == 0 || b->inverse_mass == 0 ? CAROM_GROUND_FREQUENCY : CAROM_CONTACT_FREQUENCY;
    const float give = CAROM_CONTACT_STRAIN * carom_giving_thickness(a, b);
    const float need = carom_need_to_bear(force, a->inverse_mass + b->inverse_mass, frequency, give, step->dt);
    if (need <= CAROM_FEWEST_SUBSTEPS) return need;
    return need * sqrtf(carom_heeded_share(carom_island_between(step, pair->a, pair->b), force));
}

/* Returns whether the pair touches. */
static bool review_solid(const carom_step *step, carom_pair *pair, carom_run_tally *tally) {
    const carom_collider *a = &step->now->colliders.items[pair->a];
    const carom_collider *b = &step->now->colliders.items[pair->b];
    const findings found = examine(step, pair);
    const float need = need_of(step, pair, found.force);
    pair->substeps = carom_pack_need(need);
    carom_set_pair_flags(pair, CAROM_PAIR_HIT, found.hardest);

    /* A blow is over before anyone could act on a warning, so only a load that has settled deep counts. */
    const float thickness = carom_giving_thickness(a, b);
    if (need > tally->worst_overload && found.depth > 0.1f * thickness && !found.hardest) {
        tally->worst_overload = need;
        tally->worst_pair = (uint32_t)(pair - step->next.pairs.items);
    }

    /* It takes a wider gap to stop touching than to start, so that a resting pair does not flicker. */
    const float slop = carom_contact_slop(carom_contact_margin(thickness));
    return found.impulse > 0 || (pair->flags & CAROM_PAIR_EASING) ||
           -found.depth <= (pair->flags & CAROM_PAIR_TOUCHING ? slop : 0.01f * slop);
}

static bool review_sensor(const carom_step *step, carom_pair *pair) {
    const bool before = (pair->flags & CAROM_PAIR_TOUCHING) != 0;
    const unsigned either = step->now->flags.items[pair->a] | step->now->flags.items[pair->b];
    if (pair->flags & CAROM_PAIR_DEAD) return false;
    return either & (CAROM_AWAKE | CAROM_EDITED) ? carom_overlaps_in_draft(step, pair->a, pair->b, before) : before;
}

static void review_run(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const carom_step *step = context;
    carom_run_tally tally = {0};
    for (carom_pair *pair = &step->next.pairs.items[begin]; pair < &step->next.pairs.items[end]; pair++) {
        if (pair->manifold_count == 0 && !(pair->flags & (CAROM_PAIR_TOUCHING | CAROM_PAIR_SENSOR))) continue;
        const bool touching = pair->flags & CAROM_PAIR_SENSOR
                                  ? review_sensor(step, pair)
                                  : pair->manifold_count > 0 && review_solid(step, pair, &tally);
        const bool changed = touching != ((pair->flags & CAROM_PAIR_TOUCHING) != 0);
        carom_set_pair_flags(pair, CAROM_PAIR_TOUCHING, touching);
        carom_set_pair_flags(pair, CAROM_PAIR_CHANGED, changed);
        tally.count += (uint32_t)changed + ((pair->flags & CAROM_PAIR_HIT) != 0);
    }
    step->tallies.items[begin / PAIRS_PER_RUN] = tally;
}

static carom_event event_of(const carom_step *step, const carom_pair *pair, carom_event_type type) {
    const bool sensor_is_b = carom_is(step->now, pair->b, CAROM_SENSOR);
    return (carom_event){
        .type = type,
        .a = carom_handle_of(step->now, sensor_is_b ? pair->b : pair->a),
        .b = carom_handle_of(step->now, sensor_is_b ? pair->a : pair->b),
    };
}

static carom_event change_event(const carom_step *step, const carom_pair *pair) {
    const bool began = (pair->flags & CAROM_PAIR_TOUCHING) != 0;
    if (pair->flags & CAROM_PAIR_SENSOR) {
        return event_of(step, pair, began ? CAROM_EVENT_SENSOR_BEGIN : CAROM_EVENT_SENSOR_END);
    }
    return event_of(step, pair, began ? CAROM_EVENT_CONTACT_BEGIN : CAROM_EVENT_CONTACT_END);
}

/* Where the bodies met: the mean of the points that did, on the surface of the smaller. */
static vec3s point_of_hit(const carom_step *step, const carom_pair *pair, const carom_manifold *manifold) {
    const carom_state *now = step->now;
    const bool on_a = now->colliders.items[pair->a].reach < now->colliders.items[pair->b].reach;
    const uint32_t slot = on_a ? pair->a : pair->b;
    const float nearest = -carom_depth_of(manifold);
    const float slop = carom_contact_slop(carom_contact_margin(now->colliders.items[slot].thickness));
    vec3s sum = v3_zero();
    float count = 0;
    for (const carom_manifold_point *point = manifold->points; point < manifold->points + manifold->count; point++) {
        if (point->gap > nearest + slop) continue;
        sum = v3_add(sum, on_a ? point->anchor_a : point->anchor_b);
        count++;
    }

    /* A body that has bounced off is drawn back along its new path to where the gap was closed. */
    const carom_motion *a = &step->next.motions.items[pair->a];
    const carom_motion *b = &step->next.motions.items[pair->b];
    const float parting = v3_dot(v3_sub(b->velocity, a->velocity), manifold->normal);
    const float since = nearest > 0 && parting > 0 ? min_of(nearest / parting, step->dt) : 0;
    const carom_motion *own = on_a ? a : b;
    return v3_add_scaled(v3_add_scaled(own->position, own->velocity, -since), sum, 1 / count);
}

static carom_event hit_event(const carom_step *step, const carom_pair *pair) {
    const findings found = examine(step, pair);
    carom_event event = event_of(step, pair, CAROM_EVENT_HIT);
    event.point = point_of_hit(step, pair, found.hardest);
    event.normal = found.hardest->normal;
    event.speed = found.hardest->speed;
    event.impulse = found.impulse;
    return event;
}

static void write_events(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const carom_step *step = context;
    carom_event *event = &step->next.events.items[step->tallies.items[begin / PAIRS_PER_RUN].count];
    for (const carom_pair *pair = &step->next.pairs.items[begin]; pair < &step->next.pairs.items[end]; pair++) {
        if (pair->flags & CAROM_PAIR_CHANGED) *event++ = change_event(step, pair);
        if (pair->flags & CAROM_PAIR_HIT) *event++ = hit_event(step, pair);
    }
}

static bool report_overload(carom_step *step) {
    carom_run_tally worst = {0};
    for (size_t i = 0; i < step->tallies.count; i++) {
        if (step->tallies.items[i].worst_overload > worst.worst_overload) worst = step->tallies.items[i];
    }
    if (worst.worst_overload == 0) return true;
    const carom_pair *pair = &step->next.pairs.items[worst.worst_pair];
    const carom_island *island = carom_island_between(step, pair->a, pair->b);
    if (!carom_is_overloaded(step->now, island, worst.worst_overload)) return true;
    carom_event event = event_of(step, pair, CAROM_EVENT_OVERLOAD);
    event.substeps = carom_round_substeps(worst.worst_overload);
    return carom_add_item(step->heap, &step->next.events, event);
}

/* Events come in bursts, as when a pile lands, and the room that a large one took is given back afterwards. */
static bool renew_events(carom_heap *heap, carom_events *events, size_t count) {
    if (events->capacity > 1024 + 2 * count) carom_free(heap, events);
    return carom_renew(heap, events, count);
}

bool carom_review_contacts(carom_step *step) {
    carom_draft *next = &step->next;
    if (!carom_renew(step->heap, &step->tallies, carom_run_count(next->pairs.count, PAIRS_PER_RUN))) return false;
    carom_pool_run(step->pool, next->pairs.count, PAIRS_PER_RUN, review_run, step);
    if (!renew_events(step->heap, &next->events, carom_sum_tallies(step->tallies.items, step->tallies.count))) {
        return false;
    }
    if (next->events.count > 0) carom_pool_run(step->pool, next->pairs.count, PAIRS_PER_RUN, write_events, step);
    return report_overload(step);
}
