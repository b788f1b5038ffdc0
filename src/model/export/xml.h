/* Writes indented XML that has elements and attributes but no text. */
#ifndef CAROM_MODEL_EXPORT_XML_H
#define CAROM_MODEL_EXPORT_XML_H

#include "model/export/buffer.h"

enum { CAROM_XML_MAX_DEPTH = 8 };

/* All zero is empty. */
typedef struct carom_xml {
    carom_buffer text;
    const char *open[CAROM_XML_MAX_DEPTH];
    size_t depth;
    bool in_tag; /* attributes may still follow */
} carom_xml;

void carom_xml_begin(carom_xml *xml, const char *element);
void carom_xml_end(carom_xml *xml);

/* Attributes of the element that was just begun. The formatted text, which must be UTF-8, is escaped. */
void carom_xml_text(carom_xml *xml, const char *attribute, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void carom_xml_floats(carom_xml *xml, const char *attribute, const float *values, size_t count);
void carom_xml_float(carom_xml *xml, const char *attribute, float value);
void carom_xml_vector(carom_xml *xml, const char *attribute, vec3s vector);

#endif
