/* Each test runs in an empty folder of its own, and writes the files that it loads. */
#ifndef CAROM_TESTS_MODEL_FIXTURE_H
#define CAROM_TESTS_MODEL_FIXTURE_H

#include <carom/model.h>

#include "geometry/aabb.h"
#include "support/check.h"

#define SAMPLES "/usr/share/assimp/models/" /* Debian's assimp-testmodels */

#define TETRAHEDRON_VERTICES "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\n"
#define TETRAHEDRON_FACES "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"

/* A cube from -1 to 1 in two halves, which have different materials. */
#define CUBE_OBJ                                                                                                       \
    "v -1 -1 -1\nv 1 -1 -1\nv -1 1 -1\nv 1 1 -1\nv -1 -1 1\nv 1 -1 1\nv -1 1 1\nv 1 1 1\n"                             \
    "usemtl low\nf 1 3 4 2\nf 1 2 6 5\nf 1 5 7 3\nusemtl high\nf 5 6 8 7\nf 3 7 8 4\nf 2 4 8 6\n"

#define model_test(test) cmocka_unit_test_setup_teardown(test, enter_empty_folder, remove_folder)
int enter_empty_folder(void **state);
int remove_folder(void **state);

/* These make any folders that the path needs. */
void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A picture one pixel wide: red above, and below it blue with the given alpha. */
void write_picture(const char *path, uint8_t lower_alpha);

/* A glTF file with these nodes, and the buffer "box.bin". Its one mesh is a centred box whose normals point away from
 * the centre. `material` is the body of its material, which may use texture 0, "skin.png". */
void write_gltf_box(const char *path, vec3s size, const char *roots, const char *nodes, const char *material);

/* Fails the test if the file does not load. The model is released when the test ends. */
const carom_model *load(const char *path);
const carom_model *load_with(const char *path, carom_model_options options);

/* Fails the test unless loading fails with a message that starts with the path and mentions `cause`. */
void assert_refused(const char *path, const char *cause);

/* The volume inside a closed mesh, which is negative if it is inside out. */
float signed_volume(const carom_model_mesh *mesh);

#endif
