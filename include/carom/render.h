/* Draws a Scene with OpenGL 3.3 core.
 *
 * A renderer belongs to the context that was current when it was made, and every call on it needs that context
 * current. The camera functions need no context. */
#ifndef CAROM_RENDER_H
#define CAROM_RENDER_H

#include <carom/scene.h>
#include <carom/stick.h>

CAROM_BEGIN_DECLS

/* With yaw and pitch zero a camera looks along -Z, with +X to its right. */
typedef struct carom_camera {
    vec3s position;
    float yaw;           /* anticlockwise seen from above, so a positive yaw turns left */
    float pitch;         /* positive looks up; a quarter turn at most either way */
    float field_of_view; /* vertical; zero: CAROM_DEFAULT_FIELD_OF_VIEW */
    float near_plane;    /* zero: chosen each frame to suit the scene */
    float far_plane;     /* zero: none */

    /* Above zero, the camera is orthographic and its picture is so many metres high. It then shows all that is behind
     * it as well, against a flat backdrop, with no shadows and no ground. From above, use a pitch of minus a quarter
     * turn. */
    float view_height;
} carom_camera;

#define CAROM_DEFAULT_FIELD_OF_VIEW 0.8727f /* 50 degrees */

typedef struct carom_camera_axes {
    vec3s right, up, forward;
} carom_camera_axes;

carom_camera_axes carom_camera_get_axes(const carom_camera *camera);

/* Turns the camera towards a point, without moving it. */
void carom_camera_look_at(carom_camera *camera, vec3s target);

/* Moves the camera, without turning it, until a box of any size fills the view. `aspect` is width over height. */
void carom_camera_frame(carom_camera *camera, carom_aabb box, float aspect);

/* A camera in front of a box, a little above it and to its right, that frames it. */
carom_camera carom_camera_overlooking(carom_aabb box, float aspect);

/* The camera that a scene opens with: its own if it has one, and otherwise one that overlooks what it shows. */
carom_camera carom_camera_for_scene(const carom_scene *scene, float aspect);

/* The unit direction from the camera through a point of a view, measured from its top left corner in the units of
 * `width` and `height`. A view of no size gives the forward direction. */
vec3s carom_camera_ray(const carom_camera *camera, float x, float y, float width, float height);

/* Where that ray starts: at the camera, or beside an orthographic one, whose rays are parallel. */
vec3s carom_camera_ray_start(const carom_camera *camera, float x, float y, float width, float height);

/* The reverse: where a point in the world appears. False when it is behind a camera that is not orthographic. */
bool carom_camera_project(const carom_camera *camera, vec3s point, float width, float height, vec2s *pixel);

typedef enum carom_quality {
    CAROM_QUALITY_AUTO,  /* plain on a software renderer, otherwise full */
    CAROM_QUALITY_PLAIN, /* one small shadow map, cheap antialiasing, coarser spheres */
    CAROM_QUALITY_FULL,
} carom_quality;

/* Which bounding volumes and normals are drawn; any of these may be combined. */
enum {
    CAROM_SHOW_CHOSEN = 1, /* for each instance, the kind that its model chose */
    CAROM_SHOW_AABB = 2,
    CAROM_SHOW_SPHERE = 4,
    CAROM_SHOW_HIDDEN = 8, /* those of invisible entities too */
    CAROM_SHOW_OBB = 16,
    CAROM_SHOW_CAPSULE = 32,
    CAROM_SHOW_HULL = 64,
    CAROM_SHOW_WHOLE = 128, /* around each whole model, instead of each of its meshes */
    CAROM_SHOW_VERTEX_NORMALS = 256,
    CAROM_SHOW_FACE_NORMALS = 512,
};

/* The colour in which one kind of volume or normal is drawn: sRGB, as 0xRRGGBB. */
uint32_t carom_show_color(uint32_t flag);

/* All zero draws the scene filled and textured, and nothing else. */
typedef struct carom_render_options {
    float lag;        /* 0 draws the present poses and 1 the kept ones: one minus the scene's `blend` */
    uint32_t volumes; /* CAROM_SHOW_ flags */
    bool wireframe;
    bool hide_textures;
    bool hide_grid;
    bool flashlight;    /* a spot light that shines from the camera */
    bool tint_sleeping; /* bodies that are asleep turn blue */
    bool hide_skins;    /* the particles and sticks under them are drawn instead */
    bool show_covered;  /* the particles and sticks under skins are drawn as well */
    bool hide_toys;     /* water, wind, vortices, springs, pushes, bombs and their flashes */

    /* Only its volumes are drawn, as when figures take its place. Of a character, whose eyes the camera may be, not
     * even those are. Zero: none. */
    carom_body omitted;

    /* With thousands of volumes, lets another thread find the overlaps, so their colours may be a frame late
     * for every 4,000. */
    bool late_overlaps;

    /* Drawn over the scene, so that it never cuts into it. Borrowed until the options next change. */
    const carom_model *held_model; /* NULL: none */
    carom_pose held_pose;          /* in the camera's frame: +X right, +Y up, -Z ahead */
} carom_render_options;

/* Of the last frame, except where noted. */
typedef struct carom_render_stats {
    size_t draw_calls;        /* in all passes */
    size_t volume_draw_calls; /* those of them that drew bounding volumes */
    size_t instances, visible_instances;
    size_t triangles;                    /* of the visible instances */
    size_t volumes, overlapping_volumes; /* in view or not */
    double prepare_ms;                   /* CPU time to cull, pack and send the instances and their volumes */
    double overlap_ms;                   /* the part of it spent finding which volumes overlap */
    size_t gpu_meshes, gpu_textures;     /* held now for the scene's models and shapes */
    carom_quality quality;               /* in use, never auto */
    const char *device;                  /* OpenGL's name for it; valid while the renderer lives */
} carom_render_stats;

typedef struct carom_renderer carom_renderer;

/* Finds an OpenGL function by name, as glfwGetProcAddress and eglGetProcAddress do. */
typedef void (*carom_gl_function)(void);
typedef carom_gl_function (*carom_gl_loader)(const char *name);

typedef struct carom_renderer_desc {
    carom_gl_loader loader; /* required */
    carom_quality quality;
} carom_renderer_desc;

/* Returns NULL on failure. The framebuffer that it draws to needs no depth buffer and must not be multisampled. */
carom_renderer *carom_renderer_create(const carom_renderer_desc *desc, carom_error *error);
void carom_renderer_destroy(carom_renderer *renderer); /* leaves no OpenGL object behind; NULL is ignored */

/* The size of the framebuffer in pixels. While either is zero, nothing is drawn. */
void carom_renderer_resize(carom_renderer *renderer, int width, int height);

/* In pixels, from the top left corner of the framebuffer. */
typedef struct carom_rectangle {
    int x, y, width, height;
} carom_rectangle;

/* Draws only into this part from now on, and leaves the rest as it is. Changing it costs nothing, so several views can
 * share a frame. NULL, or resizing, goes back to the whole. */
void carom_renderer_set_viewport(carom_renderer *renderer, const carom_rectangle *viewport);

/* Writes the whole of the framebuffer that is bound as a PNG file, which is replaced whole or not at all. In a window,
 * call it before the buffers are swapped. */
bool carom_renderer_save_picture(const carom_renderer *renderer, const char *path, carom_error *error);

/* Lays the ground grid at y = 0, or beneath a scene that reaches lower. Drawing does this too, for a scene that is new
 * or has not stepped; after that the ground stays, so as not to follow a body that falls. */
void carom_renderer_place_ground(carom_renderer *renderer, const carom_scene *scene);

carom_render_options carom_renderer_options(const carom_renderer *renderer);
void carom_renderer_set_options(carom_renderer *renderer, const carom_render_options *options);
carom_render_stats carom_renderer_stats(const carom_renderer *renderer);

/* What is highlighted is tinted and outlined, even through other things, until the highlights are cleared. Each call
 * takes constant time, so a large selection may be given anew in every frame. */
void carom_renderer_highlight_body(carom_renderer *renderer, carom_body body);
void carom_renderer_highlight_instance(carom_renderer *renderer, carom_instance instance);
void carom_renderer_highlight_particle(carom_renderer *renderer, carom_particle particle);
void carom_renderer_highlight_stick(carom_renderer *renderer, carom_stick stick);
void carom_renderer_clear_highlights(carom_renderer *renderer);

typedef struct carom_mark_style {
    uint32_t color; /* sRGB, as 0xRRGGBB */
    bool on_top;    /* shows through whatever is in front of it */
    float width;    /* of a line or a point, in pixels up to 31; zero: a hairline, or a point to suit the picture */
} carom_mark_style;

/* Marks are drawn in the next frame and then forgotten. Each kind takes one draw call however many there are. */
void carom_renderer_add_line(carom_renderer *renderer, vec3s from, vec3s to, carom_mark_style style);
void carom_renderer_add_box(carom_renderer *renderer, carom_aabb box, carom_mark_style style);
void carom_renderer_add_point(carom_renderer *renderer, vec3s point, carom_mark_style style);

/* A figure is triangles that are not part of the scene, but are lit and throw shadows as if they were. */
typedef struct carom_figure carom_figure;

typedef struct carom_figure_desc {
    const vec3s *positions;
    const vec3s *normals;   /* NULL: each triangle is flat */
    const uint32_t *colors; /* sRGB, as 0xRRGGBB; NULL: white */
    size_t vertex_count;
    const uint32_t *triangles; /* three indices each */
    size_t triangle_count;
    float transparency; /* 0 to 1 */
} carom_figure_desc;

/* Copies the arrays to the GPU. Returns NULL on failure. Destroy a figure before its renderer, and not between adding
 * it to a frame and drawing that frame. */
carom_figure *carom_figure_create(carom_renderer *renderer, const carom_figure_desc *desc, carom_error *error);
void carom_figure_destroy(carom_renderer *renderer, carom_figure *figure); /* NULL is ignored */

/* For the next frame only, like a mark. `color` multiplies the figure's own. A NULL figure is ignored. */
void carom_renderer_add_figure(carom_renderer *renderer, carom_figure *figure, carom_pose pose, uint32_t color);

/* Draws the scene, between its last two steps, into the framebuffer that is bound: models, bodies, structures and toys,
 * then bounding volumes, the marks and the held model. Frees the GPU copies of whatever has left the scene. False when
 * memory ran out and the picture is incomplete; carom_renderer_error then gives the cause. */
bool carom_scene_render(carom_renderer *renderer, const carom_scene *scene, const carom_camera *camera);
const carom_error *carom_renderer_error(const carom_renderer *renderer);

/* An OpenGL context and a framebuffer that need no display, made through EGL. */
typedef struct carom_offscreen carom_offscreen;

/* Makes the context current and binds the framebuffer. Returns NULL on failure. */
carom_offscreen *carom_offscreen_create(int width, int height, carom_error *error);
void carom_offscreen_destroy(carom_offscreen *offscreen); /* NULL is ignored */

/* The loader for a renderer that draws off screen. */
carom_gl_function carom_offscreen_loader(const char *name);

/* What was last drawn, as sRGB red, green and blue bytes, top row first. Valid until the next call. */
const uint8_t *carom_offscreen_read(carom_offscreen *offscreen);

CAROM_END_DECLS
#endif
