/* How the computer driver gets round what it has run into: it takes the clear way that is nearest to its aim. */
#include "physics/edit/edit.h"
#include "physics/vehicle/vehicle.h"

/* It tries turns of 15 degrees, as far as 105. */
enum { TURNS_TRIED = 7 };
static const float turn_cosine = 0.96592583f, turn_sine = 0.25881905f;

static const float reach = 2.5f;        /* in lengths */
static const float berth = 0.4f;        /* on each side, in widths */
static const float least_ground = 0.7f; /* the Y of a normal */

static bool is_clear(const carom_world *world, const carom_vehicle_state *vehicle, vec3s direction) {
    const carom_state *state = &world->state;
    const carom_query_filter filter = carom_chassis_filter(state, vehicle);
    const carom_pose pose = carom_pose_of(state, vehicle->slot);
    const vec3s up = quat_rotate(pose.rotation, v3(0, 1, 0));
    const vec3s way = v3_scale(v3_add_scaled(direction, up, -v3_dot(direction, up)), reach * vehicle->length);
    const vec3s aside = v3_scale(v3_cross(direction, up), berth * vehicle->width);
    for (int side = -1; side <= 1; side += 2) {
        const carom_pose start = {v3_add_scaled(pose.position, aside, (float)side), pose.rotation};
        carom_hit hit;
        if (carom_cast_shape(world, state->colliders.items[vehicle->slot].shape, start, way, &filter, &hit) &&
            hit.normal.y < least_ground && v3_dot(hit.normal, way) < 0) {
            return false;
        }
    }
    return true;
}

vec3s carom_find_detour(const carom_world *world, const carom_vehicle_state *vehicle, vec3s aim, float *side) {
    const vec3s straight = v3_unit_or(aim, v3(0, 0, -1));
    if (is_clear(world, vehicle, straight)) return aim;

    vec3s turned[2] = {straight, straight};
    for (int i = 0; i < 2 * TURNS_TRIED; i++) {
        const float sense = i % 2 == 0 ? 1.0f : -1.0f;
        if (sense == -*side) continue;
        vec3s *way = &turned[i % 2];
        *way = v3_add_scaled(v3_scale(*way, turn_cosine), v3_cross(*way, v3(0, 1, 0)), sense * turn_sine);
        if (!is_clear(world, vehicle, *way)) continue;
        *side = sense;
        return v3_scale(*way, vehicle->length);
    }
    return aim;
}
