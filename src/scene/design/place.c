/* Moving a record of any kind, by the roles of its fields. */
#include "geometry/vector.h"
#include "scene/design/record.h"

typedef struct motion {
    vec3s offset, velocity;
    versors turn;
    float scale;
} motion;

static vec3s moved_vector(const motion *by, carom_role role, vec3s vector) {
    switch (role) {
    case CAROM_ROLE_POSITION:
        return v3_add(by->offset, quat_rotate(by->turn, v3_scale(vector, by->scale)));
    case CAROM_ROLE_VELOCITY:
        return v3_add(by->velocity, quat_rotate(by->turn, vector));
    case CAROM_ROLE_DIRECTION:
    case CAROM_ROLE_AXIS:
        return quat_rotate(by->turn, vector);
    case CAROM_ROLE_LENGTH:
    case CAROM_ROLE_SCALE:
        return v3_scale(vector, by->scale);
    default:
        return vector;
    }
}

static float moved_number(const motion *by, carom_role role, float number) {
    if (role == CAROM_ROLE_HEIGHT) return by->offset.y + number * by->scale;
    return role == CAROM_ROLE_LENGTH || role == CAROM_ROLE_SCALE ? number * by->scale : number;
}

static bool move_field(carom_record *record, const carom_field *field, const motion *by, carom_error *error) {
    carom_value value = carom_record_value(record, field);
    if (value.type == CAROM_VALUE_POINTS) {
        vec3s *points = (vec3s *)value.list.items;
        for (size_t i = 0; i < value.list.count; i++) {
            points[i] = moved_vector(by, field->role, points[i]);
        }
        return true;
    }
    if (value.type == CAROM_VALUE_NUMBER) value.number = moved_number(by, field->role, value.number);
    if (value.type == CAROM_VALUE_VECTOR) value.vector = moved_vector(by, field->role, value.vector);
    if (field->role == CAROM_ROLE_ROTATION) value.rotation = quat_mul(by->turn, value.rotation);
    return carom_field_check(field, &value, error) && carom_record_put(record, field, value, error);
}

bool carom_record_place(carom_record *record, const carom_structure_desc *placement, carom_error *error) {
    const motion by = {
        .offset = placement->pose.position,
        .velocity = carom_record_get(record, "pinned").flag ? v3_zero() : placement->velocity,
        .turn = quat_unit(placement->pose.rotation),
        .scale = placement->scale != 0 ? placement->scale : 1,
    };
    const carom_kind_info *info = carom_kind_describe(record->kind);
    for (size_t i = 0; i < info->field_count; i++) {
        const carom_field *field = &info->fields[i];
        if (field->role == CAROM_ROLE_NONE || field->reading || !carom_field_applies(field, record->variant)) continue;
        if (!move_field(record, field, &by, error)) return false;
    }
    return true;
}
