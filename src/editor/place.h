/* Making new things. Each is given a name of its own, and becomes the selection. */
#ifndef CAROM_EDITOR_PLACE_H
#define CAROM_EDITOR_PLACE_H

#include "editor/pick.h"

typedef struct carom_placing {
    carom_kind kind;
    const char *variant;    /* "hinge", "wind", "rope"; for a body that of its shape, as "box"; NULL: the first */
    const char *file;       /* for what has one: a "model" body, scenery, a structure file, a skin, a script */
    const carom_site *site; /* NULL: amid what it joins, or else at the origin */
} carom_placing;

/* Places a thing of any kind. One that joins or acts on others takes them from the selection, in order: a joint two
 * bodies, a spring two bodies or particles, a skin all the particles, over which its
 * model is laid. A cloth comes with a sheet. Returns zero on failure. */
carom_id carom_editor_place(carom_editor *editor, const carom_placing *placing, carom_error *error);

/* A body that is drawn as a model, at the scale and with the up axis that the model was loaded with. */
typedef struct carom_model_body {
    const carom_model *model;
    carom_shape *shape; /* which the file then spells out; NULL: the model's usual convex parts */
    carom_body_type type;
    vec3s position;
} carom_model_body;

bool carom_editor_add_model_body(carom_editor *editor, const carom_model_body *body, carom_error *error);

/* The model that the one selected body is drawn as, or NULL; and giving that body another's shape and look. */
const carom_model *carom_editor_selected_model(const carom_editor *editor);
bool carom_editor_refit_model_body(carom_editor *editor, const carom_model_body *like, carom_error *error);

/* The variants that a kind can be placed as, ending with NULL; NULL if it has none. */
const char *const *carom_placing_variants(carom_kind kind);
bool carom_placing_needs_file(carom_kind kind, const char *variant);

/* Joins two sites with a stick, making a particle at each that has none, and selects the far end. If `to` is NULL or
 * the same site, there is only the particle. */
bool carom_editor_draw_stick(carom_editor *editor, const carom_site *from, const carom_site *to, carom_error *error);

/* These keep the selection, and add the new sticks to it. The first joins every two of the selected particles. The
 * second adds only the shortest sticks that it takes to make them rigid; if they lie in a plane, rigid within it. */
bool carom_editor_connect(carom_editor *editor, carom_error *error);
bool carom_editor_brace(carom_editor *editor, carom_error *error);

/* Fastens the selected particles to the one selected body, or with no body selected lets them go. */
bool carom_editor_fasten(carom_editor *editor, carom_error *error);

#endif
