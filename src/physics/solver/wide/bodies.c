/* Accelerating, moving and turning bodies between the sweeps over their constraints. */
#include "physics/solver/wide/ends.h"

enum { MOST_TUMBLE_DOUBLINGS = 5 };
static const float largest_tumble = 0.2f; /* rad */

typedef struct body_lanes {
    wide4 rotation;
    wide3 acceleration;
    wide linear_decay, angular_decay;
    wide middle, light_extra, heavy_extra; /* as in carom_dynamics */
    wide3 light_axis, heavy_axis;
    wide3 torque;
} body_lanes;

/* The rows of one bundle. The last bundle's spare lanes have rows of their own, past the members. */
typedef struct body_places {
    void *rows[LANES], *masses[LANES];
} body_places;

size_t AT_LEVEL(carom_body_bundle_size)(void) {
    return sizeof(body_lanes);
}

KERNEL wide3 read_row(const body_places *places, size_t offset) {
    return xyz(gather((const void *const *)places->rows, offset));
}

KERNEL void write_row(const body_places *places, size_t offset, wide3 value) {
    scatter(places->rows, offset, with_w(value, value.z));
}

KERNEL wide_symmetric inverse_inertia(const body_lanes *body) {
    wide_symmetric inertia = {.diagonal = {body->middle, body->middle, body->middle}, .products = zero3()};
    add_outer(&inertia, rotate(body->rotation, body->light_axis), body->light_extra);
    add_outer(&inertia, rotate(body->rotation, body->heavy_axis), body->heavy_extra);
    return inertia;
}

KERNEL void publish_orientation(const body_lanes *body, const body_places *places) {
    const wide_symmetric inertia = inverse_inertia(body);
    scatter(places->masses, offsetof(carom_mass_row, rotation), body->rotation);
    scatter(places->masses, offsetof(carom_mass_row, inertia_diagonal), with_w(inertia.diagonal, splat(0)));
    scatter(places->masses, offsetof(carom_mass_row, inertia_products), with_w(inertia.products, splat(0)));
}

KERNEL void load(const carom_solver *solver, body_lanes *body, const body_places *places, size_t first) {
    static const carom_dynamics no_dynamics;
    static const carom_motion no_motion = {.rotation = {{0, 0, 0, 1}}};
    const carom_state *now = solver->now;
    const void *dynamics[LANES];
    const void *motions[LANES];
    body->acceleration = body->torque = zero3();
    for (int lane = 0; lane < LANES; lane++) {
        dynamics[lane] = &no_dynamics;
        motions[lane] = &no_motion;
        if (first + (size_t)lane >= solver->member_count) continue;
        const uint32_t slot = solver->members[first + (size_t)lane];
        motions[lane] = &now->motions.items[slot];
        if (carom_is(now, slot, CAROM_DYNAMIC)) dynamics[lane] = &now->dynamics.items[slot];
        set_lane3(&body->acceleration, lane, carom_acceleration(now, solver->field_forces, slot));
        set_lane3(&body->torque, lane, carom_torque(now, solver->field_torques, slot));
    }

    const wide4 light = gather(dynamics, offsetof(carom_dynamics, light_axis));
    const wide4 heavy = gather(dynamics, offsetof(carom_dynamics, heavy_axis));
    const wide4 rest = gather(dynamics, offsetof(carom_dynamics, middle));
    const wide linear_loss = rest.z * solver->h;
    const wide angular_loss = rest.w * solver->h;
    body->light_axis = xyz(light);
    body->light_extra = light.w;
    body->heavy_axis = xyz(heavy);
    body->heavy_extra = heavy.w;
    body->middle = rest.x;
    body->linear_decay = 1 / (1 + linear_loss * (1 + 0.5f * linear_loss));
    body->angular_decay = 1 / (1 + angular_loss * (1 + 0.5f * angular_loss));
    body->rotation = gather(motions, offsetof(carom_motion, rotation));

    /* The spin ends the record, so its four floats start one early. */
    const wide4 spin = gather(motions, offsetof(carom_motion, spin) - sizeof(float));
    const wide3 velocity = xyz(gather(motions, offsetof(carom_motion, velocity)));
    write_row(places, offsetof(carom_body_row, velocity), velocity);
    write_row(places, offsetof(carom_body_row, spin), (wide3){spin.y, spin.z, spin.w});
    write_row(places, offsetof(carom_body_row, shift), zero3());
    write_row(places, offsetof(carom_body_row, turn), zero3());

    /* A body that is not moving along its acceleration is resting on something, and will not be falling away from
     * whatever bounces on it. */
    const wide3 pull = body->acceleration;
    const wide_mask held = magnitude(dot(velocity, pull)) < 0.5f * solver->h * dot(pull, pull);
    scatter(places->masses, offsetof(carom_mass_row, acceleration), with_w(pick3(held, zero3(), pull), rest.y));
    publish_orientation(body, places);
}

KERNEL void accelerate(const carom_solver *solver, const body_lanes *body, const body_places *places) {
    const wide h = splat(solver->h);
    const wide3 velocity = add_scaled(read_row(places, offsetof(carom_body_row, velocity)), body->acceleration, h);
    write_row(places, offsetof(carom_body_row, velocity), scale(velocity, body->linear_decay));

    const wide_mask affected = nonzero(body->torque) | (body->angular_decay < 1);
    if (!any(affected)) return;
    const wide_symmetric inertia = inverse_inertia(body);
    const wide3 before = read_row(places, offsetof(carom_body_row, spin));
    const wide3 after = scale(add_scaled(before, transform(&inertia, body->torque), h), body->angular_decay);
    write_row(places, offsetof(carom_body_row, spin), pick3(affected, after, before));
}

/* Turns a body about one of its own axes, at the rate that `extra` inverse inertia adds. */
KERNEL void turn_about(wide3 axis, wide extra, wide h, wide4 *rotation, wide3 *momentum) {
    if (!any(extra != 0)) return;
    const wide4 turn = rotation_by(scale(axis, extra * dot(axis, *momentum) * h));
    *rotation = compose(*rotation, turn);
    *momentum = unrotate(turn, *momentum);
}

/* Both in the body's own axes. A rod has so little momentum about its length that any rounding left over from the
 * spin about it would swamp that, so this part is taken out twice. */
KERNEL wide3 momentum_of(const body_lanes *body, wide3 spin) {
    const wide light_spin = dot(body->light_axis, spin);
    const wide heavy_spin = dot(body->heavy_axis, spin);
    wide3 rest = sub_scaled(sub_scaled(spin, body->light_axis, light_spin), body->heavy_axis, heavy_spin);
    rest = sub_scaled(rest, body->light_axis, dot(body->light_axis, rest));

    wide3 momentum = scale(rest, inverse(body->middle));
    momentum = add_scaled(momentum, body->light_axis, light_spin * inverse(body->middle + body->light_extra));
    return add_scaled(momentum, body->heavy_axis, heavy_spin * inverse(body->middle + body->heavy_extra));
}

/* Free rotation, split into turns that each keep the angular momentum exactly, so that a tumbling body neither
 * gains nor loses energy over time (Dullweber, Leimkuhler and McLachlan, 1997). It is exact for a symmetric top. */
KERNEL void tumble(const body_lanes *body, wide h, wide4 *rotation, wide3 *spin) {
    wide3 momentum = momentum_of(body, unrotate(*rotation, *spin));

    /* The error in energy grows with the square of the angle, so a fast spin is taken in several pieces. */
    const wide angle = length(*spin) * h;
    wide pieces = splat(1);
    for (int doubling = 0; doubling < MOST_TUMBLE_DOUBLINGS; doubling++) {
        pieces = pick(angle > largest_tumble * pieces, 2 * pieces, pieces);
    }
    const wide piece = h / pieces;
    for (int done = 0; any(pieces > (float)done); done++) {
        wide4 turned = *rotation;
        wide3 seen = momentum;
        turn_about(body->heavy_axis, body->heavy_extra, 0.5f * piece, &turned, &seen);
        turn_about(body->light_axis, body->light_extra, piece, &turned, &seen);
        turn_about(body->heavy_axis, body->heavy_extra, 0.5f * piece, &turned, &seen);
        *rotation = pick4(pieces > (float)done, turned, *rotation);
        momentum = pick3(pieces > (float)done, seen, momentum);
    }
    *rotation = renormalize(compose(*rotation, rotation_by(scale(momentum, body->middle * h))));

    wide3 new_spin = scale(momentum, body->middle);
    new_spin = add_scaled(new_spin, body->light_axis, body->light_extra * dot(body->light_axis, momentum));
    new_spin = add_scaled(new_spin, body->heavy_axis, body->heavy_extra * dot(body->heavy_axis, momentum));
    *spin = rotate(*rotation, new_spin);
}

KERNEL void move(const carom_solver *solver, body_lanes *body, const body_places *places) {
    const wide h = splat(solver->h);
    for (int lane = 0; lane < LANES; lane++) {
        carom_body_row *row = places->rows[lane];
        *(quad *)row->shift += *(quad *)row->velocity * solver->h;
        *(quad *)row->turn += *(quad *)row->spin * solver->h;
    }

    const wide3 spin = read_row(places, offsetof(carom_body_row, spin));
    const wide_mask spinning = nonzero(spin);
    wide4 rotation = renormalize(compose(rotation_by(scale(spin, h)), body->rotation));
    const wide_mask tumbling = spinning & ((body->light_extra != 0) | (body->heavy_extra != 0));
    if (any(tumbling)) {
        wide4 tumbled = body->rotation;
        wide3 new_spin = spin;
        tumble(body, h, &tumbled, &new_spin);
        rotation = pick4(tumbling, tumbled, rotation);
        write_row(places, offsetof(carom_body_row, spin), pick3(tumbling, new_spin, spin));
    }
    const wide4 before = body->rotation;
    body->rotation = pick4(spinning, rotation, before);
    if (!solver->follows_turning) return;

    publish_orientation(body, places);
    const wide3 swing = cross(rotate(before, body->light_axis), rotate(body->rotation, body->light_axis));
    const wide inverse_mass = gather((const void *const *)places->masses, offsetof(carom_mass_row, swing)).w;
    const wide_mask slender = body->light_extra > CAROM_SLENDER * body->middle;
    scatter(places->masses, offsetof(carom_mass_row, swing), with_w(pick3(slender, swing, zero3()), inverse_mass));
}

static vec3s vector_in(const float row[4]) {
    return v3(row[0], row[1], row[2]);
}

KERNEL void store(const carom_solver *solver, const body_lanes *body, const body_places *places, size_t first) {
    for (int lane = 0; lane < LANES && first + (size_t)lane < solver->member_count; lane++) {
        const uint32_t slot = solver->members[first + (size_t)lane];
        /* A kinematic body has a row for each of its constraints, and is moved elsewhere. */
        if (!carom_is(solver->now, slot, CAROM_DYNAMIC)) continue;
        const carom_body_row *row = places->rows[lane];
        const wide4 *q = &body->rotation;
        carom_motion motion = solver->now->motions.items[slot];
        carom_shift(&motion, vector_in(row->shift));
        motion.rotation = (versors){{q->x[lane], q->y[lane], q->z[lane], q->w[lane]}};
        motion.velocity = vector_in(row->velocity);
        motion.spin = vector_in(row->spin);
        solver->next_motions[slot] = motion;
    }
}

void AT_LEVEL(carom_sweep_bodies)(const carom_solver *solver, carom_body_pass pass, size_t begin, size_t end) {
    for (size_t bundle = begin; bundle < end; bundle++) {
        body_lanes *body = (body_lanes *)solver->body_lanes + bundle;
        const size_t first = bundle * LANES;
        body_places places;
        for (size_t lane = 0; lane < LANES; lane++) {
            places.rows[lane] = &solver->rows[first + lane + 1];
            places.masses[lane] = &solver->masses[first + lane + 1];
        }
        switch (pass) {
        case CAROM_BODIES_LOAD:
            load(solver, body, &places, first);
            break;
        case CAROM_BODIES_ACCELERATE:
            accelerate(solver, body, &places);
            break;
        case CAROM_BODIES_MOVE:
            move(solver, body, &places);
            break;
        case CAROM_BODIES_STORE:
            store(solver, body, &places, first);
            break;
        }
    }
}
