/* Elementary functions from power series. The C library's may round differently from one system to the next; these
 * use only exact or correctly rounded operations, and are good to a few units in the last place. */
#ifndef CAROM_SCENE_SCRIPT_LIBRARY_SERIES_H
#define CAROM_SCENE_SCRIPT_LIBRARY_SERIES_H

double carom_series_sin(double angle);
double carom_series_cos(double angle);
double carom_series_atan2(double y, double x);
double carom_series_exp(double x);
double carom_series_log(double x);

#endif
