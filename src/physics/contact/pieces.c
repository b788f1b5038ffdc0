/* Which pieces of two shapes are near enough to be tested. */
#include "physics/contact/meeting.h"

typedef struct piece_search {
    const carom_meeting *meeting;
    carom_meeting_piece pieces[2];
    carom_pieces_visitor *visit;
    void *user;
} piece_search;

static carom_meeting_piece piece_of(const carom_shape *shape, uint32_t index) {
    const carom_part *part = &shape->parts[index];
    const bool is_compound = shape->type == CAROM_SHAPE_COMPOUND;
    return (carom_meeting_piece){&part->convex, is_compound ? &part->frame : NULL, NULL, part->center, index};
}

/* What a box, given in the frame of one mover, passes through during the step as that mover sees it. */
static carom_aabb swept_for(const carom_meeting *meeting, int viewer, carom_aabb box) {
    const vec3s travel = frame_unrotate(&meeting->movers[viewer].frame, meeting->travel);
    return aabb_grow(aabb_sweep(box, viewer == 0 ? travel : v3_negate(travel)), meeting->range);
}

static bool visit_triangle(const carom_triangle *triangle, void *user) {
    piece_search *search = user;
    const carom_convex convex = {.kind = CAROM_CONVEX_TRIANGLE, .corners = triangle->corners};
    search->pieces[0] = (carom_meeting_piece){&convex, NULL, triangle, triangle->corners[0], triangle->index};
    search->visit(search->meeting, search->pieces, search->user);
    return true;
}

static bool visit_first_part(uint32_t index, void *user) {
    piece_search *search = user;
    search->pieces[0] = piece_of(search->meeting->movers[0].collider->shape, index);
    search->visit(search->meeting, search->pieces, search->user);
    return true;
}

static bool visit_second_part(uint32_t index, void *user) {
    piece_search *search = user;
    const carom_mover *movers = search->meeting->movers;
    const carom_shape *first = movers[0].collider->shape;
    const carom_meeting_piece *piece = &search->pieces[1];
    search->pieces[1] = piece_of(movers[1].collider->shape, index);
    if (first->part_count == 1) return visit_first_part(0, search);

    carom_frame seen = frame_relative(&movers[0].frame, &movers[1].frame);
    if (piece->frame) seen = frame_compose(&seen, piece->frame);
    const carom_aabb box = swept_for(search->meeting, 0, carom_convex_bounds(piece->convex, &seen));
    if (first->mesh) {
        carom_mesh_tree_query(first->mesh, box, visit_triangle, search);
    } else {
        carom_shape_query_parts(first, box, visit_first_part, search);
    }
    return true;
}

void carom_visit_pieces(const carom_meeting *meeting, carom_pieces_visitor *visit, void *user) {
    const carom_mover *movers = meeting->movers;
    const carom_shape *second = movers[1].collider->shape;
    piece_search search = {.meeting = meeting, .visit = visit, .user = user};
    if (second->part_count == 1) {
        visit_second_part(0, &search);
        return;
    }
    const carom_frame seen = frame_relative(&movers[1].frame, &movers[0].frame);
    const carom_aabb box = swept_for(meeting, 1, aabb_in_frame(movers[0].collider->shape->bounds, &seen));
    carom_shape_query_parts(second, box, visit_second_part, &search);
}
