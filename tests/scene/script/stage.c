#include "scene/script/stage.h"

#include <stdio.h>
#include <string.h>

static char messages[1 << 16];

static void collect(const char *message, void *user) {
    (void)user;
    const size_t length = strlen(messages);
    (void)snprintf(messages + length, sizeof messages - length, "%s\n", message);
}

const char *printed(void) {
    return messages;
}

carom_scene *stage_load(uint32_t threads) {
    messages[0] = '\0';
    carom_error error;
    carom_scene *scene =
        carom_scene_load("scene.json", &(carom_scene_desc){.threads = threads, .warn = collect}, &error);
    if (!scene) fail_msg("%s", error.message);
    carom_script_limits limits = carom_default_script_limits();
    limits.work /= 20;
    limits.step_memory /= 20;
    assert_true(carom_scene_set_script_limits(scene, limits, NULL));
    return scene;
}

carom_scene *stage_with(const char *script) {
    put_file("test.lua", script);
    put_json("scene.json",
             "{'format': 'carom-scene', 'version': 1, 'scripts': ['test.lua'],"
             " 'shapes': {'slab': {'type': 'box', 'size': [40, 2, 40]}, 'round': {'type': 'sphere', 'radius': 0.5}},"
             " 'bodies': [{'name': 'floor', 'type': 'static', 'shape': 'slab', 'position': [0, -1, 0]},"
             "            {'name': 'ball', 'shape': 'round', 'position': [0, 5, 0], 'mass': 2},"
             "            {'name': 'door', 'shape': 'round', 'position': [-5, 2, 0], 'mass': 1}],"
             " 'joints': [{'type': 'hinge', 'a': 'floor', 'b': 'door', 'anchor': [-5, 2, 0], 'axis': [0, 1, 0],"
             "             'motor': {'speed': 1, 'max_torque': 100}}],"
             " 'particles': [{'name': 'hook', 'position': [5, 5, 0], 'pinned': true},"
             "               {'name': 'bob', 'position': [5, 4, 0]}],"
             " 'sticks': [{'name': 'cord', 'a': 'hook', 'b': 'bob'}]}");
    return stage_load(1);
}

const char *step_error(carom_scene *scene) {
    static carom_error error;
    assert_false(carom_scene_step(scene, &error));
    return error.message;
}

static carom_scene *stage_running(const char *statements) {
    char script[8192];
    (void)snprintf(script, sizeof script, "function on_start()\n%s\nend", statements);
    return stage_with(script);
}

void assert_runs(const char *statements) {
    carom_scene *scene = stage_running(statements);
    carom_error error;
    const bool ran = carom_scene_step(scene, &error);
    carom_scene_destroy(scene);
    if (!ran) fail_msg("%s\nin\n%s", error.message, statements);
}

const char *error_of(const char *statements) {
    static carom_error error;
    carom_scene *scene = stage_running(statements);
    const bool ran = carom_scene_step(scene, &error);
    carom_scene_destroy(scene);
    if (ran) fail_msg("this should have failed: %s", statements);
    return error.message;
}

carom_value field_of(const carom_scene *scene, const char *name, const char *field) {
    carom_value value;
    carom_error error;
    if (!carom_thing_get(scene, carom_thing_find(scene, CAROM_KIND_NONE, name), field, &value, &error)) {
        fail_msg("%s.%s: %s", name, field, error.message);
    }
    return value;
}
