#ifndef CAROM_BASE_COUNT_H
#define CAROM_BASE_COUNT_H

/* The number of items in an array of fixed size. */
#define CAROM_COUNT(array) (sizeof(array) / sizeof *(array))

#endif
