/* The scripted scenes in assets/ do what they are there to show. */
#include <carom/thing.h>

#include "geometry/vector.h"
#include "support/check.h"

static carom_scene *run_example(const char *path, int steps) {
    carom_error error;
    carom_scene *scene = carom_scene_load(path, &(carom_scene_desc){.threads = 1}, &error);
    if (!scene) fail_msg("%s", error.message);
    while (steps-- > 0) {
        if (!carom_scene_step(scene, &error)) fail_msg("%s", error.message);
    }
    return scene;
}

static vec3s place_of(const carom_scene *scene, const char *label) {
    const carom_world *world = carom_scene_world(scene);
    const carom_particle particle = carom_particle_find(world, label);
    assert_true(carom_particle_exists(world, particle));
    return carom_particle_position(world, particle);
}

static void the_walker_heads_for_its_beacon_upright(void **state) {
    (void)state;
    carom_scene *scene = run_example(CAROM_TEST_ASSETS "/walker.json", 240);
    const vec3s keel = place_of(scene, "walker.keel 2"); /* it starts at (-2, 0.6, 1) */
    assert_above(keel.x, -0.5);
    assert_near(keel.y, 0.6, 0.15);
    carom_scene_destroy(scene);
}

static void the_walker_goes_straight_on_where_there_are_no_beacons(void **state) {
    (void)state;
    carom_scene *scene = run_example(CAROM_TEST_ASSETS "/structures/walker.json", 240);
    const vec3s keel = place_of(scene, "keel 2");
    assert_above(keel.x, 1);
    assert_near(keel.z, 0, 0.3);
    carom_scene_destroy(scene);
}

static void the_dropped_crate_is_dented(void **state) {
    (void)state;
    carom_scene *scene = run_example(CAROM_TEST_ASSETS "/denting-crate.json", 80);
    float nearest = INFINITY;
    for (char label[] = "dropped.0"; label[8] < '8'; label[8]++) {
        nearest = min_of(nearest, v3_length(v3_sub(place_of(scene, label), place_of(scene, "dropped.8"))));
    }
    assert_below(nearest, 0.45 * sqrt(3) - 0.1);
    carom_scene_destroy(scene);
}

static void dented_crates_come_to_rest_unstrained(void **state) {
    (void)state;
    carom_scene *scene = run_example(CAROM_TEST_ASSETS "/denting-crate.json", 480);
    const carom_world *world = carom_scene_world(scene);
    assert_int_equal(carom_world_stats(world).awake_particles, 0);
    carom_stick_info info;
    for (carom_stick stick = carom_stick_next(world, (carom_stick){0}); carom_stick_get(world, stick, &info, NULL);
         stick = carom_stick_next(world, stick)) {
        assert_below(fabsf(info.force), 10 * 27 * 9.81); /* ten times a crate's weight */
    }
    carom_scene_destroy(scene);
}

static void only_the_dropped_crate_explodes(void **state) {
    (void)state;
    carom_scene *scene = run_example(CAROM_TEST_ASSETS "/exploding-crate.json", 65);
    assert_int_equal(carom_thing_find(scene, CAROM_KIND_PARTICLE, "dropped.8").kind, CAROM_KIND_NONE);
    assert_near(place_of(scene, "bystander.8").y, 0.5, 0.3);
    assert_int_equal(carom_body_count(carom_scene_world(scene)), 1 + 18 + 18); /* the floor, blocks and planks */
    carom_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_walker_heads_for_its_beacon_upright),
        cmocka_unit_test(the_walker_goes_straight_on_where_there_are_no_beacons),
        cmocka_unit_test(the_dropped_crate_is_dented),
        cmocka_unit_test(dented_crates_come_to_rest_unstrained),
        cmocka_unit_test(only_the_dropped_crate_explodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
