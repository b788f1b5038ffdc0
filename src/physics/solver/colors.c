/* Colouring each group's constraints, and cutting them into bundles of lanes. The colours follow from the order of
 * the constraints alone, so the number of lanes and threads cannot change a result. */
#include <string.h>

#include "physics/step.h"

enum { UNCOLORED = CAROM_COLORS, USUAL_LANES = 8, LINKS_PER_SECTION = 32768 };

typedef uint32_t batch_table[CAROM_COLORS + 1][CAROM_LINK_COUNT];

/* Contacts with what cannot move take their colours from the top, so that they are solved last and have the last
 * word: a body is not left sinking into the floor. */
static uint8_t choose_color(uint32_t *used_by_member, const carom_solver_link *link) {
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
    group->lines += carom_run_count(step->kernels->constraint_bundle_size((carom_link_kind)kind), CAROM_CACHE_LINE);
}

/* Cuts one colour's batches into bundles, taking from all kinds at an even pace. Links are in the order of their
 * bodies, so a thread that is given the same stretch of every colour keeps meeting the same bodies. */
static void bundle_color(carom_step *step, carom_group *group, const uint32_t firsts[], const uint32_t sizes[],
                         uint32_t lanes) {
    uint32_t taken[CAROM_LINK_COUNT] = {0};
    uint32_t unfinished = 0;
    for (int kind = 0; kind < CAROM_LINK_COUNT; kind++) {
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

/* Turns the size of each batch into where it starts, from link `next` on. */
static void lay_out_batches(carom_step *step, carom_group *group, carom_section *section, uint32_t next,
                            batch_table batches, uint64_t colors) {
    *section = (carom_section){.begin = group->bundle_count};
    for (; colors != 0; colors &= colors - 1) {
        const int color = __builtin_ctzll(colors);
        uint32_t sizes[CAROM_LINK_COUNT];
        for (int kind = 0; kind < CAROM_LINK_COUNT; kind++) {
            sizes[kind] = batches[color][kind];
            batches[color][kind] = next;
            next += sizes[kind];
        }
        bundle_color(step, group, batches[color], sizes, color == UNCOLORED ? 1 : step->kernels->lanes);
        if (color != UNCOLORED) section->color_ends[section->color_count++] = group->bundle_count;
    }
    section->end = group->bundle_count;
}

static void color_groups(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const carom_step *step = context;
    const carom_plan *plan = &step->plan;
    for (carom_group *group = &plan->groups.items[begin]; group < &plan->groups.items[end]; group++) {
        carom_solver_link *links = &plan->grouped_links[group->links.first];
        uint32_t *used = &plan->used_colors.items[group->members.first];
        memset(used, 0, group->members.count * sizeof *used);
        uint32_t uncolored = 0;
        for (uint32_t i = 0; i < group->links.count; i++) {
            links[i].color = choose_color(used, &links[i]);
            uncolored += links[i].color == UNCOLORED;
        }

        /* For now, the most that there can be: each batch may end in a bundle that is not full. */
        group->sections.count = (uint32_t)carom_run_count(group->links.count, LINKS_PER_SECTION);
        const uint32_t batches = group->sections.count * CAROM_COLORS * CAROM_LINK_COUNT;
        const uint32_t most = group->links.count / step->kernels->lanes + uncolored + batches;
        group->bundle_count = most < group->links.count ? most : group->links.count;
    }
}

/* Some contacts of one batch that are to be solved as a kind with more points. */
typedef struct promotion {
    uint8_t count, kind;
} promotion;

/* The kernel for more points can solve a contact with fewer. So the last few of a batch take the spare lanes of such
 * a kind, if that saves a bundle. The rule supposes one width whatever the true one, as it affects the results. */
static void fill_spare_lanes(uint32_t sizes[CAROM_LINK_COUNT], promotion promotions[CAROM_LINK_COUNT]) {
    for (int kind = CAROM_LINK_TWO_POINTS; kind >= CAROM_LINK_ROUND; kind--) {
        const uint32_t rest = sizes[kind] % USUAL_LANES;
        for (int host = kind + 1; rest > 0 && host <= CAROM_LINK_FOUR_POINTS; host++) {
            const uint32_t taken = sizes[host] % USUAL_LANES;
            if (taken == 0 || taken + rest > USUAL_LANES) continue;
            promotions[kind] = (promotion){(uint8_t)rest, (uint8_t)host};
            sizes[kind] -= rest;
            sizes[host] += rest;
            break;
        }
    }
}

static void bundle_section(carom_step *step, carom_group *group, carom_section *section, uint32_t begin, uint32_t end) {
    const carom_solver_link *links = step->plan.grouped_links;
    batch_table batches = {0};
    uint64_t colors = 0;
    for (uint32_t i = begin; i < end; i++) {
        batches[links[i].color][links[i].kind]++;
        colors |= (uint64_t)1 << links[i].color;
    }
    promotion promotions[CAROM_COLORS + 1][CAROM_LINK_COUNT] = {0};
    for (uint32_t rest = (uint32_t)colors; rest != 0; rest &= rest - 1) {
        fill_spare_lanes(batches[__builtin_ctz(rest)], promotions[__builtin_ctz(rest)]);
    }
    lay_out_batches(step, group, section, begin, batches, colors);
    for (uint32_t i = begin; i < end; i++) {
        carom_solver_link link = links[i];
        promotion *promoted = &promotions[link.color][link.kind];
        if (promoted->count > 0) {
            promoted->count--;
            link.kind = promoted->kind;
        }
        step->plan.links.items[batches[link.color][link.kind]++] = link;
    }
}

static uint32_t start_of_section(const carom_group *group, uint32_t section) {
    return group->links.first + (uint32_t)((uint64_t)group->links.count * section / group->sections.count);
}

static void bundle_groups(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    carom_step *step = context;
    carom_plan *plan = &step->plan;
    for (carom_group *group = &plan->groups.items[begin]; group < &plan->groups.items[end]; group++) {
        group->bundle_count = 0;
        for (uint32_t i = 0; i < group->sections.count; i++) {
            bundle_section(step, group, &plan->sections.items[group->sections.first + i], start_of_section(group, i),
                           start_of_section(group, i + 1));
        }
    }
}

bool carom_color_groups(carom_step *step) {
    carom_plan *plan = &step->plan;
    if (!carom_renew(step->heap, &plan->used_colors, plan->members.count)) return false;
    carom_pool_run(step->pool, plan->groups.count, 1, color_groups, step);

    uint32_t bundles = 0;
    uint32_t sections = 0;
    for (size_t i = 0; i < plan->groups.count; i++) {
        plan->groups.items[i].first_bundle = bundles;
        bundles += plan->groups.items[i].bundle_count;
        plan->groups.items[i].sections.first = sections;
        sections += plan->groups.items[i].sections.count;
    }
    if (!carom_renew(step->heap, &plan->bundles, bundles) || !carom_renew(step->heap, &plan->sections, sections)) {
        return false;
    }
    carom_pool_run(step->pool, plan->groups.count, 1, bundle_groups, step);
    return true;
}
