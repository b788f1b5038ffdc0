/* A pool of threads for short parallel loops. */
#ifndef CAROM_BASE_POOL_H
#define CAROM_BASE_POOL_H

#include "base/memory.h"

typedef struct carom_pool carom_pool;

/* Handles the items from `begin` up to `end`. `worker` is below the pool's thread count, and is 0 on the caller. */
typedef void carom_task(void *context, size_t begin, size_t end, uint32_t worker);

/* `threads` counts the caller's. Returns NULL on failure. */
carom_pool *carom_pool_create(carom_heap *heap, uint32_t threads, carom_error *error);
void carom_pool_destroy(carom_heap *heap, carom_pool *pool);

/* Runs `task` on every run of `grain` items, and returns when all are done. The runs are the same for any number of
 * threads. A NULL pool runs them on the caller, so that code inside a task can be shared with code outside. */
void carom_pool_run(carom_pool *pool, size_t count, size_t grain, carom_task *task, void *context);

/* While a pool is held, idle workers stay ready for the next loop. Otherwise they soon go to sleep. */
void carom_pool_hold(carom_pool *pool, bool held);

/* The wall time spent so far in loops of more than one run. */
double carom_pool_shared_ms(const carom_pool *pool);

static inline size_t carom_run_count(size_t count, size_t grain) {
    return (count + grain - 1) / grain;
}

#endif
