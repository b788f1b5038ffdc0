/* Particles, sticks, skins and toys in the picture. */
#include <carom/skin.h>
#include <carom/walking.h>

#include "render/studio.h"

static carom_particle particles[64];
static carom_stick sticks[256];

static carom_world *world(void) {
    return carom_scene_world(the.scene);
}

static void build(carom_blueprint *blueprint) {
    assert_true(carom_blueprint_build(blueprint, world(), (carom_built){particles, sticks, NULL}, NULL));
    carom_blueprint_destroy(blueprint);
}

static void shift(carom_particle particle, vec3s by) {
    carom_particle_info info;
    assert_true(carom_particle_get(world(), particle, &info, NULL));
    info.desc.position = v3_add(info.desc.position, by);
    assert_true(carom_particle_set(world(), particle, &info.desc, NULL));
}

static void snap(carom_stick stick) {
    carom_stick_info info;
    assert_true(carom_stick_get(world(), stick, &info, NULL));
    info.desc.broken = true;
    assert_true(carom_stick_set(world(), stick, &info.desc, NULL));
}

static bool shows(vec3s point, vec3s hue) {
    return has_hue(color_at(point), hue);
}

static void sticks_are_blue_in_tension_red_in_compression_and_gone_when_broken(void **state) {
    (void)state;
    const carom_rope_desc hanging = {
        .build.radius = 0.2f, .start = v3(-1, 3, 0), .end = v3(-1, 1, 0), .segments = 1, .pins = CAROM_PIN_START};
    const carom_rope_desc standing = {
        .build.radius = 0.2f, .start = v3(1, 1, 0), .end = v3(1, 3, 0), .segments = 1, .pins = CAROM_PIN_START};
    build(carom_blueprint_rope(&hanging, NULL));
    carom_blueprint *strut = carom_blueprint_rope(&standing, NULL);
    strut->sticks[0].desc.limit = CAROM_STICK_EXACT;
    build(strut);
    take_steps(the.scene, 3);
    draw();
    assert_true(shows(v3(-1, 2, 0), BLUE));
    assert_true(shows(v3(1, 2, 0), RED));
    snap(sticks[0]);
    draw();
    assert_false(shows(v3(1, 2, 0), RED));
}

/* A red plank of two triangles from x = -2 to 2 at y = 2, on a rope of six particles. */
static void add_plank(void) {
    build(carom_blueprint_rope(&(carom_rope_desc){.start = v3(-2, 2, 0), .end = v3(2, 2, 0), .segments = 5}, NULL));
    const carom_skin_desc desc = {
        .particles = particles,
        .particle_count = 6,
        .model = square_model("plank.obj", "Kd 1 0 0", 255),
        .pose.position = v3(0, 2, 0),
        .scale = v3(2, 0.2f, 1),
    };
    assert_int_not_equal(carom_scene_add_skin(the.scene, &desc, NULL).generation, 0);
}

static void skin_bends_through_its_particles_and_covers_them(void **state) {
    (void)state;
    add_plank();
    shift(particles[2], v3(0, -0.8f, 0));
    shift(particles[3], v3(0, -0.8f, 0));
    assert_int_equal(draw().instances, 1);
    for (int i = 1; i < 5; i++) {
        assert_true(shows(carom_particle_position(world(), particles[i]), RED));
    }
    assert_false(shows(v3(0, 2, 0), RED));

    the.options.hide_skins = true;
    assert_int_equal(draw().instances, 6 + 5);
    assert_int_equal(count_hue(RED), 0);
}

static void skin_stretches_over_a_whole_stick_and_parts_at_a_broken_one(void **state) {
    (void)state;
    add_plank();
    for (int i = 0; i < 6; i++) {
        shift(particles[i], v3(i < 3 ? -0.7f : 0.7f, 0, 0));
    }
    draw();
    assert_true(shows(v3(0, 2, 0), RED));
    snap(sticks[2]);
    draw();
    assert_false(shows(v3(-0.4f, 2, 0), RED) || shows(v3(0, 2, 0), RED) || shows(v3(0.4f, 2, 0), RED));
    assert_true(shows(v3(-1, 2, 0), RED) && shows(v3(1, 2, 0), RED));
}

static void sheet_shows_from_both_sides_and_has_a_hole_for_a_lost_particle(void **state) {
    (void)state;
    const carom_cloth_desc cloth = {
        .corner = v3(-2, 4, 0), .across = v3(4, 0, 0), .down = v3(0, -4, 0), .columns = 5, .rows = 5};
    build(carom_blueprint_cloth(&cloth, NULL));
    const carom_skin_desc desc = {CAROM_SKIN_SHEET, particles, 25, .columns = 5, .color = GREEN, .tinted = true};
    assert_int_not_equal(carom_scene_add_skin(the.scene, &desc, NULL).generation, 0);
    assert_true(carom_particle_remove(world(), particles[12], NULL));
    for (int side = 0; side < 2; side++) {
        the.camera = (carom_camera){.position = v3(0, 2, side ? -6 : 6), .yaw = side ? CAROM_PI : 0};
        draw();
        assert_true(shows(v3(1.5f, 3.5f, 0), GREEN) && shows(v3(-0.8f, 1.2f, 0), GREEN));
        assert_false(shows(v3(0.2f, 2.2f, 0), GREEN));
    }
}

static void water_tints_only_what_is_under_it(void **state) {
    (void)state;
    add_box(v3(0, 0, 0), v3(2, 6, 1), RED);
    const carom_water water = {.level = 1.5f, .density = 1000};
    assert_int_not_equal(carom_force_create(world(), &carom_force_water, &water, NULL).generation, 0);
    draw();
    assert_true(shows(v3(0, 2, 0.5f), RED));
    assert_above(color_at(v3(0, 0, 0.5f)).b, color_at(v3(0, 0, 0.5f)).r);
    the.options.hide_toys = true;
    draw();
    assert_true(shows(v3(0, 0, 0.5f), RED));
}

static float change_since(const vec3s *before) {
    float change = 0;
    for (int i = 0; i < STUDIO_WIDTH * STUDIO_HEIGHT; i++) {
        change += v3_magnitude(v3_sub(before[i], color_of_pixel(i % STUDIO_WIDTH, i / STUDIO_WIDTH)));
    }
    return change;
}

static void every_toy_can_be_seen(void **state) {
    (void)state;
    static vec3s bare[STUDIO_WIDTH * STUDIO_HEIGHT];
    const carom_body box = add_box(v3(0, 1, 0), v3_all(1), RED);
    draw();
    for (int i = 0; i < STUDIO_WIDTH * STUDIO_HEIGHT; i++) {
        bare[i] = color_of_pixel(i % STUDIO_WIDTH, i / STUDIO_WIDTH);
    }
    const carom_vortex vortex = carom_default_vortex();
    const carom_bomb bomb = {.position = v3(2, 2, 0), .radius = 5, .impulse = 1, .speed = 1, .fuse = 1};
    const struct {
        const carom_force_type *type;
        const void *parameters;
    } toys[] = {
        {&carom_force_vortex, &vortex},
        {&carom_force_bomb, &bomb},
        {&carom_force_wind, &(carom_wind){.velocity = v3(5, 0, 0), .density = 1}},
        {&carom_force_spring, &(carom_spring){.a.body = box, .b.point = v3(2, 3, 0), .length = 2, .stiffness = 1}},
        {&carom_force_push, &(carom_push){.on.body = box, .force = v3(1, 0, 0)}},
    };
    for (size_t i = 0; i < sizeof toys / sizeof *toys; i++) {
        const carom_force toy = carom_force_create(world(), toys[i].type, toys[i].parameters, NULL);
        draw();
        assert_above(change_since(bare), 5);
        assert_true(carom_force_remove(world(), toy, NULL));
    }
    draw();
    assert_near(change_since(bare), 0, 0);
}

static void flash_fades_and_is_gone_after_a_reset(void **state) {
    (void)state;
    carom_bomb bomb = carom_default_bomb();
    bomb.position = v3(0, 2, -3);
    assert_true(carom_scene_mark_start(the.scene, NULL) && carom_explode(world(), &bomb, NULL));
    take_steps(the.scene, 6);
    draw();
    assert_above(color_at(bomb.position).r, color_at(bomb.position).b + 0.05);
    take_steps(the.scene, 60);
    draw();
    assert_int_equal(count_hue(RED), 0);
    assert_true(carom_scene_reset(the.scene, NULL));
    take_steps(the.scene, 6);
    draw();
    assert_int_equal(count_hue(RED), 0);
}

static void a_character_is_a_figure_in_its_colour_that_parts_its_legs_to_walk(void **state) {
    (void)state;
    add_box(v3(0, -0.5f, 0), v3(20, 1, 20), GREY);
    const carom_character_desc desc = {.position = v3(-1, 0, 2), .walk = v3(2, 0, 0)};
    const carom_body walker = carom_scene_add_character(the.scene, &desc, (vec3s[]){RED}, NULL);
    the.camera.position.y = 1;
    draw();
    assert_true(has_hue_near(v3(-1, 1.1f, 2), RED) && has_hue_near(v3(-1, 0.6f, 2), RED));
    assert_false(has_hue(color_at(v3(-1, 1.74f, 2)), RED)); /* the helmet */

    bool strode = false;
    for (int step = 0; step < 60; step += 6) {
        take_steps(the.scene, 6);
        draw();
        const float x = carom_body_pose(world(), walker).position.x;
        strode |= has_hue(color_at(v3(x + 0.22f, 0.53f, 2)), RED);
    }
    assert_true(strode);

    the.options.omitted = walker;
    draw();
    assert_int_equal(count_hue(RED), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(sticks_are_blue_in_tension_red_in_compression_and_gone_when_broken),
        studio_test(skin_bends_through_its_particles_and_covers_them),
        studio_test(skin_stretches_over_a_whole_stick_and_parts_at_a_broken_one),
        studio_test(sheet_shows_from_both_sides_and_has_a_hole_for_a_lost_particle),
        studio_test(water_tints_only_what_is_under_it),
        studio_test(a_character_is_a_figure_in_its_colour_that_parts_its_legs_to_walk),
        studio_test(every_toy_can_be_seen),
        studio_test(flash_fades_and_is_gone_after_a_reset),
    };
    return cmocka_run_group_tests(tests, studio_open_plain, studio_close);
}
