#include "physics/forces/subject.h"
#include "physics/forces/wave.h"

static const float CORE = 0.85f; /* the share of the radius, and of the height, within which it has its full grip */

static const float FOOT = 0.15f, MOUTH = 0.65f; /* the funnel's radius, as shares of the whole */
static const float SWELL = 0.6f;                /* the share by which the lift comes and goes */
static const double SWELL_PERIOD = 16;          /* s */

carom_vortex carom_default_vortex(void) {
    return (carom_vortex){.axis = {{0, 1, 0}}, .radius = 6, .height = 12, .speed = 8, .pull = 6, .lift = 12, .drag = 2};
}

float carom_vortex_funnel(const carom_vortex *vortex, float height) {
    return vortex->radius * (FOOT + (MOUTH - FOOT) * clamp_to(height / vortex->height, 0, 1));
}

/* From 1 in the core down to 0 at the edge. */
static float fade(float share) {
    const float inside = clamp_to((1 - share) / (1 - CORE), 0, 1);
    return square(inside) * (3 - 2 * inside);
}

/* A smooth flow would gather everything into one lump. In place of eddies, each body's lift swells and fades in its
 * own time, so that they fill the funnel. Multiples of the golden ratio spread those times evenly. Particles all
 * keep one time, or it would tear their structures apart. */
static float swell(const carom_force_field *field, size_t index) {
    const uint32_t slot = index < field->body_count ? field->bodies[index].slot : 0;
    return 1 + SWELL * carom_wave(field->time / SWELL_PERIOD + 0.618034 * slot);
}

static void whirl(const carom_vortex *vortex, vec3s axis, const carom_force_field *field, size_t index,
                  carom_loads loads) {
    const vec3s offset = v3_sub(field->positions[index], vortex->position);
    const float height = v3_dot(offset, axis);
    const vec3s radial = v3_add_scaled(offset, axis, -height);
    const float distance = v3_length(radial);
    const float grip = fade(distance / vortex->radius) * fade(height / vortex->height);
    if (grip == 0 || height < -field->radii[index]) return;

    /* The eye turns as one piece. */
    const float funnel = carom_vortex_funnel(vortex, height);
    const float orbit = max_of(distance, funnel);
    const vec3s outwards = v3_unit_or(radial, v3_zero());
    const vec3s around = v3_cross(axis, outwards);
    vec3s flow = v3_scale(around, vortex->speed * distance / orbit);
    flow = v3_add_scaled(flow, outwards,
                         vortex->pull * clamp_to((funnel - distance) / (2 * FOOT * vortex->radius), -1, 1));
    const float lift = vortex->lift * swell(field, index);
    flow = v3_add_scaled(flow, axis, lift * (1 - clamp_to(height / vortex->height, 0, 1)));

    /* The low pressure in the eye bends each path into a circle. Drag alone would fling everything out. */
    const vec3s velocity = field->velocities[index];
    const float circling = min_of(fabsf(v3_dot(velocity, around)), fabsf(vortex->speed));
    const float rate = min_of(vortex->drag, 1 / field->timestep);
    vec3s acceleration = v3_scale(v3_sub(flow, velocity), rate);
    acceleration = v3_add_scaled(acceleration, radial, -square(circling / orbit));
    loads.forces[index] = v3_add_scaled(loads.forces[index], acceleration, grip * field->masses[index]);

    const carom_bulk *bulk = carom_subject_bulk(field, index);
    if (!bulk) return;
    const vec3s lag = v3_sub(v3_scale(axis, vortex->speed / orbit), bulk->angular_velocity);
    loads.torques[index] = v3_add_scaled(loads.torques[index], carom_bulk_momentum(bulk, lag), grip * rate / 4);
}

static void apply(const void *parameters, const carom_force_field *field, size_t begin, size_t end, carom_loads loads) {
    const carom_vortex *vortex = parameters;
    const vec3s axis = v3_unit_or(vortex->axis, v3(0, 1, 0));
    for (size_t i = begin; i < end; i++) {
        if (field->masses[i] > 0) whirl(vortex, axis, field, i, loads);
    }
}

static const char *check(const void *parameters) {
    const carom_vortex *vortex = parameters;
    if (!v3_finite(vortex->position)) return "position is not finite";
    if (!v3_finite(vortex->axis)) return "axis is not finite";
    if (!carom_is_positive(vortex->radius)) return "radius must be above 0";
    if (!carom_is_positive(vortex->height)) return "height must be above 0";
    if (!v3_finite(v3(vortex->speed, vortex->pull, vortex->lift))) return "speed, pull and lift must be finite";
    return carom_is_not_negative(vortex->drag) ? NULL : "drag must be 0 or more";
}

const carom_force_type carom_force_vortex = {
    .name = "vortex",
    .parameters_size = sizeof(carom_vortex),
    .apply = apply,
    .check = check,
    .held = true,
};
