#include "model/export/xml.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "model/file.h"

void carom_xml_begin(carom_xml *xml, const char *element) {
    assert(xml->depth < CAROM_XML_MAX_DEPTH);
    if (xml->depth == 0) carom_buffer_print(&xml->text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    if (xml->in_tag) carom_buffer_print(&xml->text, ">\n");
    carom_buffer_repeat(&xml->text, ' ', 2 * xml->depth);
    carom_buffer_print(&xml->text, "<%s", element);
    xml->open[xml->depth++] = element;
    xml->in_tag = true;
}

void carom_xml_end(carom_xml *xml) {
    assert(xml->depth > 0);
    const char *element = xml->open[--xml->depth];
    if (xml->in_tag) {
        carom_buffer_print(&xml->text, "/>\n");
    } else {
        carom_buffer_repeat(&xml->text, ' ', 2 * xml->depth);
        carom_buffer_print(&xml->text, "</%s>\n", element);
    }
    xml->in_tag = false;
}

/* The length of a character that XML cannot hold even when escaped, or 0. */
static size_t forbidden_length(const char *text) {
    if ((unsigned char)*text < ' ') return 1;
    return strncmp(text, "\xEF\xBF\xBE", 3) == 0 || strncmp(text, "\xEF\xBF\xBF", 3) == 0 ? 3 : 0;
}

static void add_escaped(carom_buffer *buffer, const char *text) {
    static const char special[] = "&<>\"";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    while (*text) {
        const size_t forbidden = forbidden_length(text);
        const char *found = strchr(special, *text);
        if (found) {
            carom_buffer_print(buffer, "%s", entities[found - special]);
        } else {
            carom_buffer_add(buffer, forbidden ? "_" : text, 1);
        }
        text += forbidden ? forbidden : 1;
    }
}

void carom_xml_text(carom_xml *xml, const char *attribute, const char *format, ...) {
    char value[CAROM_PATH_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);

    carom_buffer_print(&xml->text, " %s=\"", attribute);
    add_escaped(&xml->text, value);
    carom_buffer_add(&xml->text, "\"", 1);
}

void carom_xml_floats(carom_xml *xml, const char *attribute, const float *values, size_t count) {
    carom_buffer_print(&xml->text, " %s=\"", attribute);
    carom_buffer_print_floats(&xml->text, values, count);
    carom_buffer_add(&xml->text, "\"", 1);
}

void carom_xml_float(carom_xml *xml, const char *attribute, float value) {
    carom_xml_floats(xml, attribute, &value, 1);
}

void carom_xml_vector(carom_xml *xml, const char *attribute, vec3s vector) {
    carom_xml_floats(xml, attribute, vector.raw, 3);
}
