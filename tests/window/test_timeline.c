/* Rewinding the sandbox, with all that the user did in it. */
#include <stdio.h>

#include "app/window/sandbox/sandbox.h"
#include "geometry/vector.h"
#include "support/check.h"
#include "window/opening.h"

static const vec2s MIDDLE = {{500, 350}}, SKY = {{500, 50}};

enum { MOST_STEPS = 512 };

typedef struct recording {
    carom_sandbox sandbox;
    uint64_t hashes[MOST_STEPS]; /* of each step, with the deeds that were done there */
} recording;

static uint64_t hash_of(const recording *run) {
    return carom_world_hash(carom_scene_world(run->sandbox.scene));
}

static carom_history_span span_of(const recording *run) {
    return carom_timeline_span(&run->sandbox.timeline);
}

static void note_hash(const carom_deed *deed, void *user) {
    (void)deed;
    recording *run = user;
    assert_true(span_of(run).present < MOST_STEPS);
    run->hashes[span_of(run).present] = hash_of(run);
}

static recording *start(void **state, const char *path) {
    recording *run = calloc(1, sizeof *run);
    *state = run;
    assert_true(open_sandbox(&run->sandbox, path, (carom_viewport){1000, 700, 1000, 700, 1, false}, NULL));
    run->sandbox.timeline.enabled = true;
    run->sandbox.witness = (carom_witness){note_hash, run};
    note_hash(NULL, run);
    return run;
}

static int finish(void **state) {
    recording *run = *state;
    carom_sandbox_close(&run->sandbox);
    carom_timeline_forget_last_run(&run->sandbox.timeline);
    free(run);
    return 0;
}

static void play(recording *run, carom_intent intent, int frames) {
    for (int i = 0; i < frames; i++) {
        carom_sandbox_update(&run->sandbox, &intent, FRAME);
        if (!carom_timeline_replaying(&run->sandbox.timeline)) note_hash(NULL, run);
    }
}

static void arrive(recording *run) {
    while (carom_timeline_travelling(&run->sandbox.timeline)) {
        carom_timeline_travel(&run->sandbox);
    }
    for (size_t i = 0; i < run->sandbox.messages.count; i++) {
        const carom_message *message = &run->sandbox.messages.items[i];
        if (message->severity == CAROM_SEVERITY_ERROR) fail_msg("%s", message->text);
    }
}

static void press(recording *run, carom_action action) {
    carom_sandbox_update(&run->sandbox, &(carom_intent){.presses = {action}, .press_count = 1}, 0);
    arrive(run);
}

static void seek(recording *run, uint64_t step) {
    carom_timeline_seek(&run->sandbox, step);
    arrive(run);
    assert_int_equal(span_of(run).present, step);
}

static void stroke(recording *run, vec2s from, vec2s to, int frames) {
    play(run, (carom_intent){.grabbed = true, .grab_pointer = from, .pointer = from, .dragging = true}, 1);
    play(run, (carom_intent){.pointer = to, .dragging = true}, frames);
    play(run, (carom_intent){.pointer = to}, 1);
}

/* By seeking, and then by playing from the start with hands off. */
static void assert_replays(recording *run) {
    const uint64_t end = span_of(run).end;
    random_source random = {end};
    for (int i = 0; i < 4; i++) {
        const uint64_t step = random_below(&random, (uint32_t)end + 1);
        seek(run, step);
        assert_int_equal(hash_of(run), run->hashes[step]);
    }
    seek(run, 0);
    for (uint64_t step = 1; step <= end; step++) {
        const uint64_t expected = run->hashes[step];
        press(run, CAROM_ACTION_STEP);
        assert_int_equal(hash_of(run), expected);
        assert_int_equal(span_of(run).end, end);
    }
}

static void act_at_random(recording *run, random_source *random) {
    const vec2s from = {{random_between(random, 400, 600), random_between(random, 250, 450)}};
    const vec2s to = {{random_between(random, 0, 1000), random_between(random, 0, 700)}};
    const uint32_t choice = random_below(random, 12);
    if (choice < 6) press(run, (carom_action)(CAROM_ACTION_TAKE_BOMB + choice));
    if (choice == 6) press(run, CAROM_ACTION_LAUNCH);
    if (choice == 7) press(run, CAROM_ACTION_CLEAR_TOYS);
    if (choice == 8) seek(run, span_of(run).end - random_below(random, (uint32_t)span_of(run).end / 2 + 1));
    if (random_below(random, 4) > 0) carom_sandbox_set_running(&run->sandbox, true);
    stroke(run, from, to, 3);
    press(run, CAROM_ACTION_DISMISS);
}

static void shots_drags_and_toys_replay_through_any_rewinds(void **state) {
    static const char *const SCENES[] = {CAROM_TEST_FILES "/range.json", CAROM_TEST_ASSETS "/exploding-crate.json",
                                         CAROM_TEST_ASSETS "/breaking-bridge.json"};
    for (size_t i = 0; i < CAROM_COUNT(SCENES); i++) {
        if (i > 0) finish(state);
        recording *run = start(state, SCENES[i]);
        random_source random = {i + 1};
        for (int turn = 0; turn < 30; turn++) {
            act_at_random(run, &random);
        }
        assert_above((double)span_of(run).end, 30);
        assert_replays(run);
    }
}

static void a_drive_replays_until_the_stick_is_moved(void **state) {
    recording *run = start(state, CAROM_TEST_FILES "/yard.json");
    press(run, CAROM_ACTION_DRIVE);
    play(run, (carom_intent){.stick = {0, 1}}, 40);
    press(run, CAROM_ACTION_DROP_WAYPOINT);
    play(run, (carom_intent){.stick = {1, 1}}, 30);
    press(run, CAROM_ACTION_PUT_BACK);
    play(run, (carom_intent){.stick = {0, -1}}, 20);
    assert_replays(run);

    seek(run, 20);
    press(run, CAROM_ACTION_PHYSICS);
    play(run, (carom_intent){.stick = {-1, 1}}, 10);
    assert_int_equal(span_of(run).end, 30);
    assert_replays(run);
}

static void a_walk_replays_with_its_jumps_and_shots_while_the_user_looks_about(void **state) {
    recording *run = start(state, CAROM_TEST_FILES "/range.json");
    press(run, CAROM_ACTION_WALK);
    play(run, (carom_intent){.fly.z = 1, .look.x = 3}, 40);
    press(run, CAROM_ACTION_LAUNCH);
    play(run, (carom_intent){.fly.x = 1, .fast = true}, 20);
    stroke(run, MIDDLE, MIDDLE, 20);
    assert_non_null(run->sandbox.ride.kind);
    assert_replays(run);

    const uint64_t end = span_of(run).end, hash = hash_of(run);
    seek(run, 10);
    press(run, CAROM_ACTION_PHYSICS);
    play(run, (carom_intent){.look.x = -5}, (int)end - 10);
    assert_int_equal(span_of(run).present, end);
    assert_int_equal(hash_of(run), hash);
}

static void what_a_script_was_told_replays(void **state) {
    recording *run = start(state, CAROM_TEST_ASSETS "/hover-car.json");
    press(run, CAROM_ACTION_PHYSICS);
    play(run, (carom_intent){.stick = {0.5f, 1}}, 20);
    play(run, (carom_intent){.stick = {-1, 0}}, 20);
    assert_replays(run);
}

static void the_keys_go_to_a_mark_and_a_cut_forgets_the_bomb(void **state) {
    recording *run = start(state, CAROM_TEST_FILES "/range.json");
    press(run, CAROM_ACTION_PHYSICS);
    play(run, (carom_intent){0}, 10);
    press(run, CAROM_ACTION_TAKE_BOMB);
    stroke(run, MIDDLE, MIDDLE, 10);
    press(run, CAROM_ACTION_PREVIOUS_MARK);
    assert_int_equal(span_of(run).present, 11);
    press(run, CAROM_ACTION_STEP_BACK);
    press(run, CAROM_ACTION_STEP_BACK);
    assert_int_equal(hash_of(run), run->hashes[9]);

    carom_timeline_cut(&run->sandbox);
    press(run, CAROM_ACTION_PHYSICS);
    play(run, (carom_intent){0}, 11);
    const uint64_t spared = hash_of(run);
    press(run, CAROM_ACTION_RESET);
    press(run, CAROM_ACTION_PHYSICS);
    play(run, (carom_intent){0}, 20);
    assert_int_equal(hash_of(run), spared);
}

static void a_particle_is_let_go_when_its_drag_is_cut_short(void **state) {
    recording *run = start(state, CAROM_TEST_FILES "/yard.json");
    carom_world *world = carom_scene_world(run->sandbox.scene);
    carom_particle_desc particle = carom_default_particle();
    particle.position = carom_sightline_at(carom_sandbox_sightline(&run->sandbox, MIDDLE), 5);
    carom_particle_create(world, &particle, NULL);
    press(run, CAROM_ACTION_PHYSICS);
    stroke(run, MIDDLE, SKY, 20);
    seek(run, 10);
    assert_int_equal(carom_particle_count(world), 2); /* it and the hand */
    carom_timeline_cut(&run->sandbox);
    assert_int_equal(carom_particle_count(world), 1);

    /* A rewind in the middle of a drag ends it for good. */
    seek(run, 0);
    press(run, CAROM_ACTION_PHYSICS);
    play(run, (carom_intent){.grabbed = true, .grab_pointer = MIDDLE, .pointer = SKY, .dragging = true}, 1);
    play(run, (carom_intent){.pointer = SKY, .dragging = true}, 3);
    assert_int_equal(carom_particle_count(world), 2);
    press(run, CAROM_ACTION_STEP_BACK);
    press(run, CAROM_ACTION_STEP);
    assert_int_equal(carom_particle_count(world), 1);
}

static void toys_that_a_rewind_brings_back_can_be_cleared_again(void **state) {
    recording *run = start(state, CAROM_TEST_FILES "/range.json");
    const carom_world *world = carom_scene_world(run->sandbox.scene);
    press(run, CAROM_ACTION_PHYSICS);
    press(run, CAROM_ACTION_TAKE_WIND);
    stroke(run, MIDDLE, SKY, 5);
    for (uint64_t step = 5; step > 3; step--) {
        seek(run, step);
        assert_int_not_equal(carom_force_next(world, (carom_force){0}).generation, 0);
        press(run, CAROM_ACTION_CLEAR_TOYS);
        assert_int_equal(carom_force_next(world, (carom_force){0}).generation, 0);
    }
}

static bool has_a_force(const recording *run) {
    return carom_force_next(carom_scene_world(run->sandbox.scene), (carom_force){0}).generation != 0;
}

static void a_held_push_ends_with_a_cut_and_one_that_was_left_on_stays(void **state) {
    recording *run = start(state, CAROM_TEST_FILES "/range.json");
    press(run, CAROM_ACTION_PHYSICS);
    press(run, CAROM_ACTION_TAKE_PUSH);
    stroke(run, MIDDLE, SKY, 10);
    play(run, (carom_intent){0}, 5);
    for (uint64_t step = 14; step >= 6; step -= 4) { /* the first cut falls after the push */
        seek(run, step);
        assert_int_equal(has_a_force(run), step < 11);
        carom_timeline_cut(&run->sandbox);
        assert_false(has_a_force(run));
    }

    /* A rewind takes it out of the hand. */
    seek(run, 0);
    press(run, CAROM_ACTION_PHYSICS);
    play(run, (carom_intent){.grabbed = true, .grab_pointer = MIDDLE, .pointer = SKY, .dragging = true}, 1);
    press(run, CAROM_ACTION_STEP_BACK);
    assert_true(has_a_force(run));
    press(run, CAROM_ACTION_STEP);
    assert_false(has_a_force(run));

    stroke(run, MIDDLE, SKY, 2);
    press(run, CAROM_ACTION_PHYSICS);
    play(run, (carom_intent){0}, 5);
    seek(run, 3);
    carom_timeline_cut(&run->sandbox);
    assert_true(has_a_force(run));
    assert_replays(run);
}

static void put_text(const char *folder, const char *name, const char *text) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = text ? fopen(path, "w") : NULL;
    assert_true(text ? file && fputs(text, file) >= 0 && fclose(file) == 0 : remove(path) == 0);
}

static void after_a_script_is_reloaded_the_rest_of_the_run_replays(void **state) {
    char folder[] = "/tmp/carom-XXXXXX", path[64];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/scene.json", folder);
    put_text(folder, "scene.json",
             "{\"version\": 1, \"particles\": [{\"name\": \"dot\"}], \"scripts\": [{\"file\": \"a.lua\"}]}");
    put_text(folder, "a.lua", "function on_step() scene.find('dot').velocity = vector(1, 0, 0) end");
    recording *run = start(state, path);
    press(run, CAROM_ACTION_PHYSICS);
    play(run, (carom_intent){0}, 30);
    seek(run, 20);

    put_text(folder, "a.lua", "function on_step() scene.find('dot').velocity = vector(-2.0, 0, 0) end");
    assert_true(carom_sandbox_watch_scripts(&run->sandbox, 1));
    assert_int_equal(span_of(run).start, 20);
    press(run, CAROM_ACTION_PHYSICS);
    play(run, (carom_intent){0}, 20);
    seek(run, 25);
    assert_int_equal(hash_of(run), run->hashes[25]);
    seek(run, 40);
    const carom_world *world = carom_scene_world(run->sandbox.scene);
    assert_near(carom_particle_position(world, carom_particle_find(world, "dot")).x, (20 - 2 * 20) / 60.0, 0.06);
    put_text(folder, "a.lua", NULL);
    put_text(folder, "scene.json", NULL);
    assert_int_equal(remove(folder), 0);
}

static void slow_motion_takes_the_same_steps_less_often(void **state) {
    recording *run = start(state, CAROM_TEST_FILES "/range.json");
    press(run, CAROM_ACTION_SLOW_MOTION);
    press(run, CAROM_ACTION_SLOW_MOTION);
    press(run, CAROM_ACTION_PHYSICS);
    play(run, (carom_intent){0}, 40);
    assert_int_equal(span_of(run).end, 10);
}

static void forces_and_trails_are_those_of_the_moment_that_was_sought(void **state) {
    recording *run = start(state, CAROM_TEST_FILES "/range.json");
    press(run, CAROM_ACTION_PHYSICS);
    play(run, (carom_intent){0}, 120);
    seek(run, 20);
    press(run, CAROM_ACTION_SHOW_TRAILS);

    const carom_motion *motion = &run->sandbox.timeline.motion;
    const carom_mover *box = &motion->movers.items[0];
    assert_vec3_near(v3_scale(box->force, 1 / box->mass), v3(0, -9.81f, 0), 1e-3);
    assert_true(carom_motion_covers(motion, 0, 20));
    assert_near(motion->trails.items[motion->trails.count - 1].to.y, 3 - 9.81 / 2 / 9, 0.03);
    seek(run, 120);
    assert_vec3_near(v3_scale(motion->movers.items[0].force, 1 / box->mass), v3_zero(), 0.01);
}

#define recording_test(test) cmocka_unit_test_teardown(test, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        recording_test(shots_drags_and_toys_replay_through_any_rewinds),
        recording_test(a_drive_replays_until_the_stick_is_moved),
        recording_test(a_walk_replays_with_its_jumps_and_shots_while_the_user_looks_about),
        recording_test(what_a_script_was_told_replays),
        recording_test(the_keys_go_to_a_mark_and_a_cut_forgets_the_bomb),
        recording_test(a_particle_is_let_go_when_its_drag_is_cut_short),
        recording_test(toys_that_a_rewind_brings_back_can_be_cleared_again),
        recording_test(a_held_push_ends_with_a_cut_and_one_that_was_left_on_stays),
        recording_test(after_a_script_is_reloaded_the_rest_of_the_run_replays),
        recording_test(slow_motion_takes_the_same_steps_less_often),
        recording_test(forces_and_trails_are_those_of_the_moment_that_was_sought),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
