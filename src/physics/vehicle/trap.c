/* Freeing a vehicle that was placed where its contacts cancel out, as across the joint between two walls. */
#include "physics/character/crowd.h"
#include "physics/contact/filter.h"
#include "physics/edit/edit.h"
#include "physics/query/escape.h"
#include "physics/vehicle/vehicle.h"

/* It looks once in this many steps, which is sooner than it would fall asleep. */
enum { STEPS_BETWEEN_LOOKS = 4 };

/* In lengths, and lengths a second. */
static const float trapped_depth = 0.01f;
static const float trapped_speed = 0.01f;
static const float escape_speed = 0.4f;

typedef struct captive {
    const carom_world *world;
    const carom_shape *shape;
    carom_pose pose;
    carom_query_filter filter;
} captive;

/* Deep in something that it collides with, and that will not give way. */
static bool is_sunk(const captive *self, vec3s way, float depth) {
    const carom_pose pose = {v3_add(self->pose.position, way), self->pose.rotation};
    carom_closest closest;
    if (!carom_closest_to_shape(self->world, self->shape, pose, 0, &self->filter, &closest)) return false;
    const carom_state *state = &self->world->state;
    const uint32_t slot = closest.body.slot;
    return closest.distance < -depth && !carom_is(state, slot, CAROM_DYNAMIC) && !carom_character_in(state, slot) &&
           carom_may_meet(state, self->filter.ignore.slot, slot);
}

static carom_exit judge_exit(vec3s way, const void *user) {
    return is_sunk(user, way, 0) ? CAROM_EXIT_NONE : CAROM_EXIT_OPEN;
}

bool carom_escape_trap(const carom_world *world, const carom_vehicle_state *vehicle, float speed, carom_drive *drive,
                       carom_pose *pose) {
    const carom_state *state = &world->state;
    const bool suspect = state->ledger.steps % STEPS_BETWEEN_LOOKS == 0 && speed < trapped_speed * vehicle->length;
    if (!suspect && v3_is_zero(drive->escape)) return false;

    captive self = {world, state->colliders.items[vehicle->slot].shape, carom_pose_of(state, vehicle->slot),
                    carom_chassis_filter(state, vehicle)};
    self.filter.structures = false;
    if (!is_sunk(&self, v3_zero(), v3_is_zero(drive->escape) ? trapped_depth * vehicle->length : 0)) {
        drive->escape = v3_zero();
    } else if (v3_is_zero(drive->escape)) {
        drive->escape = carom_find_escape(trapped_depth * vehicle->length, judge_exit, &self);
    }
    if (v3_is_zero(drive->escape)) return false;

    const float pace = escape_speed * vehicle->length * state->ledger.settings.timestep;
    *pose = (carom_pose){v3_add(self.pose.position, carom_follow_escape(&drive->escape, pace)), self.pose.rotation};
    return true;
}
