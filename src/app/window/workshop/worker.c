#include "app/window/workshop/worker.h"

#include <string.h>

#include "base/error.h"

static void *run(void *user) {
    carom_worker *worker = user;
    worker->work(worker->user);
    worker->finished = true;
    return NULL;
}

bool carom_worker_start(carom_worker *worker, void (*work)(void *user), void *user, carom_error *error) {
    worker->work = work;
    worker->user = user;
    worker->finished = false;
    worker->cancelled = false;
    worker->share = 0;
    const int failure = pthread_create(&worker->thread, NULL, run, worker);
    worker->busy = failure == 0;
    return worker->busy || carom_fail(error, CAROM_ERROR_SYSTEM, "cannot start a thread: %s", strerror(failure));
}

bool carom_worker_collect(carom_worker *worker, bool wait) {
    if (!worker->busy || !(wait || worker->finished)) return false;
    pthread_join(worker->thread, NULL);
    worker->busy = false;
    return true;
}

bool carom_worker_report(float share, void *user) {
    carom_worker *worker = user;
    worker->share = share;
    return !worker->cancelled;
}
