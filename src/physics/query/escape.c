#include "physics/query/escape.h"

enum { RINGS = 32 };
static const float ring_growth = 1.25f;

#define DIAGONAL 0.70710678f
static const vec3s directions[] = {
    {{1, 0, 0}},
    {{-1, 0, 0}},
    {{0, 0, 1}},
    {{0, 0, -1}},
    {{DIAGONAL, 0, DIAGONAL}},
    {{-DIAGONAL, 0, DIAGONAL}},
    {{DIAGONAL, 0, -DIAGONAL}},
    {{-DIAGONAL, 0, -DIAGONAL}},
    {{0, 1, 0}},
};

vec3s carom_find_escape(float nearest, carom_exit_judge *judge, const void *user) {
    vec3s last_resort = v3_zero();
    float distance = nearest;
    for (int ring = 0; ring < RINGS; ring++) {
        for (size_t i = 0; i < sizeof directions / sizeof *directions; i++) {
            const vec3s way = v3_scale(directions[i], distance);
            const carom_exit found = judge(way, user);
            if (found == CAROM_EXIT_OPEN) return way;
            if (found == CAROM_EXIT_BARRED && v3_is_zero(last_resort)) last_resort = way;
        }
        distance *= ring_growth;
    }
    return last_resort;
}
