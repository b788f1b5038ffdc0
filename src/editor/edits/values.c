#include "editor/edits/values.h"

#include <string.h>

#include "editor/inspect.h"
#include "geometry/vector.h"

/* A field that is left out stays so, unless its value changes. */
static bool update(carom_record *record, const carom_field *field, carom_value value, carom_error *error) {
    const carom_value old = carom_record_get(record, field->name);
    return carom_value_equal(&old, &value) || carom_record_set(record, field->name, value, error);
}

/* With `only` of SIZE_MAX, all of them. */
static bool transform_points(carom_record *record, const carom_field *field, const carom_transform *transform,
                             size_t only, carom_error *error) {
    const carom_list list = carom_record_get(record, field->name).list;
    vec3s *points = carom_list_copy(list, sizeof *points, 0, error);
    if (!points) return false;
    for (size_t i = 0; i < list.count; i++) {
        if (only == SIZE_MAX || only == i) points[i] = carom_transform_point(transform, points[i]);
    }
    const bool set = update(record, field, CAROM_VALUE(POINTS, .list = {points, list.count}), error);
    free(points);
    return set;
}

/* A direction in metres, such as the edge of a cloth, is also stretched. */
static carom_value transformed(const carom_field *field, carom_value value, const carom_transform *transform) {
    const carom_role role = field->role;
    if (role == CAROM_ROLE_DIRECTION && field->unit && strcmp(field->unit, "m") == 0) {
        carom_transform in_place = *transform;
        in_place.pivot = in_place.move = v3_zero();
        return CAROM_VALUE(VECTOR, .vector = carom_transform_point(&in_place, value.vector));
    }
    if (role == CAROM_ROLE_HEIGHT) {
        value.number = carom_transform_point(transform, v3(transform->pivot.x, value.number, transform->pivot.z)).y;
    }
    if (role == CAROM_ROLE_POSITION) value.vector = carom_transform_point(transform, value.vector);
    if (role == CAROM_ROLE_ROTATION) value.rotation = carom_transform_rotation(transform, value.rotation);
    if (role == CAROM_ROLE_AXIS) value.vector = carom_transform_spin(transform, value.vector);
    if (role == CAROM_ROLE_DIRECTION || role == CAROM_ROLE_VELOCITY) {
        value.vector = carom_transform_direction(transform, value.vector);
    }
    return value;
}

static bool transform_field(carom_record *record, const carom_field *field, const carom_transform *transform,
                            size_t only, carom_error *error) {
    if (field->role == CAROM_ROLE_NONE) return true;
    const carom_value value = carom_record_get(record, field->name);
    if (value.type == CAROM_VALUE_NONE) return true;
    if (value.type != CAROM_VALUE_POINTS) return update(record, field, transformed(field, value, transform), error);
    return field->role != CAROM_ROLE_POSITION || transform_points(record, field, transform, only, error);
}

/* A mirror turns a cage inside out, unless its low and high corners in X change places. */
static bool mirror_corners(carom_record *cage, carom_error *error) {
    const carom_list list = carom_record_get(cage, "particles").list;
    carom_link *corners = carom_list_copy(list, sizeof *corners, 0, error);
    if (!corners) return false;
    for (size_t i = 0; i + 1 < list.count; i++) {
        corners[i] = ((const carom_link *)list.items)[i ^ 1];
    }
    const bool set = carom_record_set(cage, "particles", CAROM_VALUE(LINKS, .list = {corners, list.count}), error);
    free(corners);
    return set;
}

/* A character that stands still has no direction to turn until it is given the one that it faces by default. */
static bool spell_out_facing(carom_record *record, carom_error *error) {
    if (carom_record_kind(record) != CAROM_KIND_CHARACTER) return true;
    const bool directed = carom_record_get(record, "facing").type != CAROM_VALUE_NONE ||
                          !v3_is_zero(carom_record_get(record, "walk").vector);
    return directed || carom_record_set(record, "facing", CAROM_VALUE(VECTOR, .vector = v3(0, 0, -1)), error);
}

bool carom_record_transform(carom_record *record, const carom_transform *transform, uint32_t part, carom_error *error) {
    if (!carom_part_is_solid(record, part)) {
        const carom_place place = carom_place_at(record, part - 1);
        return !place.field || transform_field(record, place.field, transform, place.index, error);
    }
    const bool reorients = carom_transform_turns(transform) || carom_transform_mirrors(transform);
    if (reorients && !spell_out_facing(record, error)) return false;
    for (const carom_field *field = NULL; (field = carom_next_field(record, field));) {
        if (part && field->type == CAROM_VALUE_POINTS) continue;
        if (!transform_field(record, field, transform, SIZE_MAX, error)) return false;
    }
    const bool inside_out = carom_record_kind(record) == CAROM_KIND_CAGE && carom_transform_mirrors(transform);
    return !inside_out || mirror_corners(record, error);
}

vec3s carom_own_stretch(const carom_transform *transform, versors rotation) {
    vec3s stretch = carom_transform_stretch(transform, rotation);
    if (carom_transform_mirrors(transform)) stretch.x = -stretch.x;
    return stretch;
}

static float further_from_one(float a, float b) {
    return max_of(a, 1 / a) >= max_of(b, 1 / b) ? a : b;
}

/* What cannot stretch unevenly, as a sphere cannot, follows the axis that changes most. */
static float factor_for(const carom_record *record, const carom_field *field, vec3s stretch) {
    if (strcmp(field->name, "height") == 0) return stretch.y;
    const float across = further_from_one(fabsf(stretch.x), stretch.z);
    return carom_field_named(record, "height") ? across : further_from_one(across, stretch.y);
}

static bool turn_triangles_over(carom_record *record, const carom_field *field, carom_error *error) {
    const carom_list list = carom_record_get(record, field->name).list;
    uint32_t *corners = carom_list_copy(list, 3 * sizeof *corners, 0, error);
    if (!corners) return false;
    for (size_t i = 0; i < 3 * list.count; i += 3) {
        const uint32_t first = corners[i];
        corners[i] = corners[i + 1];
        corners[i + 1] = first;
    }
    const bool set = update(record, field, CAROM_VALUE(TRIANGLES, .list = {corners, list.count}), error);
    free(corners);
    return set;
}

static bool stretch_field(carom_record *record, const carom_field *field, vec3s stretch, carom_error *error) {
    if (field->type == CAROM_VALUE_TRIANGLES) return stretch.x > 0 || turn_triangles_over(record, field, error);
    if (field->role != CAROM_ROLE_LENGTH && field->role != CAROM_ROLE_SCALE) return true;
    carom_transform within = carom_transform_about(v3_zero());
    within.scale = field->range ? v3_abs(stretch) : stretch; /* a size has a range, and an offset has none */

    carom_value value = carom_record_get(record, field->name);
    if (value.type == CAROM_VALUE_POINTS) return transform_points(record, field, &within, SIZE_MAX, error);
    if (value.type == CAROM_VALUE_VECTOR) value.vector = carom_transform_point(&within, value.vector);
    if (value.type == CAROM_VALUE_NUMBER && factor_for(record, field, stretch) != 1) {
        const float number = value.number * factor_for(record, field, stretch);
        value.number = carom_tidy(number, fabsf(number));
    }
    return update(record, field, value, error);
}

bool carom_record_stretch(carom_record *record, vec3s stretch, carom_error *error) {
    for (const carom_field *field = NULL; (field = carom_next_field(record, field));) {
        if (!stretch_field(record, field, stretch, error)) return false;
    }
    return true;
}

/* False for a value that has no components. */
static bool split(const carom_value *value, vec3s *components) {
    switch (value->type) {
    case CAROM_VALUE_VECTOR:
        *components = value->vector;
        return true;
    case CAROM_VALUE_ROTATION:
        *components = carom_angles_of(value->rotation);
        return true;
    case CAROM_VALUE_LIMITS:
        *components = v3(value->limits.low, value->limits.high, 0);
        return true;
    default:
        return false;
    }
}

unsigned carom_value_differences(const carom_value *a, const carom_value *b) {
    if (carom_value_equal(a, b)) return 0;
    vec3s first;
    vec3s second;
    if (!split(a, &first) || !split(b, &second)) return CAROM_ALL_COMPONENTS;
    const float rounding = a->type == CAROM_VALUE_ROTATION ? 1e-5f : 0;
    unsigned differences = 0;
    for (int i = 0; i < 3; i++) {
        if (fabsf(first.raw[i] - second.raw[i]) > rounding) differences |= CAROM_BIT(i);
    }
    return differences;
}

carom_value carom_merge_value(carom_value old, carom_value given, unsigned components) {
    vec3s merged;
    vec3s typed;
    if (components == CAROM_ALL_COMPONENTS || !split(&old, &merged) || !split(&given, &typed)) return given;
    for (int i = 0; i < 3; i++) {
        if (components & CAROM_BIT(i)) merged.raw[i] = typed.raw[i];
    }
    if (given.type == CAROM_VALUE_VECTOR) given.vector = merged;
    if (given.type == CAROM_VALUE_ROTATION) given.rotation = carom_rotation_of(merged);
    if (given.type == CAROM_VALUE_LIMITS)
        given.limits = (carom_limits){.enabled = true, .low = merged.x, .high = merged.y};
    return given;
}
