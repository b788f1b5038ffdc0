/* The parts of a decomposition while it is being searched for, and the means to weigh a change to one or two of them
 * against the rest. Errors are in length times area. */
#ifndef CAROM_MODEL_COLLIDER_LAYOUT_H
#define CAROM_MODEL_COLLIDER_LAYOUT_H

#include "model/collider/cutter.h"
#include "model/collider/fitter.h"

#define CAROM_LEAST_ERROR 1e-4f /* a smaller mean error is not worth fitting */
#define CAROM_EXACT_ERROR 2e-5f /* a hull with no more mean overshoot than this fits exactly */
#define CAROM_WORST_GAP 2.0f    /* what a sample counts for when no part is left to cover it */

/* A hull, and what is known of it. */
typedef struct carom_draft_part {
    carom_polytope hull;
    float overshoot;
    bool exact; /* it is its shard, so it is never moved */
} carom_draft_part;

typedef struct carom_layout_part {
    carom_draft_part draft;
    carom_shard shard;
    uint32_t id;     /* never reused */
    float gap;       /* of the samples that it owns */
    bool convex;     /* a whole piece of the model that is convex as it stands, and so is never cut */
    bool uncuttable; /* no plane divides its shard */
} carom_layout_part;

/* A point on or in the model. */
typedef struct carom_layout_sample {
    vec3s point;
    uint32_t owner; /* the id of the nearest part */
} carom_layout_sample;

typedef struct carom_layout {
    carom_heap *heap;
    carom_decompose_options options; /* with no zeros left for defaults */
    float tolerance;                 /* as an error */
    carom_solid *solid;
    carom_cutter cutter;
    carom_fitter fitter;
    CAROM_ARRAY(carom_layout_sample) samples;
    CAROM_ARRAY(carom_layout_part *) parts;
    uint32_t next_id;
    float share_done;
    bool cancelled;
} carom_layout;

/* What is to be replaced: one part, or two. */
typedef struct carom_selection {
    carom_layout_part *parts[2];
    size_t count;
} carom_selection;

/* Functions that return a bool are false when out of memory or cancelled, unless they say otherwise. */

bool carom_layout_begin(carom_layout *layout, carom_heap *heap, carom_solid *solid,
                        const carom_decompose_options *options);
void carom_layout_free(carom_layout *layout);
bool carom_layout_report(carom_layout *layout, float share_done);

/* Wraps a shard in its hull. */
bool carom_layout_draft(carom_layout *layout, const carom_shard *shard, carom_draft_part *draft);

/* Finds a new hull's overshoot and whether it is exact. */
void carom_layout_assess(carom_layout *layout, carom_draft_part *draft);

/* Takes out the selection and puts in the drafts, which take over their shards. */
bool carom_layout_replace(carom_layout *layout, carom_selection old, const carom_draft_part *drafts,
                          carom_shard *shards, size_t count);

/* Gives each sample whose owner is gone, or else `all` of them, to the nearest part. */
void carom_layout_adopt(carom_layout *layout, bool all);
float carom_layout_error(const carom_layout *layout);

/* Makes the fitter's targets the samples that only the selection covers. Returns the selection's error. */
float carom_layout_focus(carom_layout *layout, carom_selection selection);

/* The error that up to two drafts would have in place of the selection in focus. */
float carom_layout_weigh(carom_layout *layout, const carom_draft_part *drafts, size_t count);

/* The same, once they are briefly fitted. */
float carom_layout_fit(carom_layout *layout, carom_draft_part *drafts, size_t count);

/* Whether two parts are near enough to be worth joining. */
bool carom_layout_are_neighbours(const carom_layout_part *a, const carom_layout_part *b);

/* ---- The stages of the search ---- */

/* Starts from the connected pieces, and cuts them into more parts than are wanted. */
bool carom_layout_shatter(carom_layout *layout);

/* Joins or drops parts, the cheapest first, down to the budget and then for as long as the tolerance is met. */
bool carom_layout_reduce(carom_layout *layout, float final_share);

/* Cuts neighbours afresh, and moves parts to where they remove more error. */
bool carom_layout_rearrange(carom_layout *layout, float final_share);

/* Fits all the parts together. */
bool carom_layout_polish(carom_layout *layout, float final_share);

/* Makes faces that nearly lie in a broad plane of the model lie exactly in it. */
void carom_layout_flatten(carom_layout *layout);

/* Grows the parts until they hold every triangle. */
bool carom_layout_enclose(carom_layout *layout);

#endif
