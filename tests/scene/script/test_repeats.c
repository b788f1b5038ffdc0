#include <stdio.h>
#include <string.h>

#include "scene/script/stage.h"

/* The ball hits a pyramid of 15 boxes. All that the script remembers shows in the motion. */
static const char *const busy_script =
    "state = {hits = {}, count = 0}\n"
    "function on_start()\n"
    "  for row = 0, 4 do for i = 0, 4 - row do\n"
    "    scene.spawn('body', {shape = {type = 'box', size = {0.5, 0.5, 0.5}}, mass = 1,\n"
    "                         position = {0.51 * i + 0.255 * row - 1, 0.25 + 0.5 * row, 0}})\n"
    "  end end\n"
    "end\n"
    "function on_collision(a, b) state.hits[a], state.count = b, state.count + 1 end\n"
    "function on_step()\n"
    "  scene.all('joint')[1].motor.speed = math.sin(state.count)\n"
    "  scene.find('bob'):add_force{math.random() - 0.5, 0, 0}\n"
    "  for a in pairs(state.hits) do if a.exists then a:add_torque{0, math.random(), 0} end end\n"
    "  if scene.steps % 25 == 0 then\n"
    "    if state.pebble then state.pebble:remove() end\n"
    "    state.pebble = scene.spawn('body', {shape = 'round', mass = 1, position = {math.random(), 4, 1}})\n"
    "  end\n"
    "end";

enum { STEPS = 90 };

static void assert_goes_on_alike(carom_scene *scene, const uint64_t *hashes, int from) {
    for (int step = from; step < STEPS; step++) {
        take_steps(scene, 1);
        assert_int_equal(hash_of(scene), hashes[step]);
    }
}

static void a_run_repeats_across_threads_rewinds_and_scenes(void **state) {
    (void)state;
    carom_scene *scene = stage_with(busy_script);
    uint64_t hashes[STEPS];
    carom_scene_snapshot *snapshots[STEPS];
    for (int step = 0; step < STEPS; step++) {
        snapshots[step] = carom_scene_snapshot_take(scene, NULL);
        take_steps(scene, 1);
        hashes[step] = hash_of(scene);
    }
    carom_scene *other = stage_load(3);
    assert_goes_on_alike(other, hashes, 0);
    carom_scene_destroy(other);

    static const int rewinds[] = {0, 37, 38, 39, 40, 70}; /* the ball falls 2 m to the pyramid in 38 steps */
    for (size_t i = 0; i < sizeof rewinds / sizeof *rewinds; i++) {
        assert_true(carom_scene_snapshot_restore(snapshots[rewinds[i]], scene, NULL));
        assert_goes_on_alike(scene, hashes, rewinds[i]);
    }
    other = stage_load(1);
    assert_true(carom_scene_snapshot_restore(snapshots[39], other, NULL));
    assert_goes_on_alike(other, hashes, 39);
    carom_scene_destroy(other);

    for (int step = 0; step < STEPS; step++) {
        carom_scene_snapshot_destroy(snapshots[step]);
    }
    carom_scene_destroy(scene);
}

static void a_scene_saved_before_its_first_step_runs_the_same(void **state) {
    (void)state;
    carom_scene *scene = stage_with(busy_script);
    put_folder("elsewhere");
    save_to(scene, "elsewhere/saved.json");
    carom_scene *saved = scene_at("elsewhere/saved.json");
    take_steps(scene, 50);
    take_steps(saved, 50);
    assert_int_equal(hash_of(saved), hash_of(scene));
    carom_scene_destroy(saved);
    carom_scene_destroy(scene);
}

static void a_scene_saved_later_goes_on_from_the_scripts_state(void **state) {
    (void)state;
    carom_scene *scene = stage_with(
        "function on_start()\n"
        "  state.drop = scene.spawn('body', {shape = 'round', position = {9, 9, 9}, mass = 7})\n"
        "  state.lost, state.world, state.n = scene.find('bob'), scene.world, 0\n"
        "  state.lost:remove()\n"
        "  local odd = {0.1, -0.0, 2.0, 1e300, -1 / 0, math.mininteger, \"a'\\\\\\0\\xFF\", false, vector(1, 2.5, 1 / "
        "3),\n"
        "               rotation(), [-3] = 0 / 0, [true] = state, [scene.find('ball')] = 'key'}\n"
        "  state.a, state.b = odd, odd\n"
        "end\n"
        "function on_step()\n"
        "  local t = state.a\n"
        "  assert(t == state.b and t[true] == state and t[scene.find('ball')] == 'key' and t[-3] ~= t[-3])\n"
        "  assert(t[1] == 0.1 and 1 / t[2] < 0 and math.type(t[3]) == 'float' and t[4] == 1e300 and t[5] == -1 / 0)\n"
        "  assert(math.type(t[6]) == 'integer' and t[6] == math.mininteger and t[7] == \"a'\\\\\\0\\xFF\")\n"
        "  assert(t[8] == false and t[9] == vector(1, 2.5, 1 / 3) and t[10] == rotation())\n"
        "  assert(state.drop.mass == 7 and #scene.all('body') == 4 and state.world == scene.world)\n"
        "  assert(state.lost.kind == 'particle' and not state.lost.exists)\n"
        "  state.n = state.n + 1\n"
        "  if state.n > 3 then print(state.n, math.random(1000000)) end\n"
        "end");
    take_steps(scene, 3);
    save_to(scene, "scene.json");
    take_steps(scene, 2);
    char expected[128];
    (void)snprintf(expected, sizeof expected, "%s", printed());
    assert_mentions(expected, "test.lua: 5 ");
    carom_scene_destroy(scene);

    scene = stage_load(1);
    save_to(scene, "scene.json");
    carom_scene_destroy(scene);
    scene = stage_load(1);
    take_steps(scene, 2);
    assert_string_equal(printed(), expected);
    carom_scene_destroy(scene);
}

static void a_saved_state_that_was_spoiled_is_an_error_of_its_script(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"return {{", "its saved state:1:"},   {"return 3", "list of tables"},
        {"while true do end", "budget"},       {"return {{scene.time}}", "global 'scene'"},
        {"return {{thing}}", "is a function"}, {"return {{thing(\\u0027cat\\u0027)}}", "no such kind"},
    };
    put_file("test.lua", "function on_step() end");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char json[256];
        (void)snprintf(json, sizeof json,
                       "{'format': 'carom-scene', 'version': 1, 'scripts': [{'file': 'test.lua', 'state': '%s'}]}",
                       cases[i][0]);
        put_json("scene.json", json);
        carom_scene *scene = stage_load(1);
        assert_mentions(step_error(scene), cases[i][1]);
        carom_scene_destroy(scene);
    }
}

static void state_keeps_types_sharing_and_cycles(void **state) {
    (void)state;
    carom_scene *scene = stage_with(
        "function on_start()\n"
        "  local shared = {1, 2.0, 'a\\0b', false, vector(1, 2, 3), rotation(), [scene.find('ball')] = "
        "math.mininteger}\n"
        "  state.a, state.b, shared.root = shared, shared, state\n"
        "  for i = 1, 1000 do state.chain = {next = state.chain} end\n"
        "end\n"
        "function on_step()\n"
        "  local t = state.a\n"
        "  assert(t == state.b and t.root == state and math.type(t[1]) == 'integer' and math.type(t[2]) == 'float')\n"
        "  assert(t[3] == 'a\\0b' and t[4] == false and t[5] == vector(1, 2, 3) and t[6] == rotation())\n"
        "  local links, link = 0, state.chain\n"
        "  while link do links, link = links + 1, link.next end\n"
        "  assert(t[scene.find('ball')] == math.mininteger and links == 1000)\n"
        "end");
    take_steps(scene, 3);
    carom_scene_destroy(scene);
}

static void a_budget_runs_out_at_the_same_point_after_a_restore(void **state) {
    (void)state;
    static const char *const spenders[] = {"for _ in pairs(state) do end",
                                           "local s = ('x'):rep(900) .. i .. ('y'):rep(99)"};
    for (size_t i = 0; i < sizeof spenders / sizeof *spenders; i++) {
        char script[512], first[4096];
        (void)snprintf(script, sizeof script,
                       "function on_step()\n"
                       "  state['key' .. scene.steps] = {math.random()}\n"
                       "  if scene.steps < 20 then return end\n"
                       "  for i = 1, 1e9 do %s if i %% 50 == 0 then print(i) end end\n"
                       "end",
                       spenders[i]);
        carom_scene *scene = stage_with(script);
        take_steps(scene, 20);
        carom_scene_snapshot *snapshot = carom_scene_snapshot_take(scene, NULL);
        const char *message = step_error(scene);
        assert_mentions(message, "test.lua:4: the budget");
        (void)snprintf(first, sizeof first, "%s%s", printed(), message);

        carom_scene *other = stage_load(1);
        assert_true(carom_scene_snapshot_restore(snapshot, other, NULL));
        message = step_error(other);
        assert_memory_equal(first, printed(), strlen(printed()));
        assert_string_equal(first + strlen(printed()), message);
        carom_scene_snapshot_destroy(snapshot);
        carom_scene_destroy(other);
        carom_scene_destroy(scene);
    }
}

static void a_failed_step_is_taken_back_and_goes_on_once_mended(void **state) {
    (void)state;
    static const char *const healthy = "function on_step()\n"
                                       "  state.count = (state.count or 0) + math.random()\n"
                                       "  local ball = scene.find('ball')\n"
                                       "  ball:add_force{state.count, 0, 0}\n"
                                       "  if scene.steps == 5 then %s end\n"
                                       "end";
    static const char *const faults[] = {
        "ball.velocity = {9, 9, 9} ball:add_impulse({1, 0, 0}, {0, 0, 0}) error('no')",
        "ball.friction = 0 ball:remove() scene.spawn('particle', {}) scene.explode{5, 4, 1} while true do end",
        "scene.find('hook'):remove() leak = 1",
    };
    char mended[512], faulty[512];
    (void)snprintf(mended, sizeof mended, healthy, "");
    carom_scene *scene = stage_with(mended);
    take_steps(scene, 20);
    const uint64_t expected = hash_of(scene);
    carom_scene_destroy(scene);

    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        (void)snprintf(faulty, sizeof faulty, healthy, faults[i]);
        scene = stage_with(faulty);
        take_steps(scene, 5);
        const uint64_t before = hash_of(scene);
        assert_mentions(step_error(scene), "test.lua:5: ");
        assert_mentions(step_error(scene), "test.lua:5: ");
        assert_int_equal(hash_of(scene), before);
        put_file("test.lua", mended);
        assert_true(carom_scene_reload_scripts(scene, NULL, NULL));
        take_steps(scene, 15);
        assert_int_equal(hash_of(scene), expected);
        carom_scene_destroy(scene);
    }
}

static void a_reload_keeps_state_and_a_broken_edit_keeps_the_old_code(void **state) {
    (void)state;
    carom_scene *scene = stage_with("state.n = 0 function on_step() state.n = state.n + 1 print(state.n) end");
    assert_true(carom_scene_mark_start(scene, NULL));
    size_t reloaded;
    take_steps(scene, 1);
    assert_true(carom_scene_reload_scripts(scene, &reloaded, NULL));
    assert_int_equal(reloaded, 0);

    carom_error error;
    put_file("test.lua", "\nfunction on_step(");
    assert_false(carom_scene_reload_scripts(scene, &reloaded, &error));
    assert_mentions(error.message, "test.lua:2:");
    assert_true(carom_scene_reload_scripts(scene, &reloaded, NULL));
    take_steps(scene, 1);

    put_file("test.lua", "state.n = 100 function on_step() state.n = state.n + 10 print(state.n) end");
    assert_true(carom_scene_reload_scripts(scene, &reloaded, NULL));
    assert_int_equal(reloaded, 1);
    take_steps(scene, 1);
    assert_true(carom_scene_reset(scene, NULL));
    take_steps(scene, 1);
    assert_string_equal(printed(), "test.lua: 1\ntest.lua: 2\ntest.lua: 12\ntest.lua: 110\n");
    carom_scene_destroy(scene);
}

static void new_code_adds_its_new_fields_to_the_state_also_after_a_rewind(void **state) {
    (void)state;
    carom_scene *scene = stage_with("state = {n = 0} function on_step() state.n = state.n + 1 end");
    take_steps(scene, 2);
    assert_true(carom_scene_mark_start(scene, NULL));
    put_file("test.lua",
             "state = {n = 0, once = 5} function on_step() print(state.n, state.once) state.once = nil end");
    assert_true(carom_scene_reload_scripts(scene, NULL, NULL));
    take_steps(scene, 2);
    assert_true(carom_scene_reset(scene, NULL));
    take_steps(scene, 1);
    assert_string_equal(printed(), "test.lua: 2 5\ntest.lua: 2 nil\ntest.lua: 2 5\n");
    carom_scene_destroy(scene);
}

static void a_syntax_error_is_told_once_before_the_first_step(void **state) {
    (void)state;
    carom_scene *scene = stage_with("\nx = = 1");
    carom_error error;
    assert_false(carom_scene_reload_scripts(scene, NULL, &error));
    assert_mentions(error.message, "test.lua:2:");
    assert_true(carom_scene_reload_scripts(scene, NULL, NULL));
    assert_mentions(step_error(scene), "test.lua:2:");
    carom_scene_destroy(scene);
}

static void put_utf16(const char *path, const char *ascii) {
    FILE *file = fopen(path, "wb");
    (void)fputs("\xFF\xFE", file);
    for (; *ascii; ascii++) {
        (void)fwrite((char[]){*ascii, 0}, 1, 2, file);
    }
    assert_int_equal(fclose(file), 0);
}

static void a_file_means_the_same_however_it_was_saved(void **state) {
    (void)state;
#define SCRIPT "#!/usr/bin/lua\r\nfunction on_start()\r\n  error(#[[a\r\nb]] .. ' long')\r\nend\r\n"
    for (int encoding = 0; encoding < 3; encoding++) {
        carom_scene_destroy(stage_with(encoding == 0 ? SCRIPT : "\xEF\xBB\xBF" SCRIPT));
        if (encoding == 2) put_utf16("test.lua", SCRIPT);
        carom_scene *scene = stage_load(1);
        assert_mentions(step_error(scene), "test.lua:3: 3 long");
        carom_scene_destroy(scene);
    }
}

static void a_file_in_another_encoding_or_with_curly_quotes_says_so(void **state) {
    (void)state;
    carom_scene *scene = stage_with("name = “ball”");
    assert_mentions(step_error(scene), "look for a curly quote");
    put_file("test.lua", "\r\nname = 'caf\xE9'");
    carom_error error;
    assert_false(carom_scene_reload_scripts(scene, NULL, &error));
    assert_mentions(error.message, "test.lua:2: not UTF-8 text");
    carom_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(a_run_repeats_across_threads_rewinds_and_scenes),
        desk_test(a_scene_saved_before_its_first_step_runs_the_same),
        desk_test(a_scene_saved_later_goes_on_from_the_scripts_state),
        desk_test(a_saved_state_that_was_spoiled_is_an_error_of_its_script),
        desk_test(state_keeps_types_sharing_and_cycles),
        desk_test(a_budget_runs_out_at_the_same_point_after_a_restore),
        desk_test(a_failed_step_is_taken_back_and_goes_on_once_mended),
        desk_test(a_reload_keeps_state_and_a_broken_edit_keeps_the_old_code),
        desk_test(new_code_adds_its_new_fields_to_the_state_also_after_a_rewind),
        desk_test(a_syntax_error_is_told_once_before_the_first_step),
        desk_test(a_file_means_the_same_however_it_was_saved),
        desk_test(a_file_in_another_encoding_or_with_curly_quotes_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
