/* Reading the fields that reach beyond themselves: paths, links and lists. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "scene/file/read.h"
#include "scene/io/locate.h"

bool carom_has_type(const json_t *object, const char *type) {
    const char *given = json_string_value(json_object_get(object, "type"));
    return given && strcasecmp(given, type) == 0;
}

static bool read_index(const carom_design *design, const carom_node *node, carom_kind kind, carom_link *link) {
    carom_value index;
    if (!carom_read_plain(node, &(carom_field){.type = CAROM_VALUE_INTEGER}, &index)) return false;
    *link = (carom_link){.id = carom_design_at(design, kind, index.integer)};
    if (link->id != 0) return true;
    return carom_node_fail(node, "is %u, but there are only %zu %s, counted from 0", index.integer,
                           carom_design_count(design, kind), carom_kind_describe(kind)->section);
}

static bool read_link(carom_design *design, const carom_node *node, uint32_t targets, carom_link *link) {
    const carom_kind only = carom_only_kind(targets);
    const char *name = json_string_value(node->value);
    *link = (carom_link){0};
    if (name) {
        *link = carom_design_link_named(design, targets, name);
        if (link->id != 0) return true;
        return carom_node_fail(node, "%s", carom_design_describe_unknown(design, targets, name).message);
    }
    if (only == CAROM_KIND_SHAPE) {
        if (json_is_object(node->value)) return carom_read_thing(design, node, only, NULL, &link->id);
        return carom_node_fail_expecting(node, "the name of a shape, or a shape");
    }
    if (only == CAROM_KIND_NONE) return carom_node_fail_expecting(node, "a name, or a place such as \"bodies[3]\"");
    if (json_is_number(node->value)) return read_index(design, node, only, link);
    char words[96];
    (void)snprintf(words, sizeof words, "the name or the index of a %s", carom_kind_describe(only)->name);
    return carom_node_fail_expecting(node, words);
}

static bool read_point(const carom_node *node, vec3s *point) {
    carom_value value;
    if (!carom_read_plain(node, &(carom_field){.type = CAROM_VALUE_VECTOR, .unit = "m"}, &value)) return false;
    *point = value.vector;
    return true;
}

static bool read_triangle(const carom_node *node, uint32_t corners[3]) {
    if (json_array_size(node->value) != 3) return carom_node_fail_expecting(node, "a list of 3 vertex indices");
    const size_t vertices = json_array_size(json_object_get(node->parent->parent->value, "vertices"));
    for (size_t i = 0; i < 3; i++) {
        const carom_node corner = carom_node_element(node, i);
        carom_value index;
        if (!carom_read_plain(&corner, &(carom_field){.type = CAROM_VALUE_INTEGER}, &index)) return false;
        if (index.integer >= vertices) {
            return carom_node_fail(&corner, "is %u, but there are only %zu vertices, counted from 0", index.integer,
                                   vertices);
        }
        corners[i] = index.integer;
    }
    return true;
}

/* Whether a part's shape, named or given in place, is of a type that is not convex. */
static bool is_concave(const carom_node *use) {
    const carom_node *root = use;
    while (root->parent) {
        root = root->parent;
    }
    const char *name = json_string_value(use->value);
    const json_t *shape = name ? json_object_get(json_object_get(root->value, "shapes"), name) : use->value;
    return carom_has_type(shape, "compound") || carom_has_type(shape, "mesh") || carom_has_type(shape, "model");
}

static bool read_part(carom_design *design, const carom_node *node, carom_compound_part *part) {
    if (!carom_node_check_keys(node, (const char *const[]){"shape", "position", "rotation", NULL})) return false;
    const carom_node shape = carom_node_member(node, "shape");
    const carom_node position = carom_node_member(node, "position");
    const carom_node rotation = carom_node_member(node, "rotation");
    const carom_field turn_field = {.type = CAROM_VALUE_ROTATION};
    carom_value turn = carom_field_default(&turn_field);
    if (position.value && !read_point(&position, &part->pose.position)) return false;
    if (rotation.value && !carom_read_plain(&rotation, &turn_field, &turn)) return false;
    part->pose.rotation = turn.rotation;
    if (is_concave(&shape)) return carom_node_fail(&shape, "must be convex: a sphere, box, capsule, cylinder or hull");
    return read_link(design, &shape, CAROM_BIT(CAROM_KIND_SHAPE), &part->shape);
}

static bool read_item(carom_design *design, const carom_node *node, const carom_field *field, void *item) {
    if (field->type == CAROM_VALUE_POINTS) return read_point(node, item);
    if (field->type == CAROM_VALUE_TRIANGLES) return read_triangle(node, item);
    if (field->type == CAROM_VALUE_PARTS) return read_part(design, node, item);
    return read_link(design, node, field->targets, item);
}

static bool put(const carom_node *node, const carom_field *field, carom_value value, carom_record *record) {
    return carom_record_put(record, field, value, node->error) || carom_node_blame(node);
}

static bool read_list(carom_design *design, const carom_node *node, const carom_field *field, carom_record *record) {
    if (!json_is_array(node->value)) return carom_node_fail_expecting(node, "a list");
    const size_t count = json_array_size(node->value);
    const bool needs_items = field->required || field->role == CAROM_ROLE_POSITION; /* as a route does */
    if (count == 0) return !needs_items || carom_node_fail(node, "is empty");
    const size_t item_size = carom_list_item_size(field->type);
    char *items = calloc(count, item_size);
    if (!items) return carom_node_fail_memory(node);
    bool sound = true;
    for (size_t i = 0; sound && i < count; i++) {
        const carom_node element = carom_node_element(node, i);
        sound = read_item(design, &element, field, items + i * item_size);
    }
    sound = sound && put(node, field, (carom_value){.type = field->type, .list = {items, count}}, record);
    free(items);
    return sound;
}

static bool read_path(const carom_node *node, const carom_field *field, carom_record *record) {
    const char *name = json_string_value(node->value);
    carom_path path;
    if (!name || !name[0] || !carom_locate(node->file, name, &path)) {
        return carom_node_fail_expecting(node, "a file name");
    }
    /* Reading a pipe or a device might never end. */
    struct stat status;
    if (stat(path.text, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) {
        return carom_node_fail_expecting(node, "the name of a regular file");
    }
    return put(node, field, CAROM_VALUE(PATH, .text = path.text), record);
}

bool carom_read_field(carom_design *design, const carom_node *node, const carom_field *field, carom_record *record) {
    if (carom_type_is_list(field->type)) return read_list(design, node, field, record);
    if (field->type == CAROM_VALUE_PATH) return read_path(node, field, record);
    carom_value value = {.type = CAROM_VALUE_LINK};
    const bool sound = field->type == CAROM_VALUE_LINK ? read_link(design, node, field->targets, &value.link)
                                                       : carom_read_plain(node, field, &value);
    return sound && put(node, field, value, record);
}
