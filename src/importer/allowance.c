/* The importer's time and memory grow with the work that it is known to have, so a small file that sends Assimp into a
 * loop is soon stopped, and a large one is not. Each rate is ten times or more what sound files were measured to take.
 */
#include <math.h>

#include "importer/builder.h"
#include "system/child.h"

#define GIB 1073741824.0

typedef struct cost {
    double seconds, bytes;
} cost;

static const cost least = {5, GIB}, most = {600, 12 * GIB};
static const cost rates[] = {
    [CAROM_WORK_BYTES] = {5e-6, 256}, /* a file may be compressed */
    [CAROM_WORK_MESHES] = {1e-4, 2048},
    [CAROM_WORK_TRIANGLES] = {2e-5, 512},
    [CAROM_WORK_PIXELS] = {5e-7, 24},
};

void carom_allow_for(carom_model_builder *builder, carom_work work, size_t amount) {
    builder->work[work] += amount;
    cost allowed = {builder->options.seconds > 0 ? builder->options.seconds : least.seconds, least.bytes};
    const double most_seconds = fmax(most.seconds, fmin(allowed.seconds, 1e6));
    for (size_t i = 0; i < CAROM_WORK_COUNT; i++) {
        allowed.seconds += rates[i].seconds * (double)builder->work[i];
        allowed.bytes += rates[i].bytes * (double)builder->work[i];
    }
    builder->allowed_bytes = (size_t)fmin(allowed.bytes, fmin(most.bytes, (double)(SIZE_MAX / 2)));
    carom_child_allow(fmin(allowed.seconds, most_seconds), builder->allowed_bytes);
}
