/* A world to put questions to. */
#ifndef CAROM_TESTS_QUERY_STAGE_H
#define CAROM_TESTS_QUERY_STAGE_H

#include "physics/shape/samples.h"

#include <carom/query.h>

/* The test's state is an empty world. */
#define stage_test(test) cmocka_unit_test_setup_teardown(test, stage_open, stage_close)
int stage_open(void **state);
int stage_close(void **state);

/* Both take over the caller's reference to the shape. The second makes a static body. */
carom_body stage_add(carom_world *world, carom_body_desc desc);
carom_body stage_put(carom_world *world, carom_shape *shape, vec3s position);

static inline carom_pose stage_at(float x, float y, float z) {
    return (carom_pose){.position = v3(x, y, z)};
}

#define assert_same_body(a, b) assert_true(carom_body_equal(a, b))

#endif
