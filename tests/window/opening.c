#include "window/opening.h"

#include "model/io/path.h"

bool open_sandbox(carom_sandbox *sandbox, const char *path, carom_viewport viewport, carom_error *error) {
    *sandbox = carom_sandbox_empty(viewport);
    const carom_scene_desc desc = carom_sandbox_scene_desc(sandbox);
    carom_scene *scene = carom_scene_open(path, &desc, error);
    if (!scene || !carom_sandbox_start(sandbox, scene, carom_file_name(path), error)) return false;
    carom_sandbox_look_at_scene(sandbox, scene);
    return true;
}
