#include "model/import/reply.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "geometry/vector.h"
#include "model/import/exchange.h"
#include "model/limits.h"

typedef struct reader {
    carom_reply reply; /* what is left of it */
    bool has_own_error;
    const carom_image_file *details;
    size_t detail_count;
} reader;

/* ---- Blocks. Each of these is NULL if the block is missing or unsound. ---- */

static const void *take_array(reader *in, size_t item_size, size_t *count) {
    const carom_block_header *header = (const carom_block_header *)in->reply.bytes;
    if (in->reply.size < sizeof *header || header->size > in->reply.size || header->size % item_size != 0) return NULL;
    const size_t size = (size_t)header->size, whole = sizeof *header + size + carom_block_padding(size);
    if (whole > in->reply.size) return NULL;
    in->reply.bytes += whole;
    in->reply.size -= whole;
    *count = size / item_size;
    return header + 1;
}

static const void *take(reader *in, size_t size) {
    size_t count;
    const void *item = take_array(in, size, &count);
    return item && count == 1 ? item : NULL;
}

static const char *take_path(reader *in) {
    size_t size;
    const char *path = take_array(in, 1, &size);
    return path && size > 0 && memchr(path, '\0', size) == path + size - 1 ? path : NULL;
}

static const char *take_text(reader *in) {
    const char *text = take_path(in);
    return text && carom_utf8_is_valid(text) ? text : NULL;
}

/* Room for things that are yet to be read, and one more. Each takes a block at least, which bounds the count. */
static void *make_room(reader *in, size_t count, size_t item_size) {
    if (count > in->reply.size / sizeof(carom_block_header)) return NULL;
    void *room = carom_arena_allocate(in->reply.arena, count + 1, item_size);
    if (room) return room;
    in->has_own_error = true;
    carom_set_error(in->reply.error, CAROM_ERROR_MEMORY, "%s: out of memory while loading it", in->reply.path);
    return NULL;
}

static bool all_within(const float *numbers, size_t count, double low, double high) {
    for (size_t i = 0; i < count; i++) {
        if (!(numbers[i] >= low && numbers[i] <= high)) return false;
    }
    return true;
}

/* ---- Images and materials ---- */

static bool read_image_file(reader *in, carom_image_file *file) {
    file->bytes = take_array(in, 1, &file->size);
    if (!file->bytes) return false;
    if (file->size == 0) file->bytes = NULL;
    return true;
}

static bool is_side(uint32_t pixels) {
    return pixels > 0 && pixels <= CAROM_MOST_IMAGE_SIDE;
}

static bool read_texture(reader *in, carom_texture *texture) {
    const carom_sent_texture *sent = take(in, sizeof *sent);
    if (!sent || !is_side(sent->width) || !is_side(sent->height)) return false;
    *texture = (carom_texture){.name = take_text(in), .width = sent->width, .height = sent->height};
    texture->pixels = take(in, 4 * (size_t)sent->width * sent->height);
    return texture->name && texture->pixels && read_image_file(in, &texture->file);
}

static bool read_images(reader *in, const carom_sent_model *sent, carom_model *model) {
    carom_texture *textures = make_room(in, sent->textures, sizeof *textures);
    carom_image_file *details = make_room(in, sent->details, sizeof *details);
    bool sound = textures && details;
    for (size_t i = 0; sound && i < sent->textures; i++) {
        sound = read_texture(in, &textures[i]);
    }
    for (size_t i = 0; sound && i < sent->details; i++) {
        sound = read_image_file(in, &details[i]) && details[i].size > 0;
    }
    model->textures = textures;
    model->texture_count = sent->textures;
    in->details = details;
    in->detail_count = sent->details;
    return sound;
}

static bool find_map(const carom_model *model, carom_sent_map sent, carom_texture_map *map) {
    if (sent.wrap_u > CAROM_WRAP_MIRROR || sent.wrap_v > CAROM_WRAP_MIRROR) return false;
    *map = (carom_texture_map){NULL, sent.wrap_u, sent.wrap_v};
    if (sent.texture < model->texture_count) map->texture = &model->textures[sent.texture];
    return map->texture || sent.texture == CAROM_NONE;
}

static bool find_detail(const reader *in, uint32_t index, const carom_image_file **file) {
    *file = index < in->detail_count ? &in->details[index] : NULL;
    return *file || index == CAROM_NONE;
}

static bool has_sound_numbers(const carom_sent_material *sent) {
    const float shares[] = {sent->roughness, sent->metallic, sent->detail_metallic, sent->detail_roughness};
    return all_within(sent->base_color.raw, 4, 0, 1) && all_within(shares, 4, 0, 1) &&
           all_within(sent->emissive.raw, 3, 0, FLT_MAX) && isfinite(sent->alpha_cutoff) &&
           isfinite(sent->normal_scale) && sent->alpha_mode <= CAROM_ALPHA_BLEND;
}

static bool read_material(reader *in, const carom_model *model, carom_model_material *material) {
    const carom_sent_material *sent = take(in, sizeof *sent);
    if (!sent || !has_sound_numbers(sent)) return false;
    *material = (carom_model_material){
        .name = take_text(in),
        .base_color = sent->base_color,
        .emissive = sent->emissive,
        .roughness = sent->roughness,
        .metallic = sent->metallic,
        .alpha_mode = sent->alpha_mode,
        .alpha_cutoff = sent->alpha_cutoff,
        .two_sided = sent->two_sided != 0,
        .detail = {.normal_scale = sent->normal_scale,
                   .metallic = sent->detail_metallic,
                   .roughness = sent->detail_roughness},
    };
    return material->name && find_map(model, sent->base_map, &material->base_map) &&
           find_map(model, sent->emissive_map, &material->emissive_map) &&
           find_detail(in, sent->normals, &material->detail.normals) &&
           find_detail(in, sent->occlusion, &material->detail.occlusion) &&
           find_detail(in, sent->metallic_roughness, &material->detail.metallic_roughness);
}

static bool read_materials(reader *in, size_t count, carom_model *model) {
    carom_model_material *materials = make_room(in, count, sizeof *materials);
    for (size_t i = 0; materials && i < count; i++) {
        if (!read_material(in, model, &materials[i])) return false;
    }
    model->materials = materials;
    model->material_count = count;
    return materials != NULL;
}

/* ---- Meshes ---- */

/* An array with `width` numbers for each vertex, or NULL for an empty one. */
static bool read_optional(reader *in, size_t vertex_count, size_t width, float low, float high, const void **array) {
    size_t count;
    const float *numbers = take_array(in, sizeof *numbers, &count);
    *array = numbers && count > 0 ? numbers : NULL;
    return numbers && (count == 0 || count == width * vertex_count) && all_within(numbers, count, low, high);
}

static bool read_vertices(reader *in, carom_model_mesh *mesh) {
    mesh->positions = take_array(in, sizeof(vec3s), &mesh->vertex_count);
    if (!mesh->positions || mesh->vertex_count == 0) return false;
    mesh->normals = take(in, mesh->vertex_count * sizeof(vec3s));
    const float farthest = (float)CAROM_FARTHEST_COORDINATE;
    for (size_t i = 0; mesh->normals && i < mesh->vertex_count; i++) {
        const bool is_unit = fabsf(v3_dot(mesh->normals[i], mesh->normals[i]) - 1) < 0.01f;
        if (!is_unit || !all_within(mesh->positions[i].raw, 3, -farthest, farthest)) return false;
    }
    const void *uvs = NULL, *colors = NULL;
    const bool sound = mesh->normals && read_optional(in, mesh->vertex_count, 2, -FLT_MAX, FLT_MAX, &uvs) &&
                       read_optional(in, mesh->vertex_count, 4, 0, 1, &colors);
    mesh->uvs = uvs;
    mesh->colors = colors;
    return sound;
}

/* Vertices are numbered in the order of their first use, so one pass shows that all exist and that all are used. */
static bool read_triangles(reader *in, carom_model_mesh *mesh) {
    mesh->triangles = take_array(in, 3 * sizeof(uint32_t), &mesh->triangle_count);
    size_t used = 0;
    for (size_t i = 0; mesh->triangles && i < 3 * mesh->triangle_count; i++) {
        if (mesh->triangles[i] > used) return false;
        used += mesh->triangles[i] == used;
    }
    return used == mesh->vertex_count;
}

static bool read_mesh(reader *in, const carom_model *model, carom_model_mesh *mesh) {
    const uint32_t *material = take(in, sizeof *material);
    if (!material || *material >= model->material_count) return false;
    *mesh = (carom_model_mesh){.name = take_text(in), .material = &model->materials[*material]};
    return mesh->name && read_vertices(in, mesh) && read_triangles(in, mesh);
}

static bool read_meshes(reader *in, size_t count, carom_imported_model *imported) {
    carom_model *model = imported->model;
    if (count == 0 || count > CAROM_MOST_MESHES) return false;
    model->meshes = imported->meshes = make_room(in, count, sizeof *imported->meshes);
    model->mesh_count = count;
    for (size_t i = 0; imported->meshes && i < count; i++) {
        if (!read_mesh(in, model, &imported->meshes[i])) return false;
        model->triangle_count += imported->meshes[i].triangle_count;
    }
    return imported->meshes && model->triangle_count <= CAROM_MOST_TRIANGLES;
}

/* Their numbers are checked as they are placed. */
static bool read_colliders(reader *in, size_t count, carom_collider_source *source) {
    carom_named_collider *named = make_room(in, count, sizeof *named);
    for (size_t i = 0; named && i < count; i++) {
        const carom_sent_collider *sent = take(in, sizeof *sent);
        if (!sent) return false;
        named[i] = (carom_named_collider){take_text(in), sent->placement, .ends_node = sent->ends_node != 0};
        named[i].corners = take_array(in, 3 * sizeof(vec3s), &named[i].triangle_count);
        if (!named[i].name || !named[i].corners) return false;
    }
    source->named = named;
    source->named_count = count;
    return named != NULL;
}

/* ---- The whole ---- */

static const char **read_texts(reader *in, size_t count, const char *(*take_one)(reader *in)) {
    const char **texts = make_room(in, count, sizeof *texts);
    for (size_t i = 0; texts && i < count; i++) {
        texts[i] = take_one(in);
        if (!texts[i]) return NULL;
    }
    return texts;
}

static bool read_notes(reader *in, const carom_sent_model *sent, carom_imported_model *imported) {
    carom_model *model = imported->model;
    model->warnings = imported->warnings = read_texts(in, sent->warnings, take_text);
    model->warning_count = sent->warnings;
    model->side_files = read_texts(in, sent->side_files, take_path);
    model->side_file_count = sent->side_files;
    return model->warnings && model->side_files;
}

static bool read_model(reader *in, carom_imported_model *imported) {
    const carom_sent_model *sent = take(in, sizeof *sent);
    if (!sent || !all_within(&sent->file_unit, 1, 0, FLT_MAX)) return false;
    imported->model->file_unit = sent->file_unit;
    imported->is_gltf = sent->is_gltf != 0;
    imported->colliders.root = sent->root;
    return read_images(in, sent, imported->model) && read_materials(in, sent->materials, imported->model) &&
           read_meshes(in, sent->meshes, imported) && read_colliders(in, sent->colliders, &imported->colliders) &&
           read_notes(in, sent, imported);
}

static bool read_status(reader *in) {
    const uint32_t *status = take(in, sizeof *status);
    if (!status || *status > CAROM_ERROR_SYSTEM) return false;
    if (*status == CAROM_OK) return true;
    const char *message = take_path(in);
    in->has_own_error = message != NULL;
    return message && carom_fail(in->reply.error, *status, "%s", message);
}

static bool finish(const reader *in, bool sound) {
    if (sound && in->reply.size == 0) return true;
    if (in->has_own_error) return false;
    return carom_fail(in->reply.error, CAROM_ERROR_INVALID,
                      "%s: cannot read it: what the importer made of it is unsound", in->reply.path);
}

bool carom_reply_read_model(carom_reply reply, carom_imported_model *imported) {
    reader in = {.reply = reply};
    return finish(&in, read_status(&in) && read_model(&in, imported));
}

bool carom_reply_read_texture(carom_reply reply, carom_texture *texture) {
    reader in = {.reply = reply};
    return finish(&in, read_status(&in) && read_texture(&in, texture));
}
