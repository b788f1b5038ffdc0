/* Turning and striding. Scripts read the facing, so this keeps clear of libm, which differs between machines. */
#include "scene/character/gait.h"

#include "base/error.h"
#include "geometry/vector.h"
#include "scene/scene.h"

/* The rates at which a posture closes on what the character is doing, in 1/s. */
static const float turn_rate = 14;
static const float ease_rate = 12;

carom_gait *carom_scene_find_gait(const carom_scene *scene, carom_body body, carom_error *error) {
    const carom_entity *entity = carom_scene_find_entity(scene, body, error);
    if (entity && entity->gait != 0) return &scene->contents.gaits.items[entity->gait - 1];
    if (entity) carom_set_error(error, CAROM_ERROR_INVALID, "entity %u is not a character", body.slot);
    return NULL;
}

void carom_gaits_forget(carom_scene *scene, uint32_t slot) {
    carom_contents *contents = &scene->contents;
    const uint32_t number = contents->entities.items[slot].gait;
    if (number == 0) return;
    const carom_gait last = contents->gaits.items[--contents->gaits.count];
    contents->gaits.items[number - 1] = last;
    contents->entities.items[last.slot].gait = number;
    contents->entities.items[slot].gait = 0;
}

versors carom_posture_rotation(const carom_posture *posture) {
    const vec3s facing = posture->facing;
    if (facing.z < 0) return quat_unit((versors){{0, -facing.x, 0, 1 - facing.z}});
    return quat_unit((versors){{0, 1 + facing.z, 0, -facing.x}});
}

void carom_gait_place_model(carom_scene *scene, const carom_gait *gait, const carom_physique *physique) {
    const carom_instance instance = scene->contents.entities.items[gait->slot].instance;
    if (instance.generation == 0) return;
    const versors turn = carom_posture_rotation(&gait->now);
    scene->contents.instances.items[instance.slot].pose = (carom_pose){
        v3_sub(quat_rotate(turn, gait->model_pose.position), v3(0, physique->height / 2, 0)),
        quat_mul(turn, gait->model_pose.rotation),
    };
}

static float between(float from, float to, float share) {
    return from + (to - from) * share;
}

static float share_in(float dt, float rate) {
    return dt * rate / (1 + dt * rate);
}

/* To turn about, it heads first for its side, since the straight line would pass through zero. */
static vec3s turned_towards(vec3s facing, vec3s way, float share) {
    const vec3s right = v3(-facing.z, 0, facing.x);
    if (v3_dot(facing, way) < 0) way = v3_dot(right, way) < 0 ? v3_negate(right) : right;
    return v3_unit_or(v3_add_scaled(facing, v3_sub(way, facing), share), way);
}

/* Paces grow longer as well as quicker. In heights, for two of them. */
static float stride_at(float pace) {
    return min_of(0.5f + 0.35f * pace, 2);
}

static carom_posture advanced(carom_posture posture, const carom_character_info *character, float dt) {
    const vec3s own = v3_sub(character->velocity, character->flight);
    const float pace = v3_length(v3(own.x, 0, own.z)) / character->physique.height;
    if (!v3_is_zero(character->walk)) {
        const vec3s way = v3_unit_or(character->walk, posture.facing);
        posture.facing = turned_towards(posture.facing, way, share_in(dt, turn_rate));
    }
    posture.pace = between(posture.pace, pace, share_in(dt, ease_rate));
    posture.airborne = between(posture.airborne, character->grounded ? 0 : 1, share_in(dt, ease_rate));
    posture.phase += (1 - posture.airborne) * posture.pace * dt / stride_at(posture.pace);
    posture.phase -= floorf(posture.phase);
    return posture;
}

void carom_gaits_advance(carom_scene *scene) {
    const carom_contents *contents = &scene->contents;
    const float dt = carom_world_settings(scene->world).timestep;
    for (size_t i = 0; i < contents->gaits.count; i++) {
        carom_gait *gait = &contents->gaits.items[i];
        const carom_body body = {gait->slot, contents->entity_roster.entries.items[gait->slot].generation};
        carom_character_info character;
        if (!carom_character_get(scene->world, body, &character, NULL)) continue;
        gait->before = gait->now;
        gait->now = advanced(gait->now, &character, dt);
        carom_gait_place_model(scene, gait, &character.physique);
    }
}

bool carom_scene_posture(const carom_scene *scene, carom_body character, float blend, carom_posture *posture) {
    const carom_gait *gait = carom_scene_find_gait(scene, character, NULL);
    if (!gait) return false;
    const carom_posture *before = &gait->before, *now = &gait->now;
    const float phase = between(before->phase, now->phase < before->phase ? now->phase + 1 : now->phase, blend);
    *posture = (carom_posture){
        .facing = v3_unit_or(v3_add_scaled(before->facing, v3_sub(now->facing, before->facing), blend), now->facing),
        .phase = phase - floorf(phase),
        .pace = between(before->pace, now->pace, blend),
        .airborne = between(before->airborne, now->airborne, blend),
    };
    return true;
}
