/* The history of a run: snapshots now and then, called keyframes, and a log of the host's inputs. From these it brings
 * the scene back to any step, to the bit. See docs/timeline.md. */
#ifndef CAROM_HISTORY_H
#define CAROM_HISTORY_H

#include <carom/thing.h>

CAROM_BEGIN_DECLS

#define CAROM_DEFAULT_HISTORY_BUDGET ((size_t)256 << 20)

typedef struct carom_history carom_history;

typedef struct carom_history_desc {
    size_t budget; /* bytes; zero: CAROM_DEFAULT_HISTORY_BUDGET */

    /* An input is any change that the host makes between steps, as a record of this many bytes. */
    size_t input_size;
    bool (*apply)(carom_scene *scene, const void *input, void *user, carom_error *error); /* makes it again */
    void (*release)(const void *input, void *user); /* as a record leaves the log; may be NULL */

    bool (*step)(carom_scene *scene, void *user, carom_error *error); /* NULL: carom_scene_step() */
    void *user;
} carom_history_desc;

/* Starts at the scene's present state. From then on, step the scene through the history, and log every other change to
 * it. `desc` may be NULL. Returns NULL on failure. */
carom_history *carom_history_create(carom_scene *scene, const carom_history_desc *desc, carom_error *error);
void carom_history_destroy(carom_history *history); /* leaves the scene as it is; NULL is ignored */

/* Steps are counted as the world counts them. The state at a step includes the inputs that were logged there. */
typedef struct carom_history_span {
    uint64_t start, present, end;
    uint64_t earliest; /* later than `start` once the log has outgrown its share: the steps between are lost */
} carom_history_span;

carom_history_span carom_history_get_span(const carom_history *history);
size_t carom_history_size(const carom_history *history); /* bytes, shapes and models aside */

/* Takes the next recorded step with its inputs, or at the end a new one. Lost steps are passed over.
 *
 * A replay is checked against the state hashes of the keyframes and of the end. If it has gone another way, as it will
 * after a change that was not logged, the call fails and the history starts afresh from there. */
bool carom_history_step(carom_history *history, carom_error *error);

/* Goes towards a step, or the nearest that there is. With `seconds` above zero it returns after about that long, and is
 * to be called again until it has arrived. Things made after that step are gone until they are replayed. */
bool carom_history_seek(carom_history *history, uint64_t step, double seconds, carom_error *error);

/* Forgets all that follows the present. Drop the handles made there: new things may be given the same ones. */
void carom_history_cut(carom_history *history);

/* Copies an input that the host applies before the next step, and cuts the future off. On failure, the input is not
 * released. */
bool carom_history_log(carom_history *history, const void *input, carom_error *error);

/* Forgets the past too, after a change that cannot be replayed, such as the reloading of a script. */
bool carom_history_restart(carom_history *history, carom_error *error);

/* The breaks or the explosions of one step. */
typedef struct carom_history_mark {
    uint64_t step;         /* the first that shows them */
    carom_event_type type; /* CAROM_EVENT_JOINT_BREAK, CAROM_EVENT_STICK_BREAK or CAROM_EVENT_EXPLOSION */
    uint32_t count;
} carom_history_mark;

/* In order, those of the recorded future too. Valid until the history next changes. */
const carom_history_mark *carom_history_marks(const carom_history *history, size_t *count);

CAROM_END_DECLS
#endif
