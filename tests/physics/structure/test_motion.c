/* Structures in motion, against the laws of conservation. */
#include "physics/structure/rig.h"

static void a_fall_follows_its_parabola(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "one particle, and a pair");
    const carom_particle alone = rig_particle((carom_particle_desc){.velocity = v3(3, 4, 0)});
    const carom_particle paired = rig_point(v3(0, 0, 5));
    rig_rod(paired, rig_point(v3(1, 0, 5)));
    lab_run(2);
    lab_expect_near(rig_position(alone).x, 6, 1e-4);
    lab_expect_near(rig_position(alone).y, 8 - 2 * LAB_GRAVITY, 1e-3);
    lab_expect_near(rig_position(paired).y, -2 * LAB_GRAVITY, 1e-3);
}

static void drag_decays_the_velocity(void **state) {
    (void)state;
    lab_begin((lab_setup){.weightless = true}, "drag");
    const carom_particle particle = rig_particle((carom_particle_desc){.velocity = v3(1, 0, 0), .drag = 2});
    lab_run(1);
    lab_expect_share(rig_velocity(particle).x, expf(-2), 1e-3);
}

static void a_spring_keeps_its_period_and_its_energy(void **state) {
    (void)state;
    const struct {
        float mass, compliance, damping;
    } cases[] = {{1, 0.01f, 0}, {2, 1e-3f, 0}, {0.1f, 0.02f, 0}, {1, 0.01f, 0.4f}};
    for (size_t i = 0; i < LAB_COUNT(cases); i++) {
        const float mass = cases[i].mass, compliance = cases[i].compliance;
        lab_begin((lab_setup){.weightless = true, .sleep = true}, "%g kg on %g m/N", mass, compliance);
        const carom_particle bob = rig_particle((carom_particle_desc){.position = v3(1.2f, 0, 0), .mass = mass});
        rig_stick((carom_stick_desc){
            .a = rig_pin(v3_zero()), .b = bob, .length = 1, .compliance = compliance, .damping = cases[i].damping});
        float first = 0, last = 0, before = 0.2f;
        int crossings = 0;
        for (int step = 0; step < 600; step++) {
            lab_step();
            const float stretch = rig_position(bob).x - 1;
            if (before > 0 && stretch <= 0) last = ((float)step + before / (before - stretch)) * LAB_STEP;
            if (before > 0 && stretch <= 0 && crossings++ == 0) first = last;
            before = stretch;
        }
        lab_expect_share((last - first) / (float)(crossings - 1), 2 * CAROM_PI * sqrtf(mass * compliance), 0.002);
        const float amplitude = sqrtf(square(before) + mass * compliance * square(rig_velocity(bob).x));
        lab_expect_share(amplitude, 0.2f * expf(-cases[i].damping / (2 * mass) * 10), 0.015);
    }
}

static void a_pendulum_keeps_its_energy(void **state) {
    (void)state;
    for (int links = 1; links <= 2; links++) {
        lab_begin((lab_setup){0}, "%d links", links);
        rig_rope(rig_pin(v3_zero()), rig_point(v3(1.5f, 0, 0)), links, (carom_particle_desc){0});
        lab_run(10);
        lab_expect_near(rig_energy(), 0, 0.02f * LAB_GRAVITY * 1.5f * (float)links);
    }
}

static void a_spinning_box_keeps_its_momenta(void **state) {
    (void)state;
    lab_begin((lab_setup){.weightless = true}, "box");
    carom_build_box(lab_world(), &(carom_box_desc){.build.name = "box", .size = v3(1, 0.6f, 0.4f)}, NULL);
    for (carom_particle particle = {0}; (particle = carom_particle_next(lab_world(), particle)).generation != 0;) {
        rig_throw(particle, v3_add(v3(1, 0, 0), v3_cross(v3(0.2f, 6, 0.3f), rig_position(particle))));
    }
    const vec3s spin = rig_angular_momentum();
    const float energy = rig_energy();
    lab_run(5);
    lab_expect_below(v3_length(v3_sub(rig_momentum(), v3(9, 0, 0))), 1e-3);
    lab_expect_below(v3_length(v3_sub(rig_angular_momentum(), spin)), 2e-3f * v3_length(spin));
    lab_expect_share(rig_energy(), energy, 0.01);
}

static void a_body_and_a_structure_share_their_momentum(void **state) {
    (void)state;
    const float masses[] = {0.2f, 5, 500};
    for (size_t i = 0; i < LAB_COUNT(masses); i++) {
        for (lab_form form = LAB_SPHERE; form <= LAB_BOX; form++) {
            lab_begin((lab_setup){.weightless = true, .friction = 0.5f}, "%s of %g kg", lab_form_names[form],
                      masses[i]);
            carom_build_box(lab_world(), &(carom_box_desc){.size = v3(0.5f, 0.5f, 0.5f)}, NULL);
            const carom_body body = lab_add((carom_body_desc){.shape = lab_specimen(form, 0.8f),
                                                              .mass = masses[i],
                                                              .position = v3(-1.5f, 0.2f, 0.1f),
                                                              .velocity = v3(6, 0, 0)});
            const vec3s spin = rig_angular_momentum();
            const float energy = rig_energy();
            lab_run(0.6f);
            lab_expect_below(v3_length(v3_sub(rig_momentum(), v3(6 * masses[i], 0, 0))), 6e-4f * masses[i]);
            lab_expect_below(v3_length(v3_sub(rig_angular_momentum(), spin)), 0.03f * v3_length(spin));
            lab_expect_below(rig_energy(), energy);
            lab_expect_below(lab_body(body).velocity.x, 6 - 1.5f * 9 / (9 + masses[i]));
        }
    }
}

static void a_fastened_body_swings_with_its_structure(void **state) {
    (void)state;
    lab_begin((lab_setup){.weightless = true}, "a plank on a tether");
    const carom_body plank = lab_add((carom_body_desc){.shape = lab_box(1, 0.1f, 0.3f), .mass = 3});
    const carom_particle knot = rig_particle((carom_particle_desc){.position = v3(0.5f, 0, 0), .body = plank});
    rig_rod(knot, rig_particle((carom_particle_desc){.position = v3(1.5f, 0, 0), .velocity = v3(0, 3, 1), .mass = 2}));
    const vec3s spin = rig_angular_momentum();
    const float energy = rig_energy();
    lab_run(3);
    const carom_pose pose = lab_body(plank).pose;
    const vec3s anchor = v3_add(pose.position, quat_rotate(pose.rotation, v3(0.5f, 0, 0)));
    lab_expect_below(v3_length(v3_sub(anchor, rig_position(knot))), 1e-3);
    lab_expect_below(v3_length(v3_sub(rig_momentum(), v3(0, 6, 2))), 1e-3);
    lab_expect_below(v3_length(v3_sub(rig_angular_momentum(), spin)), 0.01f * v3_length(spin));
    lab_expect_share(rig_energy(), energy, 0.03);
}

static void a_length_can_change_while_running(void **state) {
    (void)state;
    lab_begin((lab_setup){.sleep = true}, "muscle");
    const carom_muscle muscle = {.amplitude = 0.3f, .frequency = 1.5f, .phase = 0};
    const carom_stick stick =
        rig_stick((carom_stick_desc){.a = rig_pin(v3_zero()), .b = rig_point(v3(0, -2, 0)), .muscle = muscle});
    for (int step = 1; step <= 90; step++) {
        lab_step();
        lab_expect_near(rig_length(stick), 2 * (1 + 0.3f * sinf(3 * CAROM_PI * (float)step * LAB_STEP)), 2e-3);
    }
    carom_stick_desc desc = rig_stick_info(stick).desc;
    desc.muscle = (carom_muscle){0};
    desc.length = 2.5f;
    assert_true(carom_stick_set(lab_world(), stick, &desc, NULL));
    lab_step();
    lab_expect_near(rig_length(stick), 2.5, 0.01);
}

static void a_misplaced_stick_does_not_fling_its_particles(void **state) {
    (void)state;
    lab_begin((lab_setup){.weightless = true}, "too long, and of no length");
    const carom_stick stick = rig_stick(
        (carom_stick_desc){.a = rig_point(v3_zero()), .b = rig_point(v3(1.2f, 0, 0)), .length = 1, .break_force = 500});
    const carom_stick pin_joint = rig_rod(
        rig_point(v3(0, 5, 0)), rig_particle((carom_particle_desc){.position = v3(0, 5, 0), .velocity = v3(1, 0, 0)}));
    rig_point(v3(0, 9, 0));
    rig_point(v3(0, 9, 0));
    for (int step = 0; step < 90; step++) {
        lab_step();
        lab_expect_below(rig_fastest(), 1.5);
    }
    lab_expect_near(rig_length(stick), 1, 1e-3);
    lab_expect_near(rig_length(pin_joint), 0, 1e-3);
}

static void a_stick_parts_particles_that_coincide(void **state) {
    (void)state;
    lab_begin((lab_setup){.weightless = true}, "coincident");
    const carom_stick stick =
        rig_stick((carom_stick_desc){.a = rig_point(v3_zero()), .b = rig_point(v3_zero()), .length = 1});
    lab_run(2);
    lab_expect_near(rig_length(stick), 1, 1e-3);
    lab_expect_below(rig_fastest(), 0.01);
}

/* With no restitution, a blow that is square on ends all motion. */
static void a_blow_is_not_handed_back(void **state) {
    (void)state;
    const float masses[] = {0, 20, 2000};
    for (size_t i = 0; i < 2 * LAB_COUNT(masses); i++) {
        const float speed = i % 2 ? 20 : 5;
        lab_begin((lab_setup){.weightless = true}, "%g kg at %g m/s", masses[i / 2], speed);
        lab_lay_ground(LAB_SLAB, 20, quat_identity());
        const carom_pose pose = {v3(0, 0.55f, 0), quat_identity()};
        carom_build_box(lab_world(), &(carom_box_desc){.pose = pose, .size = v3_all(1)}, NULL);
        if (masses[i / 2] == 0) {
            rig_throw_all(v3(0, -speed, 0));
        } else {
            lab_add((carom_body_desc){.shape = lab_box(2, 1, 2),
                                      .mass = masses[i / 2],
                                      .position = v3(0, 2, 0),
                                      .velocity = v3(0, -speed, 0)});
        }
        const float before = rig_momentum().y;
        lab_run(0.5f);
        lab_expect_near(rig_momentum().y / before, 0, 0.1);
    }
}

/* The stick stops the mass with its yield force, and so grows by the energy over that force. */
static void a_stick_that_yields_stays_deformed(void **state) {
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        const float speed = 3 * (float)sign;
        lab_begin((lab_setup){.weightless = true}, "at %g m/s", speed);
        const carom_particle mass =
            rig_particle((carom_particle_desc){.position = v3(1, 0, 0), .velocity = v3(speed, 0, 0), .mass = 2});
        const carom_stick stick = rig_stick((carom_stick_desc){.a = rig_pin(v3_zero()), .b = mass, .yield_force = 30});
        lab_run(1);
        lab_expect_near(rig_stick_info(stick).desc.length, 1 + speed * 0.1f, 0.005);
        lab_expect_near(rig_length(stick), 1 + speed * 0.1f, 0.005);
    }
}

static void a_breaking_stick_takes_no_more_than_it_can_bear(void **state) {
    (void)state;
    lab_begin((lab_setup){.weightless = true}, "a heavy ball through a thread");
    const carom_particle middle = rig_point(v3_zero());
    const carom_stick thread =
        rig_stick((carom_stick_desc){.a = rig_pin(v3(-1, 0, 0)), .b = middle, .break_force = 600});
    const carom_body ball = lab_add((carom_body_desc){
        .shape = lab_sphere(0.2f), .mass = 100, .position = v3(0.26f, 0, 0), .velocity = v3(0, 0, 0)});
    carom_particle_desc desc = rig_info(middle).desc;
    desc.body = ball;
    assert_true(carom_particle_set(lab_world(), middle, &desc, NULL));
    assert_true(carom_body_set_velocity(lab_world(), ball, v3(5, 0, 0), v3_zero(), NULL));
    lab_step();
    size_t count = 0;
    const carom_event *events = carom_world_events(lab_world(), &count);
    assert_int_equal(count, 1);
    assert_true(events[0].type == CAROM_EVENT_STICK_BREAK && carom_stick_equal(events[0].sticks[0], thread));
    lab_expect_near(rig_momentum().x, 500 - 600 * LAB_STEP, 5);
}

static void a_particle_turns_with_its_neighbours(void **state) {
    (void)state;
    const float angles[] = {0.7f, 2.5f, CAROM_PI};
    for (size_t i = 0; i < LAB_COUNT(angles); i++) {
        lab_begin((lab_setup){0}, "%g rad", angles[i]);
        const carom_cage cage =
            carom_build_box(lab_world(), &(carom_box_desc){.build.name = "box", .size = v3(2, 1, 0.5f)}, NULL);
        const versors turn = lab_turn(v3_unit_or(v3(1, 2, 3), v3_zero()), angles[i]);
        for (carom_particle particle = {0}; (particle = carom_particle_next(lab_world(), particle)).generation != 0;) {
            carom_particle_desc desc = rig_info(particle).desc;
            desc.position = quat_rotate(turn, desc.position);
            assert_true(carom_particle_set(lab_world(), particle, &desc, NULL));
        }
        carom_cage_info info;
        assert_true(carom_cage_get(lab_world(), cage, &info, NULL));
        const vec3s probe = v3(0.3f, -1, 0.5f);
        const versors own = carom_particle_rotation(lab_world(), rig_named("box.3"));
        lab_expect_below(v3_length(v3_sub(quat_rotate(own, probe), quat_rotate(turn, probe))), 1e-3);
        lab_expect_below(v3_length(v3_sub(quat_rotate(info.pose.rotation, probe), quat_rotate(turn, probe))), 1e-3);
    }
}

static void a_cage_never_stays_inside_out(void **state) {
    (void)state;
    random_source random = {7};
    for (int trial = 0; trial < 12; trial++) {
        lab_begin((lab_setup){.weightless = true}, "trial %d", trial);
        const vec3s size = v3(1, random_between(&random, 0.15f, 1), random_between(&random, 0.3f, 2));
        const carom_cage cage = carom_build_box(lab_world(), &(carom_box_desc){.size = size}, NULL);
        carom_cage_info info;
        assert_true(carom_cage_get(lab_world(), cage, &info, NULL));
        for (int i = 0; i < CAROM_CAGE_PARTICLES; i++) {
            carom_particle_desc desc = rig_info(info.particles[i]).desc;
            if (trial % 3 == 0) desc.position.y = -desc.position.y;
            if (trial % 3 == 1) desc.velocity = v3(0, -4000 * desc.position.y, random_between(&random, -20, 20));
            if (trial % 3 == 2 && i == trial % 8) desc.position = v3_scale(desc.position, -0.4f);
            assert_true(carom_particle_set(lab_world(), info.particles[i], &desc, NULL));
        }
        lab_run(1);
        vec3s edges[3];
        for (int axis = 0; axis < 3; axis++) {
            edges[axis] = v3_sub(rig_position(info.particles[1 << axis]), rig_position(info.particles[0]));
        }
        lab_expect_share(v3_dot(v3_cross(edges[0], edges[1]), edges[2]), size.x * size.y * size.z, 0.02);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_fall_follows_its_parabola),
        lab_test(drag_decays_the_velocity),
        lab_test(a_spring_keeps_its_period_and_its_energy),
        lab_test(a_pendulum_keeps_its_energy),
        lab_test(a_spinning_box_keeps_its_momenta),
        lab_test(a_body_and_a_structure_share_their_momentum),
        lab_test(a_fastened_body_swings_with_its_structure),
        lab_test(a_length_can_change_while_running),
        lab_test(a_misplaced_stick_does_not_fling_its_particles),
        lab_test(a_stick_parts_particles_that_coincide),
        lab_test(a_blow_is_not_handed_back),
        lab_test(a_stick_that_yields_stays_deformed),
        lab_test(a_breaking_stick_takes_no_more_than_it_can_bear),
        lab_test(a_particle_turns_with_its_neighbours),
        lab_test(a_cage_never_stays_inside_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
