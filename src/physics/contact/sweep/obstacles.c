/* Stopping a body at what cannot give way. */
#include "physics/broad/tree_node.h"
#include "physics/contact/filter.h"
#include "physics/contact/sweep/path.h"
#include "physics/contact/sweep/sweep.h"
#include "physics/motion/travel.h"

/* A sweep lets a body sink this share of its thickness further than it began, so that it ignores ordinary contact. */
static const float sinking_over_thickness = 0.2f;

typedef struct sweep {
    const carom_step *step;
    carom_course course;
    carom_encounter first, first_for_core;
} sweep;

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

static void sweep_pieces(const carom_meeting *meeting, const carom_meeting_piece pieces[2], void *user) {
    sweep *s = user;
    carom_offer_encounter(&s->first_for_core, meeting, s->course.slot,
                          carom_time_core_meets(meeting, pieces, s->course.slot));
    const float sinking = sinking_over_thickness * s->step->now->colliders.items[s->course.slot].thickness;
    carom_touch touch;
    carom_patch_at_start(meeting, pieces, &touch);

    /* Already half way in, it could be pushed out of the far side, so it may go hardly any further. */
    const float depth = -min_of(touch.patch.separation, 0);
    const float target = -depth - max_of(sinking - depth, 0.25f * sinking);
    if (meeting->turning && least_gap_ahead(meeting, pieces, &touch) > target) return;
    if (carom_advance(meeting, pieces, target, 0.125f * sinking, 0, &touch)) {
        carom_offer_encounter(&s->first, meeting, s->course.slot, touch.time);
    }
}

static void sweep_against(uint32_t slot, void *user) {
    sweep *s = user;
    const carom_state *now = s->step->now;
    if (carom_is(now, slot, CAROM_DYNAMIC | CAROM_SENSOR) || !carom_may_meet(now, slot, s->course.slot)) return;
    carom_meeting meeting;
    if (!carom_begin_meeting(&meeting, s->step, carom_actual_course(s->step, slot), s->course)) return;

    /* Even a slow turn counts here: it may be what keeps the body's foot out of the ground. */
    carom_mover *mover = &meeting.movers[meeting.movers[1].slot == s->course.slot];
    if (v3_is_zero(mover->turn)) mover->turn = carom_visible_turn(mover->collider, mover->rotation, s->course.turn);
    meeting.turning |= !v3_is_zero(mover->turn);
    carom_visit_pieces(&meeting, sweep_pieces, s);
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
    sweep s = {.step = step, .course = carom_actual_course(step, slot), .first.time = 1, .first_for_core.time = 1};
    const carom_motion *start = s.course.start;
    const carom_aabb box = carom_swept_box(step, &s.course);
    carom_tree_query(step->still, box, sweep_against, &s);
    if (step->now->ledger.kinematic_count > 0) carom_tree_query(step->moving, box, sweep_against, &s);
    const carom_encounter *first = s.first.time < s.first_for_core.time ? &s.first : &s.first_for_core;
    if (first->time == 1) return;

    carom_motion *motion = &step->next.motions.items[slot];
    travel->moved = v3_add(s.course.travel, carom_move_back_to(first));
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
