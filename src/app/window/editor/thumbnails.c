#include "app/window/editor/thumbnails.h"

#include <math.h>

#include <glad/gl.h>

#include <GLFW/glfw3.h>

static unsigned create_texture(int width, int height) {
    unsigned texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, width, height, 0, GL_RGB, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindTexture(GL_TEXTURE_2D, 0);
    return texture;
}

static unsigned draw(carom_renderer *renderer, const carom_scene *scene, int width, int height) {
    const unsigned texture = create_texture(width, height);
    unsigned framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);

    const carom_camera camera = carom_camera_for_scene(scene, (float)width / (float)height);
    carom_renderer_resize(renderer, width, height);
    carom_renderer_place_ground(renderer, scene);
    carom_scene_render(renderer, scene, &camera);

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDeleteFramebuffers(1, &framebuffer);
    return texture;
}

bool carom_thumbnails_draw_next(carom_thumbnails *thumbnails, const carom_listing *files, float pixels_per_point) {
    const size_t next = thumbnails->textures.count;
    if (next >= files->entries.count || !carom_reserve_more(&thumbnails->heap, &thumbnails->textures, 1)) {
        carom_renderer_destroy(thumbnails->renderer);
        thumbnails->renderer = NULL;
        return false;
    }
    if (!thumbnails->renderer) {
        thumbnails->renderer = carom_renderer_create(&(carom_renderer_desc){.loader = glfwGetProcAddress}, NULL);
    }

    /* Twice as fine as it is shown, which smooths thin sticks. */
    const int width = (int)lroundf(2 * pixels_per_point * CAROM_THUMBNAIL_WIDTH);
    const int height = (int)lroundf(2 * pixels_per_point * CAROM_THUMBNAIL_HEIGHT);
    carom_scene *scene = carom_scene_load(files->entries.items[next].path, &(carom_scene_desc){.threads = 1}, NULL);
    const unsigned texture = scene && thumbnails->renderer ? draw(thumbnails->renderer, scene, width, height) : 0;
    carom_append(&thumbnails->textures, texture);
    carom_scene_destroy(scene);
    return true;
}

void carom_thumbnails_release(carom_thumbnails *thumbnails) {
    if (thumbnails->textures.count > 0) glDeleteTextures((int)thumbnails->textures.count, thumbnails->textures.items);
    carom_free(&thumbnails->heap, &thumbnails->textures);
    carom_renderer_destroy(thumbnails->renderer);
    *thumbnails = (carom_thumbnails){0};
}
