#include "scene/desk.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char *texts[256];
static size_t text_count;

int desk_enter(void **state) {
    (void)state;
    char folder[] = "/tmp/carom-test-XXXXXX";
    return mkdtemp(folder) && chdir(folder) == 0 && setenv("DESK", folder, 1) == 0 ? 0 : -1;
}

int desk_leave(void **state) {
    (void)state;
    while (text_count > 0) {
        free(texts[--text_count]);
    }
    return chdir("/") == 0 && shell("rm -r -- \"$DESK\"") == 0 ? 0 : -1;
}

int shell(const char *command) {
    const int status = system(command);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void put_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

void put_json(const char *path, const char *text) {
    char *json = strdup(text);
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    put_file(path, json);
    free(json);
}

void put_cube_model(const char *path) {
    put_file(path, "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n"
                   "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 4 8 7 3\nf 1 5 8 4\nf 2 3 7 6\n");
}

void put_folder(const char *path) {
    assert_int_equal(mkdir(path, 0777), 0);
}

const char *file_text(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_true(text_count < sizeof texts / sizeof *texts);
    const size_t size = (size_t)status.st_size;
    char *text = texts[text_count++] = calloc(size + 1, 1);
    FILE *file = fopen(path, "rb");
    assert_int_equal(fread(text, 1, size, file), size);
    fclose(file);
    return text;
}

size_t count_files(const char *folder) {
    DIR *listing = opendir(folder);
    size_t count = 0;
    while (readdir(listing)) {
        count++;
    }
    closedir(listing);
    return count - 2; /* . and .. */
}

carom_scene *scene_at(const char *path) {
    carom_error error;
    carom_scene *scene = carom_scene_open(path, &(carom_scene_desc){.threads = 1}, &error);
    if (!scene) fail_msg("%s", error.message);
    return scene;
}

carom_scene *scene_from(const char *json) {
    put_json("scene.json", json);
    return scene_at("scene.json");
}

void save_to(const carom_scene *scene, const char *path) {
    carom_error error;
    if (!carom_scene_save(scene, path, &error)) fail_msg("%s", error.message);
}

void take_steps(carom_scene *scene, int steps) {
    carom_error error;
    for (int i = 0; i < steps; i++) {
        if (!carom_scene_step(scene, &error)) fail_msg("%s", error.message);
    }
}

uint64_t hash_of(const carom_scene *scene) {
    return carom_world_hash(carom_scene_world(scene));
}

carom_entity_info entity_named(const carom_scene *scene, const char *name) {
    carom_entity_info info = {0};
    carom_body body = {0};
    do {
        body = carom_scene_next_entity(scene, body);
        if (!carom_scene_get_entity(scene, body, &info, NULL)) fail_msg("no entity is named %s", name);
    } while (strcmp(info.body.name, name) != 0);
    return info;
}
