#include "physics/solver/plan.h"

void carom_plan_free(carom_heap *heap, carom_plan *plan) {
    carom_free(heap, &plan->joint_slots);
    carom_free(heap, &plan->joints);
    carom_free(heap, &plan->node_of);
    carom_free(heap, &plan->nodes);
    carom_free(heap, &plan->islands);
    carom_free(heap, &plan->groups);
    carom_free(heap, &plan->members);
    carom_free(heap, &plan->used_colors);
    carom_free(heap, &plan->links);
    carom_free(heap, &plan->bundles);
    carom_free(heap, &plan->sections);
}

void carom_plan_clear(carom_plan *plan) {
    for (size_t i = 0; i < plan->nodes.count; i++) {
        plan->node_of.items[plan->nodes.items[i].slot] = CAROM_NONE;
    }
    plan->nodes.count = 0;
}
