/* The notes, warnings and errors that the overlay shows. */
#ifndef CAROM_WINDOW_MESSAGES_H
#define CAROM_WINDOW_MESSAGES_H

#include <carom/base.h>

typedef enum carom_severity { CAROM_SEVERITY_NOTE, CAROM_SEVERITY_WARNING, CAROM_SEVERITY_ERROR } carom_severity;

typedef struct carom_message {
    carom_severity severity;
    double seconds_left; /* infinite for an error, which stays until it is dismissed */
    char text[sizeof(carom_error) + 128];
} carom_message;

enum { CAROM_MAX_MESSAGES = 5 };

/* All zero is empty. */
typedef struct carom_messages {
    carom_message items[CAROM_MAX_MESSAGES]; /* oldest first */
    size_t count;
    bool hushed; /* what scripts print is dropped, since it has been seen before */
} carom_messages;

/* A text that is already showing only stays longer. A new warning or error also goes to standard error, where it
 * can be copied. When the list is full, the oldest of the least severe makes way. */
void carom_messages_post(carom_messages *messages, carom_severity severity, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

void carom_messages_withdraw(carom_messages *messages, const char *text);
void carom_messages_age(carom_messages *messages, double seconds);

#endif
