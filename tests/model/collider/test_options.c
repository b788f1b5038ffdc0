/* Budgets, guarantees, edits and measurements. */
#include <cglm/struct/vec3.h>

#include "model/collider/workbench.h"

static void budgets_hold(void **state) {
    workbench *bench = *state;
    add_torus(bench, 1, 0.3f);
    const carom_decompose_options budgets[] = {{.max_parts = 1, .max_vertices = 4},
                                               {.max_parts = 5, .max_vertices = 9}};
    for (int i = 0; i < 2; i++) {
        const carom_collision_model *collision = decompose(bench, budgets[i]);
        assert_int_equal(collision->part_count, budgets[i].max_parts);
        for (size_t k = 0; k < collision->part_count; k++) {
            assert_in_range(collision->parts[k].vertex_count, 4, budgets[i].max_vertices);
        }
    }
}

static void a_loose_tolerance_takes_fewer_parts_and_is_met(void **state) {
    workbench *bench = *state;
    add_torus(bench, 1, 0.3f);
    const carom_collision_model *collision = decompose(bench, (carom_decompose_options){.tolerance = 0.03f});
    const carom_collision_fit fit = fit_of(bench, collision);
    assert_in_range(collision->part_count, 3, 9);
    assert_below(fit.mean_gap + fit.mean_overshoot, 0.03);
}

static void enclosing_parts_hold_every_point(void **state) {
    workbench *bench = *state;
    add_mug(bench);
    const carom_collision_model *collision =
        decompose(bench, (carom_decompose_options){.max_parts = 10, .max_vertices = 16, .enclose = true});
    random_source random = {9};
    for (size_t i = 0; i < 10 * bench->count; i++) {
        const vec3s *triangle = &bench->positions[i % bench->count / 3 * 3];
        const vec3s on_edge = glms_vec3_lerp(triangle[1], triangle[2], random_between(&random, 0, 1));
        assert_true(covers(collision, bench->positions[i % bench->count]));
        assert_true(covers(collision, glms_vec3_lerp(triangle[0], on_edge, random_between(&random, 0, 1))));
    }
    for (size_t i = 0; i < collision->part_count; i++) {
        assert_in_range(collision->parts[i].vertex_count, 4, 16);
    }
    assert_false(covers(collision, v3(0, 0.06f, 0)));
}

static void the_same_model_gives_the_same_bits(void **state) {
    workbench *bench = *state;
    add_torus(bench, 1, 0.3f);
    const carom_decompose_options options = {.max_parts = 3};
    const carom_collision_model *first = decompose(bench, options);
    const carom_collision_model *second = keep(bench, carom_collision_model_copy(decompose(bench, options), NULL));
    assert_int_equal(first->part_count, second->part_count);
    for (size_t i = 0; i < first->part_count; i++) {
        const carom_collision_part *a = &first->parts[i], *b = &second->parts[i];
        assert_int_equal(a->vertex_count, b->vertex_count);
        assert_memory_equal(a->vertices, b->vertices, a->vertex_count * sizeof(vec3s));
        assert_memory_equal(a->triangles, b->triangles, 3 * a->triangle_count * sizeof(uint32_t));
    }
}

typedef struct watcher {
    float latest, stop_at;
} watcher;

static bool watch(float share, void *user) {
    watcher *seen = user;
    assert_true(share >= seen->latest && seen->latest < seen->stop_at);
    seen->latest = share;
    return share < seen->stop_at;
}

static void progress_rises_and_can_cancel(void **state) {
    workbench *bench = *state;
    add_torus(bench, 1, 0.3f);
    for (int i = 0; i < 4; i++) {
        watcher seen = {.stop_at = 0.1f + 0.27f * (float)i};
        const carom_decompose_options options = {.max_parts = 3, .progress = watch, .user = &seen};
        carom_error error;
        assert_null(carom_model_decompose(model_on(bench), &options, &error));
        assert_int_equal(error.status, CAROM_ERROR_CANCELLED);
        assert_below(seen.latest, 1);
    }
}

static void impossible_requests_get_their_cause(void **state) {
    workbench *bench = *state;
    add_triangle(bench, v3_zero(), v3(1, 0, 0), v3(2, 0, 0));
    carom_error error;
    assert_null(carom_model_decompose(model_on(bench), NULL, &error));
    assert_mentions(error.message, "bench.obj: none of its triangles has any area");
    assert_null(carom_model_decompose(model_on(bench), &(carom_decompose_options){.max_vertices = 3}, &error));
    assert_mentions(error.message, "3 vertices");
    assert_null(carom_model_decompose(model_on(bench), &(carom_decompose_options){.max_parts = 1000}, &error));
    assert_mentions(error.message, "1000 parts");
    assert_null(carom_model_decompose(model_on(bench), &(carom_decompose_options){.tolerance = NAN}, &error));
    assert_mentions(error.message, "tolerance");
}

static void parts_are_replaced_and_deleted(void **state) {
    workbench *bench = *state;
    add_box(bench, v3_zero(), v3_all(2), ALL_SIDES);
    add_box(bench, v3(4, 0, 0), v3(4.2f, 3, 0.2f), ALL_SIDES);
    carom_collision_model *collision = decompose(bench, (carom_decompose_options){0});
    assert_true(carom_collision_model_replace_part(collision, 0, CAROM_SHAPE_SPHERE, NULL));
    assert_near(collision->parts[0].radius, sqrt(3), 1e-4);
    assert_vec3_near(collision->parts[0].pose.position, v3_all(1), 1e-4);
    assert_true(carom_collision_model_replace_part(collision, 1, CAROM_SHAPE_CAPSULE, NULL));
    assert_near(collision->parts[1].radius, 0.1 * sqrt(2), 0.01);
    assert_false(carom_collision_model_replace_part(collision, 2, CAROM_SHAPE_BOX, NULL));
    assert_false(carom_collision_model_replace_part(collision, 0, CAROM_SHAPE_MESH, NULL));

    carom_shape *doubled = carom_collision_model_create_shape(collision, v3_all(2), NULL);
    assert_near(carom_shape_mass(doubled, 1).mass, 8 * total_volume(collision), 0.01);
    carom_shape_release(doubled);

    assert_true(carom_collision_model_remove_part(collision, 0, NULL));
    assert_int_equal(collision->parts[0].type, CAROM_SHAPE_CAPSULE);
    assert_false(carom_collision_model_remove_part(collision, 0, NULL));
}

/* The part is the 2 m cube, but 0.1 m too tall or too short. */
static void gap_and_overshoot_are_in_metres(void **state) {
    workbench *bench = *state;
    add_box(bench, v3_zero(), v3_all(2), ALL_SIDES);
    for (int sign = -1; sign <= 1; sign += 2) {
        const float height = 2 + 0.1f * (float)sign;
        carom_collision_model *collision = keep(bench, carom_collision_model_create(NULL));
        const carom_shape_desc box = {.type = CAROM_SHAPE_BOX, .size = v3(2, height, 2)};
        assert_true(
            carom_collision_model_add_part(collision, &box, (carom_pose){.position = v3(1, height / 2, 1)}, NULL));
        carom_collision_fit fit;
        float deviations[36];
        assert_true(carom_collision_model_measure(collision, model_on(bench), &fit, deviations, NULL));

        /* A lid of 4 m^2 at 0.1 m and a band of 0.8 m^2 at half that, over the part's 24.8 m^2 or the model's 24. */
        assert_near(sign > 0 ? fit.mean_overshoot : fit.mean_gap, 0.44 / (sign > 0 ? 24.8 : 24), 3e-4);
        assert_near(sign > 0 ? fit.worst_overshoot : fit.worst_gap, 0.1, 1e-4);
        assert_near(sign > 0 ? fit.worst_gap : fit.worst_overshoot, 0, 1e-4);
        for (size_t i = 0; i < 36; i++) {
            if (bench->normals[i].y > 0.5f) assert_near(deviations[i], 0.1 * sign, 1e-3);
            if (bench->positions[i].y == 0) assert_near(deviations[i], 0, 1e-3);
        }
    }
}

static void a_simplified_mesh_keeps_to_its_budget_and_near_the_model(void **state) {
    workbench *bench = *state;
    add_torus(bench, 1, 0.3f);
    const carom_collision_model *collision = keep(bench, carom_model_simplify(model_on(bench), 200, NULL));
    assert_int_equal(collision->part_count, 0);
    assert_in_range(collision->triangle_count, 150, 200);
    assert_int_equal(collision->vertex_count, collision->triangle_count / 2); /* Euler's formula, for a ring */
    const carom_collision_fit fit = fit_of(bench, collision);
    assert_above(fit.mean_gap, 1e-3);
    assert_below(fit.worst_gap, 0.15);

    carom_shape *shape = carom_collision_model_create_shape(collision, v3_zero(), NULL);
    assert_int_equal(carom_shape_describe(shape).type, CAROM_SHAPE_MESH);
    carom_shape_release(shape);
    assert_null(carom_model_simplify(model_on(bench), 0, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        bench_test(budgets_hold),
        bench_test(a_loose_tolerance_takes_fewer_parts_and_is_met),
        bench_test(enclosing_parts_hold_every_point),
        bench_test(the_same_model_gives_the_same_bits),
        bench_test(progress_rises_and_can_cancel),
        bench_test(impossible_requests_get_their_cause),
        bench_test(parts_are_replaced_and_deleted),
        bench_test(gap_and_overshoot_are_in_metres),
        bench_test(a_simplified_mesh_keeps_to_its_budget_and_near_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
