#include <stdio.h>

#include "scene/script/stage.h"

static void vectors_and_rotations_follow_geometry(void **state) {
    (void)state;
    assert_runs("local x, y, z = vector(1, 0, 0), vector(0, 1, 0), vector{0, 0, 1}\n"
                "assert(x:cross(y) == z and (3 * x + y * 4):length() == 5 and (x - {0, 1, 0}):dot(-y) == 1)\n"
                "assert(vector():unit() == vector() and x:lerp(y, 0.5) == (x + y) / 2 and z[3] == z.z)\n"
                "local quarter = rotation(y, math.pi / 2)\n"
                "assert((quarter * x):distance(-z) < 1e-15 and (quarter:inverse() * x):distance(z) < 1e-15)\n"
                "assert((rotation(x, math.pi / 2) * quarter * x):distance(y) < 1e-15)\n"
                "assert(math.abs((quarter * quarter):angle() - math.pi) < 1e-15 and quarter:axis() == y)\n"
                "assert(tostring(-x) == 'vector(-1, 0, 0)')");
    assert_mentions(error_of("scene.find('ball').position.y = 2"), "test.lua:2: a vector cannot be changed");
}

static void fields_of_any_kind_are_read_and_set(void **state) {
    (void)state;
    assert_runs("local ball, cord, hinge = scene.find('ball'), scene.find('cord'), scene.all('joint')[1]\n"
                "assert(ball.kind == 'body' and ball.mass == 2 and ball.position == vector(0, 5, 0))\n"
                "assert(ball.shape.radius == 0.5 and ball.type == 'dynamic' and hinge.b == scene.find('door'))\n"
                "assert(cord.length == 1 and cord.a.pinned and scene.find('cord', 'body') == nil)\n"
                "ball.mass, ball.velocity, ball.type, cord.length = 4, {1, 2, 3}, 'kinematic', 2\n"
                "assert(ball.mass == 4 and ball.velocity.y == 2 and ball.type == 'kinematic' and cord.length == 2)\n"
                "hinge.motor.speed = 3 assert(hinge.motor.speed == 3)\n"
                "hinge.motor = {speed = 4} assert(hinge.motor.speed == 4 and hinge.motor.max_torque == 100)\n"
                "scene.world.gravity = {0, -1, 0} assert(scene.world.gravity.y == -1 and scene.steps == 0)");
}

static void mistakes_name_their_line_and_cause(void **state) {
    (void)state;
    assert_mentions(error_of("scene.find('ball').mas = 1"),
                    "test.lua:2: this body has no field 'mas'; did you mean 'mass'");
    assert_mentions(error_of("scene.find('ball').mass = -1"), "above 0");
    assert_mentions(error_of("scene.find('ball').position = vector(0 / 0, 0, 0)"), "test.lua:2:");
    assert_mentions(error_of("scene.find('ball'):add_force{1e300, 0, 0}"), "finite");
    assert_mentions(error_of("scene.find('cord').force = 1"), "test.lua:2:");
    assert_mentions(error_of("local b = scene.find('ball') b:remove() b:remove()\nb.mass = 1"),
                    "test.lua:3: this body has been removed");
    assert_mentions(error_of("scene.spawn('stick', {a = 'bob', b = 'nobody'})"), "b names 'nobody'");
    assert_mentions(error_of("scene.spawn('stick', {a = 'bob', b = 'bob'})"), "test.lua:2:");
    assert_mentions(error_of("scene.spawn('particle', {name = 'bob'})"), "bob");
    assert_mentions(error_of("\nx = = 1"), "test.lua:3: unexpected symbol");

    carom_scene *scene = stage_with("\nlocal ball = scene.find('ball')");
    assert_mentions(step_error(scene), "test.lua:2: the scene can be used only from a callback");
    carom_scene_destroy(scene);

    scene = stage_with("function on_colision() end");
    take_steps(scene, 1);
    assert_mentions(printed(), "did you mean 'on_collision'");
    carom_scene_destroy(scene);
}

static void forces_and_impulses_obey_newton(void **state) {
    (void)state;
    carom_scene *scene = stage_with("function on_start()\n"
                                    "  scene.world.gravity = vector()\n"
                                    "  scene.find('ball'):add_impulse({0, 0, 1}, {0.5, 5, 0})\n"
                                    "  scene.spawn('particle', {name = 'mote', mass = 4, position = {9, 9, 9}})\n"
                                    "end\n"
                                    "function on_step()\n"
                                    "  scene.find('ball'):add_force{6, 0, 0}\n"
                                    "  scene.find('mote'):add_force{0, 2, 0}\n"
                                    "end");
    take_steps(scene, 60);
    assert_vec3_near(field_of(scene, "ball", "velocity").vector, ((vec3s){{3, 0, 0.5f}}), 1e-3);
    assert_near(field_of(scene, "ball", "angular_velocity").vector.y, -0.5 / (0.4 * 2 * 0.25), 1e-3);
    assert_near(field_of(scene, "mote", "velocity").vector.y, 0.5, 5e-3);
    carom_scene_destroy(scene);
}

static void a_bomb_throws_what_is_near(void **state) {
    (void)state;
    carom_scene *scene = stage_with("function on_start() scene.explode({-1, 5, 0}, {radius = 3}) end");
    take_steps(scene, 2);
    assert_above(field_of(scene, "ball", "velocity").vector.x, 1);
    assert_near(field_of(scene, "bob", "velocity").vector.x, 0, 1e-6);
    carom_scene_destroy(scene);
}

static void rays_find_bodies_and_structures(void **state) {
    (void)state;
    assert_runs("local hit = scene.cast_ray({0, 10, 0}, {0, -10, 0})\n"
                "assert(hit.thing.name == 'ball' and math.abs(hit.distance - 4.5) < 1e-3 and hit.normal.y > 0.999)\n"
                "assert(scene.cast_ray({0, 10, 0}, {0, -10, 0}, {ignore = hit.thing}).thing.name == 'floor')\n"
                "hit = scene.cast_ray({4, 4.3, 0}, {6, 4.3, 0})\n"
                "assert(hit.thing.name == 'cord' and hit.particle.name == 'bob')\n"
                "assert(scene.cast_ray({4, 4.3, 0}, {6, 4.3, 0}, {structures = false}) == nil)");
}

static void a_ray_of_no_length_misses_outside_and_starts_inside(void **state) {
    (void)state;
    assert_runs("local from = vector(2, 1, 0)\n"
                "local ends = {from, from + {0, 0, 1e-20}}\n"
                "for _, to in ipairs(ends) do assert(scene.cast_ray(from, to) == nil) end\n"
                "scene.spawn('body', {shape = {type = 'box', size = {1, 1, 1}}, position = from})\n"
                "for _, to in ipairs(ends) do\n"
                "  local hit = scene.cast_ray(from, to)\n"
                "  assert(hit.started_inside and hit.fraction == 0 and math.abs(hit.normal:length() - 1) < 1e-6)\n"
                "end");
}

static void a_fall_is_heard_at_the_speed_that_gravity_gives(void **state) {
    (void)state;
    carom_scene *scene = stage_with("function on_collision(a, b, hit)\n"
                                    "  local down = a.name == 'ball' and -1 or 1\n"
                                    "  assert(math.abs(hit.speed - math.sqrt(2 * 9.81 * 4.5)) < 0.3)\n"
                                    "  assert(hit.normal.y * down > 0.99 and math.abs(hit.point.y) < 0.2)\n"
                                    "  print('hit')\n"
                                    "end");
    take_steps(scene, 70);
    assert_string_equal(printed(), "test.lua: hit\n");
    carom_scene_destroy(scene);
}

static void broken_sticks_and_joints_and_structure_hits_are_heard(void **state) {
    (void)state;
    carom_scene *scene = stage_with("function on_start()\n"
                                    "  scene.find('cord').break_force = 5\n"
                                    "  scene.spawn('joint', {type = 'ball', a = 'floor', b = 'ball',\n"
                                    "                        anchor = {0, 6, 0}, break_force = 5})\n"
                                    "end\n"
                                    "function on_break(thing) print(thing.kind, thing.broken) end\n"
                                    "function on_collision(a, b, hit) print(hit.particle_a, b) end");
    take_steps(scene, 70);
    assert_mentions(printed(), "stick true");
    assert_mentions(printed(), "joint true");
    assert_mentions(printed(), "particle \"bob\" body \"floor\"");
    carom_scene_destroy(scene);
}

static void boxes_fall_when_their_shelf_is_deleted_moved_or_shrunk(void **state) {
    (void)state;
    static const char *const changes[] = {"shelf:remove()", "shelf.position = {10, 2, 10}",
                                          "shelf.shape = {type = 'box', size = {0.1, 0.2, 0.1}}"};
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        char script[1024];
        (void)snprintf(script, sizeof script,
                       "function on_start()\n"
                       "  scene.spawn('body', {name = 'shelf', type = 'static', position = {0, 2, 10},\n"
                       "                       shape = {type = 'box', size = {8, 0.2, 1}}})\n"
                       "  for i = 1, 3 do\n"
                       "    state[i] = scene.spawn('body', {position = {i, 2.35, 10},\n"
                       "                                    shape = {type = 'box', size = {0.5, 0.5, 0.5}}})\n"
                       "  end\n"
                       "end\n"
                       "function on_step()\n"
                       "  local shelf = scene.find('shelf')\n"
                       "  for _, box in ipairs(state) do\n"
                       "    if scene.steps == 100 then assert(box.asleep) end\n"
                       "    if scene.steps == 101 then assert(box.velocity.y < -0.15) print('falls') end\n"
                       "  end\n"
                       "  if scene.steps == 100 then %s end\n"
                       "end",
                       changes[i]);
        carom_scene *scene = stage_with(script);
        take_steps(scene, 102);
        assert_string_equal(printed(), "test.lua: falls\ntest.lua: falls\ntest.lua: falls\n");
        carom_scene_destroy(scene);
    }
}

static void each_placed_structure_has_its_own_labels_state_and_events(void **state) {
    (void)state;
    put_file("drop.lua", "function on_start() state.own = scene.find('drop') end\n"
                         "function on_collision(a, b)\n"
                         "  assert(a == state.own and #scene.all('particle', scene.scope) == 1)\n"
                         "  print(scene.scope, b.name)\n"
                         "end");
    put_json("drop.json", "{'format': 'carom-structure', 'version': 1, 'particles': [{'name': 'drop'}],"
                          " 'scripts': ['drop.lua']}");
    carom_scene *scene = stage_with("function on_start() end");
    const carom_structure_desc high = {"high", .pose.position = {{8, 2, 0}}},
                               low = {"low", .pose.position = {{9, 1, 0}}};
    assert_int_not_equal(carom_scene_place_structure(scene, "drop.json", &high, NULL).kind, CAROM_KIND_NONE);
    assert_int_not_equal(carom_scene_place_structure(scene, "drop.json", &low, NULL).kind, CAROM_KIND_NONE);
    take_steps(scene, 50);
    assert_string_equal(printed(), "drop.lua: low floor\ndrop.lua: high floor\n");
    carom_scene_destroy(scene);
}

static void vectors_and_things_join_text(void **state) {
    (void)state;
    assert_runs("assert(scene.find('ball') .. ' at ' .. vector(1, 2, 3) == 'body \"ball\" at vector(1, 2, 3)')");
}

static void a_spring_is_warned_of_if_it_is_stiffer_than_a_step_can_follow(void **state) {
    (void)state;
    assert_runs("scene.spawn('force', {type = 'spring', a = 'ball', stiffness = 7000})");
    assert_string_equal(printed(), "");
    assert_runs("scene.spawn('force', {type = 'spring', a = 'ball', stiffness = 7400})");
    assert_mentions(printed(), "acts as one of 7200 N/m"); /* 2 kg, over the square of 1/60 s */
}

static void a_newcomers_slips_are_named(void **state) {
    (void)state;
    assert_mentions(error_of("scene.find('ball').add_force(vector())"), "with a colon");

    carom_scene *scene = stage_with("local state = {n = 0}\nfunction on_step() state.n = 1 end");
    assert_mentions(step_error(scene), "without 'local'");
    carom_scene_destroy(scene);

    scene = stage_with("local function on_step() end");
    take_steps(scene, 1);
    assert_mentions(printed(), "test.lua: it does nothing");
    carom_scene_destroy(scene);

    put_json("scene.json",
             "{'format': 'carom-scene', 'version': 1, 'structures': [{'name': 'cart', 'builder': 'box'}],"
             " 'scripts': [{'file': 'test.lua', 'scope': 'cart'}, {'file': 'test.lua', 'scope': 'crat'}]}");
    carom_scene_destroy(stage_load(1));
    assert_string_equal(printed(), "test.lua: nothing is in its scope \"crat\", so it hears of no events\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(vectors_and_rotations_follow_geometry),
        desk_test(fields_of_any_kind_are_read_and_set),
        desk_test(mistakes_name_their_line_and_cause),
        desk_test(forces_and_impulses_obey_newton),
        desk_test(a_bomb_throws_what_is_near),
        desk_test(rays_find_bodies_and_structures),
        desk_test(a_ray_of_no_length_misses_outside_and_starts_inside),
        desk_test(a_fall_is_heard_at_the_speed_that_gravity_gives),
        desk_test(broken_sticks_and_joints_and_structure_hits_are_heard),
        desk_test(boxes_fall_when_their_shelf_is_deleted_moved_or_shrunk),
        desk_test(each_placed_structure_has_its_own_labels_state_and_events),
        desk_test(vectors_and_things_join_text),
        desk_test(a_spring_is_warned_of_if_it_is_stiffer_than_a_step_can_follow),
        desk_test(a_newcomers_slips_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
