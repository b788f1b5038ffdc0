/* Seams between flush pieces: tiles of a floor, parts of a compound, the borders of meshes.
 *
 * A touch is with a seam if its points lie on a face of the piece and its normal leans off that face, while just
 * beyond each point, in the direction of the lean, the face goes on in another solid. A real step has nothing
 * there, and so still stops things. */
#include "physics/broad/tree_node.h"
#include "physics/contact/filter.h"
#include "physics/contact/meeting.h"

static const float same_direction = 0.99995f;
static const float flush_over_margin = 0.25f; /* the largest step that counts as none */

typedef struct probe {
    const carom_meeting *meeting;
    int side;
    vec3s point;
    bool covered;
} probe;

static bool shape_covers(const probe *p, const carom_collider *collider, const carom_frame *frame) {
    return carom_shape_covers(collider->shape, frame_to_local(frame, p->point), flush_over_margin * p->meeting->margin);
}

static void try_neighbour(uint32_t slot, void *user) {
    probe *p = user;
    const carom_state *now = p->meeting->step->now;
    const carom_mover *owner = &p->meeting->movers[p->side];
    const carom_mover *visitor = &p->meeting->movers[1 - p->side];
    const carom_collider *collider = &now->colliders.items[slot];
    if (p->covered || slot == owner->slot || slot == visitor->slot || carom_is(now, slot, CAROM_SENSOR) ||
        !carom_filters_meet(collider->filter, visitor->collider->filter)) {
        return;
    }
    const carom_motion *motion = &now->motions.items[slot];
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
    vec3s visitor_center;
    vec3s approach; /* how far the visitor has come by the time of the touch */
} view;

static view view_from(const carom_meeting *meeting, const carom_piece pieces[2], int side, const carom_touch *touch) {
    const carom_frame *frame = &touch->frames[side];
    const carom_patch *patch = &touch->patch;
    const float sign = side == 0 ? 1.0f : -1.0f;
    view seen = {.normal = frame_unrotate(frame, v3_scale(patch->normal, sign)), .count = patch->count};
    for (uint32_t i = 0; i < patch->count; i++) {
        const float across = side == 0 ? 0 : patch->points[i].gap;
        seen.points[i] = frame_to_local(frame, v3_add_scaled(patch->points[i].position, patch->normal, across));
    }
    const vec3s center = frame_to_world(&meeting->movers[1 - side].frame, pieces[1 - side].center);
    seen.approach = frame_unrotate(frame, v3_scale(meeting->travel, sign * touch->time));
    seen.visitor_center = frame_to_local(frame, v3_add_scaled(center, meeting->travel, side == 1 ? touch->time : 0));
    return seen;
}

static bool is_seam_on(const carom_meeting *meeting, const carom_piece *piece, int side, const view *seen,
                       carom_plane face) {
    const float lean = v3_dot(seen->normal, face.normal);
    if (lean > same_direction || lean < -0.5f || v3_dot(face.normal, seen->visitor_center) < face.offset) return false;

    /* The foreseen path may dip into the face, since it knows nothing of what holds the visitor up. */
    const float depth = meeting->margin + max_of(0, -v3_dot(seen->approach, face.normal));
    for (uint32_t i = 0; i < seen->count; i++) {
        if (v3_dot(face.normal, seen->points[i]) < face.offset - depth) return false;
    }
    const vec3s outwards = v3_unit_or(v3_add_scaled(seen->normal, face.normal, -lean), v3_zero());
    for (uint32_t i = 0; i < seen->count; i++) {
        vec3s beyond = v3_add_scaled(seen->points[i], face.normal, face.offset - v3_dot(face.normal, seen->points[i]));
        beyond = v3_add_scaled(beyond, outwards, meeting->margin);
        if (piece->frame) beyond = frame_to_world(piece->frame, beyond);
        if (!is_covered(meeting, side, frame_to_world(&meeting->movers[side].frame, beyond))) return false;
    }
    return true;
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

void carom_smooth_seams(const carom_meeting *meeting, const carom_piece pieces[2], carom_touch *touch) {
    for (int side = 0; side < 2 && touch->patch.count > 0; side++) {
        if (!may_have_seams(meeting, side)) continue;
        const uint32_t faces = carom_convex_face_count(pieces[side].convex);
        if (faces == 0) continue;
        const view seen = view_from(meeting, pieces, side, touch);
        for (uint32_t face = 0; face < faces; face++) {
            if (!is_seam_on(meeting, &pieces[side], side, &seen, carom_convex_face_plane(pieces[side].convex, face)))
                continue;
            carom_touch_face(meeting, pieces, side, face, touch);
            return;
        }
    }
}
