/* Forces are found from a frozen state, so no body's move is seen early by those that come after it. */
#include "physics/fixture.h"

enum { BODIES = 27, STEPS = 30 };

static vec3s start_of(uint32_t index) {
    random_source random = {index + 1};
    const uint32_t layer = index / 9;
    const uint32_t row = index / 3 % 3;
    return v3_add(v3(2 * (float)(index % 3), 2 * (float)row, 2 * (float)layer), random_point(&random, 0.3f));
}

/* Makes the bodies in the order `stride`, 2 * `stride`, ..., and gives where each of them ends. */
static void simulate(const carom_force_type *type, const void *parameters, uint32_t stride, vec3s ends[BODIES]) {
    carom_world *world = weightless_world();
    assert_int_not_equal(carom_force_create(world, type, parameters, NULL).generation, 0);
    carom_body bodies[BODIES];
    for (uint32_t turn = 1; turn <= BODIES; turn++) {
        const uint32_t i = turn * stride % BODIES;
        bodies[i] = add_body(world, (carom_body_desc){.shape = sample_sphere(0.05f),
                                                      .position = start_of(i),
                                                      .mass = 1 + (float)(i % 4),
                                                      .charge = i % 5 == 0 ? -1.0f : 2.0f});
    }
    run_steps(world, STEPS);
    for (uint32_t i = 0; i < BODIES; i++) {
        ends[i] = position_of(world, bodies[i]);
    }
    carom_world_destroy(world);
}

static void assert_order_changes_only_rounding(const carom_force_type *type, const void *parameters) {
    vec3s forwards[BODIES];
    simulate(type, parameters, 1, forwards);
    const uint32_t strides[] = {BODIES - 1, 7};
    for (size_t k = 0; k < sizeof strides / sizeof *strides; k++) {
        vec3s reordered[BODIES];
        simulate(type, parameters, strides[k], reordered);
        float moved = 0;
        for (uint32_t i = 0; i < BODIES; i++) {
            assert_vec3_near(reordered[i], forwards[i], 1e-5);
            moved += v3_length(v3_sub(reordered[i], start_of(i)));
        }
        assert_above(moved / BODIES, 0.05);
    }
}

static void the_order_of_bodies_does_not_matter_to_magnetism(void **state) {
    (void)state;
    assert_order_changes_only_rounding(&carom_force_magnetic, &(carom_magnetic){.strength = 1});
}

static void the_order_of_bodies_does_not_matter_to_an_attractor(void **state) {
    (void)state;
    assert_order_changes_only_rounding(&carom_force_attractor, &(carom_attractor){v3(2, -4, 2), 50});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_of_bodies_does_not_matter_to_magnetism),
        cmocka_unit_test(the_order_of_bodies_does_not_matter_to_an_attractor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
