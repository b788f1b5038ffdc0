/* How many substeps an island gets.
 *
 * Contacts and joints are springs as stiff as the substep allows, so their give falls with the square of the number
 * of substeps. A constraint's need is the number at which its load would strain it by a small, fixed share of the
 * size of its bodies. That one rule covers heavy bodies on light ones, tall stacks, tiny parts and loaded chains. */
#ifndef CAROM_PHYSICS_SOLVER_SUBSTEPS_H
#define CAROM_PHYSICS_SOLVER_SUBSTEPS_H

#include <string.h>

#include "physics/solver/plan.h"

enum { CAROM_FEWEST_SUBSTEPS = 4 };

/* The radians that a constraint's spring turns through in a substep. One soft and one rigid pass can hold no more
 * than the square root of 2 in a large structure; a contact with the ground is not part of one. */
#define CAROM_CONTACT_FREQUENCY 0.9f
#define CAROM_GROUND_FREQUENCY 1.6f
#define CAROM_JOINT_FREQUENCY 1.3f

#define CAROM_CONTACT_STRAIN 0.004f
#define CAROM_JOINT_STRAIN 0.002f

/* For a force between two bodies whose inverse masses add up to `mobility`. */
static inline float carom_need_to_bear(float force, float mobility, float frequency, float give, float dt) {
    return dt / frequency * sqrtf(force * mobility / give);
}

/* The length that a pair's strain is measured against: the thinner of the bodies that can give. */
static inline float carom_giving_thickness(const carom_collider *a, const carom_collider *b) {
    return min_of(a->inverse_mass > 0 ? a->thickness : FLT_MAX, b->inverse_mass > 0 ? b->thickness : FLT_MAX);
}

/* Both can move, and one is far lighter than the other. */
static inline bool carom_is_lopsided(const carom_collider *a, const carom_collider *b) {
    const float heavy = min_of(a->inverse_mass, b->inverse_mass);
    return heavy > 0 && max_of(a->inverse_mass, b->inverse_mass) >= 4 * heavy;
}

/* A need in one byte, as a tiny floating-point number: eight steps to each doubling, from a quarter up. */
enum { CAROM_NEED_SHIFT = 20, CAROM_NEED_BIAS = (127 - 2) * 8 };

static inline uint8_t carom_pack_need(float need) {
    uint32_t bits = 0;
    need = min_of(max_of(need, 0.25f), 1e6f);
    memcpy(&bits, &need, sizeof bits);
    return (uint8_t)((bits >> CAROM_NEED_SHIFT) - CAROM_NEED_BIAS);
}

static inline float carom_unpack_need(uint8_t packed) {
    const uint32_t bits = ((uint32_t)packed + CAROM_NEED_BIAS) << CAROM_NEED_SHIFT;
    float need = 0;
    memcpy(&need, &bits, sizeof need);
    return need;
}

/* A lopsided contact that has no load to go by yet: one body may be about to lean on, or run into, a
 * far lighter one. */
float carom_need_of_new_contact(const carom_state *now, uint32_t a, uint32_t b, vec3s normal);

/* From what it bore in the last step. */
float carom_need_of_joint(const carom_state *now, const carom_joint_state *joint, float force, float torque);

/* Only such an island has its outside force summed. */
static inline bool carom_is_watched_for_jams(const carom_island *island) {
    const unsigned loaded_otherwise = CAROM_TRAIT_DRIVEN | CAROM_TRAIT_HANGING | CAROM_TRAIT_TIED | CAROM_TRAIT_POWERED;
    return !island->large && !(island->traits & loaded_otherwise);
}

/* The share of a constraint's force that its need should follow: less than 1 only in a jam. */
float carom_heeded_share(const carom_island *island, float force);

/* The most that an island with so many constraints may have, which bounds the cost of a step. */
uint32_t carom_affordable_substeps(uint32_t constraints);

/* The next count in the series 4, 6, 8, 12, 16, ..., so that islands can share a group. */
uint32_t carom_round_substeps(float need);

/* Whether a need is so far beyond what an island can be given that the user should hear of it. */
bool carom_is_overloaded(const carom_state *now, const carom_island *island, float need);

#endif
