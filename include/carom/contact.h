/* The points at which bodies touched in the last step. Sleeping bodies keep theirs. */
#ifndef CAROM_CONTACT_H
#define CAROM_CONTACT_H

#include <carom/body.h>

CAROM_BEGIN_DECLS

typedef struct carom_contact {
    carom_body body, other;
    vec3s point;
    vec3s normal;        /* out of `other`, towards `body` */
    float gap;           /* m; negative where they overlap */
    float force;         /* N along the normal, averaged over the step */
    uint32_t part, face; /* of `other`: the compound's part, and the mesh's triangle or nearest flat face */
    /* How squarely `body` was moving into that face as the step began: the cosine between its velocity at the
     * point, relative to `other`, and the reversed normal. 1 is head on, 0 is sliding along or at rest. */
    float incidence;
} carom_contact;

/* Both write up to `capacity` contacts and return how many there are, which may be more. */
size_t carom_body_contacts(const carom_world *world, carom_body body, carom_contact *contacts, size_t capacity);
size_t carom_world_contacts(const carom_world *world, carom_contact *contacts, size_t capacity);

CAROM_END_DECLS
#endif
