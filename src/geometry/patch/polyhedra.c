/* Two polyhedra, by the separating axis test: the normal of each face, and the axis across each pair of edges whose
 * arcs of normals cross (Gregorius, 2013).
 *
 * Few of those need testing. The separation along an axis is at most the height, along it, of any point of the other
 * shape. Two such witnesses rule out nearly all: the other's inner sphere, and its deepest vertex so far. */
#include "geometry/patch/blocks.h"
#include "geometry/patch/meeting.h"

enum { BLOCKS_AT_ONCE = 32 };

/* One of the polyhedra, and the other as it sees it. */
typedef struct side {
    const carom_hull *hull, *other;
    carom_frame other_frame;
    vec3x4 other_center, other_vertex;
} side;

/* An axis in one side's frame, pointing away from it. */
typedef struct candidate {
    vec3s normal;
    float separation;
    uint32_t face;
} candidate;

static inline void begin_side(side *own, const carom_hull *hull, const carom_hull *other, carom_frame other_frame) {
    own->hull = hull;
    own->other = other;
    own->other_frame = other_frame;
    own->other_center = v3x4_all(frame_to_world(&other_frame, other->center));
    own->other_vertex = own->other_center;
}

static inline vec3s deepest_vertex(const side *own, vec3s normal) {
    const uint32_t index = carom_hull_furthest_vertex(own->other, frame_unrotate(&own->other_frame, v3_negate(normal)));
    return frame_to_world(&own->other_frame, v3x4_get(&own->other->vertex_blocks[index / 4], index % 4));
}

static inline void try_face(side *own, uint32_t face, candidate *best) {
    const carom_face_block *faces = &own->hull->face_blocks[face / 4];
    const vec3s normal = v3x4_get(&faces->normal, face % 4), vertex = deepest_vertex(own, normal);
    const float separation = v3_dot(normal, vertex) - faces->offset[face % 4];
    if (separation <= best->separation) return;
    *best = (candidate){normal, separation, face};
    own->other_vertex = v3x4_all(vertex);
}

/* The face that has the other's centre highest above it, which is a good first try. */
static candidate first_face(side *own) {
    float4_peak highest = peak_begin();
    for (uint32_t i = 0; i < blocks_for(own->hull->face_count); i++) {
        const carom_face_block *faces = &own->hull->face_blocks[i];
        peak_offer(&highest, v3x4_dot(faces->normal, own->other_center) - faces->offset, i);
    }
    candidate best = {v3(0, 1, 0), -FLT_MAX, 0};
    try_face(own, peak_index(&highest), &best);
    return best;
}

/* Improves on `best`, but passes over faces that cannot beat `bar`. */
static void search_faces(side *own, float bar, candidate *best) {
    const uint32_t tried = best->face;
    for (uint32_t i = 0; i < blocks_for(own->hull->face_count); i++) {
        const carom_face_block *faces = &own->hull->face_blocks[i];
        const float4 by_sphere = v3x4_dot(faces->normal, own->other_center) - own->other->inner_radius;
        const float4 at_most = f4_min(by_sphere, v3x4_dot(faces->normal, own->other_vertex)) - faces->offset;
        for (uint32_t open = i4_bits(at_most > max_of(bar, best->separation)); open != 0; open &= open - 1) {
            const uint32_t face = 4 * i + first_bit(open);
            if (face != tried && face < own->hull->face_count) try_face(own, face, best);
        }
    }
}

/* Where `point` is no higher than `bar` along any normal on the edge's arc. */
static inline int4 stays_below(const carom_edge_block *edges, vec3x4 point, float bar) {
    const vec3x4 offset = v3x4_sub(point, edges->start);
    const float4 height = f4_max(v3x4_dot(edges->left, offset), v3x4_dot(edges->right, offset));
    return f4_max(height, height * edges->flare) <= bar;
}

/* A bit for each edge of a block that might give an axis that beats `bar`. */
static inline uint32_t open_edges(const side *own, uint32_t block, float bar) {
    const carom_edge_block *edges = &own->hull->edge_blocks[block];
    const uint32_t left = own->hull->edge_count - 4 * block, present = left < 4 ? (1U << left) - 1 : 15;
    const int4 closed = stays_below(edges, own->other_vertex, bar) |
                        stays_below(edges, own->other_center, bar + own->other->inner_radius);
    return present & ~i4_bits(closed);
}

/* Blocks of one side that hold open edges. */
typedef struct shortlist {
    struct open_block {
        const carom_edge_block *edges;
        uint32_t open;
    } blocks[BLOCKS_AT_ONCE];
    uint32_t count;
} shortlist;

/* Lists blocks from `*next` on, until the list is full or there are no more. */
static void fill_shortlist(const side *own, uint32_t *next, float bar, shortlist *list) {
    uint32_t count = 0, block = *next;
    for (; block < blocks_for(own->hull->edge_count) && count < BLOCKS_AT_ONCE; block++) {
        const uint32_t open = open_edges(own, block, bar);
        list->blocks[count] = (struct open_block){&own->hull->edge_blocks[block], open};
        count += open != 0;
    }
    list->count = count;
    *next = block;
}

/* Nearly parallel edges give an axis of mere rounding, so it is measured again on the whole shapes. */
static void try_axis(const side *own, vec3s normal, candidate *best) {
    const float other_reach = carom_hull_reach(own->other, frame_unrotate(&own->other_frame, v3_negate(normal)));
    const float separation =
        v3_dot(normal, own->other_frame.origin) - other_reach - carom_hull_reach(own->hull, normal);
    if (separation > best->separation) *best = (candidate){normal, separation, CAROM_NO_FACE};
}

/* Tries one edge of the other side against the listed edges of this one. */
static void search_against_edge(const side *own, const shortlist *list, const carom_edge_block *others, uint32_t lane,
                                candidate *best) {
    const carom_frame *frame = &own->other_frame;
    const vec3x4 start = v3x4_all(frame_to_world(frame, v3x4_get(&others->start, lane)));
    const vec3x4 span = v3x4_all(frame_rotate(frame, v3x4_get(&others->span, lane)));
    const vec3x4 left = v3x4_all(frame_rotate(frame, v3x4_get(&others->left, lane)));
    const vec3x4 right = v3x4_all(frame_rotate(frame, v3x4_get(&others->right, lane)));

    for (uint32_t i = 0; i < list->count; i++) {
        const carom_edge_block *edges = list->blocks[i].edges;
        const int4 forward = v3x4_dot(left, edges->span) > 0;
        const int4 arcs_cross = (forward ^ (v3x4_dot(right, edges->span) > 0)) &
                                (forward ^ (v3x4_dot(edges->right, span) > 0)) &
                                (forward ^ (v3x4_dot(edges->left, span) <= 0));
        const vec3x4 across = v3x4_cross(edges->span, span);
        const float4 length2 = v3x4_dot(across, across), length = f4_sqrt(length2);
        const float4 height = v3x4_dot(across, v3x4_sub(start, edges->start));
        const int4 beats = f4_select(forward, height, -height) > best->separation * length;

        uint32_t open = list->blocks[i].open & i4_bits(arcs_cross & beats & (length2 > 1e-30f));
        for (; open != 0; open &= open - 1) {
            const uint32_t k = first_bit(open);
            try_axis(own, v3_scale(v3x4_get(&across, k), (forward[k] ? 1.0f : -1.0f) / length[k]), best);
        }
    }
}

/* The best axis across an edge of each, in the frame of `own`. Its separation is left at `bar` if none beats that. */
static candidate search_edges(const side *own, const side *other, float bar) {
    candidate best = {v3(0, 1, 0), bar, CAROM_NO_FACE};
    for (uint32_t next = 0; next < blocks_for(own->hull->edge_count);) {
        shortlist list;
        fill_shortlist(own, &next, best.separation, &list);
        for (uint32_t i = 0; i < blocks_for(other->hull->edge_count) && list.count > 0; i++) {
            for (uint32_t open = open_edges(other, i, best.separation); open != 0; open &= open - 1) {
                search_against_edge(own, &list, &other->hull->edge_blocks[i], first_bit(open), &best);
            }
        }
    }
    return best;
}

static carom_axis axis_from_b(const carom_patch_meeting *meeting, candidate found) {
    return axis_of_b(found.face, v3_negate(frame_rotate(meeting->b.frame, found.normal)), found.separation);
}

static void search_axes(const carom_patch_meeting *meeting, carom_patch *patch) {
    carom_hull_stand_in stand_in_a, stand_in_b;
    const carom_hull *hull_a = carom_blocks_of(meeting->a.shape, &stand_in_a);
    const carom_hull *hull_b = carom_blocks_of(meeting->b.shape, &stand_in_b);
    side a, b;
    begin_side(&b, hull_b, hull_a, frame_relative(meeting->b.frame, meeting->a.frame));
    begin_side(&a, hull_a, hull_b, frame_relative(meeting->a.frame, meeting->b.frame));

    candidate face_a = first_face(&a), face_b = first_face(&b);
    if (max_of(face_a.separation, face_b.separation) <= meeting->max_gap) {
        search_faces(&a, face_b.separation - meeting->tolerance, &face_a);
        search_faces(&b, face_a.separation, &face_b);
    }
    carom_axis axes[3] = {axis_of_a(face_a.face, frame_rotate(meeting->a.frame, face_a.normal), face_a.separation),
                          axis_from_b(meeting, face_b), axis_none()};

    const float by_faces = max_of(face_a.separation, face_b.separation), bar = by_faces + 0.01f * meeting->slop;
    if (by_faces <= meeting->max_gap) {
        const candidate edges = search_edges(&b, &a, bar);
        if (edges.separation > bar) axes[2] = axis_from_b(meeting, edges);
    }
    carom_patch_from_axes(meeting, axes, 3, patch);
}

void carom_patch_polyhedra(const carom_patch_meeting *meeting, vec3s hint, carom_patch *patch) {
    if (!v3_is_zero(hint) && carom_patch_from_guess(meeting, hint, patch)) return;
    search_axes(meeting, patch);
}
