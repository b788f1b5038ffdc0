/* The names by which Unreal and Godot tell a collider from a visible mesh. */
#ifndef CAROM_MODEL_EMBEDDED_NAMES_H
#define CAROM_MODEL_EMBEDDED_NAMES_H

#include <carom/shape.h>

/* "UCX_" for a hull, and likewise for a box, a sphere and a capsule. */
const char *carom_collider_prefix(carom_shape_type type);

/* Whether a node of this name is only a collider, and if so of which type. */
bool carom_name_marks_collider(const char *name, carom_shape_type *type);

/* Whether Godot finds `word`, such as "colonly", as the suffix of a name. */
bool carom_name_has_godot_suffix(const char *name, const char *word);

#endif
