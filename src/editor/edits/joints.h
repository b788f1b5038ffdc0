/* The anchors and axes that joints start with. */
#ifndef CAROM_EDITOR_EDITS_JOINTS_H
#define CAROM_EDITOR_EDITS_JOINTS_H

#include "editor/core/record.h"

/* Gives a joint those that its type needs and it lacks. A lone anchor goes at `anchor`, or with NULL halfway. */
bool carom_furnish_joint(const carom_design *design, carom_record *joint, const vec3s *anchor, carom_error *error);

#endif
