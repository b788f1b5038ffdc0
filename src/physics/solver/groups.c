/* Packing the islands into groups, each of which is solved as one. */
#include "physics/step.h"

enum { LINKS_PER_GROUP = 320, MOST_OPEN_GROUPS = 48 };

/* A calm island is spared the extra passes of a violent one. */
static bool suits(const carom_group *group, const carom_island *island) {
    return group->substeps == island->substeps && !((group->traits ^ island->traits) & CAROM_TRAIT_VIOLENT);
}

/* The groups that still have room: a calm and a violent one for each number of substeps in use. */
typedef struct open_groups {
    uint32_t groups[MOST_OPEN_GROUPS];
    size_t count;
} open_groups;

static bool assign_group(carom_step *step, open_groups *open, carom_island *island) {
    carom_plan *plan = &step->plan;
    size_t place = 0;
    while (place < open->count && !suits(&plan->groups.items[open->groups[place]], island)) {
        place++;
    }
    const bool joins = place < open->count && island->link_count < LINKS_PER_GROUP &&
                       plan->groups.items[open->groups[place]].links.count < LINKS_PER_GROUP;
    if (joins) {
        island->group = open->groups[place];
    } else {
        island->group = open->groups[place] = (uint32_t)plan->groups.count;
        open->count += place == open->count;
        if (!carom_add_item(step->heap, &plan->groups, (carom_group){.substeps = island->substeps})) return false;
    }
    carom_group *group = &plan->groups.items[island->group];
    island->members.first = group->members.count;
    group->members.count += island->members.count;
    group->links.count += island->link_count;
    group->traits |= island->traits;
    if (group->substeps > plan->most_substeps) plan->most_substeps = group->substeps;
    return true;
}

/* Lays the groups end to end, and gives each node its row. */
static void place_members(carom_plan *plan) {
    for (size_t i = 1; i < plan->groups.count; i++) {
        const carom_group *before = &plan->groups.items[i - 1];
        plan->groups.items[i].members.first = before->members.first + before->members.count;
        plan->groups.items[i].links.first = before->links.first + before->links.count;
    }
    for (size_t i = 0; i < plan->islands.count; i++) {
        carom_island *island = &plan->islands.items[i];
        island->members =
            (carom_slice){.first = island->members.first + plan->groups.items[island->group].members.first};
    }
    for (size_t i = 0; i < plan->nodes.count; i++) {
        carom_node *node = &plan->nodes.items[i];
        carom_island *island = &plan->islands.items[node->parent];
        const uint32_t member = island->members.first + island->members.count++;
        plan->members.items[member] = node->slot;
        node->row = member - plan->groups.items[island->group].members.first + 1;
    }
}

static void place_links(carom_plan *plan) {
    const carom_node *nodes = plan->nodes.items;
    for (size_t i = 0; i < plan->groups.count; i++) {
        plan->groups.items[i].links.count = 0;
    }
    for (size_t i = 0; i < plan->links.count; i++) {
        carom_solver_link link = plan->links.items[i];
        const uint32_t island = nodes[link.a != CAROM_NONE ? link.a : link.b].parent;
        carom_slice *links = &plan->groups.items[plan->islands.items[island].group].links;
        link.a = link.a != CAROM_NONE ? nodes[link.a].row : 0;
        link.b = link.b != CAROM_NONE ? nodes[link.b].row : 0;
        plan->grouped_links[links->first + links->count++] = link;
    }
}

bool carom_group_islands(carom_step *step) {
    carom_plan *plan = &step->plan;
    if (!carom_renew(step->heap, &plan->members, plan->nodes.count) ||
        !carom_renew(step->heap, &step->scratch, plan->links.count * sizeof(carom_solver_link))) {
        return false;
    }
    plan->grouped_links = (carom_solver_link *)step->scratch.items;
    carom_choose_substeps(step);
    plan->groups.count = 0;
    plan->most_substeps = 0;
    open_groups open = {0};
    for (size_t i = 0; i < plan->islands.count; i++) {
        if (!assign_group(step, &open, &plan->islands.items[i])) return false;
    }
    place_members(plan);
    place_links(plan);
    return true;
}
