/* Whether figures are from undisturbed moments or from whole spans, in words. */
#ifndef REPORT_BASIS_H
#define REPORT_BASIS_H

#include "judge/estimate.h"
#include "results/units.h"

/* Beside enum mark: a figure from whole spans, among undisturbed ones. */
#define MARK_WHOLE_SPAN 0x100U

#define BASIS_TEXT_SIZE 256

/* "3.61 GHz" */
struct short_text clock_text(double mhz);

bool has_undisturbed_rows(const struct results *results);

/* Whether all that have undisturbed figures give them at one clock speed. */
bool has_one_clock(const struct results *results);

/* Why the two cannot be set side by side undisturbed; "" if there is nothing to say. */
void explain_whole_spans(const struct results *results, uint32_t base, uint32_t new,
                         char text[BASIS_TEXT_SIZE]);

/* What all the figures are, as a sentence; "" for files that know only whole spans. */
void describe_basis(const struct results *results, char text[BASIS_TEXT_SIZE]);

#endif
