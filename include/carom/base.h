/* What every part of carom shares: maths types, errors and memory.
 *
 * Units are metres, kilograms, seconds and radians. Y is up and the axes are right-handed. Vectors and quaternions
 * are cglm's (`vec3s`, and `versors` in the order x, y, z, w); include <cglm/struct.h> for functions on them.
 *
 * The same rules hold in every header:
 * - A `_desc` or `_options` is read only during the call. A field left at zero takes its default, unless the type has
 *   a `carom_default_` function: then start from that.
 * - A pointer from `_create` is the caller's to `_destroy`, or to `_release` if it is counted. A handle is a plain
 *   value, and its thing belongs to the world or scene until `_remove`.
 * - Handles come with `_equal`, `_exists`, `_count`, and `_next` or `_at` to walk them.
 * - The `_name` of a value that is not in its enum is empty.
 *
 * What is promised from one version to the next is source compatibility. Structs may gain fields and enums values, so
 * zero a description or start from its default, set its fields by name, and compile against the headers of the library
 * that you link. The bits of a result are the same only within one version. */
#ifndef CAROM_BASE_H
#define CAROM_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cglm/types-struct.h>

#ifdef __cplusplus
#define CAROM_BEGIN_DECLS extern "C" {
#define CAROM_END_DECLS }
#else
#define CAROM_BEGIN_DECLS
#define CAROM_END_DECLS
#endif

CAROM_BEGIN_DECLS

#define CAROM_VERSION "0.1.0"

/* A place and an orientation. Wherever carom reads a pose, an all-zero rotation means unrotated. */
typedef struct carom_pose {
    vec3s position;
    versors rotation;
} carom_pose;

/* An axis-aligned box. */
typedef struct carom_aabb {
    vec3s min, max;
} carom_aabb;

typedef enum carom_status {
    CAROM_OK,
    CAROM_ERROR_INVALID,    /* an argument or the contents of a file make no sense */
    CAROM_ERROR_STALE,      /* a handle names something that was removed, or never existed */
    CAROM_ERROR_MEMORY,     /* the allocator refused */
    CAROM_ERROR_NOT_FINITE, /* a step would have produced an infinity or a NaN */
    CAROM_ERROR_SYSTEM,     /* a file, a thread, the CPU or the display is not available */
    CAROM_ERROR_CANCELLED,  /* a progress callback asked for the work to stop */
} carom_status;

/* A function that can fail takes one of these last, which may be NULL, and fills it only on failure. It then returns
 * false, NULL or the zero handle and, unless its comment says otherwise, has changed nothing. */
typedef struct carom_error {
    carom_status status;
    char message[1024]; /* UTF-8: the place and the cause */
} carom_error;

/* Where memory comes from. All zero, or a NULL pointer to one, means the C library's heap. A world calls its
 * allocator only on the thread that called the world. */
typedef struct carom_allocator {
    void *(*allocate)(void *user, size_t size, size_t alignment); /* NULL when out of memory */
    void (*release)(void *user, void *block, size_t size);
    void *user;
} carom_allocator;

CAROM_END_DECLS
#endif
