#include "app/window/sandbox/messages.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const double LIFETIMES[] = {
    [CAROM_SEVERITY_NOTE] = 4,
    [CAROM_SEVERITY_WARNING] = 12,
    [CAROM_SEVERITY_ERROR] = INFINITY,
};

static void remove_at(carom_messages *messages, size_t index) {
    messages->count--;
    memmove(&messages->items[index], &messages->items[index + 1], (messages->count - index) * sizeof(carom_message));
}

static size_t least_severe(const carom_messages *messages) {
    size_t least = 0;
    for (size_t i = 1; i < messages->count; i++) {
        if (messages->items[i].severity < messages->items[least].severity) least = i;
    }
    return least;
}

void carom_messages_post(carom_messages *messages, carom_severity severity, const char *format, ...) {
    carom_message message = {.severity = severity, .seconds_left = LIFETIMES[severity]};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);

    for (size_t i = 0; i < messages->count; i++) {
        if (strcmp(messages->items[i].text, message.text) == 0) {
            messages->items[i] = message;
            return;
        }
    }
    if (severity != CAROM_SEVERITY_NOTE) {
        fprintf(stderr, "carom: %s%s\n", severity == CAROM_SEVERITY_WARNING ? "warning: " : "", message.text);
    }
    if (messages->count == CAROM_MAX_MESSAGES) remove_at(messages, least_severe(messages));
    messages->items[messages->count++] = message;
}

void carom_messages_withdraw(carom_messages *messages, const char *text) {
    for (size_t i = messages->count; i-- > 0;) {
        if (strcmp(messages->items[i].text, text) == 0) remove_at(messages, i);
    }
}

void carom_messages_age(carom_messages *messages, double seconds) {
    for (size_t i = messages->count; i-- > 0;) {
        messages->items[i].seconds_left -= seconds;
        if (messages->items[i].seconds_left <= 0) remove_at(messages, i);
    }
}
