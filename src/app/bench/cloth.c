/* A cloth that falls over a ball and folds onto itself, which is work for the sticks and their collisions. */
#include <math.h>

#include <carom/builder.h>

#include "app/bench/workload.h"
#include "geometry/vector.h"

static const float spacing = 0.02f;
static const float air_drag = 7; /* 1/s: a light cloth sinks through air at about 1.4 m/s */

static int side_of(const carom_site *site) {
    return carom_site_side(site, 200, 12);
}

static float ball_radius(const carom_site *site) {
    return (float)side_of(site) * spacing / 4;
}

static void build_cloth(carom_site *site) {
    const uint32_t side = (uint32_t)side_of(site);
    const float width = (float)(side - 1) * spacing;
    carom_site_body(site,
                    (carom_body_desc){.shape = carom_site_sphere(site, ball_radius(site)), .type = CAROM_BODY_STATIC});
    const carom_cloth_desc cloth = {
        .build.mass = 0.2f * width * width,
        .corner = v3(-width / 2, ball_radius(site) + spacing, -width / 2),
        .across = v3(width, 0, 0),
        .down = v3(0, 0, width),
        .columns = side,
        .rows = side,
    };
    carom_blueprint *blueprint = carom_site_failed(site) ? NULL : carom_blueprint_cloth(&cloth, &site->error);
    if (!blueprint) return;
    for (size_t i = 0; i < blueprint->particle_count; i++) {
        blueprint->particles[i].drag = air_drag;
    }
    carom_blueprint_build(blueprint, carom_scene_world(site->scene), (carom_built){0}, &site->error);
    carom_blueprint_destroy(blueprint);
}

static carom_fault check_cloth(const carom_outcome *outcome) {
    const carom_world *world = carom_scene_world(outcome->site->scene);
    const float radius = ball_radius(outcome->site);
    float nearest = INFINITY, highest = -INFINITY, lowest = INFINITY, strain = 0;
    carom_stick_info stick;
    for (carom_stick each = carom_stick_next(world, (carom_stick){0}); carom_stick_get(world, each, &stick, NULL);
         each = carom_stick_next(world, each)) {
        nearest = min_of(nearest, v3_length(stick.ends[0]));
        highest = max_of(highest, stick.ends[0].y);
        lowest = min_of(lowest, stick.ends[0].y);
        strain = max_of(strain, v3_length(v3_sub(stick.ends[1], stick.ends[0])) / stick.desc.length - 1);
    }
    if (nearest < radius) {
        return carom_fault_say("the cloth is %.1f mm inside the ball", 1e3 * (double)(radius - nearest));
    }
    if (strain > 0.25f) return carom_fault_say("a stick has stretched by %.0f%%", 100 * (double)strain);
    if (outcome->complete && (highest < radius || lowest > 0)) {
        return carom_fault_say("the cloth does not hang on the ball");
    }
    return (carom_fault){0};
}

const carom_workload carom_cloth_workload = {
    "cloth",
    "a cloth of 200 x 200 particles draped over a ball",
    .steps = 90,
    .build = build_cloth,
    .check = check_cloth,
};
