/* The workshop as a user works it, with no display. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cglm/struct.h>

#include "app/window/workshop/bench.h"
#include "app/window/workshop/handling.h"
#include "app/window/workshop/wording.h"
#include "support/check.h"
#include "window/opening.h"

/* An open-topped box in centimetres with Z up: 100 by 100 by 40 outside, and floor and walls 10 thick. */
#define TRAY CAROM_TEST_FILES "/tray.obj"
#define RANGE CAROM_TEST_FILES "/range.json"

static const double TRAY_VOLUME = 1 * 1 * 0.4 - 0.8 * 0.8 * 0.3; /* m^3 */

static carom_sandbox sandbox;
static carom_workshop workshop;

static int open_range(void **state) {
    (void)state;
    carom_workshop_start(&workshop, &sandbox);
    return open_sandbox(&sandbox, RANGE, (carom_viewport){1000, 700, 1000, 700, 1, false}, NULL) ? 0 : -1;
}

static int close_range(void **state) {
    (void)state;
    carom_workshop_end(&workshop);
    carom_sandbox_close(&sandbox);
    return 0;
}

static void act(carom_intent intent) {
    carom_workshop_update(&workshop, &intent, 0);
}

static void press(carom_action action) {
    act((carom_intent){.presses = {action}, .press_count = 1});
}

static void finish_work(void) {
    carom_workshop_poll(&workshop, true);
    act((carom_intent){.press_count = 0});
}

static void run_seconds(int seconds) {
    while (carom_world_stats(carom_scene_world(workshop.bench.scene)).time < seconds) {
        assert_true(carom_scene_step(workshop.bench.scene, NULL));
    }
}

/* Drops the tray and opens it in the workshop, in metres and the right way up. */
static carom_specimen *bench_tray(void) {
    sandbox.pointer = (vec2s){{100, 650}};
    carom_workshop_drop(&workshop, TRAY);
    press(CAROM_ACTION_WORKSHOP);
    assert_true(workshop.open);
    workshop.specimen->loading = (carom_model_options){.scale = 0.01f, .up = CAROM_UP_Z};
    workshop.specimen->recipe.max_parts = 5;
    carom_workshop_want(&workshop, workshop.specimen, CAROM_TASK_LOAD);
    finish_work();
    return workshop.specimen;
}

static carom_body_info dropped_body(void) {
    carom_body_info info;
    assert_true(carom_body_get(carom_scene_world(sandbox.scene), sandbox.props.list.items[0].body, &info, NULL));
    return info;
}

static vec2s pixel_of(vec3s point) {
    vec2s pixel;
    assert_true(carom_camera_project(&workshop.bench.flight.camera, point, 1000, 700, &pixel));
    return pixel;
}

static void with_no_model_it_stays_closed_and_says_why(void **state) {
    (void)state;
    press(CAROM_ACTION_WORKSHOP);
    assert_false(workshop.open);
    assert_mentions(sandbox.messages.items[0].text, "Drop a model");
}

static void a_dropped_model_gets_a_hollow_collision_model_by_itself(void **state) {
    (void)state;
    carom_workshop_drop(&workshop, TRAY);
    assert_near(carom_shape_mass(dropped_body().shape, 1).mass, 0.4e6, 1e3); /* its box, until then */
    finish_work();
    assert_near(carom_shape_mass(dropped_body().shape, 1).mass / 1e6, TRAY_VOLUME, 0.3 * TRAY_VOLUME);
    assert_false(workshop.open);
}

static void scale_and_up_axis_reach_the_scene_and_outlast_a_reset(void **state) {
    (void)state;
    bench_tray();
    press(CAROM_ACTION_WORKSHOP);
    press(CAROM_ACTION_RESET);
    const carom_body_info body = dropped_body();
    const carom_aabb box = carom_shape_bounds(body.shape, body.pose);
    assert_vec3_near(glms_vec3_sub(box.max, box.min), ((vec3s){{1, 0.4f, 1}}), 0.03);
    assert_near(box.min.y, 0, 0.02);
}

/* How many poured spheres rest inside the tray, below its rim. */
static int spheres_inside(void) {
    const carom_scene *scene = workshop.bench.scene;
    int count = 0;
    carom_drawable drawable;
    for (size_t cursor = 0; carom_scene_next_drawable(scene, &cursor, 1, &drawable);) {
        const vec3s at = drawable.pose.position;
        count += !drawable.model && fabsf(at.x) < 0.4f && fabsf(at.z) < 0.4f && at.y > 0.1f && at.y < 0.4f;
    }
    return count;
}

static void poured_spheres_fill_the_parts_but_not_the_hull(void **state) {
    (void)state;
    carom_specimen *specimen = bench_tray();
    carom_workshop_pour(&workshop);
    assert_true(workshop.bench.running);
    run_seconds(2);
    assert_above(spheres_inside(), 0.8 * CAROM_POURED_SPHERES);
    assert_int_equal(carom_scene_entity_count(sandbox.scene), 4);

    specimen->recipe.method = CAROM_METHOD_VOLUMES;
    carom_workshop_want(&workshop, specimen, CAROM_TASK_FIT);
    finish_work();
    carom_workshop_pour(&workshop);
    run_seconds(2);
    assert_int_equal(spheres_inside(), 0);
}

static void dropped_it_comes_to_rest_on_the_floor(void **state) {
    (void)state;
    const carom_specimen *specimen = bench_tray();
    carom_workshop_let_fall(&workshop);
    const carom_world *world = carom_scene_world(workshop.bench.scene);
    assert_above(carom_shape_bounds(specimen->fitting.shape, carom_body_pose(world, workshop.body)).min.y, 0.2);
    run_seconds(2);
    assert_near(carom_shape_bounds(specimen->fitting.shape, carom_body_pose(world, workshop.body)).min.y, 0, 0.02);
    assert_below(glms_vec3_norm(carom_body_velocity(world, workshop.body)), 0.01);
}

static void every_volume_serves_as_the_collider(void **state) {
    (void)state;
    carom_specimen *specimen = bench_tray();
    const double radius = sqrt(1 + 1 + 0.16) / 2, ball = 4 * GLM_PI / 3 * pow(radius, 3);
    for (carom_volume_type type = 0; type < CAROM_VOLUME_TYPE_COUNT; type++) {
        specimen->recipe = (carom_recipe){.method = CAROM_METHOD_VOLUMES, .volume = type};
        carom_workshop_want(&workshop, specimen, CAROM_TASK_FIT);
        finish_work();
        const double volume = carom_shape_mass(dropped_body().shape, 1).mass;
        if (type == CAROM_VOLUME_CAPSULE) {
            assert_true(volume > 0.5 && volume < 1.001 * ball);
        } else {
            assert_near(volume, type == CAROM_VOLUME_SPHERE ? ball : 0.4, 0.005);
        }
    }
}

static void a_click_selects_a_part_and_edits_can_be_undone(void **state) {
    (void)state;
    const carom_specimen *specimen = bench_tray();
    const size_t count = specimen->fitting.collision->part_count;
    const vec2s rim = pixel_of((vec3s){{0.45f, 0.4f, 0}});
    act((carom_intent){.grabbed = true, .grab_pointer = rim, .pointer = rim});
    assert_in_range(workshop.part, 0, count - 1);
    assert_above(specimen->fitting.collision->parts[workshop.part].center.x + carom_bench_origin(specimen->model).x,
                 0.3);

    const size_t part = workshop.part;
    carom_workshop_replace_part(&workshop, CAROM_SHAPE_SPHERE);
    finish_work();
    assert_above(specimen->fit.worst_overshoot, 0.2);
    carom_workshop_remove_part(&workshop);
    finish_work();
    assert_int_equal(carom_shape_describe(dropped_body().shape).part_count, count - 1);
    assert_above(specimen->fit.worst_gap, 0.1);

    carom_workshop_undo(&workshop);
    assert_int_equal(specimen->fitting.collision->parts[part].type, CAROM_SHAPE_SPHERE);
    carom_workshop_undo(&workshop);
    finish_work();
    assert_below(specimen->fit.worst_gap + specimen->fit.worst_overshoot, 0.05);
}

static void cancelling_keeps_what_there_was_and_the_last_wish_wins(void **state) {
    (void)state;
    carom_specimen *specimen = bench_tray();
    const carom_shape *before = specimen->fitting.shape;
    specimen->recipe.max_parts = 1;
    carom_workshop_want(&workshop, specimen, CAROM_TASK_FIT);
    assert_true(carom_task_start(&workshop.task, CAROM_TASK_FIT, specimen, &workshop.worker));
    carom_workshop_cancel(&workshop);
    finish_work();
    assert_ptr_equal(specimen->fitting.shape, before);
    assert_int_equal(specimen->recipe.max_parts, 5);

    for (uint32_t parts = 4; parts > 0; parts--) {
        specimen->recipe.max_parts = parts;
        carom_workshop_want(&workshop, specimen, CAROM_TASK_FIT);
        carom_workshop_poll(&workshop, false);
    }
    finish_work();
    assert_int_equal(specimen->fitting.collision->part_count, 1);
}

static const char *export_to(const char *path) {
    snprintf(workshop.specimen->destination.path, CAROM_PATH_CAPACITY, "%s", path);
    workshop.bench.messages.count = 0;
    carom_workshop_want(&workshop, workshop.specimen, CAROM_TASK_EXPORT);
    finish_work();
    assert_int_equal(workshop.bench.messages.count, 1);
    return workshop.bench.messages.items[0].text;
}

static void it_exports_the_model_as_it_was_fixed_and_reports_failure(void **state) {
    (void)state;
    carom_specimen *specimen = bench_tray();
    carom_specimen_set_target(specimen, CAROM_EXPORT_UNREAL);
    assert_mentions(specimen->destination.path, "/tray-unreal.fbx");
    strcpy(specimen->destination.path, "my.props/tray.fbx");
    carom_specimen_set_target(specimen, CAROM_EXPORT_GODOT);
    assert_string_equal(specimen->destination.path, "my.props/tray.glb");

    assert_mentions(export_to("no such folder/tray.glb"), "no such folder");
    assert_int_equal(workshop.bench.messages.items[0].severity, CAROM_SEVERITY_ERROR);
    assert_mentions(export_to("workshop tray.glb"), "Wrote");
    const carom_model *model = carom_model_load("workshop tray.glb", NULL, NULL);
    carom_workshop_drop(&workshop, "workshop tray.glb");
    remove("workshop tray.glb");
    finish_work();
    assert_int_equal(workshop.specimen->fitting.recipe.method, CAROM_METHOD_FILE);
    assert_int_equal(workshop.specimen->fitting.collision->part_count, 5);
    assert_non_null(model);
    assert_vec3_near(glms_vec3_sub(model->aabb.max, model->aabb.min), ((vec3s){{1, 0.4f, 1}}), 0.02);
    carom_model_release(model);
}

static void dragging_one_model_out_of_another_ends_their_touching(void **state) {
    (void)state;
    const carom_model *model = bench_tray()->model;
    carom_workshop_turn_to(&workshop, CAROM_PAGE_CROSS);
    workshop.crossing.offset = (vec3s){{0.3f, 0.1f, 0.2f}};
    workshop.crossing.turn = workshop.crossing.tilt = 0;
    finish_work();
    assert_above((double)workshop.crossing.found->pair_count, 0);
    assert_int_equal(workshop.crossing.found->brute_force_tests, model->triangle_count * model->triangle_count);

    const vec3s shift = glms_vec3_scale(workshop.crossing.offset, model->sphere.radius);
    const vec2s rim = pixel_of(glms_vec3_add(shift, (vec3s){{0.45f, 0.4f, 0}}));
    act((carom_intent){.grabbed = true, .grab_pointer = rim, .pointer = {{rim.x, rim.y - 400}}});
    assert_int_equal(workshop.crossing.found->pair_count, 0);
}

static void orbiting_keeps_the_model_where_it_is_in_the_picture(void **state) {
    (void)state;
    bench_tray();
    const vec3s middle = {{0, 0.2f, 0}}, eye = workshop.bench.flight.camera.position;
    const vec2s before = pixel_of(middle);
    assert_near(before.x, (1000 - CAROM_WORKSHOP_PANEL_WIDTH) / 2.0, 40);
    act((carom_intent){.grabbed = true, .grab_pointer = {{50, 50}}, .pointer = {{200, 90}}});
    assert_above(glms_vec3_distance(workshop.bench.flight.camera.position, eye), 1);
    assert_below(glms_vec2_distance(pixel_of(middle), before), 0.1);
}

static void quantities_read_in_the_unit_that_suits_them(void **state) {
    (void)state;
    assert_string_equal(carom_length_phrase(0.00125).text, "1.25 mm");
    assert_string_equal(carom_length_phrase(0.99999).text, "1 m");
    assert_string_equal(carom_size_phrase((vec3s){{0.12f, 0.085f, 0}}).text, "12 × 8.5 × 0 cm");
    assert_string_equal(carom_volume_phrase(3.5e-4).text, "350 cm³");
    assert_string_equal(carom_volume_phrase(25000).text, "25000 m³");
    assert_string_equal(carom_count_phrase(1234567).text, "1,234,567");
    assert_string_equal(carom_count_phrase(999).text, "999");
}

#define range_test(name) cmocka_unit_test_setup_teardown(name, open_range, close_range)

int main(void) {
    const struct CMUnitTest tests[] = {
        range_test(with_no_model_it_stays_closed_and_says_why),
        range_test(a_dropped_model_gets_a_hollow_collision_model_by_itself),
        range_test(scale_and_up_axis_reach_the_scene_and_outlast_a_reset),
        range_test(poured_spheres_fill_the_parts_but_not_the_hull),
        range_test(dropped_it_comes_to_rest_on_the_floor),
        range_test(every_volume_serves_as_the_collider),
        range_test(a_click_selects_a_part_and_edits_can_be_undone),
        range_test(cancelling_keeps_what_there_was_and_the_last_wish_wins),
        range_test(it_exports_the_model_as_it_was_fixed_and_reports_failure),
        range_test(dragging_one_model_out_of_another_ends_their_touching),
        range_test(orbiting_keeps_the_model_where_it_is_in_the_picture),
        cmocka_unit_test(quantities_read_in_the_unit_that_suits_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
