/* How the computer driver gets on with other vehicles and with characters: it moves over, hangs back and gives way. */
#include "physics/broad/tree_node.h"
#include "physics/character/crowd.h"
#include "physics/vehicle/vehicle.h"
#include "physics/world.h"

static const float foresight = 1.6f; /* s, for the standard car */

/* Half the room that two vehicles need, abreast and in line, as shares of their widths and lengths together. */
static const float width_to_pass = 0.8f;
static const float width_to_block = 0.56f;
static const float length_to_follow = 0.7f;

typedef struct watch {
    const carom_state *state;
    const carom_vehicle_state *own;
    vec3s course, right;
    float speed, braking, horizon;
    float speed_limit;
    float nearest[2]; /* the least distance to a rival that it should keep left of, and right of */
} watch;

/* Of two that are about to meet at an angle, the one that has the other more squarely ahead gives way. */
static bool must_give_way(const watch *self, vec3s offset, const carom_motion *rival, float room) {
    const vec3s rival_velocity = carom_flatten(rival->velocity);
    const vec3s rival_course = v3_unit_or(rival_velocity, self->course);
    if (fabsf(v3_dot(rival_course, self->course)) > 0.85f || v3_length(rival_velocity) < 0.2f * self->speed) {
        return false;
    }
    const vec3s closing = v3_sub(v3_scale(self->course, self->speed), rival_velocity);
    const float time = v3_dot(offset, closing) / max_of(v3_length2(closing), 1e-6f);
    return time > 0 && time < self->horizon && v3_length(v3_add_scaled(offset, closing, -time)) < room &&
           v3_dot(offset, self->course) >= -v3_dot(offset, rival_course);
}

/* Only least values are kept, so the order of the visits does not matter. */
static void consider(uint32_t slot, void *user) {
    watch *self = user;
    const carom_vehicle_state *rival = carom_vehicle_in(self->state, slot);
    if (rival == self->own || (!rival && !carom_character_in(self->state, slot))) return;
    if (!rival) rival = self->own; /* a character gets as wide a berth as a vehicle */
    const carom_motion *motion = &self->state->motions.items[slot];
    const vec3s offset = carom_offset(&self->state->motions.items[self->own->slot], motion);
    const float widths = self->own->width + rival->width;
    const float room = length_to_follow * (self->own->length + rival->length);
    if (fabsf(offset.y) > room) return;
    if (must_give_way(self, carom_flatten(offset), motion, room)) self->speed_limit = 0;

    const float ahead = v3_dot(offset, self->course);
    const float aside = v3_dot(offset, self->right);
    const float rival_speed = v3_dot(motion->velocity, self->course);
    const float range = 1.5f * room + max_of(self->speed - rival_speed, 0) * self->horizon;
    if (ahead < -0.7f * room || ahead > range || fabsf(aside) > 1.3f * width_to_pass * widths) return;
    float *nearest = &self->nearest[aside < 0];
    *nearest = min_of(*nearest, fabsf(ahead) + fabsf(aside));

    /* Of two that are door to door, the one behind drops back. Each may be trying to turn across the other. */
    const bool behind = ahead + 0.05f * aside > 0;
    if (behind && ahead <= 0.5f * room && fabsf(aside) < width_to_block * widths) {
        self->speed_limit = min_of(self->speed_limit, 0.7f * fabsf(rival_speed));
    }
    if (ahead > 0.5f * room && fabsf(aside) < width_to_block * widths) {
        const float pace = max_of(rival_speed, 0);
        const float limit = sqrtf(max_of(square(pace) + 2 * self->braking * (ahead - room), 0));
        self->speed_limit = min_of(self->speed_limit, limit);
    }
}

carom_traffic carom_watch_traffic(const carom_world *world, const carom_vehicle_state *vehicle, vec3s course,
                                  float braking) {
    const carom_motion *motion = &world->state.motions.items[vehicle->slot];
    watch self = {
        .state = &world->state,
        .own = vehicle,
        .course = course,
        .right = v3_cross(course, v3(0, 1, 0)),
        .speed = max_of(v3_dot(motion->velocity, course), 0),
        .braking = braking,
        .horizon = foresight * sqrtf(carom_vehicle_scale(vehicle)),
        .speed_limit = FLT_MAX,
        .nearest = {FLT_MAX, FLT_MAX},
    };
    if (world->state.vehicles.count + world->state.characters.count > 1) {
        const float reach = 2.5f * vehicle->length + self.speed * self.horizon;
        const carom_aabb around = aabb_around(v3_add_scaled(motion->position, course, reach / 2), v3_all(reach));
        carom_tree_query(&world->moving, around, consider, &self);
        carom_tree_query(&world->still, around, consider, &self);
    }
    const bool alone = min_of(self.nearest[0], self.nearest[1]) == FLT_MAX;
    const float away = self.nearest[0] <= self.nearest[1] ? -1.0f : 1.0f;
    return (carom_traffic){.swerve = alone ? 0 : away, .speed_limit = self.speed_limit};
}
