/* Whether a sensor has something in it, or had on the way. */
#include "physics/contact/sweep/path.h"
#include "physics/contact/sweep/sweep.h"

typedef struct sensing {
    bool along_the_way;
    bool found;
} sensing;

static void sense_pieces(const carom_meeting *meeting, const carom_meeting_piece pieces[2], void *user) {
    sensing *s = user;
    if (s->found) return;
    carom_touch touch;
    carom_patch_at_start(meeting, pieces, &touch);
    const float slop = carom_contact_slop(meeting->margin);
    s->found =
        touch.patch.separation < 0 || (s->along_the_way && carom_advance(meeting, pieces, -slop, slop, 0, &touch));
}

static carom_course course_backwards(const carom_step *step, uint32_t slot) {
    const carom_course forwards = carom_actual_course(step, slot);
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
