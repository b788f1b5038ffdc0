/* Giving each island its substeps, and packing the islands into groups. */
#include "physics/solver/substeps.h"
#include "physics/step.h"

enum {
    LINKS_PER_GROUP = 320,
    MOST_OPEN_GROUPS = 48,
    MOST_LINKS_TO_ABSORB = 256,
    SUBSTEPS_OF_LARGE_WALL = 6,
    SAMPLE_SPACING = 13
};

/* A stack more than this many times as high as it is wide buckles under a strain that a pile would bear. */
static const float stable_slenderness = 10;

/* How an island's lasting need follows what it needs now. */
typedef struct following {
    float holding; /* the share of the lasting need that keeps it from fading */
    float fading;  /* what is left of it after a step otherwise */
    float rising;  /* the most that a contact's need multiplies it by in a step */
} following;

/* Stiffening a joint under load lifts the load, so a chain whose stiffness followed each swing would be pumped up
 * like a child's, and a stack would be set swaying. A heap or a fallen figure loses more than that to friction, so
 * a blow gets its substeps while it lasts, and only a load that stays is remembered in full. */
static const following for_swings = {0.3f, 0.975f, CAROM_MAX_SUBSTEPS};
static const following for_stacks = {0.55f, 0.95f, CAROM_MAX_SUBSTEPS};
static const following for_heaps = {0.55f, 0.85f, 1.1f};

/* A stiffer joint pulls harder until it has shortened, which would call for more stiffness still. So a joint's need
 * is followed a share at a time, unless it is far ahead. */
static const float joint_rise_per_step = 0.1f;
static const float most_joint_lag = 2.5f;

/* With no contact there is no friction to hide a slow loss of energy. */
static const float care_when_swinging_freely = 4;

/* An island that is tied to a structure may cost this many times what another may. */
static const uint32_t tied_extravagance = 4;

/* Gathers from the members of each island what its bodies lately needed, and how far it extends. Of a large island
 * only the extent matters, and a sample gives that. */
static void survey_members(carom_step *step) {
    carom_plan *plan = &step->plan;
    for (size_t i = 0; i < plan->islands.count; i++) {
        carom_island *island = &plan->islands.items[i];
        island->large = carom_affordable_substeps(island->link_count) == CAROM_FEWEST_SUBSTEPS;
    }
    for (size_t i = 0; i < plan->nodes.count; i++) {
        const carom_node *node = &plan->nodes.items[i];
        carom_island *island = &plan->islands.items[node->parent];
        if ((island->large && i % SAMPLE_SPACING != 0) || !carom_is(step->now, node->slot, CAROM_DYNAMIC)) continue;
        const carom_travel *travel = &step->now->travels.items[node->slot];
        island->lasting_need = max_of(island->lasting_need, travel->substeps);
        island->extent = aabb_union(island->extent, travel->box);
        const carom_collider *collider = &step->now->colliders.items[node->slot];
        island->mass += 1 / collider->inverse_mass;
        if (carom_is(step->now, node->slot, CAROM_EDITED)) {
            island->frailty = max_of(island->frailty, collider->inverse_mass / collider->thickness);
        }
    }
}

static float slenderness_of(const carom_island *island, vec3s gravity) {
    const vec3s size = aabb_size(island->extent);
    const float height = v3_dot(size, v3_abs(v3_unit_or(gravity, v3_zero())));
    return height / min_of(size.x, min_of(size.y, size.z));
}

/* A body that has just been placed has borne no load to go by, and may be under all the others. */
static float first_need_of(const carom_island *island, const carom_settings *settings) {
    return carom_need_to_bear(island->mass * v3_length(settings->gravity), island->frailty, CAROM_CONTACT_FREQUENCY,
                              CAROM_CONTACT_STRAIN, settings->timestep);
}

static following following_of(const carom_island *island, float slenderness) {
    const bool jointed = (island->traits & CAROM_TRAIT_JOINTED) != 0;
    if (jointed && (island->contact_need == 0 || (island->traits & (CAROM_TRAIT_HANGING | CAROM_TRAIT_TIED))))
        return for_swings;
    if (island->traits & CAROM_TRAIT_TIED) return for_stacks;
    const bool stands = (island->traits & (CAROM_TRAIT_GROUNDED | CAROM_TRAIT_DRIVEN)) != 0;
    return stands && slenderness > (jointed ? 2 : 1) ? for_stacks : for_heaps;
}

static void choose_substeps(carom_island *island, const carom_settings *settings) {
    island->driven = (island->traits & CAROM_TRAIT_DRIVEN) != 0;
    if (island->link_count > MOST_LINKS_TO_ABSORB) island->traits &= (uint8_t)~CAROM_TRAIT_VIOLENT;
    island->substeps = settings->substeps;
    if (island->substeps > 0) return;

    const float slenderness = slenderness_of(island, settings->gravity);
    const float buckling = island->members.count < 3 ? 1 : max_of(1, slenderness / stable_slenderness);
    if (island->large) {
        island->lasting_need = 0;
        island->substeps = buckling > 1 ? SUBSTEPS_OF_LARGE_WALL : CAROM_FEWEST_SUBSTEPS;
        return;
    }

    const float contact_need = buckling * carom_unpack_need(island->contact_need);
    const float joint_need =
        carom_unpack_need(island->joint_need) * (island->contact_need == 0 ? care_when_swinging_freely : 1);
    const following follow = following_of(island, slenderness);

    float lasting = island->lasting_need > 0 ? island->lasting_need : joint_need;
    if (max_of(contact_need, joint_need) < max_of(follow.holding * lasting, CAROM_FEWEST_SUBSTEPS))
        lasting *= follow.fading;
    if (island->contact_need > 0) lasting = max_of(lasting, first_need_of(island, settings));
    if (joint_need > lasting) {
        lasting = max_of(lasting + joint_rise_per_step * (joint_need - lasting), joint_need / most_joint_lag);
    }
    lasting = max_of(lasting, min_of(contact_need, follow.rising * max_of(lasting, CAROM_FEWEST_SUBSTEPS)));

    const float affordable = (float)carom_affordable_substeps(island->link_count);
    island->lasting_need = min_of(lasting, affordable);
    island->substeps = carom_round_substeps(min_of(max_of(lasting, contact_need), affordable));
}

/* A structure takes its bodies through its own many substeps, as far as their island can afford. */
static void heed_clusters(carom_step *step) {
    for (size_t i = 0; i < step->structures.clusters.count; i++) {
        const carom_cluster *cluster = &step->structures.clusters.items[i];
        if (cluster->body == CAROM_NONE) continue;
        carom_island *island = carom_island_of(&step->plan, cluster->body);
        const uint32_t most = tied_extravagance * carom_affordable_substeps(island->link_count);
        const uint32_t wanted = cluster->substeps < most ? cluster->substeps : most;
        if (wanted > island->substeps) island->substeps = wanted;
    }
}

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
        if (!carom_push(step->heap, &plan->groups, (carom_group){.substeps = island->substeps})) return false;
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
    survey_members(step);
    plan->groups.count = 0;
    plan->most_substeps = 0;
    open_groups open = {0};
    for (size_t i = 0; i < plan->islands.count; i++) {
        choose_substeps(&plan->islands.items[i], &step->now->ledger.settings);
    }
    heed_clusters(step);
    for (size_t i = 0; i < plan->islands.count; i++) {
        if (!assign_group(step, &open, &plan->islands.items[i])) return false;
    }
    place_members(plan);
    place_links(plan);
    return true;
}
