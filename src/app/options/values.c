/* The kinds of value that options take. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "app/app.h"

#define SPELL(macro) SPELL_VALUE(macro)
#define SPELL_VALUE(value) #value

const char *carom_read_flag(const char *text, void *target) {
    (void)text;
    *(bool *)target = true;
    return NULL;
}

const char *carom_read_text(const char *text, void *target) {
    if (!text[0]) return "a name, not empty";
    *(const char **)target = text;
    return NULL;
}

static bool read_whole(const char *text, uint32_t low, uint32_t high, uint32_t *target) {
    if (!isdigit((unsigned char)text[0])) return false; /* strtoull() would take a minus sign */
    char *end;
    const unsigned long long number = strtoull(text, &end, 10);
    if (*end || number < low || number > high) return false;
    *target = (uint32_t)number;
    return true;
}

const char *carom_read_count(const char *text, void *target) {
    return read_whole(text, 0, UINT32_MAX, target) ? NULL : "a whole number from 0 to 4294967295";
}

const char *carom_read_threads(const char *text, void *target) {
    return read_whole(text, 1, CAROM_MAX_THREADS, target) ? NULL : "a whole number from 1 to " SPELL(CAROM_MAX_THREADS);
}

const char *carom_read_positive(const char *text, void *target) {
    char *end;
    const float number = strtof(text, &end);
    if (*end || !isfinite(number) || number <= 0) return "a number above 0";
    *(float *)target = number;
    return NULL;
}

const char *carom_read_simd(const char *text, void *target) {
    for (carom_simd level = CAROM_SIMD_AUTO; level < CAROM_SIMD_COUNT; level++) {
        if (strcmp(text, carom_simd_name(level)) != 0) continue;
        *(carom_simd *)target = level;
        return NULL;
    }
    return "auto, scalar, sse2, avx2, avx512 or neon";
}

static const char *read_up_axis(const char *text, void *target) {
    for (carom_up_axis up = CAROM_UP_Y; up < CAROM_UP_AXIS_COUNT; up++) {
        if (strcasecmp(text, carom_up_axis_name(up)) != 0) continue;
        *(carom_up_axis *)target = up;
        return NULL;
    }
    return "x, y, z, -x, -y or -z";
}

carom_option carom_scale_option(carom_model_options *loading) {
    return (carom_option){
        .name = "--scale",
        .value = "S",
        .help = "multiply all lengths by S, such as 0.001 for a file in millimetres",
        .read = carom_read_positive,
        .target = &loading->scale,
    };
}

carom_option carom_up_option(carom_model_options *loading) {
    return (carom_option){
        .name = "--up",
        .value = "AXIS",
        .help = "turn the model so that AXIS points up, such as z for most CAD files",
        .read = read_up_axis,
        .target = &loading->up,
    };
}
