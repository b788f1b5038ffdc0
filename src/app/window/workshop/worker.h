/* Runs one piece of work at a time on another thread. */
#ifndef CAROM_WINDOW_WORKER_H
#define CAROM_WINDOW_WORKER_H

#include <pthread.h>
#include <stdatomic.h>

#include <carom/base.h>

/* All zero is idle. It must not be moved while it is busy. */
typedef struct carom_worker {
    bool busy; /* from the start until the work is collected */
    void (*work)(void *user);
    void *user;
    pthread_t thread;
    atomic_bool finished, cancelled;
    _Atomic float share; /* that is done */
} carom_worker;

bool carom_worker_start(carom_worker *worker, void (*work)(void *user), void *user, carom_error *error);

/* True once for each piece of work, when it has ended. Unless told to `wait` for that, it returns at once. */
bool carom_worker_collect(carom_worker *worker, bool wait);

/* A carom_progress, for the work to call with the worker as `user`. False once it is cancelled. */
bool carom_worker_report(float share, void *user);

#endif
