/* The toys at the pointer, and the deeds that record what the user did. */
#include <carom/skin.h>

#include "app/window/sandbox/sandbox.h"
#include "geometry/vector.h"
#include "support/check.h"
#include "window/opening.h"

/* A blue 2 m box in the air at (0, 3, 0), in the middle of the view from (0, 3, 10), over a floor. */
#define RANGE CAROM_TEST_FILES "/range.json"

static const vec2s MIDDLE = {{500, 350}}, SKY = {{500, 50}}, RIGHT = {{700, 350}}, FLOOR = {{500, 545}};

enum { MOST_DEEDS = 512 };

typedef struct playground {
    carom_sandbox sandbox;
    carom_deed deeds[MOST_DEEDS];
    uint64_t steps[MOST_DEEDS]; /* taken before each */
    size_t count;
} playground;

static carom_world *world_of(const playground *ground) {
    return carom_scene_world(ground->sandbox.scene);
}

static void note(const carom_deed *deed, void *user) {
    playground *ground = user;
    assert_true(ground->count < MOST_DEEDS);
    carom_deed_retain(deed);
    ground->steps[ground->count] = carom_world_stats(world_of(ground)).steps;
    ground->deeds[ground->count++] = *deed;
}

static int open_range(void **state) {
    playground *ground = calloc(1, sizeof *ground);
    *state = ground;
    if (!open_sandbox(&ground->sandbox, RANGE, (carom_viewport){1000, 700, 1000, 700, 1, false}, NULL)) return -1;
    ground->sandbox.witness = (carom_witness){note, ground};
    return 0;
}

static int close_range(void **state) {
    playground *ground = *state;
    for (size_t i = 0; i < ground->count; i++) {
        carom_deed_release(&ground->deeds[i]);
    }
    carom_sandbox_close(&ground->sandbox);
    free(ground);
    return 0;
}

static void press(playground *ground, carom_action action) {
    carom_sandbox_update(&ground->sandbox, &(carom_intent){.presses = {action}, .press_count = 1}, 0);
}

static void run_frames(playground *ground, carom_intent intent, int frames) {
    for (int i = 0; i < frames; i++) {
        carom_sandbox_update(&ground->sandbox, &intent, FRAME);
    }
}

static void hold(playground *ground, vec2s from, vec2s to, int frames) {
    run_frames(ground, (carom_intent){.grabbed = true, .grab_pointer = from, .pointer = from, .dragging = true}, 1);
    run_frames(ground, (carom_intent){.pointer = to, .dragging = true}, frames);
}

static void stroke(playground *ground, vec2s from, vec2s to, int frames) {
    hold(ground, from, to, frames);
    run_frames(ground, (carom_intent){.pointer = to}, 1);
}

static carom_body_info box_after(playground *ground, int frames) {
    carom_sandbox_set_running(&ground->sandbox, true);
    run_frames(ground, (carom_intent){.press_count = 0}, frames);
    const carom_scene *scene = ground->sandbox.scene;
    const carom_body box = carom_scene_next_entity(scene, carom_scene_next_entity(scene, (carom_body){0}));
    carom_body_info info;
    assert_true(carom_body_get(world_of(ground), box, &info, NULL));
    return info;
}

static size_t count_forces(const playground *ground) {
    size_t count = 0;
    for (carom_force force = {0}; (force = carom_force_next(world_of(ground), force)).generation != 0;) {
        count++;
    }
    return count;
}

static void a_bomb_starts_the_run_and_blows_the_box_away(void **state) {
    playground *ground = *state;
    press(ground, CAROM_ACTION_TAKE_BOMB);
    stroke(ground, MIDDLE, MIDDLE, 3);
    assert_true(ground->sandbox.running);
    assert_int_equal(ground->count, 1);
    assert_below(box_after(ground, 1).velocity.z, -0.5);
    assert_int_equal(count_forces(ground), 0);
}

static void a_spring_hangs_the_box_until_the_toys_are_cleared(void **state) {
    press(*state, CAROM_ACTION_TAKE_SPRING);
    stroke(*state, MIDDLE, SKY, 1);
    assert_above(box_after(*state, 300).center.y, 2);
    press(*state, CAROM_ACTION_CLEAR_TOYS);
    assert_below(box_after(*state, 120).center.y, 1.8);
}

static void a_push_stays_only_if_it_was_made_while_paused(void **state) {
    press(*state, CAROM_ACTION_TAKE_PUSH);
    stroke(*state, MIDDLE, RIGHT, 1);
    assert_above(box_after(*state, 5).velocity.x, 1);
    stroke(*state, MIDDLE, SKY, 2);
    assert_int_equal(count_forces(*state), 1);
}

static void there_is_one_wind_and_one_sea_however_often_they_are_drawn(void **state) {
    playground *ground = *state;
    press(ground, CAROM_ACTION_TAKE_WIND);
    stroke(ground, RIGHT, MIDDLE, 1);
    stroke(ground, MIDDLE, RIGHT, 1);
    const carom_wind *wind =
        carom_force_parameters(world_of(ground), carom_force_next(world_of(ground), (carom_force){0}));
    assert_vec3_near(v3_unit_or(wind->velocity, v3_zero()), v3(1, 0, 0), 1e-4);
    press(ground, CAROM_ACTION_TAKE_WATER);
    stroke(ground, FLOOR, MIDDLE, 1);
    stroke(ground, FLOOR, FLOOR, 1);
    assert_int_equal(count_forces(ground), 2);
}

/* A light sheet, facing the camera, with a particle in the middle of the view. */
static carom_particle hang_cloth(playground *ground) {
    const carom_cloth_desc cloth = {{.name = "cloth", .mass = 0.5f}, v3(-1, 4, 3), v3(2, 0, 0), v3(0, -2, 0), 7, 7};
    assert_true(carom_build_cloth(world_of(ground), &cloth, NULL));
    return carom_particle_find(world_of(ground), "cloth.3.3");
}

static void a_whole_cloth_is_lifted_by_one_particle(void **state) {
    playground *ground = *state;
    const carom_particle middle = hang_cloth(ground);
    press(ground, CAROM_ACTION_PHYSICS);
    hold(ground, MIDDLE, SKY, 90);
    assert_above(ground->sandbox.drag.target.y, 6);
    assert_vec3_near(carom_particle_position(world_of(ground), middle), ground->sandbox.drag.target, 0.1);
    run_frames(ground, (carom_intent){.pointer = SKY}, 1);
    assert_int_equal(carom_particle_count(world_of(ground)), 49);
}

static void a_crate_is_hit_anywhere_on_its_face_but_a_bare_cage_is_seen_through(void **state) {
    const playground *ground = *state;
    carom_scene *scene = ground->sandbox.scene;
    const carom_box_desc box = {.pose.position = v3(0, 3, 5), .size = v3_all(2)};
    carom_cage_info cage;
    assert_true(carom_cage_get(world_of(ground), carom_build_box(world_of(ground), &box, NULL), &cage, NULL));
    const carom_sightline line = {v3(0.5f, 2.8f, 10), v3(0, 0, -1), 100};
    carom_hit hit;
    assert_true(carom_pick(scene, line, &hit));
    assert_near(hit.point.z, 1, 1e-3);

    const carom_skin_desc skin = {CAROM_SKIN_SHEET, cage.particles, CAROM_CAGE_CORNERS, .columns = 2};
    assert_int_not_equal(carom_scene_add_skin(scene, &skin, NULL).generation, 0);
    assert_true(carom_pick(scene, line, &hit));
    assert_vec3_near(hit.point, v3(0.5f, 2.8f, 6), 1e-3);
    assert_vec3_near(hit.normal, v3(0, 0, 1), 1e-3);
    assert_vec3_near(carom_particle_position(world_of(ground), hit.spot.particle), v3(1, 2, 6), 1e-3);
}

static void the_deeds_replay_to_the_same_bits(void **state) {
    playground *ground = *state;
    hang_cloth(ground);
    assert_true(carom_scene_mark_start(ground->sandbox.scene, NULL));
    stroke(ground, MIDDLE, (vec2s){{520, 330}}, 1);
    press(ground, CAROM_ACTION_LAUNCH);
    stroke(ground, (vec2s){{520, 330}}, SKY, 5);
    for (carom_action toy = CAROM_ACTION_TAKE_PUSH; toy >= CAROM_ACTION_TAKE_BOMB; toy--) {
        press(ground, toy);
        stroke(ground, MIDDLE, RIGHT, 3);
    }
    press(ground, CAROM_ACTION_CLEAR_TOYS);
    box_after(ground, 2);
    const uint64_t steps = carom_world_stats(world_of(ground)).steps, hash = carom_world_hash(world_of(ground));

    const carom_doer replay = {.scene = ground->sandbox.scene};
    assert_true(carom_scene_reset(replay.scene, NULL));
    size_t next = 0;
    for (uint64_t step = 0; step < steps; step++) {
        for (; next < ground->count && ground->steps[next] == step; next++) {
            assert_true(carom_do(replay, &ground->deeds[next], NULL, NULL));
        }
        assert_true(carom_scene_step(replay.scene, NULL));
    }
    assert_above((double)next, 20);
    assert_int_equal(carom_world_hash(world_of(ground)), hash);
}

#define range_test(test) cmocka_unit_test_setup_teardown(test, open_range, close_range)

int main(void) {
    const struct CMUnitTest tests[] = {
        range_test(a_bomb_starts_the_run_and_blows_the_box_away),
        range_test(a_spring_hangs_the_box_until_the_toys_are_cleared),
        range_test(a_push_stays_only_if_it_was_made_while_paused),
        range_test(there_is_one_wind_and_one_sea_however_often_they_are_drawn),
        range_test(a_whole_cloth_is_lifted_by_one_particle),
        range_test(a_crate_is_hit_anywhere_on_its_face_but_a_bare_cage_is_seen_through),
        range_test(the_deeds_replay_to_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
