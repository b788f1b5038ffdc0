#include "app/window/sandbox/pick.h"

#include <cglm/struct/vec3.h>

enum { MOST_PASSED_THROUGH = 32 };

static bool hidden(const carom_scene *scene, carom_body body) {
    carom_entity_info entity;
    return carom_scene_get_entity(scene, body, &entity, NULL) && entity.hidden;
}

bool carom_pick(const carom_scene *scene, carom_sightline line, carom_hit *hit) {
    const carom_world *world = carom_scene_world(scene);
    carom_query_filter filter = {.mask = CAROM_ALL_LAYERS, .structures = true};
    float from = 0;
    float stride = 1e-6f * line.length;
    for (int passed = 0; passed < MOST_PASSED_THROUGH && from < line.length; passed++) {
        const vec3s rest = glms_vec3_scale(line.direction, line.length - from);
        if (!carom_cast_ray(world, carom_sightline_at(line, from), rest, &filter, hit)) return false;
        from += hit->fraction * (line.length - from);
        if (!hit->started_inside && !hidden(scene, hit->body)) {
            hit->fraction = from / line.length;
            return true;
        }

        /* A cast ignores only one body, so where several overlap it has to stride out of them. */
        if (hit->started_inside && passed > 0) {
            from += stride;
            stride *= 2;
        }
        filter.ignore = hit->body;
    }
    return false;
}
