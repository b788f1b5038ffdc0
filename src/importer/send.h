/* Writes the reply, as model/import/exchange.h lays it out. A failure to write is left in the stream. */
#ifndef CAROM_IMPORTER_SEND_H
#define CAROM_IMPORTER_SEND_H

#include <stdio.h>

#include "importer/builder.h"

void carom_send_model(FILE *reply, const carom_model_builder *builder);
void carom_send_texture(FILE *reply, const carom_texture *texture);
void carom_send_error(FILE *reply, const carom_error *error);

#endif
