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

static void add_bundles(carom_step *step, carom_group *group, carom_range links, carom_kind kind, uint32_t lanes) {
    const carom_kernels *kernels = step->kernels;
    const size_t size =
        carom_is_joint_kind(kind) ? kernels->joint_bundle_size(kind) : kernels->contact_bundle_size(kind);
    for (uint32_t done = 0; done < links.count; done += lanes) {
        step->plan.bundles.items[group->first_bundle + group->bundle_count++] = (carom_bundle){
            .first_link = links.first + done,
            .line = (uint32_t)group->lines,
            .count = (uint8_t)(links.count - done < lanes ? links.count - done : lanes),
            .kind = (uint8_t)kind,
        };
        group->lines += carom_run_count(size, CAROM_CACHE_LINE);
    }
}

/* Turns the size of each batch into where it starts. */
static void lay_out_batches(carom_step *step, carom_group *group, batch_table batches, uint64_t colors) {
    uint32_t next = group->links.first;
    for (; colors != 0; colors &= colors - 1) {
        const int color = __builtin_ctzll(colors);
        for (int kind = 0; kind < CAROM_KIND_COUNT; kind++) {
            const carom_range links = {next, batches[color][kind]};
            if (links.count > 0) {
                add_bundles(step, group, links, (carom_kind)kind, color == UNCOLORED ? 1 : step->kernels->lanes);
            }
            batches[color][kind] = next;
            next += links.count;
        }
        if (color != UNCOLORED) group->color_ends[group->color_count++] = group->bundle_count;
    }
}

static void color_groups(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    carom_step *step = context;
    carom_plan *plan = &step->plan;
    for (carom_group *group = &plan->groups.items[begin]; group < &plan->groups.items[end]; group++) {
        carom_link *links = &plan->spare_links.items[group->links.first];
        uint32_t *used = &plan->used_colors.items[group->members.first];
        memset(used, 0, group->members.count * sizeof *used);

        batch_table batches = {0};
        uint64_t colors = 0;
        for (uint32_t i = 0; i < group->links.count; i++) {
            links[i].color = choose_color(used, &links[i]);
            batches[links[i].color][links[i].kind]++;
            colors |= (uint64_t)1 << links[i].color;
        }
        group->first_bundle = group->links.first;
        lay_out_batches(step, group, batches, colors);
        for (uint32_t i = 0; i < group->links.count; i++) {
            plan->links.items[batches[links[i].color][links[i].kind]++] = links[i];
        }
    }
}

bool carom_color_groups(carom_step *step) {
    carom_plan *plan = &step->plan;
    if (!carom_renew(step->heap, &plan->used_colors, plan->members.count) ||
        !carom_renew(step->heap, &plan->bundles, plan->links.count)) {
        return false;
    }
    carom_pool_run(step->pool, plan->groups.count, 1, color_groups, step);
    return true;
}
