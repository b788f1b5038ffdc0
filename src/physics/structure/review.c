/* What the step means for the structures: breaks, hits, and what to remember of their touches. */
#include "physics/structure/touch/search.h"

static bool break_sticks(carom_step *step, const carom_structure *structure) {
    carom_structure_step *own = &step->structures;
    const carom_structure_state *state = &step->now->structures;
    for (uint32_t i = 0; structure->fragile && i < structure->sticks.count; i++) {
        const uint32_t slot = own->layout.sticks.items[structure->sticks.first + i].slot;
        const float limit = state->stick_records.items[slot].break_force;
        if (limit == 0 || fabsf(own->outcomes.items[slot].load.force) <= limit) continue;

        const uint32_t *ends = state->sticks.items[slot].ends;
        const vec3s a = own->motions.items[own->row_of.items[ends[0]]].position;
        const vec3s b = own->motions.items[own->row_of.items[ends[1]]].position;
        const carom_event event = {
            .type = CAROM_EVENT_STICK_BREAK,
            .particles = {carom_particle_at(state, ends[0]), carom_particle_at(state, ends[1])},
            .sticks = {carom_stick_at(state, slot)},
            .point = v3_scale(v3_add(a, b), 0.5f),
        };
        if (!carom_add_item(step->heap, &own->broken, slot) || !carom_add_item(step->heap, &step->next.events, event)) {
            return false;
        }
        carom_cluster_with(own, ends[0])->quiet_time = 0;
    }
    return true;
}

static void name_side(const carom_structure_state *state, const carom_structure_touch *touch, int side, uint32_t strand,
                      carom_event *event) {
    event->particles[side] = carom_particle_at(state, touch->ends[2 * side + (touch->shares[side] > 0.5f)]);
    if (carom_strand_is_stick(strand)) event->sticks[side] = carom_stick_at(state, carom_strand_slot(strand));
}

static bool report_hit(carom_step *step, const carom_structure_touch *touch) {
    const carom_state *now = step->now;
    const float impulse = v3_dot(touch->impulse, touch->normal);
    if (touch->kind > CAROM_TOUCH_BODY || impulse <= 0) return true;
    const float speed = carom_closing_speed(now, touch);
    if (speed <= now->ledger.settings.hit_speed) return true;

    const carom_structure_step *own = &step->structures;
    const vec3s a = own->motions.items[own->row_of.items[touch->ends[0]]].position;
    const vec3s b = own->motions.items[own->row_of.items[touch->ends[1]]].position;
    const float radius = carom_entry_of(&now->structures, carom_touch_strand(touch)).radius;
    carom_event event = {
        .type = CAROM_EVENT_STRUCTURE_HIT,
        .point = v3_add_scaled(v3_add_scaled(a, v3_sub(b, a), touch->shares[0]), touch->normal, -radius),
        .normal = v3_negate(touch->normal),
        .speed = speed,
        .impulse = impulse,
    };
    name_side(&now->structures, touch, 0, carom_touch_strand(touch), &event);
    if (carom_touch_is_pair(touch)) {
        name_side(&now->structures, touch, 1, carom_touch_other(touch), &event);
    } else {
        event.b = carom_handle_of(now, carom_touch_other(touch));
    }
    return carom_add_item(step->heap, &step->next.events, event);
}

/* Sleepers keep their memories. A removed stick or particle has woken its bed, so its own go. */
static bool still_sleeps(const carom_step *step, const carom_touch_memory *memory) {
    const carom_structure_state *state = &step->now->structures;
    const uint32_t strand = (uint32_t)(memory->key >> 32);
    const uint32_t slot = carom_strand_slot(strand);
    const bool is_stick = carom_strand_is_stick(strand);
    const bool live = is_stick ? state->stick_records.items[slot].live : state->motions.items[slot].live;
    return live && !carom_particle_is_awake(step, is_stick ? state->sticks.items[slot].ends[0] : slot);
}

static bool remember_touches(carom_step *step) {
    carom_structure_step *own = &step->structures;
    const carom_touch_memories *past = &step->now->structures.touches;
    const size_t sleepers = step->now->structures.beds.count > 0 ? past->count : 0;
    if (!carom_renew(step->heap, &own->memories, sleepers + own->touches.count)) return false;
    own->memories.count = 0;
    for (size_t i = 0, k = 0; i < own->touches.count || k < sleepers;) {
        if (k == sleepers ||
            (i < own->touches.count && carom_memory_precedes(&own->touches.items[i].memory, &past->items[k]))) {
            carom_append(&own->memories, own->touches.items[i++].memory);
        } else if (still_sleeps(step, &past->items[k++])) {
            carom_append(&own->memories, past->items[k - 1]);
        }
    }
    return true;
}

bool carom_review_structures(carom_step *step) {
    carom_structure_step *own = &step->structures;
    own->broken.count = 0;
    if (!own->any_awake) return true;
    for (size_t i = 0; i < own->touches.count; i++) {
        if (!report_hit(step, &own->touches.items[i])) return false;
    }
    for (size_t i = 0; i < own->layout.structures.count; i++) {
        if (own->cluster_of.items[i] != CAROM_NONE && !break_sticks(step, &own->layout.structures.items[i])) {
            return false;
        }
    }

    /* A cluster and the bodies that it is tied to sleep together or not at all. */
    for (size_t i = 0; i < own->clusters.count; i++) {
        const carom_cluster *cluster = &own->clusters.items[i];
        if (cluster->body != CAROM_NONE) {
            carom_island_of(&step->plan, cluster->body)->driven |= !carom_is_drowsy(cluster);
        }
    }
    return remember_touches(step);
}
