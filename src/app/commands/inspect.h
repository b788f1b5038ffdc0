/* The two forms in which `carom inspect` prints what it finds. */
#ifndef CAROM_APP_INSPECT_H
#define CAROM_APP_INSPECT_H

#include "model/measures.h"

/* To standard output. Mass and inertia are for the density that a body has by default. False if writing fails. */
bool carom_inspect_print_json(const carom_model *model, const carom_measures *measures);
bool carom_inspect_print_text(const carom_model *model, const carom_measures *measures);

#endif
