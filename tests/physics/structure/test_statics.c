/* Structures at rest, against the textbook. */
#include "physics/structure/rig.h"

enum { MOST_BAYS = 16 };

typedef struct cantilever {
    carom_stick top[MOST_BAYS], bottom[MOST_BAYS], diagonal[MOST_BAYS];
    carom_particle tip;
} cantilever;

/* Square bays of 1 m between particles of 1 kg. The diagonals fall towards the tip, whose lower particle has the load.
 */
static cantilever build_cantilever(int bays, float load, vec3s origin, float break_force) {
    cantilever built;
    carom_particle low = rig_pin(origin);
    carom_particle high = rig_pin(v3_add(origin, v3(0, 1, 0)));
    for (int bay = 0; bay < bays; bay++) {
        const vec3s place = v3_add(origin, v3((float)bay + 1, 0, 0));
        const carom_particle next_low =
            rig_particle((carom_particle_desc){.position = place, .mass = bay == bays - 1 ? load : 1});
        const carom_particle next_high = rig_point(v3_add(place, v3(0, 1, 0)));
        built.top[bay] = rig_stick((carom_stick_desc){.a = high, .b = next_high, .break_force = break_force});
        built.bottom[bay] = rig_stick((carom_stick_desc){.a = low, .b = next_low, .break_force = break_force});
        built.diagonal[bay] = rig_rod(high, next_low);
        rig_rod(next_low, next_high);
        built.tip = low = next_low;
        high = next_high;
    }
    return built;
}

/* Of all that hangs beyond `x`, about it. */
static float moment_about(int x, int bays, float load) {
    const float arm = (float)(bays - x);
    return LAB_GRAVITY * (arm * (arm + 1) + (load - 1) * arm);
}

static void a_truss_reads_the_forces_of_statics(void **state) {
    (void)state;
    const struct {
        int bays;
        float load, timestep, x;
    } cases[] = {{2, 1, 0, 0},   {4, 100, 0, 0},         {4, 1000, 0, 0},
                 {12, 10, 0, 0}, {4, 50, 1.0f / 240, 0}, {4, 50, 1.0f / 30, 5000}};
    for (size_t i = 0; i < LAB_COUNT(cases); i++) {
        const int bays = cases[i].bays;
        const float load = cases[i].load;
        lab_begin((lab_setup){.timestep = cases[i].timestep}, "%d bays, %g kg", bays, load);
        const cantilever truss = build_cantilever(bays, load, v3(cases[i].x, 0, 0), 0);
        lab_run(1);
        for (int bay = 0; bay < bays - 1; bay++) {
            const float shear = LAB_GRAVITY * (2 * (float)(bays - bay) + load - 1);
            lab_expect_share(rig_stick_info(truss.top[bay]).force, moment_about(bay + 1, bays, load), 0.01);
            lab_expect_share(rig_stick_info(truss.bottom[bay]).force, -moment_about(bay, bays, load), 0.01);
            lab_expect_share(rig_stick_info(truss.diagonal[bay]).force, sqrtf(2) * shear, 0.01);
        }
        lab_expect_share(rig_support().y, LAB_GRAVITY * (2 * (float)bays + load + 1), 0.01);
        lab_expect_below(-rig_position(truss.tip).y, 1e-3 * bays);
    }
}

static size_t broken_count(void) {
    size_t count = 0;
    for (carom_stick stick = {0}; (stick = carom_stick_next(lab_world(), stick)).generation != 0;) {
        count += rig_stick_info(stick).desc.broken;
    }
    return count;
}

static void a_truss_breaks_only_under_too_much(void **state) {
    (void)state;
    const float most = moment_about(0, 5, 80);
    lab_begin((lab_setup){0}, "strong enough");
    build_cantilever(5, 80, v3_zero(), 1.4f * most);
    lab_run(1);
    lab_expect_near(broken_count(), 0, 0);

    lab_begin((lab_setup){0}, "too weak");
    const cantilever weak = build_cantilever(5, 80, v3_zero(), 0.95f * most);
    lab_run(1);
    lab_expect_near(rig_stick_info(weak.bottom[0]).desc.broken, true, 0);
    lab_expect_below(rig_position(weak.tip).y, -1);
}

static void compliance_is_physical(void **state) {
    (void)state;
    const float timesteps[] = {1.0f / 30, 1.0f / 240};
    const float compliances[] = {1e-2f, 1e-4f};
    for (size_t i = 0; i < 4; i++) {
        const float compliance = compliances[i / 2];
        lab_begin((lab_setup){.timestep = timesteps[i % 2]}, "%g m/N at %g s", compliance, timesteps[i % 2]);
        carom_particle last = rig_pin(v3_zero());
        carom_stick sticks[3];
        for (int k = 0; k < 3; k++) {
            const carom_particle next = rig_point(v3(0, -(float)k - 1, 0));
            sticks[k] = rig_stick(
                (carom_stick_desc){.a = last, .b = next, .compliance = compliance, .damping = 3 / sqrtf(compliance)});
            last = next;
        }
        lab_run(3);
        for (int k = 0; k < 3; k++) {
            lab_expect_share(rig_length(sticks[k]) - 1, (float)(3 - k) * LAB_GRAVITY * compliance, 0.005);
        }
    }
}

static void a_rope_hangs_in_a_catenary(void **state) {
    (void)state;
    const float a = 2; /* y = a cosh(x / a), from x = -3 to 3 */
    const float length = 2 * a * sinhf(3 / a);
    lab_begin((lab_setup){0}, "rope");
    const carom_rope_desc rope = {.build.name = "rope",
                                  .start = v3(-3, 0, 0),
                                  .end = v3(3, 0, 0),
                                  .segments = 30,
                                  .length = length,
                                  .pins = CAROM_PIN_START | CAROM_PIN_END};
    assert_true(carom_build_rope(lab_world(), &rope, NULL));
    for (carom_particle particle = {0}; (particle = carom_particle_next(lab_world(), particle)).generation != 0;) {
        carom_particle_desc desc = rig_info(particle).desc;
        desc.drag = 4;
        assert_true(carom_particle_set(lab_world(), particle, &desc, NULL));
    }
    lab_run(4);
    for (carom_particle particle = {0}; (particle = carom_particle_next(lab_world(), particle)).generation != 0;) {
        const vec3s place = rig_position(particle);
        lab_expect_near(place.y, a * (coshf(place.x / a) - coshf(3 / a)), 0.005);
    }
    lab_expect_share(rig_info(rig_named("rope.30")).reaction.x, a * LAB_GRAVITY * 30 / length, 0.01);
}

/* Sticks that are solved in turn round a hub must not hand an error on, each larger than the last. */
static void a_fan_of_sticks_holds_its_hub_still(void **state) {
    (void)state;
    const int counts[] = {3, 4, 5, 6, 8, 12, 40};
    for (size_t i = 0; i < 3 * LAB_COUNT(counts); i++) {
        const int count = counts[i / 3];
        const float arc = (float)(1 + i % 3) * CAROM_PI / 2;
        lab_begin((lab_setup){0}, "%d sticks over %g degrees", count, arc / LAB_DEGREE);
        const carom_particle hub = rig_point(v3_zero());
        for (int k = 0; k < count; k++) {
            const float angle = arc * ((float)k + 0.5f) / (float)count;
            rig_stick((carom_stick_desc){.a = hub, .b = rig_pin(v3(cosf(angle), sinf(angle), 0)), .ghost = true});
        }
        lab_run(1);
        lab_expect_below(rig_fastest(), 1e-3);
        lab_expect_below(v3_length(rig_position(hub)), 2e-4);
        lab_expect_share(rig_support().y - (float)count * LAB_GRAVITY, LAB_GRAVITY, 0.01); /* the pins weigh too */
    }
}

static void limits_act_one_way(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "a cord and a strut");
    const carom_stick cord = rig_stick((carom_stick_desc){
        .a = rig_pin(v3_zero()), .b = rig_point(v3(0, -1, 0)), .length = 2, .limit = CAROM_STICK_MAX});
    const carom_stick strut = rig_stick((carom_stick_desc){
        .a = rig_pin(v3(5, 0, 0)), .b = rig_point(v3(5, 2, 0)), .length = 1, .limit = CAROM_STICK_MIN});
    lab_run(0.25f);
    lab_expect_share(rig_length(cord), 1 + LAB_GRAVITY / 32, 0.002);
    lab_expect_near(rig_stick_info(strut).force, 0, 0);
    lab_run(0.75f);
    lab_expect_near(rig_length(cord), 2, 1e-3);
    lab_expect_near(rig_length(strut), 1, 1e-3);
    lab_expect_share(rig_stick_info(cord).force, LAB_GRAVITY, 0.01);
    lab_expect_share(rig_stick_info(strut).force, -LAB_GRAVITY, 0.01);
}

static void a_body_adds_its_weight_to_the_supports(void **state) {
    (void)state;
    const float masses[] = {2, 1200};
    for (size_t i = 0; i < LAB_COUNT(masses); i++) {
        lab_begin((lab_setup){.friction = 0.6f, .sleep = true}, "%g kg", masses[i]);
        const carom_truss_desc truss = {.build.name = "t",
                                        .start = v3(-4, 0, 0),
                                        .end = v3(4, 0, 0),
                                        .bays = 4,
                                        .height = -1.5f,
                                        .pins = CAROM_PIN_START | CAROM_PIN_END};
        assert_true(carom_build_truss(lab_world(), &truss, NULL));
        const float radius = rig_info(rig_named("t.left.0")).desc.radius;
        const carom_body slab = lab_add((carom_body_desc){
            .shape = lab_box(3, 0.2f, 2.6f), .mass = masses[i], .position = v3(0.3f, 0.12f + radius, 0)});
        lab_run(2);
        lab_expect_share(rig_support().y, LAB_GRAVITY * (masses[i] + (float)carom_particle_count(lab_world())), 0.005);
        lab_expect_near(lab_lowest(slab), radius, 0.003);
        lab_expect_near(lab_body(slab).asleep && rig_info(rig_named("t.left.2")).asleep, true, 0);

        /* Taking either away wakes the other. */
        assert_true(carom_body_remove(lab_world(), slab, NULL));
        lab_run(0.5f);
        lab_expect_share(rig_support().y, LAB_GRAVITY * (float)carom_particle_count(lab_world()), 0.02);
    }
}

static void a_body_hangs_from_a_rope(void **state) {
    (void)state;
    lab_begin((lab_setup){.sleep = true}, "200 kg");
    const carom_body crate =
        lab_add((carom_body_desc){.shape = lab_box(1, 1, 1), .mass = 200, .position = v3(0, -3.5f, 0)});
    const carom_particle hook = rig_particle((carom_particle_desc){.position = v3(0, -3, 0), .body = crate});
    const carom_particle pin = rig_pin(v3_zero());
    const carom_particle middle = rig_rope(pin, hook, 10, (carom_particle_desc){0});
    lab_run(1.5f);
    lab_expect_near(lab_body(crate).center.y, -3.5, 1e-3);
    lab_expect_share(rig_info(pin).reaction.y, 211 * LAB_GRAVITY, 0.005);
    lab_expect_share(rig_info(hook).reaction.y, -200 * LAB_GRAVITY, 0.005);
    lab_expect_near(lab_body(crate).asleep, true, 0);

    assert_true(carom_particle_remove(lab_world(), middle, NULL));
    lab_step();
    lab_expect_share(lab_body(crate).velocity.y, -LAB_GRAVITY * LAB_STEP, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_truss_reads_the_forces_of_statics),
        lab_test(a_truss_breaks_only_under_too_much),
        lab_test(compliance_is_physical),
        lab_test(a_rope_hangs_in_a_catenary),
        lab_test(a_fan_of_sticks_holds_its_hub_still),
        lab_test(limits_act_one_way),
        lab_test(a_body_adds_its_weight_to_the_supports),
        lab_test(a_body_hangs_from_a_rope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
