#include "render/targets.h"

#include "base/error.h"

static bool is_complete(void) {
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

/* Leaves the framebuffer bound. */
static bool create_target(const carom_targets *targets, carom_target *target, GLint format) {
    const bool depth = format == GL_DEPTH_COMPONENT24;
    glGenTextures(1, &target->texture);
    carom_bind_texture(CAROM_UNIT_PICTURE, GL_TEXTURE_2D, target->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, targets->width, targets->height, 0, depth ? GL_DEPTH_COMPONENT : GL_RGBA,
                 GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           target->texture, 0);
    if (depth) {
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    return is_complete();
}

static GLuint attach_buffer(const carom_targets *targets, GLenum attachment, GLenum format, int samples) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, targets->width, targets->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static bool create_targets(carom_targets *targets, const carom_budget *budget) {
    if (!create_target(targets, &targets->picture, GL_RGBA8)) return false;
    if (budget->samples > 0) {
        glGenFramebuffers(1, &targets->multisampled);
        glBindFramebuffer(GL_FRAMEBUFFER, targets->multisampled);
        targets->multisampled_color = attach_buffer(targets, GL_COLOR_ATTACHMENT0, GL_RGBA8, budget->samples);
    }
    targets->depth_buffer = attach_buffer(targets, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, budget->samples);
    if (!is_complete() || !create_target(targets, &targets->depth, GL_DEPTH_COMPONENT24)) return false;
    if (!budget->full) return true;
    return create_target(targets, &targets->noisy_occlusion, GL_R8) &&
           create_target(targets, &targets->occlusion, GL_R8);
}

bool carom_check_picture_size(int width, int height, carom_error *error) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    if (width <= largest && height <= largest) return true;
    return carom_fail(error, CAROM_ERROR_INVALID,
                      "a picture of %dx%d is too large; this device draws up to %d pixels each way", width, height,
                      largest);
}

bool carom_targets_fit(carom_targets *targets, const carom_budget *budget, int width, int height, carom_error *error) {
    if (targets->width == width && targets->height == height) return true;
    carom_targets_destroy(targets);
    if (!carom_check_picture_size(width, height, error)) return false;
    targets->width = width;
    targets->height = height;
    if (create_targets(targets, budget)) return true;
    carom_targets_destroy(targets);
    return carom_fail(error, CAROM_ERROR_MEMORY, "the graphics device has no room for a picture of %dx%d", width,
                      height);
}

static void destroy_target(carom_target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
}

void carom_targets_destroy(carom_targets *targets) {
    destroy_target(&targets->picture);
    destroy_target(&targets->depth);
    destroy_target(&targets->noisy_occlusion);
    destroy_target(&targets->occlusion);
    glDeleteFramebuffers(1, &targets->multisampled);
    glDeleteRenderbuffers(1, &targets->multisampled_color);
    glDeleteRenderbuffers(1, &targets->depth_buffer);
    *targets = (carom_targets){0};
}
