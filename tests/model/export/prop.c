#include "model/export/prop.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>

static void add_part(carom_collision_model *collision, carom_shape_desc shape, vec3s position, vec3s turn) {
    assert_true(carom_collision_model_add_part(collision, &shape, (carom_pose){position, quat_from_turn(turn)}, NULL));
}

int make_prop(void **state) {
    static prop made;
    if (enter_empty_folder(state) != 0) return -1;
    write_picture("skin.png", 255);
    write_text("prop.mtl", "newmtl skin\nmap_Kd skin.png\nnewmtl paint\nKd 1 0.5 0.25\n");
    write_text("prop.obj",
               "mtllib prop.mtl\no body\nusemtl skin\n" TETRAHEDRON_VERTICES "vt 0 0\nvt 0.25 0\nvt 0 0.75\nvt 1 1\n"
               "f 1/1 3/3 2/2\nf 1/1 2/2 4/4\nf 1/1 4/4 3/3\nf 2/2 3/3 4/4\n"
               "o front_wheel\nusemtl paint\nv 0 0 -1\nv 0.5 0 -1\nv 0 0.5 -1\nf 5 6 7\n");
    made = (prop){load("prop.obj"), carom_collision_model_create(NULL)};

    const vec3s corners[] = {v3(0, 0, 0), v3(1, 0, 0), v3(0, 2, 0), v3(0, 0, 3)};
    const carom_shape_desc hull = {.type = CAROM_SHAPE_HULL, .points = corners, .point_count = 4};
    const carom_shape_desc box = {.type = CAROM_SHAPE_BOX, .size = v3(0.5f, 1, 1.5f)};
    const carom_shape_desc sphere = {.type = CAROM_SHAPE_SPHERE, .radius = 0.25f};
    const carom_shape_desc capsule = {.type = CAROM_SHAPE_CAPSULE, .radius = 0.125f, .height = 1};
    add_part(made.collision, hull, v3_zero(), v3_zero());
    add_part(made.collision, box, v3(2, 3, 4), v3(0.3f, -0.5f, 0.7f));
    add_part(made.collision, sphere, v3(-1, 0.5f, 2), v3(0.2f, 0.1f, 0.4f));
    add_part(made.collision, capsule, v3(1, -2, 0.5f), v3(-0.9f, 0.2f, 0.4f));
    *state = &made;
    return 0;
}

int remove_prop(void **state) {
    carom_collision_model_destroy(((prop *)*state)->collision);
    return remove_folder(state);
}

void export_as(const prop *exported, const char *path, carom_export_options options) {
    carom_error error;
    if (!carom_export(exported->model, exported->collision, path, &options, &error)) fail_msg("%s", error.message);
}

void assert_export_refused(const prop *exported, const char *path, carom_export_options options, const char *cause) {
    const uint64_t before = fingerprint(".");
    carom_error error = {0};
    if (carom_export(exported->model, exported->collision, path, &options, &error)) fail_msg("%s was written", path);
    assert_int_not_equal(error.status, CAROM_OK);
    assert_mentions(error.message, cause);
    assert_int_equal(fingerprint("."), before);
}

const char *contents_of(const char *path, size_t *size) {
    static char bytes[1 << 20];
    FILE *file = fopen(path, "rb");
    if (!file) fail_msg("%s is missing", path);
    const size_t count = fread(bytes, 1, sizeof bytes - 1, file);
    assert_true(feof(file));
    (void)fclose(file);
    bytes[count] = '\0';
    if (size) *size = count;
    return bytes;
}

static uint64_t mix(uint64_t hash, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ (uint8_t)bytes[i]) * 0x100000001B3u;
    }
    return hash;
}

uint64_t fingerprint(const char *folder) {
    size_t size;
    DIR *listing = opendir(folder);
    if (!listing) {
        const char *bytes = contents_of(folder, &size);
        return mix(1, bytes, size);
    }
    uint64_t sum = 1; /* so that the order of the listing does not matter */
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
        char path[1024];
        (void)snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
        sum += mix(fingerprint(path), entry->d_name, strlen(entry->d_name));
    }
    (void)closedir(listing);
    return sum;
}
