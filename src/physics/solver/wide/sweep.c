/* Hands each bundle to the kernel for its kind and pass. */
#include "physics/solver/wide/ends.h"
#include "physics/vehicle/fleet.h"

static void sweep_joints(const carom_solver *solver, carom_pass pass, const carom_bundle *bundle) {
    if (pass == CAROM_PASS_PREPARE || pass == CAROM_PASS_STORE) {
        AT_LEVEL(carom_transfer_joints)(solver, pass, bundle);
    } else if (pass == CAROM_PASS_AIM) {
        AT_LEVEL(carom_aim_joints)(solver, bundle);
    } else if (pass != CAROM_PASS_BOUNCE) {
        AT_LEVEL(carom_solve_joints)(solver, pass, bundle);
    }
}

/* What links point at lies anywhere in memory, so it is asked for a little ahead. So are the rows of a group that
 * has outgrown a core's cache. */
enum { MANY_BODIES = 16384, BUNDLES_AHEAD = 1 + 15 / LANES };

CAROM_PREFETCHER prefetch_items(const carom_solver *solver, const carom_bundle *bundle) {
    const carom_solver_link *links = &solver->links[bundle->first_link];
    for (int lane = 0; lane < bundle->count; lane++) {
        if (!carom_is_joint_kind(bundle->kind)) {
            carom_prefetch_manifold(solver->cells, links[lane].item);
        } else if (bundle->kind != CAROM_LINK_WHEEL) {
            const carom_joint_state *joint = &solver->now->joints.items[solver->joint_slots[links[lane].item]];
            for (size_t byte = 0; byte < sizeof *joint; byte += CAROM_CACHE_LINE) {
                __builtin_prefetch((const char *)joint + byte);
            }
        }
    }
}

CAROM_PREFETCHER prefetch_rows(const carom_solver *solver, carom_pass pass, const carom_bundle *bundle) {
    const carom_solver_link *links = &solver->links[bundle->first_link];
    for (int lane = 0; lane < bundle->count; lane++) {
        __builtin_prefetch(&solver->rows[links[lane].a]);
        __builtin_prefetch(&solver->rows[links[lane].b]);
        if (pass != CAROM_PASS_PREPARE) continue;
        __builtin_prefetch(&solver->masses[links[lane].a]);
        __builtin_prefetch(&solver->masses[links[lane].b]);
    }
    const unsigned char *end = lanes_of(solver, bundle + 1);
    for (const unsigned char *line = lanes_of(solver, bundle); line < end; line += CAROM_CACHE_LINE) {
        __builtin_prefetch(line);
    }
}

static bool sweep_constraints(const carom_solver *solver, carom_pass pass, size_t begin, size_t end) {
    bool bounced = false;
    const bool transfers = pass == CAROM_PASS_PREPARE || pass == CAROM_PASS_STORE;
    for (size_t i = begin; i < end; i++) {
        const carom_bundle *bundle = &solver->bundles[i];
        if (i + BUNDLES_AHEAD + 1 < end) {
            if (transfers) prefetch_items(solver, bundle + BUNDLES_AHEAD);
            if (solver->member_count > MANY_BODIES) prefetch_rows(solver, pass, bundle + BUNDLES_AHEAD);
        }
        if (bundle->kind == CAROM_LINK_ROUND) {
            bounced |= AT_LEVEL(carom_sweep_round_contacts)(solver, pass, bundle);
        } else if (bundle->kind == CAROM_LINK_WHEEL) {
            carom_solve_wheels(solver, pass, bundle);
        } else if (carom_is_joint_kind(bundle->kind)) {
            sweep_joints(solver, pass, bundle);
        } else if (transfers) {
            AT_LEVEL(carom_transfer_contacts)(solver, pass, bundle);
        } else if (pass == CAROM_PASS_BOUNCE) {
            bounced |= AT_LEVEL(carom_bounce_contacts)(solver, bundle);
        } else if (pass != CAROM_PASS_AIM) {
            if (pass == CAROM_PASS_RELAX && solver->contacts_follow) AT_LEVEL(carom_follow_contacts)(solver, bundle);
            AT_LEVEL(carom_solve_contacts)(solver, pass, bundle);
        }
    }
    return bounced;
}

static size_t constraint_bundle_size(carom_link_kind kind) {
    if (kind == CAROM_LINK_WHEEL) return 0; /* its data is in the draft */
    if (kind == CAROM_LINK_ROUND) return AT_LEVEL(carom_round_bundle_size)();
    return carom_is_joint_kind(kind) ? AT_LEVEL(carom_joint_bundle_size)(kind)
                                     : AT_LEVEL(carom_contact_bundle_size)(kind);
}

extern const struct carom_structure_kernels AT_LEVEL(carom_structure_kernels);

const carom_kernels AT_LEVEL(carom_kernels) = {
    .level = LEVEL_ENUM,
    .lanes = LANES,
    .body_bundle_size = AT_LEVEL(carom_body_bundle_size),
    .constraint_bundle_size = constraint_bundle_size,
    .sweep_bodies = AT_LEVEL(carom_sweep_bodies),
    .sweep_constraints = sweep_constraints,
    .structures = &AT_LEVEL(carom_structure_kernels),
};
