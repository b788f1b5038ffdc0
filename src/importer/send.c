#include "importer/send.h"

#include <string.h>

#include "model/import/exchange.h"

static void begin_block(FILE *reply, size_t size) {
    (void)fwrite(&(carom_block_header){.size = size}, sizeof(carom_block_header), 1, reply);
}

static void end_block(FILE *reply, size_t size) {
    (void)fwrite((const char[CAROM_BLOCK_ALIGNMENT]){0}, 1, carom_block_padding(size), reply);
}

/* With no bytes, the block is empty. */
static void send_block(FILE *reply, const void *bytes, size_t size) {
    begin_block(reply, bytes ? size : 0);
    if (!bytes) return;
    (void)fwrite(bytes, 1, size, reply);
    end_block(reply, size);
}

static void send_number(FILE *reply, size_t number) {
    send_block(reply, &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
}

static void send_text(FILE *reply, const char *text) {
    send_block(reply, text, strlen(text) + 1);
}

static void send_texture(FILE *reply, const carom_texture *texture) {
    send_block(reply, &(carom_sent_texture){texture->width, texture->height}, sizeof(carom_sent_texture));
    send_text(reply, texture->name);
    send_block(reply, texture->pixels, 4 * (size_t)texture->width * texture->height);
    send_block(reply, texture->file.bytes, texture->file.size);
}

static carom_sent_map describe_map(const carom_model *model, carom_texture_map map) {
    return (carom_sent_map){map.texture ? (uint32_t)(map.texture - model->textures) : CAROM_NONE, map.wrap_u,
                            map.wrap_v};
}

static uint32_t detail_index(const carom_model_builder *builder, const carom_image_file *file) {
    return file ? (uint32_t)(file - builder->detail_files) : CAROM_NONE;
}

static void send_material(FILE *reply, const carom_model_builder *builder, const carom_model_material *material) {
    const carom_surface_detail *detail = &material->detail;
    const carom_sent_material sent = {
        .base_color = material->base_color,
        .emissive = material->emissive,
        .roughness = material->roughness,
        .metallic = material->metallic,
        .alpha_cutoff = material->alpha_cutoff,
        .base_map = describe_map(builder->model, material->base_map),
        .emissive_map = describe_map(builder->model, material->emissive_map),
        .alpha_mode = material->alpha_mode,
        .two_sided = material->two_sided,
        .normals = detail_index(builder, detail->normals),
        .occlusion = detail_index(builder, detail->occlusion),
        .metallic_roughness = detail_index(builder, detail->metallic_roughness),
        .normal_scale = detail->normal_scale,
        .detail_metallic = detail->metallic,
        .detail_roughness = detail->roughness,
    };
    send_block(reply, &sent, sizeof sent);
    send_text(reply, material->name);
}

static void send_mesh(FILE *reply, const carom_model *model, const carom_model_mesh *mesh) {
    send_number(reply, (size_t)(mesh->material - model->materials));
    send_text(reply, mesh->name);
    send_block(reply, mesh->positions, mesh->vertex_count * sizeof *mesh->positions);
    send_block(reply, mesh->normals, mesh->vertex_count * sizeof *mesh->normals);
    send_block(reply, mesh->uvs, mesh->vertex_count * sizeof *mesh->uvs);
    send_block(reply, mesh->colors, mesh->vertex_count * sizeof *mesh->colors);
    send_block(reply, mesh->triangles, 3 * mesh->triangle_count * sizeof *mesh->triangles);
}

static void send_collider(FILE *reply, const carom_mesh_use *use, bool ends_node) {
    send_block(reply, &(carom_sent_collider){use->placement, ends_node}, sizeof(carom_sent_collider));
    send_text(reply, use->name);

    const size_t size = 3 * use->triangle_count * sizeof(vec3s);
    begin_block(reply, size);
    for (unsigned i = 0; i < use->source->mNumFaces; i++) {
        const struct aiFace *face = &use->source->mFaces[i];
        for (int corner = 0; face->mNumIndices == 3 && corner < 3; corner++) {
            const vec3s point = vertex_of(use->source, face->mIndices[corner]);
            (void)fwrite(&point, sizeof point, 1, reply);
        }
    }
    end_block(reply, size);
}

static void send_summary(FILE *reply, const carom_model_builder *builder) {
    const carom_model *model = builder->model;
    const carom_sent_model sent = {
        .root = builder->root,
        .file_unit = isfinite(model->file_unit) ? model->file_unit : 0,
        .is_gltf = carom_builder_format_is(builder, "glTF"),
        .textures = (uint32_t)model->texture_count,
        .details = (uint32_t)builder->detail_file_count,
        .materials = (uint32_t)model->material_count,
        .meshes = (uint32_t)model->mesh_count,
        .colliders = (uint32_t)builder->collider_uses.count,
        .warnings = (uint32_t)builder->warnings.count,
        .side_files = (uint32_t)builder->side_files.count,
    };
    send_block(reply, &sent, sizeof sent);
}

void carom_send_model(FILE *reply, const carom_model_builder *builder) {
    const carom_model *model = builder->model;
    send_number(reply, CAROM_OK);
    send_summary(reply, builder);
    for (size_t i = 0; i < model->texture_count; i++) {
        send_texture(reply, &model->textures[i]);
    }
    for (size_t i = 0; i < builder->detail_file_count; i++) {
        send_block(reply, builder->detail_files[i].bytes, builder->detail_files[i].size);
    }
    for (size_t i = 0; i < model->material_count; i++) {
        send_material(reply, builder, &model->materials[i]);
    }
    for (size_t i = 0; i < model->mesh_count; i++) {
        send_mesh(reply, model, &model->meshes[i]);
    }
    const carom_mesh_use *uses = builder->collider_uses.items;
    for (size_t i = 0, count = builder->collider_uses.count; i < count; i++) {
        send_collider(reply, &uses[i], i + 1 == count || uses[i + 1].node != uses[i].node);
    }
    for (size_t i = 0; i < builder->warnings.count; i++) {
        send_text(reply, builder->warnings.items[i]);
    }
    for (size_t i = 0; i < builder->side_files.count; i++) {
        send_text(reply, builder->side_files.items[i]);
    }
}

void carom_send_texture(FILE *reply, const carom_texture *texture) {
    send_number(reply, CAROM_OK);
    send_texture(reply, texture);
}

void carom_send_error(FILE *reply, const carom_error *error) {
    send_number(reply, error->status);
    send_text(reply, error->message);
}
