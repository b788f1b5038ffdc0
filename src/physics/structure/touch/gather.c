/* Putting the touches in order, dropping those that a surface hides, and recalling what they were in the last step. */
#include "physics/structure/touch/search.h"

/* All in radii. Strands of one structure that were built deeper in each other than the first, as crossed braces are,
 * pass through each other until they are the second apart. */
static const float crossing_depth = 0.05f;
static const float parting_gap = 0.1f;
static const float flush = 0.01f;

/* A key here is a strand and then the index of one of its touches. */
static bool precedes_in_strand(const carom_structure_touches *found, uint64_t a, uint64_t b) {
    if (a >> 32 != b >> 32) return false;
    return carom_memory_precedes(&found->items[(uint32_t)a].memory, &found->items[(uint32_t)b].memory);
}

static bool sort_touches(carom_step *step) {
    carom_structure_step *own = &step->structures;
    const size_t count = own->found.count;
    if (!carom_renew(step->heap, &step->keys, 2 * count) || !carom_renew(step->heap, &own->touches, count)) {
        return false;
    }
    uint64_t *keys = step->keys.items;
    for (size_t i = 0; i < count; i++) {
        keys[i] = carom_touch_key(carom_touch_strand(&own->found.items[i]), (uint32_t)i);
    }
    if (count > 0) carom_sort_keys(keys, keys + count, count);

    /* That leaves only each strand's own few touches out of order. */
    for (size_t i = 1; i < count; i++) {
        const uint64_t key = keys[i];
        size_t place = i;
        for (; place > 0 && precedes_in_strand(&own->found, key, keys[place - 1]); place--) {
            keys[place] = keys[place - 1];
        }
        keys[place] = key;
    }
    for (size_t i = 0; i < count; i++) {
        own->touches.items[i] = own->found.items[(uint32_t)keys[i]];
    }
    return true;
}

/* ---- Seams ---- */

static bool is_on_still_ground(const carom_state *now, const carom_structure_touch *touch) {
    return touch->kind == CAROM_TOUCH_GROUND && !carom_is(now, carom_touch_other(touch), CAROM_AWAKE);
}

/* Whether the point of one touch is no higher than the plane of another. */
static bool lies_under(const carom_state *now, const carom_structure_touch *low, const carom_structure_touch *high) {
    const carom_motion *bodies = now->motions.items;
    const vec3s centers = carom_offset(&bodies[carom_touch_other(high)], &bodies[carom_touch_other(low)]);
    return v3_dot(high->normal, v3_add(centers, v3_sub(low->arm, high->arm))) <= flush * low->radius;
}

static bool are_alike(const carom_structure_touch *a, const carom_structure_touch *b) {
    return v3_dot(a->normal, b->normal) > 0.9999f;
}

/* A particle that is kept above one plane cannot reach an edge that is flush with it, so the edge must not trip it. */
static void drop_hidden(const carom_state *now, carom_structure_touch *touches, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < count && is_on_still_ground(now, &touches[i]); k++) {
            if (k == i || !is_on_still_ground(now, &touches[k]) || !lies_under(now, &touches[i], &touches[k])) continue;
            const bool alike = are_alike(&touches[i], &touches[k]);
            if (alike ? touches[k].gap <= touches[i].gap : !lies_under(now, &touches[k], &touches[i])) {
                touches[i].kind = CAROM_TOUCH_IDLE;
            }
        }
    }
}

/* The touches of one strand, which lie together. */
static carom_slice touches_of(const carom_structure_touches *touches, uint32_t strand) {
    size_t first = 0;
    for (size_t end = touches->count; first < end;) {
        const size_t middle = (first + end) / 2;
        if (carom_touch_strand(&touches->items[middle]) < strand) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    carom_slice range = {.first = (uint32_t)first};
    while (first + range.count < touches->count && carom_touch_strand(&touches->items[first + range.count]) == strand) {
        range.count++;
    }
    return range;
}

/* Nor can a stick, if both its particles are kept above the same plane. */
static bool is_hidden_from_stick(const carom_step *step, const carom_structure_touch *touch) {
    const carom_structure_touches *touches = &step->structures.touches;
    const carom_slice a = touches_of(touches, carom_strand_of_particle(touch->ends[0]));
    const carom_slice b = touches_of(touches, carom_strand_of_particle(touch->ends[1]));
    for (uint32_t i = a.first; i < a.first + a.count; i++) {
        const carom_structure_touch *first = &touches->items[i];
        if (!is_on_still_ground(step->now, first) || first->radius < touch->radius ||
            !lies_under(step->now, touch, first)) {
            continue;
        }
        for (uint32_t k = b.first; k < b.first + b.count; k++) {
            const carom_structure_touch *second = &touches->items[k];
            if (is_on_still_ground(step->now, second) && second->radius >= touch->radius && are_alike(first, second) &&
                lies_under(step->now, touch, second)) {
                return true;
            }
        }
    }
    return false;
}

static void smooth_seams(carom_step *step) {
    const carom_structure_touches *touches = &step->structures.touches;
    for (size_t first = 0, end = 0; first < touches->count; first = end) {
        const uint32_t strand = carom_touch_strand(&touches->items[first]);
        while (end < touches->count && carom_touch_strand(&touches->items[end]) == strand) {
            end++;
        }
        if (end - first > 1 && !carom_strand_is_stick(strand)) {
            drop_hidden(step->now, &touches->items[first], end - first);
        }
    }
    for (size_t i = 0; i < touches->count; i++) {
        carom_structure_touch *touch = &touches->items[i];
        const bool of_stick = carom_strand_is_stick(carom_touch_strand(touch));
        if (of_stick && is_on_still_ground(step->now, touch) && is_hidden_from_stick(step, touch)) {
            touch->kind = CAROM_TOUCH_IDLE;
        }
    }
}

/* ---- History ---- */

static bool is_newly_placed(const carom_state *now, const carom_structure_touch *touch) {
    const bool is_pair = carom_touch_is_pair(touch);
    bool fresh = !is_pair && carom_is(now, carom_touch_other(touch), CAROM_EDITED);
    for (int end = 0; end < (is_pair ? 4 : 2); end++) {
        fresh |= now->structures.motions.items[touch->ends[end]].fresh;
    }
    return fresh;
}

/* Where two things cannot get away from each other, easing their overlap would only strain them, so it stays. */
static float first_allowance(const carom_step *step, const carom_structure_touch *touch) {
    const carom_structure_layout *layout = &step->structures.layout;
    const uint32_t own = layout->structure_of.items[touch->ends[0]];
    const float overlap = max_of(-touch->gap, 0);
    if (touch->kind != CAROM_TOUCH_PAIR) {
        return touch->kind == CAROM_TOUCH_GROUND && layout->structures.items[own].anchored ? overlap : 0;
    }
    const uint32_t other = layout->structure_of.items[touch->ends[2]];
    if (own != other) {
        return layout->structures.items[own].anchored && layout->structures.items[other].anchored ? overlap : 0;
    }
    return overlap > crossing_depth * touch->radius ? CAROM_INTERLOCKED : overlap;
}

static void recall(const carom_step *step, carom_structure_touch *touch, const carom_touch_memory *past) {
    carom_touch_memory *memory = &touch->memory;
    if (past) {
        *memory = *past;
    } else if (is_newly_placed(step->now, touch)) {
        memory->allowance = first_allowance(step, touch);
    }
    if (memory->allowance == CAROM_INTERLOCKED && touch->gap < parting_gap * touch->radius) {
        touch->kind = CAROM_TOUCH_IDLE;
    } else {
        memory->allowance = min_of(memory->allowance, max_of(-touch->gap, 0));
    }
}

bool carom_gather_touches(carom_step *step) {
    if (!sort_touches(step)) return false;
    smooth_seams(step);

    const carom_touch_memories *past = &step->now->structures.touches;
    const carom_structure_touches *touches = &step->structures.touches;
    for (size_t i = 0, k = 0; i < touches->count; i++) {
        const carom_touch_memory *memory = &touches->items[i].memory;
        while (k < past->count && carom_memory_precedes(&past->items[k], memory)) {
            k++;
        }
        const bool known = k < past->count && !carom_memory_precedes(memory, &past->items[k]);
        recall(step, &touches->items[i], known ? &past->items[k] : NULL);
    }
    return true;
}
