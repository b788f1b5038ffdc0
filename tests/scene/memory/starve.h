/* Watches the heap, and refuses a chosen request. The linker sends carom's calls of malloc() and its kin here, and
 * Jansson's are sent here too. What the C library and Qhull allocate for themselves is not seen. For one thread. */
#ifndef CAROM_TESTS_SCENE_MEMORY_STARVE_H
#define CAROM_TESTS_SCENE_MEMORY_STARVE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct heap_watch {
    size_t refused_request; /* counted from 1; zero: none */
    size_t requests;
    size_t blocks, bytes; /* held now */
} heap_watch;

extern heap_watch heap;

/* Forgets all that is held. */
void watch_heap(size_t refused_request);

#endif
