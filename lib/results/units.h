/* Times are kept in ns, bandwidths in MB/s, rates in ops/s and sizes in bytes. */
#ifndef RESULTS_UNITS_H
#define RESULTS_UNITS_H

#include <stdbool.h>

#define INSTRUCTIONS "insn"

struct unit {
	const char *name;
	const char *base;
	double size; /* in the base unit */
};

/* An unknown unit is its own base, and so is one like "mb/s" that may be bits or bytes.
 * The result may point at the argument. */
struct unit unit_named(const char *name);

/* Whether a base unit is a time, or something per time. */
bool is_timed(const char *base);

/* Whether a base unit is known to count work, which no change of speed can move. */
bool is_clockless(const char *base);

/* Whether a base unit is neither a time nor a rate, so that 0 is a value. */
bool may_be_zero(const char *base);

/* Without the binary dust that makes 1.6942 us 1694.1999999999998 ns. */
double in_base_unit(double number, struct unit unit);

/* The unit that shows this many of the base unit best. */
struct unit unit_for(const char *base, double number);

#endif
