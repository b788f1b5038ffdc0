/* The workshop's panel. */
#ifndef CAROM_WINDOW_PANEL_H
#define CAROM_WINDOW_PANEL_H

#include "app/window/panel/form.h"
#include "app/window/workshop/workshop.h"

/* Lays out the panel, or while the workshop is closed only the progress of its work. */
void carom_panel_show(const carom_overlay *overlay, carom_workshop *workshop);

typedef void carom_page_layout(const carom_ui *ui, carom_workshop *workshop);
carom_page_layout carom_model_page, carom_bounds_page, carom_collider_page, carom_export_page, carom_index_page,
    carom_cross_page;

#endif
