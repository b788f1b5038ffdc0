/* Setting up a wheel's constraint before the solver, and reading it afterwards. */
#include <string.h>

#include "physics/vehicle/wheel.h"
#include "physics/world.h"

static const float rolling_resistance = 0.02f;

/* A damper's valve opens under a blow, so that a kerb does not throw the vehicle. In loads at rest. */
static const float most_damper_force = 4;

typedef struct tyre {
    float cornering; /* side force over load, for each radian of slip */
    float side_share, roll_share;
} tyre;

/* The wheels that steer give way first, so that a vehicle at its limit runs wide and does not spin. At a walking pace
 * there is no such danger, and a tyre has its whole friction in every direction. */
static const tyre steered_tyre = {18, 0.85f, 0.7f};
static const tyre fixed_tyre = {28, 1, 0.15f};
static const tyre walking_tyre = {28, 1, 0.7f};

static const float free_spin_decay = 0.5f; /* 1/s */

static vec3s velocity_at(const carom_structure_state *state, carom_spot spot) {
    if (spot.stick.generation == 0) return state->motions.items[spot.particle.slot].velocity;
    const uint32_t *ends = state->sticks.items[spot.stick.slot].ends;
    const vec3s first = state->motions.items[ends[0]].velocity;
    return v3_add_scaled(first, v3_sub(state->motions.items[ends[1]].velocity, first), spot.along);
}

/* Of the chassis at a place, against the ground there. */
static vec3s velocity_over(const carom_state *now, uint32_t chassis, const carom_footing *footing) {
    const carom_motion *own = &now->motions.items[chassis];
    const vec3s velocity = v3_add(own->velocity, v3_cross(own->spin, footing->point));
    if (footing->body.generation == 0) return v3_sub(velocity, velocity_at(&now->structures, footing->spot));
    const carom_motion *ground = &now->motions.items[footing->body.slot];
    const vec3s arm = v3_add(carom_offset(ground, own), footing->point);
    return v3_sub(velocity, v3_add(ground->velocity, v3_cross(ground->spin, arm)));
}

static carom_wheel_sweep sweep_of(const carom_state *now, const carom_vehicle_state *vehicle, uint32_t wheel,
                                  const carom_drive *drive) {
    const carom_motion *motion = &now->motions.items[vehicle->slot];
    const carom_wheel_desc *desc = &vehicle->wheels[wheel];
    const vec3s at_stop = v3_add(desc->position, v3(0, vehicle->tuning.travel, 0));
    carom_wheel_sweep sweep = {
        .chassis = vehicle->slot,
        .wheel = desc,
        .center = quat_rotate(motion->rotation, v3_sub(at_stop, now->colliders.items[vehicle->slot].center)),
        .up = quat_rotate(motion->rotation, v3(0, 1, 0)),
    };
    sweep.axle =
        v3_cross(quat_rotate(motion->rotation, carom_wheel_heading(vehicle, wheel, drive->curvature)), sweep.up);
    if (drive->controls.brake > 0 || drive->controls.handbrake) sweep.favourite = drive->wheels[wheel].rank;

    /* It looks as far as it may fall in this step, too. */
    const float falling = -v3_dot(v3_add(motion->velocity, v3_cross(motion->spin, sweep.center)), sweep.up);
    sweep.length = vehicle->tuning.travel + carom_wheel_droop(vehicle) + 0.05f * desc->radius +
                   max_of(falling, 0) * now->ledger.settings.timestep;
    return sweep;
}

/* The solver takes the ground to be a plane throughout a step. At speed, the edge of a plank or a kerb would then be
 * a steep ramp half a metre long. So this looks where the wheel will be, and takes the slope from here to there. */
static void soften_edge(const carom_world *world, carom_wheel_sweep sweep, vec3s velocity, carom_footing *footing) {
    const vec3s across = v3_add_scaled(velocity, sweep.up, -v3_dot(velocity, sweep.up));
    const vec3s move = v3_scale(across, world->state.ledger.settings.timestep);
    const vec3s tilt = v3_scale(footing->normal, 1 / v3_dot(footing->normal, sweep.up));
    const float foreseen = v3_dot(tilt, move);
    if (fabsf(foreseen) < 0.05f * sweep.wheel->radius) return;

    carom_footing later = {.drop = sweep.length};
    sweep.center = v3_add(sweep.center, move);
    carom_find_footing(world, &sweep, &later);
    const float actual = clamp_to(later.drop - footing->drop, min_of(foreseen, 0), max_of(foreseen, 0));
    footing->normal = v3_unit_or(v3_add_scaled(tilt, move, (actual - foreseen) / v3_length2(move)), sweep.up);
}

static void set_spring(carom_wheel_contact *contact, const carom_vehicle_state *vehicle, float mass) {
    const float share = mass / (float)vehicle->wheel_count;
    const float frequency = carom_spring_frequency(vehicle);
    const float stroke = vehicle->tuning.travel + carom_wheel_droop(vehicle);
    const float leverage = 1 / contact->upright;
    contact->stop_gap = contact->footing.drop * contact->upright;
    contact->spring_gap = (max_of(contact->footing.drop, 0) - stroke) * contact->upright;
    contact->stiffness = share * square(frequency * leverage);
    contact->damping = 2 * vehicle->tuning.damping_ratio * share * frequency * square(leverage);
    contact->most_spring_force = share * (square(frequency) * stroke + most_damper_force * CAROM_EARTH_GRAVITY);
}

static void set_tyre(carom_wheel_contact *contact, const carom_vehicle_state *vehicle, const carom_wheel_desc *wheel,
                     carom_controls controls, float speed) {
    const float throttle = controls.throttle > 0 ? controls.throttle : controls.throttle / 2;
    contact->locked = controls.handbrake && wheel->handbrake;
    contact->drive = wheel->driven ? throttle * vehicle->tuning.engine_force / (float)vehicle->driven_count : 0;
    contact->brake = controls.brake * vehicle->tuning.brake_force / (float)vehicle->wheel_count;
    contact->rolling_resistance = rolling_resistance * (1 - fabsf(controls.throttle));

    const bool walking = speed < vehicle->tuning.top_speed / 20;
    const tyre *kind = walking ? &walking_tyre : wheel->steers ? &steered_tyre : &fixed_tyre;
    contact->side_give = speed / kind->cornering;
    contact->side_share = kind->side_share;
    contact->roll_share = kind->roll_share;
}

static void meet_ground(carom_wheel_contact *contact, const carom_state *now, const carom_vehicle_state *vehicle) {
    const carom_footing *footing = &contact->footing;
    if (footing->body.generation == 0) {
        contact->from_ground = v3_zero();
        contact->friction =
            sqrtf(vehicle->tuning.grip * now->structures.particles.items[footing->spot.particle.slot].friction);
        return;
    }
    const carom_motion *motions = now->motions.items;
    contact->from_ground = v3_add(carom_offset(&motions[footing->body.slot], &motions[vehicle->slot]), footing->point);
    contact->friction = sqrtf(vehicle->tuning.grip * now->colliders.items[footing->body.slot].material.friction);
}

void carom_set_wheel_down(const carom_world *world, carom_vehicle_draft *draft, uint32_t wheel) {
    const carom_state *now = &world->state;
    const carom_vehicle_state *vehicle = &now->vehicles.items[draft->index];
    const carom_wheel_sweep sweep = sweep_of(now, vehicle, wheel, &draft->drive);
    carom_wheel_contact *contact = &draft->contacts[wheel];
    carom_footing *footing = &contact->footing;
    contact->found = carom_find_footing(world, &sweep, footing);
    if (!contact->found) return;

    const vec3s velocity = velocity_over(now, vehicle->slot, footing);
    soften_edge(world, sweep, velocity, footing);
    meet_ground(contact, now, vehicle);
    contact->upright = v3_dot(footing->normal, sweep.up);
    contact->normal.direction = footing->normal;
    contact->roll.direction = v3_unit_or(v3_cross(footing->normal, sweep.axle), v3_perpendicular(footing->normal));
    contact->side.direction = v3_cross(contact->roll.direction, footing->normal);
    memcpy(contact->forces, draft->drive.wheels[wheel].forces, sizeof contact->forces);
    contact->strayed = footing->body.generation == 0 ? draft->drive.wheels[wheel].strayed : v3_zero();
    set_spring(contact, vehicle, now->records.items[vehicle->slot].mass);
    set_tyre(contact, vehicle, sweep.wheel, draft->drive.controls, fabsf(v3_dot(velocity, contact->roll.direction)));
}

static float spin_in_air(const carom_vehicle_state *vehicle, const carom_wheel_desc *wheel, carom_controls controls,
                         float spin, float dt) {
    if (controls.brake > 0 || (controls.handbrake && wheel->handbrake)) return 0;
    const float wanted = wheel->driven ? controls.throttle * vehicle->tuning.top_speed / wheel->radius : 0;
    return wanted + (spin - wanted) * carom_decay(free_spin_decay, dt);
}

static carom_wheel_state grounded_wheel(const carom_wheel_contact *contact, const carom_wheel_desc *desc, vec3s center,
                                        float dt) {
    carom_wheel_state wheel = {
        .spin = contact->locked ? 0 : contact->roll_speed / desc->radius,
        .load = contact->total / dt,
        .slip = sqrtf(square(contact->side_speed) + (contact->locked ? square(contact->roll_speed) : 0)),
        .friction = contact->friction,
        .point = v3_add(center, contact->footing.point),
        .normal = contact->footing.normal,
        .ground = contact->footing.body,
        .spot = contact->footing.spot,
        .rank = contact->footing.rank,
        .strayed = contact->strayed,
    };
    memcpy(wheel.forces, contact->forces, sizeof wheel.forces);
    return wheel;
}

void carom_take_wheel_up(const carom_state *now, carom_vehicle_draft *draft, uint32_t wheel) {
    const carom_vehicle_state *vehicle = &now->vehicles.items[draft->index];
    const carom_wheel_desc *desc = &vehicle->wheels[wheel];
    const carom_wheel_contact *contact = &draft->contacts[wheel];
    const carom_wheel_state *before = &vehicle->drive.wheels[wheel];
    const float dt = now->ledger.settings.timestep;

    carom_wheel_state after = {.spin = spin_in_air(vehicle, desc, draft->drive.controls, before->spin, dt)};
    if (contact->found && contact->total > 0) {
        after = grounded_wheel(contact, desc, now->motions.items[vehicle->slot].position, dt);
    }
    const float drop = contact->found ? (contact->stop_gap - contact->closed) / contact->upright : FLT_MAX;
    after.rise = clamp_to(vehicle->tuning.travel - drop, -carom_wheel_droop(vehicle), vehicle->tuning.travel);

    const float angle = before->angle + after.spin * dt;
    after.angle = angle - 2 * CAROM_PI * floorf(angle / (2 * CAROM_PI) + 0.5f);
    draft->drive.wheels[wheel] = after;
}
