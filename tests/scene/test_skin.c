#include <stdio.h>

#include "scene/desk.h"

#include "geometry/aabb.h"
#include "scene/skin/skin.h"

enum { MOST_PARTICLES = 12 };

typedef struct rig {
    carom_scene *scene;
    carom_world *world;
    const carom_model *cube;
    carom_particle particles[MOST_PARTICLES];
    carom_stick sticks[MOST_PARTICLES];
} rig;

static rig empty_rig(void) {
    rig made = {.scene = carom_scene_create(&(carom_scene_desc){.threads = 1}, NULL)};
    made.world = carom_scene_world(made.scene);
    put_cube_model("cube.obj");
    made.cube = carom_scene_load_model(made.scene, "cube.obj", NULL);
    return made;
}

/* Particles 1 m apart along X. */
static rig rope_rig(uint32_t segments) {
    rig made = empty_rig();
    carom_blueprint *rope =
        carom_blueprint_rope(&(carom_rope_desc){.end = v3((float)segments, 0, 0), .segments = segments}, NULL);
    assert_true(carom_blueprint_build(rope, made.world, (carom_built){made.particles, made.sticks, NULL}, NULL));
    carom_blueprint_destroy(rope);
    return made;
}

static carom_skin cover(const rig *made, size_t count) {
    const carom_skin_desc desc = {.particles = made->particles, .particle_count = count, .model = made->cube};
    return carom_scene_add_skin(made->scene, &desc, NULL);
}

static void move_to(carom_world *world, carom_particle particle, vec3s position) {
    carom_particle_info info;
    assert_true(carom_particle_get(world, particle, &info, NULL));
    info.desc.position = position;
    assert_true(carom_particle_set(world, particle, &info.desc, NULL));
}

static void wrapped_model_follows_any_rigid_motion_of_its_box(void **state) {
    (void)state;
    random_source random = {7};
    rig made = empty_rig();
    for (int trial = 0; trial < 40; trial++) {
        const carom_wrap_desc desc = {
            .model = made.cube, .pose = {random_point(&random, 5), random_rotation(&random)}, .scale = v3(1, 2, 3)};
        carom_cage cage;
        carom_cage_info box;
        const carom_skin skin = carom_scene_wrap_model(made.scene, &desc, &cage, NULL);
        assert_true(carom_cage_get(made.world, cage, &box, NULL));

        const versors turn = random_rotation(&random);
        const vec3s shift = random_point(&random, 5);
        for (int i = 0; i < CAROM_CAGE_PARTICLES; i++) {
            move_to(made.world, box.particles[i],
                    v3_add(shift, quat_rotate(turn, carom_particle_position(made.world, box.particles[i]))));
        }
        carom_pose pose;
        assert_true(carom_skin_pose(made.scene, skin, 1, &pose));
        const vec3s probe = random_point(&random, 1);
        const vec3s before = v3_add(desc.pose.position, quat_rotate(desc.pose.rotation, probe));
        assert_vec3_near(v3_add(pose.position, quat_rotate(pose.rotation, probe)),
                         v3_add(shift, quat_rotate(turn, before)), 1e-4);
    }
    carom_scene_destroy(made.scene);
}

static void wrapping_builds_a_box_of_the_models_size(void **state) {
    (void)state;
    rig made = empty_rig();
    const carom_wrap_desc desc = {.model = made.cube, .pose.position = v3(5, 0, 0), .scale = v3(1, 2, 3)};
    assert_true(carom_scene_remove_skin(made.scene, carom_scene_wrap_model(made.scene, &desc, NULL, NULL), NULL));
    assert_int_equal(carom_particle_count(made.world), 9);
    assert_int_equal(carom_stick_count(made.world), 32);
    carom_aabb bounds;
    assert_true(carom_scene_bounds(made.scene, &bounds));
    assert_vec3_near(bounds.min, v3(5, 0, 0), 1e-5);
    assert_vec3_near(bounds.max, v3(6, 2, 3), 1e-5);
    carom_scene_destroy(made.scene);
}

static void bones_turn_with_their_own_side_of_a_break(void **state) {
    (void)state;
    rig made = rope_rig(3);
    const carom_skin skin = cover(&made, 4);
    move_to(made.world, made.particles[3], v3(2, 1, 0));
    carom_stick_info middle;
    assert_true(carom_stick_get(made.world, made.sticks[1], &middle, NULL));
    middle.desc.broken = true;
    assert_true(carom_stick_set(made.world, made.sticks[1], &middle.desc, NULL));

    carom_bone bones[4];
    carom_mapping_read_bones(carom_scene_mapping(made.scene, skin), made.scene, 1, bones);
    for (int i = 0; i < 4; i++) {
        assert_vec3_near(quat_rotate(bones[i].rotation, v3(1, 0, 0)), i < 2 ? v3(1, 0, 0) : v3(0, 1, 0), 1e-3);
        assert_int_equal(bones[i].frayed, i == 1 || i == 2);
    }
    carom_scene_destroy(made.scene);
}

static void skin_is_drawn_between_steps_and_outlives_a_particle(void **state) {
    (void)state;
    rig made = rope_rig(2);
    const carom_skin skin = cover(&made, 3);
    assert_true(carom_particle_remove(made.world, made.particles[0], NULL));
    carom_scene_keep_poses(made.scene);
    move_to(made.world, made.particles[1], v3(1, 4, 0));
    move_to(made.world, made.particles[2], v3(2, 4, 0));
    carom_pose pose;
    assert_true(carom_skin_pose(made.scene, skin, 0.25f, &pose));
    assert_vec3_near(pose.position, v3(0, 1, 0), 1e-4);
    carom_scene_destroy(made.scene);
}

static void reset_brings_back_the_skins_of_the_start(void **state) {
    (void)state;
    rig made = rope_rig(2);
    const carom_skin first = cover(&made, 3);
    assert_true(carom_scene_mark_start(made.scene, NULL));
    const size_t skins = carom_scene_skin_count(made.scene);
    assert_true(carom_scene_skin_exists(made.scene, first));
    assert_true(carom_scene_remove_skin(made.scene, first, NULL));
    assert_false(carom_scene_skin_exists(made.scene, first));
    assert_int_equal(carom_scene_skin_count(made.scene), skins - 1);
    const carom_skin second = cover(&made, 2);
    carom_skin_desc desc;
    assert_false(carom_scene_get_skin(made.scene, first, &desc, NULL));

    assert_true(carom_scene_reset(made.scene, NULL));
    assert_false(carom_scene_get_skin(made.scene, second, &desc, NULL));
    assert_true(carom_scene_get_skin(made.scene, first, &desc, NULL));
    assert_int_equal(desc.particle_count, 3);
    carom_scene_destroy(made.scene);
}

static void bent_skin_reloads_bent_even_without_a_particle(void **state) {
    (void)state;
    rig made = rope_rig(3);
    cover(&made, 4);
    assert_true(carom_particle_remove(made.world, made.particles[0], NULL));
    move_to(made.world, made.particles[2], v3(1, 1, 0));
    move_to(made.world, made.particles[3], v3(1, 2, 0));
    save_to(made.scene, "bent.json");
    carom_scene_destroy(made.scene);

    carom_scene *scene = scene_at("bent.json");
    carom_pose pose;
    assert_true(carom_skin_pose(scene, carom_scene_next_skin(scene, (carom_skin){0}), 1, &pose));
    assert_vec3_near(pose.position, v3(1, -1, 0), 1e-3);
    assert_vec3_near(quat_rotate(pose.rotation, v3(1, 0, 0)), v3(0, 1, 0), 1e-3);
    carom_scene_destroy(scene);
}

static void sheet_takes_its_grid_from_a_cloth_and_keeps_it_when_saved(void **state) {
    (void)state;
    carom_scene *scene = scene_from("{'format': 'carom-scene', 'version': 1, 'particles': [{'position': [9, 9, 9]}],"
                                    "'structures': [{'name': 'curtain', 'builder': 'cloth', 'columns': 5, 'rows': 3}],"
                                    "'skins': [{'type': 'sheet', 'structure': 'curtain'}]}");
    save_to(scene, "saved.json");
    carom_scene_destroy(scene);
    scene = scene_at("saved.json");
    carom_skin_desc desc;
    assert_true(carom_scene_get_skin(scene, carom_scene_next_skin(scene, (carom_skin){0}), &desc, NULL));
    assert_int_equal(desc.columns, 5);
    assert_int_equal(desc.particle_count, 15);
    assert_vec3_near(desc.rest[6], v3(0.5f, -1, 0), 1e-6);
    carom_scene_destroy(scene);
}

static void sheet_is_saved_with_the_holes_where_it_lost_particles(void **state) {
    (void)state;
    carom_scene *scene = scene_from("{'format': 'carom-scene', 'version': 1,"
                                    "'structures': [{'name': 'c', 'builder': 'cloth', 'columns': 5, 'rows': 3}],"
                                    "'skins': [{'type': 'sheet', 'structure': 'c'}]}");
    const char *const lost[] = {"c.0.0", "c.2.1", "c.4.2"};
    for (size_t i = 0; i < sizeof lost / sizeof *lost; i++) {
        carom_world *world = carom_scene_world(scene);
        assert_true(carom_particle_remove(world, carom_particle_find(world, lost[i]), NULL));
        save_to(scene, "saved.json");
        carom_scene_destroy(scene);
        scene = scene_at("saved.json");
    }
    carom_skin_desc desc;
    assert_true(carom_scene_get_skin(scene, carom_scene_next_skin(scene, (carom_skin){0}), &desc, NULL));
    assert_int_equal(desc.particle_count, 15);
    for (int i = 0; i < 15; i++) {
        char label[16];
        (void)snprintf(label, sizeof label, "c.%d.%d", i % 5, i / 5);
        assert_true(carom_particle_equal(desc.particles[i], carom_particle_find(carom_scene_world(scene), label)));
    }
    carom_scene_destroy(scene);
}

static void bad_skins_are_refused_with_the_cause(void **state) {
    (void)state;
    rig made = rope_rig(4);
    const carom_particle *all = made.particles, twice[] = {all[0], all[1], all[0]}, stale[] = {all[0], {77, 1}};
    const struct {
        carom_skin_desc desc;
        const char *cause;
    } cases[] = {
        {{.model = made.cube}, "at least one particle"},
        {{.particles = all, .particle_count = 5}, "needs a model"},
        {{.particles = twice, .particle_count = 3, .model = made.cube}, "particles 0 and 2"},
        {{.particles = stale, .particle_count = 2, .model = made.cube}, "particle 1"},
        {{.particles = all, .particle_count = 5, .model = made.cube, .scale = v3(1, 0, 1)}, "scale"},
        {{.type = CAROM_SKIN_SHEET, .particles = all, .particle_count = 5, .columns = 2}, "whole rows"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        carom_error error;
        assert_int_equal(carom_scene_add_skin(made.scene, &cases[i].desc, &error).generation, 0);
        assert_mentions(error.message, cases[i].cause);
    }
    assert_int_equal(carom_scene_next_skin(made.scene, (carom_skin){0}).generation, 0);
    carom_scene_destroy(made.scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(wrapped_model_follows_any_rigid_motion_of_its_box),
        desk_test(wrapping_builds_a_box_of_the_models_size),
        desk_test(bones_turn_with_their_own_side_of_a_break),
        desk_test(skin_is_drawn_between_steps_and_outlives_a_particle),
        desk_test(reset_brings_back_the_skins_of_the_start),
        desk_test(bent_skin_reloads_bent_even_without_a_particle),
        desk_test(sheet_takes_its_grid_from_a_cloth_and_keeps_it_when_saved),
        desk_test(sheet_is_saved_with_the_holes_where_it_lost_particles),
        desk_test(bad_skins_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
