/* Finding the clusters, and what each needs. */
#include "base/union_find.h"
#include "physics/solver/substeps.h"
#include "physics/structure/solve/stiffness.h"
#include "physics/structure/touch/search.h"

/* Before a structure has borne anything, expect a stick to carry its weight this many times over, as a chord does. */
static const float first_leverage = 6;

/* The share of their radii by which a blow may press two things into each other. */
static const float impact_strain = 0.3f;

static bool number_clusters(carom_step *step) {
    carom_structure_step *own = &step->structures;
    const carom_structure_layout *layout = &own->layout;
    uint32_t *sets = own->cluster_of.items;
    carom_sets_begin(sets, layout->structures.count);
    for (size_t i = 0; i < own->touches.count; i++) {
        const carom_structure_touch *touch = &own->touches.items[i];
        if (touch->kind != CAROM_TOUCH_PAIR) continue;
        carom_sets_join(sets, layout->structure_of.items[touch->ends[0]], layout->structure_of.items[touch->ends[2]]);
    }
    for (uint32_t i = 0; i < layout->structures.count; i++) {
        if (!carom_particle_is_awake(step, layout->particles.items[layout->structures.items[i].particles.first])) {
            sets[i] = CAROM_NONE;
            continue;
        }
        const carom_cluster blank = {.body = CAROM_NONE, .quiet_time = FLT_MAX};
        if (carom_sets_number(sets, i, (uint32_t)own->clusters.count) &&
            !carom_add_item(step->heap, &own->clusters, blank)) {
            return false;
        }
        own->clusters.items[sets[i]].structures.count++;
    }
    return true;
}

static void add_structure(carom_step *step, carom_cluster *cluster, uint32_t index) {
    carom_structure_step *own = &step->structures;
    const carom_structure *structure = &own->layout.structures.items[index];
    own->clustered.items[carom_slice_append(&cluster->structures)] = index;
    cluster->particle_count += structure->particles.count;
    cluster->stick_count += structure->sticks.count;
    cluster->mass += structure->mass;
    cluster->frailty = max_of(cluster->frailty, structure->frailty);
    cluster->supported |= structure->anchored;
    cluster->need = max_of(cluster->need, structure->least_rate * step->dt);
    for (uint32_t i = 0; i < structure->particles.count; i++) {
        const uint32_t slot = own->layout.particles.items[structure->particles.first + i];
        const carom_particle_motion *motion = &step->now->structures.motions.items[slot];
        cluster->need = max_of(cluster->need, motion->substeps);
        cluster->quiet_time = min_of(cluster->quiet_time, motion->quiet_time);
        cluster->fresh |= motion->substeps == 0;
        cluster->driven |= motion->inverse_mass == 0 && !v3_is_zero(motion->velocity);
    }
}

/* Ties each dynamic body that a cluster touches to the first, and counts its mass once. */
static bool tie_bodies(carom_step *step) {
    carom_structure_step *own = &step->structures;
    step->keys.count = 0;
    for (size_t i = 0; i < own->touches.count; i++) {
        const carom_structure_touch *touch = &own->touches.items[i];
        if (touch->kind == CAROM_TOUCH_IDLE) continue;
        carom_cluster *cluster = carom_cluster_with(own, touch->ends[0]);
        cluster->touch_count++;
        if (touch->kind == CAROM_TOUCH_PAIR) continue;

        const uint32_t body = carom_touch_other(touch);
        const uint64_t key = (uint64_t)(cluster - own->clusters.items) << 32 | body;
        cluster->supported = true;
        if (!carom_is(step->now, body, CAROM_DYNAMIC)) {
            cluster->driven |= carom_is(step->now, body, CAROM_AWAKE);
        } else if (!carom_add_item(step->heap, &step->keys, key)) {
            return false;
        }
    }
    if (!carom_sort_unique_keys(step->heap, &step->keys, &step->scratch) ||
        !carom_renew(step->heap, &own->ties, step->keys.count)) {
        return false;
    }
    for (size_t i = 0; i < own->ties.count; i++) {
        carom_cluster *cluster = &own->clusters.items[step->keys.items[i] >> 32];
        const uint32_t body = (uint32_t)step->keys.items[i];
        if (cluster->body == CAROM_NONE) cluster->body = body;
        cluster->mass += step->now->records.items[body].mass;
        own->ties.items[i] = (carom_tie){cluster->body, body};
    }
    return true;
}

/* The whole cluster may be behind a blow, and a light particle must stop it within a share of its radius. */
static void expect_blows(carom_step *step) {
    carom_structure_step *own = &step->structures;
    const carom_particle_motion *motions = step->now->structures.motions.items;
    for (size_t i = 0; i < own->touches.count; i++) {
        const carom_structure_touch *touch = &own->touches.items[i];
        carom_cluster *cluster = carom_cluster_with(own, touch->ends[0]);
        if (touch->kind > CAROM_TOUCH_BODY || carom_cluster_is_large(cluster)) continue;
        const float closing = carom_closing_speed(step->now, touch) * step->dt;
        const float mobility = max_of(motions[touch->ends[0]].inverse_mass, motions[touch->ends[1]].inverse_mass);
        const float leverage = sqrtf(max_of(cluster->mass * mobility - 1, 0));
        if (closing > touch->gap) {
            cluster->need = max_of(cluster->need, closing * leverage / (impact_strain * touch->radius));
        }
    }
}

static void choose_substeps(carom_cluster *cluster, const carom_settings *settings) {
    const float weight = cluster->supported ? cluster->mass * v3_length(settings->gravity) : 0;
    const float expected = weight * cluster->frailty * (cluster->fresh ? first_leverage : 1);
    const float affordable = (float)CAROM_WORK_PER_CLUSTER / (float)carom_cluster_size(cluster);
    const float most = clamp_to(affordable, CAROM_SUBSTEPS_WHEN_LARGE, CAROM_MAX_SUBSTEPS);
    const float need = max_of(cluster->need, carom_need_of_stick(expected, settings->timestep));
    cluster->need = clamp_to(need, CAROM_FEWEST_STRUCTURE_SUBSTEPS, most);
    cluster->substeps = carom_round_substeps(max_of(cluster->need, (float)settings->substeps));
}

bool carom_find_clusters(carom_step *step) {
    carom_structure_step *own = &step->structures;
    const size_t structures = own->layout.structures.count;
    own->clusters.count = own->ties.count = 0;
    if (!own->any_awake) return true;
    if (!carom_renew(step->heap, &own->cluster_of, structures) ||
        !carom_renew(step->heap, &own->clustered, structures) || !number_clusters(step)) {
        return false;
    }
    uint32_t listed = 0;
    for (size_t i = 0; i < own->clusters.count; i++) {
        carom_slice_claim(&own->clusters.items[i].structures, &listed);
    }
    for (uint32_t i = 0; i < structures; i++) {
        if (own->cluster_of.items[i] != CAROM_NONE) {
            add_structure(step, &own->clusters.items[own->cluster_of.items[i]], i);
        }
    }
    if (!tie_bodies(step)) return false;
    expect_blows(step);
    for (size_t i = 0; i < own->clusters.count; i++) {
        choose_substeps(&own->clusters.items[i], &step->now->ledger.settings);
    }
    return true;
}
