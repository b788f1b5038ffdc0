#include <string.h>

#include <carom/mesh.h>

#include "scene/file/load.h"

/* The lists of the shape being read. */
typedef struct shape_lists {
    carom_loader *loader;
    carom_heap heap;
    CAROM_ARRAY(vec3s) points;
    carom_indices corners;
    CAROM_ARRAY(carom_shape_part) parts;
} shape_lists;

static bool has_type(const json_t *shape, const char *type) {
    const char *given = json_string_value(json_object_get(shape, "type"));
    return given && strcmp(given, type) == 0;
}

static bool read_point(const carom_node *node, void *user) {
    static const carom_field field = {.type = CAROM_FIELD_VECTOR, .unit = "m"};
    shape_lists *lists = user;
    vec3s point;
    if (!carom_read_value(node, &field, &point)) return false;
    return carom_push(&lists->heap, &lists->points, point) || carom_node_fail_memory(node);
}

static bool read_corner(const carom_node *node, void *user) {
    static const carom_field field = {.type = CAROM_FIELD_INTEGER};
    shape_lists *lists = user;
    uint32_t index;
    if (!carom_read_value(node, &field, &index)) return false;
    if (index >= lists->points.count) {
        return carom_node_fail(node, "is %u, but there are only %zu vertices, counted from 0", index,
                               lists->points.count);
    }
    return carom_push(&lists->heap, &lists->corners, index) || carom_node_fail_memory(node);
}

static bool read_triangle(const carom_node *node, void *lists) {
    if (json_array_size(node->value) != 3) return carom_node_fail_expecting(node, "a list of 3 vertex indices");
    return carom_node_each(node, read_corner, lists);
}

/* Whether a part's shape, named or given in place, is of a type that is not convex. */
static bool is_concave(const carom_node *use) {
    const carom_node *root = use;
    while (root->parent) {
        root = root->parent;
    }
    const char *name = json_string_value(use->value);
    const json_t *shape = name ? json_object_get(json_object_get(root->value, "shapes"), name) : use->value;
    return has_type(shape, "compound") || has_type(shape, "mesh") || has_type(shape, "model");
}

static bool read_part(const carom_node *node, void *user) {
    shape_lists *lists = user;
    carom_shape_part part;
    if (!carom_read_record(node, &carom_part_schema, &part.pose)) return false;
    const carom_node use = carom_node_member(node, "shape");
    if (is_concave(&use)) return carom_node_fail(&use, "must be convex: a sphere, box, capsule, cylinder or hull");
    carom_shape_source source;
    if (!carom_load_shape_use(lists->loader, &use, &source)) return false;
    part.shape = source.shape;
    return carom_push(&lists->heap, &lists->parts, part) || carom_node_fail_memory(node);
}

static bool read_list(const carom_node *shape, const char *key, bool (*read)(const carom_node *, void *),
                      shape_lists *lists) {
    const carom_node list = carom_node_member(shape, key);
    return carom_node_each(&list, read, lists);
}

static carom_shape *make_plain_shape(carom_loader *loader, const carom_node *node, const carom_shape_record *record) {
    shape_lists lists = {.loader = loader};
    carom_shape *shape = NULL;
    if (read_list(node, "points", read_point, &lists) && read_list(node, "vertices", read_point, &lists) &&
        read_list(node, "triangles", read_triangle, &lists) && read_list(node, "parts", read_part, &lists)) {
        const carom_shape_desc desc = {
            .type = (carom_shape_type)record->type,
            .radius = record->radius,
            .height = record->height,
            .size = record->size,
            .points = lists.points.items,
            .point_count = lists.points.count,
            .triangles = lists.corners.items,
            .triangle_count = lists.corners.count / 3,
            .index = record->index,
            .parts = lists.parts.items,
            .part_count = lists.parts.count,
        };
        shape = carom_shape_create(&desc, node->error);
        if (!shape) carom_node_blame(node);
    }
    carom_free(&lists.heap, &lists.points);
    carom_free(&lists.heap, &lists.corners);
    carom_free(&lists.heap, &lists.parts);
    return shape;
}

static carom_shape *make_model_shape(carom_loader *loader, const carom_node *node, const carom_shape_record *record,
                                     carom_shape_source *source) {
    if (record->index != CAROM_INDEX_BVH && record->collider != CAROM_COLLIDER_MESH) {
        const carom_node index = carom_node_member(node, "index");
        carom_node_set_error(&index, "applies only when the collider is \"mesh\"");
        return NULL;
    }
    const carom_node file = carom_node_member(node, "file");
    if (!carom_load_model(loader, &file, record->up, &source->model)) return NULL;
    carom_shape *shape = carom_library_create_shape(&loader->scene->library, source->model, source->collider,
                                                    source->scale, node->error);
    if (shape && record->index != CAROM_INDEX_BVH) {
        carom_shape *indexed = carom_mesh_with_index(shape, record->index, node->error);
        carom_shape_release(shape);
        shape = indexed;
    }
    if (!shape) carom_node_blame(node);
    return shape;
}

/* Adds it as the last shape of the scene's library. */
static bool load_shape(carom_loader *loader, const carom_node *node, const char *name) {
    carom_shape_record record;
    if (!carom_read_record(node, &carom_shape_schema, &record)) return false;
    carom_shape_source source = {.name = name, .scale = record.scale, .collider = record.collider};
    source.shape = record.type == CAROM_SHAPE_MODEL ? make_model_shape(loader, node, &record, &source)
                                                    : make_plain_shape(loader, node, &record);
    if (!source.shape) return false;
    const bool added = carom_library_add_shape(&loader->scene->library, source, node->error);
    carom_shape_release(source.shape);
    return added || carom_node_blame(node);
}

bool carom_load_shape_use(carom_loader *loader, const carom_node *node, carom_shape_source *source) {
    const carom_library *library = &loader->scene->library;
    size_t index = 0;
    if (json_is_string(node->value)) {
        if (!carom_find_named(node, &loader->shape_by_name, "shapes", &index)) return false;
    } else if (json_is_object(node->value)) {
        if (!load_shape(loader, node, NULL)) return false;
        index = library->shapes.count - 1;
    } else {
        return carom_node_fail_expecting(node, "the name of a shape, or a shape");
    }
    *source = library->shapes.items[index];
    return true;
}

static bool load_named_shapes(carom_loader *loader, const carom_node *shapes, bool compounds) {
    for (void *entry = json_object_iter(shapes->value); entry; entry = json_object_iter_next(shapes->value, entry)) {
        const carom_node node = carom_node_member(shapes, json_object_iter_key(entry));
        if (has_type(node.value, "compound") != compounds) continue;
        if (!load_shape(loader, &node, node.key)) return false;
        const size_t index = loader->scene->library.shapes.count - 1;
        if (!carom_dictionary_put(&loader->shape_by_name, node.key, index)) return carom_node_fail_memory(&node);
    }
    return true;
}

bool carom_load_shapes(carom_loader *loader, const carom_node *shapes) {
    if (!json_is_object(shapes->value)) return carom_node_fail_expecting(shapes, "an object that maps names to shapes");

    /* Compounds come second, so that their parts may be named anywhere in the section. */
    return load_named_shapes(loader, shapes, false) && load_named_shapes(loader, shapes, true);
}
