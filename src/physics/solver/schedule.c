/* Sharing the groups among the threads. A small group stays on one thread from start to end, with no waiting. All the
 * threads work on a large one together. */
#include "physics/step.h"

enum {
    FEWEST_LINKS_TO_SHARE = 1200,
    VIOLENT_EFFORT = 3, /* for its extra passes */
};

typedef struct schedule {
    carom_step *step;
    uint64_t fair_share; /* of the work, for one thread */
    size_t bytes_per_worker;
    atomic_size_t next; /* in the queue */
} schedule;

/* A stick costs about a sixth as much as a contact. */
static uint32_t size_of(const carom_group *group) {
    return group->links.count + group->structure_size / 6;
}

static uint64_t work_of(const carom_group *group) {
    const uint64_t effort = group->traits & CAROM_TRAIT_VIOLENT ? VIOLENT_EFFORT : 1;
    return effort * size_of(group) * group->substeps;
}

static bool is_shared(const schedule *job, const carom_group *group) {
    return size_of(group) >= FEWEST_LINKS_TO_SHARE && work_of(group) >= job->fair_share;
}

/* Lists the groups that are not shared in the step's keys. The longest come first, so that none is begun last and
 * keeps the other threads waiting. */
static bool queue_small_groups(const schedule *job) {
    carom_step *step = job->step;
    step->keys.count = 0;
    if (!carom_reserve(step->heap, &step->keys, step->plan.groups.count)) return false;
    for (uint32_t i = 0; i < step->plan.groups.count; i++) {
        const carom_group *group = &step->plan.groups.items[i];
        if (is_shared(job, group)) continue;
        const uint64_t shortness = (uint64_t)__builtin_clzll(work_of(group) + 1);
        carom_append(&step->keys, shortness << 32 | i);
    }
    return carom_sort_unique_keys(step->heap, &step->keys, &step->scratch);
}

static void solve_small_groups(void *context, size_t begin, size_t end, uint32_t worker) {
    schedule *job = context;
    carom_step *step = job->step;
    for (size_t i = begin; i < end; i++) {
        const size_t place = atomic_fetch_add_explicit(&job->next, 1, memory_order_relaxed);
        const carom_group *group = &step->plan.groups.items[(uint32_t)step->keys.items[place]];
        carom_solve_group(step, group, &step->plan.members.items[group->members.first],
                          step->scratch.items + worker * job->bytes_per_worker, NULL);
    }
}

bool carom_solve_islands(carom_step *step) {
    const carom_plan *plan = &step->plan;
    schedule job = {.step = step};
    for (size_t i = 0; i < plan->groups.count; i++) {
        job.fair_share += work_of(&plan->groups.items[i]);
    }
    job.fair_share /= step->threads;
    if (!queue_small_groups(&job)) return false;

    size_t total_bytes = 0;
    for (size_t i = 0; i < plan->groups.count; i++) {
        size_t bytes = carom_group_bytes(step->kernels, &plan->groups.items[i]);
        if (!is_shared(&job, &plan->groups.items[i])) {
            if (bytes > job.bytes_per_worker) job.bytes_per_worker = bytes;
            bytes *= step->threads;
        }
        if (bytes > total_bytes) total_bytes = bytes;
    }
    if (!carom_renew(step->heap, &step->scratch, total_bytes)) return false;

    for (size_t i = 0; i < plan->groups.count; i++) {
        const carom_group *group = &plan->groups.items[i];
        if (!is_shared(&job, group)) continue;
        carom_solve_group(step, group, &plan->members.items[group->members.first], step->scratch.items, step->pool);
    }
    carom_pool_run(step->pool, step->keys.count, 1, solve_small_groups, &job);
    return true;
}
