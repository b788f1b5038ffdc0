#include "importer/builder.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

bool carom_builder_warn(carom_model_builder *builder, const char *format, ...) {
    char cause[2048], message[CAROM_PATH_CAPACITY + sizeof cause];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    (void)snprintf(message, sizeof message, "%s: %s", builder->model->path, cause);

    const char *warning = carom_arena_text(builder->arena, message);
    if (!warning) return carom_builder_fail_memory(builder);
    for (size_t i = 0; i < builder->warnings.count; i++) {
        if (strcmp(builder->warnings.items[i], warning) == 0) return true;
    }
    return carom_add_item(&builder->heap, &builder->warnings, warning) || carom_builder_fail_memory(builder);
}

bool carom_builder_note_file(carom_model_builder *builder, const char *path) {
    for (size_t i = 0; i < builder->side_files.count; i++) {
        if (strcmp(builder->side_files.items[i], path) == 0) return true;
    }
    char *copy = carom_arena_new(builder->arena, char, strlen(path) + 1);
    if (!copy || !carom_add_item(&builder->heap, &builder->side_files, copy)) return carom_builder_fail_memory(builder);
    memcpy(copy, path, strlen(path) + 1);

    struct stat status;
    if (stat(path, &status) == 0 && status.st_size <= CAROM_MOST_FILE_BYTES) {
        carom_allow_for(builder, CAROM_WORK_BYTES, (size_t)status.st_size);
    }
    return true;
}

const void *carom_builder_metadata(const carom_model_builder *builder, const char *key, aiMetadataType type) {
    const struct aiMetadata *metadata = builder->scene->mMetaData;
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &metadata->mValues[i];
        if (entry->mType == type && strcmp(metadata->mKeys[i].data, key) == 0) return entry->mData;
    }
    return NULL;
}

bool carom_builder_format_is(const carom_model_builder *builder, const char *word) {
    const struct aiString *importer = carom_builder_metadata(builder, "SourceAsset_Format", AI_AISTRING);
    return importer && strstr(importer->data, word);
}
