/* Some hosts make a division by zero, an overflow or an invalid operation stop the program. */
#define _GNU_SOURCE /* NOLINT: the C library's own switch, for feenableexcept */

#include "physics/fairground.h"

#include <fenv.h>

enum { TRAPS = FE_DIVBYZERO | FE_OVERFLOW | FE_INVALID };

static int disable_traps(void **state) {
    (void)state;
    return fedisableexcept(FE_ALL_EXCEPT) == -1;
}

static uint64_t run_fairground(int traps) {
    feclearexcept(FE_ALL_EXCEPT);
    if (feenableexcept(traps) == -1) skip(); /* most ARM processors cannot trap */
    carom_world *world = carom_world_create(&(carom_world_desc){.threads = 2}, NULL);
    assert_non_null(world);
    build_fairground(world);
    for (uint64_t step = 0; step < 2 * FAIRGROUND_STEPS; step++) {
        if (step >= FAIRGROUND_STEPS) edit_at_random(world, step, NULL);
        run_steps(world, 1);
    }
    const uint64_t print = fingerprint(world);
    carom_world_destroy(world);
    assert_int_equal(fegetexcept(), traps);
    return print;
}

static void a_host_that_traps_gets_the_same_results(void **state) {
    (void)state;
    const uint64_t right = run_fairground(0);
    assert_int_equal(run_fairground(TRAPS), right);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_host_that_traps_gets_the_same_results, disable_traps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
