#include "model/export/bundle.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "model/file.h"

static bool fail_memory(const carom_bundle *bundle) {
    return carom_fail(bundle->error, CAROM_ERROR_MEMORY, "%s: out of memory while writing it", bundle->path);
}

/* The first `length` bytes of `start`, and then two more texts. NULL on failure. */
static char *join(carom_bundle *bundle, const char *start, size_t length, const char *middle, const char *end) {
    const size_t size = length + strlen(middle) + strlen(end) + 1;
    char *joined = carom_arena_new(&bundle->arena, char, size);
    if (!joined) {
        fail_memory(bundle);
        return NULL;
    }
    (void)snprintf(joined, size, "%.*s%s%s", (int)length, start, middle, end);
    return joined;
}

static const char *beside(carom_bundle *bundle, const char *name) {
    return join(bundle, bundle->path, carom_folder_length(bundle->path), name, "");
}

const char *carom_bundle_side_name(carom_bundle *bundle, const char *ending) {
    const char *file = bundle->path + carom_folder_length(bundle->path), *dot = strrchr(file, '.');
    char *name = join(bundle, file, dot ? (size_t)(dot - file) : strlen(file), ending, "");
    if (!name) return NULL;
    for (char *letter = name; *letter; letter++) {
        if ((unsigned char)*letter < ' ' || *letter == '\\' || *letter == ':') *letter = '_';
    }
    const char *text = carom_arena_text(&bundle->arena, name);
    if (!text) fail_memory(bundle);
    return text;
}

bool carom_bundle_add_folder(carom_bundle *bundle, const char *name) {
    const char *path = beside(bundle, name);
    if (!path) return false;
    if (mkdir(path, 0777) == 0) {
        bundle->new_folder = path;
        return true;
    }
    return errno == EEXIST ||
           carom_fail(bundle->error, CAROM_ERROR_SYSTEM, "%s: cannot make the folder: %s", path, strerror(errno));
}

static bool check_not_input(const carom_bundle *bundle, const char *path) {
    const carom_model *model = bundle->model;
    if (carom_path_same_file(path, model->path)) {
        return carom_fail(bundle->error, CAROM_ERROR_INVALID, "%s: is the input, which is never overwritten", path);
    }
    for (size_t i = 0; i < model->side_file_count; i++) {
        if (!carom_path_same_file(path, model->side_files[i])) continue;
        return carom_fail(bundle->error, CAROM_ERROR_INVALID,
                          "%s: is part of the input, %s, which is never overwritten", path, model->path);
    }
    return true;
}

static bool write_draft(carom_bundle *bundle, const char *path, const carom_buffer *contents) {
    if (contents->failed || !carom_reserve_more(&bundle->heap, &bundle->outputs, 1)) return fail_memory(bundle);
    carom_output *output = &bundle->outputs.items[bundle->outputs.count];
    if (!check_not_input(bundle, path) || !carom_output_open(output, path, bundle->error)) return false;
    bundle->outputs.count++;
    if (contents->bytes.count > 0) (void)fwrite(contents->bytes.items, 1, contents->bytes.count, output->file);
    return carom_output_seal(output, bundle->error);
}

bool carom_bundle_add_side(carom_bundle *bundle, const char *folder, const char *name, carom_buffer *contents) {
    const char *relative = folder ? join(bundle, folder, strlen(folder), "/", name) : name;
    const char *path = relative ? beside(bundle, relative) : NULL;
    const bool done = path && write_draft(bundle, path, contents);
    carom_buffer_free(contents);
    return done;
}

bool carom_bundle_add_main(carom_bundle *bundle, carom_buffer *contents) {
    const bool done = write_draft(bundle, bundle->path, contents);
    carom_buffer_free(contents);
    return done;
}

bool carom_bundle_commit(carom_bundle *bundle) {
    for (size_t i = 0; i < bundle->outputs.count; i++) {
        if (!carom_output_commit(&bundle->outputs.items[i], bundle->error)) return false;
    }
    bundle->new_folder = NULL;
    return true;
}

void carom_bundle_release(carom_bundle *bundle) {
    for (size_t i = 0; i < bundle->outputs.count; i++) {
        carom_output_discard(&bundle->outputs.items[i]);
    }
    if (bundle->new_folder) (void)rmdir(bundle->new_folder);
    carom_free(&bundle->heap, &bundle->outputs);
    carom_arena_free(&bundle->arena);
}
