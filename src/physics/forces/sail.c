#include "physics/forces/sail.h"

#include "geometry/submerged.h"
#include "physics/forces/crate.h"
#include "physics/world.h"

static const float SKIN_FRICTION = 0.03f; /* the share of the drag that is left for a flow along a rope or a cloth */

/* The sum of d d^T over the directions d of a particle's sticks. */
typedef struct spread {
    vec3s rows[3];
    uint32_t count;
    float area; /* of the nearer halves of those that collide */
} spread;

static spread measure_spread(const carom_structure_state *state, uint32_t particle) {
    spread sticks = {0};
    for (uint32_t stick = state->particles.items[particle].first_stick; stick != CAROM_NONE;
         stick = carom_next_stick_at(state, stick, particle)) {
        const carom_stick_record *record = &state->stick_records.items[stick];
        if (record->broken) continue;
        const vec3s span = carom_stick_span(state, stick);
        const vec3s direction = v3_unit_or(span, v3_zero());
        for (int i = 0; i < 3; i++) {
            sticks.rows[i] = v3_add_scaled(sticks.rows[i], direction, direction.raw[i]);
        }
        sticks.count++;
        if (!record->ghost) sticks.area += carom_stick_radius(state, stick) * v3_dot(span, direction);
    }
    return sticks;
}

static vec3s transform(const vec3s rows[3], vec3s vector) {
    return v3(v3_dot(rows[0], vector), v3_dot(rows[1], vector), v3_dot(rows[2], vector));
}

/* The adjugate of the spread is the sum of n n^T over the normals n of all pairs of sticks. For a sheet it picks out
 * the normal, and for a frame in space it favours no direction. Sticks in one line have no such normals. */
static vec3s catch_flow(const spread *sticks, vec3s flow) {
    const vec3s *rows = sticks->rows;
    const vec3s adjugate[3] = {v3_cross(rows[1], rows[2]), v3_cross(rows[2], rows[0]), v3_cross(rows[0], rows[1])};
    const float trace = adjugate[0].x + adjugate[1].y + adjugate[2].z;
    if (sticks->count > 2 && trace > 0.1f) return v3_scale(transform(adjugate, flow), 1 / trace);
    return v3_add_scaled(flow, transform(rows, flow), -1 / (float)sticks->count);
}

bool carom_find_sail(const carom_force_field *field, size_t index, vec3s flow, carom_sail *sail) {
    if (index < field->body_count) return false;
    carom_crate crate;
    if (carom_find_crate(field, index, &crate)) {
        const vec3s direction = frame_unrotate(&crate.frame, v3_unit_or(flow, v3(1, 0, 0)));
        *sail = (carom_sail){carom_crate_share(&crate, v3_zero()) * carom_convex_shadow(&crate.box, direction), flow};
        return true;
    }
    const uint32_t slot = field->particles[index - field->body_count].slot;
    const spread sticks = measure_spread(&field->world->state.structures, slot);
    if (sticks.area == 0) return false;
    const vec3s caught = catch_flow(&sticks, flow);
    *sail = (carom_sail){sticks.area, v3_add_scaled(caught, v3_sub(flow, caught), SKIN_FRICTION)};
    return true;
}
