/* An editor on the test's desk, and short ways to work it. */
#ifndef CAROM_TESTS_EDITOR_EDITING_H
#define CAROM_TESTS_EDITOR_EDITING_H

#include "editor/arrange.h"
#include "editor/files.h"
#include "editor/inspect.h"
#include "editor/place.h"
#include "geometry/vector.h"
#include "scene/desk.h"

extern carom_error error;

/* Fails the test with the message in `error`. */
#define assert_done(call)                                                                                              \
    do {                                                                                                               \
        if (!(call)) fail_msg("%s", error.message);                                                                    \
    } while (0)

carom_editor *new_editor(void);

carom_id place(carom_editor *editor, carom_kind kind, const char *variant, vec3s position); /* zero on failure */
void select_only(carom_editor *editor, carom_id id);

carom_value value_of(const carom_editor *editor, carom_id id, const char *field);
size_t count_of(const carom_editor *editor, carom_kind kind);
const carom_property *property_named(carom_editor *editor, carom_kind kind, const char *name);

/* The design as a file would hold it. The second frees `expected`. */
char *text_of(const carom_editor *editor);
void assert_text(const carom_editor *editor, char *expected);

#endif
