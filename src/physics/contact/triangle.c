/* Touching one triangle of a mesh. Taken alone, a triangle has edges to catch on that the surface does not have, so
 * a normal is only believed if no neighbour stands further out along it. */
#include "geometry/wings.h"
#include "physics/contact/meeting.h"

static const float same_direction = 0.9999f; /* the cosine of 0.8 degrees */
static const float gentle_fold = 0.09f;      /* the sine of 5 degrees */

/* True if the surface goes on beyond every edge, with no ridge to speak of. `normal` is on the side of interest. */
static bool lies_in_smooth_surface(const carom_triangle *triangle, vec3s normal) {
    for (int i = 0; i < 3; i++) {
        if (v3_is_zero(triangle->wings[i]) || v3_dot(triangle->wings[i], normal) < -gentle_fold) return false;
    }
    return true;
}

static bool has_open_edge(const carom_triangle *triangle) {
    return v3_is_zero(triangle->wings[0]) || v3_is_zero(triangle->wings[1]) || v3_is_zero(triangle->wings[2]);
}

/* A mesh has two sides, and a body belongs on the one that its centre is on. */
static bool is_in_front(const carom_meeting *meeting, const carom_meeting_piece pieces[2]) {
    const vec3s center = frame_to_world(&meeting->movers[1].frame, pieces[1].center);
    const vec3s seen = frame_to_local(&meeting->movers[0].frame, center);
    return v3_dot(v3_sub(seen, pieces[0].triangle->corners[0]), pieces[0].triangle->normal) >= 0;
}

static float height_above_plane(const carom_meeting_piece pieces[2], const carom_touch *touch, vec3s normal) {
    const vec3s lowest = carom_convex_support(pieces[1].convex, frame_unrotate(&touch->frames[1], v3_negate(normal)));
    const vec3s corner = frame_to_world(&touch->frames[0], pieces[0].triangle->corners[0]);
    return v3_dot(normal, v3_sub(frame_to_world(&touch->frames[1], lowest), corner));
}

/* A flat-sided body that moves gently over a smooth stretch needs only clipping against each triangle. */
static bool can_skip_search(const carom_meeting *meeting, const carom_meeting_piece pieces[2], vec3s local_normal) {
    const carom_convex_kind kind = pieces[1].convex->kind;
    const float thickness = meeting->movers[1].collider->thickness;
    return (kind == CAROM_CONVEX_BOX || kind == CAROM_CONVEX_HULL) && !meeting->turning &&
           v3_length2(meeting->travel) < square(0.4f * thickness) &&
           lies_in_smooth_surface(pieces[0].triangle, local_normal);
}

static bool is_deep(const carom_meeting *meeting, const carom_patch *patch) {
    bool deep = false;
    for (uint32_t i = 0; i < patch->count; i++) {
        deep |= patch->points[i].gap < -3 * meeting->margin;
    }
    return deep;
}

void carom_find_triangle_touch(const carom_meeting *meeting, const carom_meeting_piece pieces[2], carom_touch *touch) {
    const carom_triangle *triangle = pieces[0].triangle;
    const bool in_front = is_in_front(meeting, pieces);
    const uint32_t face = in_front ? 0 : 1;
    const vec3s local_normal = in_front ? triangle->normal : v3_negate(triangle->normal);
    const vec3s normal = frame_rotate(&meeting->movers[0].frame, local_normal);

    carom_pose_pieces(meeting, pieces, 0, touch);
    touch->patch.count = 0;
    if (height_above_plane(pieces, touch, normal) > meeting->range + max_of(0, -v3_dot(normal, meeting->travel))) {
        return;
    }
    if (can_skip_search(meeting, pieces, local_normal)) {
        carom_touch_face(meeting, pieces, 0, face, touch);
        if (!is_deep(meeting, &touch->patch)) return;
    }

    carom_find_touch(meeting, pieces, v3_zero(), touch);
    if (touch->patch.count == 0) return;
    const vec3s found = frame_unrotate(&touch->frames[0], touch->patch.normal);
    const float alignment = v3_dot(found, local_normal);
    if (alignment > same_direction) {
        /* Even so slight a lean would send a rebound askew. */
        if (!meeting->turning) touch->patch.normal = normal;
        return;
    }
    if (alignment < -same_direction || carom_is_hidden_by_neighbour(triangle, found)) {
        /* Apart along a hidden normal, the body is over a neighbour, and what lies under this face is not its. */
        const bool apart = touch->patch.separation > 0;
        carom_touch_face(meeting, pieces, 0, face, touch);
        if (apart && is_deep(meeting, &touch->patch)) touch->patch.count = 0;
    } else if (has_open_edge(triangle)) {
        carom_smooth_seams(meeting, pieces, touch);
    }
}
