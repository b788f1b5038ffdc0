/* A child process for work that may crash, hang or eat memory. This guards against accidents: the child has all the
 * rights of its parent.
 *
 * It runs a program of its own, because a forked copy of a threaded host may inherit locks that nobody will release.
 * The program is run from memory, so there is no file to install or to find. */
#ifndef CAROM_SYSTEM_CHILD_H
#define CAROM_SYSTEM_CHILD_H

#include <stdio.h>

#include <carom/base.h>

/* Makes the bytes of a file part of this object file, from `name` up to `name##_end`. */
#define CAROM_EMBED(name, path)                                                                                        \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n" #name "_end:\n.popsection\n");                  \
    extern const char name[] __attribute__((visibility("hidden"))), name##_end[] __attribute__((visibility("hidden")))

typedef struct carom_blob {
    const void *bytes;
    size_t size;
} carom_blob;

typedef struct carom_child_job {
    const char *name;
    carom_blob program;        /* an executable file */
    const carom_blob *request; /* sent end to end; the child reads all of it before it replies */
    size_t request_count;
    size_t longest_reply;                      /* bytes */
    bool (*progress)(float share, void *user); /* asked whether to go on waiting; may be NULL */
    void *user;
} carom_child_job;

typedef enum carom_child_end {
    CAROM_CHILD_REPLIED, /* it ended by itself, or the host took the news of how it ended */
    CAROM_CHILD_NOT_STARTED,
    CAROM_CHILD_CRASHED,
    CAROM_CHILD_OUT_OF_TIME,
    CAROM_CHILD_CANCELLED,
    CAROM_CHILD_REPLY_TOO_LONG, /* for `longest_reply`, or for the parent's memory */
} carom_child_end;

typedef struct carom_child_result {
    carom_child_end end;
    int cause;   /* the errno of one that was not started, or the signal that ended one that crashed */
    char *reply; /* all that it wrote, which may be nothing or be cut short; free() it */
    size_t size;
} carom_child_result;

/* Waits for the child to end. Any thread may call this, and several at once. */
carom_child_result carom_child_run(const carom_child_job *job);

/* ---- In the child ---- */

/* From now on it has only the time and memory that it is allowed. False if it was not started as a child. */
bool carom_child_begin(FILE **request, FILE **reply);

/* Sets the whole allowance since the beginning. Out of processor time it is ended; out of memory, allocations fail. */
void carom_child_allow(double seconds, size_t bytes);

#endif
