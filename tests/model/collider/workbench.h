/* Builds small models in memory, and asks plain questions of their collision models. */
#ifndef CAROM_TESTS_MODEL_COLLIDER_WORKBENCH_H
#define CAROM_TESTS_MODEL_COLLIDER_WORKBENCH_H

#include <carom/collider.h>

#include "geometry/aabb.h"
#include "support/check.h"

enum { BENCH_CAPACITY = 24000 };

/* One mesh in which no triangle shares a vertex, as in an STL file. Everything in it is freed when the test ends. */
typedef struct workbench {
    vec3s positions[BENCH_CAPACITY], normals[BENCH_CAPACITY];
    uint32_t corners[BENCH_CAPACITY];
    size_t count;
    carom_model_mesh mesh;
    carom_model model;
    carom_collision_model *made[8];
    size_t made_count;
} workbench;

#define bench_test(test) cmocka_unit_test_setup_teardown(test, open_bench, close_bench)
int open_bench(void **state);
int close_bench(void **state);

enum { ALL_SIDES = 63, SIDE_LOW_Y = 4, SIDE_HIGH_Y = 8 }; /* bit 2 * axis is the low side, and the next the high */

void add_triangle(workbench *bench, vec3s a, vec3s b, vec3s c);
void add_quad(workbench *bench, vec3s a, vec3s b, vec3s c, vec3s d);
void add_box(workbench *bench, vec3s low, vec3s high, unsigned sides);
/* Turns a profile of radii and heights about Y. It runs anticlockwise around the material. */
void add_lathe(workbench *bench, const vec2s *profile, size_t count, int sectors);
/* A ring about Y. */
void add_torus(workbench *bench, float ring_radius, float tube_radius);
/* Scales, turns and moves all that has been added. */
void transform_all(workbench *bench, float scale, versors rotation, vec3s shift);
void turn_inside_out(workbench *bench);

/* A cup 80 mm wide and 100 mm tall with 5 mm walls, a floor 8 mm thick, and a handle on the +X side around (0.058,
 * 0.05, 0). */
void add_mug(workbench *bench);

const carom_model *model_on(workbench *bench);
carom_collision_model *keep(workbench *bench, carom_collision_model *collision); /* fails the test if it is NULL */
carom_collision_model *decompose(workbench *bench, carom_decompose_options options);
carom_collision_fit fit_of(workbench *bench, const carom_collision_model *collision);

/* By the parts' own triangles. */
bool covers(const carom_collision_model *collision, vec3s point);
double total_volume(const carom_collision_model *collision);

#endif
