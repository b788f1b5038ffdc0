/* Bodies of four shapes tumbling over a mesh of hills. */
#include <math.h>
#include <stdlib.h>

#include "app/app.h"
#include "app/bench/workload.h"

enum { BODY_PITCH = 2, MARGIN = 25, CELLS_PER_METRE = 2 };

/* Rises smoothly from 0 to 1 and back, once for each whole number. */
static float wave(float t) {
    const float phase = t - floorf(t), arch = 4 * phase * (1 - phase);
    return arch * arch;
}

static float height_at(float x, float z) {
    return 2 * wave(x / 25) + 1.5f * wave(z / 31 + x / 90);
}

static int bodies_along_side(const carom_site *site) {
    return carom_site_side(site, 39, 3);
}

static int terrain_width(const carom_site *site) {
    return bodies_along_side(site) * BODY_PITCH + 2 * MARGIN;
}

static void fill_grid(uint32_t cells, vec3s *vertices, uint32_t *indices) {
    const uint32_t side = cells + 1;
    for (uint32_t corner = 0; corner < side * side; corner++) {
        vertices[corner] = carom_lattice_point((int)corner, (int)side, 1.0f / CELLS_PER_METRE);
        vertices[corner].y = height_at(vertices[corner].x, vertices[corner].z);
        if (corner % side == cells || corner / side == cells) continue;
        const uint32_t square[] = {corner, corner + side, corner + 1, corner + 1, corner + side, corner + side + 1};
        for (size_t i = 0; i < CAROM_COUNT(square); i++) {
            *indices++ = square[i];
        }
    }
}

static void add_hills(carom_site *site) {
    const size_t cells = (size_t)terrain_width(site) * CELLS_PER_METRE;
    carom_shape_desc mesh = {
        .type = CAROM_SHAPE_MESH, .point_count = (cells + 1) * (cells + 1), .triangle_count = 2 * cells * cells};
    vec3s *vertices = calloc(mesh.point_count, sizeof *vertices);
    uint32_t *indices = calloc(3 * mesh.triangle_count, sizeof *indices);
    if (vertices && indices) {
        fill_grid((uint32_t)cells, vertices, indices);
        mesh.points = vertices;
        mesh.triangles = indices;
        carom_site_body(site, (carom_body_desc){.shape = carom_site_shape(site, mesh), .type = CAROM_BODY_STATIC});
    } else {
        carom_site_fail_memory(site);
    }
    free(vertices);
    free(indices);
}

static void build_terrain(carom_site *site) {
    add_hills(site);
    carom_shape *shapes[4];
    shapes[0] = carom_site_sphere(site, 0.5f);
    shapes[1] = carom_site_box(site, 1, 0.8f, 0.6f);
    shapes[2] = carom_site_capsule(site, 0.3f, 0.8f);
    shapes[3] = carom_site_rock(site, 0.6f);
    const int side = bodies_along_side(site);
    for (int i = 0; i < 2 * side * side; i++) {
        vec3s position = carom_site_jitter(site, carom_lattice_point(i, side, BODY_PITCH));
        position.y += 1 + height_at(position.x, position.z);
        carom_site_body(site, (carom_body_desc){.shape = shapes[i % 4], .position = position});
    }
}

static carom_fault check_terrain(const carom_outcome *outcome) {
    const float edge = (float)terrain_width(outcome->site) / 2;
    size_t sunk = 0;
    double total = 0;
    for (size_t i = 0; i < outcome->count; i++) {
        const vec3s end = outcome->journeys[i].end;
        if (fmaxf(fabsf(end.x), fabsf(end.z)) > edge) continue; /* in a long run, a ball may roll off */
        const float clearance = end.y - height_at(end.x, end.z);
        sunk += clearance < 0;
        total += clearance;
    }
    if (sunk > 0) return carom_fault_say("%zu bodies fell through", sunk);
    if (outcome->complete && total > (double)outcome->count) return carom_fault_say("the bodies are still in the air");
    return (carom_fault){0};
}

const carom_workload carom_terrain_workload = {
    "terrain", "four kinds of body on a mesh of hills", .steps = 300, .build = build_terrain, .check = check_terrain,
};
