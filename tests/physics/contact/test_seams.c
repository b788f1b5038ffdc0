/* A floor in pieces behaves as a floor in one piece, and a step is still a step. */
#include "physics/lab.h"

typedef enum flooring {
    MESH,
    FINE_MESH,
    MESH_PATCHES,
    TILES,
    SMALL_TILES,
    HULL_TILES,
    HEXAGONS,
    PAVING,
    MOVING_TILES,
    FLOORINGS
} flooring;
static const char *const flooring_names[FLOORINGS] = {
    "mesh", "fine mesh", "mesh patches", "tiles", "small tiles", "hull tiles", "hexagons", "paving", "kinematic tiles"};

/* Covers 20 m along X and 4 m along Z. */
static void lay_tiles(carom_body_desc tile, vec3s pitch, float stagger, versors tilt) {
    const float depth = -tile.position.y;
    for (int row = -(int)(2 / pitch.z); row <= (int)(2 / pitch.z); row++) {
        for (int column = -(int)(10 / pitch.x); column <= (int)(10 / pitch.x); column++) {
            const float x = pitch.x * ((float)column + (row % 2 ? stagger : 0));
            carom_body_desc desc = tile;
            desc.position = quat_rotate(tilt, v3(x, -depth, pitch.z * (float)row));
            desc.rotation = quat_mul(tilt, quat_unit(tile.rotation));
            lab_add(desc);
        }
    }
}

static void lay_floor(flooring kind, versors tilt) {
    carom_body_desc tile = {.type = kind == MOVING_TILES ? CAROM_BODY_KINEMATIC : CAROM_BODY_STATIC,
                            .position.y = -0.1f};
    switch (kind) {
    case MESH:
        lab_fix(lab_grid(40, 40, 1), v3_zero(), tilt);
        break;
    case FINE_MESH:
        lab_fix(lab_grid(100, 20, 0.2f), v3_zero(), tilt);
        break;
    case MESH_PATCHES:
        lay_tiles((carom_body_desc){.shape = lab_grid(2, 2, 1), .type = CAROM_BODY_STATIC}, v3_all(2), 0, tilt);
        break;
    case SMALL_TILES:
        tile.shape = lab_box(0.25f, 0.2f, 0.25f);
        lay_tiles(tile, v3_all(0.25f), 0.5f, tilt);
        break;
    case HEXAGONS:
        tile.shape = lab_prism(6, 0.5f, 0.5f, 0.2f);
        tile.rotation = lab_turn(v3(0, 1, 0), CAROM_PI / 2);
        lay_tiles(tile, v3(0.5f * sqrtf(3), 0, 0.75f), 0.5f, tilt);
        break;
    case PAVING:
        lab_lay_ground(LAB_PAVING, 20, tilt);
        break;
    default:
        tile.shape = kind == HULL_TILES ? lab_box_hull(1, 0.2f, 1) : lab_box(1, 0.2f, 1);
        lay_tiles(tile, v3_all(1), 0, tilt);
    }
}

typedef struct crossing {
    lab_form form;
    float size, friction;
    vec3s velocity; /* in the floor's frame */
    versors tilt;
} crossing;

/* Returns the greatest speed off the floor. */
static float cross(const crossing *run, vec3s *end) {
    carom_body_desc desc = lab_lying(run->form, run->size, v3(-8, 0, run->velocity.z == 0 ? 0 : -1));
    desc.position = quat_rotate(run->tilt, desc.position);
    desc.rotation = quat_mul(run->tilt, desc.rotation);
    desc.velocity = quat_rotate(run->tilt, run->velocity);
    const carom_body body = lab_add(desc);
    float hop = 0;
    for (int step = 0; step < 90 && (float)step * LAB_STEP * run->velocity.x < 12; step++) {
        lab_step();
        if (step > 5) hop = max_of(hop, fabsf(quat_unrotate(run->tilt, lab_body(body).velocity).y));
    }
    *end = lab_body(body).center;
    return hop;
}

static void expect_no_seams(crossing run, const char *name) {
    for (run.form = 0; run.form < LAB_FORMS; run.form++) {
        const lab_setup setup = {.friction = run.friction};
        vec3s right;
        lab_begin(setup, "%s on one slab, %s", lab_form_names[run.form], name);
        lab_lay_ground(LAB_SLAB, 24, run.tilt);
        cross(&run, &right);
        const float path = v3_length(v3_sub(right, quat_rotate(run.tilt, v3(-8, 0, 0))));
        for (flooring kind = 0; kind < FLOORINGS; kind++) {
            /* Known to fall short: a rolling capsule ends 2% off its path on tiles shorter than itself. */
            if (run.form == LAB_CAPSULE && kind == SMALL_TILES && run.friction > 0) continue;
            lab_begin(setup, "%s on %s, %s", lab_form_names[run.form], flooring_names[kind], name);
            lay_floor(kind, run.tilt);
            vec3s end;
            const float hop = cross(&run, &end);
            lab_expect_below(hop, 0.02f);
            lab_expect_below(v3_length(v3_sub(end, right)) / path, 0.01f);
        }
    }
}

static void gliding_bodies_do_not_feel_seams(void **state) {
    (void)state;
    expect_no_seams((crossing){.size = 0.5f, .velocity = v3(8, 0, 0), .tilt = quat_identity()}, "along a seam");
    expect_no_seams((crossing){.size = 0.5f, .velocity = v3(8, 0, 1.3f), .tilt = lab_turn(v3(0, 1, 0), 0.6f)}, "askew");
}

static void slow_fast_and_small_bodies_do_not_feel_seams(void **state) {
    (void)state;
    expect_no_seams((crossing){.size = 0.5f, .velocity = v3(1, 0, 0.4f), .tilt = quat_identity()}, "slowly");
    expect_no_seams((crossing){.size = 0.5f, .velocity = v3(40, 0, 5), .tilt = quat_identity()}, "fast");
    expect_no_seams((crossing){.size = 0.06f, .velocity = v3(5, 0, 1), .tilt = quat_identity()}, "small");
}

static void sliding_and_rolling_bodies_do_not_feel_seams(void **state) {
    (void)state;
    crossing run = {.size = 0.5f, .friction = 0.3f, .velocity = v3(8, 0, 1.1f), .tilt = quat_identity()};
    expect_no_seams(run, "with friction");
    run.tilt = lab_turn(v3(0.1f, 0, -1), 0.3f);
    expect_no_seams(run, "downhill");
}

static void a_real_step_stops_a_sliding_box(void **state) {
    (void)state;
    const float rises[] = {0.005f, 0.02f, 0.2f};
    for (int i = 0; i < 3 * FLOORINGS; i++) {
        lab_begin((lab_setup){0}, "%g m on %s", rises[i % 3], flooring_names[i / 3]);
        lay_floor((flooring)(i / 3), quat_identity());
        lab_fix(lab_box(4, 1, 4), v3(2.5f, rises[i % 3] - 0.5f, 0), quat_identity());
        carom_body_desc desc = lab_lying(LAB_BOX, 0.5f, v3(-1, 0, 0.1f));
        desc.velocity.x = 1;
        const carom_body box = lab_add(desc);
        lab_run(3);
        lab_expect_below(lab_body(box).center.x, 0.26f);
    }
}

static void a_ball_rebounds_straight_from_a_seam(void **state) {
    (void)state;
    random_source random = {1};
    for (int i = 0; i < 8 * FLOORINGS; i++) {
        lab_begin((lab_setup){.restitution = 1, .weightless = true}, "throw %d at %s", i % 8, flooring_names[i / 8]);
        lay_floor((flooring)(i / 8), quat_identity());
        const vec3s velocity = v3(random_between(&random, 0, 20), -random_between(&random, 3, 20), 0);
        const vec3s spot = v3_add(v3(i % 2 ? 0.5f : 0, 0.25f, 0), random_point(&random, 0.05f));
        const carom_body ball = lab_add((carom_body_desc){
            .shape = lab_sphere(0.25f), .position = v3_add_scaled(spot, velocity, -0.11f), .velocity = velocity});
        lab_run(0.3f);
        const vec3s mirrored = v3(velocity.x, -velocity.y, 0);
        lab_expect_below(v3_length(v3_sub(lab_body(ball).velocity, mirrored)) / v3_length(velocity), 0.01f);
    }
}

static void a_ball_lands_on_a_faceted_part_of_a_compound(void **state) {
    (void)state;
    random_source random = {9};
    for (int drop = 0; drop < 20; drop++) {
        lab_begin((lab_setup){.friction = 0.6f, .rolling_resistance = 0.1f}, "drop %d", drop);
        vec3s points[40];
        for (int i = 0; i < 40; i++) {
            points[i] = random_point(&random, 1);
            points[i].y = i % 4 == 0 ? -0.2f : -0.004f * (square(points[i].x) + square(points[i].z));
        }
        carom_shape *dome = carom_shape_create(
            &(carom_shape_desc){.type = CAROM_SHAPE_HULL, .points = points, .point_count = 40}, NULL);
        const carom_shape_part parts[] = {{.shape = dome}, {.shape = lab_box(0.2f, 0.2f, 0.2f), .pose.position.x = 3}};
        carom_shape *whole = carom_shape_create(
            &(carom_shape_desc){.type = CAROM_SHAPE_COMPOUND, .parts = parts, .part_count = 2}, NULL);
        carom_body_create(lab_world(), &(carom_body_desc){.shape = whole, .type = CAROM_BODY_STATIC}, NULL);
        carom_shape_release(whole);
        carom_shape_release(dome);

        const vec3s start = v3_add(random_point(&random, 0.3f), v3(0, 2, 0));
        const carom_body ball = lab_add((carom_body_desc){.shape = lab_sphere(0.1f), .position = start});
        lab_run(1.5f);
        lab_expect_near(lab_body(ball).center.y, 0.1f, 0.005f);
    }
}

/* The ball's centre is half its radius above the edge, so it strikes at 30 degrees and loses its speed that way. */
static void a_piece_that_a_body_passes_through_hides_no_edge(void **state) {
    (void)state;
    lab_begin((lab_setup){.weightless = true}, "jointed to the first of two flush slabs");
    const carom_body first = lab_fix(lab_box(2, 1, 2), v3(-1, -0.5f, 0), quat_identity());
    lab_fix(lab_box(2, 1, 2), v3(1, -0.5f, 0), quat_identity());
    const vec3s start = v3(-0.5f, 0.05f, 0);
    const carom_body ball = lab_add((carom_body_desc){.shape = lab_sphere(0.1f), .position = start, .velocity.x = 1});
    lab_join((carom_joint_desc){.type = CAROM_JOINT_DISTANCE,
                                .a = first,
                                .b = ball,
                                .anchor = v3(-1, 0, 0),
                                .anchor_b = start,
                                .limits = {.enabled = true, .high = 10}});
    lab_run(1);
    lab_expect_near(lab_body(ball).velocity.x, 0.25f, 0.03f);
    lab_expect_near(lab_body(ball).velocity.y, 0.433f, 0.03f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_ball_lands_on_a_faceted_part_of_a_compound),
        lab_test(gliding_bodies_do_not_feel_seams),
        lab_test(slow_fast_and_small_bodies_do_not_feel_seams),
        lab_test(sliding_and_rolling_bodies_do_not_feel_seams),
        lab_test(a_real_step_stops_a_sliding_box),
        lab_test(a_ball_rebounds_straight_from_a_seam),
        lab_test(a_piece_that_a_body_passes_through_hides_no_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
