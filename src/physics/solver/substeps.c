#include "physics/solver/substeps.h"

enum { WORK_PER_ISLAND = 16384, MOST_CHOSEN_SUBSTEPS = 256 };

static const float overload_factor = 6; /* in substeps, and so 36 times the intended strain */
static const float impact_strain = 0.1f;
static const float most_turn_per_substep = 0.1f; /* rad, for a jointed body */
static const float most_spring_phase = 0.3f;     /* rad of a spring's swing in a substep */
static const float most_leverage = 8;

float carom_need_of_new_contact(const carom_state *now, uint32_t a, uint32_t b, vec3s normal) {
    const bool a_is_heavy = now->colliders.items[a].inverse_mass < now->colliders.items[b].inverse_mass;
    const carom_collider *heavy = &now->colliders.items[a_is_heavy ? a : b];
    const carom_collider *light = &now->colliders.items[a_is_heavy ? b : a];
    const vec3s onto_light = a_is_heavy ? normal : v3_negate(normal);
    const float dt = now->ledger.settings.timestep;
    const float thickness = carom_giving_thickness(heavy, light);

    /* A light body that lands on a heavy one strains nothing. */
    const float weight = max_of(0, v3_dot(now->ledger.settings.gravity, onto_light)) / heavy->inverse_mass;
    const float speed = v3_dot(now->motions.items[a_is_heavy ? a : b].velocity, onto_light);
    const float to_bear =
        carom_need_to_bear(weight, light->inverse_mass, CAROM_CONTACT_FREQUENCY, CAROM_CONTACT_STRAIN * thickness, dt);
    const float to_stop = dt / CAROM_CONTACT_FREQUENCY * speed * sqrtf(light->inverse_mass / heavy->inverse_mass) /
                          (impact_strain * thickness);
    return max_of(to_bear, to_stop);
}

/* A joint that pulls on an arm turns the body back like a spring, and a substep must be short beside its swing
 * (Andrews, Teichmann and Kry, "Geometric Stiffness for Real-time Constrained Multibody Dynamics", 2017). */
static inline float need_of_end(const carom_state *now, const carom_joint_state *joint, int end, float force) {
    const uint32_t slot = joint->bodies[end];
    const float arm = v3_length(v3_sub(joint->frames[end].position, now->colliders.items[slot].center));
    const float swing2 = 2 * force * arm * now->dynamics.items[slot].middle;
    const float spin2 = v3_length2(now->motions.items[slot].spin) * (1 / square(most_turn_per_substep));
    return now->ledger.settings.timestep * sqrtf(max_of(swing2, spin2));
}

float carom_need_of_joint(const carom_state *now, const carom_joint_state *joint, float force, float torque) {
    const carom_collider *a = &now->colliders.items[joint->bodies[0]];
    const carom_collider *b = &now->colliders.items[joint->bodies[1]];
    const float dt = now->ledger.settings.timestep;
    const float mobility = a->inverse_mass + b->inverse_mass;
    const float size = 2 * min_of(a->inverse_mass > 0 ? a->reach : FLT_MAX, b->inverse_mass > 0 ? b->reach : FLT_MAX);

    /* A spring is meant to give, so only what its limits bear counts as strain. */
    const bool is_spring = joint->type == CAROM_JOINT_SPRING;
    const float borne = is_spring ? joint->load.axes[0].low + joint->load.axes[0].high : force;
    float need = carom_need_to_bear(borne, mobility, CAROM_JOINT_FREQUENCY, CAROM_JOINT_STRAIN * size, dt);
    const float turning_mobility =
        now->dynamics.items[joint->bodies[0]].middle + now->dynamics.items[joint->bodies[1]].middle;
    need = max_of(need, carom_need_to_bear(torque, turning_mobility, CAROM_JOINT_FREQUENCY, CAROM_JOINT_STRAIN, dt));
    need = max_of(need, dt * sqrtf(joint->stiffness * mobility) / most_spring_phase);
    return max_of(need, max_of(need_of_end(now, joint, 0, force), need_of_end(now, joint, 1, force)));
}

/* A part that friction has wedged is strained by a fixed length, not by a fixed force. More substeps would only raise
 * its force, which would call for more still, until it sprang out with energy that came from nowhere. Such a force
 * shows itself by being far more than all that acts on the island from outside. */
float carom_heeded_share(const carom_island *island, float force) {
    if (!carom_is_watched_for_jams(island)) return 1;
    const float most = most_leverage * island->outside_force;
    return force > most ? most / force : 1;
}

static uint32_t next_in_series(uint32_t substeps) {
    const bool power_of_two = (substeps & (substeps - 1)) == 0;
    return substeps + (power_of_two ? substeps / 2 : substeps / 3);
}

uint32_t carom_affordable_substeps(uint32_t constraints) {
    uint32_t substeps = CAROM_FEWEST_SUBSTEPS;
    while (substeps < MOST_CHOSEN_SUBSTEPS && (uint64_t)next_in_series(substeps) * constraints <= WORK_PER_ISLAND) {
        substeps = next_in_series(substeps);
    }
    return substeps;
}

uint32_t carom_round_substeps(float need) {
    uint32_t substeps = CAROM_FEWEST_SUBSTEPS;
    while (substeps < CAROM_MAX_SUBSTEPS && (float)substeps < need) {
        substeps = next_in_series(substeps);
    }
    return substeps;
}

bool carom_is_overloaded(const carom_state *now, const carom_island *island, float need) {
    const uint32_t chosen = now->ledger.settings.substeps;
    return need > overload_factor * (float)(chosen > 0 ? chosen : carom_affordable_substeps(island->link_count));
}
