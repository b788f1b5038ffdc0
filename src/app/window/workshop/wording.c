#include "app/window/workshop/wording.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cglm/struct/vec3.h>

typedef struct unit {
    const char *name;
    double size;
} unit;

/* Largest first, and ended by one with no name. */
static const unit LENGTHS[] = {{"km", 1e3}, {"m", 1}, {"cm", 1e-2}, {"mm", 1e-3}, {"µm", 1e-6}, {0}};
static const unit VOLUMES[] = {{"km³", 1e9}, {"m³", 1}, {"L", 1e-3}, {"cm³", 1e-6}, {"mm³", 1e-9}, {0}};
static const unit MEMORY[] = {{"GB", 1e9}, {"MB", 1e6}, {"kB", 1e3}, {"B", 1}, {0}};

carom_phrase carom_phrase_of(const char *format, ...) {
    carom_phrase phrase;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

static unit unit_for(const unit *units, double value) {
    while (units[1].name && value < 0.9995 * units->size) {
        units++;
    }
    return *units;
}

/* To three figures, but never with an exponent. */
static carom_phrase number(double value) {
    return value < 999.5 && value >= 1e-3 ? carom_phrase_of("%.3g", value) : carom_phrase_of("%.0f", value);
}

static carom_phrase quantity(const unit *units, double value) {
    if (value == 0) return carom_phrase_of("0");
    const unit chosen = unit_for(units, value);
    return carom_phrase_of("%s %s", number(value / chosen.size).text, chosen.name);
}

carom_phrase carom_length_phrase(double metres) {
    return quantity(LENGTHS, metres);
}

carom_phrase carom_size_phrase(vec3s metres) {
    const unit chosen = unit_for(LENGTHS, glms_vec3_max(metres));
    return carom_phrase_of("%s × %s × %s %s", number(metres.x / chosen.size).text, number(metres.y / chosen.size).text,
                           number(metres.z / chosen.size).text, chosen.name);
}

carom_phrase carom_volume_phrase(double cubic_metres) {
    return quantity(VOLUMES, cubic_metres);
}

carom_phrase carom_bytes_phrase(size_t bytes) {
    return quantity(MEMORY, (double)bytes);
}

carom_phrase carom_count_phrase(uint64_t count) {
    const carom_phrase digits = carom_phrase_of("%" PRIu64, count);
    carom_phrase phrase = {0};
    char *next = phrase.text;
    for (const char *digit = digits.text; *digit; digit++) {
        if (digit > digits.text && strlen(digit) % 3 == 0) *next++ = ',';
        *next++ = *digit;
    }
    return phrase;
}

carom_phrase carom_collision_phrase(const carom_collision_model *collision) {
    const size_t parts = collision->part_count;
    if (parts == 0) return carom_phrase_of("%s triangles", carom_count_phrase(collision->triangle_count).text);
    size_t vertices = 0;
    for (size_t i = 0; i < parts; i++) {
        if (collision->parts[i].type == CAROM_SHAPE_HULL) vertices += collision->parts[i].vertex_count;
    }
    const carom_phrase count = carom_phrase_of("%zu %s", parts, parts == 1 ? "part" : "parts");
    return vertices ? carom_phrase_of("%s, %s vertices", count.text, carom_count_phrase(vertices).text) : count;
}

static uint32_t pack(vec3s color) {
    const vec3s bytes = glms_vec3_adds(glms_vec3_scale(color, 255), 0.5f);
    return (uint32_t)bytes.r << 16 | (uint32_t)bytes.g << 8 | (uint32_t)bytes.b;
}

/* Hues go round by the golden ratio, which never brings one back. */
uint32_t carom_part_color(size_t part) {
    const float hue = fmodf(0.58f + 0.618034f * (float)part, 1);
    const float saturation = part % 3 == 2 ? 0.5f : 0.68f, value = part % 2 ? 0.96f : 0.86f;
    vec3s color;
    for (int channel = 0; channel < 3; channel++) {
        const float sector = fmodf((float)(5 - 2 * channel) + 6 * hue, 6);
        color.raw[channel] = value * (1 - saturation * glm_clamp_zo(fminf(sector, 4 - sector)));
    }
    return pack(color);
}

/* One bad spot must not wash out the rest. */
float carom_deviation_range(const carom_collision_fit *fit) {
    const float worst = fmaxf(fit->worst_gap, fit->worst_overshoot);
    return fmaxf(fminf(worst, 4 * (fit->mean_gap + fit->mean_overshoot)), 1e-6f);
}

uint32_t carom_deviation_color(float share) {
    static const vec3s STOPS[] = {
        {{0.10f, 0.22f, 0.85f}}, {{0.25f, 0.72f, 0.98f}}, {{0.88f, 0.88f, 0.86f}},
        {{1.00f, 0.72f, 0.18f}}, {{0.88f, 0.12f, 0.10f}},
    };
    const float place = 2 + 2 * fmaxf(-1, fminf(share, 1));
    const int below = (int)fminf(place, 3);
    return pack(glms_vec3_lerp(STOPS[below], STOPS[below + 1], place - (float)below));
}
