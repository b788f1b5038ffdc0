/* Scripts. All that runs them is in scene/script. */
#include "scene/kinds/kind.h"
#include "scene/script/scripts.h"

typedef struct script_data {
    const char *name, *file, *scope;
} script_data;

#define DATA script_data

static const carom_field fields[] = {
    {CAROM_NAME_FIELD(name), .advanced = true},
    {CAROM_FIELD("file", PATH, file, "The Lua file"), .required = true},
    {CAROM_FIELD("scope", TEXT, scope, "The structure whose labels it finds first, and whose events it hears"),
     .advanced = true},
};

static bool create(carom_making *making, const void *data, carom_thing *made) {
    const script_data *script = data;
    (void)made;
    return carom_scripts_add(making->scene, making->self, script->file, making->error);
}

static bool apply(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                  carom_error *error) {
    const script_data *script = data;
    return !CAROM_CHANGED(changed, file) || carom_scripts_add(scene, thing, script->file, error);
}

const carom_kind_class carom_script_kind = {
    .info = {.name = "script", .section = "scripts", CAROM_FIELDS(fields), .structural = true},
    .create = create,
    .apply = apply,
    .remember = carom_scripts_remember,
    .recall = carom_scripts_recall,
    .release = carom_scripts_release,
};
