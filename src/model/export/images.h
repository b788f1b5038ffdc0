/* The distinct pictures that an export's materials use. PNG and JPEG files go out as they came in. */
#ifndef CAROM_MODEL_EXPORT_IMAGES_H
#define CAROM_MODEL_EXPORT_IMAGES_H

#include "model/export/job.h"

typedef struct carom_export_image {
    const carom_image_file *source;
    carom_buffer contents;
    bool jpeg; /* or else PNG */
} carom_export_image;

/* All zero is empty. */
typedef struct carom_export_images {
    bool png_only;
    bool failed; /* out of memory */
    carom_heap heap;
    CAROM_ARRAY(carom_export_image) list;
} carom_export_images;

/* These give its index in the list, adding it if it is new, or CAROM_NONE if it is NULL or cannot be read. */
uint32_t carom_images_add_texture(carom_export_images *images, const carom_texture *texture);
uint32_t carom_images_add_file(carom_export_images *images, const carom_image_file *file);

/* "texture_00.png" */
carom_export_name carom_images_file_name(const carom_export_images *images, uint32_t index);

/* Adds each as a file in `folder`. */
bool carom_images_save(carom_export_images *images, carom_export_job *job, const char *folder);

void carom_images_free(carom_export_images *images);

#endif
