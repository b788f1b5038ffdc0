#include "physics/contact/filter.h"

static bool are_jointed_apart(const carom_state *now, uint32_t a, uint32_t b) {
    /* The ground may have any number of joints, so walk the other's list. */
    const uint32_t own = carom_dynamic_end(now, a, b);
    const uint32_t other = own == a ? b : a;
    for (uint32_t index = now->records.items[own].first_joint; index != CAROM_NONE;) {
        const carom_joint_state *joint = &now->joints.items[index];
        const int end = joint->bodies[1] == own;
        if (joint->bodies[1 - end] == other && !joint->collide && !joint->broken) return true;
        index = joint->next[end];
    }
    return false;
}

bool carom_may_meet(const carom_state *now, uint32_t a, uint32_t b) {
    return carom_types_meet(now->flags.items[a], now->flags.items[b]) &&
           carom_filters_meet(now->colliders.items[a].filter, now->colliders.items[b].filter) &&
           (now->ledger.joint_count == 0 || !are_jointed_apart(now, a, b));
}
