#include "physics/contact/sweep/path.h"

#include "physics/motion/travel.h"

static const float core_over_thickness = 0.2f;

carom_course carom_actual_course(const carom_step *step, uint32_t slot) {
    const carom_motion *before = &step->now->motions.items[slot];
    const carom_motion *after = &step->next.motions.items[slot];
    return (carom_course){slot, before, carom_offset(before, after),
                          carom_turn_between(before->rotation, after->rotation)};
}

carom_aabb carom_swept_box(const carom_step *step, const carom_course *course) {
    const float reach = step->now->colliders.items[course->slot].reach;
    return aabb_sweep(aabb_around(course->start->position, v3_all(reach)), course->travel);
}

void carom_patch_at_start(const carom_meeting *meeting, const carom_meeting_piece pieces[2], carom_touch *touch) {
    carom_pose_pieces(meeting, pieces, 0, touch);
    carom_find_patch(pieces[0].convex, &touch->frames[0], pieces[1].convex, &touch->frames[1], 0, v3_zero(),
                     &touch->patch);
}

float carom_time_core_meets(const carom_meeting *meeting, const carom_meeting_piece pieces[2], uint32_t slot) {
    const int side = meeting->movers[1].slot == slot;
    const carom_mover *mover = &meeting->movers[side];
    const carom_convex ball = {.kind = CAROM_CONVEX_SPHERE, .radius = core_over_thickness * mover->collider->thickness};
    const carom_frame at_center = frame_at(pieces[side].center, quat_identity());
    carom_meeting_piece with_core[2] = {pieces[0], pieces[1]};
    with_core[side] = (carom_meeting_piece){.convex = &ball, .frame = &at_center};

    carom_meeting plain = *meeting;
    if (mover->collider->shape->part_count == 1) plain.movers[side].turn = v3_zero();
    carom_touch touch;
    carom_patch_at_start(&plain, with_core, &touch);
    const float tolerance = 0.05f * ball.radius;
    const bool touching = touch.patch.separation <= tolerance;
    if (touching) return -v3_dot(touch.patch.normal, meeting->travel) > tolerance ? 0 : 1;
    return carom_advance(&plain, with_core, 0, tolerance, 0, &touch) ? touch.time : 1;
}

/* The trees give the bodies in no set order, so a tie must not go by it. */
void carom_offer_encounter(carom_encounter *first, const carom_meeting *meeting, uint32_t swept, float time) {
    const int side = meeting->movers[1].slot == swept;
    const uint32_t slot = meeting->movers[1 - side].slot;
    if (time > first->time || (time == first->time && slot >= first->slot)) return;
    *first = (carom_encounter){time, slot, side == 1 ? meeting->travel : v3_negate(meeting->travel)};
}

vec3s carom_move_back_to(const carom_encounter *first) {
    return v3_scale(first->relative_travel, first->time - 1);
}
