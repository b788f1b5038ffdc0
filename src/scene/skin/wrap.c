/* Wrapping a model in a box of particles and sticks. */
#include "base/error.h"
#include "geometry/aabb.h"
#include "scene/skin/skin.h"

/* The corner particles lie just inside the model's bounds, so that the model rests on the ground and not above it. A
 * flat model's box is thickened, since one with no depth would fold. */
static carom_box_desc box_for(const carom_wrap_desc *desc) {
    const vec3s scale = v3_is_zero(desc->scale) ? v3_all(1) : desc->scale;
    const versors rotation = quat_unit(desc->pose.rotation);
    vec3s size = v3_abs(v3_mul(aabb_size(desc->model->aabb), scale));
    size = v3_max(size, v3_all(0.05f * v3_magnitude(size)));
    const float least = min_of(size.x, min_of(size.y, size.z));

    carom_box_desc box = {.build = desc->build, .pose.rotation = rotation};
    if (box.build.radius == 0) box.build.radius = 0.08f * least;
    box.size = v3_max(v3_sub(size, v3_all(2 * box.build.radius)), v3_scale(size, 0.5f));
    box.pose.position =
        v3_add(desc->pose.position, quat_rotate(rotation, v3_mul(aabb_center(desc->model->aabb), scale)));
    return box;
}

carom_skin carom_scene_wrap_model(carom_scene *scene, const carom_wrap_desc *desc, carom_cage *cage,
                                  carom_error *error) {
    if (!desc || !desc->model) {
        carom_set_error(error, CAROM_ERROR_INVALID, "wrapping needs a model");
        return (carom_skin){0};
    }
    carom_world *world = carom_scene_world(scene);
    const carom_box_desc box = box_for(desc);
    const carom_cage built = carom_build_box(world, &box, error);
    carom_cage_info info;
    if (!carom_cage_get(world, built, &info, NULL)) return (carom_skin){0};

    const carom_skin_desc skin_desc = {
        .type = desc->bending ? CAROM_SKIN_BENDING : CAROM_SKIN_RIGID,
        .particles = info.particles,
        .particle_count = CAROM_CAGE_PARTICLES,
        .model = desc->model,
        .pose = desc->pose,
        .scale = desc->scale,
    };
    const carom_skin skin = carom_scene_add_skin(scene, &skin_desc, error);
    for (int i = 0; skin.generation == 0 && i < CAROM_CAGE_PARTICLES; i++) {
        carom_particle_remove(world, info.particles[i], NULL);
    }
    if (cage && skin.generation != 0) *cage = built;
    return skin;
}
