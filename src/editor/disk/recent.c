/* What the editor remembers between runs. The list of recent files is their paths, each ended by a zero byte, since a
 * path may hold any other. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "editor/disk/listing.h"
#include "model/file.h"
#include "model/io/output.h"

enum { MOST_RECENT = 12 };

static bool make_folders(char *path, carom_error *error) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0700) != 0 && errno != EEXIST) {
            return carom_fail(error, CAROM_ERROR_SYSTEM, "%s: cannot make the folder: %s", path, strerror(errno));
        }
        *slash = '/';
    }
    return true;
}

bool carom_state_path(const char *name, carom_path *path, carom_error *error) {
    const char *root = getenv("XDG_STATE_HOME");
    const char *below = "";
    if (!root || root[0] != '/') { /* the XDG specification says to ignore a relative path */
        root = getenv("HOME");
        below = "/.local/state";
    }
    if (!root || root[0] != '/') {
        return carom_fail(error, CAROM_ERROR_SYSTEM, "neither XDG_STATE_HOME nor HOME names a folder");
    }
    if ((size_t)snprintf(path->text, sizeof path->text, "%s%s/carom/%s", root, below, name) >= sizeof path->text) {
        return carom_fail(error, CAROM_ERROR_SYSTEM, "%s: %s", root, strerror(ENAMETOOLONG));
    }
    return make_folders(path->text, error);
}

static bool read_paths(carom_listing *listing, FILE *file) {
    char *path = NULL;
    size_t capacity = 0;
    bool filled = true;
    while (filled && listing->entries.count < MOST_RECENT && getdelim(&path, &capacity, '\0', file) > 0) {
        filled = carom_listing_add(listing, carom_base_name(path), path);
    }
    free(path);
    return filled;
}

bool carom_list_recent(carom_listing *listing, carom_error *error) {
    carom_path path;
    if (!carom_state_path("recent", &path, error)) return false;
    carom_listing fresh = {0};
    FILE *file = fopen(path.text, "rb");
    const bool filled = !file || read_paths(&fresh, file);
    if (file) fclose(file);
    return carom_listing_replace(listing, &fresh, filled, error);
}

static bool write_paths(const char *latest, const carom_listing *earlier, carom_error *error) {
    carom_path path;
    carom_output output;
    if (!carom_state_path("recent", &path, error) || !carom_output_open(&output, path.text, error)) return false;
    fwrite(latest, 1, strlen(latest) + 1, output.file);
    for (size_t i = 0; i < earlier->entries.count; i++) {
        const char *other = earlier->entries.items[i].path;
        if (!carom_path_same_file(other, latest)) fwrite(other, 1, strlen(other) + 1, output.file);
    }
    return carom_output_commit(&output, error);
}

bool carom_note_recent(const char *path, carom_error *error) {
    carom_path absolute;
    if (!carom_path_absolute(path, &absolute)) {
        return carom_fail(error, CAROM_ERROR_SYSTEM, "%s: %s", path, strerror(errno));
    }
    carom_listing earlier = {0};
    const bool noted = carom_list_recent(&earlier, error) && write_paths(absolute.text, &earlier, error);
    carom_listing_release(&earlier);
    return noted;
}
