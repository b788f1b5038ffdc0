/* The energy and the momentum of a whole world. */
#include <carom/plot.h>

#include "base/memory.h"
#include "geometry/vector.h"

static const float NEAREST = 1e-6f; /* m; the inverse-square forces vanish within it */

typedef struct point {
    vec3s position;
    float mass, charge; /* the mass is zero if forces do not move it */
} point;

/* In double, since a total's changes are small beside its thousands of terms. */
typedef struct sums {
    vec3s gravity;
    double kinetic, potential, elastic, momentum[3], angular_momentum[3];

    /* Listed only for inverse-square forces. */
    bool wants_points;
    carom_heap heap;
    CAROM_ARRAY(point) points;
} sums;

static void note_point(sums *sum, point noted) {
    if (sum->wants_points && !carom_add_item(&sum->heap, &sum->points, noted)) sum->potential = NAN;
}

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
        const bool moves = body.type == CAROM_BODY_DYNAMIC;
        note_point(sum, (point){body.center, moves ? body.mass.mass : 0, body.charge});
        if (!moves) continue;
        const vec3s spin_momentum = body.asleep ? v3_zero() : carom_body_angular_momentum(world, at);
        add_mass(sum, body.mass.mass, body.center, body.velocity, spin_momentum);
        sum->kinetic += (double)v3_dot(spin_momentum, body.angular_velocity) / 2;
    }
}

static void add_particles(sums *sum, const carom_world *world) {
    carom_particle_info info;
    for (carom_particle at = carom_particle_next(world, (carom_particle){0});
         carom_particle_get(world, at, &info, NULL); at = carom_particle_next(world, at)) {
        note_point(sum, (point){info.desc.position, info.desc.pinned ? 0 : info.desc.mass, info.desc.charge});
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
        add_spring(sum, joint.stiffness, v3_length(v3_sub(joint.anchor_b, joint.anchor)) - joint.length);
    }
}

static void add_spring_force(sums *sum, const carom_world *world, const carom_spring *spring) {
    vec3s a, b;
    if (carom_anchor_position(world, &spring->a, &a) && carom_anchor_position(world, &spring->b, &b)) {
        add_spring(sum, spring->stiffness, v3_length(v3_sub(b, a)) - spring->length);
    }
}

static float nearness(vec3s a, vec3s b) {
    return 1 / max_of(v3_length(v3_sub(b, a)), NEAREST);
}

static void add_attractor(sums *sum, const carom_attractor *attractor) {
    for (size_t i = 0; i < sum->points.count; i++) {
        const point *drawn = &sum->points.items[i];
        sum->potential -= (double)(attractor->strength * drawn->mass * nearness(drawn->position, attractor->position));
    }
}

static void add_magnetic(sums *sum, const carom_magnetic *magnetic) {
    for (size_t i = 0; i < sum->points.count; i++) {
        const point *a = &sum->points.items[i];
        for (size_t k = 0; a->charge != 0 && k < i; k++) {
            const point *b = &sum->points.items[k];
            if (b->charge == 0 || a->mass + b->mass == 0) continue;
            sum->potential += (double)(magnetic->strength * a->charge * b->charge * nearness(a->position, b->position));
        }
    }
}

/* Before the masses are added. */
static void survey_forces(sums *sum, const carom_world *world) {
    for (carom_force at = {0}; (at = carom_force_next(world, at)).generation != 0;) {
        const carom_force_type *type = carom_force_type_of(world, at);
        sum->wants_points |= type == &carom_force_attractor || type == &carom_force_magnetic;
        if (type != &carom_force_gravity) continue;
        const carom_gravity *gravity = carom_force_parameters(world, at);
        sum->gravity = v3_add(sum->gravity, gravity->acceleration);
    }
}

static void add_forces(sums *sum, const carom_world *world) {
    for (carom_force at = {0}; (at = carom_force_next(world, at)).generation != 0;) {
        const carom_force_type *type = carom_force_type_of(world, at);
        if (type == &carom_force_spring) add_spring_force(sum, world, carom_force_parameters(world, at));
        if (type == &carom_force_attractor) add_attractor(sum, carom_force_parameters(world, at));
        if (type == &carom_force_magnetic) add_magnetic(sum, carom_force_parameters(world, at));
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
        if (stick.desc.compliance > 0 && !stick.desc.broken) {
            add_spring(sum, 1 / stick.desc.compliance, stretch_of(&stick));
        }
    }
}

static vec3s rounded(const double *vector) {
    return v3((float)vector[0], (float)vector[1], (float)vector[2]);
}

carom_totals carom_world_totals(const carom_world *world) {
    sums sum = {.gravity = carom_world_settings(world).gravity};
    survey_forces(&sum, world);
    add_bodies(&sum, world);
    add_particles(&sum, world);
    add_spring_joints(&sum, world);
    add_forces(&sum, world);
    add_sticks(&sum, world);
    carom_free(&sum.heap, &sum.points);
    return (carom_totals){
        .kinetic_energy = (float)sum.kinetic,
        .potential_energy = (float)sum.potential,
        .elastic_energy = (float)sum.elastic,
        .total_energy = (float)(sum.kinetic + sum.potential + sum.elastic),
        .momentum = rounded(sum.momentum),
        .angular_momentum = rounded(sum.angular_momentum),
    };
}
