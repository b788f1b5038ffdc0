#include "model/import/import.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "model/import/exchange.h"
#include "system/child.h"

CAROM_EMBED(importer, CAROM_IMPORTER_FILE);

/* A model at every limit at once is smaller. */
static const size_t longest_reply = SIZE_MAX > UINT32_MAX ? (size_t)(10ULL << 30) : 1U << 30;

static bool explain(const carom_child_result *result, const char *path, carom_error *error) {
    switch (result->end) {
    case CAROM_CHILD_REPLIED:
        return true;
    case CAROM_CHILD_NOT_STARTED:
        return carom_fail(error, CAROM_ERROR_SYSTEM, "%s: cannot start the importer: %s", path,
                          result->cause == EFBIG ? "the limit on the size of files (ulimit -f) is too low for it"
                                                 : strerror(result->cause));
    case CAROM_CHILD_CRASHED:
        return carom_fail(error, CAROM_ERROR_INVALID,
                          "%s: cannot read it: it crashed the importer (%s), and is most likely damaged", path,
                          strsignal(result->cause));
    case CAROM_CHILD_OUT_OF_TIME:
        return carom_fail(error, CAROM_ERROR_INVALID,
                          "%s: cannot read it: it takes longer than a file of its size may, and is most likely damaged",
                          path);
    case CAROM_CHILD_CANCELLED:
        return carom_fail(error, CAROM_ERROR_CANCELLED, "%s: reading it was cancelled", path);
    default:
        return carom_fail(error, CAROM_ERROR_MEMORY, "%s: out of memory while loading it", path);
    }
}

static bool ask(const char *path, const void *bytes, carom_import_request *request, carom_reply *reply) {
    request->path_size = strlen(path);
    const carom_blob blobs[] = {{request, sizeof *request}, {path, request->path_size}, {bytes, request->file_size}};
    const carom_child_result result = carom_child_run(&(carom_child_job){
        .name = "carom-importer",
        .program = {importer, (uintptr_t)importer_end - (uintptr_t)importer},
        .request = blobs,
        .request_count = sizeof blobs / sizeof *blobs,
        .longest_reply = longest_reply,
        .progress = request->options.progress,
        .user = request->options.user,
    });
    reply->path = path;
    reply->bytes = result.reply;
    reply->size = result.size;
    return explain(&result, path, reply->error);
}

bool carom_import_model(const carom_file *file, carom_model_options options, carom_reply *reply) {
    return ask(file->path, file->bytes, &(carom_import_request){.options = options, .file_size = file->size}, reply);
}

bool carom_import_image(const carom_image_file *file, carom_reply *reply) {
    return ask("a picture", file->bytes, &(carom_import_request){.is_image = true, .file_size = file->size}, reply);
}
