/* What the program's commands share: their options, messages, signals and assets. */
#ifndef CAROM_APP_APP_H
#define CAROM_APP_APP_H

#include <carom/scene.h>

#include "base/count.h"

enum { CAROM_EXIT_SUCCESS = 0, CAROM_EXIT_FAILURE = 1, CAROM_EXIT_USAGE = 2 };

/* ---- Commands: each is one of these, and one row of the table in main.c ---- */

typedef struct carom_command carom_command;
typedef struct carom_option carom_option;
typedef void carom_surveyor(const carom_command *command, const carom_option *options, size_t count, void *user);

struct carom_command {
    const char *name;    /* "run"; NULL for the window, which is what opens when no command is named */
    const char *usage;   /* what follows the name: "SCENE --steps N [OPTIONS]" */
    const char *summary; /* one sentence */
    /* Gets the arguments that follow the name, and returns the exit status. It parses them before it does anything. */
    int (*main)(const carom_command *command, int count, char **arguments);
    carom_surveyor *surveyor; /* set, with `user`, only by carom_survey_options() */
    void *user;
};

extern const carom_command carom_run_command;
extern const carom_command carom_bench_command;
extern const carom_command carom_inspect_command;
extern const carom_command carom_collider_command;
extern const carom_command carom_render_command;
extern const carom_command carom_window_command;

/* ---- Options ---- */

/* Stores the meaning of `text` in `target` and returns NULL, or returns what it must be: "a number above 0". */
typedef const char *carom_option_reader(const char *text, void *target);

carom_option_reader carom_read_flag;     /* bool; the option takes no value */
carom_option_reader carom_read_text;     /* const char *, not empty */
carom_option_reader carom_read_count;    /* uint32_t, 0 or more */
carom_option_reader carom_read_positive; /* float, finite and above 0 */
carom_option_reader carom_read_threads;  /* uint32_t, 1 to CAROM_MAX_THREADS */
carom_option_reader carom_read_simd;     /* carom_simd */

struct carom_option {
    const char *name;  /* "--steps"; NULL for an operand, such as the file to open */
    const char *value; /* what the help calls its value: "N"; NULL for a flag */
    const char *help;
    carom_option_reader *read;
    void *target; /* keeps its value if the option is not given */
    bool required;
    const char *alias; /* "-o"; may be NULL */
    bool repeats;      /* an operand that takes all the rest, each through `read` */
};

bool carom_option_is_called(const carom_option *option, const char *name);

/* `--scale` and `--up`, the same for every command that reads models. */
carom_option carom_scale_option(carom_model_options *loading);
carom_option carom_up_option(carom_model_options *loading);

/* Reads `--name VALUE`, `--name=VALUE` and operands, in any order; all that follows `--` is an operand. Returns true
 * if the command should go on. Otherwise it has printed the help or a usage error, and `status` is the exit status. */
bool carom_parse_options(const carom_command *command, const carom_option *options, size_t option_count, int count,
                         char **arguments, int *status);

/* Shows `surveyor` the table of a command's options, without running the command. */
void carom_survey_options(const carom_command *command, carom_surveyor *surveyor, void *user);

/* Both are made from those tables. The last of `commands` is the one with no name. */
void carom_print_manual(const carom_command *const *commands, size_t count);
void carom_print_completions(const carom_command *const *commands, int count, char **words);

/* ---- Messages, all on standard error ---- */

/* "carom: MESSAGE" and a pointer to the command's help. Returns CAROM_EXIT_USAGE. */
int carom_print_usage_error(const carom_command *command, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* "carom: MESSAGE". Returns CAROM_EXIT_FAILURE. */
int carom_print_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* "carom: warning: MESSAGE". It fits carom_scene_desc's `warn`, and ignores `user`. */
void carom_print_warning(const char *message, void *user);
void carom_print_note(const char *message, void *user); /* the bare message, for its `print` */

/* If the last step overloaded the solver, says on which bodies and which setting to raise, and returns true. */
bool carom_describe_overload(const carom_scene *scene, char *message, size_t capacity);

/* ---- Progress, which shows only on a terminal and only once the work has lasted a moment ---- */

void carom_progress_begin(const char *label);
void carom_progress_show(double share); /* from 0 to 1; cheap enough to call at every step */
void carom_progress_wipe(void);         /* at the end; messages do it for themselves */

/* ---- Signals ---- */

/* After this, SIGINT, SIGTERM or SIGHUP only asks the command to end in good order. A second one ends it at once. */
void carom_catch_interruptions(void);
bool carom_interrupted(void);

/* ---- Assets ---- */

enum { CAROM_PATH_CAPACITY = 4096 };

/* The path of a file under assets/, such as "demo.json", whether the program is installed or in a build folder. */
bool carom_find_asset(const char *name, char path[CAROM_PATH_CAPACITY], carom_error *error);

#endif
