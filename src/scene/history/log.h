/* What a history notes as it goes: the host's inputs, and the marks. */
#ifndef CAROM_SCENE_HISTORY_LOG_H
#define CAROM_SCENE_HISTORY_LOG_H

#include <carom/history.h>

#include "base/memory.h"

/* All zero, with `host`, is empty. */
typedef struct carom_log {
    const carom_history_desc *host;
    carom_heap heap;
    CAROM_ARRAY(uint64_t) steps; /* of each input, in order */
    carom_bytes inputs;
    CAROM_ARRAY(carom_history_mark) marks;
} carom_log;

bool carom_log_add_input(carom_log *log, uint64_t step, const void *input, carom_error *error);
bool carom_log_apply_inputs(const carom_log *log, uint64_t step, carom_scene *scene, carom_error *error);

/* For the world's last step. A mark for which there is no memory is left out. */
void carom_log_add_marks(carom_log *log, uint64_t step, const carom_world *world);

void carom_log_forget_after(carom_log *log, uint64_t step);
void carom_log_forget_before(carom_log *log, uint64_t step);

size_t carom_log_length(const carom_log *log); /* bytes in use, which `heap.used` may be up to twice */
void carom_log_free(carom_log *log);

#endif
