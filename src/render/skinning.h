/* Skins whose vertices move. They are moved once a frame, and every pass then draws them as it does any other mesh. */
#ifndef CAROM_RENDER_SKINNING_H
#define CAROM_RENDER_SKINNING_H

#include "render/look.h"
#include "render/program.h"

/* A bone as shaders/skin.vert reads it. */
typedef struct carom_bone_texels {
    versors rotation;
    vec3s position;
    float tolerance; /* the gap at which the skin tears, as a share of the distance at rest; negative: it is missing */
    vec3s rest;
    float unused;
} carom_bone_texels;

/* What all skins share, one after another. All zero is empty. */
typedef struct carom_skinning {
    GLuint bone_buffer, bone_texture;
    CAROM_ARRAY(carom_bone) bones;
    CAROM_ARRAY(carom_bone_texels) texels;
    CAROM_ARRAY(carom_moved_vertex) vertices;
    carom_bytes cuts; /* of a sheet: for each particle, which of its edges are torn */
    carom_indices indices;
} carom_skinning;

void carom_skinning_create(carom_skinning *skinning);
void carom_skinning_destroy(carom_skinning *skinning, carom_heap *heap);

/* NULL when out of memory. */
carom_look *carom_look_of_skin(carom_heap *heap, carom_mapping *mapping, const carom_look *unbent);
carom_look *carom_look_of_sheet(carom_heap *heap, carom_mapping *mapping);

/* Both follow `bones`, which hold the skin's, and leave the vertices measured from `origin`. False when out of
 * memory. */
bool carom_bend_skin(carom_skinning *skinning, carom_heap *heap, const carom_look *look, vec3s origin,
                     const carom_program *program);
bool carom_drape_sheet(carom_skinning *skinning, carom_heap *heap, carom_look *look, vec3s origin,
                       const carom_world *world);

#endif
