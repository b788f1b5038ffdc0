#include "scene/io/json_parser.h"

#include <string.h>

#include "scene/io/json_scanner.h"
#include "scene/limits.h"

typedef struct parser {
    carom_scanner in;
    bool only_counts; /* it makes no tree, and every value is null */
    int depth, containers, values;
    carom_heap heap;
    carom_bytes texts; /* a stack: the keys on the way to the present value, and then that value if it is text */
} parser;

/* Every function that gives a value gives NULL on failure. */
static json_t *parse_value(parser *work);

static json_t *check_made(const parser *work, json_t *value) {
    if (!value) carom_scanner_fail_memory(&work->in);
    return value;
}

static bool count(const parser *work, int *counter, int limit, const char *things) {
    return ++*counter <= limit ||
           carom_scanner_fail(&work->in, "the file has more than %d %s, which is the limit", limit, things);
}

/* Passes `mark` if it comes next. */
static bool take(parser *work, const char *mark) {
    if (*work->in.at != *mark || strncmp(work->in.at, mark, strlen(mark)) != 0) return false;
    work->in.at += strlen(mark);
    return true;
}

static const char *text_at(const parser *work, size_t offset) {
    return (const char *)work->texts.items + offset;
}

/* ---- Lists and objects ---- */

static bool parse_element(parser *work, json_t *array) {
    json_t *value = parse_value(work);
    if (!value || work->only_counts) return value != NULL;
    return json_array_append_new(array, value) == 0 || carom_scanner_fail_memory(&work->in);
}

static bool parse_key(parser *work, const json_t *object) {
    carom_scanner *in = &work->in, at_key = *in;
    const size_t key = work->texts.count;
    if (*in->at != '"') return carom_scanner_fail_expecting(in, "a key in double quotes, or '}'");
    if (!carom_scan_string(in, &work->heap, &work->texts) || !carom_scan_space(in)) return false;
    if (json_object_get(object, text_at(work, key))) {
        return carom_scanner_fail(&at_key, "not valid JSON: duplicate key \"%.100s\"", text_at(work, key));
    }
    return (take(work, ":") || carom_scanner_fail_expecting(in, "':'")) && carom_scan_space(in);
}

static bool parse_member(parser *work, json_t *object) {
    const size_t key = work->texts.count;
    json_t *value = parse_key(work, object) ? parse_value(work) : NULL;
    work->texts.count = key;
    if (!value || work->only_counts) return value != NULL;
    return json_object_set_new_nocheck(object, text_at(work, key), value) == 0 || carom_scanner_fail_memory(&work->in);
}

typedef struct container_type {
    const char *close, *after_item;
    json_t *(*create)(void);
    bool (*parse_item)(parser *work, json_t *container);
} container_type;

static const container_type array_type = {"]", "',' or ']'", json_array, parse_element};
static const container_type object_type = {"}", "',' or '}'", json_object, parse_member};

static bool parse_items(parser *work, const container_type *type, json_t *container) {
    while (carom_scan_space(&work->in)) {
        if (take(work, type->close)) return true;
        if (!type->parse_item(work, container) || !carom_scan_space(&work->in)) return false;
        if (!take(work, ","))
            return take(work, type->close) || carom_scanner_fail_expecting(&work->in, type->after_item);
    }
    return false;
}

static json_t *parse_container(parser *work, const container_type *type) {
    if (!count(work, &work->depth, CAROM_MOST_JSON_DEPTH, "levels of nesting") ||
        !count(work, &work->containers, CAROM_MOST_JSON_CONTAINERS, "lists and objects")) {
        return NULL;
    }
    json_t *container = work->only_counts ? json_null() : check_made(work, type->create());
    const bool whole = container && parse_items(work, type, container);
    work->depth--;
    if (whole) return container;
    json_decref(container);
    return NULL;
}

/* ---- Values ---- */

static json_t *parse_string(parser *work) {
    const size_t text = work->texts.count;
    if (!carom_scan_string(&work->in, &work->heap, &work->texts)) return NULL;
    work->texts.count = text;
    return work->only_counts ? json_null() : check_made(work, json_string_nocheck(text_at(work, text)));
}

static json_t *parse_number(parser *work) {
    double number;
    if (!carom_scan_number(&work->in, work->only_counts ? NULL : &number)) return NULL;
    return work->only_counts ? json_null() : check_made(work, json_real(number));
}

static json_t *parse_value(parser *work) {
    if (!count(work, &work->values, CAROM_MOST_JSON_VALUES, "values")) return NULL;
    if (take(work, "{")) return parse_container(work, &object_type);
    if (take(work, "[")) return parse_container(work, &array_type);
    if (take(work, "true")) return json_true();
    if (take(work, "false")) return json_false();
    if (take(work, "null")) return json_null();
    return *work->in.at == '"' ? parse_string(work) : parse_number(work);
}

static json_t *parse_all(carom_scanner text, bool only_counts) {
    parser work = {.in = text, .only_counts = only_counts};
    json_t *root = carom_scan_space(&work.in) ? parse_value(&work) : NULL;
    carom_free(&work.heap, &work.texts);
    const bool ends = root && carom_scan_space(&work.in) &&
                      (work.in.at == work.in.end || carom_scanner_fail_expecting(&work.in, "the end of the file"));
    if (ends) return root;
    json_decref(root);
    return NULL;
}

json_t *carom_parse_json(const char *text, size_t size, const char *path, carom_error *error) {
    const carom_scanner whole = {path, text, text, text + size, error};

    /* A tree that is beyond a limit would take gigabytes before that showed, so text that could make one is counted. */
    const bool may_be_too_large = size / 2 > CAROM_MOST_JSON_CONTAINERS;
    return !may_be_too_large || parse_all(whole, true) ? parse_all(whole, false) : NULL;
}
