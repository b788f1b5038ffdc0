/* The formats whose headers or closing words tell whether a file is whole. */
#include "model/check/check.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"

static bool starts_with(const carom_file *file, const char *magic) {
    return strncmp(file->bytes, magic, strlen(magic)) == 0;
}

/* For the formats that give their whole length in four bytes of their header. */
static bool check_declared_length(const carom_file *file, size_t offset, carom_error *error) {
    if (file->size < offset + 4) return carom_fail_cut_short(file, error, "it ends within its header");
    const uint64_t length = carom_read_unsigned(file->bytes + offset, 4, false);
    return length <= file->size || carom_fail_cut_short(file, error, "its header gives %" PRIu64 " bytes", length);
}

static bool check_glb(const carom_file *file, carom_error *error) {
    if (starts_with(file, "glTF")) return check_declared_length(file, 8, error);
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: byte 0: not a GLB model, which starts with \"glTF\"",
                      file->path);
}

static bool check_3ds(const carom_file *file, carom_error *error) {
    if (starts_with(file, "MM")) return check_declared_length(file, 2, error);
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: byte 0: not a 3DS model, which starts with \"MM\"", file->path);
}

static bool check_gltf_buffer(const carom_file *file, const json_t *buffer, size_t index, carom_error *error) {
    const char *name = json_string_value(json_object_get(buffer, "uri"));
    if (!name || strncmp(name, "data:", strlen("data:")) == 0) return true;
    char path[CAROM_PATH_CAPACITY];
    struct stat status;
    if (!carom_find_companion(file->path, name, path) || stat(path, &status) != 0) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: buffers[%zu]: cannot find %s", file->path, index, name);
    }
    const double length = json_number_value(json_object_get(buffer, "byteLength"));
    if ((double)status.st_size >= length) return true;
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: buffers[%zu]: %s is cut short: it has %.0f of %.0f bytes",
                      file->path, index, name, (double)status.st_size, length);
}

static bool check_gltf(const carom_file *file, carom_error *error) {
    json_error_t fault;
    json_t *root = json_loadb(file->bytes, file->size, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
    if (root) {
        const json_t *buffers = json_object_get(root, "buffers");
        bool whole = true;
        for (size_t i = 0; i < json_array_size(buffers) && whole; i++) {
            whole = check_gltf_buffer(file, json_array_get(buffers, i), i, error);
        }
        json_decref(root);
        return whole;
    }
    /* Assimp accepts names in other encodings, and they are mended later. */
    if (json_error_code(&fault) == json_error_invalid_utf8) return true;
    const bool cut = json_error_code(&fault) == json_error_premature_end_of_input;
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: line %d, column %d: %s: %s", file->path, fault.line,
                      fault.column, cut ? "the file is cut short" : "invalid JSON", fault.text);
}

static bool check_collada(const carom_file *file, carom_error *error) {
    if (!strstr(file->bytes, "<COLLADA") || strstr(file->bytes, "</COLLADA")) return true;
    const char *zero = memchr(file->bytes, 0, file->size);
    if (zero) return carom_fail_on_line(file, zero, error, "the text has a zero byte in it");
    return carom_fail_on_line(file, span_of(file).end, error, "the file is cut short: </COLLADA> is missing");
}

/* A ZIP archive ends with a record of 22 bytes and a comment of up to 65,535. */
static bool check_zip(const carom_file *file, carom_error *error) {
    enum { RECORD = 22, LONGEST_COMMENT = 65535 };
    if (!starts_with(file, "PK")) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: byte 0: not a model: this format is a ZIP archive",
                          file->path);
    }
    for (size_t back = RECORD; back <= file->size && back <= RECORD + LONGEST_COMMENT; back++) {
        if (memcmp(file->bytes + file->size - back, "PK\5\6", 4) == 0) return true;
    }
    return carom_fail_cut_short(file, error, "the archive has no table of contents");
}

static bool check_text_stl(const carom_file *file, carom_error *error) {
    carom_span rest = span_of(file), last = rest;
    while (span_length(rest) > 0) {
        carom_span line = carom_span_line(&rest);
        const carom_span word = carom_span_word(&line);
        if (span_length(word) > 0) last = word;
    }
    if (span_length(last) > strlen("endsolid")) last.end = last.at + strlen("endsolid");
    if (carom_span_is(last, "endsolid")) return true;
    return carom_fail_on_line(file, last.at, error, "the file is cut short: \"endsolid\" is missing");
}

/* Binary files may start with "solid" too, but then have a zero in their count of triangles. */
static bool check_stl(const carom_file *file, carom_error *error) {
    enum { HEADER = 84, TRIANGLE = 50 };
    const uint64_t count = file->size < HEADER ? 0 : carom_read_unsigned(file->bytes + HEADER - 4, 4, false);
    const uint64_t length = HEADER + TRIANGLE * count;
    if (length == file->size) return true;

    if (!memchr(file->bytes, 0, file->size < HEADER ? file->size : HEADER)) {
        carom_span rest = span_of(file);
        if (strncmp(carom_span_word(&rest).at, "solid", strlen("solid")) == 0) return check_text_stl(file, error);
        return carom_fail_on_line(file, file->bytes, error, "not an STL model, whose text starts with \"solid\"");
    }
    if (file->size < HEADER) return carom_fail_cut_short(file, error, "it ends within its header");
    if (length > file->size) {
        return carom_fail_cut_short(file, error, "its %" PRIu64 " triangles need %" PRIu64 " bytes", count, length);
    }
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: byte %" PRIu64 ": more data follows the last triangle",
                      file->path, length);
}

/* Each top-level record starts with where it ends, and one that starts with zero closes the list. */
static bool check_binary_fbx(const carom_file *file, carom_error *error) {
    enum { HEADER = 27, FIRST_WIDE_VERSION = 7500 };
    if (file->size < HEADER) return carom_fail_cut_short(file, error, "it ends within its header");
    const size_t width = carom_read_unsigned(file->bytes + HEADER - 4, 4, false) >= FIRST_WIDE_VERSION ? 8 : 4;
    uint64_t at = HEADER;
    while (file->size - at > 3 * width) {
        const uint64_t end = carom_read_unsigned(file->bytes + at, width, false);
        if (end <= at) return true;
        if (end > file->size) break;
        at = end;
    }
    return carom_fail_cut_short(file, error, "the record at byte %" PRIu64 " does not end", at);
}

static bool check_text_fbx(const carom_file *file, carom_error *error) {
    const char *outermost = NULL;
    size_t depth = 0;
    for (carom_span rest = span_of(file); span_length(rest) > 0;) {
        const carom_span line = carom_span_line(&rest);
        bool quoted = false;
        for (const char *at = line.at; at < line.end && (quoted || *at != ';'); at++) {
            if (*at == '"') quoted = !quoted;
            if (!quoted && *at == '{' && depth++ == 0) outermost = at;
            if (!quoted && *at == '}' && depth > 0) depth--;
        }
    }
    return depth == 0 || carom_fail_on_line(file, outermost, error, "the file is cut short: this block never closes");
}

static bool check_fbx(const carom_file *file, carom_error *error) {
    return starts_with(file, "Kaydara FBX Binary") ? check_binary_fbx(file, error) : check_text_fbx(file, error);
}

bool carom_check_model_file(const carom_file *file, carom_error *error) {
    static const struct {
        const char *extension;
        bool (*check)(const carom_file *file, carom_error *error);
    } formats[] = {
        {".obj", carom_check_obj}, {".ply", carom_check_ply}, {".off", carom_check_off}, {".stl", check_stl},
        {".gltf", check_gltf},     {".glb", check_glb},       {".fbx", check_fbx},       {".dae", check_collada},
        {".3ds", check_3ds},       {".3mf", check_zip},       {".zae", check_zip},
    };
    if (file->size == 0) return carom_fail(error, CAROM_ERROR_INVALID, "%s: the file is empty", file->path);
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (carom_has_extension(file->path, formats[i].extension)) return formats[i].check(file, error);
    }
    return true;
}
