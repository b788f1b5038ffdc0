/* Each worker is dealt a contiguous share of a loop's runs, so that it meets the same data loop after loop, and
 * steals from the far end of the others' shares when it has finished. The caller waits only for runs that have been
 * claimed, never for a worker to turn up, so a pool with more threads than cores does not stall. */
#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/float_mode.h"

enum { SPINS_PER_YIELD = 256 };
static const double linger_ms = 0.2; /* bridges the gap between steps that follow each other at once */

typedef struct worker {
    /* Its unclaimed runs: the first in the low half, and the end in the high. */
    alignas(CAROM_CACHE_LINE) _Atomic uint64_t share;
    carom_pool *pool;
    uint32_t index;
    pthread_t thread;
} worker;

struct carom_pool {
    /* The present loop. It is read only by a thread that has claimed one of its runs. */
    carom_task *task;
    void *context;
    size_t count, grain;

    alignas(CAROM_CACHE_LINE) atomic_uint loop_number;
    atomic_bool held, closing;
    atomic_uint sleepers;
    alignas(CAROM_CACHE_LINE) atomic_size_t unfinished;

    alignas(CAROM_CACHE_LINE) pthread_mutex_t mutex;
    pthread_cond_t alarm;
    uint32_t threads, started;
    double shared_ms;
    worker workers[];
};

/* One turn of a waiting loop. True on the turns that gave the core away. */
static bool wait_a_moment(uint32_t *spins) {
    if (++*spins % SPINS_PER_YIELD == 0) {
        sched_yield();
        return true;
    }
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
    return false;
}

static bool claim(worker *from, bool front, uint32_t *run) {
    uint64_t share = atomic_load_explicit(&from->share, memory_order_relaxed);
    for (;;) {
        const uint32_t first = (uint32_t)share;
        const uint32_t end = (uint32_t)(share >> 32);
        if (first >= end) return false;
        const uint64_t rest = front ? share + 1 : share - ((uint64_t)1 << 32);
        if (atomic_compare_exchange_weak_explicit(&from->share, &share, rest, memory_order_acquire,
                                                  memory_order_relaxed)) {
            *run = front ? first : end - 1;
            return true;
        }
    }
}

static void do_runs(carom_pool *pool, uint32_t self) {
    size_t done = 0;
    for (uint32_t offset = 0; offset < pool->threads; offset++) {
        worker *from = &pool->workers[(self + offset) % pool->threads];
        for (uint32_t run = 0; claim(from, offset == 0, &run); done++) {
            const size_t begin = run * pool->grain;
            const size_t end = begin + pool->grain < pool->count ? begin + pool->grain : pool->count;
            pool->task(pool->context, begin, end, self);
        }
    }
    if (done > 0) atomic_fetch_sub_explicit(&pool->unfinished, done, memory_order_release);
}

static void sleep_until_next_loop(carom_pool *pool, unsigned seen) {
    pthread_mutex_lock(&pool->mutex);
    atomic_fetch_add(&pool->sleepers, 1);
    while (atomic_load(&pool->loop_number) == seen) {
        pthread_cond_wait(&pool->alarm, &pool->mutex);
    }
    atomic_fetch_sub(&pool->sleepers, 1);
    pthread_mutex_unlock(&pool->mutex);
}

static void await_next_loop(carom_pool *pool, unsigned seen) {
    uint32_t spins = 0;
    double idle_since = 0;
    while (atomic_load_explicit(&pool->loop_number, memory_order_acquire) == seen) {
        if (!wait_a_moment(&spins)) continue;
        const double now = carom_clock_ms();
        if (idle_since == 0) idle_since = now;
        const bool held = atomic_load_explicit(&pool->held, memory_order_relaxed);
        if (now - idle_since > (held ? 10 * linger_ms : linger_ms)) sleep_until_next_loop(pool, seen);
    }
}

static void *work(void *argument) {
    worker *self = argument;
    carom_pool *pool = self->pool;
    carom_float_mode_swap(CAROM_STEP_FLOAT_MODE);
    for (unsigned seen = 0;;) {
        await_next_loop(pool, seen);
        seen = atomic_load(&pool->loop_number);
        if (atomic_load(&pool->closing)) return NULL;
        do_runs(pool, self->index);
    }
}

static void announce_loop(carom_pool *pool) {
    atomic_fetch_add(&pool->loop_number, 1);
    if (atomic_load(&pool->sleepers) == 0) return;
    pthread_mutex_lock(&pool->mutex);
    pthread_cond_broadcast(&pool->alarm);
    pthread_mutex_unlock(&pool->mutex);
}

static size_t pool_size(uint32_t threads) {
    return sizeof(carom_pool) + threads * sizeof(worker);
}

carom_pool *carom_pool_create(carom_heap *heap, uint32_t threads, carom_error *error) {
    carom_pool *pool = carom_allocate(heap, pool_size(threads));
    if (!pool) {
        carom_fail_memory(error, "starting threads");
        return NULL;
    }
    *pool = (carom_pool){
        .mutex = PTHREAD_MUTEX_INITIALIZER, .alarm = PTHREAD_COND_INITIALIZER, .threads = threads, .started = 1};
    for (uint32_t i = 0; i < threads; i++) {
        pool->workers[i] = (worker){.pool = pool, .index = i};
    }
    for (; pool->started < threads; pool->started++) {
        worker *next = &pool->workers[pool->started];
        if (pthread_create(&next->thread, NULL, work, next) != 0) {
            carom_set_error(error, CAROM_ERROR_SYSTEM, "the system refused thread %u of %u", pool->started + 1,
                            threads);
            carom_pool_destroy(heap, pool);
            return NULL;
        }
    }
    return pool;
}

void carom_pool_destroy(carom_heap *heap, carom_pool *pool) {
    if (!pool) return;
    atomic_store(&pool->closing, true);
    announce_loop(pool);
    for (uint32_t i = 1; i < pool->started; i++) {
        pthread_join(pool->workers[i].thread, NULL);
    }
    pthread_cond_destroy(&pool->alarm);
    pthread_mutex_destroy(&pool->mutex);
    carom_release(heap, pool, pool_size(pool->threads));
}

static void run_alone(size_t count, size_t grain, carom_task *task, void *context) {
    for (size_t begin = 0; begin < count; begin += grain) {
        task(context, begin, begin + grain < count ? begin + grain : count, 0);
    }
}

static void run_together(carom_pool *pool, size_t count, size_t grain, carom_task *task, void *context) {
    const uint64_t runs = carom_run_count(count, grain);
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->grain = grain;
    atomic_store_explicit(&pool->unfinished, runs, memory_order_relaxed);
    for (uint32_t i = 0; i < pool->threads; i++) {
        const uint64_t first = runs * i / pool->threads;
        const uint64_t end = runs * (i + 1) / pool->threads;
        atomic_store_explicit(&pool->workers[i].share, end << 32 | first, memory_order_release);
    }
    announce_loop(pool);
    do_runs(pool, 0);
    for (uint32_t spins = 0; atomic_load_explicit(&pool->unfinished, memory_order_acquire) > 0;) {
        wait_a_moment(&spins);
    }
}

void carom_pool_run(carom_pool *pool, size_t count, size_t grain, carom_task *task, void *context) {
    if (!pool || count <= grain) {
        run_alone(count, grain, task, context);
        return;
    }
    const double start = carom_clock_ms();
    if (pool->threads == 1) {
        run_alone(count, grain, task, context);
    } else {
        run_together(pool, count, grain, task, context);
    }
    pool->shared_ms += carom_clock_ms() - start;
}

void carom_pool_hold(carom_pool *pool, bool held) {
    atomic_store_explicit(&pool->held, held, memory_order_relaxed);
}

double carom_pool_shared_ms(const carom_pool *pool) {
    return pool->shared_ms;
}
