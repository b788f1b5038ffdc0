/* Where a strand touches a body. As between bodies, the touch is taken where the two first meet or else pass, and
 * its gap is traced back to the start of the step. The work is done in the frame of the body's shape. */
#include "geometry/distance.h"
#include "geometry/patch.h"
#include "geometry/wings.h"
#include "physics/contact/filter.h"
#include "physics/motion/travel.h"
#include "physics/shape/shape.h"
#include "physics/structure/capsule.h"
#include "physics/structure/touch/search.h"

enum { MOST_ADVANCES = 12 };

static const float touching = 0.002f; /* in radii */
static const float end_share = 1e-3f;

/* A body drags in what lies just beside its path, so strands are looked for this share of its travel further out. */
static const float wake_width = 0.25f;

typedef struct encounter {
    carom_step *step;
    const carom_strand_entry *entry;
    uint32_t body;
    carom_frame frame; /* of its shape, from its centre of mass */
    vec3s ends[2], travels[2];
    float range;
    bool shields_ends; /* the touches of its particles do for its ends */
} encounter;

static carom_strand_shape capsule_at(const encounter *meeting, float time) {
    const vec3s start = v3_add_scaled(meeting->ends[0], meeting->travels[0], time);
    const vec3s end = v3_add_scaled(meeting->ends[1], meeting->travels[1], time);
    return carom_strand_shape_around((carom_segment){start, v3_sub(end, start)}, meeting->entry->radius);
}

static float closing_along(const encounter *meeting, vec3s normal) {
    return -min_of(v3_dot(normal, meeting->travels[0]), v3_dot(normal, meeting->travels[1]));
}

static void add_point(const encounter *meeting, const carom_strand_shape *strand, float time, const carom_patch *patch,
                      uint32_t index, uint32_t piece) {
    const carom_state *now = meeting->step->now;
    const carom_strand_entry *entry = meeting->entry;
    const carom_patch_point *point = &patch->points[index];
    const vec3s on_axis = v3_add_scaled(point->position, patch->normal, point->gap + entry->radius);
    const float share = segment_share(strand->axis, on_axis);
    if (meeting->shields_ends && (share < end_share || share > 1 - end_share)) return;

    const vec3s travel = v3_add_scaled(meeting->travels[0], v3_sub(meeting->travels[1], meeting->travels[0]), share);
    const float closing = -v3_dot(patch->normal, travel);
    if (point->gap > meeting->range + max_of(closing, 0) * (1 - time)) return;
    const carom_structure_touch touch = {
        .memory = {.key = carom_touch_key(entry->strand, meeting->body), .feature = piece * CAROM_PATCH_POINTS + index},
        .ends = {entry->ends[0], entry->ends[1]},
        .shares = {share},
        .normal = frame_rotate(&meeting->frame, patch->normal),
        .arm = frame_to_world(&meeting->frame, point->position),
        .gap = max_of(point->gap + closing * time, min_of(point->gap, 0)),
        .radius = entry->radius,
        .friction = sqrtf(carom_strand_friction(&now->structures, entry->ends) *
                          now->colliders.items[meeting->body].material.friction),
        .kind = carom_is(now, meeting->body, CAROM_DYNAMIC) ? CAROM_TOUCH_BODY : CAROM_TOUCH_GROUND,
    };
    carom_add_touch(&meeting->step->structures, &touch);
}

/* A stick that is rooted in a body, as a bridge is in its bank, passes through it. */
static bool is_rooted_in(const encounter *meeting, const carom_convex *convex, const carom_frame *frame) {
    const carom_state *now = meeting->step->now;
    for (int end = 0; end < 2 && !carom_is(now, meeting->body, CAROM_DYNAMIC | CAROM_AWAKE); end++) {
        if (now->structures.motions.items[meeting->entry->ends[end]].inverse_mass > 0) continue;
        const carom_convex ball = {.kind = CAROM_CONVEX_SPHERE, .radius = meeting->entry->radius};
        const carom_frame place = frame_at(meeting->ends[end], quat_identity());
        if (carom_convex_nearest(convex, frame, &ball, &place).distance < -touching * ball.radius) return true;
    }
    return false;
}

static void touch_piece(const encounter *meeting, const carom_convex *convex, const carom_frame *frame,
                        const carom_triangle *triangle, uint32_t piece) {
    const float tolerance = touching * meeting->entry->radius;
    const float max_gap = meeting->range + max_of(v3_length(meeting->travels[0]), v3_length(meeting->travels[1]));
    carom_patch patch = {0};
    carom_strand_shape strand;
    float time = 0;
    for (int advances = 0;; advances++) {
        strand = capsule_at(meeting, time);
        carom_find_patch(convex, frame, &strand.convex, &strand.frame, max_gap, patch.normal, &patch);
        const float closing = closing_along(meeting, patch.normal);
        if (patch.separation <= tolerance || closing * (1 - time) <= patch.separation || advances == MOST_ADVANCES) {
            break;
        }
        time += (patch.separation - 0.5f * tolerance) / closing;
    }
    if (patch.count == 0 || is_rooted_in(meeting, convex, frame)) return;
    const bool on_edge = triangle && fabsf(v3_dot(patch.normal, triangle->normal)) < 0.9999f;
    if (on_edge && carom_is_hidden_by_neighbour(triangle, patch.normal)) return;
    for (uint32_t i = 0; i < patch.count; i++) {
        add_point(meeting, &strand, time, &patch, i, piece);
    }
}

/* Whether the middle of a stick can come no nearer to a piece, to speak of, than its ends do: on a ball that is large
 * beside it, or while both ends stay over one face of a box. */
static bool ends_suffice(const encounter *meeting, const carom_part *part) {
    const carom_convex *convex = &part->convex;
    if (carom_convex_rounding(convex) > 0) {
        return v3_length2(v3_sub(meeting->ends[1], meeting->ends[0])) < 0.8f * convex->radius * meeting->entry->radius;
    }
    if (convex->kind != CAROM_CONVEX_BOX) return false;
    const vec3s a = frame_to_local(&part->frame, meeting->ends[0]);
    const vec3s b = frame_to_local(&part->frame, meeting->ends[1]);
    const float roaming = meeting->range + max_of(v3_length(meeting->travels[0]), v3_length(meeting->travels[1]));
    int within = 0;
    int beyond = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float half = convex->half_size.raw[axis];
        within += max_of(fabsf(a.raw[axis]), fabsf(b.raw[axis])) + roaming < half;
        beyond += min_of(a.raw[axis], b.raw[axis]) > half || max_of(a.raw[axis], b.raw[axis]) < -half;
    }
    return within == 2 && beyond == 1;
}

static bool touch_part(uint32_t index, void *user) {
    const encounter *meeting = user;
    const carom_part *part = &meeting->step->now->colliders.items[meeting->body].shape->parts[index];
    if (!meeting->shields_ends || !ends_suffice(meeting, part)) {
        touch_piece(meeting, &part->convex, &part->frame, NULL, index);
    }
    return true;
}

static bool touch_triangle(const carom_triangle *triangle, void *user) {
    const carom_convex convex = {.kind = CAROM_CONVEX_TRIANGLE, .corners = triangle->corners};
    const carom_frame frame = frame_identity();
    touch_piece(user, &convex, &frame, triangle, triangle->index);
    return true;
}

static void touch_shape(encounter *meeting) {
    const carom_shape *shape = meeting->step->now->colliders.items[meeting->body].shape;
    if (shape->part_count == 1) {
        touch_part(0, meeting);
        return;
    }
    const carom_aabb swept = aabb_union(aabb_sweep(aabb_around(meeting->ends[0], v3_zero()), meeting->travels[0]),
                                        aabb_sweep(aabb_around(meeting->ends[1], v3_zero()), meeting->travels[1]));
    const carom_aabb box = aabb_grow(swept, meeting->entry->radius + meeting->range);
    if (shape->mesh) {
        carom_mesh_tree_query(shape->mesh, box, touch_triangle, meeting);
    } else {
        carom_shape_query_parts(shape, box, touch_part, meeting);
    }
}

static bool may_touch(const carom_state *now, const carom_strand_entry *entry, uint32_t body) {
    const carom_particle_motion *motions = now->structures.motions.items;
    const float mobility = motions[entry->ends[0]].inverse_mass + motions[entry->ends[1]].inverse_mass;
    return (mobility > 0 || carom_is(now, body, CAROM_DYNAMIC)) && !carom_is_fastened_to(now, entry->ends[0], body) &&
           !carom_is_fastened_to(now, entry->ends[1], body);
}

/* Places the ends of a strand, and their travels, as the body sees them. */
static void approach(encounter *meeting) {
    const carom_step *step = meeting->step;
    const carom_state *now = step->now;
    const carom_collider *collider = &now->colliders.items[meeting->body];
    const carom_motion *motion = &now->motions.items[meeting->body];
    const vec3s ahead = now->travels.items[meeting->body].ahead;
    const vec3s turn = carom_visible_turn(collider, motion->rotation, v3_scale(motion->spin, step->dt));
    meeting->frame = carom_shape_frame(collider, v3_zero(), motion->rotation);
    meeting->range = 0;
    meeting->shields_ends = carom_strand_is_stick(meeting->entry->strand);
    for (int end = 0; end < 2; end++) {
        const carom_particle_motion *particle = &now->structures.motions.items[meeting->entry->ends[end]];
        const carom_forecast *forecast = &step->structures.forecasts.items[meeting->entry->ends[end]];
        const vec3s place = carom_offset_to_particle(motion, particle);
        meeting->ends[end] = frame_to_local(&meeting->frame, place);
        meeting->travels[end] =
            frame_unrotate(&meeting->frame, v3_sub(v3_sub(forecast->travel, ahead), v3_cross(turn, place)));
        meeting->range = max_of(meeting->range, forecast->slack);
        meeting->shields_ends &= particle->radius >= meeting->entry->radius;
    }
    meeting->range += min_of(wake_width * v3_length(ahead), collider->reach);
}

void carom_touch_body(carom_step *step, const carom_strand_entry *entry, uint32_t body) {
    const carom_state *now = step->now;
    const carom_filter filter = now->structures.particles.items[entry->ends[0]].filter;
    if (carom_is(now, body, CAROM_SENSOR) || !carom_filters_meet(filter, now->colliders.items[body].filter)) return;

    encounter stick = {.step = step, .entry = entry, .body = body};
    approach(&stick);
    if (may_touch(now, entry, body)) touch_shape(&stick);
    for (int end = 0; end < 2; end++) {
        if (!entry->answers_for[end]) continue;
        const carom_strand_entry own = carom_particle_entry(&now->structures, entry->ends[end]);
        encounter particle = stick;
        particle.entry = &own;
        particle.ends[1 - end] = stick.ends[end];
        particle.travels[1 - end] = stick.travels[end];
        particle.shields_ends = false;
        if (may_touch(now, &own, body)) touch_shape(&particle);
    }
}
