#include "app/window/workshop/crossing.h"

#include <cglm/struct.h>

#include "base/clock.h"
#include "geometry/aabb.h"

void carom_crossing_begin(carom_crossing *crossing, carom_specimen *visitor) {
    crossing->visitor = visitor;
    crossing->offset = v3(-0.6f, 0.25f, 0.35f);
    crossing->turn = 1;
    crossing->tilt = 0.35f;
}

static carom_pose visitor_pose(const carom_crossing *crossing, const carom_model *host) {
    const versors rotation =
        quat_mul(quat_from_turn(v3(0, 0, crossing->tilt)), quat_from_turn(v3(0, crossing->turn, 0)));
    const vec3s middle = v3_add_scaled(aabb_center(host->aabb), crossing->offset, host->sphere.radius);
    return (carom_pose){v3_sub(middle, quat_rotate(rotation, aabb_center(crossing->visitor->model->aabb))), rotation};
}

void carom_crossing_forget(carom_crossing *crossing) {
    carom_mesh_intersection_destroy(crossing->found);
    crossing->found = NULL;
    for (int side = 0; side < 2; side++) {
        carom_shape_release(crossing->meshes[side]);
        crossing->meshes[side] = NULL;
    }
}

static bool same_pose(carom_pose a, carom_pose b) {
    return glms_vec3_eqv(a.position, b.position) && glm_vec4_eqv(a.rotation.raw, b.rotation.raw);
}

static uint32_t deepest_level(const carom_mesh_intersection *found) {
    uint32_t deepest = 0;
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < found->visited_count[side]; i++) {
            if (found->visited[side][i].level > deepest) deepest = found->visited[side][i].level;
        }
    }
    return deepest;
}

bool carom_crossing_update(carom_crossing *crossing, const carom_specimen *host, carom_error *error) {
    if (!host->indexes || !crossing->visitor->indexes) {
        carom_crossing_forget(crossing);
        return true;
    }
    carom_shape *fixed = host->indexes->kinds[CAROM_INDEX_BVH].mesh;
    carom_shape *moved = crossing->visitor->indexes->kinds[CAROM_INDEX_BVH].mesh;
    const carom_pose pose = visitor_pose(crossing, host->model);
    if (fixed == crossing->meshes[0] && moved == crossing->meshes[1] && same_pose(pose, crossing->pose)) return true;

    carom_crossing_forget(crossing);
    crossing->meshes[0] = carom_shape_retain(fixed);
    crossing->meshes[1] = carom_shape_retain(moved);
    crossing->pose = pose;
    crossing->revision++;
    const double began = carom_clock_ms();
    crossing->found = carom_mesh_intersect(fixed, (carom_pose){0}, moved, pose, true, error);
    crossing->milliseconds = carom_clock_ms() - began;
    if (crossing->found) crossing->deepest_level = deepest_level(crossing->found);
    return crossing->found != NULL;
}
