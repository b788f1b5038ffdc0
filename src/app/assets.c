/* Finds the files that come with the program, from where the program is and not from the current folder. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "app/app.h"
#include "base/error.h"
#include "system/files.h"

/* Relative to the program's folder. The build defines the first two: where they are installed, and where the source
 * tree's are. The last serves a build folder that has moved along with its source tree. */
static const char *const folders[] = {CAROM_INSTALLED_ASSETS, CAROM_SOURCE_ASSETS, "../assets"};

static bool find_program_folder(char folder[CAROM_PATH_CAPACITY], carom_error *error) {
    if (!carom_program_path(folder, CAROM_PATH_CAPACITY)) {
        return carom_fail(error, CAROM_ERROR_SYSTEM, "cannot tell where the program is: %s", strerror(errno));
    }
    char *slash = strrchr(folder, '/');
    if (slash) *slash = '\0';
    return true;
}

bool carom_find_asset(const char *name, char path[CAROM_PATH_CAPACITY], carom_error *error) {
    char program[CAROM_PATH_CAPACITY];
    if (!find_program_folder(program, error)) return false;
    for (size_t i = 0; i < CAROM_COUNT(folders); i++) {
        const int length = snprintf(path, CAROM_PATH_CAPACITY, "%s/%s/%s", program, folders[i], name);
        if (length < CAROM_PATH_CAPACITY && access(path, R_OK) == 0) return true;
    }
    return carom_fail(error, CAROM_ERROR_SYSTEM, "cannot find %s, which comes with carom, in %s/%s or %s/%s", name,
                      program, folders[0], program, folders[1]);
}
