/* Cubes that should stay where they are put. */
#include <math.h>

#include <cglm/struct/vec3.h>

#include "app/bench/workload.h"

static const float cube_pitch = 1.02f;

/* One cube thick, with each row a cube shorter than the one below. */
static void lay_courses(carom_site *site, carom_shape *cube, int base, int rows, float x, float z) {
    for (int row = 0; row < rows; row++) {
        const int length = base - row;
        for (int i = 0; i < length; i++) {
            const float along = ((float)i - (float)(length - 1) / 2) * cube_pitch;
            carom_site_body(site, (carom_body_desc){.shape = cube, .position = {{x + along, (float)row + 0.5f, z}}});
        }
    }
}

static void build_pyramids(carom_site *site) {
    const int side = carom_site_side(site, 10, 1);
    const float pitch = 14;
    carom_shape *cube = carom_site_box(site, 1, 1, 1);
    carom_site_floor(site, (float)(side + 2) * pitch);
    for (int i = 0; i < side * side; i++) {
        const vec3s place = carom_lattice_point(i, side, pitch);
        lay_courses(site, cube, 10, 10, place.x, place.z / 2 + carom_site_uniform(site, -1, 1));
    }
}

/* A pyramid up to size 1. Beyond that it grows longer and no higher. */
static void build_stack(carom_site *site) {
    enum { MOST_ROWS = 100 };
    const int rows = site->size < 1 ? carom_site_side(site, MOST_ROWS, 2) : MOST_ROWS;
    const int base = rows + (int)lroundf(fmaxf(site->size - 1, 0) * (MOST_ROWS + 1) / 2);
    carom_site_floor(site, (float)base * cube_pitch + 40);
    lay_courses(site, carom_site_box(site, 1, 1, 1), base, rows, 0, 0);
}

static carom_fault check_standing(const carom_outcome *outcome) {
    float furthest = 0;
    for (size_t i = 0; i < outcome->count; i++) {
        furthest = fmaxf(furthest, glms_vec3_distance(outcome->journeys[i].start, outcome->journeys[i].end));
    }
    return furthest > 0.25f ? carom_fault_say("a cube moved %.2f m", furthest) : (carom_fault){0};
}

static void build_sleepers(carom_site *site) {
    const int side = carom_site_side(site, 224, 2);
    carom_shape *crate = carom_site_box(site, 1, 1, 1), *ball = carom_site_sphere(site, 0.5f);
    carom_site_floor(site, 2 * (float)side + 40);
    for (int i = 0; i < side * side; i++) {
        vec3s position = carom_site_jitter(site, carom_lattice_point(i, side, 2));
        position.y = 0.5f;
        carom_site_body(site, (carom_body_desc){.shape = crate, .position = position});
    }
    const carom_material rubber = {.friction = CAROM_DEFAULT_FRICTION, .restitution = 0.95f};
    for (int i = 0; i < side; i++) {
        const vec3s position = {{(float)side + 10, carom_site_uniform(site, 8, 12), (float)(2 * i - side)}};
        carom_site_body(site, (carom_body_desc){.shape = ball, .position = position, .material = &rubber});
    }
}

/* Each bounce keeps nine tenths of a ball's energy, and eight seconds leave time for four at most. */
static carom_fault check_sleepers(const carom_outcome *outcome) {
    size_t awake = 0, spent = 0;
    for (size_t i = 0; i < outcome->count; i++) {
        const carom_journey *body = &outcome->journeys[i];
        const bool is_crate = body->start.y < 1;
        const float next_peak = body->end.y + glms_vec3_norm2(body->end_velocity) / (2 * 9.81f);
        awake += is_crate && !body->asleep;
        spent += !is_crate && next_peak < body->start.y / 2;
    }
    if (awake > 0) return carom_fault_say("%zu crates are awake", awake);
    const bool early = carom_world_stats(carom_scene_world(outcome->site->scene)).time < 8;
    return spent > 0 && early ? carom_fault_say("%zu balls lost their bounce", spent) : (carom_fault){0};
}

const carom_workload carom_pyramids_workload = {
    "pyramids", "many pyramids of 55 cubes", .steps = 200, .build = build_pyramids, .check = check_standing,
};
const carom_workload carom_stack_workload = {
    "stack", "one huge stack of cubes", .steps = 200, .build = build_stack, .check = check_standing,
};
const carom_workload carom_sleepers_workload = {
    "sleepers",
    "crates asleep beside a few bouncing balls",
    .steps = 300,
    .untimed_steps = 150,
    .sleep = true,
    .build = build_sleepers,
    .check = check_sleepers,
};
