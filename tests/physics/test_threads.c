/* How a world runs never changes what it computes. */
#include "physics/fairground.h"

#include <fenv.h>
#include <pthread.h>

#include "base/float_mode.h"

typedef struct history {
    uint64_t prints[FAIRGROUND_STEPS];
    size_t events[CAROM_EVENT_OVERLOAD + 1];
    size_t most_contacts, most_asleep;
} history;

static carom_world *world_on(uint32_t threads, carom_simd simd, void (*build)(carom_world *)) {
    carom_world *world = carom_world_create(&(carom_world_desc){.threads = threads, .simd = simd}, NULL);
    assert_non_null(world);
    assert_int_equal(carom_world_stats(world).threads, threads);
    if (simd != CAROM_SIMD_AUTO) assert_int_equal(carom_world_stats(world).simd, simd);
    build(world);
    return world;
}

static size_t count_asleep(const carom_world *world) {
    size_t count = 0;
    for (carom_body body = {0}; (body = carom_body_next(world, body)).generation != 0;) {
        count += carom_body_asleep(world, body);
    }
    return count;
}

/* Destroys the world. */
static history record(carom_world *world, int steps) {
    history past = {0};
    for (int step = 0; step < steps; step++) {
        run_steps(world, 1);
        past.prints[step] = fingerprint(world);
        for (carom_event_type type = 0; type <= CAROM_EVENT_OVERLOAD; type++) {
            past.events[type] += count_events(world, type);
        }
        if (carom_world_stats(world).contacts > past.most_contacts)
            past.most_contacts = carom_world_stats(world).contacts;
        if (count_asleep(world) > past.most_asleep) past.most_asleep = count_asleep(world);
    }
    carom_world_destroy(world);
    return past;
}

static void assert_repeats(const history *right, uint32_t threads, carom_simd simd, void (*build)(carom_world *),
                           int steps) {
    const history other = record(world_on(threads, simd, build), steps);
    for (int step = 0; step < steps; step++) {
        if (other.prints[step] == right->prints[step]) continue;
        fail_msg("%u threads with %s differ in step %d", threads, carom_simd_name(simd), step + 1);
    }
}

static history assert_same_however_run(void (*build)(carom_world *), int steps) {
    const history right = record(world_on(1, CAROM_SIMD_SCALAR, build), steps);
    for (carom_simd simd = CAROM_SIMD_SSE2; simd < CAROM_SIMD_COUNT; simd++) {
        if (carom_simd_available(simd)) assert_repeats(&right, 1, simd, build, steps);
    }
    assert_repeats(&right, 2, CAROM_SIMD_AUTO, build, steps);
    assert_repeats(&right, 3, CAROM_SIMD_SCALAR, build, steps);
    assert_repeats(&right, 8, CAROM_SIMD_AUTO, build, steps);
    return right;
}

static void every_feature_is_the_same_on_any_threads_and_lanes(void **state) {
    (void)state;
    const history past = assert_same_however_run(build_fairground, FAIRGROUND_STEPS);
    assert_true(past.most_asleep >= 6);
    assert_true(past.events[CAROM_EVENT_HIT] > 0 && past.events[CAROM_EVENT_CONTACT_END] > 0);
    assert_true(past.events[CAROM_EVENT_SENSOR_BEGIN] > 0 && past.events[CAROM_EVENT_JOINT_BREAK] > 0);
}

/* One island of touching balls and cubes, some jointed and some bouncy, with a ball thrown in and more in the air. */
static void add_heap(carom_world *world) {
    const carom_material bouncy = {0.3f, 0.5f, 0};
    carom_body last = {0};
    for (int i = 0; i < 16 * 16 * 3; i++) {
        const int column = i % 16, row = i / 16 % 16, layer = i / 256;
        const vec3s place = v3(20 + 0.5f * (float)column, 0.25f + 0.5f * (float)layer, 0.5f * (float)row);
        carom_shape *shape = i % 7 == 0 ? sample_box(v3_all(0.5f)) : sample_sphere(0.25f);
        const carom_body body =
            add_body(world, (carom_body_desc){shape, .position = place, .material = i % 9 == 0 ? &bouncy : NULL});
        if (column == 5) add_joint(world, (carom_joint_desc){CAROM_JOINT_BALL, last, body, .anchor = place});
        last = body;
        if (i % 2 == 0) add_ball(world, 0.1f, v3_add(place, v3(0, 20, 0)));
    }
    add_body(world, (carom_body_desc){sample_sphere(0.4f), .position = {{24, 2.2f, 4}}, .velocity = {{3, -12, 1}}});
}

static void build_fairground_and_heap(carom_world *world) {
    build_fairground(world);
    add_heap(world);
}

static void an_island_shared_between_threads_is_the_same_too(void **state) {
    (void)state;
    assert_true(assert_same_however_run(build_fairground_and_heap, 10).most_contacts > 1700);
}

static void *run_alone(void *world) {
    for (int step = 0; step < FAIRGROUND_STEPS; step++) {
        if (!carom_world_step(world, NULL)) return NULL;
        carom_snapshot_destroy(carom_snapshot_take(world, NULL)); /* counts references to the shared shapes */
    }
    return world;
}

static void two_worlds_that_share_shapes_run_side_by_side(void **state) {
    (void)state;
    const history right = record(world_on(1, CAROM_SIMD_AUTO, build_fairground), FAIRGROUND_STEPS);
    carom_world *worlds[2] = {world_on(2, CAROM_SIMD_AUTO, build_fairground), default_world()};
    carom_snapshot *start = carom_snapshot_take(worlds[0], NULL);
    assert_true(carom_snapshot_restore(start, worlds[1], NULL));
    carom_snapshot_destroy(start);

    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, run_alone, worlds[i]), 0);
    }
    for (int i = 0; i < 2; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_int_equal(fingerprint(worlds[i]), right.prints[FAIRGROUND_STEPS - 1]);
        carom_world_destroy(worlds[i]);
    }
}

static uint64_t present_float_mode(void) {
    const uint64_t mode = carom_float_mode_swap(CAROM_STEP_FLOAT_MODE);
    carom_float_mode_swap(mode);
    return mode;
}

static void the_hosts_float_mode_neither_matters_to_a_step_nor_changes(void **state) {
    (void)state;
    const history right = record(world_on(1, CAROM_SIMD_AUTO, build_fairground), FAIRGROUND_STEPS);
    assert_int_equal(fesetround(FE_UPWARD), 0);
    carom_world *world = carom_world_create(&(carom_world_desc){.threads = 2}, NULL); /* its threads inherit that */
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    build_fairground(world);
    for (int step = 0; step < FAIRGROUND_STEPS; step++) {
        assert_int_equal(fesetround(step % 2 ? FE_UPWARD : FE_TOWARDZERO), 0);
        const uint64_t before = present_float_mode();
        const bool stepped = carom_world_step(world, NULL);
        const uint64_t after = present_float_mode();
        assert_int_equal(fesetround(FE_TONEAREST), 0);
        assert_true(stepped);
        assert_int_equal(after, before);
        assert_int_equal(fingerprint(world), right.prints[step]);
    }
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_feature_is_the_same_on_any_threads_and_lanes),
        cmocka_unit_test(an_island_shared_between_threads_is_the_same_too),
        cmocka_unit_test(two_worlds_that_share_shapes_run_side_by_side),
        cmocka_unit_test(the_hosts_float_mode_neither_matters_to_a_step_nor_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
