#include "physics/forces/crate.h"

#include "physics/world.h"

/* A dented cage is still taken for a box, with its mean edges made square. */
static mat3s square_axes(const vec3s half_edges[3]) {
    const vec3s x = v3_unit_or(half_edges[0], v3(1, 0, 0));
    const vec3s z = v3_unit_or(v3_cross(x, half_edges[1]), v3(0, 0, 1));
    return (mat3s){.col = {x, v3_cross(z, x), z}};
}

bool carom_find_crate(const carom_force_field *field, size_t index, carom_crate *crate) {
    const carom_field_store *own = &field->world->step.field;
    if (own->cage_of.items[index] == CAROM_NONE) return false;
    const carom_cage_state *cage = &field->world->state.structures.cages.items[own->cage_of.items[index]];

    *crate = (carom_crate){.box.kind = CAROM_CONVEX_BOX};
    vec3s half_edges[3] = {0};
    float radius = 0;
    for (uint32_t i = 0; i < CAROM_CAGE_CORNERS; i++) {
        const size_t corner = own->index_of_particle.items[cage->particles[i]];
        const vec3s part =
            v3_scale(v3_sub(field->positions[corner], field->positions[index]), 1.0f / CAROM_CAGE_CORNERS);
        crate->frame.origin = v3_add(crate->frame.origin, part);
        for (int axis = 0; axis < 3; axis++) {
            half_edges[axis] = v3_add_scaled(half_edges[axis], part, v3_corner(i).raw[axis]);
        }
        radius += field->radii[corner] / CAROM_CAGE_CORNERS;
        if (corner == index) crate->corner = v3_corner(i);
    }
    for (int i = 0; i < CAROM_CAGE_PARTICLES; i++) {
        crate->mass += field->masses[own->index_of_particle.items[cage->particles[i]]];
    }
    crate->frame.axes = square_axes(half_edges);
    for (int axis = 0; axis < 3; axis++) {
        crate->reach.raw[axis] = max_of(fabsf(v3_dot(half_edges[axis], crate->frame.axes.col[axis])), FLT_MIN);
    }
    crate->box.half_size = v3_add(crate->reach, v3_all(radius));
    return true;
}

float carom_crate_share(const carom_crate *crate, vec3s point) {
    if (v3_is_zero(crate->corner)) return 0;
    float share = 1;
    for (int axis = 0; axis < 3; axis++) {
        const float reach = crate->reach.raw[axis];
        share *= (1 + crate->corner.raw[axis] * clamp_to(point.raw[axis], -reach, reach) / reach) / 2;
    }
    return share;
}
