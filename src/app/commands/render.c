/* `carom render`: draws a scene or a model to a PNG file, with no display. */
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <carom/render.h>

#include "app/app.h"
#include "base/clock.h"
#include "base/error.h"
#include "model/io/output.h"
#include "model/io/path.h"

enum { LONGEST_SIDE = 8192 };

typedef struct picture_size {
    int width, height;
} picture_size;

typedef struct render_request {
    const char *file, *output;
    uint32_t steps, timed_frames;
    picture_size size;
    carom_render_options options;
} render_request;

/* Moves `text` past the number. */
static bool read_side(const char **text, int *side) {
    if (!isdigit((unsigned char)**text)) return false;
    char *end;
    const long number = strtol(*text, &end, 10);
    if (number < 1 || number > LONGEST_SIDE) return false;
    *text = end;
    *side = (int)number;
    return true;
}

static const char *read_size(const char *text, void *target) {
    picture_size size;
    if (!read_side(&text, &size.width) || tolower((unsigned char)*text++) != 'x' || !read_side(&text, &size.height) ||
        *text) {
        return "a width and a height from 1 to 8192, such as 1280x720";
    }
    *(picture_size *)target = size;
    return NULL;
}

#define SHOW_NAMES "aabb, sphere, obb, capsule, hull, chosen, whole, hidden, vertex-normals, face-normals"

static uint32_t volume_named(const char *name, size_t length) {
    static const struct {
        const char *name;
        uint32_t flag;
    } kinds[] = {
        {"aabb", CAROM_SHOW_AABB},
        {"sphere", CAROM_SHOW_SPHERE},
        {"obb", CAROM_SHOW_OBB},
        {"capsule", CAROM_SHOW_CAPSULE},
        {"hull", CAROM_SHOW_HULL},
        {"whole", CAROM_SHOW_WHOLE},
        {"vertex-normals", CAROM_SHOW_VERTEX_NORMALS},
        {"face-normals", CAROM_SHOW_FACE_NORMALS},
        {"chosen", CAROM_SHOW_CHOSEN},
        {"hidden", CAROM_SHOW_HIDDEN},
    };
    for (size_t i = 0; i < CAROM_COUNT(kinds); i++) {
        if (strlen(kinds[i].name) == length && strncmp(kinds[i].name, name, length) == 0) return kinds[i].flag;
    }
    return 0;
}

static const char *read_volumes(const char *text, void *target) {
    uint32_t volumes = 0;
    do {
        const size_t length = strcspn(text, ",");
        const uint32_t flag = volume_named(text, length);
        if (!flag) return "any of " SHOW_NAMES ", with commas between";
        volumes |= flag;
        text += length;
    } while (*text++ == ',');
    const bool names_a_kind = volumes & ~(uint32_t)(CAROM_SHOW_HIDDEN | CAROM_SHOW_WHOLE);
    *(uint32_t *)target = names_a_kind ? volumes : volumes | CAROM_SHOW_CHOSEN;
    return NULL;
}

static bool go_on(const render_request *request, double share, carom_error *error) {
    carom_progress_show(share);
    return !carom_interrupted() || carom_fail(error, CAROM_ERROR_CANCELLED, "%s: interrupted", request->file);
}

static bool advance(const render_request *request, carom_scene *scene, carom_error *error) {
    carom_progress_begin("stepping");
    for (uint32_t step = 0; step < request->steps; step++) {
        if (!go_on(request, (double)step / request->steps, error)) return false;
        carom_error cause;
        if (carom_scene_step(scene, &cause)) continue;
        return carom_fail(error, cause.status, "%s: step %" PRIu32 " failed: %s", request->file, step + 1,
                          cause.message);
    }
    carom_progress_wipe();
    return true;
}

static bool draw(carom_renderer *renderer, const carom_scene *scene, const carom_camera *camera, carom_error *error) {
    if (carom_scene_render(renderer, scene, camera)) return true;
    *error = *carom_renderer_error(renderer);
    return false;
}

typedef struct frame_times {
    double step_ms, keep_ms, prepare_ms;
} frame_times;

static bool play_frame(carom_renderer *renderer, carom_scene *scene, const carom_camera *camera, frame_times *sum,
                       carom_error *error) {
    const double start = carom_clock_ms();
    carom_scene_keep_poses(scene);
    const double kept = carom_clock_ms();
    if (!carom_scene_step(scene, error)) return false;
    sum->keep_ms += kept - start;
    sum->step_ms += carom_clock_ms() - kept;
    if (!draw(renderer, scene, camera, error)) return false;
    sum->prepare_ms += carom_renderer_stats(renderer).prepare_ms;
    return true;
}

/* Plays frames as the window does, with a step in each, and prints what they cost the CPU. */
static bool time_frames(const render_request *request, carom_renderer *renderer, carom_scene *scene,
                        const carom_camera *camera, carom_error *error) {
    enum { UNTIMED_FRAMES = 2 }; /* in which arrays grow */
    carom_render_options options = request->options;
    options.lag = 0.5f;
    options.late_overlaps = true;
    carom_renderer_set_options(renderer, &options);
    frame_times untimed = {0}, sum = {0};
    const uint64_t total = UNTIMED_FRAMES + (uint64_t)request->timed_frames;
    carom_progress_begin("timing");
    for (uint64_t frame = 0; frame < total; frame++) {
        if (!go_on(request, (double)frame / (double)total, error)) return false;
        if (!play_frame(renderer, scene, camera, frame < UNTIMED_FRAMES ? &untimed : &sum, error)) return false;
    }
    carom_progress_wipe();
    const double frames = request->timed_frames;
    (void)printf("step %.2f ms; keeping poses %.2f ms and preparing a frame %.2f ms, together %.0f%% of a step\n",
                 sum.step_ms / frames, sum.keep_ms / frames, sum.prepare_ms / frames,
                 100 * (sum.keep_ms + sum.prepare_ms) / sum.step_ms);
    return true;
}

static bool draw_last(const render_request *request, carom_renderer *renderer, carom_scene *scene,
                      const carom_camera *camera, carom_error *error) {
    if (request->timed_frames > 0 && !time_frames(request, renderer, scene, camera, error)) return false;
    carom_renderer_set_options(renderer, &request->options);
    return draw(renderer, scene, camera, error) && carom_renderer_save_picture(renderer, request->output, error);
}

/* The camera and the ground are placed for the scene as it starts, so pictures of different steps can be compared. */
static bool advance_and_draw(const render_request *request, carom_scene *scene, carom_error *error) {
    const carom_quality quality = request->timed_frames > 0 ? CAROM_QUALITY_AUTO : CAROM_QUALITY_FULL;
    const carom_renderer_desc desc = {.loader = carom_offscreen_loader, .quality = quality};
    carom_renderer *renderer = carom_renderer_create(&desc, error);
    if (!renderer) return false;
    const picture_size size = request->size;
    const carom_camera camera = carom_camera_for_scene(scene, (float)size.width / (float)size.height);
    carom_renderer_resize(renderer, size.width, size.height);
    carom_renderer_place_ground(renderer, scene);

    const bool drawn = advance(request, scene, error) && draw_last(request, renderer, scene, &camera, error);
    carom_renderer_destroy(renderer);
    return drawn;
}

static bool render_scene(const render_request *request, carom_scene *scene, carom_error *error) {
    carom_offscreen *offscreen = carom_offscreen_create(request->size.width, request->size.height, error);
    if (!offscreen) return false;
    const bool written = advance_and_draw(request, scene, error);
    carom_offscreen_destroy(offscreen);
    return written;
}

static bool render_file(render_request request, carom_error *error) {
    char demo[CAROM_PATH_CAPACITY];
    if (!carom_output_check(request.output, error)) return false;
    if (!request.file) {
        if (!carom_find_asset("demo.json", demo, error)) return false;
        request.file = demo;
    }
    const carom_scene_desc desc = {.warn = carom_print_warning, .print = carom_print_note};
    carom_scene *scene = carom_scene_open(request.file, &desc, error);
    if (!scene) return false;
    carom_catch_interruptions();
    const bool written = render_scene(&request, scene, error);
    carom_scene_destroy(scene);
    return written;
}

static bool names_another_format(const char *path) {
    static const char *const extensions[] = {".jpg", ".jpeg", ".bmp", ".gif", ".tga", ".tif", ".tiff", ".webp"};
    for (size_t i = 0; i < CAROM_COUNT(extensions); i++) {
        if (carom_has_extension(path, extensions[i])) return true;
    }
    return false;
}

static int render(const carom_command *command, int count, char **arguments) {
    render_request request = {.size = {1280, 720}};
    const carom_option options[] = {
        {NULL, "FILE", "a scene or a model; default: the demo", carom_read_text, .target = &request.file},
        {"--output", "OUT.png", "the picture to write", carom_read_text, &request.output, .required = true,
         .alias = "-o"},
        {"--steps", "N", "how many timesteps to take first; default: 0", carom_read_count, .target = &request.steps},
        {"--time", "N", "then play N frames as the window would, and print their CPU time", carom_read_count,
         .target = &request.timed_frames},
        {"--size", "WxH", "in pixels; default: 1280x720", read_size, .target = &request.size},
        {"--show", "KINDS", "any of " SHOW_NAMES, read_volumes, .target = &request.options.volumes},
        {"--wireframe", NULL, "draw the edges of triangles only", carom_read_flag,
         .target = &request.options.wireframe},
    };
    int status;
    if (!carom_parse_options(command, options, CAROM_COUNT(options), count, arguments, &status)) return status;
    if (request.file && carom_path_same_file(request.file, request.output)) {
        return carom_print_usage_error(command, "the picture would overwrite %s", request.file);
    }
    if (names_another_format(request.output)) {
        return carom_print_usage_error(command, "the picture is a PNG, so it cannot be named %s", request.output);
    }
    carom_error error;
    return render_file(request, &error) ? CAROM_EXIT_SUCCESS : carom_print_error("%s", error.message);
}

const carom_command carom_render_command = {
    .name = "render",
    .usage = "[FILE] -o OUT.png [OPTIONS]",
    .summary = "Draws a scene or a model to a picture, with no display.",
    .main = render,
};
