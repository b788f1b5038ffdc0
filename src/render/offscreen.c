/* An OpenGL context with no window system behind it. */
#include <stdlib.h>

#include "base/error.h"
#include "render/picture.h"
#include "render/targets.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { MOST_DEVICES = 8 };

struct carom_offscreen {
    EGLDisplay display;
    EGLContext context;
    GLuint framebuffer, color;
    int width, height;
    uint8_t *pixels;
};

carom_gl_function carom_offscreen_loader(const char *name) {
    return eglGetProcAddress(name);
}

static bool open_context(carom_offscreen *offscreen, EGLenum platform, void *device) {
    static const EGLint attributes[] = {
        /* clang-format off */
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
        /* clang-format on */
    };
    EGLDisplay display = eglGetPlatformDisplay(platform, device, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) return false;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (context == EGL_NO_CONTEXT) return false;
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) || !gladLoadGL(carom_offscreen_loader)) {
        eglDestroyContext(display, context);
        return false;
    }
    offscreen->display = display;
    offscreen->context = context;
    return true;
}

/* Mesa has a platform for just this. Other drivers are reached by listing their devices. */
static bool open_any_context(carom_offscreen *offscreen, carom_error *error) {
    if (open_context(offscreen, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY)) return true;

    const PFNEGLQUERYDEVICESEXTPROC query_devices = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_devices(MOST_DEVICES, devices, &count)) count = 0;
    for (EGLint i = 0; i < count; i++) {
        if (open_context(offscreen, EGL_PLATFORM_DEVICE_EXT, devices[i])) return true;
    }
    return carom_fail(error, CAROM_ERROR_SYSTEM,
                      "EGL offers no OpenGL 3.3 context; on Debian, libegl-mesa0 and libgl1-mesa-dri provide one");
}

static bool create_framebuffer(carom_offscreen *offscreen, carom_error *error) {
    if (!carom_check_picture_size(offscreen->width, offscreen->height, error)) return false;
    glGenRenderbuffers(1, &offscreen->color);
    glBindRenderbuffer(GL_RENDERBUFFER, offscreen->color);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, offscreen->width, offscreen->height);
    glGenFramebuffers(1, &offscreen->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, offscreen->framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, offscreen->color);

    offscreen->pixels = carom_picture_allocate(offscreen->width, offscreen->height);
    if (offscreen->pixels && glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return true;
    return carom_fail_memory(error, "making room for the picture");
}

carom_offscreen *carom_offscreen_create(int width, int height, carom_error *error) {
    if (width < 1 || height < 1) {
        carom_set_error(error, CAROM_ERROR_INVALID, "a picture of %dx%d has no pixels", width, height);
        return NULL;
    }
    carom_offscreen *offscreen = calloc(1, sizeof *offscreen);
    if (!offscreen) {
        carom_fail_memory(error, "making an OpenGL context");
        return NULL;
    }
    offscreen->width = width;
    offscreen->height = height;
    if (open_any_context(offscreen, error) && create_framebuffer(offscreen, error)) return offscreen;
    carom_offscreen_destroy(offscreen);
    return NULL;
}

/* The display stays initialised: EGL hands the same one to every caller in the process, and does not count them. */
void carom_offscreen_destroy(carom_offscreen *offscreen) {
    if (!offscreen) return;
    if (offscreen->context) {
        if (eglGetCurrentContext() == offscreen->context) {
            eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        eglDestroyContext(offscreen->display, offscreen->context); /* and the framebuffer with it */
    }
    free(offscreen->pixels);
    free(offscreen);
}

const uint8_t *carom_offscreen_read(carom_offscreen *offscreen) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, offscreen->framebuffer);
    carom_picture_read(offscreen->pixels, offscreen->width, offscreen->height);
    return offscreen->pixels;
}
