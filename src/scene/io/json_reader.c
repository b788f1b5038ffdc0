#include "scene/io/json_reader.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "model/io/number.h"
#include "scene/io/json_parser.h"
#include "scene/io/spelling.h"
#include "scene/io/text.h"

/* Text that is cut short when it is full. */
typedef struct phrase {
    char text[512];
} phrase;

__attribute__((format(printf, 2, 3))) static void extend(phrase *words, const char *format, ...) {
    const size_t used = strlen(words->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(words->text + used, sizeof words->text - used, format, arguments);
    va_end(arguments);
}

static bool parse(const char *text, size_t size, const char *path, carom_node *root, carom_error *error) {
    if (size == 0) return carom_fail(error, CAROM_ERROR_INVALID, "%s: the file is empty", path);
    *root = (carom_node){.value = carom_parse_json(text, size, path, error), .file = path, .error = error};
    return root->value != NULL;
}

bool carom_node_load(const char *path, carom_node *root, carom_error *error) {
    size_t size;
    char *text = carom_text_load(path, &size, error);
    const bool parsed = text && parse(text, size, path, root, error);
    free(text);
    return parsed;
}

bool carom_node_parse(const char *text, const char *path, carom_node *root, carom_error *error) {
    return parse(text, strlen(text), path, root, error);
}

carom_node carom_node_member(const carom_node *object, const char *key) {
    return (carom_node){json_object_get(object->value, key), object, key, 0, object->file, object->error};
}

carom_node carom_node_element(const carom_node *array, size_t index) {
    return (carom_node){json_array_get(array->value, index), array, NULL, index, array->file, array->error};
}

static void spell_path(const carom_node *node, phrase *path) {
    if (!node->parent) return;
    spell_path(node->parent, path);
    if (node->key) {
        extend(path, "%s%s", node->parent->parent ? "." : "", node->key);
    } else {
        extend(path, "[%zu]", node->index);
    }
}

static phrase place_of(const carom_node *node) {
    if (!node->parent) return (phrase){"the file"};
    phrase path = {""};
    spell_path(node, &path);
    return path;
}

void carom_node_set_error(const carom_node *node, const char *format, ...) {
    phrase predicate;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(predicate.text, sizeof predicate.text, format, arguments);
    va_end(arguments);
    carom_set_error(node->error, CAROM_ERROR_INVALID, "%s: %s %s", node->file, place_of(node).text, predicate.text);
}

bool carom_node_blame(const carom_node *node) {
    if (!node->error) return false;
    const carom_error cause = *node->error;
    const phrase place = place_of(node);
    const size_t length = strlen(place.text);
    const bool repeats =
        strncmp(cause.message, place.text, length) == 0 && strncmp(cause.message + length, ": ", 2) == 0;
    return carom_fail(node->error, cause.status, "%s: %s: %s", node->file, place.text,
                      cause.message + (repeats ? length + 2 : 0));
}

bool carom_node_fail_memory(const carom_node *node) {
    carom_fail_memory(node->error, "reading it");
    return carom_node_blame(node);
}

static phrase describe(const json_t *value) {
    if (!value) return (phrase){"missing"};
    phrase words = {""};
    if (json_is_string(value)) {
        extend(&words, "\"%.100s\"", json_string_value(value));
    } else if (json_is_number(value)) {
        extend(&words, "%s", carom_format_rounded(json_number_value(value), 12).text);
    } else if (json_is_array(value)) {
        extend(&words, "a list of %zu", json_array_size(value));
    } else if (json_is_boolean(value)) {
        extend(&words, "%s", json_is_true(value) ? "true" : "false");
    } else {
        extend(&words, "%s", json_is_object(value) ? "an object" : "null");
    }
    return words;
}

bool carom_node_fail_expecting(const carom_node *node, const char *expected) {
    return carom_node_fail(node, "is %s; it must be %s", describe(node->value).text, expected);
}

bool carom_node_fail_unknown(const carom_node *node, const char *problem, const char *word, const char *const *words) {
    carom_guess guess = {.word = word};
    phrase list = {""};
    for (size_t i = 0; words[i]; i++) {
        carom_guess_consider(&guess, words[i]);
        const char *separator = words[i + 1] ? ", " : " or ";
        extend(&list, "%s\"%s\"", i == 0 ? "" : separator, words[i]);
    }
    if (guess.nearest) return carom_node_fail(node, "%s; did you mean \"%s\"?", problem, guess.nearest);
    return carom_node_fail(node, "%s; it must be %s", problem, list.text);
}

bool carom_node_choose(const carom_node *node, const char *const *choices, int *index) {
    const char *text = json_is_string(node->value) ? json_string_value(node->value) : "";
    for (int i = 0; choices[i]; i++) {
        if (strcasecmp(text, choices[i]) != 0) continue;
        *index = i;
        return true;
    }
    phrase problem = {""};
    extend(&problem, "is %s", describe(node->value).text);
    return carom_node_fail_unknown(node, problem.text, text, choices);
}

bool carom_node_check_keys(const carom_node *object, const char *const *keys) {
    if (!json_is_object(object->value)) return carom_node_fail_expecting(object, "an object, in { }");
    for (void *entry = json_object_iter(object->value); entry; entry = json_object_iter_next(object->value, entry)) {
        const carom_node member = carom_node_member(object, json_object_iter_key(entry));
        const char *const *key = keys;
        while (*key && strcmp(*key, member.key) != 0) {
            key++;
        }
        if (!*key) return carom_node_fail_unknown(&member, "is not a known key", member.key, keys);
    }
    return true;
}
