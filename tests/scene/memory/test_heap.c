/* A scene's whole life with too little memory, and a long one with no more than at first. */
#include <stdio.h>
#include <string.h>

#include <carom/thing.h>

#include "scene/desk.h"
#include "scene/memory/starve.h"

static const carom_scene_desc one_thread = {.threads = 1};

/* ---- Refusing each request in turn ---- */

static bool play(carom_scene *scene, carom_error *error) {
    return carom_scene_mark_start(scene, error) && carom_scene_step(scene, error) && carom_scene_reset(scene, error) &&
           carom_scene_step(scene, error) && carom_scene_step(scene, error) &&
           carom_scene_save(scene, "saved.json", error);
}

static bool run(carom_error *error) {
    carom_scene *scene = carom_scene_load("scene.json", &one_thread, error);
    const bool done = scene && play(scene, error);
    carom_scene_destroy(scene);
    return done;
}

static bool is_saved(const char *text) {
    char saved[8192] = "";
    FILE *file = fopen("saved.json", "r");
    assert_true(fread(saved, 1, sizeof saved, file) < sizeof saved);
    fclose(file);
    return strcmp(saved, text) == 0;
}

/* Each run either says that memory ran out and leaves the old file, or gets by and saves what a fed run saves. */
static void starve_at_every_point(void) {
    carom_error error;
    watch_heap(0);
    if (!run(&error)) fail_msg("%s", error.message);
    const size_t requests = heap.requests;
    assert_above(requests, 100);
    const char *right = file_text("saved.json");
    const size_t files = count_files(".");

    for (size_t refused = 1; refused <= requests; refused++) {
        put_file("saved.json", "old");
        watch_heap(refused);
        const bool done = run(&error);
        heap.refused_request = 0;
        const bool is_clear = done || strstr(error.message, "out of memory");
        if (!is_clear) fail_msg("request %zu: %s", refused, error.message);
        if (heap.blocks > 0) fail_msg("request %zu: %zu bytes leaked", refused, heap.bytes);
        if (!is_saved(done ? right : "old")) fail_msg("request %zu: the saved file is wrong", refused);
        assert_int_equal(count_files("."), files);
    }
}

static void every_refusal_in_a_run_is_clear_and_clean(void **state) {
    (void)state;
    put_json("arm.json",
             "{'format': 'carom-structure', 'particles': [{'name': 'pin', 'pinned': true}, {'position': [1, 0, 0]}],"
             "'sticks': [{'a': 'pin', 'b': 1}]}");
    put_json("lap.json", "{'format': 'carom-route', 'version': 1, 'points': [[9, 0, -9], [9, 0, 9]]}");
    put_json(
        "scene.json",
        "{'shapes': {'a rather long name for a ball': {'type': 'sphere', 'radius': 0.5}}, 'bodies': ["
        "{'name': 'floor', 'type': 'static', 'shape': {'type': 'mesh', 'vertices': [[-9, -1, -9], [0, -1, 9], [9, -1, "
        "-9]],"
        "  'triangles': [[0, 1, 2]]}},"
        "{'name': 'balle à jouer', 'shape': 'a rather long name for a ball', 'position': [3, -0.50000000000000000001, "
        "0]},"
        "{'shape': {'type': 'hull', 'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}, 'position': [3, 0, 0]}],"
        "'joints': [{'type': 'ball', 'a': 'floor', 'b': 'balle à jouer', 'anchor': [3, 0, 0]}],"
        "'structures': [{'name': 'arm', 'file': 'arm.json'}, {'builder': 'rope', 'start': [0, 5, 0], 'end': [1, 5, 0], "
        "'segments': 1}],"
        "'vehicles': [{'position': [9, 0, 0], 'route_file': 'lap.json'}], 'forces': [{'type': 'wind', 'velocity': [1, "
        "0, 0]}]}");
    starve_at_every_point();
}

static void every_refusal_in_a_script_is_clear_and_clean(void **state) {
    (void)state;
    put_file("spawn.lua",
             "function on_step() state[#state + 1] = scene.spawn('particle', {position = vector(#state, 0, 0)}) end");
    put_json("scene.json", "{'scripts': ['spawn.lua']}");
    starve_at_every_point();
}

static void every_refusal_in_loading_a_model_is_clear_and_clean(void **state) {
    (void)state;
    put_cube_model("cube.obj");
    for (size_t refused = 1;; refused++) {
        carom_error error;
        watch_heap(refused);
        const carom_model *model = carom_model_load("cube.obj", NULL, &error);
        heap.refused_request = 0;
        assert_true(model ? model->triangle_count == 12 : error.status == CAROM_ERROR_MEMORY);
        carom_model_release(model);
        assert_int_equal(heap.blocks, 0);
        if (heap.requests < refused) break;
    }
}

/* ---- An hour ---- */

/* Keeps a few things of each sort, each with a new name, and removes the oldest for each that it makes. */
static const char churn[] =
    "state = {made = 0, alive = {}}\n"
    "function on_step()\n"
    "  if scene.steps % 2 ~= 0 then return end\n"
    "  state.made = state.made + 1\n"
    "  local name, x = 'thing ' .. state.made, state.made % 5\n"
    "  local ball = scene.spawn('body', {name = name, position = vector(x, 0.3, 0),\n"
    "                                    shape = {type = 'sphere', radius = 0.1 + math.random() / 10}})\n"
    "  local others = {\n"
    "    function() return scene.spawn('joint', {type = 'ball', a = 'floor', b = ball, anchor = vector(x, 1, 0)}) "
    "end,\n"
    "    function() return scene.spawn('force', {name = name, type = 'push', on = ball, force = vector(1, 0, 0)}) "
    "end,\n"
    "    function() return scene.spawn('structure', {name = name, builder = 'rope', segments = 1,\n"
    "                                                start = vector(x, 9, 9), ['end'] = vector(x, 9, 10)}) end,\n"
    "    function() return scene.spawn('lamp', {name = name, position = vector(x, 3, 0)}) end}\n"
    "  table.insert(state.alive, {ball, others[state.made % #others + 1]()})\n"
    "  for _, thing in ipairs(#state.alive > 2 and table.remove(state.alive, 1) or {}) do thing:remove() end\n"
    "end\n";

/* Ten seconds on, with one of them taken twice. Gives the least that was held meanwhile, since Lua's garbage varies. */
static size_t churn_and_rewind(carom_scene *scene) {
    size_t least = SIZE_MAX;
    carom_scene_snapshot *before = carom_scene_snapshot_take(scene, NULL);
    take_steps(scene, 4);
    assert_true(carom_scene_snapshot_restore(before, scene, NULL));
    carom_scene_snapshot_destroy(before);
    for (int step = 0; step < 40; step++) {
        take_steps(scene, 1);
        if (heap.bytes < least) least = heap.bytes;
    }
    return least;
}

static size_t least_held_over(carom_scene *scene, int minutes) {
    size_t least = SIZE_MAX;
    for (int round = 0; round < 6 * minutes; round++) {
        const size_t held = churn_and_rewind(scene);
        if (held < least) least = held;
    }
    return least;
}

/* The steps are long, so that the hour is quick. */
static void an_hour_of_spawning_removing_and_rewinding_keeps_memory_flat(void **state) {
    (void)state;
    put_file("churn.lua", churn);
    put_json("scene.json",
             "{'world': {'timestep': 0.25}, 'scripts': ['churn.lua'], 'bodies': [{'name': 'floor', 'type': 'static',"
             "'shape': {'type': 'box', 'size': [20, 0.1, 2]}}]}");
    watch_heap(0);
    carom_scene *scene = carom_scene_load("scene.json", &one_thread, NULL);
    assert_non_null(scene);
    least_held_over(scene, 2); /* in which arrays grow to their working size */
    const size_t early = least_held_over(scene, 2);
    least_held_over(scene, 54);
    const size_t late = least_held_over(scene, 2);
    assert_near(carom_world_stats(carom_scene_world(scene)).time, 3600, 0.1);
    assert_below(late, early + 6720); /* a byte for each spawn in between */
    carom_scene_destroy(scene);
    assert_int_equal(heap.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(every_refusal_in_a_run_is_clear_and_clean),
        desk_test(every_refusal_in_a_script_is_clear_and_clean),
        desk_test(every_refusal_in_loading_a_model_is_clear_and_clean),
        desk_test(an_hour_of_spawning_removing_and_rewinding_keeps_memory_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
