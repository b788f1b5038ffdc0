/* What the parts of the file reader share. Each is false on failure, with the error in its node. */
#ifndef CAROM_SCENE_FILE_READ_H
#define CAROM_SCENE_FILE_READ_H

#include "scene/design/design.h"
#include "scene/io/json_reader.h"

/* Reads one thing and appends it to the design. `name` is that of a shape, which is its key; otherwise NULL. */
bool carom_read_thing(carom_design *design, const carom_node *node, carom_kind kind, const char *name, carom_id *id);

/* Reads one field into a record. A node with no value is refused, with what it should have been. */
bool carom_read_field(carom_design *design, const carom_node *node, const carom_field *field, carom_record *record);

/* Reads a value that is no link, list or path. Text is borrowed from the node. */
bool carom_read_plain(const carom_node *node, const carom_field *field, carom_value *value);

/* Whether a JSON object has this "type". */
bool carom_has_type(const json_t *object, const char *type);

#endif
