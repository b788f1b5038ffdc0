/* Where things are on the bench, and how the pointer and the camera handle them. */
#ifndef CAROM_WINDOW_HANDLING_H
#define CAROM_WINDOW_HANDLING_H

#include "app/window/workshop/workshop.h"

/* Puts the specimen in the middle of what the panel leaves of the view. */
void carom_workshop_frame(carom_workshop *workshop);

/* A drag orbits the specimen or moves a visitor, and a click selects a part. */
void carom_workshop_handle(carom_workshop *workshop, const carom_intent *intent);

/* Of the specimen as it is drawn, between two steps. */
carom_pose carom_workshop_pose(const carom_workshop *workshop);

/* Where a part's coordinates lie in the exploded view. */
carom_pose carom_workshop_part_pose(const carom_workshop *workshop, carom_pose specimen, size_t part);

#endif
