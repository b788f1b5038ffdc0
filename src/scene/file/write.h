/* What the parts of the file writer share. */
#ifndef CAROM_SCENE_FILE_WRITE_H
#define CAROM_SCENE_FILE_WRITE_H

#include "scene/design/design.h"
#include "scene/io/json_writer.h"

/* How the file refers to a record that has no name. */
typedef struct carom_mention {
    uint32_t index; /* in its section; for a shape, the number in the name made up for it */
    uint32_t uses;  /* of a shape, which is written in place if it has just one */
} carom_mention;

typedef struct carom_design_writer {
    const carom_design *design;
    const char *base; /* the file that paths are relative to; NULL: they are absolute */
    carom_json_writer json;
    carom_mention *mentions; /* by id */
    bool out_of_memory;
} carom_design_writer;

void carom_write_record(carom_design_writer *writer, const char *key, const carom_record *record);

/* The key of a shape that has no name of its own. */
carom_label carom_made_up_name(const carom_design_writer *writer, carom_id shape);

#endif
