#include "app/window/sandbox/input/events.h"

#include <GLFW/glfw3.h>

/* A click opens a dialog, which is measured in one pass, asks for the keyboard in the next and has it in the third. */
enum { ANSWERING_PASSES = 3 };

void carom_input_queue_push(carom_input_queue *queue, carom_input_event event) {
    if (queue->next == queue->events.count) queue->next = queue->events.count = 0;
    (void)carom_add_item(&queue->heap, &queue->events, event);
}

void carom_input_queue_free(carom_input_queue *queue) {
    carom_free(&queue->heap, &queue->events);
}

bool carom_input_queue_busy(const carom_input_queue *queue) {
    return queue->passes_owed > 0 || queue->next < queue->events.count;
}

bool carom_input_is_transition(const carom_input_event *event) {
    return event->type == CAROM_INPUT_BUTTON || (event->type == CAROM_INPUT_KEY && event->state != GLFW_REPEAT);
}

const carom_input_event *carom_input_queue_take(carom_input_queue *queue, bool typing, size_t *count) {
    *count = 0;
    if (queue->passes_owed > 0) {
        queue->passes_owed--;
        return NULL;
    }
    const size_t waiting = queue->events.count - queue->next;
    if (waiting == 0) return NULL;

    const carom_input_event *first = &queue->events.items[queue->next];
    while (*count < waiting && !carom_input_is_transition(&first[*count]) &&
           !(typing && first[*count].type == CAROM_INPUT_KEY)) {
        ++*count;
    }
    if (*count == 0) {
        *count = 1;
        queue->passes_owed = ANSWERING_PASSES;
    }
    queue->next += *count;
    return first;
}

void carom_input_queue_put_back(carom_input_queue *queue) {
    queue->next--;
}

void carom_input_queue_drop_movements(carom_input_queue *queue) {
    size_t kept = queue->next;
    for (size_t i = queue->next; i < queue->events.count; i++) {
        if (queue->events.items[i].type != CAROM_INPUT_POINTER) queue->events.items[kept++] = queue->events.items[i];
    }
    queue->events.count = kept;
}
