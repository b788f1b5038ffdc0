/* The models that are compiled into carom::scene, and that its vehicles and characters are drawn with by default. */
#ifndef CAROM_BUILT_IN_H
#define CAROM_BUILT_IN_H

#include <carom/model.h>

CAROM_BEGIN_DECLS

/* As carom_model_load(), for the name of a file in assets/models/built_in, such as "car_wheel.glb". */
const carom_model *carom_model_load_built_in(const char *name, carom_error *error);

CAROM_END_DECLS
#endif
