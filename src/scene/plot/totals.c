/* The energy and the momentum of a whole world. */
#include <carom/plot.h>

#include "geometry/vector.h"

/* In double, since a total's changes are small beside its thousands of terms. */
typedef struct sums {
    vec3s gravity;
    double kinetic, potential, elastic, momentum[3], angular_momentum[3];
} sums;

static void add_mass(sums *sum, float mass, vec3s center, vec3s velocity, vec3s own_angular_momentum) {
    const vec3s momentum = v3_scale(velocity, mass);
    const vec3s angular_momentum = v3_add(own_angular_momentum, v3_cross(center, momentum));
    sum->kinetic += (double)v3_dot(momentum, velocity) / 2;
    sum->potential -= (double)(mass * v3_dot(sum->gravity, center));
    for (int axis = 0; axis < 3; axis++) {
        sum->momentum[axis] += (double)momentum.raw[axis];
        sum->angular_momentum[axis] += (double)angular_momentum.raw[axis];
    }
}

static void add_bodies(sums *sum, const carom_world *world) {
    carom_body_info body;
    for (carom_body at = carom_body_next(world, (carom_body){0}); carom_body_get(world, at, &body, NULL);
         at = carom_body_next(world, at)) {
        if (body.type != CAROM_BODY_DYNAMIC) continue;
        const vec3s spin_momentum = body.asleep ? v3_zero() : carom_body_angular_momentum(world, at);
        add_mass(sum, body.mass.mass, body.center, body.velocity, spin_momentum);
        sum->kinetic += (double)v3_dot(spin_momentum, body.angular_velocity) / 2;
    }
}

static void add_particles(sums *sum, const carom_world *world) {
    carom_particle_info info;
    for (carom_particle at = carom_particle_next(world, (carom_particle){0});
         carom_particle_get(world, at, &info, NULL); at = carom_particle_next(world, at)) {
        if (!info.desc.pinned) add_mass(sum, info.desc.mass, info.desc.position, info.desc.velocity, v3_zero());
    }
}

static void add_spring(sums *sum, float stiffness, float stretch) {
    sum->elastic += (double)(stiffness * square(stretch)) / 2;
}

static void add_spring_joints(sums *sum, const carom_world *world) {
    carom_joint_info joint;
    for (carom_joint at = carom_joint_next(world, (carom_joint){0}); carom_joint_get(world, at, &joint, NULL);
         at = carom_joint_next(world, at)) {
        if (joint.type != CAROM_JOINT_SPRING || joint.broken) continue;
        add_spring(sum, joint.stiffness, v3_length(v3_sub(joint.anchor_b, joint.anchor_a)) - joint.length);
    }
}

static void add_spring_forces(sums *sum, const carom_world *world) {
    for (carom_force at = carom_force_next(world, (carom_force){0}); at.generation != 0;
         at = carom_force_next(world, at)) {
        if (carom_force_type_of(world, at) != &carom_force_spring) continue;
        const carom_spring *spring = carom_force_parameters(world, at);
        vec3s a, b;
        if (carom_anchor_position(world, &spring->a, &a) && carom_anchor_position(world, &spring->b, &b)) {
            add_spring(sum, spring->stiffness, v3_length(v3_sub(b, a)) - spring->length);
        }
    }
}

static float stretch_of(const carom_stick_info *stick) {
    /* A muscle's rest length keeps changing, but its force tells how far it is from that. */
    if (stick->desc.muscle.amplitude != 0) return stick->force * stick->desc.compliance;
    const float stretch = v3_length(v3_sub(stick->ends[1], stick->ends[0])) - stick->desc.length;
    if (stick->desc.limit == CAROM_STICK_MIN) return min_of(stretch, 0);
    return stick->desc.limit == CAROM_STICK_MAX ? max_of(stretch, 0) : stretch;
}

static void add_sticks(sums *sum, const carom_world *world) {
    carom_stick_info stick;
    for (carom_stick at = carom_stick_next(world, (carom_stick){0}); carom_stick_get(world, at, &stick, NULL);
         at = carom_stick_next(world, at)) {
        if (stick.desc.compliance > 0 && !stick.desc.broken)
            add_spring(sum, 1 / stick.desc.compliance, stretch_of(&stick));
    }
}

static vec3s rounded(const double *vector) {
    return v3((float)vector[0], (float)vector[1], (float)vector[2]);
}

carom_totals carom_world_totals(const carom_world *world) {
    sums sum = {.gravity = carom_world_settings(world).gravity};
    add_bodies(&sum, world);
    add_particles(&sum, world);
    add_spring_joints(&sum, world);
    add_spring_forces(&sum, world);
    add_sticks(&sum, world);
    return (carom_totals){
        .kinetic_energy = (float)sum.kinetic,
        .potential_energy = (float)sum.potential,
        .elastic_energy = (float)sum.elastic,
        .total_energy = (float)(sum.kinetic + sum.potential + sum.elastic),
        .momentum = rounded(sum.momentum),
        .angular_momentum = rounded(sum.angular_momentum),
    };
}
