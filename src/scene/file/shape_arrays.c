#include "scene/file/shape_arrays.h"

static void write_points(carom_json_writer *json, const char *key, const carom_shape_desc *desc) {
    carom_json_begin_array(json, key, CAROM_JSON_ONE_LINE);
    for (size_t i = 0; i < desc->point_count; i++) {
        carom_json_floats(json, NULL, desc->points[i].raw, 3);
    }
    carom_json_end(json);
}

static void write_triangles(carom_json_writer *json, const carom_shape_desc *desc) {
    carom_json_begin_array(json, "triangles", CAROM_JSON_ONE_LINE);
    for (size_t i = 0; i < desc->triangle_count; i++) {
        carom_json_integers(json, NULL, &desc->triangles[3 * i], 3);
    }
    carom_json_end(json);
}

void carom_write_shape_arrays(carom_json_writer *json, const carom_shape_desc *desc) {
    if (desc->type == CAROM_SHAPE_HULL) {
        write_points(json, "points", desc);
    } else if (desc->type == CAROM_SHAPE_MESH) {
        write_points(json, "vertices", desc);
        write_triangles(json, desc);
    }
}
