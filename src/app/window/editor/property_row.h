/* One row of the property panel, made from its field's type, role and unit alone. */
#ifndef CAROM_WINDOW_PROPERTY_ROW_H
#define CAROM_WINDOW_PROPERTY_ROW_H

#include "app/window/editor/studio.h"
#include "editor/lists.h"

/* What the user has asked for. It is done after the rows are laid out, because doing it replaces them. */
typedef struct carom_property_wish {
    bool made;
    carom_property property;
    carom_value value;
    unsigned components;
    bool of_item; /* the property is a list, and `item` says what to do to it */
    carom_item_edit item;
    carom_path text; /* that the value may point to */
} carom_property_wish;

void carom_property_row_show(carom_studio *studio, const carom_property *property, carom_property_wish *wish);

/* The two sorts of row that it chooses between. */
typedef struct carom_row_layout {
    carom_label caption;
    float caption_width;
    float spare; /* left at the right */
} carom_row_layout;

void carom_property_control_show(carom_studio *studio, const carom_property *property, const carom_row_layout *layout,
                                 carom_property_wish *wish);
void carom_property_list_show(carom_studio *studio, const carom_property *list, carom_property_wish *wish);

/* As carom_studio_check(), but the error stays only until the next value is tried. */
bool carom_properties_check(carom_studio *studio, bool done, const carom_error *error);

/* A small cross, with its label as a tooltip. */
bool carom_remove_button(const carom_ui *ui, const char *label);

/* The share of a row that its caption takes. */
#define CAROM_CAPTION_SHARE 0.37f

#endif
