/* Giving each island its substeps, from what its contacts and joints need now and have lately needed. */
#include "physics/solver/substeps.h"
#include "physics/step.h"

enum { MOST_LINKS_TO_ABSORB = 256, SUBSTEPS_OF_LARGE_WALL = 6, SAMPLE_SPACING = 13 };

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

static float outside_force_on(const carom_step *step, uint32_t slot) {
    const carom_state *now = step->now;
    const carom_collider *collider = &now->colliders.items[slot];
    const carom_motion *motion = &now->motions.items[slot];
    const float speed = v3_length(motion->velocity) + v3_length(motion->spin) * collider->reach;
    const float acceleration = v3_length(carom_acceleration(now, carom_field_forces(step), slot)) + speed / step->dt;
    const float torque = v3_length(carom_torque(now, carom_field_torques(step), slot));
    return acceleration / collider->inverse_mass + torque / collider->thickness;
}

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
        if (carom_is_watched_for_jams(island)) island->outside_force += outside_force_on(step, node->slot);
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
    if (jointed && (island->contact_need == 0 || (island->traits & (CAROM_TRAIT_HANGING | CAROM_TRAIT_TIED)))) {
        return for_swings;
    }
    if (island->traits & CAROM_TRAIT_TIED) return for_stacks;
    const bool stands = (island->traits & (CAROM_TRAIT_GROUNDED | CAROM_TRAIT_DRIVEN)) != 0;
    return stands && slenderness > (jointed ? 2 : 1) ? for_stacks : for_heaps;
}

static void choose_substeps(carom_island *island, const carom_settings *settings) {
    island->driven = (island->traits & CAROM_TRAIT_DRIVEN) != 0;
    if (island->link_count > MOST_LINKS_TO_ABSORB) island->traits &= (uint16_t)~CAROM_TRAIT_VIOLENT;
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
    if (max_of(contact_need, joint_need) < max_of(follow.holding * lasting, CAROM_FEWEST_SUBSTEPS)) {
        lasting *= follow.fading;
    }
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

void carom_choose_substeps(carom_step *step) {
    survey_members(step);
    for (size_t i = 0; i < step->plan.islands.count; i++) {
        choose_substeps(&step->plan.islands.items[i], &step->now->ledger.settings);
    }
    heed_clusters(step);
}
