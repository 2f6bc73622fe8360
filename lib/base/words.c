#include "base/words.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* They are listed, so that a leak checker can tell them from real leaks. */
static void **blocks;
static size_t block_count;

void *keep(void *block)
{
	return *PUSH(blocks, block_count) = block;
}

size_t lasting_mark(void)
{
	return block_count;
}

void free_lasting_since(size_t mark)
{
	while (block_count > mark)
		free(blocks[--block_count]);
}

void *lasting(size_t count, size_t size)
{
	return keep(allocate(count, size));
}

char *formatted(const char *format, va_list arguments)
{
	va_list again;

	va_copy(again, arguments);
	const size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
	char *text = allocate(size, 1);

	va_end(again);
	vsnprintf(text, size, format, arguments);
	return text;
}

char *kept(const char *format, ...)
{
	char *text;

	FORMAT_ARGUMENTS(text, format);
	return keep(text);
}

char *trimmed(const char *text, size_t length)
{
	while (length && isspace((unsigned char)text[length - 1]))
		length--;
	for (; length && isspace((unsigned char)*text); length--)
		text++;
	return kept("%.*s", (int)length, text);
}

char *up_to(const char *text, const char *stops)
{
	return trimmed(text, strcspn(text, stops));
}

char *lower_case(const char *text)
{
	char *copy = kept("%s", text);

	for (char *at = copy; *at; at++)
		*at = (char)tolower((unsigned char)*at);
	return copy;
}

char *without_stat(const char *name)
{
	const char *stat = strstr(name, "/stat=");

	return trimmed(name, stat ? (size_t)(stat - name) : strlen(name));
}

void add_word(struct words *words, const char *word)
{
	if (words->count + 1 >= words->room) {
		words->room = 2 * words->room + 8;
		const char **at = lasting(words->room, sizeof *at);

		for (size_t i = 0; i < words->count; i++)
			at[i] = words->at[i];
		words->at = at;
	}
	words->at[words->count++] = word;
}

void add_text(struct words *words, const char *format, ...)
{
	char *text;

	FORMAT_ARGUMENTS(text, format);
	add_word(words, keep(text));
}

void add_words(struct words *words, const char *const more[])
{
	for (; more && *more; more++)
		add_word(words, *more);
}

size_t word_index(const struct words *words, const char *word)
{
	size_t at = 0;

	while (at < words->count && strcmp(words->at[at], word) != 0)
		at++;
	return at;
}

bool has_word(const struct words *words, const char *word)
{
	return word_index(words, word) < words->count;
}

void add_once(struct words *words, const char *word)
{
	if (!has_word(words, word))
		add_word(words, word);
}

struct words *words_under(struct dictionary *dictionary, const char *key)
{
	return dictionary_data(dictionary, key, sizeof(struct words));
}

static int by_text(const void *left, const void *right)
{
	return strcmp(*(char *const *)left, *(char *const *)right);
}

void sort_words(struct words words)
{
	if (words.count)
		qsort((void *)words.at, words.count, sizeof *words.at, by_text);
}

struct words split_words(const char *text, const char *separators)
{
	struct words words = {0};
	char *rest;

	for (char *word = strtok_r(kept("%s", text), separators, &rest); word;
	     word = strtok_r(NULL, separators, &rest))
		add_word(&words, word);
	return words;
}

char *join_words(const struct words *words, const char *separator)
{
	size_t size = 1;

	for (size_t i = 0; i < words->count; i++)
		size += strlen(words->at[i]) + strlen(separator);
	char *text = lasting(size, 1), *end = text;

	for (size_t i = 0; i < words->count; i++)
		end = stpcpy(stpcpy(end, i ? separator : ""), words->at[i]);
	return text;
}

bool is_metric_name(const char *text)
{
	return *text && !text[strspn(text, LETTERS_AND_DIGITS "_.+-/=")];
}

const char *shell_quoted(const char *word)
{
	const char *text = "";

	if (*word && !word[strspn(word, LETTERS_AND_DIGITS "_.,:=+/%-")])
		return word;
	for (const char *quote; (quote = strchr(word, '\'')); word = quote + 1)
		text = kept("%s%.*s'\\''", text, (int)(quote - word), word);
	return kept("'%s%s'", text, word);
}
