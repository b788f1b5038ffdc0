/* The CSV trace of a run: a row for each body that can move, at each step. */
#ifndef CAROM_APP_TRACE_H
#define CAROM_APP_TRACE_H

#include <stdio.h>

#include <carom/scene.h>

void carom_trace_write_header(FILE *file);
void carom_trace_write_rows(FILE *file, const carom_scene *scene);

#endif
