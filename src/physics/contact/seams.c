/* Seams between flush pieces: tiles of a floor, parts of a compound, the borders of meshes.
 *
 * A touch is with a seam if its points lie on a face of the piece and its normal leans off that face, while just
 * beyond each point, in the direction of the lean, the face goes on in another solid. A real step has nothing
 * there, and so still stops things. */
#include "physics/broad/tree_node.h"
#include "physics/contact/filter.h"
#include "physics/contact/meeting.h"

static const float same_direction = 0.99995f;
static const float same_direction_for_round = 0.9999995f; /* a ball is thrown off by the slightest lean */
static const float flush_over_margin = 0.25f;             /* the largest step that counts as none */

static const float nearly_on_face = 0.995f;

typedef struct probe {
    const carom_meeting *meeting;
    int side;
    vec3s point;
    bool covered;
} probe;

static bool shape_covers(const probe *p, const carom_collider *collider, const carom_frame *frame) {
    return carom_shape_covers(collider->shape, frame_to_local(frame, p->point), flush_over_margin * p->meeting->margin);
}

/* The floor that a body slides over does not continue that body's own faces. */
static bool keeps_pace(const carom_state *now, uint32_t neighbour, uint32_t owner, uint32_t visitor) {
    const carom_motion *motions = now->motions.items;
    return v3_length2(v3_sub(motions[neighbour].velocity, motions[owner].velocity)) <
           v3_length2(v3_sub(motions[neighbour].velocity, motions[visitor].velocity));
}

/* Only what would stop the visitor can take over the touch. */
static void try_neighbour(uint32_t slot, void *user) {
    probe *p = user;
    const carom_state *now = p->meeting->step->now;
    const carom_mover *owner = &p->meeting->movers[p->side];
    const carom_mover *visitor = &p->meeting->movers[1 - p->side];
    const carom_collider *collider = &now->colliders.items[slot];
    if (p->covered || slot == owner->slot || slot == visitor->slot || carom_is(now, slot, CAROM_SENSOR) ||
        !carom_may_meet(now, slot, visitor->slot)) {
        return;
    }
    const carom_motion *motion = &now->motions.items[slot];
    if (owner->collider->inverse_mass > 0 && !keeps_pace(now, slot, owner->slot, visitor->slot)) return;
    const vec3s center = v3_add(owner->center, carom_offset(&now->motions.items[owner->slot], motion));
    const carom_frame frame = carom_shape_frame(collider, center, motion->rotation);
    p->covered = shape_covers(p, collider, &frame);
}

/* `point` is in the meeting's coordinates as the step begins. */
static bool is_covered(const carom_meeting *meeting, int side, vec3s point) {
    const carom_mover *owner = &meeting->movers[side];
    probe p = {meeting, side, point, false};
    if (owner->collider->shape->part_count != 1 && shape_covers(&p, owner->collider, &owner->frame)) return true;

    const vec3s in_world = v3_add(meeting->origin, point);
    const carom_aabb box = aabb_around(in_world, v3_all(meeting->margin + 4 * FLT_EPSILON * v3_length(in_world)));
    carom_tree_query(meeting->step->still, box, try_neighbour, &p);
    carom_tree_query(meeting->step->moving, box, try_neighbour, &p);
    return p.covered;
}

/* A touch as one of its pieces sees it. */
typedef struct view {
    vec3s normal; /* out of the piece */
    vec3s points[CAROM_PATCH_POINTS];
    uint32_t count;
    const carom_convex *visitor;
    carom_frame visitor_frame;
    vec3s visitor_center;
    vec3s approach; /* how far the visitor has come by the time of the touch */
} view;

static vec3s visitor_center_at(const carom_meeting *meeting, const carom_meeting_piece pieces[2], int side,
                               const carom_touch *touch) {
    const vec3s center = frame_to_world(&meeting->movers[1 - side].frame, pieces[1 - side].center);
    return v3_add_scaled(center, meeting->travel, side == 1 ? touch->time : 0);
}

static view view_from(const carom_meeting *meeting, const carom_meeting_piece pieces[2], int side,
                      const carom_touch *touch) {
    const carom_frame *frame = &touch->frames[side];
    const carom_patch *patch = &touch->patch;
    const float sign = side == 0 ? 1.0f : -1.0f;
    view seen = {.normal = frame_unrotate(frame, v3_scale(patch->normal, sign)), .count = patch->count};
    for (uint32_t i = 0; i < patch->count; i++) {
        const float across = side == 0 ? 0 : patch->points[i].gap;
        seen.points[i] = frame_to_local(frame, v3_add_scaled(patch->points[i].position, patch->normal, across));
    }
    seen.visitor = pieces[1 - side].convex;
    seen.visitor_frame = frame_relative(frame, &touch->frames[1 - side]);
    seen.approach = frame_unrotate(frame, v3_scale(meeting->travel, sign * touch->time));
    seen.visitor_center = frame_to_local(frame, visitor_center_at(meeting, pieces, side, touch));
    return seen;
}

/* `point` is in the frame of the piece. */
static bool is_covered_near(const carom_meeting *meeting, const carom_meeting_piece *piece, int side, vec3s point) {
    if (piece->frame) point = frame_to_world(piece->frame, point);
    return is_covered(meeting, side, frame_to_world(&meeting->movers[side].frame, point));
}

/* How far the visitor's lowest point is above a face. */
static float clearance_over(const view *seen, carom_plane face) {
    const vec3s down = frame_unrotate(&seen->visitor_frame, v3_negate(face.normal));
    const vec3s lowest = frame_to_world(&seen->visitor_frame, carom_convex_support(seen->visitor, down));
    return v3_dot(face.normal, lowest) - face.offset;
}

static bool is_seam_on(const carom_meeting *meeting, const carom_meeting_piece *piece, int side, const view *seen,
                       carom_plane face) {
    const float lean = v3_dot(seen->normal, face.normal);
    const bool is_round = carom_convex_rounding(seen->visitor) > 0;
    if (lean > (is_round ? same_direction_for_round : same_direction)) return false;
    if (v3_dot(face.normal, seen->visitor_center) < face.offset) return false;

    /* The foreseen path may dip into the face, since it knows nothing of what holds the visitor up. */
    const float depth = meeting->margin + max_of(0, -v3_dot(seen->approach, face.normal));
    vec3s on_face[CAROM_PATCH_POINTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < seen->count; i++) {
        const float below = face.offset - v3_dot(face.normal, seen->points[i]);
        if (below <= depth) on_face[count++] = v3_add_scaled(seen->points[i], face.normal, below);
    }
    if (count == 0 || (count < seen->count && clearance_over(seen, face) < -depth)) return false;

    const vec3s outwards = v3_unit_or(v3_add_scaled(seen->normal, face.normal, -lean), v3_zero());
    for (uint32_t i = 0; i < count; i++) {
        /* The next facet of the same piece is no neighbour: nothing else would take over the touch. */
        const vec3s beyond = v3_add_scaled(on_face[i], outwards, meeting->margin);
        if (!is_covered_near(meeting, piece, side, beyond)) return false;
        if (piece->convex->kind == CAROM_CONVEX_HULL &&
            carom_convex_covers(piece->convex, beyond, flush_over_margin * meeting->margin)) {
            return false;
        }
    }
    /* A face that lies against a neighbour is no part of the surface. */
    const vec3s outside = v3_add_scaled(on_face[0], v3_add(outwards, face.normal), meeting->margin);
    return !is_covered_near(meeting, piece, side, outside);
}

/* Looking for neighbours is too dear for every body in a pile. It is worth it for what is built to be flush: what
 * does not move freely, or has several parts. */
static bool may_have_seams(const carom_meeting *meeting, int side) {
    const carom_mover *mover = &meeting->movers[side];
    const carom_state *now = meeting->step->now;
    if (mover->collider->inverse_mass == 0 || mover->collider->shape->part_count > 1) return true;

    /* Or what lies still while something slides onto it. */
    const float speed = v3_length(now->motions.items[mover->slot].velocity);
    return v3_length(meeting->travel) > meeting->margin && 50 * speed * meeting->step->dt < v3_length(meeting->travel);
}

/* A ball that comes down right on a slight ridge is over neither face, and each piece would leave it to the other.
 * So a touch that is nearly on the face is kept, with the face's normal. */
static void move_to_face(const carom_meeting *meeting, const carom_meeting_piece pieces[2], int side, const view *seen,
                         uint32_t face, carom_touch *touch) {
    const carom_patch before = touch->patch;
    const carom_plane plane = carom_convex_face_plane(pieces[side].convex, face);
    carom_touch_face(meeting, pieces, side, face, touch);
    const bool is_ball = seen->visitor->kind == CAROM_CONVEX_SPHERE;
    if (touch->patch.count > 0 || !is_ball || v3_dot(seen->normal, plane.normal) < nearly_on_face) return;

    /* The point goes under the ball's centre, or the push would spin it. */
    const float radius = seen->visitor->radius;
    const vec3s up = frame_rotate(&touch->frames[side], plane.normal);
    const float gap = clearance_over(seen, plane);
    touch->patch = before;
    touch->patch.normal = side == 0 ? up : v3_negate(up);
    touch->patch.points[0] =
        (carom_patch_point){v3_add_scaled(touch->frames[1 - side].origin, up, -radius - (side == 0 ? gap : 0)), gap};
}

/* The commonest case, as on a floor: the visitor is beyond one face of a box alone, and touches it squarely. */
static bool is_amid_box_face(const carom_meeting *meeting, const carom_meeting_piece pieces[2], int side,
                             const carom_touch *touch) {
    if (pieces[side].convex->kind != CAROM_CONVEX_BOX) return false;
    const carom_frame *frame = &touch->frames[side];
    const vec3s center = frame_to_local(frame, visitor_center_at(meeting, pieces, side, touch));
    const vec3s normal = frame_unrotate(frame, v3_scale(touch->patch.normal, side == 0 ? 1.0f : -1.0f));
    for (int axis = 0; axis < 3; axis++) {
        const bool beyond = fabsf(center.raw[axis]) >= pieces[side].convex->half_size.raw[axis];
        const float lean = center.raw[axis] < 0 ? -normal.raw[axis] : normal.raw[axis];
        if (beyond && lean <= same_direction_for_round) return false;
    }
    return true;
}

void carom_smooth_seams(const carom_meeting *meeting, const carom_meeting_piece pieces[2], carom_touch *touch) {
    for (int side = 0; side < 2 && touch->patch.count > 0; side++) {
        if (!may_have_seams(meeting, side)) continue;
        const uint32_t faces = carom_convex_face_count(pieces[side].convex);
        if (faces == 0 || is_amid_box_face(meeting, pieces, side, touch)) continue;
        const view seen = view_from(meeting, pieces, side, touch);
        for (uint32_t face = 0; face < faces; face++) {
            if (!is_seam_on(meeting, &pieces[side], side, &seen, carom_convex_face_plane(pieces[side].convex, face))) {
                continue;
            }
            move_to_face(meeting, pieces, side, &seen, face, touch);
            return;
        }
    }
}
