#include "support/check.h"

#include "physics/broad/tree_node.h"

enum { ITEMS = 1500 };

/* A tree, and the same contents as a plain list. */
typedef struct model {
    carom_heap heap;
    carom_tree tree;
    carom_aabb boxes[ITEMS];
    bool present[ITEMS];
    random_source random;
} model;

static carom_aabb random_box(random_source *random) {
    if (random_below(random, 10) == 0) return aabb_around(v3(1, 2, 3), v3_all(0.5f)); /* many are exactly alike */
    const float size = random_below(random, 50) == 0 ? 30 : 1.5f;
    const vec3s center = random_point(random, 20);
    return aabb_around(center, v3_abs(random_point(random, size)));
}

static carom_box_table table_of(const model *both) {
    return (carom_box_table){both->boxes, sizeof(carom_aabb)};
}

static void edit_one(model *both, bool growing) {
    const uint32_t item = random_below(&both->random, ITEMS);
    const bool wanted = (random_below(&both->random, 20) > 0) == growing;
    both->boxes[item] = random_box(&both->random);
    assert_true(carom_tree_reserve(&both->heap, &both->tree, 1, ITEMS));
    if (wanted && both->present[item]) carom_tree_move(&both->tree, item, both->boxes[item]);
    if (wanted && !both->present[item]) carom_tree_insert(&both->tree, item, both->boxes[item]);
    if (!wanted && both->present[item]) carom_tree_remove(&both->tree, item);
    both->present[item] = wanted;
}

static void move_most(model *both) {
    uint32_t items[ITEMS];
    size_t count = 0;
    for (uint32_t item = 0; item < ITEMS; item++) {
        if (!both->present[item] || item % 5 == 0) continue;
        both->boxes[item] = aabb_move(both->boxes[item], random_point(&both->random, 3));
        items[count++] = item;
    }
    carom_tree_move_many(&both->tree, NULL, items, count, table_of(both));
}

static void rebuild(model *both) {
    carom_tree_entry entries[ITEMS];
    carom_tree_list(&both->tree, entries);
    assert_true(carom_tree_build(&both->heap, &both->tree, NULL, entries, both->tree.item_count, table_of(both)));
    assert_false(carom_tree_is_worn(&both->tree));
}

static void count_visit(uint32_t item, void *visits) {
    ((uint8_t *)visits)[item]++;
}

static float count_cast_visit(uint32_t item, float fraction, void *visits) {
    count_visit(item, visits);
    return fraction;
}

static void assert_query_agrees(model *both) {
    const carom_aabb box = aabb_grow(random_box(&both->random), 2);
    uint8_t visits[ITEMS] = {0};
    carom_tree_query(&both->tree, box, count_visit, visits);
    for (uint32_t item = 0; item < ITEMS; item++) {
        assert_int_equal(carom_tree_has(&both->tree, item), both->present[item]);
        assert_int_equal(visits[item], both->present[item] && aabb_overlap(box, both->boxes[item]));
    }
}

/* Tries the box at evenly spaced places along its way. */
static bool meets_on_the_way(carom_aabb box, vec3s travel, carom_aabb other) {
    if (!aabb_overlap(aabb_sweep(box, travel), other)) return false;
    for (int i = 0; i <= 100; i++) {
        if (aabb_overlap(aabb_move(box, v3_scale(travel, (float)i / 100)), other)) return true;
    }
    return false;
}

static void assert_cast_agrees(model *both) {
    const carom_aabb box = random_box(&both->random);
    vec3s travel = random_point(&both->random, 20);
    if (random_below(&both->random, 2) == 0) travel.y = 0;
    uint8_t visits[ITEMS] = {0};
    carom_tree_cast(&both->tree, box, travel, 1, count_cast_visit, visits);
    for (uint32_t item = 0; item < ITEMS; item++) {
        const bool surely = both->present[item] && meets_on_the_way(box, travel, both->boxes[item]);
        const bool maybe = both->present[item] && meets_on_the_way(aabb_grow(box, 0.2f), travel, both->boxes[item]);
        assert_in_range(visits[item], surely, maybe);
    }
}

static void tree_agrees_with_brute_force_through_random_edits(void **state) {
    (void)state;
    model both = {.random = {3}};
    for (int round = 0; round < 240; round++) {
        for (int i = 0; i < 200; i++) {
            edit_one(&both, round % 80 < 40);
        }
        if (round % 7 == 3) move_most(&both);
        if (round % 19 == 11) rebuild(&both);
        for (int i = 0; i < 3; i++) {
            assert_query_agrees(&both);
            assert_cast_agrees(&both);
        }
    }
    carom_tree_free(&both.heap, &both.tree);
    assert_int_equal(both.heap.used, 0);
}

static void room_reserved_for_many_insertions_is_enough(void **state) {
    (void)state;
    model both = {.random = {4}};
    for (uint32_t item = 0, batch = 1; item + batch <= ITEMS; batch *= 3) {
        assert_true(carom_tree_reserve(&both.heap, &both.tree, batch, ITEMS));
        for (const uint32_t end = item + batch; item < end; item++) {
            both.boxes[item] = aabb_around(v3((float)item / 50, 0, 0), v3_all(0.01f));
            both.present[item] = true;
            carom_tree_insert(&both.tree, item, both.boxes[item]);
        }
        assert_true(both.tree.nodes.count <= both.tree.nodes.capacity);
        assert_query_agrees(&both);
        rebuild(&both);
    }
    carom_tree_free(&both.heap, &both.tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tree_agrees_with_brute_force_through_random_edits),
        cmocka_unit_test(room_reserved_for_many_insertions_is_enough),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
