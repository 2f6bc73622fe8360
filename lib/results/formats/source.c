/* The readers' input: lines, patterns, refusals, and what a file has held so far. */
#include "results/formats/source.h"

#include <regex.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct source source;

static jmp_buf *escape;
static struct dictionary part_keys, file_keys;

/* Frees the cause. */
static const char *located(char *cause)
{
	const size_t line = source.line ? source.line : source.origin.line;
	char *message = kept("%.380s%s: %.600s", source.origin.file,
	                     line ? kept(":%zu", line) : "", cause);

	free(cause);
	flatten(message);
	return message;
}

void refuse(const char *format, ...)
{
	char *cause;

	FORMAT_ARGUMENTS(cause, format);
	snprintf(source.error->text, sizeof source.error->text, "%s", located(cause));
	refuse_again();
}

void warn_of(const char *format, ...)
{
	char *cause;

	FORMAT_ARGUMENTS(cause, format);
	results_warn(source.results, located(cause));
}

void refuse_again(void)
{
	longjmp(*escape, 1);
}

bool attempt(void (*step)(void))
{
	jmp_buf here, *const outer = escape;

	if (setjmp(here)) {
		escape = outer;
		return false;
	}
	escape = &here;
	step();
	escape = outer;
	return true;
}

const char *line_after(const char *line)
{
	line += strcspn(line, "\n");
	return line + (*line != 0);
}

char *take_line(void)
{
	static char line[MAX_LINE + 1];
	const size_t length = strcspn(source.at, "\n"),
	             taken = (size_t)min_u64(length, MAX_LINE);

	memcpy(line, source.at, taken);
	line[taken] = 0;
	flatten(line);
	source.cut = !source.at[length];
	source.at += length + !source.cut;
	source.line++;
	return line;
}

char *take_word(char **text)
{
	char *word = *text + strspn(*text, " ");

	*text = word + strcspn(word, " ");
	if (**text)
		*(*text)++ = 0;
	return word;
}

char *trim(char *text)
{
	text += strspn(text, " ");
	for (size_t end = strlen(text); end && text[end - 1] == ' ';)
		text[--end] = 0;
	return text;
}

bool cut_ending(char *text, const char *ending)
{
	const size_t length = strlen(text), cut = strlen(ending);

	if (length < cut || strcmp(text + length - cut, ending) != 0)
		return false;
	text[length - cut] = 0;
	trim(text);
	return true;
}

bool parse_decimal(const char *text, double *number)
{
	char *end;

	*number = strtod(text, &end);
	return end != text && !*end && !text[strspn(text, DIGITS ".eE+-")];
}

/* Compiling takes far longer than matching, so it is done once. */
static const regex_t *compiled(const char *pattern)
{
	static struct dictionary patterns;
	const uint32_t known = patterns.count;
	regex_t *regex = dictionary_data(&patterns, pattern, sizeof *regex);

	return or_die(patterns.count > known && regcomp(regex, pattern, REG_EXTENDED)
	                  ? NULL
	                  : regex);
}

char **scan(const char *text, const char *pattern)
{
	char start[MAX_LINE + 1];
	regmatch_t places[6];

	*stpncpy(start, text, strnlen(text, MAX_LINE)) = 0;
	if (regexec(compiled(pattern), start, COUNT(places), places, 0))
		return NULL;
	char **groups = lasting(COUNT(places), sizeof *groups);

	for (size_t i = 1; i < COUNT(places); i++) {
		groups[i] = trimmed(start + (places[i].rm_so < 0 ? 0 : places[i].rm_so),
		                    (size_t)(places[i].rm_eo - places[i].rm_so));
		flatten(groups[i]);
	}
	return groups;
}

char *capture(const char *text, const char *pattern)
{
	char **groups = scan(text, pattern);

	return groups ? groups[1] : lasting(1, 1);
}

/* Frees the key. */
static void *recall_by(char *key, size_t size)
{
	void *data = dictionary_data(&part_keys, key, size);

	free(key);
	return data;
}

void *recall(size_t size, const char *format, ...)
{
	char *key;

	FORMAT_ARGUMENTS(key, format);
	return recall_by(key, size);
}

uint32_t *tally(const char *format, ...)
{
	char *key;

	FORMAT_ARGUMENTS(key, format);
	return recall_by(key, sizeof(uint32_t));
}

bool is_repeat(const char *format, ...)
{
	char *key;

	FORMAT_ARGUMENTS(key, format);
	return !dictionary_add_new(&file_keys, keep(key));
}

void forget_part(void)
{
	dictionary_free(&part_keys);
}

void forget_file(void)
{
	forget_part();
	dictionary_free(&file_keys);
}

uint64_t mix_text(uint64_t sum, const char *text, size_t length)
{
	for (; length--; text++)
		if ((unsigned char)*text > ' ')
			sum = (sum ^ (unsigned char)*text) * UINT64_C(1099511628211);
	return random_next(&sum);
}

bool skip_copy(bool (*begins_output)(const char *line))
{
	const char *end = source.at;
	size_t with_digits = 0;
	uint64_t sum = 0;

	do {
		const size_t length = strcspn(end, "\n");
		const bool has_digit = strcspn(end, DIGITS "\n") < length;

		/* Prose may differ, but not a figure or a "key: value" line. */
		if (has_digit || starts_with(end + strcspn(end, ": \n"), ": "))
			sum = mix_text(sum, end, length);
		with_digits += has_digit;
		end = line_after(end);
	} while (*end && !begins_output(end));
	/* A script may print a header with each row, and one row may well recur. */
	if (with_digits < 2 || !is_repeat("%jx", (uintmax_t)sum))
		return false;
	take_line();
	warn_of("a copy of the figures above; counted once");
	while (source.at < end)
		take_line();
	return true;
}
