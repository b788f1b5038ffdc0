#include "geometry/submerged.h"
#include "physics/forces/subject.h"

/* m/s. Above this, drag grows with the square of the speed, so that what falls in does not plunge far. */
static const float CHURNING_SPEED = 1;

typedef struct immersion {
    float volume;
    vec3s arm;   /* to the centre of buoyancy */
    float draft; /* the depth of its lowest point */
} immersion;

static immersion immerse(const carom_water *water, const carom_force_field *field, size_t index) {
    const vec3s center = field->positions[index];
    immersion wet = {0};
    vec3s moment = v3_zero();
    for (uint32_t i = 0; i < carom_subject_part_count(field, index); i++) {
        const carom_subject_part part = carom_subject_part_at(field, index, i);
        const float share = carom_subject_share_in(&part, center, water->region);
        if (share == 0) continue;
        const carom_plane surface = {frame_unrotate(&part.frame, v3(0, 1, 0)),
                                     water->level - center.y - part.frame.origin.y};
        const carom_displacement below = carom_convex_below(&part.convex, surface);
        const vec3s own_moment =
            v3_add_scaled(frame_rotate(&part.frame, below.moment), part.frame.origin, below.volume);
        wet.volume += share * below.volume;
        moment = v3_add_scaled(moment, own_moment, share);
        wet.draft = max_of(wet.draft, surface.offset + carom_convex_reach(&part.convex, v3_negate(surface.normal)));
    }
    if (wet.volume < FLT_MIN || wet.draft < FLT_MIN) return (immersion){0};
    wet.arm = v3_scale(moment, 1 / wet.volume);
    return wet;
}

static vec3s drag_sideways(vec3s flow, float damping, float stopping) {
    const vec3s level = v3(flow.x, 0, flow.z);
    return v3_scale(level, min_of(damping * (1 + v3_length(level) / CHURNING_SPEED), stopping));
}

/* For something very light, one step of the true lift and drag would overshoot. Its load is then what backward Euler
 * gives a thing that floats freely, which keeps the depth where it rests and the speed at which it rises. */
static void buoy(const carom_water *water, const carom_force_field *field, size_t index, carom_loads loads) {
    const immersion wet = immerse(water, field, index);
    if (wet.volume == 0) return;
    const float dt = field->timestep, gravity = -field->gravity.y, mass = field->masses[index];
    const float displaced = water->density * wet.volume;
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
    loads.forces[index].y += (1 - kept) * gravity * min_of(mass, 2 * displaced);

    const carom_bulk *bulk = carom_subject_bulk(field, index);
    if (!bulk) return;
    const vec3s momentum = carom_bulk_momentum(bulk, bulk->spin);
    loads.torques[index] = v3_add_scaled(loads.torques[index], momentum, -kept * (damping + settling) / mass);
}

static void apply(const void *parameters, const carom_force_field *field, size_t begin, size_t end, carom_loads loads) {
    const carom_water *water = parameters;
    for (size_t i = begin; i < end; i++) {
        if (field->masses[i] > 0 && field->positions[i].y - field->radii[i] < water->level)
            buoy(water, field, i, loads);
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
