#include "support/check.h"

#include <math.h>
#include <string.h>

#include <cglm/struct/vec3.h>

void check_between(double value, double low, double high, const char *what, const char *file, int line) {
    if (value >= low && value <= high) return;
    print_error("%s is %.9g, outside %.9g to %.9g\n", what, value, low, high);
    _fail(file, line);
}

void check_near(double value, double right, double tolerance, const char *what, const char *file, int line) {
    check_between(value, right - tolerance, right + tolerance, what, file, line);
}

void check_vec3_near(vec3s value, vec3s right, double tolerance, const char *what, const char *file, int line) {
    if (glms_vec3_distance(value, right) <= tolerance) return;
    print_error("%s is (%g, %g, %g), not within %g of (%g, %g, %g)\n", what, value.x, value.y, value.z, tolerance,
                right.x, right.y, right.z);
    _fail(file, line);
}

void check_mentions(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    print_error("\"%s\" does not mention \"%s\"\n", text ? text : "", part);
    _fail(file, line);
}

/* The high half of a linear congruential sequence, with Knuth's MMIX constants. */
static uint32_t next_bits(random_source *random) {
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random->state >> 32);
}

uint32_t random_below(random_source *random, uint32_t limit) {
    return (uint32_t)(((uint64_t)next_bits(random) * limit) >> 32);
}

float random_between(random_source *random, float low, float high) {
    return low + (high - low) * (float)(next_bits(random) >> 8) / (float)(1 << 24);
}

vec3s random_point(random_source *random, float half_width) {
    vec3s point;
    for (int i = 0; i < 3; i++) {
        point.raw[i] = random_between(random, -half_width, half_width);
    }
    return point;
}

vec3s random_direction(random_source *random) {
    for (;;) {
        const vec3s point = random_point(random, 1);
        const float length = glms_vec3_norm(point);
        if (length > 0.1f && length < 1) return glms_vec3_divs(point, length);
    }
}

versors random_rotation(random_source *random) {
    const vec3s axis = random_direction(random);
    const float half_angle = random_between(random, 0, GLM_PIf);
    const vec3s part = glms_vec3_scale(axis, sinf(half_angle));
    return (versors){{part.x, part.y, part.z, cosf(half_angle)}};
}
