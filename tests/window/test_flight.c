#include <cglm/struct/vec3.h>

#include "app/window/sandbox/flight.h"
#include "support/check.h"

static carom_flight flight_at(float distance) {
    return carom_flight_start((carom_camera){.position.z = distance}, glms_vec3_zero());
}

static float distance_flown(float reach, const carom_intent *intent, int frames) {
    carom_flight flight = flight_at(reach);
    for (int i = 0; i < frames; i++) {
        carom_flight_steer(&flight, intent, 1, 1 / (float)frames);
    }
    return glms_vec3_distance(flight.camera.position, flight_at(reach).camera.position);
}

static void speed_follows_the_scene_and_not_the_frame_rate_or_direction(void **state) {
    (void)state;
    const carom_intent forward = {.fly.z = 1};
    const float share = distance_flown(1, &forward, 1);
    assert_true(share > 0.2f && share < 1); /* the subject is a few seconds away */
    assert_near(distance_flown(1e-3f, &forward, 10), 1e-3 * share, 1e-7);
    assert_near(distance_flown(1e4f, &forward, 144), 1e4 * share, 1);
    assert_near(distance_flown(1, &(carom_intent){.fly = {{1, 1, 1}}}, 1), share, 1e-5);
    assert_above(distance_flown(1, &(carom_intent){.fly.z = 1, .fast = true}, 1), 2 * share);
}

static void it_turns_and_flies_the_way_the_pointer_went(void **state) {
    (void)state;
    carom_flight flight = flight_at(5);
    carom_flight_steer(&flight, &(carom_intent){.look = {{100, 50}}, .fly.z = 1}, 1, 1);
    const vec3s position = flight.camera.position;
    assert_true(position.x > 0 && position.y < 0 && position.z < 5);

    carom_flight doubled = flight_at(5);
    carom_flight_steer(&doubled, &(carom_intent){.look = {{200, 100}}, .fly.z = 1}, 2, 1);
    assert_vec3_near(doubled.camera.position, position, 1e-6);
}

static void it_neither_turns_over_nor_zooms_to_nothing(void **state) {
    (void)state;
    carom_flight flight = flight_at(5);
    carom_flight_steer(&flight, &(carom_intent){.look.y = -1e6f, .zoom = 1e4f}, 1, 0);
    assert_true(carom_camera_get_axes(&flight.camera).up.y > 0);
    assert_true(flight.camera.field_of_view > 0.01f && flight.camera.field_of_view < CAROM_DEFAULT_FIELD_OF_VIEW);
    carom_flight_steer(&flight, &(carom_intent){.zoom = -1e4f}, 1, 0);
    assert_true(flight.camera.field_of_view > CAROM_DEFAULT_FIELD_OF_VIEW && flight.camera.field_of_view < 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_follows_the_scene_and_not_the_frame_rate_or_direction),
        cmocka_unit_test(it_turns_and_flies_the_way_the_pointer_went),
        cmocka_unit_test(it_neither_turns_over_nor_zooms_to_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
