/* Where a skin is now. It depends only on the particles, their sticks and their places at rest, and not on how they
 * came to be where they are, so a skin looks the same after a restore or a reload. */
#include "geometry/best_rotation.h"
#include "scene/skin/skin.h"

/* The middles of the particles that are left, at rest and now. Each is measured from the first, for precision. */
static bool find_middles(const carom_mapping *mapping, const carom_scene *scene, float blend, vec3s *rest, vec3s *now) {
    const vec3s origin = mapping->rest.items[0];
    vec3s rest_sum = v3_zero(), now_sum = v3_zero();
    float count = 0;
    for (size_t i = 0; i < mapping->particles.count; i++) {
        const carom_particle particle = mapping->particles.items[i];
        if (!carom_particle_exists(carom_scene_world(scene), particle)) continue;
        rest_sum = v3_add(rest_sum, v3_sub(mapping->rest.items[i], origin));
        now_sum = v3_add(now_sum, v3_sub(carom_scene_particle_position(scene, particle, blend), origin));
        count++;
    }
    if (count == 0) return false;
    *rest = v3_add_scaled(origin, rest_sum, 1 / count);
    *now = v3_add_scaled(origin, now_sum, 1 / count);
    return true;
}

static bool fit_pose(const carom_mapping *mapping, const carom_scene *scene, float blend, carom_pose *pose) {
    vec3s rest_middle, middle;
    if (!find_middles(mapping, scene, blend, &rest_middle, &middle)) return false;
    carom_rotation_fit fit = {0};
    for (size_t i = 0; i < mapping->particles.count; i++) {
        const carom_particle particle = mapping->particles.items[i];
        if (!carom_particle_exists(carom_scene_world(scene), particle)) continue;
        const vec3s position = carom_scene_particle_position(scene, particle, blend);
        carom_rotation_fit_add(&fit, v3_sub(mapping->rest.items[i], rest_middle), v3_sub(position, middle));
    }
    const versors turn = carom_best_rotation(&fit);
    pose->position = v3_add(middle, quat_rotate(turn, v3_sub(mapping->desc.pose.position, rest_middle)));
    pose->rotation = quat_mul(turn, mapping->desc.pose.rotation);
    return true;
}

bool carom_skin_pose(const carom_scene *scene, carom_skin skin, float blend, carom_pose *pose) {
    const carom_mapping *mapping = carom_scene_mapping(scene, skin);
    return mapping && fit_pose(mapping, scene, blend, pose);
}

bool carom_mapping_as_drawable(const carom_mapping *mapping, const carom_scene *scene, float blend,
                               carom_drawable *drawable) {
    const carom_skin_desc *desc = &mapping->desc;
    *drawable = (carom_drawable){.model = desc->model, .scale = desc->scale, .color = desc->color};
    return desc->model && fit_pose(mapping, scene, blend, &drawable->pose);
}

/* A bone turns as its whole sticks to other particles of the skin do. */
static void turn_bone(const carom_mapping *mapping, const carom_world *world, size_t index, carom_bone *bones) {
    const carom_particle particle = mapping->particles.items[index];
    carom_bone *bone = &bones[index];
    carom_rotation_fit fit = {0};
    carom_stick stick = carom_stick_next_at(world, particle, (carom_stick){0});
    bone->frayed = stick.generation == 0;
    for (carom_stick_info info; carom_stick_get(world, stick, &info, NULL);
         stick = carom_stick_next_at(world, particle, stick)) {
        const uint32_t other =
            carom_mapping_find(mapping, carom_particle_equal(info.desc.a, particle) ? info.desc.b : info.desc.a);
        if (other == CAROM_NONE) continue;
        bone->frayed |= info.desc.broken;
        if (info.desc.broken) continue;
        const vec3s at_rest = v3_sub(mapping->rest.items[other], mapping->rest.items[index]);
        carom_rotation_fit_add(&fit, at_rest, v3_sub(bones[other].position, bone->position));
    }
    bone->rotation = carom_best_rotation(&fit);
}

void carom_mapping_read_bones(const carom_mapping *mapping, const carom_scene *scene, float blend, carom_bone *bones) {
    const carom_world *world = carom_scene_world(scene);
    for (size_t i = 0; i < mapping->particles.count; i++) {
        const carom_particle particle = mapping->particles.items[i];
        bones[i] = (carom_bone){
            .rotation = quat_identity(),
            .position = carom_scene_particle_position(scene, particle, blend),
            .missing = !carom_particle_exists(world, particle),
        };
    }
    for (size_t i = 0; mapping->desc.model && i < mapping->particles.count; i++) {
        if (!bones[i].missing) turn_bone(mapping, world, i, bones);
    }
}
