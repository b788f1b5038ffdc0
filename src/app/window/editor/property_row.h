/* One row of the property panel, made from its field's type, role and unit alone. */
#ifndef CAROM_WINDOW_PROPERTY_ROW_H
#define CAROM_WINDOW_PROPERTY_ROW_H

#include "app/window/editor/studio.h"

/* What the user has asked for. It is done after the rows are laid out, because doing it replaces them. */
typedef struct carom_property_wish {
    bool made;
    carom_property property;
    carom_value value;
    unsigned components;
    carom_path text; /* that the value may point to */
} carom_property_wish;

void carom_property_row_show(carom_studio *studio, const carom_property *property, carom_property_wish *wish);

/* The share of a row that its caption takes. */
#define CAROM_CAPTION_SHARE 0.37f

#endif
