/* The examples to drive in do what they are there to show. */
#include <carom/driving.h>
#include <carom/thing.h>

#include "geometry/vector.h"
#include "support/check.h"

enum { RIVALS = 3 };

static carom_scene *load(const char *path) {
    carom_error error;
    carom_scene *scene = carom_scene_load(path, &(carom_scene_desc){.threads = 1}, &error);
    if (!scene) fail_msg("%s", error.message);
    return scene;
}

/* Returns how many joints broke. */
static size_t run_seconds(carom_scene *scene, int seconds) {
    size_t breaks = 0;
    for (int step = 0; step < 60 * seconds; step++) {
        carom_error error;
        if (!carom_scene_step(scene, &error)) fail_msg("%s", error.message);
        size_t count;
        const carom_event *events = carom_world_events(carom_scene_world(scene), &count);
        for (size_t i = 0; i < count; i++) {
            breaks += events[i].type == CAROM_EVENT_JOINT_BREAK;
        }
    }
    return breaks;
}

static carom_route_progress progress_of(const carom_world *world, carom_body rival) {
    carom_route_info route;
    assert_true(carom_route_get(world, rival, &route, NULL));
    return route.progress;
}

static void the_rivals_lap_the_track_ten_times_and_only_a_bomb_breaks_its_bridge(void **state) {
    (void)state;
    carom_scene *scene = load(CAROM_TEST_ASSETS "/race-track.json");
    carom_world *world = carom_scene_world(scene);
    carom_body rival = {0};
    for (size_t i = 0; i < RIVALS; i++) {
        rival = carom_vehicle_next(world, rival);
        while (progress_of(world, rival).laps < 10) {
            assert_int_equal(run_seconds(scene, 1), 0);
            assert_below(carom_world_stats(world).time, 10 * 50);
        }
        assert_int_equal(progress_of(world, rival).resets, 0);
    }
    carom_bomb bomb = carom_default_bomb();
    bomb.position = v3(0, 2.3f, -70);
    assert_true(carom_explode(world, &bomb, NULL));
    assert_true(run_seconds(scene, 1) > 0);
    carom_scene_destroy(scene);
}

static carom_pose hover_pose(const carom_scene *scene) {
    const carom_world *world = carom_scene_world(scene);
    carom_cage_info cage;
    assert_true(carom_cage_get(world, carom_cage_next(world, (carom_cage){0}), &cage, NULL));
    return cage.pose;
}

static void the_hover_car_floats_and_goes_where_it_is_steered(void **state) {
    (void)state;
    carom_scene *scene = load(CAROM_TEST_ASSETS "/hover-car.json");
    run_seconds(scene, 2);
    const vec3s start = hover_pose(scene).position;
    assert_near(start.y, 0.7 + 0.3, 0.02);
    carom_scene_set_input(scene, (carom_scene_input){.forward = 1});
    run_seconds(scene, 1);
    assert_below(hover_pose(scene).position.z, start.z - 2);
    carom_scene_set_input(scene, (carom_scene_input){.right = 1});
    run_seconds(scene, 1);
    assert_above(quat_rotate(hover_pose(scene).rotation, v3(0, 0, -1)).x, 0.3);
    assert_above(quat_rotate(hover_pose(scene).rotation, v3(0, 1, 0)).y, 0.98);
    carom_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rivals_lap_the_track_ten_times_and_only_a_bomb_breaks_its_bridge),
        cmocka_unit_test(the_hover_car_floats_and_goes_where_it_is_steered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
