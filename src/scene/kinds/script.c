/* Scripts. All that runs them is in scene/script. */
#include <stdio.h>

#include "scene/kinds/kind.h"
#include "scene/scene.h"
#include "scene/script/scripts.h"

typedef struct script_data {
    const char *name, *file, *scope, *state;
} script_data;

#define DATA script_data

static const carom_field fields[] = {
    {CAROM_NAME_FIELD(name), .advanced = true},
    {CAROM_FIELD("file", PATH, file, "The Lua file"), .required = true},
    {CAROM_FIELD("scope", TEXT, scope, "The structure whose labels it finds first, and whose events it hears"),
     .advanced = true},
    {CAROM_FIELD("state", TEXT, state, "What it remembered when the scene was saved; left out, it starts afresh"),
     .advanced = true},
};

/* A misspelled scope would leave the script deaf. A saved one may have outlived its structure. */
static void check_scope(const carom_making *making, const script_data *script) {
    if (!script->scope || making->prefix[0] || script->state) return;
    if (carom_scope_is_inhabited(making->scene, script->scope)) return;
    char warning[512];
    (void)snprintf(warning, sizeof warning, "%.300s: nothing is in its scope \"%.100s\", so it hears of no events",
                   script->file, script->scope);
    carom_scene_warn(making->scene, warning);
}

static bool create(carom_making *making, const void *data, carom_thing *made) {
    const script_data *script = data;
    (void)made;
    check_scope(making, script);
    return carom_scripts_add(making->scene, making->self, script->file, making->error);
}

static bool apply(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                  carom_error *error) {
    const script_data *script = data;
    if (CAROM_CHANGED(changed, state)) return carom_refuse_change(changed, error);
    return !CAROM_CHANGED(changed, file) || carom_scripts_add(scene, thing, script->file, error);
}

static bool capture(carom_capture *into, carom_thing thing, void *data, carom_error *error) {
    return carom_scripts_capture(into, thing, &((script_data *)data)->state, error);
}

const carom_kind_class carom_script_kind = {
    .info = {.name = "script", .section = "scripts", CAROM_FIELDS(fields), .structural = true},
    .create = create,
    .apply = apply,
    .capture = capture,
    .remember = carom_scripts_remember,
    .recall = carom_scripts_recall,
    .release = carom_scripts_release,
};
