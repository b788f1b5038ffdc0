/* The vehicles' part in a step. */
#include <string.h>

#include "physics/motion/travel.h"
#include "physics/solver/substeps.h"
#include "physics/vehicle/fleet.h"
#include "physics/vehicle/wheel.h"

enum { VEHICLES_PER_RUN = 8, REVIEWS_PER_RUN = 256 };

void carom_fleet_draft_free(carom_heap *heap, carom_fleet_draft *fleet) {
    carom_free(heap, &fleet->vehicles);
    carom_free(heap, &fleet->drafted);
    carom_free(heap, &fleet->links);
}

static void rouse_if_asleep(carom_step *step, uint32_t slot) {
    const uint32_t island = step->now->records.items[slot].island;
    if (island != CAROM_NONE) carom_rouse(step, island);
}

bool carom_begin_vehicles(carom_step *step) {
    const size_t count = step->now->vehicles.count;
    carom_fleet_draft *fleet = &step->next.fleet;
    fleet->vehicles.count = fleet->links.count = 0;
    if (count == 0) return true;
    if (!carom_reserve(step->heap, &fleet->vehicles, count) || !carom_renew(step->heap, &fleet->drafted, count)) {
        return false;
    }
    memset(fleet->drafted.items, 0, count);
    for (size_t i = 0; i < count; i++) {
        if (carom_has_driver(&step->now->vehicles.items[i])) rouse_if_asleep(step, step->now->vehicles.items[i].slot);
    }
    return true;
}

static bool takes_part(const carom_step *step, uint32_t slot) {
    const uint32_t island = step->now->records.items[slot].island;
    return carom_is(step->now, slot, CAROM_DYNAMIC) && (island == CAROM_NONE || step->is_roused.items[island]);
}

static void prepare_vehicle(const carom_step *step, carom_vehicle_draft *draft) {
    const carom_vehicle_state *vehicle = &step->now->vehicles.items[draft->index];
    const carom_motion *motion = &step->now->motions.items[vehicle->slot];
    carom_drive *drive = &draft->drive;
    *drive = vehicle->drive;
    draft->gives_up = carom_has_driver(vehicle) && !carom_drive_vehicle(step->world, vehicle, drive);
    carom_turn_steering(vehicle, drive, v3_dot(motion->velocity, carom_heading_of(motion->rotation)), step->dt);
    for (uint32_t wheel = 0; wheel < vehicle->wheel_count; wheel++) {
        carom_set_wheel_down(step->world, draft, wheel);
    }
}

typedef struct newcomers {
    const carom_step *step;
    carom_vehicle_draft *drafts;
} newcomers;

static void prepare_run(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const newcomers *job = context;
    for (size_t i = begin; i < end; i++) {
        prepare_vehicle(job->step, &job->drafts[i]);
    }
}

/* A light plank needs the substeps that it would under any other load. */
static float need_of(const carom_step *step, const carom_vehicle_state *vehicle, uint32_t ground) {
    const carom_state *now = step->now;
    const carom_collider *collider = &now->colliders.items[ground];
    const float weight = now->records.items[vehicle->slot].mass * v3_length(now->ledger.settings.gravity);
    return carom_need_to_bear(weight / (float)vehicle->wheel_count, collider->inverse_mass, CAROM_CONTACT_FREQUENCY,
                              CAROM_CONTACT_STRAIN * collider->reach, step->dt);
}

static bool prop_wheel(carom_step *step, uint32_t chassis, uint32_t wheel, carom_wheel_contact *contact) {
    const carom_spot spot = contact->footing.spot;
    const carom_prop prop = {
        .strand = spot.stick.generation != 0 ? carom_strand_of_stick(spot.stick.slot)
                                             : carom_strand_of_particle(spot.particle.slot),
        .share = spot.along,
        .body = chassis,
        .arm = contact->footing.point,
        .number = wheel,
        .solve = carom_solve_wheel_prop,
        .user = contact,
    };
    return carom_add_item(step->heap, &step->structures.props, prop);
}

static bool link_wheels(carom_step *step, uint32_t place) {
    carom_fleet_draft *fleet = &step->next.fleet;
    carom_vehicle_draft *draft = &fleet->vehicles.items[place];
    const carom_vehicle_state *vehicle = &step->now->vehicles.items[draft->index];
    const bool driven = carom_has_driver(vehicle) || draft->drive.controls.throttle != 0;
    for (uint32_t wheel = 0; wheel < vehicle->wheel_count; wheel++) {
        if (!draft->contacts[wheel].found) continue;
        if (draft->contacts[wheel].footing.body.generation == 0) {
            if (!prop_wheel(step, vehicle->slot, wheel, &draft->contacts[wheel])) return false;
            continue;
        }
        const uint32_t ground = draft->contacts[wheel].footing.body.slot;
        const carom_wheel_link link = {
            .ground = ground,
            .chassis = vehicle->slot,
            .item = place * CAROM_MAX_WHEELS + wheel,
            .need = carom_pack_need(need_of(step, vehicle, ground)),
            .traits = driven ? CAROM_TRAIT_DRIVEN : 0,
        };
        if (!carom_add_item(step->heap, &fleet->links, link)) return false;
        rouse_if_asleep(step, ground);
    }
    return true;
}

/* Nothing else ties a sleeping vehicle to the structure that it stands on. */
static bool has_lost_its_rest(const carom_step *step, const carom_vehicle_state *vehicle) {
    for (uint32_t wheel = 0; wheel < vehicle->wheel_count; wheel++) {
        const carom_particle particle = vehicle->drive.wheels[wheel].spot.particle;
        if (particle.generation == 0) continue;
        if (!carom_particle_exists(step->world, particle) ||
            carom_bed_is_roused(&step->structures, step->now->structures.motions.items[particle.slot].bed)) {
            return true;
        }
    }
    return false;
}

bool carom_place_wheels(carom_step *step) {
    carom_fleet_draft *fleet = &step->next.fleet;
    const size_t first = fleet->vehicles.count;
    for (uint32_t i = 0; i < step->now->vehicles.count; i++) {
        const carom_vehicle_state *vehicle = &step->now->vehicles.items[i];
        if (fleet->drafted.items[i]) continue;
        if (has_lost_its_rest(step, vehicle)) rouse_if_asleep(step, vehicle->slot);
        if (!takes_part(step, vehicle->slot)) continue;
        fleet->drafted.items[i] = true;
        fleet->vehicles.items[fleet->vehicles.count++].index = i;
    }
    if (fleet->vehicles.count == first) return true;

    newcomers job = {step, &fleet->vehicles.items[first]};
    carom_pool_run(step->pool, fleet->vehicles.count - first, VEHICLES_PER_RUN, prepare_run, &job);
    for (size_t place = first; place < fleet->vehicles.count; place++) {
        if (!link_wheels(step, (uint32_t)place)) return false;
    }
    return true;
}

static void review_run(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const carom_step *step = context;
    const carom_state *now = step->now;
    for (size_t i = begin; i < end; i++) {
        carom_vehicle_draft *draft = &step->next.fleet.vehicles.items[i];
        const carom_vehicle_state *vehicle = &now->vehicles.items[draft->index];
        for (uint32_t wheel = 0; wheel < vehicle->wheel_count; wheel++) {
            carom_take_wheel_up(now, draft, wheel);
        }
        carom_visit_waypoints(now, vehicle, step->next.motions.items[vehicle->slot].position,
                              now->ledger.time + step->dt, &draft->drive);
    }
}

/* Moves a body in the draft once it has been settled, so that nothing sweeps it along the way. */
static void carry_off(carom_step *step, uint32_t slot, carom_pose pose) {
    carom_draft *next = &step->next;
    const carom_collider *collider = &step->now->colliders.items[slot];
    carom_motion *motion = &next->motions.items[slot];
    *motion = (carom_motion){.rotation = pose.rotation,
                             .position = v3_add(pose.position, quat_rotate(pose.rotation, collider->center))};
    carom_travel *travel = &next->travels.items[slot];
    *travel =
        (carom_travel){.moved = carom_offset(&step->now->motions.items[slot], motion), .turned = 2 * collider->reach};
    carom_foresee(collider, motion, step->now->ledger.settings.gravity, step->dt, true, travel);

    size_t place = 0;
    while (next->awake.items[place] != slot) {
        place++;
    }
    if (next->verdicts.items[place] != CAROM_VERDICT_REBOXED) carom_append(&next->reboxed, slot);
    next->verdicts.items[place] = CAROM_VERDICT_REBOXED;
}

bool carom_review_vehicles(carom_step *step) {
    carom_fleet_draft *fleet = &step->next.fleet;
    carom_pool_run(step->pool, fleet->vehicles.count, REVIEWS_PER_RUN, review_run, step);

    for (size_t i = 0; i < fleet->vehicles.count; i++) {
        carom_vehicle_draft *draft = &fleet->vehicles.items[i];
        const carom_vehicle_state *vehicle = &step->now->vehicles.items[draft->index];
        const float speed = v3_length(step->next.travels.items[vehicle->slot].moved) / step->dt;
        carom_pose pose;
        if (carom_escape_trap(step->world, vehicle, speed, &draft->drive, &pose)) carry_off(step, vehicle->slot, pose);
    }

    /* One a step, so that each finds the others where they really are. The rest ask again. */
    for (size_t i = 0; i < fleet->vehicles.count; i++) {
        carom_vehicle_draft *draft = &fleet->vehicles.items[i];
        const carom_vehicle_state *vehicle = &step->now->vehicles.items[draft->index];
        if (!draft->gives_up) continue;
        if (draft->drive.was_put_back) carom_skip_waypoint(vehicle, &draft->drive);
        carry_off(step, vehicle->slot, carom_put_back(step->world, vehicle, &draft->drive));
        break;
    }
    return true;
}

/* Drag goes with the square of the speed, and so is a damping whose rate goes with the speed. */
static void set_drag(carom_state *state, const carom_vehicle_state *vehicle) {
    carom_dynamics *dynamics = &state->dynamics.items[vehicle->slot];
    const float speed = v3_length(state->motions.items[vehicle->slot].velocity);
    dynamics->damping.linear =
        vehicle->tuning.engine_force * dynamics->inverse_mass * speed / square(vehicle->tuning.top_speed);
    state->colliders.items[vehicle->slot].damped = dynamics->damping.linear > 0;
}

void carom_commit_vehicles(carom_world *world) {
    const carom_fleet_draft *fleet = &world->step.next.fleet;
    for (size_t i = 0; i < fleet->vehicles.count; i++) {
        carom_vehicle_state *vehicle = &world->state.vehicles.items[fleet->vehicles.items[i].index];
        vehicle->drive = fleet->vehicles.items[i].drive;
        set_drag(&world->state, vehicle);
    }
}
