/* Elastic spheres flying about a closed box, which is mostly work for the broad phase. */
#include <math.h>

#include <cglm/struct/vec3.h>

#include "app/bench/workload.h"

enum { LAYERS = 47 };

static void build_gas(carom_site *site) {
    const int side = carom_site_side(site, 46, 4);
    const float pitch = 2.1f;
    const carom_material elastic = {.friction = 0, .restitution = 1};
    carom_body_desc body = {.shape = carom_site_sphere(site, 0.25f), .material = &elastic};
    carom_site_bin(site, (float)side * pitch, LAYERS * pitch);
    for (int i = 0; i < side * side * LAYERS; i++) {
        body.position = carom_site_jitter(site, carom_lattice_point(i, side, pitch));
        body.velocity = glms_vec3_scale(carom_site_direction(site), 5);
        carom_site_body(site, body);
    }
}

/* By kinetic theory about a third of the spheres meet another within a second. Only that changes a sphere's speed,
 * and nothing changes the energy. */
static carom_fault check_gas(const carom_outcome *outcome) {
    double before = 0, after = 0, struck = 0;
    for (size_t i = 0; i < outcome->count; i++) {
        const float start = glms_vec3_norm2(outcome->journeys[i].start_velocity);
        const float end = glms_vec3_norm2(outcome->journeys[i].end_velocity);
        before += start;
        after += end;
        struck += fabsf(end - start) > 0.01f * start;
    }
    const double change = after / before - 1, share = struck / (double)outcome->count;
    if (fabs(change) > 0.02) return carom_fault_say("the energy changed by %+.1f%%", 100 * change);
    if (outcome->complete && share < 0.2) return carom_fault_say("only %.0f%% of the spheres collided", 100 * share);
    return carom_check_bin(outcome);
}

const carom_workload carom_gas_workload = {
    "gas", "elastic spheres in a closed box", .steps = 60, .weightless = true, .build = build_gas, .check = check_gas,
};
