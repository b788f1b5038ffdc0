/* OBJ has no counts and no closing word, so only a cut within a statement shows. Assimp drops a vertex that it cannot
 * read without a word, which bends every later face, so each is checked here. */
#include <inttypes.h>
#include <string.h>

#include "model/check/check.h"

typedef struct reader {
    const carom_file *file;
    carom_error *error;
    uint64_t vertex_count;
    uint64_t highest_vertex; /* a face may come before its vertices */
    const char *highest_place;
} reader;

/* A line, and those that backslashes join to it, up to any comment. */
static carom_span take_statement(carom_span *rest) {
    carom_span statement = carom_span_line(rest);
    while (span_length(statement) > 0 && statement.end[-1] == '\\' && span_length(*rest) > 0) {
        statement.end = carom_span_line(rest).end;
    }
    const char *comment = memchr(statement.at, '#', span_length(statement));
    if (comment) statement.end = comment;
    return statement;
}

static carom_span take_argument(carom_span *statement) {
    carom_span word = carom_span_word(statement);
    while (carom_span_is(word, "\\")) {
        word = carom_span_word(statement);
    }
    if (span_length(word) > 0 && word.end[-1] == '\\') word.end--;
    return word;
}

static bool looks_like_number(carom_span word) {
    bool has_digit = false;
    for (const char *at = word.at; at < word.end; at++) {
        const bool digit = *at >= '0' && *at <= '9';
        if (!digit && !strchr("+-.,eE", *at)) return false;
        has_digit |= digit;
    }
    return has_digit;
}

static bool fail_incomplete(const reader *in, carom_span statement, const char *cause) {
    const bool last = statement.end == span_of(in->file).end;
    return carom_fail_on_line(in->file, statement.end, in->error, "%s%s", last ? "the file is cut short: " : "", cause);
}

static bool check_vertex(reader *in, carom_span statement) {
    for (int axis = 0; axis < 3; axis++) {
        const carom_span word = take_argument(&statement);
        if (span_length(word) == 0) return fail_incomplete(in, statement, "a vertex needs three coordinates");
        if (!looks_like_number(word)) {
            return carom_fail_on_line(in->file, word.at, in->error, "the coordinate \"%.*s\" is not a finite number",
                                      span_quoted_length(word), word.at);
        }
    }
    in->vertex_count++;
    return true;
}

static bool check_corner(reader *in, carom_span corner) {
    const bool relative = *corner.at == '-';
    const char *slash = memchr(corner.at, '/', span_length(corner));
    const carom_span digits = {corner.at + (relative || *corner.at == '+'), slash ? slash : corner.end};
    uint64_t number;
    if (!carom_span_count(digits, &number) || number == 0 || (relative && number > in->vertex_count)) {
        return carom_fail_on_line(in->file, corner.at, in->error, "the corner \"%.*s\" names no vertex",
                                  span_quoted_length(corner), corner.at);
    }
    if (number > in->highest_vertex) {
        in->highest_vertex = number;
        in->highest_place = corner.at;
    }
    return true;
}

/* How many of a vertex, a texture coordinate and a normal the corner gives. */
static int count_parts(carom_span corner) {
    int parts = 1;
    for (const char *at = corner.at; at + 1 < corner.end; at++) {
        parts += at[0] == '/' && at[1] != '/';
    }
    return parts;
}

static bool check_face(reader *in, carom_span statement) {
    const carom_span first = take_argument(&statement);
    carom_span last = first;
    size_t corners = 0;
    for (carom_span corner = first; span_length(corner) > 0; corner = take_argument(&statement)) {
        if (!check_corner(in, corner)) return false;
        last = corner;
        corners++;
    }
    /* Elsewhere a face of two corners is a line, which some exporters write. */
    if (statement.end != span_of(in->file).end) return true;
    if (corners >= 3 && count_parts(last) >= count_parts(first)) return true;
    return fail_incomplete(in, statement, "the last face is incomplete");
}

bool carom_check_obj(const carom_file *file, carom_error *error) {
    reader in = {.file = file, .error = error};
    for (carom_span rest = span_of(file); span_length(rest) > 0;) {
        carom_span statement = take_statement(&rest);
        const carom_span keyword = carom_span_word(&statement);
        if (span_length(keyword) != 1) continue;
        if (*keyword.at == 'v' && !check_vertex(&in, statement)) return false;
        if (*keyword.at == 'f' && !check_face(&in, statement)) return false;
    }
    if (in.vertex_count == 0) return carom_fail_on_line(file, file->bytes, error, "not an OBJ model: it has no vertex");
    if (in.highest_vertex <= in.vertex_count) return true;
    return carom_fail_on_line(file, in.highest_place, error,
                              "the face uses vertex %" PRIu64 ", but there are only %" PRIu64, in.highest_vertex,
                              in.vertex_count);
}
