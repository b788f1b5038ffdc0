#include "physics/contact/sweep.h"

#include "physics/broad/tree_node.h"
#include "physics/contact/filter.h"
#include "physics/contact/meeting.h"
#include "physics/motion/travel.h"

/* A sweep lets a body sink this share of its thickness further than it began, so that it ignores ordinary contact. */
static const float sinking_over_thickness = 0.2f;

static const float core_over_thickness = 0.2f;

/* The first obstacle found so far. */
typedef struct obstacle {
    float time;
    uint32_t slot;
    vec3s relative_travel; /* of the swept body against it */
} obstacle;

typedef struct sweep {
    const carom_step *step;
    carom_course course;
    obstacle first, first_for_core;
} sweep;

/* The trees give the bodies in no set order, so a tie must not go by it. */
static void offer(obstacle *first, const carom_meeting *meeting, uint32_t swept, float time) {
    const int side = meeting->movers[1].slot == swept;
    const uint32_t slot = meeting->movers[1 - side].slot;
    if (time > first->time || (time == first->time && slot >= first->slot)) return;
    *first = (obstacle){time, slot, side == 1 ? meeting->travel : v3_negate(meeting->travel)};
}

/* The move that takes a body back to where it met an obstacle, which has carried it along since. */
static vec3s move_back_to(const obstacle *first) {
    return v3_scale(first->relative_travel, first->time - 1);
}

static carom_course actual_course(const carom_step *step, uint32_t slot) {
    const carom_motion *before = &step->now->motions.items[slot];
    const carom_motion *after = &step->next.motions.items[slot];
    return (carom_course){slot, before, carom_offset(before, after),
                          carom_turn_between(before->rotation, after->rotation)};
}

static void first_patch(const carom_meeting *meeting, const carom_meeting_piece pieces[2], float time,
                        carom_touch *touch) {
    carom_pose_pieces(meeting, pieces, time, touch);
    carom_find_patch(pieces[0].convex, &touch->frames[0], pieces[1].convex, &touch->frames[1], 0, v3_zero(),
                     &touch->patch);
}

static float reach_along(const carom_meeting_piece *piece, const carom_frame *frame, vec3s direction) {
    const vec3s furthest = carom_convex_support(piece->convex, frame_unrotate(frame, direction));
    return v3_dot(direction, frame_to_world(frame, furthest));
}

/* A gap that the pieces keep along the touch's normal for the rest of the step. A point that turns by an angle stays
 * within reach * angle^2 / 8 of its chord, so a rod that topples about its foot is cleared at once. */
static float least_gap_ahead(const carom_meeting *meeting, const carom_meeting_piece pieces[2],
                             const carom_touch *touch) {
    const vec3s normal = touch->patch.normal;
    carom_touch end;
    carom_pose_pieces(meeting, pieces, 1, &end);
    float gap =
        -reach_along(&pieces[1], &end.frames[1], v3_negate(normal)) - reach_along(&pieces[0], &end.frames[0], normal);
    gap = min_of(gap, touch->patch.separation);
    for (int side = 0; side < 2; side++) {
        gap -= meeting->movers[side].collider->reach * v3_length2(meeting->movers[side].turn) / 8;
    }
    return gap;
}

/* When a small ball at the heart of one piece of a body meets the other piece; 1 if it does not. A body that tumbles
 * wildly can work its way deep into a thin wall, but this keeps its centre from ever crossing. */
static float time_core_meets(const carom_meeting *meeting, const carom_meeting_piece pieces[2], uint32_t slot) {
    const int side = meeting->movers[1].slot == slot;
    const carom_mover *mover = &meeting->movers[side];
    const carom_convex ball = {.kind = CAROM_CONVEX_SPHERE, .radius = core_over_thickness * mover->collider->thickness};
    const carom_frame at_center = frame_at(pieces[side].center, quat_identity());
    carom_meeting_piece with_core[2] = {pieces[0], pieces[1]};
    with_core[side] = (carom_meeting_piece){.convex = &ball, .frame = &at_center};

    carom_meeting plain = *meeting;
    if (mover->collider->shape->part_count == 1) plain.movers[side].turn = v3_zero();
    carom_touch touch;
    first_patch(&plain, with_core, 0, &touch);
    const float tolerance = 0.05f * ball.radius;
    const bool touching = touch.patch.separation <= tolerance;
    if (touching) return -v3_dot(touch.patch.normal, meeting->travel) > tolerance ? 0 : 1;
    return carom_advance(&plain, with_core, 0, tolerance, 0, &touch) ? touch.time : 1;
}

static void sweep_pieces(const carom_meeting *meeting, const carom_meeting_piece pieces[2], void *user) {
    sweep *s = user;
    offer(&s->first_for_core, meeting, s->course.slot, time_core_meets(meeting, pieces, s->course.slot));
    const float sinking = sinking_over_thickness * s->step->now->colliders.items[s->course.slot].thickness;
    carom_touch touch;
    first_patch(meeting, pieces, 0, &touch);

    /* Already half way in, it could be pushed out of the far side, so it may go hardly any further. */
    const float depth = -min_of(touch.patch.separation, 0);
    const float target = -depth - max_of(sinking - depth, 0.25f * sinking);
    if (meeting->turning && least_gap_ahead(meeting, pieces, &touch) > target) return;
    if (carom_advance(meeting, pieces, target, 0.125f * sinking, 0, &touch)) {
        offer(&s->first, meeting, s->course.slot, touch.time);
    }
}

static void sweep_against(uint32_t slot, void *user) {
    sweep *s = user;
    const carom_state *now = s->step->now;
    if (carom_is(now, slot, CAROM_DYNAMIC | CAROM_SENSOR) || !carom_may_meet(now, slot, s->course.slot)) return;
    carom_meeting meeting;
    if (!carom_begin_meeting(&meeting, s->step, actual_course(s->step, slot), s->course)) return;

    /* Even a slow turn counts here: it may be what keeps the body's foot out of the ground. */
    carom_mover *mover = &meeting.movers[meeting.movers[1].slot == s->course.slot];
    if (v3_is_zero(mover->turn)) mover->turn = carom_visible_turn(mover->collider, mover->rotation, s->course.turn);
    meeting.turning |= !v3_is_zero(mover->turn);
    carom_visit_pieces(&meeting, sweep_pieces, s);
}

static carom_aabb swept_box(const carom_step *step, const carom_course *course) {
    const float reach = step->now->colliders.items[course->slot].reach;
    return aabb_sweep(aabb_around(course->start->position, v3_all(reach)), course->travel);
}

typedef struct pursuit {
    const carom_step *step;
    carom_course course;
    bool had_contact; /* with the body being tried, so that the solver has dealt with all but a gross failure */
    obstacle first;
} pursuit;

static float time_pieces_meet(const carom_meeting *meeting, const carom_meeting_piece pieces[2]) {
    carom_touch touch;
    first_patch(meeting, pieces, 0, &touch);
    const float slop = carom_contact_slop(meeting->margin);
    return touch.patch.separation > 0 && carom_advance(meeting, pieces, -slop, slop, 0, &touch) ? touch.time : 1;
}

static void pursue_pieces(const carom_meeting *meeting, const carom_meeting_piece pieces[2], void *user) {
    pursuit *p = user;
    const float time =
        p->had_contact ? time_core_meets(meeting, pieces, p->course.slot) : time_pieces_meet(meeting, pieces);
    offer(&p->first, meeting, p->course.slot, time);
}

/* Of two bodies that have both strayed, only the faster gives way. */
static bool leaves_it_to_other(const pursuit *p, const carom_course *other) {
    if (p->step->next.travels.items[other->slot].turned != CAROM_STRAYING) return false;
    const float lead = v3_length2(other->travel) - v3_length2(p->course.travel);
    return lead > 0 || (lead == 0 && other->slot < p->course.slot);
}

static void pursue(uint32_t slot, void *user) {
    pursuit *p = user;
    const carom_step *step = p->step;
    if (slot == p->course.slot || !carom_is(step->now, slot, CAROM_DYNAMIC) ||
        carom_is(step->now, slot, CAROM_SENSOR)) {
        return;
    }
    const uint64_t key = carom_pair_key(slot, p->course.slot);
    const carom_pair *pair = step->next.pairs.count > 0 ? carom_pair_near_key(&step->next.pairs, key) : NULL;
    p->had_contact = pair && carom_key_of(pair) == key && pair->manifold_count > 0;

    const carom_course other = actual_course(step, slot);
    carom_meeting meeting;
    if (!leaves_it_to_other(p, &other) && carom_may_meet(step->now, slot, p->course.slot) &&
        carom_begin_meeting(&meeting, step, other, p->course)) {
        carom_visit_pieces(&meeting, pursue_pieces, p);
    }
}

vec3s carom_move_back_to_touch(const carom_step *step, uint32_t slot) {
    if (carom_is(step->now, slot, CAROM_SENSOR)) return v3_zero();
    pursuit p = {.step = step, .course = actual_course(step, slot), .first.time = 1};
    const carom_aabb box = swept_box(step, &p.course);
    carom_tree_query(step->moving, box, pursue, &p);
    carom_tree_query(step->still, box, pursue, &p);
    return move_back_to(&p.first);
}

/* The spin goes with the body. Left as it was, a fast spin about a rod's length would become one across it, with
 * far more energy. */
static void turn_back(const carom_dynamics *dynamics, carom_motion *motion, versors rotation) {
    if (dynamics->light_extra != 0 || dynamics->heavy_extra != 0) {
        motion->spin = quat_rotate(rotation, quat_unrotate(motion->rotation, motion->spin));
    }
    motion->rotation = rotation;
}

void carom_stop_at_obstacles(carom_step *step, uint32_t slot, carom_travel *travel) {
    if (carom_is(step->now, slot, CAROM_SENSOR)) return;
    sweep s = {.step = step, .course = actual_course(step, slot), .first.time = 1, .first_for_core.time = 1};
    const carom_motion *start = s.course.start;
    const carom_aabb box = swept_box(step, &s.course);
    carom_tree_query(step->still, box, sweep_against, &s);
    if (step->now->ledger.kinematic_count > 0) carom_tree_query(step->moving, box, sweep_against, &s);
    const obstacle *first = s.first.time < s.first_for_core.time ? &s.first : &s.first_for_core;
    if (first->time == 1) return;

    carom_motion *motion = &step->next.motions.items[slot];
    travel->moved = v3_add(s.course.travel, move_back_to(first));
    motion->position = start->position;
    motion->fine = start->fine;
    carom_shift(motion, travel->moved);

    /* A body that is held by its core goes on turning, until it shows the solver a side that can stop it. */
    if (first == &s.first) {
        turn_back(&step->now->dynamics.items[slot], motion,
                  quat_unit(quat_mul(quat_from_turn(v3_scale(s.course.turn, first->time)), start->rotation)));
    }

    travel->turned = CAROM_CUT_SHORT;
}

typedef struct sensing {
    bool along_the_way;
    bool found;
} sensing;

static void sense_pieces(const carom_meeting *meeting, const carom_meeting_piece pieces[2], void *user) {
    sensing *s = user;
    if (s->found) return;
    carom_touch touch;
    first_patch(meeting, pieces, 0, &touch);
    const float slop = carom_contact_slop(meeting->margin);
    s->found =
        touch.patch.separation < 0 || (s->along_the_way && carom_advance(meeting, pieces, -slop, slop, 0, &touch));
}

static carom_course course_backwards(const carom_step *step, uint32_t slot) {
    const carom_course forwards = actual_course(step, slot);
    return (carom_course){slot, &step->next.motions.items[slot], v3_negate(forwards.travel), v3_zero()};
}

bool carom_overlaps_in_draft(const carom_step *step, uint32_t a, uint32_t b, bool overlapped_before) {
    carom_meeting meeting;
    sensing s = {.along_the_way = !overlapped_before};
    if (carom_begin_meeting(&meeting, step, course_backwards(step, a), course_backwards(step, b))) {
        carom_visit_pieces(&meeting, sense_pieces, &s);
    }
    return s.found;
}
