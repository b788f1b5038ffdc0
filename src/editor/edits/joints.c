#include "editor/edits/joints.h"

#include "geometry/vector.h"

static bool has(const carom_record *joint, const char *field) {
    return carom_record_get(joint, field).type != CAROM_VALUE_NONE;
}

static bool supply(carom_record *joint, const char *field, vec3s vector, carom_error *error) {
    return has(joint, field) || carom_record_set(joint, field, CAROM_VALUE(VECTOR, .vector = vector), error);
}

static vec3s position_of_end(const carom_design *design, const carom_record *joint, const char *end) {
    const carom_record *body = carom_design_record(design, carom_record_get(joint, end).link.id);
    return body ? carom_place_at(body, 0).position : v3_zero();
}

/* A hinge lets its bodies swing up and down. Any other axis runs from one to the other. */
bool carom_furnish_joint(const carom_design *design, carom_record *joint, const vec3s *anchor, carom_error *error) {
    if (has(joint, "frames.position")) return true;
    const vec3s a = position_of_end(design, joint, "a");
    const vec3s b = position_of_end(design, joint, "b");
    if (carom_field_named(joint, "anchor_b")) {
        return supply(joint, "anchor", a, error) && supply(joint, "anchor_b", b, error);
    }
    if (!supply(joint, "anchor", anchor ? *anchor : v3_scale(v3_add(a, b), 0.5f), error)) return false;
    const vec3s along = v3_unit_or(v3_sub(b, a), v3(1, 0, 0));
    const vec3s level = fabsf(along.z) > fabsf(along.x) ? v3(1, 0, 0) : v3(0, 0, 1);
    if (carom_record_variant(joint) == CAROM_JOINT_HINGE) return supply(joint, "axis", level, error);
    const bool directed =
        carom_record_variant(joint) == CAROM_JOINT_SLIDER || has(joint, "limits") || has(joint, "twist");
    return !directed || supply(joint, "axis", along, error);
}
