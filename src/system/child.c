#define _GNU_SOURCE /* for memfd_create */
#include "system/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    CHANNEL = 3, /* the child's descriptor for both directions; libraries may print what they like to the others */
    NOT_STARTED = 127,
    LONGEST_SILENCE_MS = 20 * 60 * 1000, /* for a child that is stuck, and so uses no processor time */
    MS_BETWEEN_QUESTIONS = 50,
};

/* ---- Starting ---- */

/* Moves a descriptor clear of those that the child is given. Passes -1 through. */
static int lift(int descriptor) {
    if (descriptor < 0 || descriptor > CHANNEL) return descriptor;
    const int lifted = fcntl(descriptor, F_DUPFD_CLOEXEC, CHANNEL + 1);
    close(descriptor);
    return lifted;
}

/* A descriptor, or -1 with errno set. */
static int load_program(const carom_child_job *job) {
    /* The limit on the size of files covers those in memory too, and is enforced by a deadly signal. */
    struct rlimit largest;
    errno = EFBIG;
    if (getrlimit(RLIMIT_FSIZE, &largest) == 0 && largest.rlim_cur < job->program.size) return -1;

    const int file = lift(memfd_create(job->name, MFD_CLOEXEC));
    if (file < 0 || write(file, job->program.bytes, job->program.size) == (ssize_t)job->program.size) return file;
    close(file);
    errno = ENOMEM;
    return -1;
}

/* Between fork and exec, only what is safe in a signal handler may be called. Valgrind cannot run a program by its
 * descriptor, and a bare chroot cannot run it by its path in /proc, so both are tried. */
static _Noreturn void become(const char *name, int program, const char *program_path, int channel) {
    const int nowhere = open("/dev/null", O_RDWR);
    for (int standard = 0; standard < CHANNEL; standard++) {
        dup2(nowhere, standard);
    }
    char *const arguments[] = {(char *)name, NULL};
    if (dup2(channel, CHANNEL) == CHANNEL) {
        execve(program_path, arguments, environ);
        fexecve(program, arguments, environ);
    }
    _exit(NOT_STARTED);
}

/* With signals blocked, so that none of the host's handlers runs in the copy. */
static pid_t fork_into(const char *name, int program, int channel) {
    char path[32];
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", program);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t child = fork();
    if (child == 0) become(name, program, path, channel);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return child;
}

/* The channel is a socket, since writing to a pipe whose reader has died raises a signal. -1 with errno set. */
static pid_t start(const carom_child_job *job, int *channel) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return -1;
    *channel = ends[0];
    const int far_end = lift(ends[1]), program = far_end < 0 ? -1 : load_program(job);
    const pid_t child = program < 0 ? -1 : fork_into(job->name, program, far_end);
    const int cause = errno;
    if (program >= 0) close(program);
    if (far_end >= 0) close(far_end);
    if (child < 0) close(*channel);
    errno = cause;
    return child;
}

/* ---- Talking ---- */

/* CAROM_CHILD_REPLIED if there is reason to try the channel. */
static carom_child_end await(int channel, short events, const carom_child_job *job) {
    struct pollfd wanted = {.fd = channel, .events = events};
    for (int waited = 0; waited < LONGEST_SILENCE_MS; waited += MS_BETWEEN_QUESTIONS) {
        if (job->progress && !job->progress(0, job->user)) return CAROM_CHILD_CANCELLED;
        if (poll(&wanted, 1, MS_BETWEEN_QUESTIONS) != 0) return CAROM_CHILD_REPLIED;
    }
    return CAROM_CHILD_OUT_OF_TIME;
}

static bool may_try_again(void) {
    return errno == EINTR || errno == EAGAIN;
}

/* A child that has stopped listening is no failure here: how it ended says more. */
static carom_child_end send_request(int channel, const carom_child_job *job) {
    for (size_t i = 0; i < job->request_count; i++) {
        const char *next = job->request[i].bytes, *end = next + job->request[i].size;
        while (next < end) {
            const carom_child_end state = await(channel, POLLOUT, job);
            if (state != CAROM_CHILD_REPLIED) return state;
            const ssize_t sent = send(channel, next, (size_t)(end - next), MSG_NOSIGNAL | MSG_DONTWAIT);
            if (sent < 0 && !may_try_again()) return CAROM_CHILD_REPLIED;
            if (sent > 0) next += sent;
        }
    }
    return CAROM_CHILD_REPLIED;
}

static bool resize_reply(carom_child_result *result, size_t capacity) {
    char *resized = realloc(result->reply, capacity);
    if (resized) result->reply = resized;
    return resized != NULL;
}

static carom_child_end receive_reply(int channel, const carom_child_job *job, carom_child_result *result) {
    for (size_t capacity = 0;;) {
        const carom_child_end state = await(channel, POLLIN, job);
        if (state != CAROM_CHILD_REPLIED) return state;
        if (result->size == capacity) {
            capacity += capacity / 2 + (64 << 10);
            if (result->size > job->longest_reply || !resize_reply(result, capacity)) return CAROM_CHILD_REPLY_TOO_LONG;
        }
        const ssize_t received = recv(channel, result->reply + result->size, capacity - result->size, MSG_DONTWAIT);
        if (received > 0) {
            result->size += (size_t)received;
        } else if (received == 0 || !may_try_again()) {
            resize_reply(result, result->size + 1);
            return CAROM_CHILD_REPLIED;
        }
    }
}

/* ---- Ending ---- */

static void bury(pid_t child, carom_child_result *result) {
    if (result->end != CAROM_CHILD_REPLIED) kill(child, SIGKILL);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (result->end != CAROM_CHILD_REPLIED || status == 0) return;
    if (WIFEXITED(status) && WEXITSTATUS(status) == NOT_STARTED) { /* which is also how the dynamic linker gives up */
        result->end = CAROM_CHILD_NOT_STARTED;
        result->cause = ELIBACC;
        return;
    }
    result->cause = WIFSIGNALED(status) ? WTERMSIG(status) : SIGABRT;
    result->end = result->cause == SIGPROF ? CAROM_CHILD_OUT_OF_TIME : CAROM_CHILD_CRASHED;
}

carom_child_result carom_child_run(const carom_child_job *job) {
    int channel;
    const pid_t child = start(job, &channel);
    if (child < 0) return (carom_child_result){.end = CAROM_CHILD_NOT_STARTED, .cause = errno};

    carom_child_result result = {.end = send_request(channel, job)};
    if (result.end == CAROM_CHILD_REPLIED) result.end = receive_reply(channel, job, &result);
    close(channel);
    bury(child, &result);
    return result;
}

/* ---- In the child ---- */

static rlim_t first_address_space, most_address_space;

/* Libraries take some before any work is done, and a sanitizer takes terabytes. Zero if it is not known. */
static rlim_t address_space_in_use(void) {
    char pages[32] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (file && !fgets(pages, sizeof pages, file)) pages[0] = '\0';
    if (file) (void)fclose(file);
    return strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

bool carom_child_begin(FILE **request, FILE **reply) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    (void)signal(SIGPROF, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);

    struct rlimit inherited = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &inherited);
    most_address_space = inherited.rlim_cur;
    first_address_space = address_space_in_use();
    *request = fdopen(CHANNEL, "r");
    *reply = fdopen(dup(CHANNEL), "w");
    return *request && *reply;
}

void carom_child_allow(double seconds, size_t bytes) {
    const rlim_t wanted = first_address_space + bytes,
                 granted = wanted < most_address_space ? wanted : most_address_space;
    setrlimit(RLIMIT_AS, &(struct rlimit){granted, most_address_space});

    const double left = seconds - (double)clock() / CLOCKS_PER_SEC;
    const long long microseconds = left > 1e-6 ? (long long)(left * 1e6) : 1; /* zero would stop the timer */
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {microseconds / 1000000, microseconds % 1000000}}, NULL);
}
