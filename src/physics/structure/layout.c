#include "physics/structure/layout.h"

#include <string.h>

#include "base/union_find.h"
#include "physics/structure/muscle.h"

/* The radians that a spring may swing through in a substep, which makes its period 0.4% short. */
static const float most_spring_phase = 0.3f;

static bool find_structures(carom_heap *heap, carom_structure_layout *layout, const carom_structure_state *state) {
    uint32_t *sets = layout->structure_of.items;
    carom_sets_begin(sets, state->motions.count);
    for (size_t slot = 0; slot < state->sticks.count; slot++) {
        const uint32_t *ends = state->sticks.items[slot].ends;
        if (carom_stick_works(&state->stick_records.items[slot])) carom_sets_join(sets, ends[0], ends[1]);
    }
    layout->structures.count = 0;
    for (uint32_t slot = 0; slot < state->motions.count; slot++) {
        if (!state->motions.items[slot].live) continue;
        if (carom_sets_number(sets, slot, (uint32_t)layout->structures.count) &&
            !carom_add_item(heap, &layout->structures, (carom_structure){0})) {
            return false;
        }
        layout->structures.items[sets[slot]].particles.count++;
    }
    return true;
}

static carom_structure *structure_with(const carom_structure_layout *layout, uint32_t particle) {
    return &layout->structures.items[layout->structure_of.items[particle]];
}

static void clear(float *items, size_t count) {
    if (count > 0) memset(items, 0, count * sizeof(float));
}

static void count_sticks(carom_structure_layout *layout, const carom_structure_state *state) {
    clear(layout->crowding.items, layout->crowding.count);
    clear(layout->tugging.items, layout->tugging.count);
    for (size_t slot = 0; slot < state->sticks.count; slot++) {
        if (!carom_stick_works(&state->stick_records.items[slot])) continue;
        const uint32_t *ends = state->sticks.items[slot].ends;
        structure_with(layout, ends[0])->sticks.count++;
        const float mobility = state->motions.items[ends[0]].inverse_mass + state->motions.items[ends[1]].inverse_mass;
        for (int end = 0; mobility > 0 && end < 2; end++) {
            const float inverse_mass = state->motions.items[ends[end]].inverse_mass;
            layout->crowding.items[ends[end]] += inverse_mass;

            /* A few whole corrections swing an error further than many halves. */
            const float share = inverse_mass / mobility;
            layout->tugging.items[ends[end]] += share * (1 + share) / 2;
        }
    }
}

/* Gives each structure its stretch of the two lists, with nothing in it yet. */
static void share_out_lists(carom_structure_layout *layout) {
    uint32_t particles = 0;
    uint32_t sticks = 0;
    for (size_t i = 0; i < layout->structures.count; i++) {
        carom_structure *structure = &layout->structures.items[i];
        carom_slice_claim(&structure->particles, &particles);
        carom_slice_claim(&structure->sticks, &sticks);
    }
    layout->particles.count = particles;
    layout->sticks.count = sticks;
}

static bool list_particles(carom_heap *heap, carom_structure_layout *layout, const carom_structure_state *state) {
    layout->fastened.count = 0;
    for (uint32_t slot = 0; slot < state->motions.count; slot++) {
        if (!state->motions.items[slot].live) continue;
        const carom_particle_record *record = &state->particles.items[slot];
        const bool pinned = state->motions.items[slot].inverse_mass == 0;
        const bool fastened = record->body.generation != 0;
        if (fastened && !carom_add_item(heap, &layout->fastened, slot)) return false;
        carom_structure *structure = structure_with(layout, slot);
        layout->particles.items[carom_slice_append(&structure->particles)] = slot;
        structure->mass += pinned ? 0 : record->mass;
        structure->anchored |= pinned || fastened;
    }
    return true;
}

/* A spring is integrated explicitly, so that it has no hidden damping. That takes substeps short enough to follow its
 * swing, and to stay stable beside the other sticks at its ends. */
static float rate_for_spring(const carom_stick_record *record, float mobility, float crowding) {
    const float to_follow = sqrtf(mobility / record->compliance) / most_spring_phase;
    const float to_be_stable = max_of(sqrtf(0.5f * crowding / record->compliance), 2 * record->damping * crowding);
    return max_of(to_follow, to_be_stable);
}

static void list_sticks(carom_structure_layout *layout, const carom_structure_state *state) {
    if (layout->colors.count > 0) memset(layout->colors.items, 0, layout->colors.count * sizeof(uint64_t));
    for (uint32_t slot = 0; slot < state->sticks.count; slot++) {
        const carom_stick_record *record = &state->stick_records.items[slot];
        if (!carom_stick_works(record)) continue;
        const uint32_t *ends = state->sticks.items[slot].ends;
        const carom_particle_motion *a = &state->motions.items[ends[0]];
        const carom_particle_motion *b = &state->motions.items[ends[1]];
        const float mobility = a->inverse_mass + b->inverse_mass;
        const bool rigid = record->compliance == 0;
        const float give = mobility * carom_softening(layout->tugging.items, ends);
        const carom_working_stick stick = {
            .slot = slot,
            .frailty = rigid ? give / max_of(v3_length(record->placed), a->radius + b->radius) : 0,
            .color = carom_take_color(layout->colors.items, ends, 2),
            .plain = rigid && record->yield_force == 0,
        };
        carom_structure *structure = structure_with(layout, ends[0]);
        layout->sticks.items[carom_slice_append(&structure->sticks)] = stick;
        structure->frailty = max_of(structure->frailty, stick.frailty);
        structure->fragile |= record->break_force > 0;
        structure->muscular |= carom_is_muscle(&state->sticks.items[slot]);
        if (rigid) continue;
        const float crowding = layout->crowding.items[ends[0]] + layout->crowding.items[ends[1]];
        structure->least_rate = max_of(structure->least_rate, rate_for_spring(record, mobility, crowding));
    }
}

bool carom_lay_out_structures(carom_heap *heap, carom_structure_layout *layout, const carom_structure_state *state) {
    const size_t slots = state->motions.count;
    if (!carom_renew(heap, &layout->structure_of, slots) || !carom_renew(heap, &layout->particles, slots) ||
        !carom_renew(heap, &layout->crowding, slots) || !carom_renew(heap, &layout->tugging, slots) ||
        !carom_renew(heap, &layout->colors, slots) || !carom_renew(heap, &layout->sticks, state->sticks.count) ||
        !find_structures(heap, layout, state)) {
        return false;
    }
    count_sticks(layout, state);
    share_out_lists(layout);
    list_sticks(layout, state);
    return list_particles(heap, layout, state);
}

void carom_structure_layout_free(carom_heap *heap, carom_structure_layout *layout) {
    carom_free(heap, &layout->structures);
    carom_free(heap, &layout->structure_of);
    carom_free(heap, &layout->particles);
    carom_free(heap, &layout->sticks);
    carom_free(heap, &layout->crowding);
    carom_free(heap, &layout->tugging);
    carom_free(heap, &layout->fastened);
    carom_free(heap, &layout->colors);
}
