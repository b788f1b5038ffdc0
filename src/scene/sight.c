#include "scene/sight.h"

#include "geometry/vector.h"

enum { MOST_PASSED_THROUGH = 32 };

static bool hidden(const carom_scene *scene, carom_body body) {
    carom_entity_info entity;
    return carom_scene_get_entity(scene, body, &entity, NULL) && entity.hidden;
}

bool carom_scene_sight(const carom_scene *scene, vec3s origin, vec3s travel, carom_query_filter filter,
                       carom_hit *hit) {
    const carom_world *world = carom_scene_world(scene);
    float from = 0; /* as a fraction of the travel, like the stride */
    float stride = 1e-6f;
    for (int passed = 0; passed < MOST_PASSED_THROUGH && from < 1; passed++) {
        const vec3s start = v3_add_scaled(origin, travel, from);
        if (!carom_cast_ray(world, start, v3_scale(travel, 1 - from), &filter, hit)) return false;
        from += hit->fraction * (1 - from);
        if (!hit->started_inside && !hidden(scene, hit->body)) {
            hit->fraction = from;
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
