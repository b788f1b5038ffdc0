/* Quantities as people read them, each in the unit that suits it, and the colours that stand for things. */
#ifndef CAROM_WINDOW_WORDING_H
#define CAROM_WINDOW_WORDING_H

#include <carom/collider.h>

typedef struct carom_phrase {
    char text[80];
} carom_phrase;

carom_phrase carom_phrase_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
carom_phrase carom_length_phrase(double metres);       /* "1.25 mm" */
carom_phrase carom_size_phrase(vec3s metres);          /* "12 × 8.5 × 3 cm" */
carom_phrase carom_volume_phrase(double cubic_metres); /* "350 cm³" */
carom_phrase carom_count_phrase(uint64_t count);       /* "12,500" */
carom_phrase carom_bytes_phrase(size_t bytes);         /* "1.5 MB" */

/* What there is of a collision model: "12 parts, 240 vertices". */
carom_phrase carom_collision_phrase(const carom_collision_model *collision);

/* Colours are sRGB, as 0xRRGGBB. Parts that are close in number differ clearly. */
uint32_t carom_part_color(size_t part);

/* The gap or overshoot that gets the strongest colour. It is above 0. */
float carom_deviation_range(const carom_collision_fit *fit);

/* `share` goes from -1 for a gap of that range, through 0 for a perfect fit, to 1 for such an overshoot. */
uint32_t carom_deviation_color(float share);

#endif
