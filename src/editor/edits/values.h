/* Changing the values of a record of any kind, by the roles of its fields. */
#ifndef CAROM_EDITOR_EDITS_VALUES_H
#define CAROM_EDITOR_EDITS_VALUES_H

#include "editor/core/record.h"
#include "editor/view/transform.h"

/* Moves, turns and mirrors the whole of it, or only one of its places, counted from 1. It leaves sizes alone. */
bool carom_record_transform(carom_record *record, const carom_transform *transform, uint32_t part, carom_error *error);

/* What a transform does to a thing along its own axes. X is negative if it is mirrored. */
vec3s carom_own_stretch(const carom_transform *transform, versors rotation);
bool carom_record_stretch(carom_record *record, vec3s stretch, carom_error *error);

/* The components in which two values differ, and one value with some components of another. See inspect.h. */
unsigned carom_value_differences(const carom_value *a, const carom_value *b);
carom_value carom_merge_value(carom_value old, carom_value given, unsigned components);

#endif
