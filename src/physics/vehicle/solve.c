/* A wheel's constraint in the solver's substeps: a spring and a hard stop along the normal, and a tyre across it.
 * Wheels are few, so they go one at a time, and every SIMD level shares this code. */
#include <string.h>

#include "physics/vehicle/fleet.h"
#include "physics/vehicle/wheel.h"

/* A wheel that is sunk past its stop comes out no faster, in m/s. */
static const float fastest_push = 0.5f;

/* The velocities of the ground and the chassis, or how far they have moved. */
typedef struct twists {
    vec3s linear_a, angular_a;
    vec3s linear_b, angular_b;
} twists;

typedef struct sweep {
    float h;
    bool pushing; /* it is the first in its substep */
    carom_softness softness;
} sweep;

static twists velocities_of(const carom_solver *solver, const carom_solver_link *link) {
    const carom_body_row *a = &solver->rows[link->a];
    const carom_body_row *b = &solver->rows[link->b];
    return (twists){carom_row_vector(a->velocity), carom_row_vector(a->spin), carom_row_vector(b->velocity),
                    carom_row_vector(b->spin)};
}

static twists shifts_of(const carom_solver *solver, const carom_solver_link *link) {
    const carom_body_row *a = &solver->rows[link->a];
    const carom_body_row *b = &solver->rows[link->b];
    return (twists){carom_row_vector(a->shift), carom_row_vector(a->turn), carom_row_vector(b->shift),
                    carom_row_vector(b->turn)};
}

/* Row 0 is shared by all that is not moving. */
static void write_velocity(const carom_solver *solver, uint32_t row, vec3s velocity, vec3s spin) {
    for (int i = 0; row != 0 && i < 3; i++) {
        solver->rows[row].velocity[i] = velocity.raw[i];
        solver->rows[row].spin[i] = spin.raw[i];
    }
}

static float along(const carom_wheel_axis *axis, const twists *t) {
    return v3_dot(axis->direction, v3_sub(t->linear_b, t->linear_a)) + v3_dot(axis->arm_b, t->angular_b) -
           v3_dot(axis->arm_a, t->angular_a);
}

static void apply(const carom_wheel_contact *wheel, const carom_wheel_axis *axis, float impulse, twists *v) {
    v->linear_a = v3_add_scaled(v->linear_a, axis->direction, -impulse * wheel->inverse_mass_a);
    v->linear_b = v3_add_scaled(v->linear_b, axis->direction, impulse * wheel->inverse_mass_b);
    v->angular_a = v3_add_scaled(v->angular_a, axis->spin_a, -impulse);
    v->angular_b = v3_add_scaled(v->angular_b, axis->spin_b, impulse);
}

static void set_impulse(carom_wheel_contact *wheel, carom_wheel_row row, const carom_wheel_axis *axis, float impulse,
                        twists *v) {
    apply(wheel, axis, impulse - wheel->impulses[row], v);
    wheel->impulses[row] = impulse;
}

static void prepare(carom_wheel_contact *wheel, const carom_mass_row *a, const carom_mass_row *b, float h) {
    wheel->inverse_mass_a = a->inverse_mass;
    wheel->inverse_mass_b = b->inverse_mass;
    carom_wheel_axis *const axes[] = {&wheel->normal, &wheel->roll, &wheel->side};
    for (int i = 0; i < 3; i++) {
        carom_wheel_axis *axis = axes[i];
        axis->arm_a = v3_cross(wheel->from_ground, axis->direction);
        axis->arm_b = v3_cross(wheel->footing.point, axis->direction);
        axis->spin_a = carom_spin_from(a, axis->arm_a);
        axis->spin_b = carom_spin_from(b, axis->arm_b);
        axis->mobility =
            a->inverse_mass + b->inverse_mass + v3_dot(axis->arm_a, axis->spin_a) + v3_dot(axis->arm_b, axis->spin_b);
    }
    for (int row = 0; row < CAROM_WHEEL_ROWS; row++) {
        wheel->impulses[row] = wheel->forces[row] * h;
    }
    wheel->total = 0;
}

static float normal_impulse(const carom_wheel_contact *wheel) {
    return wheel->impulses[CAROM_WHEEL_SPRING] + wheel->impulses[CAROM_WHEEL_STOP];
}

static void warm(const carom_wheel_contact *wheel, twists *v) {
    apply(wheel, &wheel->normal, normal_impulse(wheel), v);
    apply(wheel, &wheel->roll, wheel->impulses[CAROM_WHEEL_ROLL], v);
    apply(wheel, &wheel->side, wheel->impulses[CAROM_WHEEL_SIDE], v);
}

/* An implicit step of the damped spring, which is stable on however light a plank. It only pushes. */
static void solve_spring(carom_wheel_contact *wheel, float h, twists *v) {
    const float resistance = h * (wheel->damping + h * wheel->stiffness);
    const float held = wheel->impulses[CAROM_WHEEL_SPRING];
    const float wanted = h * wheel->stiffness * wheel->squeeze - resistance * along(&wheel->normal, v);
    const float impulse = held + (wanted - held) / (1 + resistance * wheel->normal.mobility);
    const float most = wheel->squeeze > 0 ? h * wheel->most_spring_force : 0;
    set_impulse(wheel, CAROM_WHEEL_SPRING, &wheel->normal, clamp_to(impulse, 0, most), v);
}

/* As a contact point: it may close its gap within the substep, and no more. */
static void solve_stop(carom_wheel_contact *wheel, sweep pass, twists *v) {
    const float gap = wheel->stop_gap - wheel->closed;
    const float held = wheel->impulses[CAROM_WHEEL_STOP];
    if (!pass.pushing && gap > 0 && held == 0) return;
    const carom_softness soft = pass.pushing && gap <= 0 ? pass.softness : (carom_softness){.mass_scale = 1};
    const float bias = gap > 0 ? gap / pass.h : max_of(gap * soft.bias_rate, -fastest_push);
    const float impulse = soft.mass_scale * (held - (along(&wheel->normal, v) + bias) / wheel->normal.mobility);
    set_impulse(wheel, CAROM_WHEEL_STOP, &wheel->normal, max_of(impulse, 0), v);
}

static float within(float value, float limit) {
    return clamp_to(value, -limit, limit);
}

/* The other side of a right triangle. */
static float left_of(float whole, float used) {
    return sqrtf(max_of(square(whole) - square(used), 0));
}

/* A locked tyre is a block of rubber. One mass for both directions keeps its friction against its sliding. */
static void solve_locked_tyre(carom_wheel_contact *wheel, twists *v) {
    const float mobility = wheel->roll.mobility + wheel->side.mobility;
    const float roll = wheel->impulses[CAROM_WHEEL_ROLL] - along(&wheel->roll, v) / mobility;
    const float side = wheel->impulses[CAROM_WHEEL_SIDE] - along(&wheel->side, v) / mobility;
    const float wanted = sqrtf(square(roll) + square(side));
    const float grip = wheel->friction * normal_impulse(wheel);
    const float share = wanted > grip ? grip / wanted : 1;
    set_impulse(wheel, CAROM_WHEEL_ROLL, &wheel->roll, share * roll, v);
    set_impulse(wheel, CAROM_WHEEL_SIDE, &wheel->side, share * side, v);
}

/* A rolling tyre creeps sideways in proportion to its speed and its side force, so at rest it holds fast. */
static float wanted_side_impulse(const carom_wheel_contact *wheel, const twists *v) {
    const float held = wheel->impulses[CAROM_WHEEL_SIDE];
    const float give = wheel->side_give / max_of(normal_impulse(wheel), 1e-12f);
    return held - (along(&wheel->side, v) + give * held) / (wheel->side.mobility + give);
}

/* When it is asked for more than it has, cornering comes first, as with anti-lock brakes and traction control. */
static void solve_rolling_tyre(carom_wheel_contact *wheel, float h, twists *v) {
    const float grip = wheel->friction * normal_impulse(wheel);
    const float spare = left_of(grip, wanted_side_impulse(wheel, v) / wheel->side_share);
    const float stopping = wheel->impulses[CAROM_WHEEL_ROLL] - along(&wheel->roll, v) / wheel->roll.mobility;
    const float brake = h * wheel->brake + wheel->rolling_resistance * normal_impulse(wheel);
    const float asked = h * wheel->drive + within(stopping - h * wheel->drive, brake);
    const float roll = within(asked, max_of(spare, wheel->roll_share * grip));
    set_impulse(wheel, CAROM_WHEEL_ROLL, &wheel->roll, roll, v);

    const float side = within(wanted_side_impulse(wheel, v), wheel->side_share * left_of(grip, roll));
    set_impulse(wheel, CAROM_WHEEL_SIDE, &wheel->side, side, v);
}

static void correct(carom_wheel_contact *wheel, sweep pass, twists *v) {
    if (pass.pushing) wheel->squeeze = wheel->closed - wheel->spring_gap;
    solve_spring(wheel, pass.h, v);
    solve_stop(wheel, pass, v);
    if (wheel->locked) {
        solve_locked_tyre(wheel, v);
    } else {
        solve_rolling_tyre(wheel, pass.h, v);
    }
}

static void store(carom_wheel_contact *wheel, twists v, float h) {
    wheel->roll_speed = along(&wheel->roll, &v);
    wheel->side_speed = along(&wheel->side, &v);
    for (int row = 0; row < CAROM_WHEEL_ROWS; row++) {
        wheel->forces[row] = wheel->impulses[row] / h;
    }
}

/* ---- On a body ---- */

static void exchange(const carom_solver *solver, carom_pass pass, const carom_solver_link *link,
                     carom_wheel_contact *wheel) {
    twists v = velocities_of(solver, link);
    if (pass == CAROM_PASS_WARM) {
        warm(wheel, &v);
    } else {
        const twists shifts = shifts_of(solver, link);
        wheel->closed = -along(&wheel->normal, &shifts);
        correct(wheel, (sweep){solver->h, pass == CAROM_PASS_PUSH, solver->contact_softness}, &v);
        if (pass == CAROM_PASS_RELAX) wheel->total += normal_impulse(wheel);
    }
    write_velocity(solver, link->a, v.linear_a, v.angular_a);
    write_velocity(solver, link->b, v.linear_b, v.angular_b);
}

void carom_solve_wheels(const carom_solver *solver, carom_pass pass, const carom_bundle *bundle) {
    const carom_solver_link *links = &solver->links[bundle->first_link];
    for (const carom_solver_link *link = links; link < links + bundle->count; link++) {
        carom_wheel_contact *wheel =
            &solver->vehicles[link->item / CAROM_MAX_WHEELS].contacts[link->item % CAROM_MAX_WHEELS];
        if (pass == CAROM_PASS_PREPARE) {
            prepare(wheel, &solver->masses[link->a], &solver->masses[link->b], solver->h);
        } else if (pass == CAROM_PASS_STORE) {
            store(wheel, velocities_of(solver, link), solver->h);
        } else if (pass == CAROM_PASS_WARM || pass == CAROM_PASS_PUSH || pass == CAROM_PASS_RELAX) {
            exchange(solver, pass, link, wheel);
        }
    }
}

/* ---- On a structure ---- */

static vec3s across(const carom_wheel_contact *wheel, vec3s vector) {
    return v3_add_scaled(vector, wheel->normal.direction, -v3_dot(vector, wheel->normal.direction));
}

/* There is one pass in each substep, and sticks may move the spot after it. How far the two have strayed from what the
 * tyre allowed is counted as sliding in the next, so that a parked wheel does not creep. */
void carom_solve_wheel_prop(carom_grip *grip, const carom_structure_solver *solver, void *user) {
    carom_wheel_contact *wheel = user;
    const float h = solver->h;
    if (solver->done == 0) {
        const float inverse_mass =
            grip->ends[0]->inverse_mass * square(1 - grip->share) + grip->ends[1]->inverse_mass * square(grip->share);
        prepare(wheel, &(carom_mass_row){.inverse_mass = inverse_mass}, grip->mass, h);
        wheel->allowed = v3_negate(wheel->strayed);
    }
    const vec3s moved = v3_negate(carom_grip_shift(grip));
    wheel->closed = -v3_dot(moved, wheel->normal.direction);
    wheel->strayed = across(wheel, v3_sub(moved, wheel->allowed));

    twists v = {.linear_b = v3_add_scaled(v3_negate(carom_grip_velocity(grip)), wheel->strayed, 1 / h)};
    memset(wheel->impulses, 0, sizeof wheel->impulses);
    correct(wheel, (sweep){h, true, {.bias_rate = 0.5f / h, .mass_scale = 1}}, &v);
    store(wheel, v, h);
    wheel->total += normal_impulse(wheel);
    wheel->allowed = v3_add_scaled(wheel->allowed, wheel->roll.direction, h * wheel->roll_speed);
    wheel->allowed = v3_add_scaled(wheel->allowed, wheel->side.direction, h * wheel->side_speed);

    vec3s impulse = v3_scale(wheel->normal.direction, normal_impulse(wheel));
    impulse = v3_add_scaled(impulse, wheel->roll.direction, wheel->impulses[CAROM_WHEEL_ROLL]);
    impulse = v3_add_scaled(impulse, wheel->side.direction, wheel->impulses[CAROM_WHEEL_SIDE]);
    carom_grip_push(grip, v3_negate(impulse));
}
