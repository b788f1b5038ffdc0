/* Turns a normal, and the features that face each other along it, into the points of a patch. */
#ifndef CAROM_GEOMETRY_PATCH_CLIP_H
#define CAROM_GEOMETRY_PATCH_CLIP_H

#include "geometry/distance.h"
#include "geometry/patch/feature.h"

/* The cosine of the angle, about 11 degrees, within which a face is flat enough to the normal to give more points. */
#define CAROM_FLAT_ENOUGH 0.98f

/* These fill the patch, and are true if one of its points has the gap that the separation promises. Then the shapes
 * really meet along the axis, and no nearby axis is better. */
bool carom_clip_along(const carom_patch_meeting *meeting, const carom_axis *axis, carom_patch *patch);
bool carom_clip_features(const carom_patch_meeting *meeting, const carom_axis *axis, const carom_feature *of_a,
                         const carom_feature *of_b, carom_patch *patch);

/* The patch that holds the nearest points and whatever lies flat beside them. */
void carom_clip_around(const carom_patch_meeting *meeting, const carom_nearest *nearest, carom_patch *patch);

#endif
