#include "app/window/sandbox/tools/pick.h"

#include <carom/skin.h>

#include "geometry/vector.h"
#include "scene/sight.h"

static bool pick_solid(const carom_scene *scene, carom_sightline line, carom_hit *hit) {
    const carom_query_filter filter = {.mask = CAROM_ALL_LAYERS, .structures = true};
    return carom_scene_sight(scene, line.origin, v3_scale(line.direction, line.length), filter, hit);
}

static bool is_skinned(const carom_scene *scene, carom_particle particle) {
    carom_skin_desc desc;
    for (carom_skin skin = carom_scene_next_skin(scene, (carom_skin){0});
         carom_scene_get_skin(scene, skin, &desc, NULL); skin = carom_scene_next_skin(scene, skin)) {
        for (size_t i = 0; i < desc.particle_count; i++) {
            if (carom_particle_equal(desc.particles[i], particle)) return true;
        }
    }
    return false;
}

/* Where the line enters the box between a cage's corners. What it finds there is the nearest corner. */
static bool enter_cage(const carom_world *world, const carom_cage_info *cage, carom_sightline line, carom_hit *hit) {
    const versors rotation = cage->pose.rotation;
    const vec3s high = v3_sub(carom_particle_position(world, cage->particles[CAROM_CAGE_CORNERS - 1]),
                              carom_particle_position(world, cage->particles[0]));
    const vec3s size = quat_unrotate(rotation, high), way = quat_unrotate(rotation, line.direction);
    const vec3s start = quat_unrotate(rotation, v3_sub(line.origin, cage->pose.position));
    float enters = 0, leaves = line.length;
    vec3s normal = v3_zero();
    for (int axis = 0; axis < 3; axis++) {
        const float side = copysignf(1, way.raw[axis]), pace = max_of(fabsf(way.raw[axis]), FLT_EPSILON);
        const float half = fabsf(size.raw[axis]) / 2, middle = -side * start.raw[axis];
        leaves = min_of(leaves, (middle + half) / pace);
        if ((middle - half) / pace <= enters) continue;
        enters = (middle - half) / pace;
        normal = v3_zero();
        normal.raw[axis] = -side;
    }
    if (enters == 0 || enters > leaves) return false;
    const vec3s at = v3_add_scaled(start, way, enters);
    *hit = (carom_hit){
        .spot.particle = cage->particles[(at.x > 0) + 2 * (at.y > 0) + 4 * (at.z > 0)],
        .fraction = enters / line.length,
        .point = carom_sightline_at(line, enters),
        .normal = quat_rotate(rotation, normal),
    };
    return true;
}

bool carom_pick(const carom_scene *scene, carom_sightline line, carom_hit *hit) {
    const carom_world *world = carom_scene_world(scene);
    bool found = pick_solid(scene, line, hit);
    carom_cage_info cage;
    for (carom_cage each = carom_cage_next(world, (carom_cage){0}); carom_cage_get(world, each, &cage, NULL);
         each = carom_cage_next(world, each)) {
        carom_hit face;
        if (!cage.whole || !enter_cage(world, &cage, line, &face) || (found && hit->fraction <= face.fraction)) {
            continue;
        }
        if (!is_skinned(scene, face.spot.particle)) continue;
        *hit = face;
        found = true;
    }
    return found;
}
