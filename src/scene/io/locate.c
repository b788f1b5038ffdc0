#include "scene/io/locate.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* Corrects the case of `name`, which is the last part of `path`. */
static void match_case(const char *path, char *name) {
    carom_path folder_path;
    (void)snprintf(folder_path.text, sizeof folder_path.text, "%.*s.", (int)(name - path), path);
    DIR *folder = opendir(folder_path.text);
    if (!folder) return;
    carom_path match;
    size_t matches = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcasecmp(entry->d_name, name) != 0) continue;
        (void)snprintf(match.text, sizeof match.text, "%s", entry->d_name);
        matches++;
    }
    closedir(folder);
    if (matches == 1) memcpy(name, match.text, strlen(name) + 1);
}

bool carom_locate(const char *file, const char *name, carom_path *path) {
    if (!carom_path_beside(file, name, path)) return false;
    if (access(path->text, F_OK) == 0) return true;
    for (char *part = path->text + strlen(path->text) - strlen(name);;) {
        char *end = part + strcspn(part, "/\\");
        const bool is_last = *end == '\0';
        *end = '\0';
        if (end > part && access(path->text, F_OK) != 0) match_case(path->text, part);
        if (is_last) return true;
        *end = '/';
        part = end + 1;
    }
}
