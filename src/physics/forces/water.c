#include "geometry/submerged.h"
#include "physics/forces/crate.h"
#include "physics/forces/subject.h"

/* m/s. Above this, drag grows with the square of the speed, so that what falls in does not plunge far. */
static const float CHURNING_SPEED = 1;

/* A ball cannot move through water without moving half as much as it displaces. Nothing is given less inertia than
 * that, so a light pontoon can take the whole lift that its cargo needs, and is not shot away once that is gone. */
static const float LEAST_INERTIA = 0.5f;

typedef struct immersion {
    float volume;
    vec3s arm;   /* to the centre of buoyancy */
    float draft; /* the depth of its lowest point */
    float mass;  /* that it has to hold up */
} immersion;

/* What one convex part displaces. */
static immersion immerse_part(const carom_water *water, const carom_subject_part *part, vec3s center) {
    const float share = carom_subject_share_in(part, center, water->region);
    if (share == 0) return (immersion){0};
    const carom_plane surface = {frame_unrotate(&part->frame, v3(0, 1, 0)),
                                 water->level - center.y - part->frame.origin.y};
    const carom_displacement below = carom_convex_below(&part->convex, surface);
    const float draft = surface.offset + carom_convex_reach(&part->convex, v3_negate(surface.normal));
    if (share * below.volume < FLT_MIN || draft < FLT_MIN) return (immersion){0};
    const vec3s arm = frame_to_world(&part->frame, v3_scale(below.moment, 1 / below.volume));
    return (immersion){.volume = share * below.volume, .arm = arm, .draft = draft};
}

/* A box that dips a corner fills as the cube of its draft, and is three times as stiff as one that lies flat. */
static immersion immerse_corner(const carom_water *water, const carom_crate *crate, vec3s center) {
    const immersion whole =
        immerse_part(water, &(carom_subject_part){.convex = crate->box, .frame = crate->frame}, center);
    const float share = carom_crate_share(crate, frame_to_local(&crate->frame, whole.arm));
    return (immersion){.volume = share * whole.volume, .draft = whole.draft / 3, .mass = share * crate->mass};
}

static immersion immerse(const carom_water *water, const carom_force_field *field, size_t index) {
    const vec3s center = field->positions[index];
    carom_crate crate;
    if (carom_find_crate(field, index, &crate)) return immerse_corner(water, &crate, center);
    immersion wet = {.mass = field->masses[index]};
    if (center.y - field->radii[index] >= water->level) return wet;
    for (uint32_t i = 0; i < carom_subject_part_count(field, index); i++) {
        const carom_subject_part part = carom_subject_part_at(field, index, i);
        const immersion more = immerse_part(water, &part, center);
        if (more.volume == 0) continue;
        wet.volume += more.volume;
        wet.arm = v3_add_scaled(wet.arm, v3_sub(more.arm, wet.arm), more.volume / wet.volume);
        wet.draft = max_of(wet.draft, more.draft);
    }
    return wet;
}

static vec3s drag_sideways(vec3s flow, float damping, float stopping) {
    const vec3s level = v3(flow.x, 0, flow.z);
    return v3_scale(level, min_of(damping * (1 + v3_length(level) / CHURNING_SPEED), stopping));
}

/* For something that draws very little, or has only just plunged in, one step of the true lift and drag would
 * overshoot. Its load is then what backward Euler gives a thing that floats freely, which keeps the depth where it
 * rests and the speed at which it rises. */
static void buoy(const carom_water *water, const carom_force_field *field, size_t index, carom_loads loads) {
    const immersion wet = immerse(water, field, index);
    if (wet.volume == 0) return;
    const float dt = field->timestep, gravity = -field->gravity.y, mass = field->masses[index];
    const float displaced = water->density * wet.volume;
    loads.entrained[index] += max_of(LEAST_INERTIA * displaced - mass, 0);
    const vec3s flow = v3_sub(water->current, carom_subject_velocity(field, index, wet.arm));
    const float damping = water->drag * displaced;
    const float churning = damping * fabsf(flow.y) / CHURNING_SPEED;
    const float springing = fabsf(gravity) * displaced / wet.draft * dt;

    /* All of those are in N s/m, as is the damping that would stop it in just one step. */
    const float stopping = 1 / (carom_subject_most_mobility(field, index, wet.arm) * dt);
    const float kept = stopping / max_of(damping + 2 * churning + springing, stopping);
    const float settling = (1 - kept) * springing;

    vec3s force = drag_sideways(flow, damping, stopping);
    force.y = kept * (gravity * displaced + (damping + churning + settling) * flow.y);
    carom_subject_push(field, index, wet.arm, force, loads);
    loads.forces[index].y += (1 - kept) * gravity * min_of(wet.mass, 2 * displaced);

    const carom_bulk *bulk = carom_subject_bulk(field, index);
    if (!bulk) return;
    const vec3s momentum = carom_bulk_momentum(bulk, bulk->angular_velocity);
    loads.torques[index] = v3_add_scaled(loads.torques[index], momentum, -kept * (damping + settling) / mass);
}

static void apply(const void *parameters, const carom_force_field *field, size_t begin, size_t end, carom_loads loads) {
    const carom_water *water = parameters;
    for (size_t i = begin; i < end; i++) {
        if (field->masses[i] > 0) buoy(water, field, i, loads);
    }
}

static const char *check(const void *parameters) {
    const carom_water *water = parameters;
    if (!isfinite(water->level)) return "level is not finite";
    if (!carom_is_positive(water->density)) return "density must be above 0";
    if (!carom_is_not_negative(water->drag)) return "drag must be 0 or more";
    if (!v3_finite(water->current)) return "current is not finite";
    return carom_region_is_sound(water->region) ? NULL : "region must be finite, with no min above its max";
}

const carom_force_type carom_force_water = {
    .name = "water",
    .parameters_size = sizeof(carom_water),
    .apply = apply,
    .check = check,
    .held = true,
};
