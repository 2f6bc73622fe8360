/* For results_finish: which rows are shown undisturbed, and at what clock speed. */
#ifndef RESULTS_BASIS_H
#define RESULTS_BASIS_H

#include "results/results.h"

void choose_bases(struct results *results); /* once the values are sorted */

#endif
