#include "scene/io/locate.h"

#include <string.h>
#include <unistd.h>

/* JSON reads the "\t" in "models\tree.obj" as a tab, and there are four more such. False if it does not fit. */
static bool restore_slashes(const char *name, carom_path *mended) {
    static const char controls[] = "\b\f\n\r\t", letters[] = "bfnrt";
    size_t length = 0;
    for (; *name && length + 2 < sizeof mended->text; name++) {
        const char *control = strchr(controls, *name);
        if (control || *name == '\\') mended->text[length++] = '/';
        if (*name != '\\') mended->text[length++] = control ? letters[control - controls] : *name;
    }
    mended->text[length] = '\0';
    return *name == '\0';
}

bool carom_locate(const char *file, const char *name, carom_path *path) {
    if (!carom_path_beside(file, name, path)) return false;
    if (access(path->text, F_OK) == 0) return true;

    carom_path mended, respelled;
    if (!restore_slashes(name, &mended) || !carom_path_beside(file, mended.text, path)) return false;
    respelled = *path;
    if (carom_path_respell(&respelled, strlen(path->text) - strlen(mended.text), true)) *path = respelled;
    return true;
}
