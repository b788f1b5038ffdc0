/* Characters among things at random, and on things that go away. */
#include "physics/character/walker.h"

/* Solids of every form, turned any way and at any height, in a yard with walls too high to jump. */
static void build_yard(random_source *random, lab_ground ground) {
    lab_lay_ground(ground, 16, quat_identity());
    for (int side = -1; side <= 1; side += 2) {
        lab_fix(lab_box(0.05f, 20, 9), v3(4 * (float)side, 9, 0), quat_identity());
        lab_fix(lab_box(9, 20, 0.05f), v3(0, 9, 4 * (float)side), quat_identity());
    }
    for (int i = 0; i < 4 * LAB_FORMS; i++) {
        vec3s place = random_point(random, 4);
        place.y = square(place.y) / 7 - 0.2f;
        carom_shape *shape = lab_specimen((lab_form)(i % LAB_FORMS), random_between(random, 0.3f, 2));
        lab_fix(shape, place, random_rotation(random));
    }
}

/* Its whole capsule is measured, by a query that has no part in its walking. */
static void random_walking_in_random_clutter_never_ends_inside_anything(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 16; seed++) {
        random_source random = {seed * 0x9e3779b97f4a7c15U};
        lab_begin((lab_setup){.timestep = seed % 3 ? LAB_STEP : 1.0f / 30}, "seed %d", (int)seed);
        build_yard(&random, (lab_ground)(seed % LAB_GROUNDS));
        const carom_shape *capsule = lab_capsule(0.3f, 1.2f);
        const carom_body walker = add_character(v3(0, 4, 0), v3_zero());
        const carom_query_filter others = {.mask = CAROM_ALL_LAYERS, .ignore = walker};
        float deepest = 0, lowest = 0, furthest = 0, travelled = 0;
        for (int step = 0; step < 900; step++) {
            if (step % 20 == 0)
                assert_true(carom_character_set_walk(lab_world(), walker, random_point(&random, 8), NULL));
            if (random_below(&random, 40) == 0) assert_true(carom_character_jump(lab_world(), walker, NULL));
            const vec3s before = character_info(walker).position;
            lab_step();
            const vec3s feet = character_info(walker).position;
            carom_closest nearest = {0};
            carom_closest_to_shape(lab_world(), capsule, (carom_pose){.position = v3_add(feet, v3(0, 0.9f, 0))}, 0.1f,
                                   &others, &nearest);
            deepest = max_of(deepest, -nearest.distance);
            lowest = min_of(lowest, feet.y);
            furthest = max_of(furthest, max_of(fabsf(feet.x), fabsf(feet.z)));
            travelled += v3_length(v3_sub(feet, before));
        }
        lab_expect_below(deepest, 1e-3);
        lab_expect_above(lowest, -1e-3);
        lab_expect_below(furthest, 4 - 0.3);
        lab_expect_above(travelled, 15);
    }
}

static void it_falls_when_what_it_stands_on_is_removed(void **state) {
    (void)state;
    for (carom_body_type type = 0; type < 3; type++) {
        lab_begin((lab_setup){.sleep = true, .friction = 0.6f}, "type %d", (int)type);
        lab_lay_ground(LAB_SLAB, 20, quat_identity());
        const carom_body block = lab_add((carom_body_desc){lab_box(2, 2, 2), type, .position = v3(0, 1, 0)});
        const carom_body walker = add_character(v3(0, 2, 0), v3_zero());
        lab_run(2);
        assert_true(carom_body_equal(character_info(walker).ground, block));

        /* The newcomer takes the block's slot, and must not be taken for it. */
        assert_true(carom_body_remove(lab_world(), block, NULL));
        lab_add((carom_body_desc){lab_box(1, 1, 1), CAROM_BODY_KINEMATIC, .position = v3(5, 5, 0),
                                  .velocity = v3(3, 0, 0)});
        lab_run(0.5f);
        assert_false(character_info(walker).grounded);
        lab_expect_near(character_info(walker).position.y, 2 - LAB_GRAVITY * 0.25 / 2,
                        LAB_GRAVITY * 0.5 * LAB_STEP + 1e-3);
        lab_run(0.5f);
        assert_true(character_info(walker).grounded);
        lab_expect_below(v3_length(character_info(walker).position), 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(random_walking_in_random_clutter_never_ends_inside_anything),
        lab_test(it_falls_when_what_it_stands_on_is_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
