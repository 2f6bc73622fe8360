/* The readers' input: lines, patterns, refusals, and what a file has held so far. */
#include "results/formats/source.h"

#include <regex.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct source source;

static jmp_buf *escape;
static struct dictionary part_keys, file_keys;

static const char *located(const char *cause)
{
	const size_t line = source.line ? source.line : source.origin.line;
	char *message = kept("%.380s%s: %.600s", source.origin.file,
	                     line ? kept(":%zu", line) : "", cause);

	flatten(message);
	return message;
}

void refuse(const char *format, ...)
{
	char *cause;

	FORMAT_ARGUMENTS(cause, format);
	snprintf(source.error->text, sizeof source.error->text, "%s",
	         located(keep(cause)));
	refuse_again();
}

void warn_of(const char *format, ...)
{
	char *cause;

	FORMAT_ARGUMENTS(cause, format);
	results_warn(source.results, located(keep(cause)));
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

unsigned place_in(const char *const list[], const char *word)
{
	unsigned place = 0;

	while (list[place] && strcasecmp(list[place], word) != 0)
		place++;
	return place;
}

bool parse_decimal(const char *text, double *number)
{
	char *end;

	*number = strtod(text, &end);
	return end != text && !*end && !text[strspn(text, DIGITS ".eE+-")];
}

char **scan(const char *text, const char *pattern)
{
	static struct dictionary compiled; /* which takes far longer than matching */
	const bool is_new = dictionary_add_new(&compiled, pattern);
	regex_t *regex = dictionary_data(&compiled, pattern, sizeof *regex);
	char start[MAX_LINE + 1];
	regmatch_t places[6];

	or_die(is_new && regcomp(regex, pattern, REG_EXTENDED) ? NULL : regex);
	*stpncpy(start, text, strnlen(text, MAX_LINE)) = 0;
	if (regexec(regex, start, COUNT(places), places, 0))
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

void *recall(size_t size, const char *format, ...)
{
	char *key;

	FORMAT_ARGUMENTS(key, format);
	void *data = dictionary_data(&part_keys, key, size);

	free(key);
	return data;
}

bool is_repeat(const char *key)
{
	return !dictionary_add_new(&file_keys, key);
}

void forget(bool whole_file)
{
	dictionary_free(&part_keys);
	if (whole_file)
		dictionary_free(&file_keys);
}

uint64_t mix_text(uint64_t sum, const char *text)
{
	for (; *text && *text != '\n'; text++)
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
		const bool has_digit = strcspn(end, DIGITS "\n") < strcspn(end, "\n");

		/* Prose may differ, but not a figure or a "key: value" line. */
		if (has_digit || starts_with(end + strcspn(end, ": \n"), ": "))
			sum = mix_text(sum, end);
		with_digits += has_digit;
		end = line_after(end);
	} while (*end && !begins_output(end));
	/* A script may print a header with each row, and one row may well recur. */
	if (with_digits < 2 || !is_repeat(kept("%jx", (uintmax_t)sum)))
		return false;
	take_line();
	warn_of("a copy of the figures above; counted once");
	while (source.at < end)
		take_line();
	return true;
}
