/* Colouring each group's constraints, and cutting them into bundles of lanes. The colours follow from the order of
 * the constraints alone, so the number of lanes and threads cannot change a result. */
#include <string.h>

#include "physics/step.h"

enum { UNCOLORED = CAROM_COLORS };

typedef uint32_t batch_table[CAROM_COLORS + 1][CAROM_KIND_COUNT];

/* Contacts with what cannot move take their colours from the top, so that they are solved last and have the last
 * word: a body is not left sinking into the floor. */
static uint8_t choose_color(uint32_t *used_by_member, const carom_link *link) {
    uint32_t nobody = 0;
    uint32_t *a = link->a != 0 ? &used_by_member[link->a - 1] : &nobody;
    uint32_t *b = link->b != 0 ? &used_by_member[link->b - 1] : &nobody;
    const uint32_t vacant = ~(*a | *b);
    if (vacant == 0) return UNCOLORED;
    const bool grounded = link->a == 0 || link->b == 0;
    const int color = grounded ? CAROM_COLORS - 1 - __builtin_clz(vacant) : __builtin_ctz(vacant);
    *a |= 1U << color;
    *b |= 1U << color;
    return (uint8_t)color;
}

static void add_bundle(carom_step *step, carom_group *group, uint32_t first_link, uint32_t count, int kind) {
    step->plan.bundles.items[group->first_bundle + group->bundle_count++] =
        (carom_bundle){first_link, (uint32_t)group->lines, (uint8_t)count, (uint8_t)kind};
    group->lines += carom_run_count(step->kernels->constraint_bundle_size((carom_kind)kind), CAROM_CACHE_LINE);
}

/* Cuts one colour's batches into bundles, taking from all kinds at an even pace. Links are in the order of their
 * bodies, so a thread that is given the same stretch of every colour keeps meeting the same bodies. */
static void bundle_color(carom_step *step, carom_group *group, const uint32_t firsts[], const uint32_t sizes[],
                         uint32_t lanes) {
    uint32_t taken[CAROM_KIND_COUNT] = {0};
    uint32_t unfinished = 0;
    for (int kind = 0; kind < CAROM_KIND_COUNT; kind++) {
        unfinished |= (uint32_t)(sizes[kind] > 0) << kind;
    }
    while (unfinished != 0) {
        int behind = __builtin_ctz(unfinished);
        for (uint32_t rest = unfinished & (unfinished - 1); rest != 0; rest &= rest - 1) {
            const int kind = __builtin_ctz(rest);
            if ((uint64_t)taken[kind] * sizes[behind] < (uint64_t)taken[behind] * sizes[kind]) behind = kind;
        }
        const uint32_t left = sizes[behind] - taken[behind];
        add_bundle(step, group, firsts[behind] + taken[behind], left < lanes ? left : lanes, behind);
        taken[behind] += lanes;
        if (left <= lanes) unfinished &= ~(1U << behind);
    }
}

/* Turns the size of each batch into where it starts. */
static void lay_out_batches(carom_step *step, carom_group *group, batch_table batches, uint64_t colors) {
    uint32_t next = group->links.first;
    for (; colors != 0; colors &= colors - 1) {
        const int color = __builtin_ctzll(colors);
        uint32_t sizes[CAROM_KIND_COUNT];
        for (int kind = 0; kind < CAROM_KIND_COUNT; kind++) {
            sizes[kind] = batches[color][kind];
            batches[color][kind] = next;
            next += sizes[kind];
        }
        bundle_color(step, group, batches[color], sizes, color == UNCOLORED ? 1 : step->kernels->lanes);
        if (color != UNCOLORED) group->color_ends[group->color_count++] = group->bundle_count;
    }
}

static void color_groups(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const carom_step *step = context;
    const carom_plan *plan = &step->plan;
    for (carom_group *group = &plan->groups.items[begin]; group < &plan->groups.items[end]; group++) {
        carom_link *links = &plan->grouped_links[group->links.first];
        uint32_t *used = &plan->used_colors.items[group->members.first];
        memset(used, 0, group->members.count * sizeof *used);
        uint32_t uncolored = 0;
        for (uint32_t i = 0; i < group->links.count; i++) {
            links[i].color = choose_color(used, &links[i]);
            uncolored += links[i].color == UNCOLORED;
        }

        /* For now, the most that there can be: each batch may end in a bundle that is not full. */
        const uint32_t most = group->links.count / step->kernels->lanes + uncolored + CAROM_COLORS * CAROM_KIND_COUNT;
        group->bundle_count = most < group->links.count ? most : group->links.count;
    }
}

static void bundle_groups(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    carom_step *step = context;
    carom_plan *plan = &step->plan;
    for (carom_group *group = &plan->groups.items[begin]; group < &plan->groups.items[end]; group++) {
        const carom_link *links = &plan->grouped_links[group->links.first];
        batch_table batches = {0};
        uint64_t colors = 0;
        for (uint32_t i = 0; i < group->links.count; i++) {
            batches[links[i].color][links[i].kind]++;
            colors |= (uint64_t)1 << links[i].color;
        }
        group->bundle_count = 0;
        lay_out_batches(step, group, batches, colors);
        for (uint32_t i = 0; i < group->links.count; i++) {
            plan->links.items[batches[links[i].color][links[i].kind]++] = links[i];
        }
    }
}

bool carom_color_groups(carom_step *step) {
    carom_plan *plan = &step->plan;
    if (!carom_renew(step->heap, &plan->used_colors, plan->members.count)) return false;
    carom_pool_run(step->pool, plan->groups.count, 1, color_groups, step);

    uint32_t bundles = 0;
    for (size_t i = 0; i < plan->groups.count; i++) {
        plan->groups.items[i].first_bundle = bundles;
        bundles += plan->groups.items[i].bundle_count;
    }
    if (!carom_renew(step->heap, &plan->bundles, bundles)) return false;
    carom_pool_run(step->pool, plan->groups.count, 1, bundle_groups, step);
    return true;
}
