#ifndef CAROM_SCENE_FILE_SHAPE_ARRAYS_H
#define CAROM_SCENE_FILE_SHAPE_ARRAYS_H

#include <carom/shape.h>

#include "scene/io/json_writer.h"

/* Writes a hull's points, or a mesh's vertices and triangles, into the open object. Other shapes have none. */
void carom_write_shape_arrays(carom_json_writer *json, const carom_shape_desc *desc);

#endif
