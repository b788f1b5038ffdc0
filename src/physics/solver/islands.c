/* Finding the islands, by union-find over every constraint. They are found afresh each step, so they are not state. */
#include "physics/step.h"

static inline uint32_t add_node(carom_plan *plan, uint32_t slot, uint16_t traits) {
    const uint32_t node = (uint32_t)plan->nodes.count;
    carom_append(&plan->nodes, ((carom_node){.slot = slot, .parent = node, .traits = traits}));
    return node;
}

/* CAROM_NONE for a body that stays where it is. */
static inline uint32_t node_for(carom_plan *plan, const carom_state *now, uint32_t slot) {
    uint32_t *known = &plan->node_of.items[slot];
    if (*known != CAROM_NONE) return *known;
    if (carom_is(now, slot, CAROM_DYNAMIC)) return *known = add_node(plan, slot, 0);
    return carom_is(now, slot, CAROM_AWAKE) ? add_node(plan, slot, CAROM_TRAIT_DRIVEN) : CAROM_NONE;
}

static inline uint32_t root_of(carom_node *nodes, uint32_t node) {
    while (nodes[node].parent != node) {
        node = nodes[node].parent = nodes[nodes[node].parent].parent;
    }
    return node;
}

static inline uint8_t larger(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

/* A parent always comes before its child. */
static inline void join_nodes(carom_node *nodes, uint32_t a, uint32_t b) {
    if (nodes[a].parent == nodes[b].parent) return;
    const uint32_t first = root_of(nodes, a);
    const uint32_t second = root_of(nodes, b);
    const uint32_t root = first < second ? first : second;
    nodes[first].parent = nodes[second].parent = nodes[a].parent = nodes[b].parent = root;
}

/* Adds a link between two bodies, and returns the node that answers for it. */
static inline carom_node *link_bodies(carom_plan *plan, const carom_state *now, uint32_t a, uint32_t b, uint32_t item,
                                      uint8_t kind) {
    const carom_solver_link link = {
        .a = node_for(plan, now, a), .b = node_for(plan, now, b), .item = item, .kind = kind};
    carom_node *nodes = plan->nodes.items;
    carom_append(&plan->links, link);
    if (link.a != CAROM_NONE && link.b != CAROM_NONE) join_nodes(nodes, link.a, link.b);
    carom_node *node = &nodes[link.a != CAROM_NONE ? link.a : link.b];
    node->row++;
    return node;
}

static void link_joints(carom_step *step) {
    carom_plan *plan = &step->plan;
    for (uint32_t i = 0; i < plan->joints.count; i++) {
        const carom_active_joint *joint = &plan->joints.items[i];
        carom_node *node = link_bodies(plan, step->now, joint->a, joint->b, i, joint->kind);
        node->joint_need = larger(node->joint_need, joint->need);
        node->traits |= joint->traits;
    }
}

static void link_wheels(carom_step *step) {
    for (size_t i = 0; i < step->next.fleet.links.count; i++) {
        const carom_wheel_link *wheel = &step->next.fleet.links.items[i];
        carom_node *node =
            link_bodies(&step->plan, step->now, wheel->ground, wheel->chassis, wheel->item, CAROM_LINK_WHEEL);
        node->contact_need = larger(node->contact_need, wheel->need);
        node->traits |= wheel->traits;
    }
}

static void link_contacts(carom_step *step) {
    carom_plan *plan = &step->plan;
    const carom_pairs *pairs = &step->next.pairs;
    for (size_t i = 0; i < pairs->count; i++) {
        const carom_pair *pair = &pairs->items[i];
        if (pair->manifold_count == 0) continue;
        carom_node *node = link_bodies(plan, step->now, pair->a, pair->b, pair->cell, pair->kind);
        node->contact_need = larger(node->contact_need, pair->substeps);
        const carom_solver_link *link = &plan->links.items[plan->links.count - 1];
        if (link->a == CAROM_NONE || link->b == CAROM_NONE) node->traits |= CAROM_TRAIT_GROUNDED;
        if (pair->flags & CAROM_PAIR_BOUNCY) node->traits |= CAROM_TRAIT_BOUNCY;
        if (pair->flags & CAROM_PAIR_VIOLENT) node->traits |= CAROM_TRAIT_VIOLENT;
        if (pair->flags & CAROM_PAIR_SWINGING) node->traits |= CAROM_TRAIT_SWINGING;

        for (uint32_t k = 1, cell = pair->cell; k < pair->manifold_count; k++) {
            cell += carom_manifold_cells(carom_manifold_at(&step->next.cells, cell)->count);
            const carom_link_kind kind = carom_kind_of_manifold(carom_manifold_at(&step->next.cells, cell));
            link_bodies(plan, step->now, pair->a, pair->b, cell, (uint8_t)kind);
        }
    }
}

static void tie_bodies(carom_step *step) {
    for (size_t i = 0; i < step->structures.ties.count; i++) {
        const uint32_t a = node_for(&step->plan, step->now, step->structures.ties.items[i].a);
        const uint32_t b = node_for(&step->plan, step->now, step->structures.ties.items[i].b);
        join_nodes(step->plan.nodes.items, a, b);
        step->plan.nodes.items[a].traits |= CAROM_TRAIT_TIED;
    }
}

static bool number_islands(carom_step *step) {
    carom_plan *plan = &step->plan;
    carom_node *nodes = plan->nodes.items;
    plan->islands.count = 0;
    for (uint32_t i = 0; i < plan->nodes.count; i++) {
        carom_node *node = &nodes[i];
        if (node->parent == i) {
            node->parent = (uint32_t)plan->islands.count;
            if (!carom_add_item(step->heap, &plan->islands, (carom_island){.extent = aabb_empty()})) return false;
        } else {
            node->parent = nodes[node->parent].parent;
        }
        carom_island *island = &plan->islands.items[node->parent];
        island->members.count++;
        island->link_count += node->row;
        island->contact_need = larger(island->contact_need, node->contact_need);
        island->joint_need = larger(island->joint_need, node->joint_need);
        island->traits |= node->traits;
    }
    return true;
}

bool carom_find_islands(carom_step *step) {
    carom_plan *plan = &step->plan;
    const size_t links = plan->joints.count + step->next.fleet.links.count + step->manifold_count;
    const size_t kinematic_ends = step->now->ledger.kinematic_count > 0 ? links : 0;
    const size_t ends = 2 * links + step->structures.ties.count;
    const size_t bodies = step->next.awake.count < ends ? step->next.awake.count : ends;
    if (!carom_reserve(step->heap, &plan->node_of, step->now->flags.count) ||
        !carom_renew(step->heap, &plan->links, links) ||
        !carom_reserve(step->heap, &plan->nodes, bodies + kinematic_ends)) {
        return false;
    }
    plan->links.count = 0;
    while (plan->node_of.count < step->now->flags.count) {
        carom_append(&plan->node_of, CAROM_NONE);
    }
    link_joints(step);
    link_wheels(step);
    link_contacts(step);
    tie_bodies(step);
    return number_islands(step);
}
