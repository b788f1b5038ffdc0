#include "editor/inspect/surface.h"

#include <carom/skin.h>

#include "geometry/ray.h"
#include "geometry/vector.h"
#include "scene/sight.h"

static const carom_sighting nothing = {.depth = INFINITY};

static float reach_of(const carom_lens *lens) {
    return max_of(2000, 20 * lens->half_height);
}

float carom_nearest_depth(const carom_lens *lens) {
    return lens->orthographic ? -0.5f * reach_of(lens) : 0;
}

static carom_sighting sight_body(const carom_scene *scene, const carom_lens *lens, carom_line line) {
    const carom_query_filter filter = {.mask = CAROM_ALL_LAYERS, .sensors = true};
    carom_hit hit;
    if (!carom_scene_sight(scene, line.origin, v3_scale(line.direction, reach_of(lens)), filter, &hit)) return nothing;
    return (carom_sighting){CAROM_THING(CAROM_KIND_BODY, hit.body), hit.point, hit.normal,
                            carom_lens_depth(lens, hit.point)};
}

static bool passes_sphere(carom_line line, carom_sphere sphere) {
    const vec3s offset = v3_cross(v3_sub(sphere.center, line.origin), line.direction);
    return v3_length2(offset) <= square(sphere.radius) * v3_length2(line.direction);
}

/* The line is in the model's coordinates, and `distance` counts lengths of its direction. */
static bool meet_mesh(const carom_model_mesh *mesh, carom_line line, double *distance, vec3s *normal) {
    if (!passes_sphere(line, mesh->sphere)) return false;
    bool met = false;
    for (const uint32_t *at = mesh->triangles; at < mesh->triangles + 3 * mesh->triangle_count; at += 3) {
        const vec3s corners[3] = {mesh->positions[at[0]], mesh->positions[at[1]], mesh->positions[at[2]]};
        double along;
        if (!carom_line_through_triangle(corners, line.origin, line.direction, &along)) continue;
        if (along <= 0 || along >= *distance) continue;
        *distance = along;
        *normal = v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]));
        met = true;
    }
    return met;
}

static carom_sighting sight_scenery(const carom_instance_desc *scenery, const carom_lens *lens, carom_line line) {
    const carom_frame frame = frame_at(scenery->pose.position, quat_unit(scenery->pose.rotation));
    const vec3s shrink = v3(1 / scenery->scale.x, 1 / scenery->scale.y, 1 / scenery->scale.z);
    const carom_line local = {v3_mul(frame_to_local(&frame, line.origin), shrink),
                              v3_mul(frame_unrotate(&frame, line.direction), shrink)};
    double distance = INFINITY;
    vec3s normal = v3_zero();
    bool met = false;
    for (size_t i = 0; i < scenery->model->mesh_count; i++) {
        met |= meet_mesh(&scenery->model->meshes[i], local, &distance, &normal);
    }
    if (!met) return nothing;
    normal = v3_unit_or(frame_rotate(&frame, v3_mul(normal, shrink)), v3(0, 1, 0));
    if (v3_dot(normal, line.direction) > 0) normal = v3_negate(normal);
    const vec3s position = v3_add_scaled(line.origin, line.direction, (float)distance);
    return (carom_sighting){.position = position, .normal = normal, .depth = carom_lens_depth(lens, position)};
}

static carom_line line_through_all(const carom_lens *lens, vec2s pointer) {
    carom_line line = carom_lens_line(lens, pointer);
    line.origin = v3_add_scaled(line.origin, line.direction, carom_nearest_depth(lens));
    return line;
}

carom_sighting carom_sight_surface(const carom_scene *scene, const carom_lens *lens, vec2s pointer) {
    const carom_line line = line_through_all(lens, pointer);
    carom_sighting best = sight_body(scene, lens, line);
    for (carom_thing model = {0}; (model = carom_thing_next(scene, CAROM_KIND_MODEL, model)).kind;) {
        carom_instance_desc scenery;
        if (!carom_scene_get_instance(scene, CAROM_HANDLE(carom_instance, model), &scenery, NULL)) continue;
        const carom_sighting sighting = sight_scenery(&scenery, lens, line);
        if (sighting.depth >= best.depth) continue;
        best = sighting;
        best.thing = model;
    }
    return best;
}

carom_sighting carom_sight_skin(const carom_scene *scene, const carom_lens *lens, vec2s pointer) {
    carom_sighting best = nothing;
    carom_skin_desc desc;
    for (carom_skin at = {0}; carom_scene_get_skin(scene, at = carom_scene_next_skin(scene, at), &desc, NULL);) {
        carom_instance_desc look = {.model = desc.model, .scale = desc.scale};
        if (!desc.model || !carom_skin_pose(scene, at, 1, &look.pose)) continue;
        const carom_sighting sighting = sight_scenery(&look, lens, line_through_all(lens, pointer));
        if (sighting.depth >= best.depth) continue;
        best = sighting;
        best.thing = CAROM_THING(CAROM_KIND_SKIN, at);
    }
    return best;
}

typedef struct search {
    const carom_lens *lens;
    vec2s pointer;
    float deepest, preferred;
    float tolerance; /* points */
    carom_sighting best;
    float best_gap;
} search;

static void consider(search *look, carom_thing thing, vec3s from, vec3s to, float radius) {
    vec3s nearest = from;
    const float gap = carom_lens_gap(look->lens, look->pointer, from, to, &nearest);
    const float metres_per_point = carom_lens_metres_per_point(look->lens, nearest);
    const float depth = carom_lens_depth(look->lens, nearest);
    if (gap > look->tolerance + radius / metres_per_point) return;
    if (depth - radius - look->tolerance * metres_per_point > look->deepest) return;

    const float same_point = 0.5f;
    const bool at_better_depth = fabsf(depth - look->preferred) < fabsf(look->best.depth - look->preferred);
    if (gap > look->best_gap + (at_better_depth ? same_point : -same_point)) return;
    look->best = (carom_sighting){.thing = thing, .position = nearest, .depth = depth};
    look->best_gap = gap;
}

carom_sighting carom_sight_particle(const carom_scene *scene, const carom_lens *lens, vec2s pointer, float deepest,
                                    float preferred) {
    const carom_world *world = carom_scene_world(scene);
    search look = {lens, pointer, deepest, preferred, 7, nothing, INFINITY};
    carom_particle_info info;
    for (carom_particle at = {0}; carom_particle_get(world, at = carom_particle_next(world, at), &info, NULL);) {
        consider(&look, CAROM_THING(CAROM_KIND_PARTICLE, at), info.desc.position, info.desc.position, info.desc.radius);
    }
    return look.best;
}

carom_sighting carom_sight_stick(const carom_scene *scene, const carom_lens *lens, vec2s pointer, float deepest) {
    const carom_world *world = carom_scene_world(scene);
    search look = {lens, pointer, deepest, carom_nearest_depth(lens), 4, nothing, INFINITY};
    carom_stick_info info;
    for (carom_stick at = {0}; carom_stick_get(world, at = carom_stick_next(world, at), &info, NULL);) {
        consider(&look, CAROM_THING(CAROM_KIND_STICK, at), info.ends[0], info.ends[1], info.radius);
    }
    return look.best;
}
