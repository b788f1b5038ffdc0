/* Route files: given to a car that drives itself, and saved again. */
#include <stdlib.h>
#include <string.h>

#include <carom/driving.h>

#include "harness.h"
#include "scene/io/json_parser.h"

#define INPUT "route.json"

static const char yard[] =
    "{\"bodies\": [{\"type\": \"static\", \"shape\": {\"type\": \"box\", \"size\": [99, 1, 99]}}],"
    " \"vehicles\": [{\"name\": \"car\", \"position\": [0, 1.2, 0]}]}";

static void require_saved_whole(const carom_world *world, carom_body car) {
    carom_error error = {0};
    carom_route_info route;
    carom_route_get(world, car, &route, NULL);
    require(carom_route_save(world, car, INPUT, &error), "a route that was read can be saved", error.message);
    size_t count;
    vec3s *saved = carom_route_file_read(INPUT, &count, &error);
    require(saved, "a saved route can be read", error.message);
    require(count == route.point_count && memcmp(saved, route.points, count * sizeof *saved) == 0,
            "it has the same points", "");
    free(saved);
}

static void drive(const vec3s *points, size_t count) {
    carom_error error = {0};
    carom_design *design = carom_design_from_text(yard, NULL, &error);
    carom_scene *scene = design ? carom_design_build(design, &quiet_scene, NULL, &error) : NULL;
    require(scene, "the yard can be built", error.message);
    carom_world *world = carom_scene_world(scene);
    const carom_body car = CAROM_HANDLE(carom_body, carom_thing_find(scene, CAROM_KIND_VEHICLE, "car"));
    require(carom_route_set(world, car, points, count, &error), "a route that was read can be set", error.message);
    carom_route_set_driver(world, car, (carom_driver){.enabled = true}, NULL);
    require_saved_whole(world, car);
    require_repeatable(scene, 2);
    carom_scene_destroy(scene);
    carom_design_destroy(design);
}

/* Routes are the shortest files, so this is where the parser is held to Jansson's. */
static void require_parsed_as_by_jansson(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    carom_error error = {0};
    json_t *ours = carom_parse_json(text, strlen(text), INPUT, &error);
    json_t *theirs = json_loads(text, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, NULL);
    const bool is_beyond_limit = strstr(error.message, "the limit") || strstr(error.message, "too many digits");
    require(!theirs || is_beyond_limit || json_equal(ours, theirs), "strict JSON is read as it is", error.message);
    json_decref(ours);
    json_decref(theirs);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    require_parsed_as_by_jansson(data, size);
    if (!put_input(INPUT, data, size)) return 0;
    carom_error error = {0};
    size_t count;
    vec3s *points = carom_route_file_read(INPUT, &count, &error);
    if (points) {
        drive(points, count);
    } else {
        require_cause(&error);
    }
    free(points);
    return 0;
}
