/* The parts of a shape that lead in a direction, in the common coordinates. */
#ifndef CAROM_GEOMETRY_PATCH_FEATURE_H
#define CAROM_GEOMETRY_PATCH_FEATURE_H

#include "geometry/patch/meeting.h"
#include "geometry/patch/polygon.h"
#include "geometry/patch/segment.h"

typedef struct carom_feature {
    carom_segment ridge; /* from the core's furthest point, along the edge that falls away least */
    uint32_t face;       /* the face at the ridge that is squarest to the direction, or CAROM_NO_FACE */
    carom_plane plane;   /* of that face; all zero without one */
} carom_feature;

/* `direction` is a unit vector. */
void carom_feature_towards(carom_placed placed, vec3s direction, carom_feature *feature);

/* A given face, with no ridge. */
void carom_feature_of_face(carom_placed placed, uint32_t face, carom_feature *feature);

/* The face, or else the ridge. False if it is round or has more than four corners. */
bool carom_feature_quad(carom_placed placed, const carom_feature *feature, carom_quad *quad);

/* A face with many corners is cut into a fan of pieces, so that any face fits on the stack. */
static inline uint32_t feature_piece_count(carom_placed placed, const carom_feature *feature) {
    if (placed.shape->kind != CAROM_CONVEX_HULL) return 1;
    return 1 + (placed.shape->hull->faces[feature->face].count - 3) / (CAROM_PIECE_CORNERS - 2);
}

/* The face, or else the ridge. A round face is drawn truest where it leads along `direction`, or if it lies flat, near
 * the `other` shape. */
void carom_feature_piece(carom_placed placed, const carom_feature *feature, uint32_t piece, vec3s direction,
                         carom_placed other, carom_clip_polygon *polygon);

#endif
