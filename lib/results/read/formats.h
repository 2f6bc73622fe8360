/* From clean text to the reader of each of its parts. */
#ifndef RESULTS_READ_FORMATS_H
#define RESULTS_READ_FORMATS_H

#include "results/read/copies.h"

/* Adds the origins of the runs that it reads. */
bool read_text(struct source *source, struct origins *origins);

#endif
