#include "model/io/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "system/files.h"

enum { MOST_DRAFTS = 10000 };

static bool fail_to_write(const char *path, int cause, carom_error *error) {
    return carom_fail(error, CAROM_ERROR_SYSTEM, "%s: cannot write it: %s", path, strerror(cause));
}

/* /dev/stdout counts even when it leads to a file, which a rename would take from under the shell. */
static bool is_stream(const char *path) {
    if (strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0) return true;
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

/* Opening /dev/stdout anew would lose its place in a file that other commands write to as well. */
static FILE *open_stream(const char *path) {
    if (strcmp(path, "/dev/stdout") != 0) return fopen(path, "a");
    const int copy = dup(STDOUT_FILENO);
    FILE *file = copy < 0 ? NULL : fdopen(copy, "w");
    if (copy >= 0 && !file) close(copy);
    return file;
}

/* A link is followed, so that it stays a link. */
static bool find_target(const char *path, carom_path *target) {
    char *real = realpath(path, NULL);
    if (!real) return errno == ENOENT && carom_path_absolute(path, target);
    const bool fits = carom_path_absolute(real, target);
    free(real);
    return fits;
}

static bool claim_by_creating(carom_output *output) {
    output->file = fopen(output->draft.text, "wx");
    return output->file != NULL;
}

static bool claim_by_naming(carom_output *output) {
    output->unnamed = !carom_unnamed_file_name(output->file, output->draft.text);
    return !output->unnamed;
}

/* Beside the target, since a rename cannot cross file systems. Another thread or process may hold any one name. */
static bool claim_draft_name(carom_output *output, bool (*claim)(carom_output *output)) {
    for (int attempt = 0; attempt < MOST_DRAFTS; attempt++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".carom-%ld-%d.tmp", (long)getpid(), attempt);
        if (!carom_path_beside(output->target.text, name, &output->draft)) return false;
        if (claim(output)) return true;
        if (errno != EEXIST) return false;
    }
    return false;
}

/* Where it can, a draft goes without a name until it is whole, so that not even a kill leaves part of one behind. */
static bool create_draft(carom_output *output) {
    if (!carom_path_beside(output->target.text, ".", &output->draft)) return false;
    output->file = carom_unnamed_file_open(output->draft.text);
    output->unnamed = output->file != NULL;
    return output->unnamed || claim_draft_name(output, claim_by_creating);
}

bool carom_output_open(carom_output *output, const char *path, carom_error *error) {
    *output = (carom_output){.path = path};
    if (is_stream(path)) {
        output->file = open_stream(path);
        return output->file || fail_to_write(path, errno, error);
    }
    if (!find_target(path, &output->target)) return fail_to_write(path, errno, error);

    struct stat old;
    const bool replacing = stat(output->target.text, &old) == 0;
    if (replacing && S_ISDIR(old.st_mode)) return fail_to_write(path, EISDIR, error);
    if (replacing && access(output->target.text, W_OK) != 0) return fail_to_write(path, errno, error);
    if (!create_draft(output)) return fail_to_write(path, errno, error);
    if (replacing) (void)fchmod(fileno(output->file), old.st_mode & 0777);
    return true;
}

static bool give_up(carom_output *output, int cause, carom_error *error) {
    carom_output_discard(output);
    return fail_to_write(output->path, cause, error);
}

bool carom_output_seal(carom_output *output, carom_error *error) {
    const bool drafted = output->draft.text[0] != '\0';
    int cause = 0;
    if (fflush(output->file) != 0 || ferror(output->file)) cause = errno ? errno : EIO;
    if (!cause && drafted && fsync(fileno(output->file)) != 0 && errno != EINVAL) cause = errno;
    if (!cause && output->unnamed && !claim_draft_name(output, claim_by_naming)) cause = errno;
    if (fclose(output->file) != 0 && !cause) cause = errno;
    output->file = NULL;
    output->sealed = true;
    return !cause || give_up(output, cause, error);
}

bool carom_output_commit(carom_output *output, carom_error *error) {
    if (!output->sealed && !carom_output_seal(output, error)) return false;
    if (output->draft.text[0] && rename(output->draft.text, output->target.text) != 0) {
        return give_up(output, errno, error);
    }
    output->sealed = false;
    return true;
}

void carom_output_discard(carom_output *output) {
    if (!output->file && !output->sealed) return;
    if (output->file) (void)fclose(output->file);
    output->file = NULL;
    output->sealed = false;
    if (output->draft.text[0] && !output->unnamed) (void)remove(output->draft.text);
}

bool carom_output_check(const char *path, carom_error *error) {
    if (strcmp(path, "/dev/stdout") == 0) return true;

    /* Opening and closing a pipe would tell its reader that the data had ended. */
    if (is_stream(path)) return access(path, W_OK) == 0 || fail_to_write(path, errno, error);
    carom_output output;
    if (!carom_output_open(&output, path, error)) return false;
    carom_output_discard(&output);
    return true;
}
