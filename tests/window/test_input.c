#include <string.h>

#include <GLFW/glfw3.h>

#include <cglm/struct/vec3.h>

#include "app/window/sandbox/input/input.h"
#include "support/check.h"

/* What the three rows of letters type, from left to right. A space stands for a character outside ASCII. */
static const char US_PLACES[] = "QWERTYUIOP[]ASDFGHJKL;'ZXCVBNM,./";
static const char QWERTY[] = "qwertyuiop[]asdfghjkl;'zxcvbnm,./";
static const char QWERTZ[] = "qwertzuiop +asdfghjkl  yxcvbnm,.-";
static const char AZERTY[] = "azertyuiop^$qsdfghjklm wxcvbn,;:!";
static const char DVORAK[] = "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz";
static const char COLEMAK[] = "qwfpgjluy;[]arstdhneio'zxcvbkm,./";
static const char RUSSIAN[] = "                                .";

static const char *layout;

static const char *read_key(int key) {
    static char typed[2];
    const char *place = strchr(US_PLACES, key);
    if (!place) return NULL;
    typed[0] = layout[place - US_PLACES];
    return typed[0] == ' ' ? "ж" : typed;
}

static carom_input input_for(const char *rows) {
    layout = rows;
    return (carom_input){.keymap = carom_keymap_for_layout(read_key)};
}

static void tap(carom_input *input, int key, int modifiers) {
    carom_input_key(input, key, GLFW_PRESS, modifiers);
    carom_input_key(input, key, GLFW_RELEASE, modifiers);
}

static void flying_goes_by_place_and_commands_by_label(void **state) {
    (void)state;
    const carom_keymap azerty = input_for(AZERTY).keymap;
    assert_int_equal(carom_keymap_action(&azerty, GLFW_KEY_W, 0), CAROM_ACTION_FORWARD);
    assert_string_equal(azerty.bindings[CAROM_ACTION_FORWARD].label, "Z");
    assert_int_equal(carom_keymap_action(&azerty, GLFW_KEY_SEMICOLON, 0), CAROM_ACTION_SHOW_CENTERS);
    assert_int_equal(carom_keymap_action(&azerty, GLFW_KEY_A, GLFW_MOD_CONTROL), CAROM_ACTION_QUIT);
    assert_int_equal(carom_keymap_action(&azerty, GLFW_KEY_Q, GLFW_MOD_CONTROL), CAROM_ACTION_SELECT_ALL);
    assert_int_equal(carom_keymap_action(&azerty, GLFW_KEY_W, GLFW_MOD_CONTROL), CAROM_ACTION_UNDO);
    assert_string_equal(azerty.bindings[CAROM_ACTION_QUIT].label, "Ctrl+Q");
    assert_string_equal(azerty.bindings[CAROM_ACTION_STEP].label, ":");

    const carom_keymap dvorak = input_for(DVORAK).keymap;
    assert_int_equal(carom_keymap_action(&dvorak, GLFW_KEY_R, 0), CAROM_ACTION_PHYSICS);
    assert_int_equal(carom_keymap_action(&dvorak, GLFW_KEY_E, 0), CAROM_ACTION_UP);

    const carom_keymap russian = input_for(RUSSIAN).keymap;
    assert_int_equal(carom_keymap_action(&russian, GLFW_KEY_P, 0), CAROM_ACTION_PHYSICS);
    assert_string_equal(russian.bindings[CAROM_ACTION_PHYSICS].label, "ж");
}

static void every_action_has_its_own_key_on_every_layout(void **state) {
    (void)state;
    const char *const layouts[] = {QWERTY, QWERTZ, AZERTY, DVORAK, COLEMAK, RUSSIAN};
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        assert_int_equal(strlen(layouts[i]), strlen(US_PLACES));
        const carom_keymap keymap = input_for(layouts[i]).keymap;
        for (carom_action action = 0; action < CAROM_ACTION_COUNT; action++) {
            const carom_binding *binding = &keymap.bindings[action];
            assert_true(binding->key >= GLFW_KEY_SPACE && binding->label[0] != '\0');
            const int modifiers = (strncmp(binding->label, "Ctrl+", 5) == 0 ? GLFW_MOD_CONTROL : 0) |
                                  (strncmp(binding->label, "Shift+", 6) == 0 ? GLFW_MOD_SHIFT : 0);
            assert_int_equal(carom_keymap_action(&keymap, binding->key, modifiers), action);
        }
    }
}

static void taps_between_frames_all_count_in_order(void **state) {
    (void)state;
    carom_input input = input_for(QWERTY);
    tap(&input, GLFW_KEY_P, 0);
    tap(&input, GLFW_KEY_W, 0);
    tap(&input, GLFW_KEY_P, 0);
    const carom_intent intent = carom_input_take(&input);
    assert_int_equal(intent.press_count, 3);
    assert_int_equal(intent.presses[0], CAROM_ACTION_PHYSICS);
    assert_int_equal(intent.presses[2], CAROM_ACTION_PHYSICS);
    assert_near(intent.fly.z, 1, 0);

    const carom_intent next = carom_input_take(&input);
    assert_int_equal(next.press_count, 0);
    assert_near(next.fly.z, 0, 0);
}

static void a_held_key_toggles_once_but_steps_once_a_frame(void **state) {
    (void)state;
    carom_input input = input_for(QWERTY);
    carom_input_key(&input, GLFW_KEY_P, GLFW_PRESS, 0);
    carom_input_key(&input, GLFW_KEY_P, GLFW_REPEAT, 0);
    assert_int_equal(carom_input_take(&input).press_count, 1);
    carom_input_key(&input, GLFW_KEY_PERIOD, GLFW_PRESS, 0);
    for (int frame = 0; frame < 3; frame++) {
        carom_input_key(&input, GLFW_KEY_PERIOD, GLFW_REPEAT, 0);
        carom_input_key(&input, GLFW_KEY_PERIOD, GLFW_REPEAT, 0);
        assert_int_equal(carom_input_take(&input).press_count, 1);
    }
}

static void nothing_flies_with_control_held_or_while_typing(void **state) {
    (void)state;
    carom_input input = input_for(QWERTZ);
    carom_input_key(&input, GLFW_KEY_W, GLFW_PRESS, 0);
    carom_input_key(&input, GLFW_KEY_LEFT_CONTROL, GLFW_PRESS, 0);
    assert_near(carom_input_take(&input).fly.z, 0, 0);
    carom_input_key(&input, GLFW_KEY_W, GLFW_RELEASE, GLFW_MOD_CONTROL);
    tap(&input, GLFW_KEY_Q, GLFW_MOD_CONTROL);
    carom_input_key(&input, GLFW_KEY_LEFT_CONTROL, GLFW_RELEASE, GLFW_MOD_CONTROL);
    const carom_intent quit = carom_input_take(&input);
    assert_int_equal(quit.presses[0], CAROM_ACTION_QUIT);
    assert_vec3_near(quit.fly, glms_vec3_zero(), 0);

    input.typing = true;
    tap(&input, GLFW_KEY_W, 0);
    tap(&input, GLFW_KEY_P, 0);
    const carom_intent typed = carom_input_take(&input);
    assert_int_equal(typed.press_count, 0);
    assert_vec3_near(typed.fly, glms_vec3_zero(), 0);
}

static void look_counts_only_movement_after_each_capture(void **state) {
    (void)state;
    carom_input input = input_for(QWERTY);
    for (int capture = 0; capture < 2; capture++) {
        carom_input_pointer(&input, 20, 20);
        carom_input_look_button(&input, true);
        carom_input_pointer(&input, 520, 20);
        carom_input_pointer(&input, 527, 17);
        const carom_intent intent = carom_input_take(&input);
        assert_near(intent.look.x, 7, 0);
        assert_near(intent.look.y, -3, 0);
        assert_near(intent.pointer.x, 20, 0);

        carom_input_lose_focus(&input);
        carom_input_pointer(&input, 900, 600);
        assert_near(carom_input_take(&input).look.x, 0, 0);
    }
}

static void losing_focus_lets_go_of_everything(void **state) {
    (void)state;
    carom_input input = input_for(QWERTY);
    carom_input_key(&input, GLFW_KEY_D, GLFW_PRESS, 0);
    carom_input_key(&input, GLFW_KEY_SPACE, GLFW_PRESS, 0);
    carom_input_drag_button(&input, true);
    const carom_intent before = carom_input_take(&input);
    assert_true(before.launching && before.dragging && before.fly.x == 1);
    carom_input_lose_focus(&input);
    const carom_intent after = carom_input_take(&input);
    assert_false(after.launching || after.dragging || after.fly.x != 0);
}

static bool asks_for_a_menu(bool looking, double travel, bool flying) {
    carom_input input = input_for(QWERTY);
    carom_input_menu_button(&input, true);
    carom_input_look_button(&input, looking);
    carom_input_pointer(&input, 0, 0);
    carom_input_pointer(&input, travel, 0);
    carom_input_pointer(&input, 0, 0);
    if (flying) tap(&input, GLFW_KEY_W, 0);
    carom_input_menu_button(&input, false);
    return carom_input_take(&input).menu_asked;
}

static void only_a_right_click_that_neither_looks_nor_flies_asks_for_a_menu(void **state) {
    (void)state;
    for (int looking = 0; looking < 2; looking++) {
        assert_true(asks_for_a_menu(looking, 1, false));
        assert_false(asks_for_a_menu(looking, 30, false));
        assert_false(asks_for_a_menu(looking, 0, true));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flying_goes_by_place_and_commands_by_label),
        cmocka_unit_test(every_action_has_its_own_key_on_every_layout),
        cmocka_unit_test(taps_between_frames_all_count_in_order),
        cmocka_unit_test(a_held_key_toggles_once_but_steps_once_a_frame),
        cmocka_unit_test(nothing_flies_with_control_held_or_while_typing),
        cmocka_unit_test(look_counts_only_movement_after_each_capture),
        cmocka_unit_test(only_a_right_click_that_neither_looks_nor_flies_asks_for_a_menu),
        cmocka_unit_test(losing_focus_lets_go_of_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
