#include "support/check.h"

#include <stdlib.h>

#include "base/sort.h"

enum { MOST_KEYS = 5000 };

static int compare_keys(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void assert_sorts_as_the_c_library(random_source *random, size_t count, uint64_t varying_bits) {
    static uint64_t keys[MOST_KEYS], spare[MOST_KEYS], right[MOST_KEYS];
    for (size_t i = 0; i < count; i++) {
        const uint64_t high = random_below(random, UINT32_MAX);
        right[i] = keys[i] = (high << 32 | random_below(random, UINT32_MAX)) & varying_bits;
    }
    qsort(right, count, sizeof *right, compare_keys);
    carom_sort_keys(keys, spare, count);
    assert_memory_equal(keys, right, count * sizeof *keys);
    carom_sort_keys(keys, spare, count);
    assert_memory_equal(keys, right, count * sizeof *keys);
}

static void keys_are_sorted_whichever_bits_differ(void **state) {
    (void)state;
    const uint64_t patterns[] = {UINT64_MAX, 0, 1, 0xff00, 0x00003fff00003fff, 0x8000000000000001, 0xffff0000ff000000};
    random_source random = {2};
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        for (size_t count = 0; count < MOST_KEYS; count += 1 + count / 8) {
            assert_sorts_as_the_c_library(&random, count, patterns[i]);
        }
    }
}

static void repeats_are_dropped(void **state) {
    (void)state;
    carom_heap heap = {0};
    carom_keys keys = {0};
    carom_bytes spare = {0};
    assert_true(carom_sort_unique_keys(&heap, &keys, &spare));
    assert_int_equal(keys.count, 0);
    for (uint64_t i = 0; i < 1000; i++) {
        assert_true(carom_add_item(&heap, &keys, i * 37 % 101));
    }
    assert_true(carom_sort_unique_keys(&heap, &keys, &spare));
    assert_int_equal(keys.count, 101);
    for (size_t i = 0; i < keys.count; i++) {
        assert_int_equal(keys.items[i], i);
    }
    carom_free(&heap, &keys);
    carom_free(&heap, &spare);
    assert_int_equal(heap.used, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_are_sorted_whichever_bits_differ),
        cmocka_unit_test(repeats_are_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
