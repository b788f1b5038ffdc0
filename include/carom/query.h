/* Questions about where things are. docs/queries.md gives the rules in full.
 *
 * Queries allocate nothing, and their answers do not depend on the world's history: a tie goes to the lowest slot,
 * and lists are in order of slot. A query finds nothing if it is given a NULL shape, a box that is inside out, or a
 * coordinate that is NaN, infinite or beyond 1e18. A result is written only if there is one, and may be NULL. */
#ifndef CAROM_QUERY_H
#define CAROM_QUERY_H

#include <carom/stick.h>

CAROM_BEGIN_DECLS

/* Surfaces this close, in metres, are only touching. It widens where floats are coarser, to 1.2 mm at 10 km. */
#define CAROM_CAST_SKIN 1e-4f

/* Which bodies a query sees. A NULL filter sees every layer, and no sensors or structures. */
typedef struct carom_query_filter {
    uint32_t mask;     /* a body must be on one of these layers */
    carom_body ignore; /* often the asker's own body */
    bool sensors;
    bool structures; /* casts and carom_closest_to_shape() also see particles and sticks */
} carom_query_filter;

/* A place on a structure. Both handles are zero when a query has found a body instead. */
typedef struct carom_spot {
    carom_particle particle; /* the particle, or the nearer end of the stick */
    carom_stick stick;       /* zero for a particle itself */
    float along;             /* the stick, from 0 at a to 1 at b */
} carom_spot;

typedef struct carom_hit {
    carom_body body;
    carom_spot spot;
    float fraction; /* of the translation, 0 to 1 */
    vec3s point;
    vec3s normal;      /* unit, out of the body; on a mesh, out of the side that was hit */
    uint32_t part;     /* index in a compound; otherwise 0 */
    uint32_t triangle; /* index in a mesh; otherwise 0 */
    bool started_inside;
} carom_hit;

/* Both find the first hit, and return false if there is none.
 *
 * A cast that starts more than the skin inside a body, whatever its length, hits at fraction 0 with `started_inside`
 * set, and the normal is the shortest way out. One that starts touching hits at 0 only if it heads in, so a shape
 * slides freely along a floor. A mesh is a surface with two sides and no inside; it cannot itself be cast. */
bool carom_cast_ray(const carom_world *world, vec3s origin, vec3s translation, const carom_query_filter *filter,
                    carom_hit *hit);
bool carom_cast_shape(const carom_world *world, const carom_shape *shape, carom_pose pose, vec3s translation,
                      const carom_query_filter *filter, carom_hit *hit);

/* Both write up to `capacity` bodies, the lowest slots first, and return how many there are, which may be more. They
 * go by the bodies' shapes, not their bounds, and touching counts. */
size_t carom_overlap_shape(const carom_world *world, const carom_shape *shape, carom_pose pose,
                           const carom_query_filter *filter, carom_body *bodies, size_t capacity);
size_t carom_bodies_in_swept_box(const carom_world *world, carom_aabb box, vec3s translation,
                                 const carom_query_filter *filter, carom_body *bodies, size_t capacity);

typedef struct carom_closest {
    carom_body body;
    carom_spot spot;
    float distance;    /* negative where they overlap: the depth of the deepest pair of parts or triangles */
    vec3s point;       /* on `body` */
    vec3s own_point;   /* on the shape or body that asked */
    vec3s normal;      /* unit, out of `body` */
    uint32_t part;     /* index in a compound; otherwise 0 */
    uint32_t triangle; /* index in a mesh; otherwise 0 */
} carom_closest;

/* Finds the body nearest to a shape, if there is one within `max_distance`, which may be INFINITY. */
bool carom_closest_to_shape(const carom_world *world, const carom_shape *shape, carom_pose pose, float max_distance,
                            const carom_query_filter *filter, carom_closest *closest);

/* Finds the point of `body` that is nearest to `own`. Fails if a handle is stale or both are the same. */
bool carom_closest_between(const carom_world *world, carom_body own, carom_body body, carom_closest *closest,
                           carom_error *error);

/* A particle or a stick, as the capsule that it collides as. A particle's two ends are the same. */
typedef struct carom_strand {
    carom_particle particles[2];
    carom_stick stick; /* zero for a particle */
    vec3s ends[2];
    float radius;
} carom_strand;

typedef void carom_strand_visitor(const carom_strand *strand, void *user);

/* Visits the particles, and the sticks that collide, whose bounds meet a box, and returns how many. They come in no
 * set order. `visit` may be NULL, and must not change the world. */
size_t carom_strands_in_box(const carom_world *world, carom_aabb box, const carom_query_filter *filter,
                            carom_strand_visitor *visit, void *user);

typedef void carom_polygon_visitor(carom_body body, const carom_polygon *polygon, void *user);

/* Visits, whole and in world coordinates, the polygons of carom_shape_visit_polygons() that meet a box, and returns how
 * many. `visit` may be NULL, and must not change the world. */
size_t carom_polygons_in_box(const carom_world *world, carom_aabb box, const carom_query_filter *filter,
                             carom_polygon_visitor *visit, void *user);

CAROM_END_DECLS
#endif
