/* Accelerating, moving and turning bodies between the sweeps over their constraints. */
#include "physics/solver/wide/ends.h"

enum { MOST_TUMBLE_DOUBLINGS = 5 };
static const float largest_tumble = 0.2f; /* rad */

typedef struct body_lanes {
    wide4 rotation;
    wide3 acceleration;
    wide inverse_mass, linear_decay, angular_decay;
    wide middle, light_extra, heavy_extra; /* as in carom_dynamics */
    wide3 light_axis, heavy_axis;
    wide3 light, heavy; /* the same two in world axes */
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
    add_outer(&inertia, body->light, body->light_extra);
    add_outer(&inertia, body->heavy, body->heavy_extra);
    return inertia;
}

KERNEL void orient(body_lanes *body, wide4 rotation) {
    body->rotation = rotation;
    body->light = rotate(rotation, body->light_axis);
    body->heavy = rotate(rotation, body->heavy_axis);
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
    body->inverse_mass = rest.y;
    body->linear_decay = 1 / (1 + linear_loss * (1 + 0.5f * linear_loss));
    body->angular_decay = 1 / (1 + angular_loss * (1 + 0.5f * angular_loss));
    orient(body, gather(motions, offsetof(carom_motion, rotation)));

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

KERNEL void turn_evenly(body_lanes *body, wide h, wide3 spin, wide_mask spinning) {
    const wide4 turned = renormalize(compose(rotation_by(scale(spin, h)), body->rotation));
    orient(body, pick4(spinning, turned, body->rotation));
}

/* A body in the frame of the principal axes that it had as the substep began: light, heavy, and the third. */
typedef struct top {
    wide4 turned;
    wide3 momentum; /* in its own axes, wherever they have turned to */
} top;

/* The sine and cosine of half an angle, as a quaternion has them. */
typedef struct half_turn {
    wide sine, cosine;
} half_turn;

KERNEL half_turn half_turn_by(wide angle) {
    const wide tangent = angle * quarter_tangent_ratio(angle * angle);
    const wide share = 1 / (1 + tangent * tangent);
    return (half_turn){2 * tangent * share, (1 - tangent * tangent) * share};
}

KERNEL void turn_pair(wide *first, wide *second, wide sine, wide cosine) {
    const wide turned = *first * cosine + *second * sine;
    *second = *second * cosine - *first * sine;
    *first = turned;
}

/* Both turn a body about one of its own axes, by `rate` radians for each unit of its momentum about that axis. */
KERNEL void turn_about_light(top *body, wide rate) {
    const half_turn t = half_turn_by(rate * body->momentum.x);
    turn_pair(&body->turned.x, &body->turned.w, t.sine, t.cosine);
    turn_pair(&body->turned.y, &body->turned.z, t.sine, t.cosine);
    turn_pair(&body->momentum.y, &body->momentum.z, 2 * t.sine * t.cosine, 1 - 2 * t.sine * t.sine);
}

KERNEL void turn_about_heavy(top *body, wide rate) {
    if (!any(rate != 0)) return;
    const half_turn t = half_turn_by(rate * body->momentum.y);
    turn_pair(&body->turned.y, &body->turned.w, t.sine, t.cosine);
    turn_pair(&body->turned.z, &body->turned.x, t.sine, t.cosine);
    turn_pair(&body->momentum.z, &body->momentum.x, 2 * t.sine * t.cosine, 1 - 2 * t.sine * t.sine);
}

/* The turns that the extra inverse inertia adds. Their error in energy grows with the square of the angle, so a fast
 * spin is taken in several pieces. */
KERNEL top precess(const body_lanes *body, wide3 momentum, wide angle2, wide h) {
    wide pieces = splat(1);
    for (int doubling = 0; doubling < MOST_TUMBLE_DOUBLINGS; doubling++) {
        const wide_mask coarse = angle2 > square(largest_tumble) * pieces * pieces;
        if (!any(coarse)) break;
        pieces = pick(coarse, 2 * pieces, pieces);
        h = pick(coarse, 0.5f * h, h);
    }
    top result = {with_w(zero3(), splat(1)), momentum};
    for (int done = 0; any(pieces > (float)done); done++) {
        const wide piece = only(pieces > (float)done, h);
        turn_about_heavy(&result, 0.5f * piece * body->heavy_extra);
        turn_about_light(&result, piece * body->light_extra);
        turn_about_heavy(&result, 0.5f * piece * body->heavy_extra);
    }

    /* An empty turn, made for another lane's sake, may have changed the sign of a zero. Adding zero clears it. */
    return (top){with_w(add(xyz(result.turned), zero3()), result.turned.w), add(result.momentum, zero3())};
}

/* The part of the spin that the extra inverse inertia gives. The rest is along the momentum, and does not change. */
KERNEL wide3 extra_spin(const body_lanes *body, wide3 momentum) {
    return add_scaled(scale(body->light, body->light_extra * momentum.x), body->heavy, body->heavy_extra * momentum.y);
}

/* Free rotation, split into turns that each keep the angular momentum exactly, so that a tumbling body neither
 * gains nor loses energy over time (Dullweber, Leimkuhler and McLachlan, 1997). It is exact for a symmetric top.
 * Returns the new spin. Lanes that are not `tumbling` get the same bits as from turn_evenly(). */
KERNEL wide3 tumble(body_lanes *body, wide h, wide3 spin, wide_mask tumbling) {
    const wide3 third = cross(body->light, body->heavy);
    const wide3 momentum = {dot(body->light, spin) * inverse(body->middle + body->light_extra),
                            dot(body->heavy, spin) * inverse(body->middle + body->heavy_extra),
                            dot(third, spin) * inverse(body->middle)};
    const wide3 steady = pick3(tumbling, sub(spin, extra_spin(body, momentum)), spin);
    const top after = precess(body, momentum, only(tumbling, dot(spin, spin) * h * h), h);

    const wide4 t = after.turned;
    const wide3 axis = add_scaled(add_scaled(scale(body->light, t.x), body->heavy, t.y), third, t.z);
    body->rotation = pick4(tumbling, compose(with_w(axis, t.w), body->rotation), body->rotation);
    turn_evenly(body, h, steady, tumbling | nonzero(spin));
    return pick3(tumbling, add(steady, extra_spin(body, after.momentum)), spin);
}

KERNEL void move(const carom_solver *solver, body_lanes *body, const body_places *places) {
    const wide h = splat(solver->h);
    const wide3 spin = read_row(places, offsetof(carom_body_row, spin));
    for (int lane = 0; lane < LANES; lane++) {
        carom_body_row *row = places->rows[lane];
        *(quad *)row->shift += *(quad *)row->velocity * solver->h;
        *(quad *)row->turn += *(quad *)row->spin * solver->h;
    }

    const wide3 light_before = body->light;
    const wide_mask tumbling = nonzero(spin) & ((body->light_extra != 0) | (body->heavy_extra != 0));
    if (any(tumbling)) {
        write_row(places, offsetof(carom_body_row, spin), tumble(body, h, spin, tumbling));
    } else {
        turn_evenly(body, h, spin, nonzero(spin));
    }
    if (!solver->follows_turning) return;

    publish_orientation(body, places);
    const wide_mask slender = body->light_extra > CAROM_SLENDER * body->middle;
    const wide3 swing = pick3(slender, cross(light_before, body->light), zero3());
    scatter(places->masses, offsetof(carom_mass_row, swing), with_w(swing, body->inverse_mass));
}

KERNEL void store(const carom_solver *solver, const body_lanes *body, const body_places *places, size_t first) {
    for (int lane = 0; lane < LANES && first + (size_t)lane < solver->member_count; lane++) {
        const uint32_t slot = solver->members[first + (size_t)lane];
        /* A kinematic body has a row for each of its constraints, and is moved elsewhere. */
        if (!carom_is(solver->now, slot, CAROM_DYNAMIC)) continue;
        const carom_body_row *row = places->rows[lane];
        const wide4 *q = &body->rotation;
        carom_motion motion = solver->now->motions.items[slot];
        carom_shift(&motion, carom_row_vector(row->shift));
        motion.rotation = (versors){{q->x[lane], q->y[lane], q->z[lane], q->w[lane]}};
        motion.velocity = carom_row_vector(row->velocity);
        motion.spin = carom_row_vector(row->spin);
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
