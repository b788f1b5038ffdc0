/* Route files: {"format": "carom-route", "version": 1, "points": [[x, y, z], ...]} */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include <carom/driving.h>

#include "base/error.h"
#include "model/io/output.h"
#include "scene/io/json_reader.h"
#include "scene/io/json_writer.h"

static const char *const formats[] = {"carom-route", NULL};

static bool read_header(const carom_node *root) {
    if (!json_is_object(root->value)) return carom_node_fail_expecting(root, "an object");
    const carom_node format = carom_node_member(root, "format");
    const carom_node version = carom_node_member(root, "version");
    int index;
    return carom_node_choose(&format, formats, &index) &&
           (json_number_value(version.value) == 1 || carom_node_fail_expecting(&version, "1"));
}

static bool read_point(const carom_node *node, vec3s *point) {
    if (json_array_size(node->value) != 3) return carom_node_fail_expecting(node, "[x, y, z]");
    for (size_t axis = 0; axis < 3; axis++) {
        const carom_node coordinate = carom_node_element(node, axis);
        const double number = json_number_value(coordinate.value);
        if (!json_is_number(coordinate.value) || fabs(number) > FLT_MAX) {
            return carom_node_fail_expecting(&coordinate, "a number of metres");
        }
        point->raw[axis] = (float)number;
    }
    return true;
}

static vec3s *read_points(const carom_node *root, size_t *count) {
    const carom_node list = carom_node_member(root, "points");
    *count = json_array_size(list.value);
    vec3s *points = calloc(*count + 1, sizeof *points);
    bool sound = points || carom_node_fail_memory(&list);
    sound = sound && (json_is_array(list.value) || carom_node_fail_expecting(&list, "a list of points"));
    for (size_t i = 0; sound && i < *count; i++) {
        const carom_node element = carom_node_element(&list, i);
        sound = read_point(&element, &points[i]);
    }
    if (sound && (carom_route_check(points, *count, root->error) || carom_node_blame(&list))) return points;
    free(points);
    return NULL;
}

vec3s *carom_route_file_read(const char *path, size_t *count, carom_error *error) {
    carom_error unwanted;
    carom_node root;
    if (!carom_node_load(path, &root, error ? error : &unwanted)) return NULL;
    vec3s *points = read_header(&root) ? read_points(&root, count) : NULL;
    json_decref(root.value);
    return points;
}

bool carom_route_load(carom_world *world, carom_body vehicle, const char *path, carom_error *error) {
    size_t count;
    vec3s *points = carom_route_file_read(path, &count, error);
    const bool loaded = points && carom_route_set(world, vehicle, points, count, error);
    free(points);
    return loaded;
}

bool carom_route_save(const carom_world *world, carom_body vehicle, const char *path, carom_error *error) {
    carom_route_info route;
    carom_output output;
    if (!carom_route_get(world, vehicle, &route, error) || !carom_route_check(route.points, route.point_count, error) ||
        !carom_output_open(&output, path, error)) {
        return false;
    }
    carom_json_writer json = {.file = output.file};
    carom_json_begin_object(&json, NULL, CAROM_JSON_LINES);
    carom_json_text(&json, "format", formats[0]);
    carom_json_integer(&json, "version", 1);
    carom_json_begin_array(&json, "points", CAROM_JSON_LINES);
    for (size_t i = 0; i < route.point_count; i++) {
        carom_json_floats(&json, NULL, route.points[i].raw, 3);
    }
    carom_json_end(&json);
    carom_json_end(&json);
    return carom_output_commit(&output, error);
}
