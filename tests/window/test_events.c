#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <GLFW/glfw3.h>
#include <cmocka.h>

#include "app/window/sandbox/input/events.h"

static carom_input_event key(int code, int state) {
    return (carom_input_event){.type = CAROM_INPUT_KEY, .code = code, .state = state};
}

static carom_input_event movement(double x) {
    return (carom_input_event){.type = CAROM_INPUT_POINTER, .x = x};
}

static void every_press_has_a_pass_to_itself_and_order_is_kept(void **state) {
    (void)state;
    enum { TAPS = 50 };
    carom_input_queue queue = {0};
    for (int i = 0; i < TAPS; i++) {
        carom_input_queue_push(&queue, movement(i));
        carom_input_queue_push(&queue, movement(i));
        carom_input_queue_push(&queue, key(GLFW_KEY_BACKSPACE, GLFW_PRESS));
        carom_input_queue_push(&queue, key(GLFW_KEY_BACKSPACE, GLFW_RELEASE));
    }
    int transitions = 0;
    while (carom_input_queue_busy(&queue)) {
        size_t count = 0;
        const carom_input_event *events = carom_input_queue_take(&queue, false, &count);
        if (count == 0) continue;
        if (events->type == CAROM_INPUT_POINTER) {
            assert_int_equal(count, 2);
            assert_int_equal(2 * (int)events->x, transitions);
        } else {
            assert_int_equal(count, 1);
            assert_int_equal(events->state, transitions++ % 2 ? GLFW_RELEASE : GLFW_PRESS);
        }
    }
    assert_int_equal(transitions, 2 * TAPS);
    carom_input_queue_free(&queue);
}

static void capturing_the_pointer_drops_only_its_movements(void **state) {
    (void)state;
    carom_input_queue queue = {0};
    carom_input_queue_push(&queue, movement(500));
    carom_input_queue_push(&queue, key(GLFW_KEY_P, GLFW_PRESS));
    carom_input_queue_push(&queue, movement(501));
    carom_input_queue_drop_movements(&queue);

    size_t count = 0;
    assert_int_equal(carom_input_queue_take(&queue, false, &count)->code, GLFW_KEY_P);
    while (carom_input_queue_busy(&queue)) {
        carom_input_queue_take(&queue, false, &count);
        assert_int_equal(count, 0);
    }
    carom_input_queue_free(&queue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_press_has_a_pass_to_itself_and_order_is_kept),
        cmocka_unit_test(capturing_the_pointer_drops_only_its_movements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
