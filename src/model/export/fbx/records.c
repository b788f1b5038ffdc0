#include "model/export/fbx/records.h"

#include <assert.h>
#include <string.h>

#include "base/count.h"

enum { VERSION = 7400, RECORD_HEADER = 13, SIGNATURE = 16 };

/* Autodesk's reader checks the file's id and its footer against its time of creation. This is a set that agrees, and a
 * fixed time also keeps the bytes the same from run to run. */
static const char creation_time[] = "1970-01-01 10:00:00:000";
static const char file_id[] = "\x28\xB3\x2A\xEB\xB6\x24\xCC\xC2\xBF\xC8\xB0\x2A\xA9\x2B\xFC\xF1";
static const char footer_id[] = "\xFA\xBC\xAB\x09\xD0\xC8\xD4\x66\xB1\x76\xFB\x83\x1C\xF7\x26\x7E";

static const char first_bytes[] = "Kaydara FBX Binary  \0\x1A";
static const char last_bytes[] = "\xF8\x5A\x8C\x6A\xDE\xF5\xD9\x7E\xEC\xE9\x0C\xE3\x75\x8F\x29\x0B";

static void end_values(carom_fbx *fbx, const struct carom_fbx_record *record) {
    if (record->has_children) return;
    carom_buffer_patch(&fbx->file, record->start + 4, record->value_count);
    carom_buffer_patch(&fbx->file, record->start + 8, fbx->file.bytes.count - record->values_start);
}

void carom_fbx_begin(carom_fbx *fbx, const char *name) {
    assert(fbx->depth < CAROM_FBX_MAX_DEPTH);
    if (fbx->depth > 0) {
        end_values(fbx, &fbx->open[fbx->depth - 1]);
        fbx->open[fbx->depth - 1].has_children = true;
    }
    const size_t start = fbx->file.bytes.count;
    carom_buffer_repeat(&fbx->file, 0, RECORD_HEADER - 1);
    carom_buffer_integer(&fbx->file, strlen(name), 1);
    carom_buffer_add(&fbx->file, name, strlen(name));
    fbx->open[fbx->depth++] = (struct carom_fbx_record){.start = start, .values_start = fbx->file.bytes.count};
}

/* An all-zero header ends a list of children. */
void carom_fbx_end(carom_fbx *fbx) {
    assert(fbx->depth > 0);
    const struct carom_fbx_record *record = &fbx->open[--fbx->depth];
    end_values(fbx, record);
    if (record->has_children || record->value_count == 0) carom_buffer_repeat(&fbx->file, 0, RECORD_HEADER);
    carom_buffer_patch(&fbx->file, record->start, fbx->file.bytes.count);
}

static void begin_value(carom_fbx *fbx, char type) {
    fbx->open[fbx->depth - 1].value_count++;
    carom_buffer_add(&fbx->file, &type, 1);
}

void carom_fbx_add_integer(carom_fbx *fbx, int32_t value) {
    begin_value(fbx, 'I');
    carom_buffer_integer(&fbx->file, (uint32_t)value, 4);
}

void carom_fbx_add_id(carom_fbx *fbx, uint64_t id) {
    begin_value(fbx, 'L');
    carom_buffer_integer(&fbx->file, id, 8);
}

static void add_number(carom_fbx *fbx, double value) {
    begin_value(fbx, 'D');
    carom_buffer_double(&fbx->file, value);
}

static void add_sized(carom_fbx *fbx, char type, const void *bytes, size_t size) {
    begin_value(fbx, type);
    carom_buffer_integer(&fbx->file, size, 4);
    carom_buffer_add(&fbx->file, bytes, size);
}

void carom_fbx_add_text(carom_fbx *fbx, const char *text) {
    add_sized(fbx, 'S', text, strlen(text));
}

void carom_fbx_add_bytes(carom_fbx *fbx, const void *bytes, size_t size) {
    add_sized(fbx, 'R', bytes, size);
}

void carom_fbx_integer(carom_fbx *fbx, const char *name, int32_t value) {
    carom_fbx_begin(fbx, name);
    carom_fbx_add_integer(fbx, value);
    carom_fbx_end(fbx);
}

void carom_fbx_text(carom_fbx *fbx, const char *name, const char *text) {
    carom_fbx_begin(fbx, name);
    carom_fbx_add_text(fbx, text);
    carom_fbx_end(fbx);
}

static void begin_array(carom_fbx *fbx, const char *name, char type, size_t count, size_t item_size) {
    enum { UNCOMPRESSED = 0 };
    carom_fbx_begin(fbx, name);
    begin_value(fbx, type);
    carom_buffer_integer(&fbx->file, count, 4);
    carom_buffer_integer(&fbx->file, UNCOMPRESSED, 4);
    carom_buffer_integer(&fbx->file, count * item_size, 4);
}

void carom_fbx_begin_doubles(carom_fbx *fbx, const char *name, size_t count) {
    begin_array(fbx, name, 'd', count, 8);
}

void carom_fbx_begin_integers(carom_fbx *fbx, const char *name, size_t count) {
    begin_array(fbx, name, 'i', count, 4);
}

/* Control characters separate the name from its type, and a colon would start a namespace. */
void carom_fbx_begin_object(carom_fbx *fbx, const char *type, uint64_t id, const char *name, const char *kind) {
    carom_fbx_begin(fbx, type);
    carom_fbx_add_id(fbx, id);
    begin_value(fbx, 'S');
    carom_buffer_integer(&fbx->file, strlen(name) + 2 + strlen(type), 4);
    for (; *name; name++) {
        carom_buffer_add(&fbx->file, (unsigned char)*name < ' ' || *name == ':' ? "_" : name, 1);
    }
    carom_buffer_add(&fbx->file, "\0\1", 2);
    carom_buffer_add(&fbx->file, type, strlen(type));
    carom_fbx_add_text(fbx, kind);
}

static void begin_property(carom_fbx *fbx, const char *name, const char *type, const char *label, const char *flags) {
    carom_fbx_begin(fbx, "P");
    carom_fbx_add_text(fbx, name);
    carom_fbx_add_text(fbx, type);
    carom_fbx_add_text(fbx, label);
    carom_fbx_add_text(fbx, flags);
}

void carom_fbx_integer_property(carom_fbx *fbx, const char *name, const char *type, int32_t value) {
    begin_property(fbx, name, type, strcmp(type, "int") == 0 ? "Integer" : "", "");
    carom_fbx_add_integer(fbx, value);
    carom_fbx_end(fbx);
}

/* All types but the plain "double" are flagged as ones that can be animated. */
void carom_fbx_number_property(carom_fbx *fbx, const char *name, const char *type, float value) {
    const bool plain = strcmp(type, "double") == 0;
    begin_property(fbx, name, type, plain ? "Number" : "", plain ? "" : "A");
    add_number(fbx, value);
    carom_fbx_end(fbx);
}

void carom_fbx_vector_property(carom_fbx *fbx, const char *name, const char *type, vec3s value) {
    begin_property(fbx, name, type, "", "A");
    for (int axis = 0; axis < 3; axis++) {
        add_number(fbx, value.raw[axis]);
    }
    carom_fbx_end(fbx);
}

void carom_fbx_connect(carom_fbx *fbx, uint64_t child, uint64_t parent, const char *property) {
    carom_fbx_begin(fbx, "C");
    carom_fbx_add_text(fbx, property ? "OP" : "OO");
    carom_fbx_add_id(fbx, child);
    carom_fbx_add_id(fbx, parent);
    if (property) carom_fbx_add_text(fbx, property);
    carom_fbx_end(fbx);
}

static void write_time_stamp(carom_fbx *fbx) {
    static const struct {
        const char *name;
        int32_t value;
    } fields[] = {{"Version", 1000}, {"Year", 1970}, {"Month", 1},  {"Day", 1},
                  {"Hour", 10},      {"Minute", 0},  {"Second", 0}, {"Millisecond", 0}};
    carom_fbx_begin(fbx, "CreationTimeStamp");
    for (size_t i = 0; i < CAROM_COUNT(fields); i++) {
        carom_fbx_integer(fbx, fields[i].name, fields[i].value);
    }
    carom_fbx_end(fbx);
}

void carom_fbx_begin_file(carom_fbx *fbx) {
    *fbx = (carom_fbx){0};
    carom_buffer_add(&fbx->file, first_bytes, sizeof first_bytes);
    carom_buffer_integer(&fbx->file, VERSION, 4);

    carom_fbx_begin(fbx, "FBXHeaderExtension");
    carom_fbx_integer(fbx, "FBXHeaderVersion", 1003);
    carom_fbx_integer(fbx, "FBXVersion", VERSION);
    carom_fbx_integer(fbx, "EncryptionType", 0);
    write_time_stamp(fbx);
    carom_fbx_text(fbx, "Creator", "carom");
    carom_fbx_end(fbx);

    carom_fbx_begin(fbx, "FileId");
    carom_fbx_add_bytes(fbx, file_id, SIGNATURE);
    carom_fbx_end(fbx);
    carom_fbx_text(fbx, "CreationTime", creation_time);
    carom_fbx_text(fbx, "Creator", "carom");
}

void carom_fbx_end_file(carom_fbx *fbx) {
    carom_buffer *file = &fbx->file;
    carom_buffer_repeat(file, 0, RECORD_HEADER);
    carom_buffer_add(file, footer_id, SIGNATURE);
    carom_buffer_repeat(file, 0, 4);
    carom_buffer_repeat(file, 0, 16 - file->bytes.count % 16);
    carom_buffer_integer(file, VERSION, 4);
    carom_buffer_repeat(file, 0, 120);
    carom_buffer_add(file, last_bytes, SIGNATURE);
}
