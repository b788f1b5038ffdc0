/* Making, changing and removing sticks. */
#include "physics/structure/edit/edit.h"
#include "physics/structure/muscle.h"

static bool check_ends(const carom_world *world, const carom_stick_desc *desc, const char *what, carom_error *error) {
    const bool has_a = carom_particle_exists(world, desc->a);
    if (!has_a || !carom_particle_exists(world, desc->b)) {
        return carom_fail(error, CAROM_ERROR_STALE, "%s: %s is no particle of this world", what, has_a ? "b" : "a");
    }
    return desc->a.slot != desc->b.slot ||
           carom_fail(error, CAROM_ERROR_INVALID, "%s: a and b are the same particle; it needs two", what);
}

static bool check_muscle(const char *what, carom_muscle muscle, carom_error *error) {
    if (!(muscle.amplitude >= 0 && muscle.amplitude < 1)) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: the muscle's amplitude is %g; it must be from 0 to below 1",
                          what, (double)muscle.amplitude);
    }
    return carom_check_not_negative(what, "the muscle's frequency", muscle.frequency, error) &&
           carom_check_finite(what, "the muscle's phase", muscle.phase, error);
}

static bool check_desc(const carom_world *world, const carom_stick_desc *desc, uint32_t slot, carom_error *error) {
    const carom_mention mention = carom_mention_named("stick", desc->name, slot);
    const char *what = mention.text;
    if ((unsigned)desc->limit > CAROM_STICK_MAX) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: there is no limit %d", what, (int)desc->limit);
    }
    return check_ends(world, desc, what, error) && carom_check_not_negative(what, "length", desc->length, error) &&
           carom_check_not_negative(what, "compliance", desc->compliance, error) &&
           carom_check_not_negative(what, "damping", desc->damping, error) &&
           carom_check_not_negative(what, "break_force", desc->break_force, error) &&
           carom_check_not_negative(what, "yield_force", desc->yield_force, error) &&
           carom_check_not_negative(what, "radius", desc->radius, error) && check_muscle(what, desc->muscle, error) &&
           carom_check_label(&world->state.structures.stick_labels, what, desc->name, slot, error);
}

static void disturb(carom_world *world, uint32_t slot) {
    const carom_structure_state *state = &world->state.structures;
    const uint32_t *ends = state->sticks.items[slot].ends;
    carom_disturb_strand(world, ends[0], ends[1], carom_stick_radius(state, slot));
}

static void join_particles(carom_structure_state *state, uint32_t slot, uint32_t a, uint32_t b) {
    carom_stick_state *stick = &state->sticks.items[slot];
    carom_stick_record *record = &state->stick_records.items[slot];
    stick->ends[0] = a;
    stick->ends[1] = b;
    for (int end = 0; end < 2; end++) {
        uint32_t *first = &state->particles.items[stick->ends[end]].first_stick;
        record->next[end] = *first;
        *first = slot;
    }
    record->placed = carom_stick_span(state, slot);
}

static void leave_particles(carom_structure_state *state, uint32_t slot) {
    for (int end = 0; end < 2; end++) {
        const uint32_t particle = state->sticks.items[slot].ends[end];
        uint32_t *link = &state->particles.items[particle].first_stick;
        while (*link != slot) {
            link = &state->stick_records.items[*link].next[state->sticks.items[*link].ends[1] == particle];
        }
        *link = state->stick_records.items[slot].next[end];
    }
}

/* A change of length alone, which a script may make in every step, leaves the layout as it is. */
static bool changes_layout(const carom_stick_record *record, const carom_stick_desc *desc) {
    return desc->limit != record->limit || desc->compliance != record->compliance || desc->damping != record->damping ||
           (desc->break_force > 0) != (record->break_force > 0) ||
           (desc->yield_force > 0) != (record->yield_force > 0) || desc->radius != record->radius ||
           desc->ghost != record->ghost || desc->broken != record->broken;
}

/* `starts` is for a stick that has not been holding these particles. */
static void apply_desc(carom_world *world, uint32_t slot, const carom_stick_desc *desc, bool starts) {
    carom_structure_state *state = &world->state.structures;
    carom_stick_state *stick = &state->sticks.items[slot];
    carom_stick_record *record = &state->stick_records.items[slot];
    const bool hardens = desc->limit != record->limit || (desc->compliance == 0 && record->compliance > 0);
    const bool was_muscle = carom_is_muscle(stick);
    world->step.structures.layout_stale |= starts || changes_layout(record, desc);

    stick->length = desc->length > 0 ? desc->length : v3_length(carom_stick_span(state, slot));
    stick->muscle = desc->muscle;
    world->step.structures.layout_stale |= carom_is_muscle(stick) != was_muscle;
    record->user = desc->user;
    record->limit = desc->limit;
    record->compliance = desc->compliance;
    record->damping = desc->damping;
    record->break_force = desc->break_force;
    record->yield_force = desc->yield_force;
    record->radius = desc->radius;
    record->ghost = desc->ghost;
    record->broken = desc->broken;
    if (starts || desc->broken) {
        stick->load = (carom_stick_load){.length = carom_length_at(stick, world->state.ledger.time)};
    }
    if (starts || hardens) {
        state->motions.items[stick->ends[0]].fresh = state->motions.items[stick->ends[1]].fresh = true;
    }
    disturb(world, slot);
}

carom_stick carom_stick_create(carom_world *world, const carom_stick_desc *desc, carom_error *error) {
    carom_heap *heap = &world->heap;
    carom_structure_state *state = &world->state.structures;
    const uint32_t slot = carom_vacant_slot(&state->free_sticks, state->sticks.count);
    if (!check_desc(world, desc, slot, error) || !carom_reserve_edit(world, error)) return (carom_stick){0};
    if (slot >= CAROM_MOST_STRUCTURE_SLOTS || !carom_reserve(heap, &state->sticks, slot + 1) ||
        !carom_reserve(heap, &state->stick_records, slot + 1) ||
        !carom_labels_set(heap, &state->stick_labels, slot, desc->name)) {
        carom_fail_memory(error, "adding a stick");
        return (carom_stick){0};
    }

    uint32_t generation = 1;
    if (slot < state->sticks.count) {
        generation = carom_next_generation(state->stick_records.items[slot].generation);
        state->free_sticks.count--;
    } else {
        state->sticks.count = state->stick_records.count = slot + 1;
    }
    state->sticks.items[slot] = (carom_stick_state){0};
    state->stick_records.items[slot] = (carom_stick_record){.generation = generation, .live = true};
    join_particles(state, slot, desc->a.slot, desc->b.slot);
    apply_desc(world, slot, desc, true);
    return carom_stick_at(state, slot);
}

static bool check_stick(const carom_world *world, carom_stick stick, carom_error *error) {
    return carom_stick_exists(world, stick) || carom_fail_stale("stick", stick.slot, stick.generation, error);
}

bool carom_stick_set(carom_world *world, carom_stick stick, const carom_stick_desc *desc, carom_error *error) {
    carom_structure_state *state = &world->state.structures;
    const uint32_t slot = stick.slot;
    if (!check_stick(world, stick, error) || !check_desc(world, desc, slot, error) ||
        !carom_reserve_edit(world, error)) {
        return false;
    }
    if (!carom_labels_set(&world->heap, &state->stick_labels, slot, desc->name)) {
        return carom_fail_memory(error, "naming a stick");
    }
    const uint32_t *ends = state->sticks.items[slot].ends;
    const bool moves = ends[0] != desc->a.slot || ends[1] != desc->b.slot;
    disturb(world, slot);
    if (moves) {
        leave_particles(state, slot);
        join_particles(state, slot, desc->a.slot, desc->b.slot);
    }
    apply_desc(world, slot, desc, moves || (state->stick_records.items[slot].broken && !desc->broken));
    return true;
}

void carom_unlink_stick(carom_world *world, uint32_t slot) {
    carom_structure_state *state = &world->state.structures;
    disturb(world, slot);
    leave_particles(state, slot);
    carom_labels_clear(&state->stick_labels, slot);
    state->stick_records.items[slot].live = false;
    carom_append(&state->free_sticks, slot);
    world->step.structures.layout_stale = true;
}

bool carom_stick_remove(carom_world *world, carom_stick stick, carom_error *error) {
    if (!check_stick(world, stick, error) || !carom_reserve_edit(world, error)) return false;
    if (!carom_reserve_more(&world->heap, &world->state.structures.free_sticks, 1)) {
        return carom_fail_memory(error, "removing a stick");
    }
    carom_unlink_stick(world, stick.slot);
    return true;
}
