/* Small things that every part uses: sizes, bounded text, seeded random numbers. */
#ifndef BASE_BASE_H
#define BASE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define KIB UINT64_C(1024)
#define MIB (KIB * KIB)
#define GIB (KIB * MIB)
#define DIGITS "0123456789"
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* A profile in a results file is cut after so many. */
enum { STORED_FUNCTIONS = 60 };

/* Digits only. False if there is anything else, or on overflow. */
bool parse_count(const char *text, uint64_t *count);

/* "4096", "64k", "1.5MiB". A number without a suffix counts in bare_unit bytes. */
bool parse_size(const char *text, uint64_t bare_unit, uint64_t *bytes);

/* "5" or "2.5%", above 0 and up to 1000, as a share. */
bool parse_percent(const char *text, double *share);

/* Short text returned by value: printf("%s", size_text(n).s). */
struct short_text {
	char s[32];
};

/* The exact size in the largest unit that divides it: "0k", "512", "1536k". */
struct short_text size_text(uint64_t bytes);

/* Three significant digits, never an exponent. */
struct short_text three_digits(double value);

/* Adds to the string in buffer; false if it had to be cut. */
bool append(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3);

/* Replaces control characters with blanks, so that text stays on one line. */
void flatten(char *text);

/* Takes one character of UTF-8 off the text, or a byte that is no part of any. */
uint32_t next_character(const char **text);
enum { NO_CHARACTER = 0xfffd };

uint32_t hash_of(const char *text);

bool starts_with(const char *text, const char *prefix);

/* Does the name match one of these shell patterns, parted by blanks or commas? */
bool matches_any(const char *name, const char *patterns);

/* The same for a metric, which a pattern also selects if it matches its start up to a
 * slash. */
bool is_selected(const char *name, const char *patterns);

/* A closed pipe or a file size limit then fails the write, and does not kill. */
void survive_failed_writes(void);

/* False if any output so far was lost, which it says once. Call it before errno changes.
 */
bool flush_stdout(void);

/* Any seed will do as the state. The sequence is the same on every system. */
uint64_t random_next(uint64_t *state);
uint64_t random_below(uint64_t *state, uint64_t limit);
double random_unit(uint64_t *state);   /* above 0, below 1 */
double random_normal(uint64_t *state); /* mean 0, deviation 1 */
void random_fill(uint64_t *state, void *buffer, size_t size);

/* A fixed shuffle of 0 to count - 1 that needs no table. */
uint64_t shuffled(uint64_t index, uint64_t count);

static inline uint64_t min_u64(uint64_t a, uint64_t b)
{
	return a < b ? a : b;
}

static inline uint64_t max_u64(uint64_t a, uint64_t b)
{
	return a > b ? a : b;
}

#endif
