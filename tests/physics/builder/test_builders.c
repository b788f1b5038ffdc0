#include <string.h>

#include "physics/fixture.h"

static vec3s span_of(const carom_blueprint *blueprint, size_t stick) {
    const carom_blueprint_stick *ends = &blueprint->sticks[stick];
    return v3_sub(blueprint->particles[ends->b].position, blueprint->particles[ends->a].position);
}

static size_t count_pinned(const carom_blueprint *blueprint) {
    size_t count = 0;
    for (size_t i = 0; i < blueprint->particle_count; i++) {
        count += blueprint->particles[i].pinned;
    }
    return count;
}

enum { MOST_FREEDOMS = 128 };

/* Takes from a row what earlier ones explain (Gram and Schmidt), and says whether anything is left. */
static bool is_independent(double (*basis)[MOST_FREEDOMS], size_t rank) {
    double *row = basis[rank];
    for (size_t earlier = 0; earlier < rank; earlier++) {
        double along = 0;
        for (int i = 0; i < MOST_FREEDOMS; i++) {
            along += row[i] * basis[earlier][i];
        }
        for (int i = 0; i < MOST_FREEDOMS; i++) {
            row[i] -= along * basis[earlier][i];
        }
    }
    double length2 = 0;
    for (int i = 0; i < MOST_FREEDOMS; i++) {
        length2 += row[i] * row[i];
    }
    for (int i = 0; length2 > 0 && i < MOST_FREEDOMS; i++) {
        row[i] /= sqrt(length2);
    }
    return length2 > 1e-6;
}

/* How many ways it can move with no stick changing length. A rigid thing has six. */
static size_t freedoms(const carom_blueprint *blueprint) {
    static double basis[MOST_FREEDOMS][MOST_FREEDOMS];
    assert_true(3 * blueprint->particle_count <= MOST_FREEDOMS);
    size_t rank = 0;
    for (size_t i = 0; i < blueprint->stick_count; i++) {
        const vec3s direction = v3_unit_or(span_of(blueprint, i), v3_zero());
        memset(basis[rank], 0, sizeof basis[rank]);
        for (uint32_t axis = 0; axis < 3; axis++) {
            basis[rank][3 * blueprint->sticks[i].a + axis] = -direction.raw[axis];
            basis[rank][3 * blueprint->sticks[i].b + axis] = direction.raw[axis];
        }
        rank += is_independent(basis, rank);
    }
    return 3 * blueprint->particle_count - rank;
}

static void a_truss_is_rigid_with_no_stick_to_spare(void **state) {
    (void)state;
    random_source random = {4};
    for (uint32_t bays = 1; bays <= 9; bays++) {
        const carom_truss_desc desc = {.start = random_point(&random, 9),
                                       .end = random_point(&random, 9),
                                       .bays = bays,
                                       .height = bays % 3 == 0 ? -1 : 0,
                                       .pins = CAROM_PIN_START | CAROM_PIN_END};
        carom_blueprint *truss = carom_blueprint_truss(&desc, NULL);
        assert_int_equal(freedoms(truss), 6);
        assert_int_equal(truss->stick_count, 3 * truss->particle_count - 6);
        assert_int_equal(count_pinned(truss), 4);
        carom_blueprint_destroy(truss);
    }
}

static void planks_leave_a_truss_rigid_with_no_stick_to_spare(void **state) {
    (void)state;
    random_source random = {5};
    for (uint32_t bays = 1; bays <= 3; bays++) {
        const carom_truss_desc desc = {
            .end = random_point(&random, 4), .bays = bays, .width = 0.7f, .height = bays == 2 ? -1 : 1, .planks = true};
        carom_blueprint *truss = carom_blueprint_truss(&desc, NULL);
        assert_int_equal(truss->particle_count, 4 * bays + 2 + (bays + 1) * 4);
        assert_int_equal(truss->stick_count, 3 * truss->particle_count - 6);
        assert_int_equal(freedoms(truss), 6);
        carom_blueprint_destroy(truss);
    }
}

static void a_box_is_a_rigid_cage_of_nine_and_thirty_two(void **state) {
    const carom_box_desc desc = {{.name = "crate"}, {v3(1, 2, 3), quat_from_turn(v3(0.3f, 0.5f, 0))}, v3(1, 2, 0.5f)};
    carom_blueprint *box = carom_blueprint_box(&desc, NULL);
    assert_int_equal(freedoms(box), 6);
    carom_blueprint_destroy(box);

    carom_cage_info cage;
    assert_true(carom_cage_get(*state, carom_build_box(*state, &desc, NULL), &cage, NULL));
    assert_int_equal(carom_particle_count(*state), 9);
    assert_int_equal(carom_stick_count(*state), 32);
    assert_vec3_near(cage.pose.position, desc.pose.position, 1e-5);
    assert_vec3_near(quat_rotate(cage.pose.rotation, v3(1, 2, 3)), quat_rotate(desc.pose.rotation, v3(1, 2, 3)), 1e-3);
    assert_true(carom_particle_equal(carom_particle_find(*state, "crate.8"), cage.particles[CAROM_CAGE_CENTER]));
}

static void a_slack_rope_is_laid_out_as_a_catenary(void **state) {
    (void)state;
    /* y = cosh x from -1 to 1. */
    const carom_rope_desc desc = {{.mass = 4.1f}, v3(-1, 0, 0), v3(1, 0, 0), 40, 2 * sinhf(1), CAROM_PIN_END};
    carom_blueprint *rope = carom_blueprint_rope(&desc, NULL);
    for (size_t i = 0; i < 40; i++) {
        const vec3s position = rope->particles[i].position;
        assert_near(position.y, coshf(position.x) - coshf(1), 1e-3);
        assert_near(v3_length(span_of(rope, i)), desc.length / 40, 1e-5);
        assert_near(rope->particles[i].mass, 0.1, 1e-6);
    }
    assert_true(rope->particles[40].pinned && count_pinned(rope) == 1);
    carom_blueprint_destroy(rope);
}

static void a_cloth_has_sides_that_collide_and_diagonals_that_do_not(void **state) {
    (void)state;
    const unsigned pins = CAROM_PIN_START | CAROM_PIN_BOTTOM_CORNERS;
    const carom_cloth_desc desc = {{.name = "100%s"}, v3_zero(), v3(2, 0, 0), v3(0, -0.9f, 0), 5, 4, pins};
    carom_blueprint *cloth = carom_blueprint_cloth(&desc, NULL);
    assert_int_equal(cloth->stick_count, 4 * 4 + 5 * 3 + 2 * 4 * 3);
    for (size_t i = 0; i < cloth->stick_count; i++) {
        const vec3s span = span_of(cloth, i);
        assert_int_equal(cloth->sticks[i].desc.ghost, span.x != 0 && span.y != 0);
    }
    assert_int_equal(count_pinned(cloth), 5);
    assert_string_equal(cloth->particles[2 * 5 + 3].name, "100%s.3.2");
    assert_vec3_near(cloth->particles[2 * 5 + 3].position, v3(1.5f, -0.6f, 0), 1e-6);
    assert_near(cloth->particles[0].radius, 0.1, 1e-6);
    carom_blueprint_destroy(cloth);
}

static void bad_descriptions_are_refused_and_add_nothing(void **state) {
    carom_world *world = *state;
    carom_error error;
    assert_false(carom_build_rope(world, &(carom_rope_desc){.end.x = 2, .length = 1}, &error));
    assert_mentions(error.message, "rope: length is 1");
    assert_false(carom_build_cloth(world, &(carom_cloth_desc){.across.x = 1, .down.x = 2}, &error));
    assert_mentions(error.message, "cloth: the area");
    assert_false(carom_build_truss(world, &(carom_truss_desc){.end.x = 1, .bays = UINT32_MAX}, &error));
    assert_mentions(error.message, "at most");

    assert_true(carom_build_rope(world, &(carom_rope_desc){{.name = "a.1"}, .end.x = 2, .segments = 1}, NULL));
    assert_false(carom_build_cloth(world, &(carom_cloth_desc){{.name = "a"}, .across.x = 1, .down.y = 1}, &error));
    assert_mentions(error.message, "\"a.1.0\"");
    assert_int_equal(carom_particle_count(world), 2);
}

static void running_out_of_memory_leaves_no_part_behind(void **state) {
    (void)state;
    bool built = false;
    for (size_t refuse = 1; !built; refuse++) {
        memory_meter meter = {0};
        const carom_allocator allocator = metered_allocator(&meter);
        carom_world *world = carom_world_create(&(carom_world_desc){.threads = 1, .allocator = &allocator}, NULL);
        meter.refuse = meter.requests + refuse;
        const carom_box_desc box = {{.name = "box", .allocator = &allocator}, .size = v3_all(1)};
        built = carom_cage_exists(world, carom_build_box(world, &box, NULL));
        assert_int_equal(carom_particle_count(world), built ? 9 : 0);
        assert_int_equal(carom_stick_count(world), built ? 32 : 0);
        carom_world_destroy(world);
        assert_int_equal(meter.blocks, 0);
    }
}

static void a_flag_stands_out_in_the_wind_and_flutters(void **state) {
    carom_world *world = *state;
    const carom_cloth_desc flag = {{"flag", .mass = 0.3f}, v3_zero(), v3(0, 0, 1.5f), v3(0, -1, 0), 10, 7,
                                   CAROM_PIN_START};
    assert_true(carom_build_cloth(world, &flag, NULL));
    const carom_wind wind = {v3(9, 0, 0), CAROM_DEFAULT_GUSTS, .density = CAROM_DEFAULT_AIR_DENSITY};
    carom_force_create(world, &carom_force_wind, &wind, NULL);
    run_seconds(world, 2);

    const carom_particle tip = carom_particle_find(world, "flag.9.3");
    int reversals = 0;
    for (int step = 0; step < 120; step++) {
        const float before = carom_particle_velocity(world, tip).z;
        run_steps(world, 1);
        reversals += before * carom_particle_velocity(world, tip).z < 0;
        assert_above(carom_particle_position(world, tip).x, 1);
    }
    assert_in_range(reversals, 6, 50); /* neither still nor shaking at every step */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_truss_is_rigid_with_no_stick_to_spare),
        cmocka_unit_test(planks_leave_a_truss_rigid_with_no_stick_to_spare),
        world_test(a_box_is_a_rigid_cage_of_nine_and_thirty_two),
        cmocka_unit_test(a_slack_rope_is_laid_out_as_a_catenary),
        cmocka_unit_test(a_cloth_has_sides_that_collide_and_diagonals_that_do_not),
        world_test(bad_descriptions_are_refused_and_add_nothing),
        cmocka_unit_test(running_out_of_memory_leaves_no_part_behind),
        world_test(a_flag_stands_out_in_the_wind_and_flutters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
