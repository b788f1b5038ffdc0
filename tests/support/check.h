/* cmocka, with assertions for real numbers and a seeded source of random ones. */
#ifndef CAROM_TESTS_CHECK_H
#define CAROM_TESTS_CHECK_H

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include <carom/base.h>

/* All of these fail on NaN. */
#define assert_near(value, right, tolerance) check_near(value, right, tolerance, #value, __FILE__, __LINE__)
#define assert_below(value, limit) check_between(value, -INFINITY, limit, #value, __FILE__, __LINE__)
#define assert_above(value, limit) check_between(value, limit, INFINITY, #value, __FILE__, __LINE__)
#define assert_vec3_near(value, right, tolerance) check_vec3_near(value, right, tolerance, #value, __FILE__, __LINE__)
#define assert_mentions(text, part) check_mentions(text, part, __FILE__, __LINE__)

void check_near(double value, double right, double tolerance, const char *what, const char *file, int line);
void check_between(double value, double low, double high, const char *what, const char *file, int line);
void check_vec3_near(vec3s value, vec3s right, double tolerance, const char *what, const char *file, int line);
void check_mentions(const char *text, const char *part, const char *file, int line);

typedef struct random_source {
    uint64_t state; /* the seed, to begin with */
} random_source;

uint32_t random_below(random_source *random, uint32_t limit);
float random_between(random_source *random, float low, float high);
vec3s random_point(random_source *random, float half_width); /* in a cube around the origin */
vec3s random_direction(random_source *random);
versors random_rotation(random_source *random);

#endif
