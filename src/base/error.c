#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void carom_set_error(carom_error *error, carom_status status, const char *format, ...) {
    if (!error) return;
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}
