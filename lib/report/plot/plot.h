/* Pictures of finished results, as one SVG image or an HTML page that holds it. */
#ifndef REPORT_PLOT_PLOT_H
#define REPORT_PLOT_PLOT_H

#include "judge/compare.h"

/*
 * Makes a new file, whole or not at all: SVG if its name ends so, and else HTML. "-" is
 * standard output. False sets errno.
 */
bool plot_to_file(const struct results *results, struct compare_options options,
                  const char *path);

#endif
