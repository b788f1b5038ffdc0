/* Questions about where things are. */
#ifndef CAROM_QUERY_H
#define CAROM_QUERY_H

#include <carom/body.h>

CAROM_BEGIN_DECLS

/* Which bodies a query sees. A NULL filter sees every layer, and no sensors. */
typedef struct carom_query_filter {
    uint32_t mask;     /* a body must be on one of these layers */
    carom_body ignore; /* often the asker's own body */
    bool sensors;
} carom_query_filter;

typedef struct carom_hit {
    carom_body body;
    float fraction; /* of the translation, 0 to 1 */
    vec3s point;
    vec3s normal;      /* unit, out of the body */
    uint32_t part;     /* index in a compound; otherwise 0 */
    uint32_t triangle; /* index in a mesh; otherwise 0 */
    bool started_inside;
} carom_hit;

/* Both find the first hit, and return false if there is none. */
bool carom_cast_ray(const carom_world *world, vec3s origin, vec3s translation, const carom_query_filter *filter,
                    carom_hit *hit);
bool carom_cast_shape(const carom_world *world, const carom_shape *shape, carom_pose pose, vec3s translation,
                      const carom_query_filter *filter, carom_hit *hit);

CAROM_END_DECLS
#endif
