/* PLY and OFF, whose headers count what follows. */
#include <inttypes.h>

#include "model/check/check.h"

enum { MAX_PROPERTIES = 256 };

typedef struct property {
    size_t size;
    size_t count_size; /* of the count that leads a list; 0 for a single value */
} property;

typedef struct element {
    carom_span name;
    uint64_t count;
    property properties[MAX_PROPERTIES];
    size_t property_count;
} element;

typedef struct body {
    carom_span rest;
    bool text, big_endian;
} body;

/* 0 if the word names no type. */
static size_t size_of_type(carom_span word) {
    static const struct {
        const char *name, *other_name;
        size_t size;
    } types[] = {
        {"char", "int8", 1}, {"uchar", "uint8", 1}, {"short", "int16", 2},   {"ushort", "uint16", 2},
        {"int", "int32", 4}, {"uint", "uint32", 4}, {"float", "float32", 4}, {"double", "float64", 8},
    };
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (carom_span_is(word, types[i].name) || carom_span_is(word, types[i].other_name)) return types[i].size;
    }
    return 0;
}

static bool skip_values(body *data, uint64_t count, size_t size) {
    if (!data->text) {
        if (count > span_length(data->rest) / size) return false;
        data->rest.at += count * size;
        return true;
    }
    for (uint64_t i = 0; i < count; i++) {
        if (span_length(carom_span_word(&data->rest)) == 0) return false;
    }
    return true;
}

static bool skip_property(body *data, property skipped) {
    uint64_t count = 1;
    if (skipped.count_size > 0 && data->text) {
        if (!carom_span_count(carom_span_word(&data->rest), &count)) return false;
    } else if (skipped.count_size > 0) {
        const char *bytes = data->rest.at;
        if (!skip_values(data, 1, skipped.count_size)) return false;
        count = carom_read_unsigned(bytes, skipped.count_size, data->big_endian);
    }
    return skip_values(data, count, skipped.size);
}

/* The next line that is neither blank nor a comment. */
static carom_span take_filled_line(carom_span *rest) {
    while (span_length(*rest) > 0) {
        carom_span line = carom_span_line(rest);
        const carom_span word = carom_span_word(&line);
        if (span_length(word) > 0 && *word.at != '#') return (carom_span){word.at, line.end};
    }
    return *rest;
}

/* In text, each item has a line of its own. */
static bool skip_item(body *data, const element *kind) {
    body line = {.text = true};
    if (data->text) line.rest = take_filled_line(&data->rest);
    for (size_t i = 0; i < kind->property_count; i++) {
        if (!skip_property(data->text ? &line : data, kind->properties[i])) return false;
    }
    return true;
}

static bool check_element(const carom_file *file, body *data, const element *kind, carom_error *error) {
    for (uint64_t i = 0; i < kind->count && kind->property_count > 0; i++) {
        if (skip_item(data, kind)) continue;
        const int length = span_quoted_length(kind->name);
        if (!data->text) {
            return carom_fail_cut_short(file, error, "%.*s %" PRIu64 " of %" PRIu64 " is incomplete", length,
                                        kind->name.at, i + 1, kind->count);
        }
        const char *cut = span_length(data->rest) == 0 ? "the file is cut short: " : "";
        return carom_fail_on_line(file, data->rest.at - 1, error, "%s%.*s %" PRIu64 " of %" PRIu64 " is incomplete",
                                  cut, length, kind->name.at, i + 1, kind->count);
    }
    return true;
}

static bool read_property(carom_span line, element *into) {
    property added = {0};
    carom_span type = carom_span_word(&line);
    if (carom_span_is(type, "list")) {
        added.count_size = size_of_type(carom_span_word(&line));
        if (added.count_size == 0) return false;
        type = carom_span_word(&line);
    }
    added.size = size_of_type(type);
    if (added.size == 0 || into->property_count == MAX_PROPERTIES) return false;
    into->properties[into->property_count++] = added;
    return true;
}

/* Takes the header from the front of `data`, and learns from it how the rest is written. */
static bool find_body(body *data) {
    while (span_length(data->rest) > 0) {
        carom_span line = carom_span_line(&data->rest);
        const carom_span keyword = carom_span_word(&line);
        if (carom_span_is(keyword, "end_header")) return true;
        if (!carom_span_is(keyword, "format")) continue;
        const carom_span format = carom_span_word(&line);
        data->text = carom_span_is(format, "ascii");
        data->big_endian = carom_span_is(format, "binary_big_endian");
    }
    return false;
}

bool carom_check_ply(const carom_file *file, carom_error *error) {
    body data = {.rest = span_of(file)};
    if (!carom_span_is(carom_span_word(&data.rest), "ply")) {
        return carom_fail_on_line(file, file->bytes, error, "not a PLY model, which starts with \"ply\"");
    }
    if (!find_body(&data)) return carom_fail_cut_short(file, error, "it ends within its header");

    element kind = {0};
    for (carom_span header = {file->bytes, data.rest.at}; span_length(header) > 0;) {
        carom_span line = carom_span_line(&header);
        const carom_span keyword = carom_span_word(&line);
        if (carom_span_is(keyword, "property") && !read_property(line, &kind)) {
            return carom_fail_on_line(file, keyword.at, error, "the property has no known type, or is one too many");
        }
        if (!carom_span_is(keyword, "element")) continue;
        if (!check_element(file, &data, &kind, error)) return false;
        kind = (element){.name = carom_span_word(&line)};
        if (!carom_span_count(carom_span_word(&line), &kind.count)) {
            return carom_fail_on_line(file, keyword.at, error, "the element has no count");
        }
    }
    return check_element(file, &data, &kind, error);
}

bool carom_check_off(const carom_file *file, carom_error *error) {
    static const char vertex[] = "vertex", face[] = "face";
    element vertices = {{vertex, vertex + sizeof vertex - 1}, .properties = {{4, 0}, {4, 0}, {4, 0}}, 3};
    element faces = {{face, face + sizeof face - 1}, .properties = {{4, 1}}, 1};

    /* The keyword is optional, and the counts may share its line. */
    body data = {.rest = span_of(file), .text = true};
    carom_span line = take_filled_line(&data.rest);
    carom_span word = carom_span_word(&line);
    if (!carom_span_count(word, &vertices.count)) word = carom_span_word(&line);
    if (span_length(word) == 0 || *word.at == '#') {
        line = take_filled_line(&data.rest);
        word = carom_span_word(&line);
    }
    if (!carom_span_count(word, &vertices.count) || !carom_span_count(carom_span_word(&line), &faces.count)) {
        return carom_fail_on_line(file, line.at, error, "not an OFF model: the counts are missing");
    }
    return check_element(file, &data, &vertices, error) && check_element(file, &data, &faces, error);
}
