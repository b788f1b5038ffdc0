/* Contacts between two plain balls, or a ball and something static, with no bounce. The normal passes through every
 * centre that can move and the inertia is one number, so these need a third of the data of other contacts. */
#include "physics/solver/wide/normal_row.h"

typedef struct round_lanes {
    ends ends;
    wide3 normal;
    wide radius_a, radius_b;
    wide spin_a, spin_b; /* for a unit impulse at the surface */
    wide gap, mass, impulse;
    wide friction, slide_mass;
    wide3 slide_impulse;
    wide total;
} round_lanes;

size_t AT_LEVEL(carom_round_bundle_size)(void) {
    return sizeof(round_lanes);
}

/* Of b's surface against a's. */
KERNEL wide3 surface_velocity(const round_lanes *c, const twists *v) {
    const wide3 rims = add_scaled(scale(v->angular_a, c->radius_a), v->angular_b, c->radius_b);
    return sub(relative_linear(v), cross(rims, c->normal));
}

KERNEL wide3 across_normal(const round_lanes *c, wide3 v) {
    return sub_scaled(v, c->normal, dot(v, c->normal));
}

KERNEL void apply(const carom_solver *solver, const round_lanes *c, twists *v, wide push, wide3 slide) {
    const wide3 torque = cross(slide, c->normal);
    apply_linear(v, &c->ends, add_scaled(slide, c->normal, push));
    v->angular_a = add_scaled(v->angular_a, torque, c->spin_a);
    v->angular_b = add_scaled(v->angular_b, torque, c->spin_b);
    write_twists(solver, &c->ends, VELOCITIES, v);
}

KERNEL wide present_gap(const carom_solver *solver, const round_lanes *c) {
    return c->gap + dot(c->normal, sub(gather_row(solver, c->ends.b, SHIFTS), gather_row(solver, c->ends.a, SHIFTS)));
}

KERNEL void prepare(const carom_solver *solver, const carom_bundle *bundle, round_lanes *c) {
    static const carom_cell no_manifold[3];
    const void *manifolds[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        manifolds[lane] = lane < bundle->count ? (const void *)manifold_in(solver, bundle, lane) : no_manifold;
    }
    set_ends(&c->ends, &solver->links[bundle->first_link], bundle->count);
    const end_mass a = read_mass(solver, c->ends.a);
    const end_mass b = read_mass(solver, c->ends.b);
    const wide4 normal = gather(manifolds, offsetof(carom_manifold, normal));
    const wide4 on_a = gather(manifolds, sizeof(carom_manifold) + offsetof(carom_manifold_point, anchor_a));
    const wide4 on_b = gather(manifolds, sizeof(carom_manifold) + offsetof(carom_manifold_point, anchor_b));
    const wide3 slide_force = xyz(gather(manifolds, offsetof(carom_manifold, friction_force)));

    c->ends.inverse_mass_a = a.inverse_mass;
    c->ends.inverse_mass_b = b.inverse_mass;
    c->normal = xyz(normal);
    c->friction = normal.w;
    c->radius_a = dot(xyz(on_a), c->normal);
    c->radius_b = -dot(xyz(on_b), c->normal);
    c->spin_a = a.inverse_inertia.diagonal.x * c->radius_a;
    c->spin_b = b.inverse_inertia.diagonal.x * c->radius_b;

    c->mass = inverse(a.inverse_mass + b.inverse_mass);
    c->slide_mass = inverse(a.inverse_mass + b.inverse_mass + c->spin_a * c->radius_a + c->spin_b * c->radius_b);
    c->impulse = on_b.w * solver->h;
    c->gap = working_gap(solver, &c->ends, (normal_row){.mass = c->mass, .impulse = c->impulse, .gap = on_a.w});
    c->slide_impulse = scale(across_normal(c, slide_force), splat(solver->h));
    c->total = splat(0);

    const twists v = read_twists(solver, &c->ends, VELOCITIES);
    const wide3 velocity = surface_velocity(c, &v);
    const wide speed = -dot(velocity, c->normal);
    const wide incidence = incidence_of(velocity, c->normal);
    for (int lane = 0; lane < bundle->count; lane++) {
        manifold_in(solver, bundle, lane)->speed = speed[lane];
        manifold_in(solver, bundle, lane)->incidence = incidence[lane];
    }
}

KERNEL void solve(const carom_solver *solver, round_lanes *c, bool pushing) {
    const wide gap = present_gap(solver, c);
    twists v = read_twists(solver, &c->ends, VELOCITIES);
    const wide3 velocity = surface_velocity(c, &v);
    const wide push =
        normal_change(solver, &c->ends, (normal_row){c->mass, c->impulse, gap, dot(velocity, c->normal)}, pushing);
    c->impulse += push;
    if (!pushing) c->total += c->impulse;

    const wide3 before = c->slide_impulse;
    const wide3 wanted = sub_scaled(before, across_normal(c, velocity), c->slide_mass);
    const wide size = length(wanted);
    const wide limit = c->friction * c->impulse;
    c->slide_impulse = scale(wanted, pick(size > limit, limit / size, splat(1)));
    apply(solver, c, &v, push, sub(c->slide_impulse, before));
}

/* Takes up an impact without warm-starting its impulse; see contact_bounce.c. */
KERNEL bool absorb(const carom_solver *solver, round_lanes *c) {
    twists v = read_twists(solver, &c->ends, VELOCITIES);
    const wide excess = -dot(relative_linear(&v), c->normal) - positive_part(present_gap(solver, c)) * (1 / solver->h);
    const wide_mask striking = excess > SLOWEST_ABSORBED;
    if (!any(striking)) return false;
    note_struck(solver, &c->ends, striking);
    const wide push = only(striking, c->mass * excess);
    c->total += push;
    apply(solver, c, &v, push, zero3());
    return true;
}

KERNEL void store(const carom_solver *solver, const carom_bundle *bundle, const round_lanes *c) {
    const wide per_second = splat(1 / solver->h);
    const wide opening = present_gap(solver, c) - c->gap;
    const wide force = c->impulse * per_second;
    const wide3 friction = scale(c->slide_impulse, per_second);
    for (int lane = 0; lane < bundle->count; lane++) {
        carom_manifold *manifold = manifold_in(solver, bundle, lane);
        manifold->friction_force = lane3(friction, lane);
        manifold->impulse = c->total[lane];
        manifold->points[0].gap += opening[lane];
        manifold->points[0].force = force[lane];
    }
}

bool AT_LEVEL(carom_sweep_round_contacts)(const carom_solver *solver, carom_pass pass, const carom_bundle *bundle) {
    round_lanes *c = lanes_of(solver, bundle);
    if (pass == CAROM_PASS_WARM) {
        twists v = read_twists(solver, &c->ends, VELOCITIES);
        apply(solver, c, &v, c->impulse, c->slide_impulse);
    } else if (pass == CAROM_PASS_PUSH) {
        solve(solver, c, true);
    } else if (pass == CAROM_PASS_RELAX) {
        solve(solver, c, false);
    } else if (pass == CAROM_PASS_PREPARE) {
        prepare(solver, bundle, c);
    } else if (pass == CAROM_PASS_STORE) {
        store(solver, bundle, c);
    }
    return pass == CAROM_PASS_BOUNCE && solver->violent && may_strike(solver, &c->ends) && absorb(solver, c);
}
