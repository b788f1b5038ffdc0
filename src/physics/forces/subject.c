#include "physics/forces/subject.h"

#include "physics/shape/shape.h"
#include "physics/world.h"

uint32_t carom_subject_part_count(const carom_force_field *field, size_t index) {
    const carom_bulk *bulk = carom_subject_bulk(field, index);
    return bulk ? bulk->shape->part_count : 1;
}

carom_subject_part carom_subject_part_at(const carom_force_field *field, size_t index, uint32_t part) {
    const carom_bulk *bulk = carom_subject_bulk(field, index);
    if (!bulk) {
        return (carom_subject_part){
            .convex = {.kind = CAROM_CONVEX_SPHERE, .radius = field->radii[index]},
            .frame = frame_identity(),
        };
    }
    const carom_part *own = &bulk->shape->parts[part];
    const carom_frame shape = frame_at(quat_rotate(bulk->rotation, v3_negate(bulk->center)), bulk->rotation);
    return (carom_subject_part){own->convex, frame_compose(&shape, &own->frame), frame_to_world(&shape, own->center)};
}

float carom_subject_share_in(const carom_subject_part *part, vec3s center, carom_aabb region) {
    if (v3_is_zero(region.min) && v3_is_zero(region.max)) return 1;
    const carom_aabb bounds = carom_convex_bounds(&part->convex, &part->frame);
    const vec3s low = v3_max(bounds.min, v3_sub(region.min, center));
    const vec3s high = v3_min(bounds.max, v3_sub(region.max, center));
    float share = 1;
    for (int axis = 0; axis < 3; axis++) {
        if (high.raw[axis] <= low.raw[axis]) return 0;
        share *= (high.raw[axis] - low.raw[axis]) / (bounds.max.raw[axis] - bounds.min.raw[axis]);
    }
    return share;
}

bool carom_region_is_sound(carom_aabb region) {
    const vec3s size = v3_sub(region.max, region.min);
    return v3_finite(size) && size.x >= 0 && size.y >= 0 && size.z >= 0;
}

vec3s carom_subject_velocity(const carom_force_field *field, size_t index, vec3s arm) {
    const carom_bulk *bulk = carom_subject_bulk(field, index);
    return bulk ? v3_add(field->velocities[index], v3_cross(bulk->angular_velocity, arm)) : field->velocities[index];
}

static float turning_mobility(const carom_force_field *field, size_t index, vec3s arm, vec3s direction) {
    const carom_bulk *bulk = carom_subject_bulk(field, index);
    if (!bulk) return 0;
    const carom_dynamics *dynamics = &field->world->state.dynamics.items[field->bodies[index].slot];
    const vec3s lever = quat_unrotate(bulk->rotation, v3_cross(arm, direction));
    return dynamics->middle * v3_length2(lever) + dynamics->light_extra * square(v3_dot(dynamics->light_axis, lever)) +
           dynamics->heavy_extra * square(v3_dot(dynamics->heavy_axis, lever));
}

float carom_subject_mobility(const carom_force_field *field, size_t index, vec3s arm, vec3s direction) {
    if (index >= field->count || field->masses[index] == 0) return 0;
    return 1 / (field->masses[index] + field->entrained[index]) + turning_mobility(field, index, arm, direction);
}

float carom_subject_most_mobility(const carom_force_field *field, size_t index, vec3s arm) {
    return carom_subject_mobility(field, index, arm, v3(1, 0, 0)) + turning_mobility(field, index, arm, v3(0, 1, 0)) +
           turning_mobility(field, index, arm, v3(0, 0, 1));
}

vec3s carom_bulk_momentum(const carom_bulk *bulk, vec3s spin) {
    const carom_frame inertia = {.axes = bulk->inertia};
    return quat_rotate(bulk->rotation, frame_rotate(&inertia, quat_unrotate(bulk->rotation, spin)));
}

void carom_subject_push(const carom_force_field *field, size_t index, vec3s arm, vec3s force, carom_loads loads) {
    loads.forces[index] = v3_add(loads.forces[index], force);
    if (index < field->body_count) loads.torques[index] = v3_add(loads.torques[index], v3_cross(arm, force));
}

static bool is_fixed(const carom_anchor *anchor) {
    return anchor->body.generation == 0 && anchor->particle.generation == 0;
}

bool carom_find_hold(const carom_force_field *field, const carom_anchor *anchor, carom_hold *hold) {
    const size_t index = carom_force_field_find(field, anchor->body, anchor->particle);
    *hold = (carom_hold){.index = index, .center = anchor->point};
    if (index == field->count) return is_fixed(anchor);
    const carom_bulk *bulk = carom_subject_bulk(field, index);
    if (bulk) hold->arm = quat_rotate(bulk->rotation, v3_sub(anchor->point, bulk->center));
    hold->center = field->positions[index];
    hold->velocity = carom_subject_velocity(field, index, hold->arm);
    return true;
}

bool carom_anchor_position(const carom_world *world, const carom_anchor *anchor, vec3s *position) {
    if (carom_body_exists(world, anchor->body)) {
        *position = pose_to_world(carom_body_pose(world, anchor->body), anchor->point);
        return true;
    }
    if (carom_particle_exists(world, anchor->particle)) {
        *position = carom_particle_position(world, anchor->particle);
        return true;
    }
    *position = anchor->point;
    return is_fixed(anchor);
}
