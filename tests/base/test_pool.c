#include "support/check.h"

#include <stdatomic.h>
#include <time.h>

#include "base/pool.h"

enum { MOST_ITEMS = 5000 };

/* The visits are plain numbers, so ThreadSanitizer sees any loop that is not ordered with the next. */
typedef struct census {
    size_t count, grain;
    uint32_t threads;
    uint32_t visits[MOST_ITEMS];
    atomic_bool busy[8], misdealt;
} census;

static void visit(void *context, size_t begin, size_t end, uint32_t worker) {
    census *job = context;
    const size_t right_end = begin + job->grain < job->count ? begin + job->grain : job->count;
    if (begin % job->grain != 0 || end != right_end || worker >= job->threads ||
        atomic_exchange_explicit(&job->busy[worker], true, memory_order_relaxed)) {
        atomic_store(&job->misdealt, true);
        return;
    }
    for (size_t i = begin; i < end; i++) {
        job->visits[i]++;
    }
    atomic_store_explicit(&job->busy[worker], false, memory_order_relaxed);
}

static void assert_loop_covers(carom_pool *pool, uint32_t threads, size_t count, size_t grain) {
    census job = {.count = count, .grain = grain, .threads = threads};
    carom_pool_run(pool, count, grain, visit, &job);
    assert_false(atomic_load(&job.misdealt));
    size_t wrong = 0;
    for (size_t i = 0; i < MOST_ITEMS; i++) {
        wrong += job.visits[i] != (i < count);
    }
    assert_int_equal(wrong, 0);
}

static void every_item_is_handled_once_in_whole_runs(void **state) {
    (void)state;
    random_source random = {1};
    for (uint32_t threads = 1; threads <= 8; threads++) {
        carom_heap heap = {0};
        carom_pool *pool = carom_pool_create(&heap, threads, NULL);
        assert_loop_covers(pool, threads, 0, 16);
        assert_loop_covers(pool, threads, 17, 16);
        for (int loop = 0; loop < 60; loop++) {
            carom_pool_hold(pool, loop % 20 < 10);
            assert_loop_covers(pool, threads, random_below(&random, MOST_ITEMS), 1 + random_below(&random, 300));
        }
        carom_pool_destroy(&heap, pool);
        assert_int_equal(heap.used, 0);
    }
}

static void no_pool_means_the_caller_does_it_all(void **state) {
    (void)state;
    assert_loop_covers(NULL, 1, 1000, 64);
}

static void pause_ms(long milliseconds) {
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL);
}

/* No run ends until all three have begun, which takes three threads. The wait gives up so that a fault cannot hang. */
static void meet(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)begin, (void)end;
    atomic_uint *present = context;
    atomic_fetch_or(present, 1U << worker);
    for (int i = 0; i < 20000 && atomic_load(present) != 7; i++) {
        pause_ms(1);
    }
}

static void workers_that_have_gone_to_sleep_come_back(void **state) {
    (void)state;
    carom_heap heap = {0};
    carom_pool *pool = carom_pool_create(&heap, 3, NULL);
    for (int round = 0; round < 4; round++) {
        pause_ms(20);
        atomic_uint present = 0;
        carom_pool_run(pool, 3, 1, meet, &present);
        assert_int_equal(atomic_load(&present), 7);
    }
    carom_pool_destroy(&heap, pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_is_handled_once_in_whole_runs),
        cmocka_unit_test(no_pool_means_the_caller_does_it_all),
        cmocka_unit_test(workers_that_have_gone_to_sleep_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
