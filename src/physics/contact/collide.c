/* Building a pair's manifolds from its shapes. */
#include "physics/contact/meeting.h"
#include "physics/contact/rebuild.h"

enum { MOST_CLUSTERS = 8, CLUSTER_POINTS = 24 };

/* Touches with a mesh share a manifold if their normals are within 3 degrees. A ball rolls true only on the very
 * normal that it touches, so for it they must be within 1. */
static const float same_slope = 0.9986f;
static const float same_slope_for_ball = 0.99985f;

/* Manifolds are kept, with only their gaps brought up to date, until the bodies have moved by this share of the
 * margin. The idea is Box3D's contact recycling. */
static const float reuse_over_margin = 0.6f;

typedef struct cluster {
    vec3s normal; /* of the deepest touch */
    float deepest;
    uint32_t triangle;
    uint32_t count;
    carom_patch_point points[CLUSTER_POINTS]; /* positions are anchors on the second mover */
} cluster;

typedef struct collision {
    carom_writer *writer;
    bool flipped; /* the meeting has the pair's bodies the other way round */
    vec3s hint;
    float separation;

    uint32_t clustered_part;
    uint32_t cluster_count;
    cluster clusters[MOST_CLUSTERS];
} collision;

static void write_manifold(collision *c, vec3s normal, const carom_manifold_point *points, uint32_t count,
                           uint32_t first_feature, uint32_t second_feature) {
    carom_manifold *manifold = carom_writer_add(c->writer, c->flipped ? v3_negate(normal) : normal, count);
    if (!manifold) return;
    manifold->features[c->flipped] = first_feature;
    manifold->features[!c->flipped] = second_feature;
    for (uint32_t i = 0; i < count; i++) {
        manifold->points[i] = points[i];
        if (!c->flipped) continue;
        manifold->points[i].anchor_a = points[i].anchor_b;
        manifold->points[i].anchor_b = points[i].anchor_a;
    }
}

static void flush_clusters(collision *c, const carom_meeting *meeting) {
    const vec3s offset = v3_sub(meeting->movers[1].center, meeting->movers[0].center);
    for (cluster *group = c->clusters; group < c->clusters + c->cluster_count; group++) {
        carom_manifold_point points[CAROM_PATCH_POINTS];
        const uint32_t count = carom_reduce_points(group->points, group->count, group->normal);
        for (uint32_t i = 0; i < count; i++) {
            const carom_patch_point *point = &group->points[i];
            const vec3s on_mesh = v3_add_scaled(v3_add(point->position, offset), group->normal, -point->gap);
            points[i] = (carom_manifold_point){.anchor_a = on_mesh, .anchor_b = point->position, .gap = point->gap};
        }
        write_manifold(c, group->normal, points, count, group->triangle, c->clustered_part);
    }
    c->cluster_count = 0;
}

static cluster *cluster_for(collision *c, const carom_meeting *meeting, vec3s normal, bool is_ball) {
    for (cluster *group = c->clusters; group < c->clusters + c->cluster_count; group++) {
        if (v3_dot(group->normal, normal) > (is_ball ? same_slope_for_ball : same_slope)) return group;
    }
    if (c->cluster_count == MOST_CLUSTERS) flush_clusters(c, meeting);
    cluster *group = &c->clusters[c->cluster_count++];
    group->normal = normal;
    group->deepest = FLT_MAX;
    group->count = 0;
    return group;
}

static void collide_triangle(const carom_meeting *meeting, const carom_meeting_piece pieces[2], void *user) {
    collision *c = user;
    carom_touch touch;
    carom_find_triangle_touch(meeting, pieces, &touch);
    if (touch.patch.count == 0) return;
    if (pieces[1].feature != c->clustered_part) flush_clusters(c, meeting);
    c->clustered_part = pieces[1].feature;

    const bool is_ball = pieces[1].convex->kind == CAROM_CONVEX_SPHERE;
    cluster *group = cluster_for(c, meeting, touch.patch.normal, is_ball);
    for (uint32_t i = 0; i < touch.patch.count; i++) {
        const carom_manifold_point point = carom_manifold_point_of(meeting, &touch, i);
        const bool is_deepest = point.gap < group->deepest;
        if (is_deepest) {
            group->deepest = point.gap;
            group->normal = touch.patch.normal;
            group->triangle = pieces[0].feature;
        }
        if (is_ball && !is_deepest) continue;
        if (is_ball) group->count = 0;
        if (group->count == CLUSTER_POINTS) {
            group->count = carom_reduce_points(group->points, group->count, group->normal);
        }
        group->points[group->count++] = (carom_patch_point){point.anchor_b, point.gap};
    }
}

static void collide_parts(const carom_meeting *meeting, const carom_meeting_piece pieces[2], void *user) {
    collision *c = user;
    carom_touch touch;
    c->separation = carom_find_touch(meeting, pieces, c->hint, &touch);
    if (touch.patch.count > 0) carom_smooth_seams(meeting, pieces, &touch);
    if (touch.patch.count == 0) return;

    carom_manifold_point points[CAROM_PATCH_POINTS];
    for (uint32_t i = 0; i < touch.patch.count; i++) {
        points[i] = carom_manifold_point_of(meeting, &touch, i);
    }
    write_manifold(c, touch.patch.normal, points, touch.patch.count, pieces[0].feature, pieces[1].feature);
}

static carom_course foreseen_course(const carom_step *step, uint32_t slot) {
    const carom_motion *motion = &step->now->motions.items[slot];
    return (carom_course){slot, motion, step->now->travels.items[slot].ahead, v3_scale(motion->spin, step->dt)};
}

float carom_collide_shapes(carom_writer *writer, const carom_pair *pair, float allowance, vec3s hint) {
    const carom_step *step = writer->step;
    carom_meeting meeting;
    if (!carom_begin_meeting(&meeting, step, foreseen_course(step, pair->a), foreseen_course(step, pair->b))) return 0;
    meeting.range += allowance;
    const carom_shape *first = meeting.movers[0].collider->shape;
    const bool both_convex = first->part_count == 1 && meeting.movers[1].collider->shape->part_count == 1;

    collision c;
    c.writer = writer;
    c.flipped = meeting.movers[0].slot != pair->a;
    c.hint = both_convex ? hint : v3_zero();
    c.separation = 0;
    c.clustered_part = c.cluster_count = 0;
    carom_visit_pieces(&meeting, first->mesh ? collide_triangle : collide_parts, &c);
    flush_clusters(&c, &meeting);

    const float reuse = reuse_over_margin * meeting.margin;
    if (writer->manifold_count > 0 || !both_convex) return reuse;
    return c.separation - (meeting.margin - reuse);
}

/* The fraction of `travel` at which two spheres first touch; or else at which they are closest. */
static float time_of_touch(vec3s offset, vec3s travel, float radii) {
    const float along = -v3_dot(offset, travel);
    const float travel2 = v3_length2(travel);
    const float discriminant = travel2 * square(radii) - v3_length2(v3_cross(offset, travel));
    return clamp_to((along - sqrtf(max_of(discriminant, 0))) / travel2, 0, 1);
}

float carom_collide_spheres(carom_writer *writer, const carom_pair *pair, float allowance) {
    const carom_state *now = writer->step->now;
    const float radius_a = now->colliders.items[pair->a].radius;
    const float radius_b = now->colliders.items[pair->b].radius;
    const float radii = radius_a + radius_b;
    const float margin = carom_contact_margin(2 * min_of(radius_a, radius_b));
    const vec3s offset = carom_offset(&now->motions.items[pair->a], &now->motions.items[pair->b]);
    const vec3s travel = v3_sub(now->travels.items[pair->b].ahead, now->travels.items[pair->a].ahead);
    const float distance = v3_length(offset);

    vec3s at_touch = offset;
    float least_distance = distance;
    if (distance > radii && v3_dot(offset, travel) < -1e-18f) {
        at_touch = v3_add_scaled(offset, travel, time_of_touch(offset, travel, radii));
        least_distance = v3_length(at_touch);
    }
    if (least_distance - radii > margin + allowance) return distance - radii - margin;

    const vec3s normal = least_distance > 1e-6f * radii ? v3_scale(at_touch, 1 / least_distance) : v3(0, 1, 0);
    carom_manifold *manifold = carom_writer_add(writer, normal, 1);
    if (!manifold) return 0;
    manifold->points[0] = (carom_manifold_point){
        .anchor_a = v3_scale(normal, radius_a),
        .anchor_b = v3_scale(normal, -radius_b),
        .gap = v3_dot(normal, offset) - radii,
    };
    return 0;
}
