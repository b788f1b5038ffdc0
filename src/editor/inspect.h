/* What the property panel and the outliner show. Both are worked out again only when something has changed, so ask for
 * them every frame. What they return is valid until the design or the selection changes. */
#ifndef CAROM_EDITOR_INSPECT_H
#define CAROM_EDITOR_INSPECT_H

#include "editor/selection.h"

/* The components of a vector, a rotation's angles, or limits' low and high, as a mask of CAROM_BIT()s. */
enum { CAROM_ALL_COMPONENTS = 7 };

typedef struct carom_property {
    carom_kind kind; /* rows of one kind are together, under one heading; the shapes of bodies follow the bodies */
    size_t count;    /* of the things that it stands for */
    const carom_field *field;
    carom_value value;  /* of the first; CAROM_VALUE_NONE if it is left out */
    unsigned mixed;     /* the components on which they differ; all of them for a value that has none */
    carom_value in_use; /* by a lone thing that leaves it out, such as the mass that follows from its size; or none */
} carom_property;

/* For each kind that is selected, the fields that all of that kind have. With nothing selected, the world's. */
const carom_property *carom_editor_properties(carom_editor *editor, size_t *count);

/* Sets it on all that the row stands for, each keeping its other components. A link may be given as a name. */
bool carom_editor_set_property(carom_editor *editor, const carom_property *property, carom_value value,
                               unsigned components, carom_error *error);

/* For a variant that cannot do without a file, as a model cannot: sets both, as one step. */
bool carom_editor_set_variant(carom_editor *editor, const carom_property *property, const char *variant,
                              const char *file, carom_error *error);

/* What to call a thing: its name, or else such as "hinge: door - frame" or "lamp 2". */
carom_label carom_editor_title(const carom_editor *editor, carom_id id);

typedef struct carom_outline_row {
    carom_kind kind;
    carom_id id;  /* zero for the heading of a kind */
    size_t count; /* of a heading: how many of its kind match */
} carom_outline_row;

/* The things whose title, kind or variant has every word of `search`, in either case, under a heading for each kind.
 * The kinds in the mask `folded` have only their heading. */
const carom_outline_row *carom_editor_outline(carom_editor *editor, const char *search, uint32_t folded, size_t *count);

#endif
