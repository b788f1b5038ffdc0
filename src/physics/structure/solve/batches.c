/* Sorting each group's constraints by colour and kind, and cutting them into batches of lanes. The colours follow
 * from the order of the sticks and the touches alone, so the number of lanes and threads cannot change a result. */
#include <string.h>

#include "physics/step.h"

enum { KINDS_PER_COLOR = 2, SHELVES = KINDS_PER_COLOR * (CAROM_STRUCTURE_COLORS + 1) };

typedef struct shelving {
    carom_step *step;
    carom_structure_group *group;
    uint32_t lines;           /* of lanes, so far */
    uint32_t places[SHELVES]; /* first how many there are on each shelf, and then where its next one goes */
    uint32_t shelf_limit;     /* above the highest in use */
} shelving;

static void count_on_shelf(shelving *job, uint32_t shelf) {
    job->places[shelf]++;
    if (shelf >= job->shelf_limit) job->shelf_limit = shelf + 1;
}

static bool cut_shelf(shelving *job, carom_batch_kind kind, uint32_t count, uint32_t lanes) {
    carom_step *step = job->step;
    const size_t lines = carom_run_count(step->kernels->structures->batch_size(kind), CAROM_CACHE_LINE);
    if (!carom_reserve_more(step->heap, &step->structures.batches, carom_run_count(count, lanes))) return false;
    for (uint32_t done = 0; done < count; done += lanes) {
        const uint32_t size = count - done < lanes ? count - done : lanes;
        const uint32_t first = job->group->items.first + job->group->items.count;
        carom_append(&step->structures.batches, ((carom_batch){first, job->lines, (uint8_t)size, (uint8_t)kind}));
        job->group->items.count += size;
        job->group->batch_count++;
        job->lines += (uint32_t)lines;
    }
    return true;
}

/* Turns the counts into places. Each colour holds `first_kind` and the kind after it. */
static bool cut_shelves(shelving *job, carom_batch_kind first_kind) {
    carom_structure_step *own = &job->step->structures;
    carom_structure_group *group = job->group;
    for (uint32_t color = 0; color * KINDS_PER_COLOR < job->shelf_limit; color++) {
        const uint32_t before = group->batch_count;
        for (uint32_t kind = 0; kind < KINDS_PER_COLOR; kind++) {
            uint32_t *place = &job->places[color * KINDS_PER_COLOR + kind];
            const uint32_t count = *place;
            *place = group->items.first + group->items.count;
            if (!cut_shelf(job, first_kind + kind, count, color == CAROM_UNCOLORED ? 1 : job->step->kernels->lanes)) {
                return false;
            }
        }
        if (group->batch_count == before) continue;
        if (!carom_add_item(job->step->heap, &own->phases,
                            ((carom_phase){group->batch_count, color == CAROM_UNCOLORED}))) {
            return false;
        }
        group->phases.count++;
    }
    return true;
}

static void clear_shelves(shelving *job) {
    memset(job->places, 0, sizeof job->places);
    job->shelf_limit = 0;
}

static void shelve_sticks(shelving *job, bool counting) {
    carom_structure_step *own = &job->step->structures;
    for (uint32_t i = 0; i < job->group->clusters.count; i++) {
        const carom_cluster *cluster = &own->clusters.items[own->grouped.items[job->group->clusters.first + i]];
        for (uint32_t k = 0; k < cluster->structures.count; k++) {
            const carom_slice sticks = carom_structure_in(own, cluster, k)->sticks;
            for (uint32_t index = sticks.first; index < sticks.first + sticks.count; index++) {
                const carom_working_stick *stick = &own->layout.sticks.items[index];
                const uint32_t shelf = (uint32_t)stick->color * KINDS_PER_COLOR + !stick->plain;
                if (counting) {
                    count_on_shelf(job, shelf);
                } else {
                    own->items.items[job->places[shelf]++] = stick->slot;
                }
            }
        }
    }
}

static uint32_t shelf_of_touch(const carom_structure_touch *touch) {
    return (uint32_t)touch->color * KINDS_PER_COLOR + (touch->kind == CAROM_TOUCH_PAIR);
}

/* A touch's springs are stiffer in a shorter substep, so what they held is scaled to bear the same load. Any more
 * overlap than that is eased out. */
static void adapt(carom_structure_touch *touch, float h) {
    carom_touch_memory *memory = &touch->memory;
    if (memory->h > h) {
        memory->squeeze *= square(h / memory->h);
        memory->slip = v3_scale(memory->slip, square(h / memory->h));
    }
    memory->h = h;
    touch->forgiven = max_of(-touch->gap - memory->allowance - memory->squeeze, 0);
}

static bool shelve_touches(shelving *job, const uint32_t *indices, uint32_t count) {
    carom_structure_step *own = &job->step->structures;
    for (uint32_t i = 0; i < count; i++) {
        carom_structure_touch *touch = &own->touches.items[indices[i]];
        adapt(touch, job->step->dt / (float)job->group->substeps);
        if (carom_touch_grips(touch)) continue;
        touch->color = carom_take_color(own->layout.colors.items, touch->ends, touch->kind == CAROM_TOUCH_PAIR ? 4 : 2);
        count_on_shelf(job, shelf_of_touch(touch));
    }
    if (!cut_shelves(job, CAROM_BATCH_GROUND)) return false;

    /* Pairs that are well apart go together, so that whole batches of them can be left alone. */
    for (int distant = 0; distant < 2; distant++) {
        for (uint32_t i = 0; i < count; i++) {
            const carom_structure_touch *touch = &own->touches.items[indices[i]];
            const bool well_apart = touch->kind == CAROM_TOUCH_PAIR && touch->gap > 0.3f * touch->radius;
            if (well_apart != distant) continue;
            if (carom_touch_grips(touch)) {
                own->items.items[carom_slice_append(&job->group->items)] = indices[i];
                job->group->grip_count++;
            } else {
                own->items.items[job->places[shelf_of_touch(touch)]++] = indices[i];
            }
        }
    }
    return true;
}

/* Lists each group's touches in `listed`, from where its items start. */
static void list_touches(carom_structure_step *own, uint32_t *listed) {
    for (uint32_t i = 0; i < own->touches.count; i++) {
        const carom_structure_touch *touch = &own->touches.items[i];
        if (touch->kind == CAROM_TOUCH_IDLE) continue;
        listed[carom_slice_append(&own->groups.items[carom_cluster_with(own, touch->ends[0])->group].items)] = i;
    }
}

bool carom_batch_structures(carom_step *step) {
    carom_structure_step *own = &step->structures;
    own->batches.count = own->phases.count = 0;
    if (own->groups.count == 0) return true;
    if (!carom_renew(step->heap, &step->scratch, (own->items.count + 1) * sizeof(uint32_t))) return false;
    uint32_t *listed = (uint32_t *)step->scratch.items;
    list_touches(own, listed);
    memset(own->layout.colors.items, 0, own->layout.colors.count * sizeof(uint64_t));

    shelving job = {.step = step};
    for (job.group = own->groups.items; job.group < own->groups.items + own->groups.count; job.group++) {
        const carom_slice touches = job.group->items;
        job.group->items.count = 0;
        job.group->first_batch = (uint32_t)own->batches.count;
        job.group->phases.first = (uint32_t)own->phases.count;
        clear_shelves(&job);
        shelve_sticks(&job, true);
        if (!cut_shelves(&job, CAROM_BATCH_RODS)) return false;
        shelve_sticks(&job, false);
        clear_shelves(&job);
        if (!shelve_touches(&job, listed + touches.first, touches.count)) return false;
    }
    return carom_renew(step->heap, &own->lanes, (size_t)job.lines * CAROM_CACHE_LINE);
}
