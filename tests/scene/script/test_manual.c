/* Every piece of Lua in docs/scripts.md runs. */
#include <stdio.h>
#include <string.h>

#include "scene/script/stage.h"

static void the_snippets_run_and_change_the_scene(void **state) {
    (void)state;
    carom_scene *scene = stage_with("");
    take_steps(scene, 90);
    const uint64_t unscripted = hash_of(scene);
    carom_scene_destroy(scene);

    int snippets = 0;
    for (const char *text = file_text(SCRIPTS_MANUAL); (text = strstr(text, "```lua\n")); snippets++) {
        text += strlen("```lua\n");
        char script[4096];
        (void)snprintf(script, sizeof script, "%.*s", (int)strcspn(text, "`"), text);
        scene = stage_with(script);
        take_steps(scene, 90);
        assert_int_not_equal(hash_of(scene), unscripted);
        carom_scene_destroy(scene);
    }
    assert_above(snippets, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {desk_test(the_snippets_run_and_change_the_scene)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
