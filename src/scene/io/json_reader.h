/* Reads JSON, and remembers the way to each value so that a mistake is reported with its place. */
#ifndef CAROM_SCENE_IO_JSON_READER_H
#define CAROM_SCENE_IO_JSON_READER_H

#include <jansson.h>

#include <carom/base.h>

/* A value and its place. It points at its parent, which must outlive it. */
typedef struct carom_node carom_node;
struct carom_node {
    json_t *value; /* NULL if the file leaves it out */
    const carom_node *parent;
    const char *key; /* in its parent, or NULL for the element at `index` */
    size_t index;
    const char *file;
    carom_error *error;
};

/* Parses a file into the root node, whose value the caller frees with json_decref(). All numbers become reals.
 * Comments and trailing commas are allowed. The second takes text, and uses `path` only to name it. */
bool carom_node_load(const char *path, carom_node *root, carom_error *error);
bool carom_node_parse(const char *text, const char *path, carom_node *root, carom_error *error);

carom_node carom_node_member(const carom_node *object, const char *key);
carom_node carom_node_element(const carom_node *array, size_t index);

/* Fills the error with "FILE: PLACE", a space and the rest, which is a predicate: "is -1; it must be above 0". */
void carom_node_set_error(const carom_node *node, const char *format, ...) __attribute__((format(printf, 2, 3)));
#define carom_node_fail(...) (carom_node_set_error(__VA_ARGS__), false)

/* The following are always false too. */

/* "... is true; it must be EXPECTED" */
bool carom_node_fail_expecting(const carom_node *node, const char *expected);

/* "... PROBLEM; did you mean NEAREST?", or failing that a list of all the `words`, which end with NULL. */
bool carom_node_fail_unknown(const carom_node *node, const char *problem, const char *word, const char *const *words);

/* Puts the node's place before the error that a library call has just left in `node->error`. */
bool carom_node_blame(const carom_node *node);
bool carom_node_fail_memory(const carom_node *node);

/* Reads the index of the node's text among `choices`, which end with NULL, in any letter case. */
bool carom_node_choose(const carom_node *node, const char *const *choices, int *index);

/* Refuses anything but an object whose keys are all among `keys`, which end with NULL. */
bool carom_node_check_keys(const carom_node *object, const char *const *keys);

#endif
