#include "physics/character/moves.h"

#include "base/count.h"

enum { MOST_SLIDES = 6 };

static const float least_travel = 1e-7f;

static bool is_clear_of(vec3s travel, const vec3s *normals, int count) {
    for (int i = 0; i < count; i++) {
        if (v3_dot(travel, normals[i]) < -1e-4f * v3_length(travel)) return false;
    }
    return true;
}

/* The nearest travel to the one wanted that heads into none of the planes: along one, along the crease of two, or
 * none. It is always worked out from what was wanted, so a corner stops it dead and does not bat it about. */
static vec3s clip(vec3s wanted, const vec3s *normals, int count) {
    if (is_clear_of(wanted, normals, count)) return wanted;
    for (int i = 0; i < count; i++) {
        const float into = v3_dot(wanted, normals[i]);
        const vec3s along = v3_add_scaled(wanted, normals[i], -into);
        if (into < 0 && is_clear_of(along, normals, count)) return along;
    }
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < i; k++) {
            const vec3s crease = v3_unit_or(v3_cross(normals[i], normals[k]), v3_zero());
            const vec3s along = v3_scale(crease, v3_dot(wanted, crease));
            if (!v3_is_zero(crease) && is_clear_of(along, normals, count)) return along;
        }
    }
    return v3_zero();
}

vec3s carom_slide(const carom_walker *walker, vec3s feet, vec3s travel) {
    vec3s normals[MOST_SLIDES];
    for (int count = 0; count < MOST_SLIDES; count++) {
        const vec3s allowed = clip(travel, normals, count);
        if (v3_magnitude(allowed) < least_travel) break;
        const carom_obstacle first = carom_feel_way(walker, feet, allowed).first;
        if (!first.found) return v3_add(feet, allowed);
        feet = v3_add_scaled(feet, allowed, first.fraction);
        travel = v3_scale(travel, 1 - first.fraction);
        normals[count] = first.bump.normal;
    }
    return feet;
}

carom_headway carom_advance_level(const carom_walker *walker, vec3s feet, vec3s travel) {
    carom_headway headway = {.feet = feet};
    vec3s walls[CAROM_MOST_PUSHES];
    vec3s slope = v3(0, 1, 0);
    for (int slides = 0; slides < MOST_SLIDES && headway.wall_count < CAROM_MOST_PUSHES; slides++) {
        vec3s allowed = clip(travel, walls, (int)headway.wall_count);
        if (v3_magnitude(allowed) < least_travel) break;
        allowed.y = max_of(-v3_dot(allowed, slope) / slope.y, 0);
        const carom_obstacle first = carom_feel_way(walker, headway.feet, allowed).first;
        headway.feet = v3_add_scaled(headway.feet, allowed, first.found ? first.fraction : 1);
        if (!first.found) break;

        travel = v3_scale(travel, 1 - first.fraction);
        const vec3s normal = first.bump.normal;
        if (normal.y >= walker->least_upright) {
            slope = normal;
            continue;
        }
        /* A ceiling closes the way up a slope. */
        const vec3s across =
            normal.y < 0 ? v3_add_scaled(normal, slope, -normal.y / slope.y) : v3(normal.x, 0, normal.z);
        walls[headway.wall_count] = v3_unit_or(v3(across.x, 0, across.z), v3_unit_or(v3_negate(travel), v3_zero()));
        headway.walls[headway.wall_count++] = first.bump;
    }
    return headway;
}

/* A round foot meets the edge of a stair at a steep angle. What counts is the surface just beyond the edge. */
static bool is_edge_of_level_ground(const carom_walker *walker, vec3s feet, const carom_bump *bump, float highest) {
    static const float reaches[] = {0.01f, 0.2f, 0.5f}; /* in radii; the longer ones get over a log */
    const float radius = walker->character->physique.radius;
    const vec3s inwards = v3_unit_or(v3(-bump->normal.x, 0, -bump->normal.z), v3_zero());
    if (bump->point.y > highest) return false;
    for (size_t i = 0; i < CAROM_COUNT(reaches); i++) {
        vec3s from = v3_add_scaled(bump->point, inwards, reaches[i] * radius);
        from.y = min_of(highest, bump->point.y + 2 * reaches[i] * radius) + 4 * CAROM_HOVER;
        const carom_obstacle top =
            carom_feel_with_point(walker, from, v3(0, bump->point.y - from.y - reaches[i] * radius, 0));
        if (!top.found || top.fraction == 0 || top.bump.normal.y < walker->least_upright) continue;

        /* A mesh or a leaning board has level ground behind it too, but out of sight. */
        const vec3s axis = v3(feet.x, from.y, feet.z);
        if (!carom_feel_with_point(walker, axis, v3_sub(from, axis)).found) return true;
    }
    return false;
}

carom_landing carom_descend(const carom_walker *walker, vec3s feet, float distance, float highest) {
    const float reach = distance + 4 * CAROM_HOVER;
    const carom_way way = carom_feel_way(walker, feet, v3(0, -reach, 0));
    if (!way.first.found) return (carom_landing){.feet = v3_add(feet, v3(0, -distance, 0))};

    /* At the foot of a steep slope it touches both that and the floor, and either may come first. */
    const float first = way.first.fraction * reach;
    const float level = way.level.fraction * reach;
    carom_landing landing = {.feet = feet, .blocked = true};
    if (way.level.found && level <= first + 4 * CAROM_HOVER) {
        /* It may have to rise to hover, which must not take it into a ceiling. */
        const vec3s settling = v3(0, -min_of(first, level - CAROM_HOVER), 0);
        landing.feet = settling.y > CAROM_HOVER / 2 ? carom_slide(walker, feet, settling) : v3_add(feet, settling);
        landing.ground = way.level.bump;
        landing.standing = landing.ground.point.y <= highest;
        landing.propped = first < level - CAROM_HOVER && way.first.bump.normal.y < walker->least_upright &&
                          !is_edge_of_level_ground(walker, feet, &way.first.bump, highest);
    } else {
        landing.feet.y -= first;
        landing.ground = way.first.bump;
        landing.standing = is_edge_of_level_ground(walker, feet, &landing.ground, highest);
    }
    return landing;
}
