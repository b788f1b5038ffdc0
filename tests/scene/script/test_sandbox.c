#include <stdio.h>

#include "scene/script/library/series.h"
#include "scene/script/stage.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static void nothing_leads_to_files_processes_or_bytecode(void **state) {
    (void)state;
    assert_runs("for _, name in ipairs{'io', 'os', 'package', 'require', 'debug', 'load', 'loadfile', 'dofile',"
                "                      'collectgarbage', 'coroutine'} do assert(_G[name] == nil, name) end\n"
                "assert(string.dump == nil and ('').dump == nil)");
    assert_mentions(error_of("scene.spawn('shape', {type = 'model', file = 'cube.obj'})"), "may not name a file");
    assert_mentions(error_of("scene.spawn('script', {file = 'test.lua'})"), "may not name a file");
    assert_mentions(error_of("scene.all('script')[1].file = 'other.lua'"), "may not name a file");

    carom_scene *scene = stage_with("\x1bLuaT");
    assert_mentions(step_error(scene), "binary chunk");
    carom_scene_destroy(scene);
}

static void every_endless_loop_is_stopped_at_its_line(void **state) {
    (void)state;
    static const char *const loops[] = {
        "while true do end",
        "::again:: goto again",
        "local function f() return f() end f()",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "xpcall(error, function() while true do end end)",
        "local x <close> = setmetatable({}, {__close = function() while true do end end}) while true do end",
        "local x <close> = setmetatable({}, {__close = function() while true do end end}) error()",
        "string.rep('', 1e12)",
        "local s = ('x'):rep(1e12)",
        "table.move({}, 1, 1e12, 2)",
        "table.move({}, 1 << 62, (1 << 62) + (1 << 40), 2)",
        "local s = ('a'):rep(3000):find('.-.-.-.-b')",
        "local s = ('a'):rep(40):match(('a?'):rep(40) .. ('a'):rep(40))",
        "for _ in ('a'):rep(3000):gmatch('.-.-.-.-b') do end",
        "local s = ('a'):rep(3000):gsub('[%]a]-[^b]-%a-.-b', '')",
        "local s = ('('):rep(1e5):find('%b()')",
        "local s = ('a'):rep(1e5):find(('a'):rep(5e4) .. 'b', 1, true)",
        "local s = ('a'):rep(1e5) s:gsub('.', s)",
        "local s = ('a'):rep(1e5) s:gsub('.', {a = s})",
        "table.concat(setmetatable({}, {__index = rawlen}), '', 1, 1e12)",
        "table.sort({3, 2, 1}, function() while true do end end)",
        "local t = {} for i = 1, 1e4 do t[i] = i end while true do table.insert(t, 1, 0) end",
        "local t = {} for i = 1, 1e4 do t[i] = i end while true do next(t) end",
        "local s = ('a'):rep(1e5) while true do s:upper() end",
        "while true do string.format('%99.99f', 1e308) end",
        "while true do print('again') end",
        "while true do scene.spawn('particle', {}) end",
        "scene.spawn('structure', {builder = 'cloth', rows = 1000, columns = 1000})",
    };
    for (size_t i = 0; i < COUNT(loops); i++) {
        const char *message = error_of(loops[i]);
        assert_mentions(message, "test.lua:2: the budget of");
    }
}

static void what_no_budget_could_stop_is_refused(void **state) {
    (void)state;
    assert_mentions(error_of("setmetatable({}, {__gc = function() while true do end end})"), "test.lua:2: __gc");
    assert_mentions(error_of("table.insert(setmetatable({}, {__len = function() return 1e12 end}), 1, 0)"), "__len");
    assert_mentions(error_of("local function f() return tostring(setmetatable({}, {__tostring = f})) end f()"),
                    "overflow");
    assert_mentions(error_of("local t = {type = 'compound'} t.parts = {{shape = t}} scene.spawn('shape', t)"),
                    "test.lua:2:");
    assert_runs("local meta = {} setmetatable({}, meta) meta.__gc = function() while true do end end");
}

static void memory_runs_out_at_a_line_and_cannot_be_caught(void **state) {
    (void)state;
    assert_mentions(error_of("local s = 'x'\nwhile true do pcall(function() s = s .. s end) end"),
                    "test.lua:3: a string may be 1 MiB");
    assert_mentions(error_of("local s, t = ('x'):rep(1e5), {}\nfor i = 1, 1e9 do t[i] = s .. i end"),
                    "test.lua:3: the budget of memory");
    assert_mentions(error_of("local s = ('x'):rep(1e5)\nfor i = 1, 50 do state[i] = s end"), "beyond 4 MiB");

    carom_scene *scene = stage_with("function on_step()\nlocal t = {}\nfor i = 1, 1e9 do t[i] = i end\nend");
    carom_script_limits limits = carom_default_script_limits();
    limits.memory = 1 << 20;
    assert_true(carom_scene_set_script_limits(scene, limits, NULL));
    assert_mentions(step_error(scene), "test.lua:3: the budget of memory");
    carom_scene_destroy(scene);
}

static void garbage_is_not_held_against_later_steps(void **state) {
    (void)state;
    carom_scene *scene = stage_with("function on_step() for i = 1, 2000 do local t = {i} end end");
    carom_script_limits limits = carom_default_script_limits();
    limits.memory = 1 << 20;
    assert_true(carom_scene_set_script_limits(scene, limits, NULL));
    take_steps(scene, 30);
    carom_scene_destroy(scene);
}

static void no_address_shows(void **state) {
    (void)state;
    assert_runs("assert(tostring({}) == 'table' and tostring(print) == 'function')\n"
                "assert(string.format('%d%% %-6s|%s', 5, {}, print) == '5% table |function')\n"
                "assert(tostring(scene.find('ball')) == 'body \"ball\"' and tostring(0/0) == 'nan')");
    assert_mentions(error_of("string.format('%10p', {})"), "%p is not available");
    assert_mentions(error_of("for _ in pairs{[{}] = 1, [{}] = 2} do end"), "repeatable order");
    assert_mentions(error_of("next{[print] = 1, a = 2}"), "repeatable order");
}

static void tables_are_walked_and_sorted_in_one_order(void **state) {
    (void)state;
    assert_runs("local t = {b = 1, ab = 1, a = 1, [2] = 1, [-1.5] = 1, [10] = 1, [true] = 1}\n"
                "local by_pairs, by_next = '', ''\n"
                "for key in pairs(t) do by_pairs = by_pairs .. tostring(key) .. ' ' end\n"
                "for key in next, t do by_next = by_next .. tostring(key) .. ' ' t[key] = nil end\n"
                "assert(by_pairs == '-1.5 2 10 a ab b true ' and by_next == by_pairs and next(t) == nil)\n"
                "local list = {}\n"
                "for i = 1, 777 do list[i] = {key = math.random(20), place = i} end\n"
                "table.sort(list, function(a, b) return a.key < b.key end)\n"
                "for i = 2, 777 do\n"
                "  local a, b = list[i - 1], list[i]\n"
                "  assert(a.key < b.key or a.key == b.key and a.place < b.place)\n"
                "end");
}

static void the_library_still_does_its_ordinary_work(void **state) {
    (void)state;
    assert_runs("assert(('leg_12'):match('^(%a+)_(%d+)$') == 'leg' and ('a.b'):find('.', 1, true) == 2)\n"
                "assert(('a b'):gsub('%a', {a = 'x'}) == 'x b' and ('a b'):gsub('%a', string.upper) == 'A B')\n"
                "local words = {} for word in ('one two three'):gmatch('%S+') do table.insert(words, 1, word) end\n"
                "assert(table.concat(words, ',') == 'three,two,one' and table.remove(words, 1) == 'three')\n"
                "assert(select('#', pcall(table.unpack, {1, 2, 3})) == 4 and utf8.len('é') == 1)\n"
                "local done, said = xpcall(error, function(e) return e .. '!' end, 'no', 0)\n"
                "assert(done == false and said == 'no!' and select(2, xpcall(math.max, print, 1, 2)) == 2)\n"
                "assert(math.log(1000, 10) == 3 and math.log(1 / 8, 2) == -3 and math.acos(-1) == math.pi)\n"
                "local sum, seen = 0, {}\n"
                "for i = 1, 3000 do sum = sum + math.random() seen[math.random(-1, 1)] = true end\n"
                "assert(math.abs(sum / 3000 - 0.5) < 0.03 and seen[-1] and seen[1] and not seen[2] and not seen[-2])");
}

static void the_series_agree_with_the_c_library(void **state) {
    (void)state;
    random_source random = {7};
    for (int i = 0; i < 5000; i++) {
        const double x = random_between(&random, -300, 300), y = random_between(&random, -300, 300);
        assert_near(carom_series_sin(x * y), sin(x * y), 1e-15);
        assert_near(carom_series_cos(x), cos(x), 1e-15);
        assert_near(carom_series_atan2(y, x), atan2(y, x), 1e-15);
        assert_near(carom_series_exp(x) / exp(x), 1, 1e-15);
        assert_near(carom_series_log(exp(x)), log(exp(x)), 1e-15 * (1 + fabs(x)));
    }
}

static void memory_outside_state_is_caught_at_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"fresh = 1", "the global 'fresh'"},
        {"helper = nil", "the global 'helper'"},
        {"rawset(_G, 'fresh', 1)", "the global 'fresh'"},
        {"count = count + 1", "the outer local 'count'"},
        {"count = 0.0", "the outer local 'count'"},
        {"count = helper()", "the outer local 'count'"},
        {"config.legs.length = 2", "'legs.length'"},
        {"table.insert(config.legs, 1)", "'legs[1]'"},
        {"setmetatable(config, {})", "'config.(metatable)'"},
        {"math.pi = 3", "'math.pi'"},
        {"getmetatable('').memo = 3", "memo'"},
        {"words()", "'iterator'"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char script[512];
        (void)snprintf(script, sizeof script,
                       "local count, config, words = 0, {legs = {length = 1}}, ('a b'):gmatch('%%a')\n"
                       "function helper() return 5 end\n"
                       "function on_step()\n  print('once')\n  %s\n  local after = 1\nend",
                       cases[i][0]);
        carom_scene *scene = stage_with(script);
        const char *message = step_error(scene);
        assert_mentions(message, "test.lua:5: a callback sets");
        assert_mentions(message, cases[i][1]);
        assert_string_equal(printed(), "test.lua: once\n");
        carom_scene_destroy(scene);
    }
}

static void state_refuses_what_is_not_plain_data_by_its_path(void **state) {
    (void)state;
    assert_mentions(error_of("state.legs = {{}, {step = print}}"), "test.lua:1: state.legs[2].step is a function");
    assert_mentions(error_of("state.a = setmetatable({}, {})"), "state.a has a metatable");
    assert_mentions(error_of("state.a = {[{}] = 1}"), "state.a has a key");
    assert_mentions(error_of("state = 3"), "must be a table");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(nothing_leads_to_files_processes_or_bytecode),
        desk_test(every_endless_loop_is_stopped_at_its_line),
        desk_test(what_no_budget_could_stop_is_refused),
        desk_test(memory_runs_out_at_a_line_and_cannot_be_caught),
        desk_test(garbage_is_not_held_against_later_steps),
        desk_test(no_address_shows),
        desk_test(tables_are_walked_and_sorted_in_one_order),
        desk_test(the_library_still_does_its_ordinary_work),
        cmocka_unit_test(the_series_agree_with_the_c_library),
        desk_test(memory_outside_state_is_caught_at_its_line),
        desk_test(state_refuses_what_is_not_plain_data_by_its_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
