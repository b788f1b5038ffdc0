/* Reading a scene file or a structure file into a design, section by section. */
#include "scene/file/read.h"

#include <string.h>
#include <strings.h>

/* Comes before all else, so that a newer file is refused as newer and not for a key that is new. */
static bool read_format(carom_design *design, const carom_node *root) {
    const carom_node format = carom_node_member(root, "format");
    const char *name = json_is_string(format.value) ? json_string_value(format.value) : "";
    design->is_structure = strcasecmp(name, CAROM_STRUCTURE_FORMAT) == 0;
    if (format.value && !design->is_structure && strcasecmp(name, CAROM_SCENE_FORMAT) != 0) {
        return carom_node_fail_expecting(&format, "\"" CAROM_SCENE_FORMAT "\" or \"" CAROM_STRUCTURE_FORMAT "\"");
    }
    const carom_node version = carom_node_member(root, "version");
    if (!version.value) return true;
    carom_value number;
    if (!carom_read_plain(&version, &(carom_field){.type = CAROM_VALUE_INTEGER}, &number)) return false;
    if (number.integer > CAROM_FORMAT_VERSION) {
        return carom_node_fail(&version, "is %u, which needs a newer carom; this one reads up to version %d",
                               number.integer, CAROM_FORMAT_VERSION);
    }
    return number.integer > 0 || carom_node_fail_expecting(&version, "1 or more");
}

static bool check_sections(const carom_node *root) {
    const char *keys[CAROM_KIND_COUNT + 2] = {"format", "version"};
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        keys[kind + 1] = carom_kind_describe(kind)->section;
    }
    return carom_node_check_keys(root, keys);
}

static bool read_shapes(carom_design *design, const carom_node *shapes, bool compounds) {
    if (!json_is_object(shapes->value)) return carom_node_fail_expecting(shapes, "an object that maps names to shapes");
    for (void *entry = json_object_iter(shapes->value); entry; entry = json_object_iter_next(shapes->value, entry)) {
        const carom_node node = carom_node_member(shapes, json_object_iter_key(entry));
        carom_id id;
        if (carom_has_type(node.value, "compound") != compounds) continue;
        if (!carom_read_thing(design, &node, CAROM_KIND_SHAPE, node.key, &id)) return false;
    }
    return true;
}

static bool read_section(carom_design *design, const carom_node *section, carom_kind kind) {
    const carom_kind_info *info = carom_kind_describe(kind);
    const bool is_list = !info->single && kind != CAROM_KIND_SHAPE;
    if (!section->value || (is_list && json_is_array(section->value) && json_array_size(section->value) == 0)) {
        return true;
    }
    if (design->is_structure && !carom_structure_file_holds(kind)) {
        return carom_node_fail(section, "cannot be in a structure file; it belongs in a scene that places it");
    }
    carom_id id;
    if (info->single) return carom_read_thing(design, section, kind, NULL, &id);

    /* Compounds come second, so that their parts may be named anywhere in the section. */
    if (!is_list) return read_shapes(design, section, false) && read_shapes(design, section, true);

    if (!json_is_array(section->value)) return carom_node_fail_expecting(section, "a list");
    for (size_t i = 0; i < json_array_size(section->value); i++) {
        const carom_node element = carom_node_element(section, i);
        if (!carom_read_thing(design, &element, kind, NULL, &id)) return false;
    }
    return true;
}

/* In the order in which the sections depend on each other, whatever their order in the file. */
static bool read_sections(carom_design *design, const carom_node *root) {
    if (!read_format(design, root) || !check_sections(root)) return false;
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        const carom_node section = carom_node_member(root, carom_kind_describe(kind)->section);
        if (!read_section(design, &section, kind)) return false;
    }
    return true;
}

/* Frees the root's JSON. */
static carom_design *read_design(const carom_node *root, const char *file) {
    carom_design *design = carom_design_create(root->error);
    if (design && file) design->file = strdup(file);
    const bool sound = design && (design->file || !file || carom_node_fail_memory(root)) && read_sections(design, root);
    json_decref(root->value);
    if (sound) return design;
    carom_design_destroy(design);
    return NULL;
}

carom_design *carom_design_load(const char *path, carom_error *error) {
    carom_node root;
    return carom_node_load(path, &root, error) ? read_design(&root, path) : NULL;
}

carom_design *carom_design_from_text(const char *text, const char *path, carom_error *error) {
    carom_node root;
    return carom_node_parse(text, path ? path : "the text", &root, error) ? read_design(&root, path) : NULL;
}
