/* Models whose right decomposition is known. */
#include <cglm/struct.h>

#include <carom/physics.h>

#include "model/collider/workbench.h"

static const carom_decompose_options defaults = {0};

static carom_world *world_with(const carom_collision_model *collision) {
    carom_world *world = carom_world_create(&(carom_world_desc){0}, NULL);
    carom_shape *shape = carom_collision_model_create_shape(collision, v3_zero(), NULL);
    assert_non_null(shape);
    carom_body_create(world, &(carom_body_desc){.shape = shape, .type = CAROM_BODY_STATIC}, NULL);
    carom_shape_release(shape);
    return world;
}

static void assert_one_thin_slab(const carom_collision_model *collision) {
    assert_int_equal(collision->part_count, 1);
    assert_int_equal(collision->parts[0].vertex_count, 8);
    assert_above(collision->added_thickness, 2e-4);
    assert_below(collision->added_thickness, 1e-3);
    assert_near(collision->parts[0].volume, collision->added_thickness, 2e-5);

    carom_shape *shape = carom_collision_model_create_shape(collision, v3_zero(), NULL);
    const carom_mass mass = carom_shape_mass(shape, 1000);
    assert_near(mass.inertia.raw[1][1], mass.mass / 6, 0.01 * mass.mass);
    carom_shape_release(shape);
}

static void a_finely_divided_plate_is_one_thin_part(void **state) {
    workbench *bench = *state;
    for (int cell = 0; cell < 40 * 40; cell++) {
        const int row = cell / 40, column = cell % 40;
        const vec3s low = v3((float)column / 40, 0, (float)row / 40);
        const vec3s high = v3((float)(column + 1) / 40, 2e-4f, (float)(row + 1) / 40);
        const unsigned rim =
            (column == 0 ? 1 : 0) | (column == 39 ? 2 : 0) | (row == 0 ? 16 : 0) | (row == 39 ? 32 : 0);
        add_box(bench, low, high, SIDE_LOW_Y | SIDE_HIGH_Y | rim);
    }
    assert_one_thin_slab(decompose(bench, defaults));
}

static void a_flat_quad_is_one_thin_part(void **state) {
    add_box(*state, v3_zero(), v3(1, 0, 1), SIDE_HIGH_Y);
    assert_one_thin_slab(decompose(*state, defaults));
}

static void a_turned_box_is_itself_at_any_size(void **state) {
    workbench *bench = *state;
    add_box(bench, v3_zero(), v3(0.5f, 1, 2), ALL_SIDES);
    transform_all(bench, 1e-3f, glms_quatv(glm_rad(30), v3(0, 1, 0)), v3_zero());
    const double volumes[] = {1e-9, 1, 1e9};
    versors axes[3];
    for (int i = 0; i < 3; i++) {
        carom_collision_model *collision = decompose(bench, defaults);
        assert_int_equal(collision->part_count, 1);
        assert_int_equal(collision->parts[0].vertex_count, 8);
        assert_near(collision->parts[0].volume, volumes[i], 1e-3 * volumes[i]);
        assert_true(collision->added_thickness == 0);

        assert_true(carom_collision_model_replace_part(collision, 0, CAROM_SHAPE_BOX, NULL));
        assert_near(collision->parts[0].volume, volumes[i], 1e-3 * volumes[i]);
        axes[i] = collision->parts[0].pose.rotation;
        assert_near(fabsf(glms_quat_dot(axes[i], axes[0])), 1, 1e-5);
        transform_all(bench, 1000, quat_identity(), v3_zero());
    }
}

static void count_polygon(const carom_polygon *polygon, void *user) {
    (void)polygon;
    ++*(int *)user;
}

static void a_turned_prism_keeps_its_corners_and_flat_faces(void **state) {
    workbench *bench = *state;
    add_lathe(bench, (vec2s[]){{{0, 0}}, {{1, 0}}, {{1, 0.4f}}, {{0, 0.4f}}}, 4, 12);
    transform_all(bench, 1, quat_mul(glms_quatv(glm_rad(41), v3(0, 0, 1)), glms_quatv(glm_rad(17), v3(1, 0, 0))),
                  v3_zero());
    for (int pass = 0; pass < 2; pass++) {
        const carom_collision_model *collision = decompose(bench, defaults);
        const carom_collision_part *hull = &collision->parts[0];
        assert_int_equal(collision->part_count, 1);
        assert_int_equal(hull->vertex_count, 24);
        assert_near(hull->volume, 1.2, 1e-4);
        int faces = 0;
        carom_shape *shape = carom_collision_model_create_shape(collision, v3_zero(), NULL);
        carom_shape_visit_polygons(shape, count_polygon, &faces);
        carom_shape_release(shape);
        assert_int_equal(faces, 14);

        /* The second pass is of the hull itself. */
        for (bench->count = 0; bench->count < 3 * hull->triangle_count; bench->count++) {
            bench->positions[bench->count] = hull->vertices[hull->triangles[bench->count]];
        }
    }
}

/* The wall at z = 5 as one mesh, with a doorway from x = 2 to 3. */
static void add_wall_with_doorway(workbench *bench) {
    const float xs[] = {0, 2, 3, 5};
    for (int i = 0; i < 3; i++) {
        const unsigned ends = (i == 0 ? 1 : 0) | (i == 2 ? 2 : 0), faces = 16 | 32;
        add_box(bench, v3(xs[i], 2.1f, 4.85f), v3(xs[i + 1], 2.6f, 5),
                faces | ends | SIDE_HIGH_Y | (i == 1 ? SIDE_LOW_Y : 0));
        if (i != 1) add_box(bench, v3(xs[i], 0, 4.85f), v3(xs[i + 1], 2.1f, 5), ALL_SIDES & ~(unsigned)SIDE_HIGH_Y);
    }
}

static void a_room_is_seven_boxes_and_a_person_fits_through_its_door(void **state) {
    workbench *bench = *state;
    add_box(bench, v3(0, -0.2f, 0), v3(5, 0, 5), ALL_SIDES);
    add_box(bench, v3(0, 0, 0), v3(5, 2.6f, 0.15f), ALL_SIDES);
    add_box(bench, v3(0, 0, 0.15f), v3(0.15f, 2.6f, 4.85f), ALL_SIDES);
    add_box(bench, v3(4.85f, 0, 0.15f), v3(5, 2.6f, 4.85f), ALL_SIDES);
    add_wall_with_doorway(bench);
    const carom_collision_model *collision = decompose(bench, defaults);
    assert_int_equal(collision->part_count, 7);
    assert_near(total_volume(collision), 5 + 0.15 * (2.6 * 19.4 - 2.1), 0.01);
    assert_below(fit_of(bench, collision).worst_overshoot, 1e-3);

    carom_world *world = world_with(collision);
    const carom_shape_desc capsule = {.type = CAROM_SHAPE_CAPSULE, .radius = 0.3f, .height = 1.2f};
    carom_shape *person = carom_shape_create(&capsule, NULL);
    carom_hit hit;
    assert_false(
        carom_cast_shape(world, person, (carom_pose){.position = v3(2.5f, 0.91f, 7)}, v3(0, 0, -5), NULL, &hit));
    assert_true(carom_cast_shape(world, person, (carom_pose){.position = v3(1, 0.91f, 7)}, v3(0, 0, -5), NULL, &hit));
    carom_shape_release(person);

    /* One walks out through the door, and one into the wall beside it. */
    const carom_body leaver =
        carom_character_create(world, &(carom_character_desc){NULL, v3(2.5f, 0, 3), v3(0, 0, 2)}, NULL);
    const carom_body stayer =
        carom_character_create(world, &(carom_character_desc){NULL, v3(1, 0, 3), v3(0, 0, 2)}, NULL);
    for (int step = 0; step < 90; step++) {
        assert_true(carom_world_step(world, NULL));
    }
    assert_near(carom_body_pose(world, leaver).position.z, 6, 0.01);
    assert_near(carom_body_pose(world, stayer).position.z, 4.85 - 0.3, 0.01);
    carom_world_destroy(world);
}

static void a_ball_dropped_into_a_mug_lands_on_its_floor(void **state) {
    workbench *bench = *state;
    add_mug(bench);
    const carom_collision_model *collision = decompose(bench, defaults);
    assert_false(covers(collision, v3(0.058f, 0.05f, 0)));

    carom_world *world = world_with(collision);
    for (int i = -2; i <= 2; i++) {
        carom_hit hit;
        const vec3s below = v3(0.01f * (float)i, -1, 0.005f * (float)i);
        assert_true(carom_cast_ray(world, below, v3(0, 2, 0), NULL, &hit));
        assert_near(hit.point.y, 0, 2e-6); /* its base is still flat */
    }
    carom_shape *sphere = carom_shape_create(&(carom_shape_desc){.type = CAROM_SHAPE_SPHERE, .radius = 0.025f}, NULL);
    const carom_body ball = carom_body_create(world, &(carom_body_desc){sphere, .position = v3(0, 0.15f, 0)}, NULL);
    for (int step = 0; step < 90; step++) {
        assert_true(carom_world_step(world, NULL));
    }
    assert_near(carom_body_pose(world, ball).position.y, 0.008 + 0.025, 0.002);
    carom_shape_release(sphere);
    carom_world_destroy(world);
}

static void a_lidless_box_with_no_thickness_is_a_tray(void **state) {
    workbench *bench = *state;
    add_box(bench, v3_zero(), v3(1, 0.4f, 0.7f), ALL_SIDES & ~(unsigned)SIDE_HIGH_Y);
    const carom_collision_model *collision = decompose(bench, defaults);
    assert_int_equal(collision->part_count, 5);
    assert_above(collision->added_thickness, 0);
    assert_below(total_volume(collision), 0.002);
    assert_below(fit_of(bench, collision).worst_gap, 1e-3);
}

static void assert_solid_unit_cube(const carom_collision_model *collision) {
    assert_int_equal(collision->part_count, 1);
    assert_near(total_volume(collision), 1, 0.01);
}

static void a_small_hole_is_closed(void **state) {
    workbench *bench = *state;
    add_box(bench, v3_zero(), v3_all(1), ALL_SIDES & ~(unsigned)SIDE_HIGH_Y);
    const float edges[] = {0, 0.46f, 0.54f, 1};
    for (int cell = 0; cell < 9; cell++) {
        const vec3s low = v3(edges[cell % 3], 1, edges[cell / 3]),
                    high = v3(edges[cell % 3 + 1], 1, edges[cell / 3 + 1]);
        if (cell != 4) add_box(bench, low, high, SIDE_HIGH_Y);
    }
    assert_solid_unit_cube(decompose(bench, defaults));
}

static void cracks_are_closed(void **state) {
    workbench *bench = *state;
    for (int side = 0; side < 6; side++) {
        vec3s low = v3_all(0.004f), high = v3_all(0.996f);
        low.raw[side / 2] = 0;
        high.raw[side / 2] = 1;
        add_box(bench, low, high, 1u << side);
    }
    assert_solid_unit_cube(decompose(bench, defaults));
}

static void boxes_that_cross_stay_whole(void **state) {
    workbench *bench = *state;
    add_box(bench, v3(-1, -0.2f, -0.2f), v3(1, 0.2f, 0.2f), ALL_SIDES);
    add_box(bench, v3(-0.1f, -1, -0.1f), v3(0.1f, 1, 0.1f), ALL_SIDES);
    const carom_collision_model *collision = decompose(bench, defaults);
    assert_int_equal(collision->part_count, 2);
    assert_near(collision->parts[0].volume, 0.32, 1e-5);
    assert_near(collision->parts[1].volume, 0.08, 1e-5);
}

static void a_ring_that_is_inside_out_is_filled_and_keeps_its_hole(void **state) {
    workbench *bench = *state;
    add_torus(bench, 1, 0.4f);
    turn_inside_out(bench);
    const carom_collision_model *collision = decompose(bench, (carom_decompose_options){.max_parts = 8});
    random_source random = {5};
    int missed = 0;
    for (int i = 0; i < 2000; i++) {
        const float angle = random_between(&random, 0, 2 * GLM_PIf);
        const vec3s radial = v3(sinf(angle), 0, cosf(angle));
        missed += !covers(collision, v3_add_scaled(radial, random_direction(&random), 0.25f));
        assert_false(covers(collision, v3_scale(radial, 0.5f)));
    }
    assert_below(missed, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        bench_test(a_finely_divided_plate_is_one_thin_part),
        bench_test(a_flat_quad_is_one_thin_part),
        bench_test(a_turned_box_is_itself_at_any_size),
        bench_test(a_turned_prism_keeps_its_corners_and_flat_faces),
        bench_test(a_room_is_seven_boxes_and_a_person_fits_through_its_door),
        bench_test(a_ball_dropped_into_a_mug_lands_on_its_floor),
        bench_test(a_lidless_box_with_no_thickness_is_a_tray),
        bench_test(a_small_hole_is_closed),
        bench_test(cracks_are_closed),
        bench_test(boxes_that_cross_stay_whole),
        bench_test(a_ring_that_is_inside_out_is_filled_and_keeps_its_hole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
