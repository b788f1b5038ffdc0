#include "base/count.h"
#include "geometry/submerged.h"
#include "physics/forces/sail.h"
#include "physics/forces/subject.h"
#include "physics/forces/wave.h"

/* The gusts are waves that the mean wind carries along. No two frequencies have a simple ratio, so they never repeat.
 * The short ones are mostly sideways, which is what sets a flag going. */
typedef struct gust {
    float frequency; /* Hz */
    vec3s sway;      /* along the wind, sideways, and the third way */
    vec3s slant;     /* periods per metre, in those directions, beyond what the wind carries */
} gust;

static const gust GUSTS[] = {
    {0.113f, {{0.45f, 0.10f, 0.00f}}, {{0, 0.013f, 0.02f}}},
    {0.271f, {{0.30f, -0.15f, 0.05f}}, {{0, -0.05f, 0.03f}}},
    {0.733f, {{0.15f, 0.20f, -0.10f}}, {{0.1f, 0.07f, -0.1f}}},
    {1.618f, {{0.10f, 0.25f, 0.10f}}, {{0.2f, -0.1f, 0.23f}}},
    {2.837f, {{0.00f, 0.30f, -0.05f}}, {{0.3f, 0.2f, -0.31f}}},
};

vec3s carom_wind_velocity(const carom_wind *wind, vec3s position, double time) {
    const float speed = v3_length(wind->velocity);
    if (wind->gusts == 0 || speed < 1e-6f) return wind->velocity;
    const vec3s along = v3_scale(wind->velocity, 1 / speed);
    const vec3s sideways = v3_unit_or(v3_cross(along, v3(0, 1, 0)), v3(1, 0, 0));
    const carom_frame stream = {.axes.col = {along, sideways, v3_cross(along, sideways)}};
    const vec3s place = frame_unrotate(&stream, position);

    vec3s sway = v3_zero();
    for (size_t i = 0; i < CAROM_COUNT(GUSTS); i++) {
        const double phase = GUSTS[i].frequency * (time - place.x / speed) - v3_dot(GUSTS[i].slant, place);
        sway = v3_add_scaled(sway, GUSTS[i].sway, carom_wave(phase));
    }
    return v3_add_scaled(wind->velocity, frame_rotate(&stream, sway), wind->gusts * speed);
}

static void blow_on_part(const carom_wind *wind, const carom_force_field *field, size_t index, uint32_t which,
                         carom_loads loads) {
    const carom_subject_part part = carom_subject_part_at(field, index, which);
    const float share = carom_subject_share_in(&part, field->positions[index], wind->region);
    if (share == 0) return;
    const vec3s air = carom_wind_velocity(wind, v3_add(field->positions[index], part.arm), field->time);
    const vec3s flow = v3_sub(air, carom_subject_velocity(field, index, part.arm));
    const vec3s direction = v3_unit_or(flow, v3(1, 0, 0));

    carom_sail sail;
    if (!carom_find_sail(field, index, flow, &sail)) {
        sail = (carom_sail){carom_convex_shadow(&part.convex, frame_unrotate(&part.frame, direction)), flow};
    }

    /* However light it is, one step brings it at most to the air's velocity. */
    const float parts = (float)carom_subject_part_count(field, index);
    const float most = 1 / (parts * field->timestep * carom_subject_most_mobility(field, index, part.arm));
    const float damping = min_of(share * wind->density * sail.area * v3_length(flow) / 2, most);
    carom_subject_push(field, index, part.arm, v3_scale(sail.caught, damping), loads);
}

static void apply(const void *parameters, const carom_force_field *field, size_t begin, size_t end, carom_loads loads) {
    for (size_t i = begin; i < end; i++) {
        for (uint32_t part = 0; field->masses[i] > 0 && part < carom_subject_part_count(field, i); part++) {
            blow_on_part(parameters, field, i, part, loads);
        }
    }
}

static const char *check(const void *parameters) {
    const carom_wind *wind = parameters;
    if (!v3_finite(wind->velocity)) return "velocity is not finite";
    if (!carom_is_not_negative(wind->gusts)) return "gusts must be 0 or more";
    if (!carom_is_positive(wind->density)) return "density must be above 0";
    return carom_region_is_sound(wind->region) ? NULL : "region must be finite, with no min above its max";
}

const carom_force_type carom_force_wind = {
    .name = "wind",
    .parameters_size = sizeof(carom_wind),
    .apply = apply,
    .check = check,
    .held = true,
};
