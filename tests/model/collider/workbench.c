#include "model/collider/workbench.h"

#include <stdlib.h>

#include <cglm/struct.h>

#include "geometry/double3.h"

int open_bench(void **state) {
    *state = calloc(1, sizeof(workbench));
    return *state ? 0 : -1;
}

int close_bench(void **state) {
    workbench *bench = *state;
    for (size_t i = 0; i < bench->made_count; i++) {
        carom_collision_model_destroy(bench->made[i]);
    }
    free(bench);
    return 0;
}

void add_triangle(workbench *bench, vec3s a, vec3s b, vec3s c) {
    assert_true(bench->count + 3 <= BENCH_CAPACITY);
    bench->positions[bench->count++] = a;
    bench->positions[bench->count++] = b;
    bench->positions[bench->count++] = c;
}

void add_quad(workbench *bench, vec3s a, vec3s b, vec3s c, vec3s d) {
    add_triangle(bench, a, b, c);
    add_triangle(bench, a, c, d);
}

void add_box(workbench *bench, vec3s low, vec3s high, unsigned sides) {
    for (int side = 0; side < 6; side++) {
        if (!(sides >> side & 1)) continue;
        const int axis = side / 2, u = (axis + 2 - side % 2) % 3, v = 3 - axis - u;
        vec3s corners[4];
        for (int i = 0; i < 4; i++) {
            corners[i].raw[axis] = side % 2 ? high.raw[axis] : low.raw[axis];
            corners[i].raw[u] = i == 1 || i == 2 ? high.raw[u] : low.raw[u];
            corners[i].raw[v] = i >= 2 ? high.raw[v] : low.raw[v];
        }
        add_quad(bench, corners[0], corners[1], corners[2], corners[3]);
    }
}

static vec3s turned(vec2s point, int sector, int sectors) {
    const float angle = 2 * GLM_PIf * (float)(sector % sectors) / (float)sectors;
    return v3(point.x * sinf(angle), point.y, point.x * cosf(angle));
}

void add_lathe(workbench *bench, const vec2s *profile, size_t count, int sectors) {
    for (size_t i = 0; i + 1 < count; i++) {
        for (int k = 0; k < sectors; k++) {
            add_quad(bench, turned(profile[i], k, sectors), turned(profile[i], k + 1, sectors),
                     turned(profile[i + 1], k + 1, sectors), turned(profile[i + 1], k, sectors));
        }
    }
}

void add_torus(workbench *bench, float ring_radius, float tube_radius) {
    vec2s profile[11];
    for (int i = 0; i < 11; i++) {
        const float angle = 2 * GLM_PIf * (float)(i % 10) / 10;
        profile[i] = (vec2s){{ring_radius + tube_radius * cosf(angle), tube_radius * sinf(angle)}};
    }
    add_lathe(bench, profile, 11, 20);
}

void transform_all(workbench *bench, float scale, versors rotation, vec3s shift) {
    for (size_t i = 0; i < bench->count; i++) {
        bench->positions[i] = v3_add(quat_rotate(rotation, v3_scale(bench->positions[i], scale)), shift);
    }
}

void turn_inside_out(workbench *bench) {
    for (size_t i = 0; i < bench->count; i += 3) {
        const vec3s first = bench->positions[i];
        bench->positions[i] = bench->positions[i + 1];
        bench->positions[i + 1] = first;
    }
}

void add_mug(workbench *bench) {
    add_torus(bench, 0.018f, 0.004f);
    transform_all(bench, 1, glms_quatv(GLM_PI_2f, v3(1, 0, 0)), v3(0.058f, 0.05f, 0));
    const vec2s cup[] = {{{0, 0}}, {{0.04f, 0}}, {{0.04f, 0.1f}}, {{0.035f, 0.1f}}, {{0.035f, 0.008f}}, {{0, 0.008f}}};
    add_lathe(bench, cup, 6, 24);
}

const carom_model *model_on(workbench *bench) {
    carom_aabb bounds = aabb_empty();
    for (uint32_t i = 0; i < bench->count; i++) {
        const vec3s *triangle = &bench->positions[i - i % 3];
        const double3 a = d3_from(triangle[0]), b = d3_from(triangle[1]), c = d3_from(triangle[2]);
        bench->normals[i] = d3_round(d3_unit(d3_cross(d3_sub(b, a), d3_sub(c, a))));
        bench->corners[i] = i;
        bounds = aabb_include(bounds, bench->positions[i]);
    }
    bench->mesh = (carom_model_mesh){
        .vertex_count = bench->count,
        .positions = bench->positions,
        .normals = bench->normals,
        .triangle_count = bench->count / 3,
        .triangles = bench->corners,
        .aabb = bounds,
    };
    bench->model = (carom_model){
        .path = "bench.obj",
        .meshes = &bench->mesh,
        .mesh_count = 1,
        .triangle_count = bench->count / 3,
        .aabb = bounds,
    };
    return &bench->model;
}

carom_collision_model *keep(workbench *bench, carom_collision_model *collision) {
    assert_non_null(collision);
    assert_true(bench->made_count < sizeof bench->made / sizeof *bench->made);
    return bench->made[bench->made_count++] = collision;
}

carom_collision_model *decompose(workbench *bench, carom_decompose_options options) {
    carom_error error;
    carom_collision_model *collision = carom_model_decompose(model_on(bench), &options, &error);
    if (!collision) fail_msg("%s", error.message);
    return keep(bench, collision);
}

carom_collision_fit fit_of(workbench *bench, const carom_collision_model *collision) {
    carom_collision_fit fit;
    assert_true(carom_collision_model_measure(collision, model_on(bench), &fit, NULL, NULL));
    return fit;
}

static bool part_covers(const carom_collision_part *part, vec3s point) {
    for (const uint32_t *corners = part->triangles; corners < part->triangles + 3 * part->triangle_count;
         corners += 3) {
        const double3 a = d3_from(part->vertices[corners[0]]);
        const double3 ab = d3_sub(d3_from(part->vertices[corners[1]]), a);
        const double3 ac = d3_sub(d3_from(part->vertices[corners[2]]), a);
        if (d3_dot(d3_cross(ab, ac), d3_sub(d3_from(point), a)) > 0) return false;
    }
    return true;
}

bool covers(const carom_collision_model *collision, vec3s point) {
    for (size_t i = 0; i < collision->part_count; i++) {
        if (part_covers(&collision->parts[i], point)) return true;
    }
    return false;
}

double total_volume(const carom_collision_model *collision) {
    double volume = 0;
    for (size_t i = 0; i < collision->part_count; i++) {
        volume += collision->parts[i].volume;
    }
    return volume;
}
