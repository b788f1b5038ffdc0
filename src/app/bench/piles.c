/* Bodies poured into a bin. A larger size widens the bin, so the pile keeps its depth. */
#include <cglm/struct/vec3.h>

#include "app/bench/workload.h"

enum { LAYERS = 16, LEAST_SIDE = 6, ROCK_SHAPES = 32 };

static void pour(carom_site *site, carom_shape *const *shapes, int shape_count, int full_side, float pitch) {
    const int side = carom_site_side(site, full_side, LEAST_SIDE);
    carom_site_bin(site, (float)(side + 1) * pitch, 2 * LAYERS * pitch);
    for (int i = 0; i < side * side * LAYERS; i++) {
        carom_body_desc body = {.shape = shapes[(int)carom_site_uniform(site, 0, (float)shape_count)]};
        body.position = carom_site_jitter(site, carom_lattice_point(i, side, pitch));
        body.rotation = carom_site_rotation(site);
        carom_site_body(site, body);
    }
}

static void build_spheres(carom_site *site) {
    carom_shape *sphere = carom_site_sphere(site, 0.5f);
    pour(site, &sphere, 1, 25, 1.15f);
}

static void build_rocks(carom_site *site) {
    carom_shape *rocks[ROCK_SHAPES];
    for (int i = 0; i < ROCK_SHAPES; i++) {
        rocks[i] = carom_site_rock(site, 0.6f);
    }
    pour(site, rocks, ROCK_SHAPES, 16, 1.3f);
}

static void build_capsules(carom_site *site) {
    carom_shape *capsule = carom_site_capsule(site, 0.3f, 0.6f);
    pour(site, &capsule, 1, 18, 1.3f);
}

/* Each cell of a lattice holds one large body, 8 of half its width or 27 of a quarter, all of one density. */
static void build_mixed(carom_site *site) {
    enum { GRADES = 3, CELL_LAYERS = 6 };
    static const float widths[GRADES] = {2, 1, 0.5f};
    const float pitch = 2.3f;
    carom_shape *shapes[GRADES][2];
    for (int grade = 0; grade < GRADES; grade++) {
        const float width = widths[grade];
        shapes[grade][0] = carom_site_sphere(site, width / 2);
        shapes[grade][1] = carom_site_box(site, width, 0.7f * width, 0.8f * width);
    }
    const int side = carom_site_side(site, 9, 3);
    carom_site_bin(site, ((float)side + 0.5f) * pitch, 2 * CELL_LAYERS * pitch);

    for (int cell = 0; cell < side * side * CELL_LAYERS; cell++) {
        const int grade = (int)carom_site_uniform(site, 0, GRADES), across = grade + 1;
        vec3s base = carom_lattice_point(cell, side, pitch);
        base.y -= pitch / 2;
        for (int i = 0; i < across * across * across; i++) {
            const vec3s offset = carom_lattice_point(i, across, pitch / (float)across);
            carom_body_desc body = {.shape = shapes[grade][carom_site_uniform(site, 0, 1) < 0.5f]};
            body.position = carom_site_jitter(site, glms_vec3_add(base, offset));
            body.mass = carom_shape_mass(body.shape, 10).mass;
            carom_site_body(site, body);
        }
    }
}

/* A level pile is twice as deep as its centre is high, which gives the share of its space that is solid. Poured grains
 * fill from a half to two thirds, or less in a narrow bin. Far less has not fallen, and more is squashed. */
static carom_fault check_pile(const carom_outcome *outcome) {
    const carom_fault escaped = carom_check_bin(outcome);
    if (escaped.text[0] || !outcome->complete) return escaped;
    double volume = 0, moment = 0;
    for (size_t i = 0; i < outcome->count; i++) {
        volume += outcome->journeys[i].volume;
        moment += outcome->journeys[i].volume * outcome->journeys[i].end.y;
    }
    const double width = outcome->site->bin_width, depth = 2 * moment / volume;
    const double solid = volume / (width * width * depth);
    if (solid < 0.42 || solid > 0.68) return carom_fault_say("the pile is %.0f%% solid", 100 * solid);
    return (carom_fault){0};
}

const carom_workload carom_spheres_workload = {
    "spheres", "a pile of spheres", .steps = 300, .build = build_spheres, .check = check_pile,
};
const carom_workload carom_rocks_workload = {
    "rocks", "a pile of convex hulls", .steps = 300, .build = build_rocks, .check = check_pile,
};
const carom_workload carom_capsules_workload = {
    "capsules", "a pile of capsules", .steps = 300, .build = build_capsules, .check = check_pile,
};
const carom_workload carom_mixed_workload = {
    "mixed", "a pile of spheres and boxes of three sizes", .steps = 300, .build = build_mixed, .check = check_pile,
};
