/* A temporary working folder for each test, and ways to put files in it and to look at them. */
#ifndef CAROM_TESTS_SCENE_DESK_H
#define CAROM_TESTS_SCENE_DESK_H

#include <carom/scene.h>

#include "support/check.h"

int desk_enter(void **state);
int desk_leave(void **state);
#define desk_test(test) cmocka_unit_test_setup_teardown(test, desk_enter, desk_leave)

void put_file(const char *path, const char *text);
void put_json(const char *path, const char *text); /* turns each ' into " */
void put_cube_model(const char *path);             /* an OBJ cube from (0, 0, 0) to (1, 1, 1) */
void put_folder(const char *path);

/* Valid until the test ends. */
const char *file_text(const char *path);
size_t count_files(const char *folder);

/* Runs a command line through sh, and returns its exit status. */
int shell(const char *command);

/* These fail the test if the scene is refused. The first writes scene.json with put_json(). */
carom_scene *scene_from(const char *json);
carom_scene *scene_at(const char *path);
void save_to(const carom_scene *scene, const char *path);

void take_steps(carom_scene *scene, int steps);
uint64_t hash_of(const carom_scene *scene);
carom_entity_info entity_named(const carom_scene *scene, const char *name);

#endif
