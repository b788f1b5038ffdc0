/* The CSV trace of a run. At each step it has a row for each thing that can move, and one for the scene's plots. */
#ifndef CAROM_APP_TRACE_H
#define CAROM_APP_TRACE_H

#include <carom/plot.h>

#include "model/io/output.h"

typedef struct carom_trace {
    carom_output output;
    carom_plots *plots;
} carom_trace;

bool carom_trace_open(carom_trace *trace, const char *path, const carom_scene *scene, carom_error *error);
/* With these plots in place of the scene's own. It takes them over, even if it fails. */
bool carom_trace_open_with(carom_trace *trace, const char *path, carom_plots *plots, carom_error *error);

bool carom_trace_write_step(carom_trace *trace, const carom_scene *scene, carom_error *error);
bool carom_trace_close(carom_trace *trace, carom_error *error); /* reports any write that failed */

#endif
