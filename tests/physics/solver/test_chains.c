/* Many joints under heavy loads. */
#include "physics/lab.h"

enum { MOST_LINKS = 64 };

typedef struct chain {
    carom_joint joints[MOST_LINKS];
    int count;
    carom_body last;
    vec3s end;
} chain;

static chain begin_chain(vec3s at) {
    return (chain){.last = lab_fix(lab_sphere(0.001f), at, quat_identity()), .end = at};
}

static void attach(chain *c, carom_joint_type type, carom_body body) {
    c->joints[c->count++] =
        lab_join((carom_joint_desc){.type = type, .a = c->last, .b = body, .anchor = c->end, .axis.z = 1});
    c->last = body;
}

/* Adds a 1 kg link at an angle from the downward vertical, towards +X. */
static void add_link(chain *c, carom_joint_type type, float length, float angle) {
    const versors rotation = lab_turn(v3(0, 0, 1), angle);
    const vec3s along = quat_rotate(rotation, v3(0, -length, 0));
    attach(c, type,
           lab_add((carom_body_desc){.shape = lab_capsule(0.1f * length, 0.6f * length),
                                     .position = v3_add_scaled(c->end, along, 0.5f),
                                     .rotation = rotation,
                                     .mass = 1}));
    c->end = v3_add(c->end, along);
}

/* The most that all gaps together come to, after the first second. */
static float worst_stretch(const chain *c, float seconds) {
    lab_run(1);
    float worst = 0;
    for (int step = 60; step < (int)(seconds * 60); step++) {
        lab_step();
        float stretch = 0;
        for (int i = 0; i < c->count; i++) {
            stretch += lab_gap(c->joints[i]);
        }
        worst = max_of(worst, stretch);
    }
    return worst;
}

static void a_chain_swings_a_heavy_load_without_stretching(void **state) {
    (void)state;
    static const struct {
        int links;
        float length, mass, angle;
    } cases[] = {{10, 0.5f, 200, 0},  {10, 0.5f, 1000, 0.8f}, {20, 0.5f, 1000, 0.8f}, {20, 0.5f, 100, 1.57f},
                 {40, 0.25f, 100, 1}, {15, 0.05f, 100, 0.8f}, {30, 1, 500, 1.2f}};
    for (size_t i = 0; i < 2 * LAB_COUNT(cases); i++) {
        const carom_joint_type type = i % 2 ? CAROM_JOINT_HINGE : CAROM_JOINT_BALL;
        const float length = cases[i / 2].length;
        const int links = cases[i / 2].links;
        const float span = length * (float)links;
        const float mass = cases[i / 2].mass;
        lab_begin((lab_setup){0}, "%g kg on %d %s links of %g m", mass, links, i % 2 ? "hinged" : "ball", length);
        chain c = begin_chain(v3_zero());
        for (int k = 0; k < links; k++) {
            add_link(&c, type, length, cases[i / 2].angle);
        }
        attach(&c, type,
               lab_add((carom_body_desc){.shape = lab_sphere(0.4f * length),
                                         .position = v3_scale(c.end, 1 + 0.5f * length / span),
                                         .mass = mass}));
        const float energy = lab_energy();
        lab_expect_below(worst_stretch(&c, 4) / span, 0.01f);
        lab_expect_near((lab_energy() - energy) / (mass * LAB_GRAVITY * span), 0, 0.03f);
    }
}

static void a_bridge_carries_a_heavy_crate(void **state) {
    (void)state;
    enum { PLANKS = 16 };
    const float masses[] = {50, 1000};
    for (size_t i = 0; i < LAB_COUNT(masses); i++) {
        lab_begin((lab_setup){.friction = 0.8f}, "%g kg", masses[i]);
        chain c = begin_chain(v3_zero());
        vec3s middle = v3_zero();
        for (int k = 0; k < PLANKS; k++) {
            const versors slope = lab_turn(v3(0, 0, 1), 0.04f * ((float)k - (PLANKS - 1) / 2.0f));
            const vec3s along = quat_rotate(slope, v3(0.5f, 0, 0));
            attach(&c, CAROM_JOINT_HINGE,
                   lab_add((carom_body_desc){.shape = lab_box(0.46f, 0.08f, 2),
                                             .position = v3_add_scaled(c.end, along, 0.5f),
                                             .rotation = slope,
                                             .mass = 1}));
            c.end = v3_add(c.end, along);
            if (k == PLANKS / 2 - 1) middle = c.end;
        }
        attach(&c, CAROM_JOINT_HINGE, lab_fix(lab_sphere(0.001f), c.end, quat_identity()));
        const carom_body crate = lab_add((carom_body_desc){
            .shape = lab_box(1, 0.6f, 1), .position = v3_add(middle, v3(0, 0.4f, 0)), .mass = masses[i]});
        lab_expect_below(worst_stretch(&c, 5) / (0.5f * PLANKS), 0.01f);
        lab_expect_near(lab_body(crate).center.y, middle.y + 0.3f, 0.3f);
    }
}

static void a_closed_loop_hangs_tight_under_load(void **state) {
    (void)state;
    enum { LINKS = 12 };
    for (carom_joint_type type = CAROM_JOINT_BALL; type <= CAROM_JOINT_HINGE; type++) {
        lab_begin((lab_setup){0}, type == CAROM_JOINT_BALL ? "ball joints" : "hinges");
        chain c = begin_chain(v3_zero());
        const carom_body hook = c.last;
        for (int k = 0; k < LINKS; k++) {
            add_link(&c, type, 0.5f, CAROM_PI / 2 - 2 * CAROM_PI * ((float)k + 0.5f) / LINKS);
            if (k != LINKS / 2 - 1) continue;
            const carom_body load = lab_add(
                (carom_body_desc){.shape = lab_sphere(0.2f), .position = v3_add(c.end, v3(0, -0.5f, 0)), .mass = 500});
            lab_join((carom_joint_desc){.type = type, .a = c.last, .b = load, .anchor = c.end, .axis.z = 1});
        }
        attach(&c, type, hook);
        const float energy = lab_energy();
        lab_expect_below(worst_stretch(&c, 4) / (0.5f * LINKS), 0.01f);
        lab_expect_below(lab_energy(), energy);
    }
}

static void a_welded_beam_holds_out_a_load(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "8 links and 20 kg");
    chain c = begin_chain(v3_zero());
    for (int k = 0; k < 8; k++) {
        add_link(&c, CAROM_JOINT_FIXED, 0.5f, CAROM_PI / 2);
    }
    attach(&c, CAROM_JOINT_FIXED, lab_add((carom_body_desc){.shape = lab_sphere(0.1f), .position = c.end, .mass = 20}));
    lab_run(5);
    lab_expect_near(lab_body(c.last).center.y, 0, 0.02f * 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_chain_swings_a_heavy_load_without_stretching),
        lab_test(a_bridge_carries_a_heavy_crate),
        lab_test(a_closed_loop_hangs_tight_under_load),
        lab_test(a_welded_beam_holds_out_a_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
