/* Texts, and lists of them, that last until the program ends. Not for work per value. */
#ifndef BASE_WORDS_H
#define BASE_WORDS_H

#include <stdarg.h>

#include "base/store.h"

#define LETTERS_AND_DIGITS                                                               \
	"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

/* Whether the text has only the characters of a metric's name. */
bool is_metric_name(const char *text);

/* Within a function like printf: sets text to what it would print, for free(). */
#define FORMAT_ARGUMENTS(text, format)                                                   \
	do {                                                                             \
		va_list arguments;                                                       \
		va_start(arguments, format);                                             \
		(text) = formatted(format, arguments);                                   \
		va_end(arguments);                                                       \
	} while (0)

char *formatted(const char *format, va_list arguments);

/* Zeroed memory that is never freed. */
void *lasting(size_t count, size_t size);
void *keep(void *block); /* makes a block from malloc one of those */

/* For a task that comes often and leaves nothing behind: frees all that it made here. */
size_t lasting_mark(void);
void free_lasting_since(size_t mark);

/* As printf would print it. */
char *kept(const char *format, ...) PRINTF_LIKE(1);

/* As one word for a shell: in single quotes, unless it needs none. */
const char *shell_quoted(const char *word);

/* A copy of this many bytes, without white space at either end. */
char *trimmed(const char *text, size_t length);

/* A copy up to the first of these characters, as of a probe's name up to "/". */
char *up_to(const char *text, const char *stops);

char *lower_case(const char *text);

/* A copy of a metric's name, without the "/stat=" of a further figure. */
char *without_stat(const char *name);

/* By its path, or in PATH and then these directories, parted by colons; or NULL. */
const char *find_executable(const char *name, const char *further);

/* Starts as all zeros. Once it has a word, NULL follows the last. */
struct words {
	const char **at;
	size_t count, room;
};

void add_word(struct words *words, const char *word);
void add_text(struct words *words, const char *format, ...) PRINTF_LIKE(2);
void add_once(struct words *words, const char *word);          /* unless it has it */
void add_words(struct words *words, const char *const more[]); /* NULL, or up to one */
bool has_word(const struct words *words, const char *word);
size_t word_index(const struct words *words, const char *word); /* else the count */

/* A dictionary can gather words under its keys. A new key has none. */
struct words *words_under(struct dictionary *dictionary, const char *key);

void sort_words(struct words words);

/* The parts that are not empty. */
struct words split_words(const char *text, const char *separators);
char *join_words(const struct words *words, const char *separator);

#endif
