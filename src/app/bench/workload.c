#include "app/bench/workload.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

carom_fault carom_fault_say(const char *format, ...) {
    carom_fault fault;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fault.text, sizeof fault.text, format, arguments);
    va_end(arguments);
    return fault;
}

carom_fault carom_check_bin(const carom_outcome *outcome) {
    const carom_site *site = outcome->site;
    size_t escaped = 0;
    for (size_t i = 0; i < outcome->count; i++) {
        const vec3s end = outcome->journeys[i].end;
        escaped += fmaxf(fabsf(end.x), fabsf(end.z)) > site->bin_width / 2 || end.y < 0 || end.y > site->bin_height;
    }
    return escaped > 0 ? carom_fault_say("%zu bodies left the bin", escaped) : (carom_fault){0};
}
