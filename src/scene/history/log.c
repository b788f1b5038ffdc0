#include "scene/history/log.h"

#include <string.h>

#include "base/error.h"

static size_t count_before(const carom_log *log, uint64_t step) {
    size_t low = 0, high = log->steps.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (log->steps.items[middle] < step) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static uint8_t *input_at(const carom_log *log, size_t index) {
    return log->inputs.items + index * log->host->input_size;
}

bool carom_log_add_input(carom_log *log, uint64_t step, const void *input, carom_error *error) {
    const size_t size = log->host->input_size;
    if (!carom_reserve_more(&log->heap, &log->inputs, size) || !carom_add_item(&log->heap, &log->steps, step)) {
        return carom_fail_memory(error, "logging an input");
    }
    memcpy(log->inputs.items + log->inputs.count, input, size);
    log->inputs.count += size;
    return true;
}

bool carom_log_apply_inputs(const carom_log *log, uint64_t step, carom_scene *scene, carom_error *error) {
    for (size_t i = count_before(log, step); i < log->steps.count && log->steps.items[i] == step; i++) {
        if (!log->host->apply(scene, input_at(log, i), log->host->user, error)) return false;
    }
    return true;
}

static void count_event(carom_log *log, uint64_t step, carom_event_type type) {
    for (size_t i = log->marks.count; i-- > 0 && log->marks.items[i].step == step;) {
        if (log->marks.items[i].type != type) continue;
        log->marks.items[i].count++;
        return;
    }
    const carom_history_mark mark = {step, type, 1};
    (void)carom_add_item(&log->heap, &log->marks, mark);
}

void carom_log_add_marks(carom_log *log, uint64_t step, const carom_world *world) {
    size_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        const carom_event_type type = events[i].type;
        if (type == CAROM_EVENT_JOINT_BREAK || type == CAROM_EVENT_STICK_BREAK || type == CAROM_EVENT_EXPLOSION) {
            count_event(log, step, type);
        }
    }
}

static void remove_inputs(carom_log *log, size_t first, size_t end) {
    if (first == end) return;
    for (size_t i = first; log->host->release && i < end; i++) {
        log->host->release(input_at(log, i), log->host->user);
    }
    const size_t following = log->steps.count - end;
    memmove(log->steps.items + first, log->steps.items + end, following * sizeof *log->steps.items);
    memmove(input_at(log, first), input_at(log, end), following * log->host->input_size);
    log->steps.count = first + following;
    log->inputs.count = log->steps.count * log->host->input_size;
}

void carom_log_forget_after(carom_log *log, uint64_t step) {
    remove_inputs(log, count_before(log, step + 1), log->steps.count);
    while (log->marks.count > 0 && log->marks.items[log->marks.count - 1].step > step) {
        log->marks.count--;
    }
}

void carom_log_forget_before(carom_log *log, uint64_t step) {
    remove_inputs(log, 0, count_before(log, step));
    size_t kept = 0;
    for (size_t i = 0; i < log->marks.count; i++) {
        if (log->marks.items[i].step >= step) log->marks.items[kept++] = log->marks.items[i];
    }
    log->marks.count = kept;
}

size_t carom_log_length(const carom_log *log) {
    return log->inputs.count + log->steps.count * sizeof *log->steps.items +
           log->marks.count * sizeof *log->marks.items;
}

void carom_log_free(carom_log *log) {
    remove_inputs(log, 0, log->steps.count);
    carom_free(&log->heap, &log->steps);
    carom_free(&log->heap, &log->inputs);
    carom_free(&log->heap, &log->marks);
}
