/* Each scene in assets/ does what it is there to show. */
#include <glob.h>
#include <stdio.h>
#include <string.h>

#include <cglm/struct.h>

#include <carom/character.h>
#include <carom/scene.h>
#include <carom/thing.h>
#include <carom/vehicle.h>

#include "support/check.h"

static void fail_on_warning(const char *message, void *user) {
    (void)user;
    fail_msg("%s", message);
}

static carom_scene *load_path(const char *path) {
    carom_error error;
    carom_scene *scene = carom_scene_load(path, &(carom_scene_desc){.threads = 1, .warn = fail_on_warning}, &error);
    if (!scene) fail_msg("%s", error.message);
    return scene;
}

static carom_scene *load(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.json", CAROM_TEST_ASSETS, name);
    return load_path(path);
}

static void step(carom_scene *scene) {
    carom_error error;
    if (!carom_scene_step(scene, &error)) fail_msg("%s", error.message);
}

static void run_seconds(carom_scene *scene, float seconds) {
    for (long steps = lroundf(seconds * 60); steps > 0; steps--) {
        step(scene);
    }
}

typedef struct group {
    carom_body_info bodies[80];
    size_t count;
} group;

/* The bodies whose names begin with `prefix`, in file order. */
static group bodies_named(const carom_scene *scene, const char *prefix) {
    group found = {.count = 0};
    carom_entity_info entity;
    for (carom_body body = carom_scene_next_entity(scene, (carom_body){0});
         carom_scene_get_entity(scene, body, &entity, NULL); body = carom_scene_next_entity(scene, body)) {
        if (strncmp(entity.body.name, prefix, strlen(prefix)) != 0) continue;
        assert_true(found.count < sizeof found.bodies / sizeof *found.bodies);
        found.bodies[found.count++] = entity.body;
    }
    assert_true(found.count > 0);
    return found;
}

static carom_body_info named(const carom_scene *scene, const char *name) {
    return bodies_named(scene, name).bodies[0];
}

static size_t count_moved(const group *before, const group *after, float distance) {
    size_t moved = 0;
    for (size_t i = 0; i < before->count; i++) {
        moved += glms_vec3_distance(before->bodies[i].center, after->bodies[i].center) > distance;
    }
    return moved;
}

static void assert_joints_hold(const carom_scene *scene, float gap) {
    const carom_world *world = carom_scene_world(scene);
    carom_joint_info info;
    for (carom_joint joint = carom_joint_next(world, (carom_joint){0}); carom_joint_get(world, joint, &info, NULL);
         joint = carom_joint_next(world, joint)) {
        assert_vec3_near(info.anchor, info.anchor_b, gap);
    }
}

static void every_scene_loads_cleanly_and_has_a_camera(void **state) {
    (void)state;
    glob_t files;
    assert_int_equal(glob(CAROM_TEST_ASSETS "/*.json", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        carom_scene *scene = load_path(files.gl_pathv[i]);
        assert_non_null(carom_scene_viewpoint(scene));
        step(scene);
        carom_scene_destroy(scene);
    }
    globfree(&files);
}

static void demo_spheres_fly_and_stay_within_the_walls_while_the_crates_stand(void **state) {
    (void)state;
    carom_scene *scene = load("demo");
    const group before = bodies_named(scene, "");
    const vec3s red = named(scene, "red sphere").center, blue = named(scene, "blue sphere").center;
    run_seconds(scene, 1);
    const float rise = 15 - 9.81f / 2;
    assert_vec3_near(named(scene, "red sphere").center, glms_vec3_add(red, (vec3s){{10, rise, 0}}), 0.1);
    assert_vec3_near(named(scene, "blue sphere").center, glms_vec3_add(blue, (vec3s){{-10, rise, 0}}), 0.1);

    run_seconds(scene, 2.5f);
    const group after = bodies_named(scene, "");
    assert_int_equal(count_moved(&before, &after, 0.02f), 2);
    assert_below(named(scene, "red sphere").center.x, 20);
    assert_above(named(scene, "blue sphere").center.x, -20);
    carom_scene_destroy(scene);
}

static float distance_to_nearest(const group *others, vec3s point) {
    float nearest = INFINITY;
    for (size_t i = 0; i < others->count; i++) {
        const float distance = glms_vec3_distance(others->bodies[i].center, point);
        if (distance > 0) nearest = fminf(nearest, distance);
    }
    return nearest;
}

static void unlike_magnets_cling_and_like_ones_keep_apart(void **state) {
    (void)state;
    carom_scene *scene = load("magnets");
    run_seconds(scene, 20);
    const group positive = bodies_named(scene, "positive"), negative = bodies_named(scene, "negative");
    size_t clinging = 0;
    for (size_t i = 0; i < positive.count; i++) {
        clinging += distance_to_nearest(&negative, positive.bodies[i].center) < 0.51f;
        assert_above(distance_to_nearest(&positive, positive.bodies[i].center), 0.55);
    }
    assert_true(clinging >= positive.count - 2);
    carom_scene_destroy(scene);
}

static float orbital_energy(const carom_scene *scene) {
    const carom_world *world = carom_scene_world(scene);
    const carom_attractor *star = carom_force_parameters(world, carom_force_next(world, (carom_force){0}));
    const carom_body_info planet = named(scene, "planet");
    return glms_vec3_norm2(planet.velocity) / 2 - star->strength / glms_vec3_distance(planet.center, star->position);
}

/* The largest change in energy over three orbits, as a share of the binding energy. */
static float energy_error(const char *name) {
    carom_scene *scene = load(name);
    const float start = orbital_energy(scene);
    float worst = 0;
    for (int i = 0; i < 18 * 60; i++) {
        step(scene);
        worst = fmaxf(worst, fabsf(orbital_energy(scene) / start - 1));
    }
    carom_scene_destroy(scene);
    return worst;
}

static void orbits_keep_their_energy_by_the_order_of_their_integrators(void **state) {
    (void)state;
    const float symplectic = energy_error("orbit-semi-implicit-euler"), verlet = energy_error("orbit-verlet");
    assert_above(energy_error("orbit-explicit-euler"), 0.3);
    assert_below(symplectic, 0.03);
    assert_below(verlet, symplectic / 5);
    assert_below(energy_error("orbit-rk4"), verlet / 5);

    carom_scene *scene = load("orbit-rk4");
    const vec3s start = named(scene, "planet").center;
    run_seconds(scene, 6); /* one period, by Kepler's third law */
    assert_vec3_near(named(scene, "planet").center, start, 0.005);
    carom_scene_destroy(scene);
}

static void the_cradle_passes_the_swing_to_the_last_ball_and_back(void **state) {
    (void)state;
    carom_scene *scene = load("cradle");
    const group start = bodies_named(scene, "ball");
    const float rest = start.bodies[2].center.y, lift = start.bodies[0].center.y - rest;
    run_seconds(scene, 0.6f); /* a quarter of the period */
    float highest[5] = {0};
    for (int i = 0; i < 2 * 60; i++) {
        step(scene);
        const group balls = bodies_named(scene, "ball");
        for (size_t ball = 0; ball < 5; ball++) {
            highest[ball] = fmaxf(highest[ball], balls.bodies[ball].center.y - rest);
        }
    }
    assert_near(highest[4], lift, 0.05 * lift);
    assert_near(highest[0], lift, 0.08 * lift);
    assert_below(highest[1] + highest[2] + highest[3], 0.02 * lift);
    carom_scene_destroy(scene);
}

static void the_break_scatters_the_rack_and_the_balls_come_to_rest(void **state) {
    (void)state;
    carom_scene *scene = load("billiards");
    const group rack = bodies_named(scene, "ball");
    run_seconds(scene, 15);
    const group balls = bodies_named(scene, "ball");
    assert_true(count_moved(&rack, &balls, 0.1f) >= 10);
    size_t resting_on_table = 0;
    for (size_t i = 0; i < balls.count; i++) {
        resting_on_table +=
            balls.bodies[i].asleep && fabsf(balls.bodies[i].center.y - rack.bodies[i].center.y) < 0.002f;
    }
    assert_true(resting_on_table >= 10);
    carom_scene_destroy(scene);
}

static bool standing(const carom_body_info *domino) {
    return glms_quat_rotatev(domino->pose.rotation, (vec3s){{0, 1, 0}}).y > 0.7f;
}

static void dominoes_fall_one_after_another_to_the_last(void **state) {
    (void)state;
    carom_scene *scene = load("dominoes");
    for (int second = 1; second <= 15; second++) {
        run_seconds(scene, 1);
        const group dominoes = bodies_named(scene, "domino");
        for (size_t i = 1; i < dominoes.count; i++) {
            assert_true(standing(&dominoes.bodies[i]) || !standing(&dominoes.bodies[i - 1]));
        }
        if (second == 2) assert_true(standing(&dominoes.bodies[dominoes.count - 1]));
        if (second == 15) assert_false(standing(&dominoes.bodies[dominoes.count - 1]));
    }
    carom_scene_destroy(scene);
}

static void the_wrecking_ball_breaks_the_wall_and_its_chain_holds(void **state) {
    (void)state;
    carom_scene *scene = load("wrecking-ball");
    const group wall = bodies_named(scene, "brick");
    const float start_height = named(scene, "ball").center.y;
    for (int i = 1; i <= 15 * 60; i++) {
        step(scene);
        assert_joints_hold(scene, 0.01f);

        /* The chain adds no energy, swing after swing. */
        const carom_body_info ball = named(scene, "ball");
        assert_below(ball.center.y + glms_vec3_norm2(ball.velocity) / (2 * 9.81f), start_height + 0.05f);

        const group bricks = bodies_named(scene, "brick");
        if (i == 60) assert_int_equal(count_moved(&wall, &bricks, 0.02f), 0);
        if (i == 4 * 60) assert_true(count_moved(&wall, &bricks, 1) > wall.count / 3);
    }
    carom_scene_destroy(scene);
}

static void the_ragdoll_falls_downstairs_in_one_piece(void **state) {
    (void)state;
    carom_scene *scene = load("ragdoll");
    const float height = named(scene, "pelvis").center.y;
    for (int i = 0; i < 10 * 60; i++) {
        step(scene);
        assert_joints_hold(scene, 0.02f);
    }
    const carom_body_info pelvis = named(scene, "pelvis");
    assert_true(pelvis.center.y > 0 && pelvis.center.y < height - 2);
    assert_below(glms_vec3_norm(pelvis.velocity), 0.05);
    carom_scene_destroy(scene);
}

static void only_the_plate_on_its_middle_axis_turns_over(void **state) {
    (void)state;
    carom_scene *scene = load("tumbling-plate");
    const char *const names[] = {"long axis", "middle axis", "short axis"};
    float least_alignment[] = {1, 1, 1};
    for (int i = 0; i < 6 * 60; i++) {
        step(scene);
        for (int axis = 0; axis < 3; axis++) {
            const mat3s axes = glms_quat_mat3(named(scene, names[axis]).pose.rotation);
            least_alignment[axis] = fminf(least_alignment[axis], axes.raw[axis][axis]);
        }
    }
    assert_above(least_alignment[0], 0.99);
    assert_below(least_alignment[1], -0.99);
    assert_above(least_alignment[2], 0.99);
    carom_scene_destroy(scene);
}

static void the_vortex_lifts_the_crates_and_keeps_them(void **state) {
    (void)state;
    carom_scene *scene = load("vortex");
    run_seconds(scene, 10);
    const group crates = bodies_named(scene, "crate");
    size_t aloft = 0;
    for (size_t i = 0; i < crates.count; i++) {
        assert_below(hypotf(crates.bodies[i].center.x, crates.bodies[i].center.z), 9);
        aloft += crates.bodies[i].center.y > 2;
    }
    assert_true(aloft > 3 * crates.count / 4);
    carom_scene_destroy(scene);
}

static void the_rafts_lie_level_and_only_the_stone_sinks(void **state) {
    (void)state;
    carom_scene *scene = load("raft");
    run_seconds(scene, 10);
    assert_above(glms_quat_mat3(named(scene, "tilted raft").pose.rotation).raw[1][1], 0.999);
    const group cargo = bodies_named(scene, "crate");
    for (size_t i = 0; i < cargo.count; i++) {
        assert_above(cargo.bodies[i].center.y, 0.4);
    }
    assert_near(named(scene, "beach ball").center.y, 0.33, 0.02);
    assert_near(named(scene, "stone").center.y, -2.2, 0.01);
    carom_scene_destroy(scene);
}

static size_t count_broken_sticks(const carom_scene *scene) {
    const carom_world *world = carom_scene_world(scene);
    size_t count = 0;
    carom_stick_info info;
    for (carom_stick stick = carom_stick_next(world, (carom_stick){0}); carom_stick_get(world, stick, &info, NULL);
         stick = carom_stick_next(world, stick)) {
        count += info.desc.broken;
    }
    return count;
}

static void the_bridge_bears_the_log_and_breaks_under_the_roller(void **state) {
    (void)state;
    carom_scene *scene = load("breaking-bridge");
    run_seconds(scene, 2.3f);
    assert_above(named(scene, "log").center.x, -2);
    assert_int_equal(count_broken_sticks(scene), 0);
    run_seconds(scene, 3);
    assert_true(count_broken_sticks(scene) > 0);
    assert_below(named(scene, "iron roller").center.y, 4);
    carom_scene_destroy(scene);
}

static void the_floating_bridge_carries_the_roller_across(void **state) {
    (void)state;
    carom_scene *scene = load("floating-bridge");
    const float height = named(scene, "roller").center.y;
    run_seconds(scene, 8);
    assert_above(named(scene, "roller").center.x, 8);
    assert_near(named(scene, "roller").center.y, height, 0.3);
    carom_scene_destroy(scene);
}

/* Without its rollers. Its road runs along X, from -9 to 9 at most. */
static carom_scene *load_clear_bridge(const char *name) {
    static const char *const rollers[] = {"log", "roller", "iron roller"};
    carom_scene *scene = load(name);
    for (size_t i = 0; i < sizeof rollers / sizeof *rollers; i++) {
        carom_thing_remove(scene, carom_thing_find(scene, CAROM_KIND_BODY, rollers[i]), NULL);
    }
    return scene;
}

/* The walker follows the car, and heads askew, so that only the railing keeps it on. */
static void cross_by_car_and_on_foot(const char *bridge) {
    carom_scene *scene = load_clear_bridge(bridge);
    carom_world *world = carom_scene_world(scene);
    const carom_body car = carom_vehicle_next(world, (carom_body){0});
    const carom_body walker = carom_character_next(world, (carom_body){0});
    carom_character_info feet;
    assert_true(carom_character_get(world, walker, &feet, NULL));
    const float road = feet.position.y;
    for (int steps = 0; steps < 900 && feet.position.x < 10; steps++) {
        const float ahead = carom_body_pose(world, car).position.x;
        const carom_controls controls = {.throttle = ahead < -5 ? 0.7f : 0, .brake = ahead > 13};
        const vec3s walk = feet.position.z < -1 ? (vec3s){{0, 0, 5}} : (vec3s){{5, 0, 1}};
        assert_true(carom_vehicle_set_controls(world, car, controls, NULL));
        assert_true(ahead < -8 || carom_character_set_walk(world, walker, walk, NULL));
        step(scene);
        assert_true(carom_character_get(world, walker, &feet, NULL));
        assert_near(feet.position.y, road, 0.5);
    }
    assert_above(carom_body_pose(world, car).position.x, 13);
    assert_near(carom_body_pose(world, car).position.y, road + 0.6f, 0.1);
    assert_above(feet.position.x, 9);
    assert_int_equal(count_broken_sticks(scene), 0);
    carom_scene_destroy(scene);
}

static void both_bridges_can_be_crossed_by_car_and_on_foot(void **state) {
    (void)state;
    cross_by_car_and_on_foot("breaking-bridge");
    cross_by_car_and_on_foot("floating-bridge");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_loads_cleanly_and_has_a_camera),
        cmocka_unit_test(demo_spheres_fly_and_stay_within_the_walls_while_the_crates_stand),
        cmocka_unit_test(unlike_magnets_cling_and_like_ones_keep_apart),
        cmocka_unit_test(orbits_keep_their_energy_by_the_order_of_their_integrators),
        cmocka_unit_test(the_bridge_bears_the_log_and_breaks_under_the_roller),
        cmocka_unit_test(the_floating_bridge_carries_the_roller_across),
        cmocka_unit_test(both_bridges_can_be_crossed_by_car_and_on_foot),
        cmocka_unit_test(the_cradle_passes_the_swing_to_the_last_ball_and_back),
        cmocka_unit_test(the_break_scatters_the_rack_and_the_balls_come_to_rest),
        cmocka_unit_test(dominoes_fall_one_after_another_to_the_last),
        cmocka_unit_test(the_wrecking_ball_breaks_the_wall_and_its_chain_holds),
        cmocka_unit_test(the_ragdoll_falls_downstairs_in_one_piece),
        cmocka_unit_test(only_the_plate_on_its_middle_axis_turns_over),
        cmocka_unit_test(the_vortex_lifts_the_crates_and_keeps_them),
        cmocka_unit_test(the_rafts_lie_level_and_only_the_stone_sinks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
