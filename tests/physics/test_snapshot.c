#include "physics/fairground.h"

#include <string.h>

static carom_world *other_kind_of_world(void) {
    carom_world *world = carom_world_create(&(carom_world_desc){.threads = 2, .simd = CAROM_SIMD_SCALAR}, NULL);
    assert_non_null(world);
    return world;
}

typedef struct range_scene {
    carom_body sleeper;
    carom_joint motor;
} range_scene;

/* A ball on its way to a pyramid of 15 boxes, beside a compound and a motor. */
static range_scene build_range(carom_world *world) {
    const carom_body floor = add_floor(world);
    for (int row = 0; row < 5; row++) {
        for (int i = 0; i < 5 - row; i++) {
            add_cube(world, 0.5f, v3(0.52f * ((float)i + 0.5f * (float)row), 0.25f + 0.5f * (float)row, 0));
        }
    }
    add_body(world, (carom_body_desc){sample_sphere(0.4f), .position = {{1, 1, -14}}, .velocity = {{0, 5, 14}}});
    const carom_shape_part parts[] = {{sample_box(v3(1, 0.2f, 0.2f)), {.position = {{0, 0.1f, 0}}}},
                                      {sample_box(v3(0.2f, 0.2f, 1)), {.position = {{0.6f, 0.1f, 0.4f}}}}};
    const carom_body sleeper = add_body(world, (carom_body_desc){sample_compound(parts, 2), .position = {{-6, 0, -3}}});
    const carom_body rotor = add_cube(world, 0.5f, v3(8, 2, -3));
    const carom_joint_desc hinge = {CAROM_JOINT_HINGE,   floor,           rotor, v3(8, 2, -3),
                                    .axis = {{0, 0, 1}}, .motor = {2, 50}};
    return (range_scene){sleeper, add_joint(world, hinge)};
}

static void rewinding_to_any_moment_of_an_impact_repeats_the_run(void **state) {
    enum { STEPS = 600, MOMENTS = 4 };
    const int moments[MOMENTS] = {55, 58, 59, 90};
    carom_world *world = *state;
    const range_scene scene = build_range(world);
    carom_snapshot *snapshots[MOMENTS];
    uint64_t prints[STEPS];
    int impact = 0;
    for (int step = 0, taken = 0; step < STEPS; step++) {
        if (taken < MOMENTS && step == moments[taken]) snapshots[taken++] = carom_snapshot_take(world, NULL);
        run_steps(world, 1);
        prints[step] = fingerprint(world);
        if (impact == 0 && first_event(world, CAROM_EVENT_HIT)) impact = step;
    }
    assert_in_range(impact, moments[0], moments[2] - 1);

    carom_world *other = other_kind_of_world();
    for (int i = 0; i < MOMENTS; i++) {
        carom_world *target = i == 1 ? other : world;
        assert_true(carom_joint_set_motor(world, scene.motor, (carom_motor){-1, 5}, NULL));
        assert_true(carom_snapshot_restore(snapshots[i], target, NULL));
        carom_snapshot_destroy(snapshots[i]);
        assert_true(carom_body_asleep(target, scene.sleeper));
        assert_int_equal(fingerprint(target), prints[moments[i] - 1]);
        for (int step = moments[i]; step < STEPS; step++) {
            run_steps(target, 1);
            assert_int_equal(fingerprint(target), prints[step]);
        }
    }
    carom_world_destroy(other);
}

static void restoring_brings_back_handles_names_settings_and_queries(void **state) {
    carom_world *world = *state;
    const carom_body old = add_body(world, (carom_body_desc){sample_sphere(1), .name = "old"});
    run_steps(world, 2);
    carom_snapshot *snapshot = carom_snapshot_take(world, NULL);
    const carom_body young = add_ball(world, 1, v3(9, 0, 0));
    carom_settings settings = carom_default_settings();
    settings.timestep = 0.5f;
    assert_true(carom_body_remove(world, old, NULL) && carom_world_set_settings(world, &settings, NULL));
    run_steps(world, 1);

    assert_true(carom_snapshot_restore(snapshot, world, NULL));
    carom_snapshot_destroy(snapshot);
    assert_string_equal(body_info(world, old).name, "old");
    assert_false(carom_body_exists(world, young));
    assert_near(carom_world_settings(world).timestep, TIMESTEP, 0);
    assert_near(carom_world_stats(world).time, 2 * TIMESTEP, 1e-9);
    carom_hit hit;
    assert_true(carom_cast_ray(world, v3(20, 0, 0), v3(-20, 0, 0), NULL, &hit));
    assert_true(carom_body_equal(hit.body, old));
}

static void the_hash_tells_the_smallest_difference(void **state) {
    carom_world *world = *state;
    const carom_body ball = add_ball(world, 1, v3(1, 0, 0));
    const uint64_t before = carom_world_hash(world);
    assert_true(carom_body_set_pose(world, ball, (carom_pose){.position = {{nextafterf(1, 2), 0, 0}}}, NULL));
    assert_int_not_equal(carom_world_hash(world), before);
    assert_true(carom_body_set_pose(world, ball, (carom_pose){.position = {{1, -0.0f, 0}}}, NULL));
    assert_int_equal(carom_world_hash(world), before);
}

enum { MOST_SLOTS = 160 };

/* What a host that follows the events believes to be touching: the two generations, by the two slots. */
typedef struct touch_log {
    uint64_t open[MOST_SLOTS][MOST_SLOTS];
} touch_log;

static uint64_t *entry_for(touch_log *log, carom_body a, carom_body b) {
    assert_true(a.slot < MOST_SLOTS && b.slot < MOST_SLOTS);
    return a.slot < b.slot ? &log->open[a.slot][b.slot] : &log->open[b.slot][a.slot];
}

static void follow_events(touch_log *log, const carom_world *world) {
    size_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        const carom_event *event = &events[i];
        const bool begins = event->type == CAROM_EVENT_CONTACT_BEGIN || event->type == CAROM_EVENT_SENSOR_BEGIN;
        const bool ends = event->type == CAROM_EVENT_CONTACT_END || event->type == CAROM_EVENT_SENSOR_END;
        if (!begins && !ends) continue;
        const uint64_t generations = (uint64_t)event->a.generation << 32 | event->b.generation;
        uint64_t *entry = entry_for(log, event->a, event->b);
        assert_int_equal(*entry, begins ? 0 : generations);
        *entry = begins ? generations : 0;
    }
}

static void assert_loaded_contacts_have_begun(touch_log *log, const carom_world *world) {
    carom_contact contacts[512];
    const size_t count = carom_world_contacts(world, contacts, 512);
    for (size_t i = 0; i < count && i < 512; i++) {
        if (contacts[i].force > 0) assert_true(*entry_for(log, contacts[i].body, contacts[i].other) != 0);
    }
}

static void assert_removing_all_ends_all(touch_log *log, carom_world *world) {
    static const touch_log empty;
    for (carom_body body = {0}; (body = carom_body_next(world, body)).generation != 0;) {
        assert_true(carom_body_remove(world, body, NULL));
    }
    run_steps(world, 1);
    follow_events(log, world);
    assert_memory_equal(log, &empty, sizeof empty);
    assert_int_equal(carom_joint_count(world) + carom_world_stats(world).awake_bodies, 0);
}

static void copy_world(const carom_world *from, carom_world *to) {
    carom_snapshot *snapshot = carom_snapshot_take(from, NULL);
    assert_true(carom_snapshot_restore(snapshot, to, NULL));
    carom_snapshot_destroy(snapshot);
}

static void build_yard(carom_world *world) {
    for (int i = 0; i < 4; i++) {
        add_floor(world); /* several, so that one is likely to survive */
    }
    for (int i = 0; i < 18; i++) {
        const int level = i / 12;
        add_cube(world, 0.5f, v3((float)(i % 6), 0.25f + 0.5f * (float)level, -(float)(i % 12 >= 6)));
    }
}

/* Edits come in bursts, with time to fall asleep between. The copy is often restored, also in mid-burst. */
static void run_with_random_edits(uint64_t seed, carom_world *copy) {
    static touch_log log;
    memset(&log, 0, sizeof log);
    random_source random = {seed};
    carom_world *world = default_world();
    build_yard(world);
    copy_world(world, copy);
    for (int step = 0; step < 300; step++) {
        for (uint32_t edits = step % 50 >= 40 ? random_below(&random, 5) : 0; edits > 0; edits--) {
            const uint64_t edit = random_below(&random, UINT32_MAX);
            assert_int_equal(edit_at_random(world, edit, NULL), edit_at_random(copy, edit, NULL));
            if (random_below(&random, 4) == 0) copy_world(world, copy);
        }
        run_steps(world, 1);
        run_steps(copy, 1);
        if (fingerprint(world) != fingerprint(copy)) fail_msg("seed %d differs in step %d", (int)seed, step + 1);
        follow_events(&log, world);
        assert_loaded_contacts_have_begun(&log, world);
        if (random_below(&random, 10) == 0) copy_world(world, copy);
    }
    assert_removing_all_ends_all(&log, world);
    carom_world_destroy(world);
}

static void under_random_edits_a_restored_run_is_the_same_and_events_pair_up(void **state) {
    (void)state;
    carom_world *copy = other_kind_of_world();
    for (uint64_t seed = 1; seed <= 2; seed++) {
        run_with_random_edits(seed, copy);
    }
    carom_world_destroy(copy);
}

/* A restore has the structures laid out anew, in arrays that such a world has never allocated. */
static void a_world_that_never_had_a_particle_steps_after_a_restore(void **state) {
    (void)state;
    carom_world *world = carom_world_create(&(carom_world_desc){.threads = 1}, NULL);
    carom_snapshot *empty = carom_snapshot_take(world, NULL);
    assert_true(carom_snapshot_restore(empty, world, NULL));
    assert_true(carom_world_step(world, NULL));
    assert_int_equal(carom_world_stats(world).steps, 1);
    carom_snapshot_destroy(empty);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(rewinding_to_any_moment_of_an_impact_repeats_the_run),
        world_test(restoring_brings_back_handles_names_settings_and_queries),
        world_test(the_hash_tells_the_smallest_difference),
        cmocka_unit_test(under_random_edits_a_restored_run_is_the_same_and_events_pair_up),
        cmocka_unit_test(a_world_that_never_had_a_particle_steps_after_a_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
