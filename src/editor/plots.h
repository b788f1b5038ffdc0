/* Choosing what a design plots. */
#ifndef CAROM_EDITOR_PLOTS_H
#define CAROM_EDITOR_PLOTS_H

#include "editor/editor.h"

typedef struct carom_measure {
    carom_id thing; /* zero: the whole scene */
    const char *field;
} carom_measure;

carom_id carom_editor_find_plot(const carom_editor *editor, carom_measure measure); /* zero if it is not plotted */

/* Each is one step of the history. What is plotted already is not added again. */
bool carom_editor_add_plots(carom_editor *editor, const carom_measure *measures, size_t count, carom_error *error);
bool carom_editor_remove_plots(carom_editor *editor, const carom_id *plots, size_t count, carom_error *error);

#endif
