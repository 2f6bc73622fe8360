#include "base/public.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "base/harmless.h"
#include "base/words.h"

#define IN_A_NAME LETTERS_AND_DIGITS "_.+-"

enum { LONGEST_TEXT = 1999 };

static struct words hidden_names;
static bool show_directories;

void hide_name(const char *name)
{
	if (name && *name && strcmp(name, "root") != 0 && !is_common_word(name))
		add_once(&hidden_names, name);
}

/* Hides each word that has it whole, as "ann" is in "ann-tmp" but not in "channel". */
static const char *without_name(const char *text, const char *name, const char *in_word)
{
	for (const char *at = text; (at = strstr(at, name)); at++) {
		const char *end = at + strlen(name);

		if ((at > text && isalpha((unsigned char)at[-1])) ||
		    isalpha((unsigned char)*end))
			continue;
		while (at > text && strchr(in_word, at[-1]))
			at--;
		return kept("%.*s" HIDDEN "%s", (int)(at - text), text,
		            without_name(end + strspn(end, in_word), name, in_word));
	}
	return text;
}

static const char *public_path(const char *path)
{
	struct words parts = split_words(path, "/");

	for (size_t i = parts.count; i--;)
		if (parts.at[i][strspn(parts.at[i], IN_A_NAME)] ||
		    (i && matches_any(parts.at[i - 1], "home Users")))
			parts.at[i] = HIDDEN;
	/* A program is not found without its "./". */
	if (show_directories || (parts.count == 2 && starts_with(path, "./")))
		return join_words(&parts, "/");
	return parts.count ? parts.at[parts.count - 1] : path;
}

static const char *public_paths(const char *list)
{
	struct words paths = split_words(list, ":");

	for (size_t i = 0; i < paths.count; i++)
		paths.at[i] = public_path(paths.at[i]);
	return join_words(&paths, ":");
}

/* NAME=VALUE, or NULL if the word is not that. */
static const char *public_assignment(const char *word, bool in_command)
{
	const char *name = up_to(word, "="), *value = strchr(word, '=');

	/* An encoded key ends in "=". */
	if (!value++ || !is_option_name(name) || *value == '=' ||
	    (!*value && matches_any(name, "*[0-9a-z]*")))
		return NULL;
	if (matches_any(name, "LD_PRELOAD LD_LIBRARY_PATH LD_AUDIT DYLD_*") ||
	    matches_any(value, "*.so"))
		return kept("%s=%s", name, public_paths(value));
	return kept("%s=%s", name,
	            is_plain_value(name, value, in_command) ? value : HIDDEN);
}

/* Only a kernel and a compiler have long names without "--". */
static bool is_bare_option(const char *word, bool in_command)
{
	if (in_command)
		return !word[strspn(word, "-.:![]{}$@")] ||
		       (starts_with(word, "--") && is_option_name(word));
	return (is_option_name(word) && !matches_any(word, "*.*.* -[ILB]?*")) ||
	       (matches_any(word, "-W[lpa]?-*") &&
	        !word[strspn(word, LETTERS_AND_DIGITS ",-")]);
}

static const char *public_word(const char *word, bool in_command, bool is_first)
{
	/* A value may follow its letter directly, as in -j8, -I/usr/include or -pSECRET.
	 */
	const bool by_letter = matches_any(word, "-[a-zA-Z]*");
	const char *assignment =
	    in_command && by_letter ? NULL : public_assignment(word, in_command);

	if (assignment)
		return assignment;
	if (is_plain(word) || is_bare_option(word, in_command))
		return word;
	if (by_letter)
		return strlen(word) < 4 || is_plain(word + 2) || is_common_word(word + 1)
		           ? word
		           : kept("%.2s" HIDDEN, word);
	if (in_command && (is_program(word) || (is_first && strchr(word, '/'))))
		return public_path(word);
	return HIDDEN;
}

/* Up to one of the separators that is not quoted. Leaves out its quotes. */
static size_t take_word(const char *text, const char *separators, char *word)
{
	const char *at = text;

	for (char quote = 0; *at && (quote || !strchr(separators, *at)); at++) {
		if (quote ? *at == quote : *at == '"' || *at == '\'') {
			quote = quote ? 0 : *at;
			continue;
		}
		at += *at == '\\' && quote != '\'' && at[1];
		*word++ = *at;
	}
	*word = '\0';
	return (size_t)(at - text);
}

/* A word that is harmless stays as it was typed. */
static const char *public_shell_text(const char *text, bool is_command)
{
	char *word = lasting(strlen(text) + 1, 1);
	struct words out = {0};
	bool is_first = true; /* the next word names a program */

	for (size_t length; *text; text += length) {
		length = take_word(text, is_command ? " ;|&()<>`" : " ", word);
		/* The rest of a kernel's options is a command line for init. */
		is_command |= !strcmp(word, "--");
		const char *shown =
		    length ? public_word(word, is_command, is_first) : word;

		if (length)
			is_first &= strchr(word, '=') != NULL;
		else if (*text != ' ')
			is_first = strchr(";|&(`", *text);
		length += !length;
		add_word(&out, strcmp(shown, word) ? kept("%s", shown)
		                                   : kept("%.*s", (int)length, text));
	}
	return join_words(&out, "");
}

static const char *public_message_word(const char *word, bool is_ours)
{
	if (!*word || is_plain(word) || (is_ours && is_prose(word)))
		return word;
	return is_program(word) && (!is_ours || strchr(word, '/')) ? public_path(word)
	                                                           : HIDDEN;
}

/* Punctuation around a word stays. Hidden words in a row become one. */
static const char *public_message(const char *text, bool is_ours)
{
	const struct words words = split_words(text, " ");
	struct words out = {0};
	bool after_hidden = false;

	for (size_t i = 0; i < words.count; i++) {
		const char *whole = words.at[i],
		           *start = whole + strspn(whole, "([\"'`*|");
		size_t length = strlen(start);

		while (length && strchr(")]\"'`:;,.!?", start[length - 1]))
			length--;
		/* A path may have blanks. */
		const char *shown =
		    after_hidden && strchr(start, '/')
		        ? HIDDEN
		        : public_message_word(trimmed(start, length), is_ours);
		const bool hidden = !strcmp(shown, HIDDEN);

		if (!hidden || !after_hidden || start > whole)
			add_text(&out, " %.*s%s", (int)(start - whole), whole, shown);
		add_word(&out, start + length);
		after_hidden = hidden && !start[length];
	}
	return join_words(&out, "");
}

const char *public_text(const char *text, enum text_kind kind)
{
	char *line = kept("%s", text), *quoted = strstr(line, QUOTING);
	struct utsname system;

	flatten(line);
	if (kind == TEXT_PATHS)
		text = public_paths(line);
	else if (kind != TEXT_MESSAGE)
		text = public_shell_text(line, kind == TEXT_COMMAND);
	else if (!quoted)
		text = public_message(line, true);
	else
		text = kept("%s:%s",
		            public_message(trimmed(line, (size_t)(quoted - line)), true),
		            public_message(quoted + strlen(QUOTING), false));
	hide_name(getenv("LOGNAME"));
	hide_name(getenv("USER"));
	if (uname(&system) >= 0)
		hide_name(up_to(system.nodename, "."));
	for (size_t i = 0; i < hidden_names.count; i++)
		text = without_name(text, hidden_names.at[i],
		                    kind == TEXT_MESSAGE ? IN_A_NAME "/=" : IN_A_NAME);
	return trimmed(text, strnlen(text, LONGEST_TEXT));
}

const char *public_text_with_directories(const char *text, enum text_kind kind)
{
	show_directories = true;
	text = public_text(text, kind);
	show_directories = false;
	return text;
}
