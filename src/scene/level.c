/* The level in which a structure is tried by itself: a floor, with a ramp on one side and steps on the other. */
#include "geometry/aabb.h"
#include "scene/live/live.h"

/* For a structure that reaches 2 m from its middle. */
#define BLOCK(size, place, color)                                                                                      \
    "{\"type\": \"static\", \"shape\": {\"type\": \"box\", \"size\": " size "}, \"position\": " place                  \
    ", \"color\": " color "}"
#define STEP(size, place) BLOCK(size, place, "[0.45, 0.58, 0.72]")

/* clang-format off */
static const char level[] = "{\"bodies\": ["
    BLOCK("[60, 1, 60]", "[0, -0.5, 0]", "[0.62, 0.64, 0.62]") ","
    BLOCK("[6.25, 0.4, 4]", "[6.056, 0.683, 0], \"rotation\": [0, 0, 0.141421, 0.989949]", "[0.85, 0.6, 0.35]") ","
    BLOCK("[2, 1.75, 4]", "[10, 0.875, 0]", "[0.85, 0.6, 0.35]") ","
    STEP("[0.8, 0.2, 4]", "[-3.4, 0.1, 0]") ","
    STEP("[0.8, 0.4, 4]", "[-4.2, 0.2, 0]") ","
    STEP("[0.8, 0.6, 4]", "[-5, 0.3, 0]") ","
    STEP("[0.8, 0.8, 4]", "[-5.8, 0.4, 0]") ","
    STEP("[2, 1, 4]", "[-7.2, 0.5, 0]") "]}";
/* clang-format on */

static carom_aabb bounds_of_particles(const carom_world *world) {
    carom_aabb bounds = {0};
    bool is_first = true;
    carom_particle_info info;
    for (carom_particle particle = carom_particle_next(world, (carom_particle){0});
         carom_particle_get(world, particle, &info, NULL); particle = carom_particle_next(world, particle)) {
        const vec3s low = v3_sub(info.desc.position, v3_all(info.desc.radius));
        const vec3s high = v3_add(info.desc.position, v3_all(info.desc.radius));
        bounds = is_first ? (carom_aabb){low, high} : (carom_aabb){v3_min(bounds.min, low), v3_max(bounds.max, high)};
        is_first = false;
    }
    return bounds;
}

bool carom_scene_add_test_level(carom_scene *scene, carom_error *error) {
    const carom_aabb bounds = bounds_of_particles(scene->world);
    const vec3s middle = aabb_center(bounds);
    const vec3s size = aabb_size(bounds);
    const carom_structure_desc placement = {
        .pose.position = v3(middle.x, min_of(bounds.min.y, 0), middle.z),
        .scale = max_of(1, max_of(size.x, size.z) / 4),
    };
    carom_design *design = carom_design_from_text(level, NULL, error);
    carom_scene_snapshot *before = design ? carom_scene_snapshot_take(scene, error) : NULL;
    const bool added = before && carom_place_design(scene, design, &placement, (carom_thing){0}, error);
    if (before && !added) carom_scene_snapshot_restore(before, scene, NULL);
    carom_scene_snapshot_destroy(before);
    carom_design_destroy(design);
    return added;
}
