#define _GNU_SOURCE /* NOLINT: the C library's own switch, for sched_getaffinity and madvise */
#include "system/machine.h"

#include <stdlib.h>

#ifdef _WIN32

#include <malloc.h>
#include <windows.h>

uint32_t carom_usable_cores(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

void *carom_system_allocate(size_t size, size_t alignment) {
    return _aligned_malloc(size, alignment);
}

void carom_system_release(void *block) {
    _aligned_free(block);
}

FILE *carom_sink_open(carom_sink *sink) {
    *sink = (carom_sink){.stream = fopen("NUL", "w")};
    return sink->stream;
}

#else

#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

uint32_t carom_usable_cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (uint32_t)CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

/* A large world spans more small pages than the processor can keep the addresses of, so it asks for huge ones. */
void *carom_system_allocate(size_t size, size_t alignment) {
#ifdef MADV_HUGEPAGE
    enum { HUGE_PAGE = 2 << 20 };
    if (size >= HUGE_PAGE) {
        void *block = NULL;
        if (posix_memalign(&block, HUGE_PAGE, size) != 0) return NULL;
        (void)madvise(block, size, MADV_HUGEPAGE);
        return block;
    }
#endif
    return aligned_alloc(alignment, size);
}

void carom_system_release(void *block) {
    free(block);
}

/* In memory, since a host may have no /dev/null or no descriptor to spare. */
FILE *carom_sink_open(carom_sink *sink) {
    *sink = (carom_sink){0};
    sink->stream = open_memstream(&sink->swallowed, &sink->size);
    return sink->stream;
}

#endif

void carom_sink_close(carom_sink *sink) {
    (void)fclose(sink->stream);
    free(sink->swallowed);
}
