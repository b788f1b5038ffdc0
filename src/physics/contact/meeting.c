#include "physics/contact/meeting.h"

#include "physics/motion/travel.h"

enum { MOST_ADVANCES = 24 };

/* Up to this angle in a step, turning is covered by looking further for points. Beyond it, the turn is followed. */
static const float slow_turn = 0.25f;
static const float largest_turn = 3;

static void begin_mover(carom_mover *mover, const carom_state *now, const carom_course *course, vec3s center) {
    const carom_collider *collider = &now->colliders.items[course->slot];
    const versors rotation = course->start->rotation;
    const vec3s turn = carom_visible_turn(collider, rotation, course->turn);
    const float angle = v3_length(turn);
    mover->slot = course->slot;
    mover->collider = collider;
    mover->center = center;
    mover->rotation = rotation;
    mover->frame = carom_shape_frame(collider, center, rotation);
    mover->travel = course->travel;
    mover->turn = angle > slow_turn ? v3_scale(turn, min_of(1, largest_turn / angle)) : v3_zero();
    mover->turn_reach = min_of(angle, 2) * collider->reach;
}

bool carom_begin_meeting(carom_meeting *meeting, const carom_step *step, carom_course a, carom_course b) {
    const carom_collider *colliders = step->now->colliders.items;
    const bool b_is_mesh = colliders[b.slot].shape->mesh != NULL;
    if (b_is_mesh && colliders[a.slot].shape->mesh) return false;
    const carom_course *first = b_is_mesh ? &b : &a;
    const carom_course *second = b_is_mesh ? &a : &b;

    const vec3s offset = carom_offset(first->start, second->start);
    const bool first_is_smaller = colliders[first->slot].reach < colliders[second->slot].reach;
    carom_mover *movers = meeting->movers;
    begin_mover(&movers[0], step->now, first, first_is_smaller ? v3_zero() : v3_negate(offset));
    begin_mover(&movers[1], step->now, second, first_is_smaller ? offset : v3_zero());

    meeting->step = step;
    meeting->origin = (first_is_smaller ? first : second)->start->position;
    meeting->travel = v3_sub(second->travel, first->travel);
    meeting->margin = carom_contact_margin(min_of(colliders[a.slot].thickness, colliders[b.slot].thickness));
    meeting->range = meeting->margin + movers[0].turn_reach + movers[1].turn_reach;
    meeting->turning = !v3_is_zero(movers[0].turn) || !v3_is_zero(movers[1].turn);
    return true;
}

/* The first mover is held where it starts, and the second does the travelling for both. */
static vec3s center_at(const carom_meeting *meeting, int side, float time) {
    return side == 0 ? meeting->movers[0].center : v3_add_scaled(meeting->movers[1].center, meeting->travel, time);
}

void carom_pose_pieces(const carom_meeting *meeting, const carom_meeting_piece pieces[2], float time,
                       carom_touch *touch) {
    touch->time = time;
    for (int side = 0; side < 2; side++) {
        const carom_mover *mover = &meeting->movers[side];
        carom_frame *frame = &touch->frames[side];
        if (time > 0 && !v3_is_zero(mover->turn)) {
            const versors rotation = quat_mul(quat_from_turn(v3_scale(mover->turn, time)), mover->rotation);
            *frame = carom_shape_frame(mover->collider, center_at(meeting, side, time), rotation);
        } else {
            *frame = mover->frame;
            if (side == 1) frame->origin = v3_add_scaled(frame->origin, meeting->travel, time);
        }
        if (pieces[side].frame) *frame = frame_compose(frame, pieces[side].frame);
    }
}

/* How much of a gap along `normal` the bodies can close in a whole step, leaving slow turning aside. */
static float closing_along(const carom_meeting *meeting, vec3s normal) {
    float closing = -v3_dot(normal, meeting->travel);
    for (int side = 0; meeting->turning && side < 2; side++) {
        const carom_mover *mover = &meeting->movers[side];
        closing += v3_length(v3_cross(normal, mover->turn)) * mover->collider->reach;
    }
    return closing;
}

/* Conservative advancement (Mirtich, 1996): the pieces cannot meet before they have crossed the gap along any axis
 * that separates them. */
bool carom_advance(const carom_meeting *meeting, const carom_meeting_piece pieces[2], float target, float tolerance,
                   float max_gap, carom_touch *touch) {
    for (int i = 0; i < MOST_ADVANCES; i++) {
        const float room = touch->patch.separation - target;
        if (room <= tolerance) return true;
        const float closing = closing_along(meeting, touch->patch.normal);
        if (closing * (1 - touch->time) <= room) return false;
        carom_pose_pieces(meeting, pieces, touch->time + (room - 0.5f * tolerance) / closing, touch);
        carom_find_patch(pieces[0].convex, &touch->frames[0], pieces[1].convex, &touch->frames[1], max_gap,
                         touch->patch.normal, &touch->patch);
    }
    return true;
}

static float wanted_gap(const carom_meeting *meeting, const carom_touch *touch) {
    return meeting->range + max_of(0, -v3_dot(touch->patch.normal, meeting->travel)) * (1 - touch->time);
}

static void drop_distant_points(const carom_meeting *meeting, carom_touch *touch) {
    const float limit = wanted_gap(meeting, touch);
    carom_patch *patch = &touch->patch;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < patch->count; i++) {
        if (patch->points[i].gap <= limit) patch->points[kept++] = patch->points[i];
    }
    patch->count = kept;
}

float carom_find_touch(const carom_meeting *meeting, const carom_meeting_piece pieces[2], vec3s hint,
                       carom_touch *touch) {
    const float max_gap = meeting->range + v3_length(meeting->travel);
    carom_pose_pieces(meeting, pieces, 0, touch);
    carom_find_patch(pieces[0].convex, &touch->frames[0], pieces[1].convex, &touch->frames[1], max_gap, hint,
                     &touch->patch);
    const float separation = touch->patch.separation;

    /* Close by and coming straight on, the normal will not change on the way. */
    const vec3s sideways = v3_cross(touch->patch.normal, meeting->travel);
    const bool straight =
        !meeting->turning && separation < meeting->margin && v3_length2(sideways) < square(0.5f * meeting->margin);
    if (!straight) carom_advance(meeting, pieces, 0, carom_contact_slop(meeting->margin), max_gap, touch);
    drop_distant_points(meeting, touch);
    return separation;
}

void carom_touch_face(const carom_meeting *meeting, const carom_meeting_piece pieces[2], int side, uint32_t face,
                      carom_touch *touch) {
    carom_patch *patch = &touch->patch;
    carom_find_face_patch(pieces[side].convex, &touch->frames[side], face, pieces[1 - side].convex,
                          &touch->frames[1 - side], meeting->range + v3_length(meeting->travel), patch);
    if (side == 1) {
        for (uint32_t i = 0; i < patch->count; i++) {
            patch->points[i].position = v3_add_scaled(patch->points[i].position, patch->normal, patch->points[i].gap);
        }
        patch->normal = v3_negate(patch->normal);
    }
    drop_distant_points(meeting, touch);
}

carom_manifold_point carom_manifold_point_of(const carom_meeting *meeting, const carom_touch *touch, uint32_t index) {
    const vec3s normal = touch->patch.normal;
    const carom_patch_point *found = &touch->patch.points[index];
    carom_manifold_point point = {
        .anchor_a = v3_sub(found->position, center_at(meeting, 0, touch->time)),
        .anchor_b = v3_sub(v3_add_scaled(found->position, normal, found->gap), center_at(meeting, 1, touch->time)),
    };
    vec3s path = meeting->travel;
    if (meeting->turning) {
        path = v3_add(path, v3_sub(v3_cross(meeting->movers[1].turn, point.anchor_b),
                                   v3_cross(meeting->movers[0].turn, point.anchor_a)));
    }
    /* A turning point may be drawing away by now, but it was not overlapping before. */
    point.gap = max_of(found->gap - touch->time * v3_dot(normal, path), min_of(found->gap, 0));
    return point;
}
