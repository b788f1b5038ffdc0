/* Copies of a world's whole state, in memory. Shapes are shared, not copied, and each keeps the allocator that it was
 * made with. So that allocator must outlive every snapshot, and every world restored from one, that has the shape. The
 * shapes that a world makes for its characters and standard vehicles use the world's. */
#ifndef CAROM_SNAPSHOT_H
#define CAROM_SNAPSHOT_H

#include <carom/world.h>

CAROM_BEGIN_DECLS

typedef struct carom_snapshot carom_snapshot;

/* Uses the world's allocator, and may outlive the world. Returns NULL on failure. */
carom_snapshot *carom_snapshot_take(const carom_world *world, carom_error *error);
void carom_snapshot_destroy(carom_snapshot *snapshot);      /* NULL is ignored */
size_t carom_snapshot_size(const carom_snapshot *snapshot); /* bytes */

/* Makes any world, whatever its threads and SIMD level, go on exactly as the snapshot's world would have. Handles
 * that were valid when it was taken are valid again. Drop those made since: they may come to name something new. */
bool carom_snapshot_restore(const carom_snapshot *snapshot, carom_world *world, carom_error *error);

CAROM_END_DECLS
#endif
