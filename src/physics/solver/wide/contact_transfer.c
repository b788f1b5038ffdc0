/* From manifolds to lanes at the start of a step, and back at its end. */
#include "physics/solver/wide/contact_lanes.h"

/* A point that a manifold lacks is too far away ever to push. */
#define NO_GAP 1e12f

/* Friction acts at the corners of a patch in the solver, but all over it in fact, and so with less leverage: 0.54 of
 * the corners' for a square, 0.5 for a line. */
static const float spread_of_pressure = 0.54f;

typedef struct point_lanes {
    wide3 anchor_a, anchor_b;
} point_lanes;

size_t AT_LEVEL(carom_contact_bundle_size)(carom_link_kind kind) {
    const size_t size = sizeof(contact_lanes) + (size_t)points_in(kind) * sizeof(point_row);
    if (kind == CAROM_LINK_ONE_POINT) return size;
    return size + (kind == CAROM_LINK_ROLLING ? sizeof(turn_rows) : offsetof(turn_rows, rolls));
}

KERNEL point_lanes prepare_point(const carom_solver *solver, contact_lanes *c, int index,
                                 const void *const manifolds[LANES], const end_mass masses[2]) {
    static const carom_manifold_point no_point = {.gap = NO_GAP};
    const void *places[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        const carom_manifold *manifold = manifolds[lane];
        places[lane] = (uint32_t)index < manifold->count ? &manifold->points[index] : &no_point;
    }
    const wide4 on_a = gather(places, offsetof(carom_manifold_point, anchor_a));
    const wide4 on_b = gather(places, offsetof(carom_manifold_point, anchor_b));

    point_row *point = &c->points[index];
    point->levers = levers_of(cross(xyz(on_a), c->normal), cross(xyz(on_b), c->normal), &masses[0], &masses[1]);
    const wide mobility = masses[0].inverse_mass + masses[1].inverse_mass + coupling(&point->levers, &point->levers);
    point->mass = only(on_a.w < NO_GAP, inverse(mobility));
    point->impulse = on_b.w * solver->h;
    point->gap =
        working_gap(solver, &c->ends, (normal_row){.mass = point->mass, .impulse = point->impulse, .gap = on_a.w});
    return (point_lanes){xyz(on_a), xyz(on_b)};
}

/* Where the points bore their load last time. Those that are about as deep as the deepest count a little too, which
 * settles the matter for a new contact. */
KERNEL point_lanes find_center(contact_lanes *c, const point_lanes *points, int count, wide_mask a_is_fixed) {
    wide deepest = c->points[0].gap;
    wide load = c->points[0].impulse;
    for (int i = 1; i < count; i++) {
        deepest = lesser(deepest, c->points[i].gap);
        load += c->points[i].impulse;
    }
    const wide span = length(sub(points[1].anchor_b, points[0].anchor_b));

    point_lanes center = {zero3(), zero3()};
    wide total = splat(0);
    for (int i = 0; i < count; i++) {
        const wide rise = lesser((c->points[i].gap - deepest) / (0.005f * span + 1e-9f), splat(1e6f));
        const wide weight =
            only(c->points[i].mass > 0, c->points[i].impulse * inverse(load) + 0.1f / (1 + rise * rise));
        center.anchor_a = add_scaled(center.anchor_a, points[i].anchor_a, weight);
        center.anchor_b = add_scaled(center.anchor_b, points[i].anchor_b, weight);
        total += weight;
    }
    center.anchor_a = scale(center.anchor_a, inverse(total));
    center.anchor_b = scale(center.anchor_b, inverse(total));

    /* A fixed body may be vast, and its anchors coarse. */
    for (int i = 0; i < count; i++) {
        const wide3 arm =
            pick3(a_is_fixed, sub(points[i].anchor_b, center.anchor_b), sub(points[i].anchor_a, center.anchor_a));
        c->points[i].twist_arm = spread_of_pressure * length(cross(arm, c->normal));
    }
    return center;
}

KERNEL void prepare_sliding(contact_lanes *c, point_lanes center, wide3 impulse, const end_mass masses[2]) {
    for (int i = 0; i < 2; i++) {
        c->slides[i] = levers_of(cross(center.anchor_a, c->tangents[i]), cross(center.anchor_b, c->tangents[i]),
                                 &masses[0], &masses[1]);
        c->slide_impulses[i] = dot(impulse, c->tangents[i]);
    }
    c->slide_mass = slide_mass_of(c);
}

/* A rider on a turning kinematic body must be carried along the chord of its path, or it would creep outwards. So
 * that body's anchor is put where the rider will be in the middle of the step. */
KERNEL point_lanes lead_riders(const carom_solver *solver, const contact_lanes *c, point_lanes center) {
    const twists v = read_twists(solver, &c->ends, VELOCITIES);
    const wide3 travel = scale(relative_linear(&v), splat(0.5f * solver->now->ledger.settings.timestep));
    const wide3 along = sub_scaled(travel, c->normal, dot(travel, c->normal));
    return (point_lanes){pick3(c->ends.inverse_mass_a == 0, add(center.anchor_a, along), center.anchor_a),
                         pick3(c->ends.inverse_mass_b == 0, sub(center.anchor_b, along), center.anchor_b)};
}

KERNEL turn_row turn_row_about(wide3 axis, wide impulse, const end_mass masses[2]) {
    return (turn_row){transform(&masses[0].inverse_inertia, axis), transform(&masses[1].inverse_inertia, axis),
                      impulse};
}

KERNEL wide turn_coupling(const turn_row *row, wide3 axis) {
    return dot(add(row->spin_a, row->spin_b), axis);
}

KERNEL void prepare_rolling(const contact_lanes *c, turn_rows *turns, wide rolling, const end_mass masses[2]) {
    for (int i = 0; i < 2; i++) {
        turns->rolls[i] = turn_row_about(c->tangents[i], splat(0), masses);
    }
    turns->roll_mass = inverse(larger_eigenvalue(turn_coupling(&turns->rolls[0], c->tangents[0]),
                                                 turn_coupling(&turns->rolls[1], c->tangents[1]),
                                                 turn_coupling(&turns->rolls[0], c->tangents[1])));
    turns->rolling = rolling;
}

/* Notes how the bodies are meeting, for events and contact lists. */
KERNEL void note_approach(const carom_solver *solver, const carom_bundle *bundle, contact_lanes *c,
                          point_lanes center) {
    const twists v = read_twists(solver, &c->ends, VELOCITIES);
    const wide3 velocity =
        add(relative_linear(&v), sub(cross(v.angular_b, center.anchor_b), cross(v.angular_a, center.anchor_a)));
    c->speed = -dot(velocity, c->normal);
    const wide incidence = incidence_of(velocity, c->normal);
    for (int lane = 0; lane < bundle->count; lane++) {
        manifold_in(solver, bundle, lane)->incidence = incidence[lane];
    }
}

/* The contact stays put on a ball, or else on the smaller body, and slides over the other. */
static void prepare_to_follow(const carom_solver *solver, const carom_bundle *bundle, contact_lanes *c) {
    const carom_state *now = solver->now;
    c->agreed_shift = zero3();
    c->slides_over_a = c->slides_over_b = (wide_mask){0};
    for (int lane = 0; lane < bundle->count; lane++) {
        if (c->ends.inverse_mass_a[lane] == 0 || c->ends.inverse_mass_b[lane] == 0) continue;
        const uint32_t a = solver->members[c->ends.a[lane] - 1];
        const uint32_t b = solver->members[c->ends.b[lane] - 1];
        const float size_a = now->colliders.items[a].radius > 0 ? 0 : now->colliders.items[a].reach;
        const float size_b = now->colliders.items[b].radius > 0 ? 0 : now->colliders.items[b].reach;
        c->slides_over_a[lane] = size_a > size_b ? -1 : 0;
        c->slides_over_b[lane] = size_b > 0 && size_a <= size_b ? -1 : 0;

        const carom_manifold_point *point = manifold_in(solver, bundle, lane)->points;
        const vec3s offset = carom_offset(&now->motions.items[a], &now->motions.items[b]);
        set_lane3(&c->agreed_shift, lane, v3_sub(v3_sub(point->anchor_a, point->anchor_b), offset));
    }
}

KERNEL void prepare(const carom_solver *solver, const carom_bundle *bundle, carom_link_kind kind) {
    static const carom_manifold no_manifold;
    contact_lanes *c = lanes_of(solver, bundle);
    const carom_solver_link *links = &solver->links[bundle->first_link];
    const void *manifolds[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        manifolds[lane] = lane < bundle->count ? manifold_in(solver, bundle, lane) : &no_manifold;
    }
    set_ends(&c->ends, links, bundle->count);
    const end_mass masses[2] = {read_mass(solver, c->ends.a), read_mass(solver, c->ends.b)};
    c->ends.inverse_mass_a = masses[0].inverse_mass;
    c->ends.inverse_mass_b = masses[1].inverse_mass;

    const wide4 normal = gather(manifolds, offsetof(carom_manifold, normal));
    const wide4 friction = gather(manifolds, offsetof(carom_manifold, friction_force));
    c->normal = xyz(normal);
    c->friction = normal.w;
    perpendiculars(c->normal, c->tangents);
    c->restitution = gather(manifolds, offsetof(carom_manifold, restitution)).x;
    c->fall = dot(c->normal, sub(masses[1].acceleration, masses[0].acceleration));
    c->total = splat(0);
    c->wild = (wide_mask){0};

    point_lanes points[4];
    for (int i = 0; i < points_in(kind); i++) {
        points[i] = prepare_point(solver, c, i, manifolds, masses);
    }
    point_lanes center = points[0];
    if (kind != CAROM_LINK_ONE_POINT) {
        center = find_center(c, points, points_in(kind), masses[0].inverse_mass == 0);
        turn_rows *turns = turn_rows_of(c, kind);
        turns->twist = turn_row_about(c->normal, friction.w * solver->h, masses);
        turns->twist_mass = inverse(turn_coupling(&turns->twist, c->normal));
        if (kind == CAROM_LINK_ROLLING) {
            prepare_rolling(c, turns, gather(manifolds, offsetof(carom_manifold, rolling)).x, masses);
        }
    }
    if (solver->now->ledger.kinematic_count > 0) center = lead_riders(solver, c, center);
    prepare_sliding(c, center, scale(xyz(friction), splat(solver->h)), masses);
    note_approach(solver, bundle, c, center);
    if (solver->violent) prepare_to_follow(solver, bundle, c);
}

KERNEL void store(const carom_solver *solver, const carom_bundle *bundle, carom_link_kind kind) {
    contact_lanes *c = lanes_of(solver, bundle);
    const twists shifts = read_twists(solver, &c->ends, SHIFTS);
    const wide per_second = splat(1 / solver->h);
    const wide3 friction = scale(in_plane(c, c->slide_impulses), per_second);
    const wide twist = kind == CAROM_LINK_ONE_POINT ? splat(0) : turn_rows_of(c, kind)->twist.impulse * per_second;
    wide openings[4];
    wide forces[4];
    for (int i = 0; i < points_in(kind); i++) {
        openings[i] = dot(c->normal, relative_linear(&shifts)) + angular_part(&c->points[i].levers, &shifts);
        forces[i] = c->points[i].impulse * per_second;
    }

    for (int lane = 0; lane < bundle->count; lane++) {
        carom_manifold *manifold = manifold_in(solver, bundle, lane);
        manifold->friction_force = lane3(friction, lane);
        manifold->twist_torque = twist[lane];
        manifold->impulse = c->total[lane];
        manifold->speed = c->speed[lane];
        for (int i = 0; i < points_in(kind) && (uint32_t)i < manifold->count; i++) {
            manifold->points[i].gap += openings[i][lane];
            manifold->points[i].force = forces[i][lane];
        }
    }
}

void AT_LEVEL(carom_transfer_contacts)(const carom_solver *solver, carom_pass pass, const carom_bundle *bundle) {
    if (pass == CAROM_PASS_PREPARE) {
        FOR_CONTACT_KIND(bundle->kind, prepare, solver, bundle);
    } else {
        FOR_CONTACT_KIND(bundle->kind, store, solver, bundle);
    }
}
