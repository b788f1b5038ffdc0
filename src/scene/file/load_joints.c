#include "geometry/vector.h"
#include "scene/file/load.h"

static bool find_body(const carom_loader *loader, const carom_node *joint, const char *key, carom_body *body) {
    const carom_node name = carom_node_member(joint, key);
    size_t index;
    if (!carom_find_named(&name, &loader->body_by_name, "bodies", &index)) return false;
    *body = loader->bodies.items[index];
    return true;
}

/* Checks one of the vectors that place a joint, and zeroes it if it was left out. */
static bool check_placing(const carom_node *joint, const char *key, bool needed, bool has_frames, vec3s *vector) {
    const carom_node member = carom_node_member(joint, key);
    if (member.value) return !has_frames || carom_node_fail(&member, "cannot be given together with \"frames\"");
    *vector = v3_zero();
    return has_frames || !needed || carom_node_fail_expecting(&member, "a list of 3 numbers, in world coordinates");
}

static bool check_placement(const carom_node *node, carom_joint_desc *desc) {
    const bool has_frames = desc->frames != NULL;
    const bool two_ended = desc->type == CAROM_JOINT_DISTANCE || desc->type == CAROM_JOINT_SPRING;
    const bool limited_ball = desc->type == CAROM_JOINT_BALL && (desc->limits.enabled || desc->twist.enabled);
    const bool has_axis = desc->type == CAROM_JOINT_HINGE || desc->type == CAROM_JOINT_SLIDER || limited_ball;
    if (v3_is_zero(desc->axis)) {
        const carom_node axis = carom_node_member(node, "axis");
        return carom_node_fail(&axis, "is zero; it must point in some direction");
    }
    return check_placing(node, "anchor", true, has_frames, &desc->anchor) &&
           check_placing(node, "anchor_b", two_ended, has_frames, &desc->anchor_b) &&
           check_placing(node, "axis", has_axis, has_frames, &desc->axis);
}

static bool load_joint(const carom_node *node, void *user) {
    const carom_loader *loader = user;
    carom_joint_record record;
    if (!carom_read_record(node, &carom_joint_schema, &record)) return false;
    carom_joint_desc *desc = &record.desc;
    if (carom_is_set(record.length)) desc->length = &record.length;
    if (carom_is_set(record.frames.position)) desc->frames = &record.frames;
    if (!find_body(loader, node, "a", &desc->a) || !find_body(loader, node, "b", &desc->b)) return false;
    if (!check_placement(node, desc)) return false;
    return carom_joint_create(loader->scene->world, desc, node->error).generation != 0 || carom_node_blame(node);
}

bool carom_load_joints(carom_loader *loader, const carom_node *joints) {
    return carom_node_each(joints, load_joint, loader);
}
