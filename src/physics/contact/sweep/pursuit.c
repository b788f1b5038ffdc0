/* Keeping a body that strayed from passing into another dynamic body. */
#include "physics/broad/tree_node.h"
#include "physics/contact/filter.h"
#include "physics/contact/sweep/path.h"
#include "physics/contact/sweep/sweep.h"

typedef struct pursuit {
    const carom_step *step;
    carom_course course;
    bool had_contact; /* with the body being tried, so that the solver has dealt with all but a gross failure */
    carom_encounter first;
} pursuit;

static float time_pieces_meet(const carom_meeting *meeting, const carom_meeting_piece pieces[2]) {
    carom_touch touch;
    carom_patch_at_start(meeting, pieces, &touch);
    const float slop = carom_contact_slop(meeting->margin);
    return touch.patch.separation > 0 && carom_advance(meeting, pieces, -slop, slop, 0, &touch) ? touch.time : 1;
}

static void pursue_pieces(const carom_meeting *meeting, const carom_meeting_piece pieces[2], void *user) {
    pursuit *p = user;
    const float time =
        p->had_contact ? carom_time_core_meets(meeting, pieces, p->course.slot) : time_pieces_meet(meeting, pieces);
    carom_offer_encounter(&p->first, meeting, p->course.slot, time);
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

    const carom_course other = carom_actual_course(step, slot);
    carom_meeting meeting;
    if (!leaves_it_to_other(p, &other) && carom_may_meet(step->now, slot, p->course.slot) &&
        carom_begin_meeting(&meeting, step, other, p->course)) {
        carom_visit_pieces(&meeting, pursue_pieces, p);
    }
}

vec3s carom_move_back_to_touch(const carom_step *step, uint32_t slot) {
    if (carom_is(step->now, slot, CAROM_SENSOR)) return v3_zero();
    pursuit p = {.step = step, .course = carom_actual_course(step, slot), .first.time = 1};
    const carom_aabb box = carom_swept_box(step, &p.course);
    carom_tree_query(step->moving, box, pursue, &p);
    carom_tree_query(step->still, box, pursue, &p);
    return carom_move_back_to(&p.first);
}
