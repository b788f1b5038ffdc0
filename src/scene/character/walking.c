/* Adding characters to a scene, dressing them and turning them. */
#include "base/count.h"
#include "base/error.h"
#include "geometry/vector.h"
#include "scene/scene.h"

carom_body carom_scene_add_character(carom_scene *scene, const carom_character_desc *desc, const vec3s *color,
                                     carom_error *error) {
    static const vec3s suits[] = {
        {{0.96f, 0.48f, 0.12f}}, {{0.12f, 0.62f, 0.66f}}, {{0.86f, 0.2f, 0.24f}}, {{0.26f, 0.44f, 0.88f}},
        {{0.98f, 0.78f, 0.16f}}, {{0.36f, 0.68f, 0.26f}}, {{0.6f, 0.36f, 0.8f}},
    };
    carom_contents *contents = &scene->contents;
    if (!carom_reserve_more(&scene->heap, &contents->gaits, 1)) {
        carom_fail_memory(error, "adding a character");
        return (carom_body){0};
    }
    const carom_entity_desc look = {.color = color ? color : &suits[contents->gaits.count % CAROM_COUNT(suits)]};
    const carom_body made = carom_character_create(scene->world, desc, error);
    const carom_body body = carom_scene_adopt_body(scene, made, &look, error);
    if (body.generation == 0) return body;

    const carom_posture posture = {.facing = v3_unit_or(v3(desc->walk.x, 0, desc->walk.z), v3(0, 0, -1))};
    carom_append(&contents->gaits, ((carom_gait){body.slot, posture, posture, {.rotation = quat_identity()}}));
    contents->entities.items[body.slot].gait = (uint32_t)contents->gaits.count;
    return body;
}

static carom_gait *find(const carom_scene *scene, carom_body character, carom_character_info *info,
                        carom_error *error) {
    carom_gait *gait = carom_scene_find_gait(scene, character, error);
    return gait && carom_character_get(scene->world, character, info, error) ? gait : NULL;
}

bool carom_scene_dress_character(carom_scene *scene, carom_body character, const carom_instance_desc *look,
                                 carom_error *error) {
    carom_character_info info;
    carom_gait *gait = find(scene, character, &info, error);
    if (!gait) return false;

    /* It is added as scenery first, so that a failure leaves the old look. */
    carom_instance_desc desc = *look;
    desc.body = (carom_body){0};
    const carom_instance instance = desc.model ? carom_scene_add_instance(scene, &desc, error) : (carom_instance){0};
    if (desc.model && instance.generation == 0) return false;

    carom_entity *entity = &scene->contents.entities.items[character.slot];
    carom_scene_remove_instance(scene, entity->instance, NULL);
    entity->instance = instance;
    if (!desc.model) return true;
    carom_instance_desc *worn = &scene->contents.instances.items[instance.slot];
    worn->body = character;
    gait->model_pose = worn->pose;
    carom_gait_place_model(scene, gait, &info.physique);
    return true;
}

bool carom_scene_face_character(carom_scene *scene, carom_body character, vec3s direction, carom_error *error) {
    carom_character_info info;
    carom_gait *gait = find(scene, character, &info, error);
    if (!gait) return false;
    const vec3s facing = v3_finite(direction) ? v3_unit_or(v3(direction.x, 0, direction.z), v3_zero()) : v3_zero();
    if (v3_is_zero(facing)) {
        return carom_fail(error, CAROM_ERROR_INVALID, "facing must be finite, and point somewhere along X or Z");
    }
    gait->before.facing = gait->now.facing = facing;
    carom_gait_place_model(scene, gait, &info.physique);
    return true;
}
