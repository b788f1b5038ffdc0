#include "physics/contact/writer.h"

#include <string.h>

bool carom_writer_grow(carom_writer *writer, uint32_t cells) {
    carom_cells *all = &writer->step->next.cells;
    const uint32_t written = writer->next - writer->first;
    const size_t size = CAROM_CELLS_PER_BLOCK + 2 * (size_t)(written + cells);
    size_t first = atomic_load_explicit(&writer->step->cells_used, memory_order_relaxed);
    do {
        writer->full |= first + size > all->capacity;
        if (writer->full) return false;
    } while (!atomic_compare_exchange_weak_explicit(&writer->step->cells_used, &first, first + size,
                                                    memory_order_relaxed, memory_order_relaxed));
    memcpy(&all->items[first], &all->items[writer->first], written * sizeof(carom_cell));
    writer->first = (uint32_t)first;
    writer->next = writer->first + written;
    writer->end = (uint32_t)(first + size);
    return true;
}
