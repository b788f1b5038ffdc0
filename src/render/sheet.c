/* A sheet: a surface whose vertices are a grid of particles. */
#include "geometry/vector.h"
#include "render/skinning.h"

enum { CUT_ACROSS = 1, CUT_DOWN = 2 }; /* the edges from a particle to the next in its row and in its column */
enum { BANDS = 8 };

static const carom_model_material fabric = {.base_color = {{1, 1, 1, 1}}, .roughness = 0.85f};

static bool in_odd_band(size_t index, size_t count) {
    return index * BANDS / count % 2 == 1;
}

/* A gingham check, which shows the folds and the stretch. */
static void draft_sheet(carom_draft_mesh *draft, size_t columns, size_t rows) {
    for (size_t i = 0; i < columns * rows; i++) {
        const uint32_t index = carom_draft_mesh_add_vertex(draft, v3_zero(), v3_zero());
        if (draft->out_of_memory) return;
        const int bands = in_odd_band(i % columns, columns) + in_odd_band(i / columns, rows);
        for (int channel = 0; channel < 3; channel++) {
            draft->vertices.items[index].color[channel] = (uint16_t)(UINT16_MAX - bands * (UINT16_MAX / 6));
        }
    }
}

carom_look *carom_look_of_sheet(carom_heap *heap, carom_mapping *mapping) {
    carom_look *look = carom_look_create(heap, 1, 1);
    if (!look) return NULL;
    look->mapping = carom_mapping_retain(mapping);
    carom_draft_mesh draft = {0};
    draft_sheet(&draft, mapping->desc.columns, mapping->particles.count / mapping->desc.columns);
    carom_batch *batch = &look->batches.items[look->batches.count++];
    if (!carom_batch_create(batch, CAROM_SURFACE_MODEL, &draft) ||
        !carom_add_item(heap, &look->movers, (carom_skin_mover){0})) {
        carom_look_destroy(heap, look);
        return NULL;
    }
    batch->material = &fabric;
    glGenBuffers(1, &look->movers.items->moved_buffer);
    carom_batch_move_by(batch, look->movers.items->moved_buffer);
    carom_append(&look->pieces, (carom_look_piece){.batch = batch});
    return look;
}

static bool are_joined(const carom_world *world, carom_particle a, carom_particle b) {
    carom_stick_info info;
    for (carom_stick stick = carom_stick_next_at(world, a, (carom_stick){0});
         carom_stick_get(world, stick, &info, NULL); stick = carom_stick_next_at(world, a, stick)) {
        if (!info.desc.broken && (carom_particle_equal(info.desc.a, b) || carom_particle_equal(info.desc.b, b))) {
            return true;
        }
    }
    return false;
}

/* Only an edge that has opened is worth a search for its stick. */
static bool is_cut(const carom_mapping *mapping, const carom_bone *bones, const carom_world *world, size_t a,
                   size_t b) {
    if (bones[a].missing || bones[b].missing) return true;
    const float rest2 = v3_length2(v3_sub(mapping->rest.items[a], mapping->rest.items[b]));
    const bool opened = v3_length2(v3_sub(bones[a].position, bones[b].position)) > square(1.25f) * rest2;
    return opened && !are_joined(world, mapping->particles.items[a], mapping->particles.items[b]);
}

static void find_cuts(carom_skinning *skinning, const carom_mapping *mapping, const carom_world *world) {
    const size_t columns = mapping->desc.columns, count = mapping->particles.count;
    for (size_t row = 0; row < count; row += columns) {
        for (size_t i = row; i < row + columns; i++) {
            const bool across = i + 1 == row + columns || is_cut(mapping, skinning->bones.items, world, i, i + 1);
            const bool down = i + columns >= count || is_cut(mapping, skinning->bones.items, world, i, i + columns);
            skinning->cuts.items[i] = (uint8_t)((across ? CUT_ACROSS : 0) | (down ? CUT_DOWN : 0));
        }
    }
}

/* Each vertex's normal is the sum of those of its triangles. */
static void add_triangle(carom_skinning *skinning, uint32_t a, uint32_t b, uint32_t c) {
    carom_moved_vertex *vertices = skinning->vertices.items;
    const vec3s normal = v3_cross(v3_sub(vertices[b].position, vertices[a].position),
                                  v3_sub(vertices[c].position, vertices[a].position));
    const uint32_t corners[3] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        vertices[corners[i]].normal = v3_add(vertices[corners[i]].normal, normal);
        carom_append(&skinning->indices, corners[i]);
    }
}

/* A cell keeps each half whose two outer edges hold, and is split whichever way keeps more. */
static void add_cell(carom_skinning *skinning, uint32_t top_left, uint32_t columns) {
    const uint8_t *cuts = skinning->cuts.items;
    const uint32_t top_right = top_left + 1, bottom_left = top_left + columns, bottom_right = bottom_left + 1;
    const bool top = !(cuts[top_left] & CUT_ACROSS), bottom = !(cuts[bottom_left] & CUT_ACROSS);
    const bool left = !(cuts[top_left] & CUT_DOWN), right = !(cuts[top_right] & CUT_DOWN);
    if (top && left) add_triangle(skinning, top_left, bottom_left, top_right);
    if (bottom && right) add_triangle(skinning, bottom_right, top_right, bottom_left);
    if ((top && left) || (bottom && right)) return;
    if (top && right) add_triangle(skinning, top_right, top_left, bottom_right);
    if (bottom && left) add_triangle(skinning, bottom_left, bottom_right, top_left);
}

static void send_sheet(const carom_skinning *skinning, carom_look *look) {
    glBindBuffer(GL_ARRAY_BUFFER, look->movers.items->moved_buffer);
    const size_t vertex_bytes = skinning->vertices.count * sizeof(carom_moved_vertex);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)vertex_bytes, skinning->vertices.items, GL_STREAM_DRAW);

    carom_batch *batch = look->batches.items;
    glBindBuffer(GL_ARRAY_BUFFER, batch->index_buffer);
    const size_t index_bytes = skinning->indices.count * sizeof(uint32_t);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)index_bytes, skinning->indices.items, GL_STREAM_DRAW);
    batch->index_count = (GLsizei)skinning->indices.count;
}

bool carom_drape_sheet(carom_skinning *skinning, carom_heap *heap, carom_look *look, vec3s origin,
                       const carom_world *world) {
    const uint32_t columns = look->mapping->desc.columns, count = (uint32_t)skinning->bones.count;
    skinning->indices.count = 0;
    if (!carom_renew(heap, &skinning->vertices, count) || !carom_renew(heap, &skinning->cuts, count) ||
        !carom_reserve(heap, &skinning->indices, 6 * (size_t)count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        skinning->vertices.items[i] =
            (carom_moved_vertex){.position = v3_sub(skinning->bones.items[i].position, origin)};
    }
    find_cuts(skinning, look->mapping, world);
    for (uint32_t row = 0; row + columns < count; row += columns) {
        for (uint32_t i = row; i + 1 < row + columns; i++) {
            add_cell(skinning, i, columns);
        }
    }
    send_sheet(skinning, look);
    return true;
}
