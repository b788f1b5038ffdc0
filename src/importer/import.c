/* Runs Assimp, which reads every file through us: that is where text is tidied, broken paths are repaired and
 * missing material files are noticed. */
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "importer/builder.h"
#include "model/check/check.h"

typedef struct file_system {
    struct aiFileIO callbacks; /* first, so that Assimp's pointer to it is also one to this */
    carom_model_builder *builder;
    carom_file model_file;
    bool missed_materials, out_of_memory;
} file_system;

typedef struct stream {
    struct aiFile callbacks; /* likewise first */
    carom_file file;
    size_t position;
} stream;

static size_t stream_read(struct aiFile *handle, char *buffer, size_t size, size_t count) {
    stream *from = (stream *)handle;
    const size_t available = size ? (from->file.size - from->position) / size : 0;
    if (count > available) count = available;
    if (count > 0) memcpy(buffer, from->file.bytes + from->position, size * count);
    from->position += size * count;
    return count;
}

static size_t stream_tell(struct aiFile *handle) {
    return ((stream *)handle)->position;
}

static size_t stream_size(struct aiFile *handle) {
    return ((stream *)handle)->file.size;
}

/* A step back arrives as a huge offset, which wraps round to the right place. */
static aiReturn stream_seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    stream *moved = (stream *)handle;
    if (origin == aiOrigin_CUR) offset += moved->position;
    if (origin == aiOrigin_END) offset += moved->file.size;
    if (offset > moved->file.size) return aiReturn_FAILURE;
    moved->position = offset;
    return aiReturn_SUCCESS;
}

/* Assimp skips an OBJ or MTL statement that is indented, and takes a comment after a vertex or a face for part of it.
 * Other statements keep their #, which names such as "Material #2" have. */
static void tidy_wavefront_text(carom_file *file) {
    char *to = file->bytes;
    for (carom_span rest = span_of(file); span_length(rest) > 0;) {
        carom_span line = carom_span_line(&rest);
        const bool ended = line.end < rest.at;
        const carom_span keyword = carom_span_word(&line);
        const char *comment = span_length(keyword) <= 2 ? memchr(line.at, '#', span_length(line)) : NULL;
        const bool numeric = *keyword.at == 'v' || *keyword.at == 'f';
        const carom_span kept = {keyword.at, comment && numeric ? comment : line.end};
        memmove(to, kept.at, span_length(kept));
        to += span_length(kept);
        if (ended) *to++ = '\n';
    }
    *to = '\0';
    file->size = (size_t)(to - file->bytes);
}

/* Just past the XML tag that starts here, or at the end of the text. */
static char *skip_tag(char *tag) {
    for (char quote = 0; *tag; tag++) {
        if (*tag == '>' && !quote) return tag + 1;
        if (*tag == quote) {
            quote = 0;
        } else if (!quote && (*tag == '"' || *tag == '\'') && tag[-1] == '=') {
            quote = *tag;
        }
    }
    return tag;
}

/* Assimp refuses or misreads some Collada lists that have spaces before their first item, so in every element those
 * spaces are moved behind its text. */
static void tidy_collada_text(carom_file *file) {
    for (char *at = strchr(file->bytes, '<'); at; at = strchr(at, '<')) {
        at = skip_tag(at);
        const size_t spaces = strspn(at, " \t\r\n"), length = strcspn(at + spaces, "<");
        memmove(at, at + spaces, length);
        memset(at + length, ' ', spaces);
    }
}

/* Once a material file is missing, Assimp tries other spellings of it, and then the one named like the model. */
static void note_missing_materials(file_system *files, const char *name) {
    const char *base = carom_base_name(name), *model = carom_base_name(files->model_file.path);
    const bool is_guess = strlen(base) == strlen(model) && strncmp(base, model, strlen(base) - strlen("mtl")) == 0;
    if (is_guess && files->missed_materials) return;
    files->missed_materials = true;
    if (!carom_builder_warn(files->builder, "cannot find the material file %s; using a plain look", base)) {
        files->out_of_memory = true;
    }
}

static bool read_companion(file_system *files, const char *name, carom_file *file) {
    const char *model_path = files->model_file.path;
    const size_t folder = carom_folder_length(model_path);
    if (strncmp(name, model_path, folder) == 0) name += folder;

    char path[CAROM_PATH_CAPACITY];
    const bool found = carom_find_companion(model_path, name, path);
    if (found && !carom_builder_note_file(files->builder, path)) files->out_of_memory = true;
    if (!found || !carom_file_read(path, file, NULL)) {
        if (carom_has_extension(name, ".mtl")) note_missing_materials(files, name);
        return false;
    }
    if (carom_has_extension(path, ".mtl")) tidy_wavefront_text(file);
    file->path = NULL;
    return true;
}

static struct aiFile *open_stream(struct aiFileIO *callbacks, const char *name, const char *mode) {
    file_system *files = (file_system *)callbacks;
    stream *opened = mode[0] == 'r' ? malloc(sizeof *opened) : NULL;
    if (!opened) return NULL;
    *opened = (stream){
        .callbacks = {.ReadProc = stream_read,
                      .TellProc = stream_tell,
                      .FileSizeProc = stream_size,
                      .SeekProc = stream_seek},
        .file = files->model_file,
    };
    if (strcmp(name, files->model_file.path) == 0 || read_companion(files, name, &opened->file)) {
        return &opened->callbacks;
    }
    free(opened);
    return NULL;
}

static void close_stream(struct aiFileIO *callbacks, struct aiFile *handle) {
    stream *closed = (stream *)handle;
    if (closed->file.bytes != ((file_system *)callbacks)->model_file.bytes) free(closed->file.bytes);
    free(closed);
}

static bool fail_with_assimp_error(const carom_model_builder *builder) {
    const char *path = builder->model->path, *cause = aiGetErrorString();
    if (strstr(cause, "bad_alloc")) return carom_builder_fail_memory(builder);
    if (strstr(cause, "No suitable reader")) {
        return carom_fail(builder->error, CAROM_ERROR_INVALID,
                          "%s: not a model in a known format (OBJ, glTF, FBX, Collada, STL, PLY, 3DS and others)",
                          path);
    }
    const char *text = carom_arena_text(builder->arena, *cause ? cause : "it is damaged");
    if (!text) return carom_builder_fail_memory(builder);
    return carom_fail(builder->error, CAROM_ERROR_INVALID, "%s: cannot read the model: %.*s", path,
                      (int)strcspn(text, "\r\n"), text);
}

static bool run_assimp(file_system *files) {
    carom_model_builder *builder = files->builder;
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    builder->scene = aiImportFileExWithProperties(files->model_file.path, 0, &files->callbacks, settings);
    const bool done = builder->scene || fail_with_assimp_error(builder);
    aiReleasePropertyStore(settings);
    return done && !files->out_of_memory;
}

static bool is_finite(struct aiVector3D point) {
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

/* Assimp's own validation refuses too much, such as an STL with an empty solid, and lets a NaN through. */
static bool check_faces(const carom_model_builder *builder, const struct aiMesh *mesh, unsigned mesh_number) {
    for (unsigned face = 0; face < mesh->mNumFaces; face++) {
        for (unsigned corner = 0; corner < mesh->mFaces[face].mNumIndices; corner++) {
            const unsigned index = mesh->mFaces[face].mIndices[corner];
            const bool exists = mesh->mVertices && index < mesh->mNumVertices;
            if (exists && is_finite(mesh->mVertices[index])) continue;
            return carom_fail(builder->error, CAROM_ERROR_INVALID, "%s: mesh %u, face %u: corner %u %s",
                              builder->model->path, mesh_number + 1, face + 1, corner + 1,
                              exists ? "has a coordinate that is not finite" : "is a vertex that does not exist");
        }
    }
    return true;
}

static bool triangulate(carom_model_builder *builder) {
    for (unsigned i = 0; i < builder->scene->mNumMeshes; i++) {
        if (!check_faces(builder, builder->scene->mMeshes[i], i)) return false;
    }
    /* Texture transforms in glTF are applied later, by us. */
    const unsigned uv_step = carom_builder_format_is(builder, "glTF") ? 0 : aiProcess_TransformUVCoords;

    /* On failure this frees the scene. */
    builder->scene = aiApplyPostProcessing(builder->scene, aiProcess_Triangulate | uv_step);
    return builder->scene || carom_fail(builder->error, CAROM_ERROR_INVALID, "%s: cannot cut its faces into triangles",
                                        builder->model->path);
}

bool carom_import_scene(carom_model_builder *builder, carom_file *file) {
    if (carom_has_extension(file->path, ".obj")) tidy_wavefront_text(file);
    if (carom_has_extension(file->path, ".dae")) tidy_collada_text(file);
    file_system files = {{.OpenProc = open_stream, .CloseProc = close_stream}, builder, .model_file = *file};
    return run_assimp(&files) && triangulate(builder);
}
