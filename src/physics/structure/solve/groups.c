/* Packing the clusters into groups, and giving each particle its row. */
#include <string.h>

#include "physics/step.h"
#include "physics/structure/solve/stiffness.h"

enum { CONSTRAINTS_PER_GROUP = 512 };

static bool add_group(carom_step *step, uint32_t substeps, uint32_t *index) {
    *index = (uint32_t)step->structures.groups.count;
    return carom_add_item(step->heap, &step->structures.groups, (carom_structure_group){.substeps = substeps});
}

/* All the clusters that are tied to one group of bodies go together, whatever their size. */
static bool join_tied_group(carom_step *step, carom_cluster *cluster) {
    carom_group *bodies = &step->plan.groups.items[carom_island_of(&step->plan, cluster->body)->group];
    if (bodies->structure_size == 0 && !add_group(step, bodies->substeps, &bodies->structures)) return false;

    bodies->structure_size += carom_cluster_size(cluster);
    cluster->substeps = bodies->substeps;
    cluster->group = bodies->structures;
    step->structures.groups.items[cluster->group].tied = true;
    return true;
}

/* `open` has the last group made for each number of substeps. Those go 16, 24, 32, 48: two for each power of two. */
static bool join_open_group(carom_step *step, carom_cluster *cluster, uint32_t *open) {
    const int bits = 31 - __builtin_clz(cluster->substeps);
    uint32_t *index = &open[2 * bits + (cluster->substeps != 1U << bits)];
    const carom_structure_group *group = *index == CAROM_NONE ? NULL : &step->structures.groups.items[*index];
    const bool has_room = group && group->items.count + group->rows.count < CONSTRAINTS_PER_GROUP &&
                          carom_cluster_size(cluster) < CONSTRAINTS_PER_GROUP;
    if (!has_room && !add_group(step, cluster->substeps, index)) return false;
    cluster->group = *index;
    return true;
}

static bool assign_groups(carom_step *step) {
    carom_structure_step *own = &step->structures;
    uint32_t open[2 * 32];
    memset(open, 0xff, sizeof open);
    for (carom_cluster *cluster = own->clusters.items; cluster < own->clusters.items + own->clusters.count; cluster++) {
        const bool tied = cluster->body != CAROM_NONE;
        const bool joined = tied ? join_tied_group(step, cluster) : join_open_group(step, cluster, open);
        if (!joined) return false;
        carom_structure_group *group = &own->groups.items[cluster->group];
        group->clusters.count++;
        group->rows.count += cluster->particle_count;
        group->items.count += cluster->stick_count + cluster->touch_count;
        group->stick_count += cluster->stick_count;
        group->large |= carom_cluster_is_large(cluster);
        if (group->substeps > step->plan.most_substeps) step->plan.most_substeps = group->substeps;
    }
    return true;
}

static void place_cluster(carom_structure_step *own, uint32_t index) {
    const carom_cluster *cluster = &own->clusters.items[index];
    carom_structure_group *group = &own->groups.items[cluster->group];
    own->grouped.items[carom_slice_append(&group->clusters)] = index;
    for (uint32_t i = 0; i < cluster->structures.count; i++) {
        const carom_slice particles = carom_structure_in(own, cluster, i)->particles;
        for (uint32_t k = 0; k < particles.count; k++) {
            const uint32_t row = carom_slice_append(&group->rows);
            own->members.items[row] = own->layout.particles.items[particles.first + k];
            own->row_of.items[own->members.items[row]] = row;
            own->backing.items[row] = carom_cluster_is_large(cluster) ? 0 : cluster->mass;
        }
    }
}

bool carom_group_clusters(carom_step *step) {
    carom_structure_step *own = &step->structures;
    carom_heap *heap = step->heap;
    own->groups.count = own->members.count = 0;
    if (own->clusters.count == 0) return true;
    if (!assign_groups(step)) return false;

    uint32_t clusters = 0, rows = 0, items = 0;
    for (size_t i = 0; i < own->groups.count; i++) {
        carom_slice_claim(&own->groups.items[i].clusters, &clusters);
        carom_slice_claim(&own->groups.items[i].rows, &rows);
        carom_slice_claim(&own->groups.items[i].items, &items);
    }
    if (!carom_renew(heap, &own->grouped, clusters) || !carom_renew(heap, &own->members, rows) ||
        !carom_renew(heap, &own->row_of, step->now->structures.motions.count) || !carom_renew(heap, &own->rows, rows) ||
        !carom_renew(heap, &own->drives, rows) || !carom_renew(heap, &own->motions, rows) ||
        !carom_renew(heap, &own->items, items) || !carom_renew(heap, &own->backing, rows) ||
        !carom_renew(heap, &own->outcomes, step->now->structures.sticks.count)) {
        return false;
    }
    for (uint32_t i = 0; i < own->clusters.count; i++) {
        place_cluster(own, i);
    }
    return true;
}
