#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/utf8.h"

/* A message quotes what files hold, and may be cut anywhere. It must still be UTF-8, and must not
 * command a terminal. */
static void make_printable(char *text) {
    for (; *text; text += carom_utf8_length(text)) {
        const bool is_control = (unsigned char)*text < ' ' && *text != '\n' && *text != '\t';
        if (is_control || carom_utf8_length(text) == 0) *text = '?';
    }
}

void carom_set_error(carom_error *error, carom_status status, const char *format, ...) {
    if (!error) return;
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    make_printable(error->message);
}
