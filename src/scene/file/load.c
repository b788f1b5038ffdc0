/* Reading a scene file: its sections in turn, and the small ones in full. */
#include "scene/file/load.h"

#include <string.h>
#include <unistd.h>

#include "geometry/vector.h"
#include "model/io/path.h"

bool carom_find_named(const carom_node *node, const carom_dictionary *names, const char *things, size_t *index) {
    const char *name = json_string_value(node->value);
    if (carom_dictionary_find(names, name, index)) return true;
    const char *nearest = carom_dictionary_nearest(names, name);
    if (!nearest) return carom_node_fail(node, "is \"%s\", but none of the %s has that name", name, things);
    return carom_node_fail(node, "is \"%s\", but none of the %s has that name; did you mean \"%s\"?", name, things,
                           nearest);
}

bool carom_load_model(carom_loader *loader, const carom_node *file, carom_up_axis up, const carom_model **model) {
    const char *name = json_string_value(file->value);
    carom_path path;
    if (!name[0] || !carom_path_beside(file->file, name, &path)) return carom_node_fail_expecting(file, "a file name");

    /* A scene written on Windows has backslashes between its folders. */
    if (strchr(name, '\\') && access(path.text, F_OK) != 0) {
        for (char *mark = path.text + strlen(path.text) - strlen(name); *mark; mark++) {
            if (*mark == '\\') *mark = '/';
        }
    }
    *model = carom_scene_load_model_with_up(loader->scene, path.text, up, file->error);
    return *model || carom_node_blame(file);
}

/* Comes before all else, so that a newer file is refused as newer and not for a key that is new. */
static bool check_format(const carom_node *root) {
    const carom_node format = carom_node_member(root, "format");
    if (format.value &&
        (!json_is_string(format.value) || strcmp(json_string_value(format.value), CAROM_SCENE_FORMAT) != 0)) {
        return carom_node_fail_expecting(&format, "\"" CAROM_SCENE_FORMAT "\"");
    }
    const carom_node version = carom_node_member(root, "version");
    if (!version.value) return true;
    uint32_t number;
    if (!carom_read_value(&version, &(carom_field){.type = CAROM_FIELD_INTEGER}, &number)) return false;
    if (number > CAROM_SCENE_VERSION) {
        return carom_node_fail(&version, "is %u, which needs a newer carom; this one reads up to version %d", number,
                               CAROM_SCENE_VERSION);
    }
    return number > 0 || carom_node_fail_expecting(&version, "1 or more");
}

static bool check_sections(const carom_node *root) {
    char no_record;
    if (!carom_read_record(root, &carom_file_schema, &no_record)) return false;
    for (const char *const *name = carom_reserved_sections; *name; name++) {
        const carom_node section = carom_node_member(root, *name);
        const bool empty = !section.value || (json_is_array(section.value) && json_array_size(section.value) == 0);
        if (!empty) return carom_node_fail(&section, "is not supported by carom " CAROM_VERSION "; it must be empty");
    }
    return true;
}

static bool load_world(carom_loader *loader, const carom_node *node) {
    carom_world_record record = {.settings = carom_default_settings()};
    if (!carom_read_record(node, &carom_world_schema, &record)) return false;
    record.settings.integrator = carom_named_integrators[record.integrator];
    return carom_world_set_settings(loader->scene->world, &record.settings, node->error) || carom_node_blame(node);
}

static bool load_force(const carom_node *node, void *scene) {
    if (!json_is_object(node->value)) return carom_node_fail_expecting(node, "an object, in { }");
    const char *names[CAROM_MOST_FORCE_KINDS] = {0};
    for (size_t i = 0; carom_force_kinds[i].type; i++) {
        names[i] = carom_force_kinds[i].type->name;
    }
    const carom_node type = carom_node_member(node, "type");
    int index = 0;
    if (!carom_node_choose(&type, names, &index)) return false;

    const carom_force_kind *kind = &carom_force_kinds[index];
    _Alignas(max_align_t) char parameters[CAROM_FORCE_MAX_PARAMETERS] = {0};
    if (!carom_read_record(node, &kind->schema, parameters)) return false;
    const carom_force force = carom_force_create(carom_scene_world(scene), kind->type, parameters, node->error);
    return force.generation != 0 || carom_node_blame(node);
}

static bool load_forces(carom_loader *loader, const carom_node *forces) {
    return carom_node_each(forces, load_force, loader->scene);
}

static bool load_lamp(const carom_node *node, void *scene) {
    carom_lamp lamp;
    if (!carom_read_record(node, &carom_lamp_schema, &lamp)) return false;
    return carom_scene_add_lamp(scene, lamp, node->error) || carom_node_blame(node);
}

static bool load_lamps(carom_loader *loader, const carom_node *lamps) {
    return carom_node_each(lamps, load_lamp, loader->scene);
}

static bool load_camera(carom_loader *loader, const carom_node *node) {
    carom_viewpoint viewpoint;
    if (!carom_read_record(node, &carom_viewpoint_schema, &viewpoint)) return false;
    if (v3_is_zero(v3_sub(viewpoint.target, viewpoint.position))) {
        return carom_node_fail(node, "has its target at its own position, so it looks in no direction");
    }
    carom_scene_set_viewpoint(loader->scene, &viewpoint);
    return true;
}

/* In the order in which they depend on each other, whatever their order in the file. */
static const struct {
    const char *name;
    bool (*load)(carom_loader *loader, const carom_node *section);
} sections[] = {
    {"world", load_world},         {"shapes", carom_load_shapes}, {"bodies", carom_load_bodies},
    {"joints", carom_load_joints}, {"forces", load_forces},       {"models", carom_load_scenery},
    {"lamps", load_lamps},         {"camera", load_camera},
};

static bool reserve_world(carom_world *world, const carom_node *root) {
    const size_t bodies = json_array_size(carom_node_member(root, "bodies").value);
    const size_t joints = json_array_size(carom_node_member(root, "joints").value);
    return carom_world_reserve(world, bodies, joints, root->error) || carom_node_blame(root);
}

static bool load_sections(carom_scene *scene, const carom_node *root) {
    carom_loader loader = {.scene = scene};
    bool sound = reserve_world(scene->world, root);
    for (size_t i = 0; sound && i < sizeof sections / sizeof *sections; i++) {
        const carom_node section = carom_node_member(root, sections[i].name);
        sound = !section.value || sections[i].load(&loader, &section);
    }
    carom_dictionary_release(&loader.shape_by_name);
    carom_dictionary_release(&loader.body_by_name);
    carom_free(&scene->heap, &loader.bodies);
    return sound;
}

carom_scene *carom_scene_load(const char *path, const carom_scene_desc *desc, carom_error *error) {
    carom_node root = {0};
    if (!carom_node_load(path, &root, error)) return NULL;
    carom_scene *scene = check_format(&root) && check_sections(&root) ? carom_scene_create(desc, error) : NULL;
    if (scene && !load_sections(scene, &root)) {
        carom_scene_destroy(scene);
        scene = NULL;
    }
    json_decref(root.value);
    return scene;
}
