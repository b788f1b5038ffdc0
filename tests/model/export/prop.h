/* A textured model with one part of each kind, to export. Nothing about it is symmetric, so a wrong axis shows. */
#ifndef CAROM_TESTS_MODEL_EXPORT_PROP_H
#define CAROM_TESTS_MODEL_EXPORT_PROP_H

#include <carom/export.h>

#include "model/fixture.h"

enum { PROP_HULL, PROP_BOX, PROP_SPHERE, PROP_CAPSULE, PROP_PARTS };

typedef struct prop {
    const carom_model *model; /* from prop.obj, prop.mtl and skin.png: the tetrahedron, and a triangle at z = -1 */
    carom_collision_model *collision;
} prop;

/* The test's state is a prop. */
#define prop_test(test) cmocka_unit_test_setup_teardown(test, make_prop, remove_prop)
int make_prop(void **state);
int remove_prop(void **state);

/* These fail the test if it turns out otherwise. A refusal must leave the folder as it was. */
void export_as(const prop *exported, const char *path, carom_export_options options);
void assert_export_refused(const prop *exported, const char *path, carom_export_options options, const char *cause);
#define FOR(name) ((carom_export_options){.target = CAROM_EXPORT_##name})

/* Valid until the next call. `size` may be NULL. */
const char *contents_of(const char *path, size_t *size);

/* A hash of the names and contents of everything under a folder. */
uint64_t fingerprint(const char *folder);

#endif
