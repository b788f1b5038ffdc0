/* A bomb is a force that waits, acts for one step, and ends. So a lit fuse is in every snapshot. */
#include "geometry/submerged.h"
#include "physics/forces/sail.h"
#include "physics/forces/subject.h"

carom_bomb carom_default_bomb(void) {
    return (carom_bomb){.radius = 8, .impulse = 4000, .speed = 40};
}

bool carom_explode(carom_world *world, const carom_bomb *bomb, carom_error *error) {
    return carom_force_create(world, &carom_force_bomb, bomb, error).generation != 0;
}

static bool goes_off(const carom_bomb *bomb, float timestep) {
    return bomb->fuse < timestep / 2;
}

/* The point of a part that is nearest to `source`, or of its own box if it has flat faces. */
static vec3s nearest_point(const carom_subject_part *part, vec3s source) {
    const float rounding = carom_convex_rounding(&part->convex);
    const carom_frame own = frame_identity();
    const carom_aabb box = carom_convex_bounds(&part->convex, &own);
    const vec3s local = frame_to_local(&part->frame, source);
    const vec3s core = v3_clamp(local, v3_add(box.min, v3_all(rounding)), v3_sub(box.max, v3_all(rounding)));
    const vec3s outwards = v3_sub(local, core);
    const float reach = min_of(rounding, v3_length(outwards));
    return frame_to_world(&part->frame, v3_add_scaled(core, v3_unit_or(outwards, v3_zero()), reach));
}

typedef struct blow {
    vec3s impulse, arm;
} blow;

/* The blast is strongest on the near side, so it acts halfway between there and the middle, and things spin. */
static blow strike(const carom_bomb *bomb, const carom_force_field *field, size_t index, uint32_t which) {
    const carom_subject_part part = carom_subject_part_at(field, index, which);
    const vec3s source = v3_sub(bomb->position, field->positions[index]);
    const vec3s nearest = nearest_point(&part, source);
    const float closeness = max_of(1 - v3_length(v3_sub(nearest, source)) / bomb->radius, 0);
    const vec3s away = v3_unit_or(v3_sub(part.arm, source), v3(0, 1, 0));

    carom_sail sail;
    if (!carom_find_sail(field, index, away, &sail)) {
        sail = (carom_sail){carom_convex_shadow(&part.convex, frame_unrotate(&part.frame, away)), away};
    }
    const float area = min_of(sail.area, CAROM_PI * square(bomb->radius));
    return (blow){v3_scale(sail.caught, bomb->impulse * area * square(closeness)),
                  v3_scale(v3_add(nearest, part.arm), 0.5f)};
}

/* The blast is a mass of air, impulse / speed, which meets the thing in an inelastic collision. */
static void hurl(const carom_bomb *bomb, const carom_force_field *field, size_t index, carom_loads loads) {
    const uint32_t parts = carom_subject_part_count(field, index);
    float speed = 0;
    for (uint32_t part = 0; part < parts; part++) {
        const blow hit = strike(bomb, field, index, part);
        const vec3s direction = v3_unit_or(hit.impulse, v3_zero());
        speed += v3_length(hit.impulse) * carom_subject_mobility(field, index, hit.arm, direction);
    }
    const float kept = bomb->speed / (bomb->speed + speed);
    for (uint32_t part = 0; part < parts; part++) {
        const blow hit = strike(bomb, field, index, part);
        carom_subject_push(field, index, hit.arm, v3_scale(hit.impulse, kept / field->timestep), loads);
    }
}

static void apply(const void *parameters, const carom_force_field *field, size_t begin, size_t end, carom_loads loads) {
    const carom_bomb *bomb = parameters;
    if (!goes_off(bomb, field->timestep)) return;
    for (size_t i = begin; i < end; i++) {
        const float distance = v3_length(v3_sub(field->positions[i], bomb->position)) - field->radii[i];
        if (field->masses[i] > 0 && distance < bomb->radius) hurl(bomb, field, i, loads);
    }
}

static bool age(void *parameters, float timestep, carom_event *event) {
    carom_bomb *bomb = parameters;
    if (!goes_off(bomb, timestep)) {
        bomb->fuse = max_of(bomb->fuse - timestep, 0);
        return true;
    }
    *event = (carom_event){
        .type = CAROM_EVENT_EXPLOSION,
        .point = bomb->position,
        .radius = bomb->radius,
        .speed = bomb->speed,
        .impulse = bomb->impulse,
    };
    return false;
}

static const char *check(const void *parameters) {
    const carom_bomb *bomb = parameters;
    if (!v3_finite(bomb->position)) return "position is not finite";
    if (!carom_is_positive(bomb->radius)) return "radius must be above 0";
    if (!carom_is_not_negative(bomb->impulse)) return "impulse must be 0 or more";
    if (!carom_is_positive(bomb->speed)) return "speed must be above 0";
    return carom_is_not_negative(bomb->fuse) ? NULL : "fuse must be 0 or more";
}

const carom_force_type carom_force_bomb = {
    .name = "bomb",
    .parameters_size = sizeof(carom_bomb),
    .apply = apply,
    .check = check,
    .held = true,
    .age = age,
};
