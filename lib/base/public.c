#include "base/public.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "base/harmless.h"
#include "base/words.h"

#define SHELL_SIGNS ";|&()<>`"

enum { LONGEST_TEXT = 2000 };

static struct words hidden_names;
static bool show_directories;

void hide_name(const char *name)
{
	if (name && *name && strcmp(name, "root") != 0 && !is_common_word(name))
		add_word(&hidden_names, name);
}

static void hide_user_and_host(void)
{
	static bool done;
	struct utsname system;

	if (done)
		return;
	done = true;
	hide_name(getenv("LOGNAME"));
	hide_name(getenv("USER"));
	if (uname(&system) >= 0)
		hide_name(up_to(system.nodename, "."));
}

/* Whole, as "ann" is in "ann-tmp" but not in "channel". */
static bool has_hidden_name(const char *word)
{
	for (size_t i = 0; i < hidden_names.count; i++) {
		const char *name = hidden_names.at[i];

		for (const char *at = word; (at = strstr(at, name)); at++)
			if ((at == word || !isalpha((unsigned char)at[-1])) &&
			    !isalpha((unsigned char)at[strlen(name)]))
				return true;
	}
	return false;
}

static const char *kept_if(bool harmless, const char *word)
{
	return harmless && !has_hidden_name(word) ? word : HIDDEN;
}

static const char *public_path(const char *path)
{
	const struct words parts = split_words(path, "/");
	/* A program is not found without this. */
	const char *shown = parts.count == 2 && starts_with(path, "./") ? "./" : "";

	for (size_t i = 0; i < parts.count; i++) {
		const char *part = parts.at[i];
		const bool is_home = i && matches_any(parts.at[i - 1], "home Users");

		part = kept_if(!is_home && !part[strspn(part, LETTERS_AND_DIGITS "_.+-")],
		               part);
		if (i + 1 == parts.count)
			return kept("%s%s", shown, part);
		if (show_directories)
			shown = kept("%s%s/", shown, part);
	}
	return path;
}

static const char *public_paths(const char *list)
{
	const char *shown = "";

	for (size_t length;; list += length + 1) {
		length = strcspn(list, ":");
		shown = kept("%s%s%.1s", shown, public_path(trimmed(list, length)),
		             list + length);
		if (!list[length] || strlen(shown) > LONGEST_TEXT)
			return shown;
	}
}

static const char *public_value(const char *name, const char *value, bool in_command)
{
	if (matches_any(name, "LD_PRELOAD LD_LIBRARY_PATH LD_AUDIT DYLD_*") ||
	    matches_any(value, "*.so"))
		return public_paths(value);
	return kept_if(is_plain_value(name, value, in_command), value);
}

/* NAME=VALUE, or NULL if the word is not that. */
static const char *public_assignment(const char *word, bool in_command)
{
	const char *equals = strchr(word, '=');
	const char *name = equals ? trimmed(word, (size_t)(equals - word)) : "";

	/* An encoded key ends in "=". */
	if (!equals || !is_option_name(name) || equals[1] == '=' ||
	    (!equals[1] && strpbrk(name, "0123456789abcdefghijklmnopqrstuvwxyz")))
		return NULL;
	return kept("%s=%s", kept_if(true, name),
	            public_value(name, equals + 1, in_command));
}

/* A value may follow its letter directly, as in -j8, -I/usr/include or -pSECRET. */
static const char *public_letter_option(const char *word)
{
	const char *rest = word + 2;

	return kept("%.2s%s", word,
	            kept_if(strlen(rest) < 2 || is_plain_number(rest) ||
	                        is_common_word(rest) || is_common_word(word + 1),
	                    rest));
}

static bool is_letter_option(const char *word)
{
	return *word == '-' && isalpha((unsigned char)word[1]);
}

static const char *public_option(const char *word)
{
	const char *assignment = public_assignment(word, false);

	if (assignment)
		return assignment;
	if ((is_option_name(word) && !matches_any(word, "*.*.* -[ILB]?*")) ||
	    (matches_any(word, "-W[lpa]?-*") &&
	     !word[strspn(word, LETTERS_AND_DIGITS ",-")]))
		return kept_if(true, word);
	return is_letter_option(word)
	           ? public_letter_option(word)
	           : kept_if(is_plain_number(word) || !strcmp(word, "--"), word);
}

static const char *public_argument(const char *word, bool is_first)
{
	const char *assignment =
	    is_letter_option(word) ? NULL : public_assignment(word, true);

	if (assignment)
		return assignment;
	if (is_letter_option(word))
		return public_letter_option(word);
	if (is_plain_number(word) || is_common_word(word) || is_system_path(word) ||
	    !word[strspn(word, "-.:![]{}$@")] ||
	    (starts_with(word, "--") && is_option_name(word)))
		return kept_if(true, word);
	return is_program(word) || (is_first && strchr(word, '/')) ? public_path(word)
	                                                           : HIDDEN;
}

/* Up to a blank or one of the signs that is not quoted. Leaves out its quotes. */
static size_t take_word(const char *text, const char *signs, char word[LONGEST_TEXT])
{
	const char *at = text;
	size_t length = 0;

	for (char quote = 0; *at && (quote || (*at != ' ' && !strchr(signs, *at)));
	     at++) {
		if (quote ? *at == quote : *at == '"' || *at == '\'') {
			quote = quote ? 0 : *at;
			continue;
		}
		at += *at == '\\' && quote != '\'' && at[1];
		if (length + 1 < LONGEST_TEXT)
			word[length++] = *at;
	}
	word[length] = '\0';
	return (size_t)(at - text);
}

static void add_words_of_shell(char *out, const char *text, bool is_command)
{
	const char *signs = is_command ? SHELL_SIGNS : "";
	char word[LONGEST_TEXT];
	bool is_first = true; /* the next word names a program */

	for (size_t length; *text; text += length) {
		length = take_word(text, signs, word);
		if (!length) {
			if (*text != ' ')
				is_first = strchr(";|&(`", *text);
			append(out, LONGEST_TEXT, "%c", *text);
			length = 1;
			continue;
		}
		const char *shown =
		    is_command ? public_argument(word, is_first) : public_option(word);

		if (strcmp(shown, word) != 0)
			append(out, LONGEST_TEXT, "%s", shown);
		else
			append(out, LONGEST_TEXT, "%.*s", (int)length, text);
		is_first &= strchr(word, '=') != NULL;
		/* The rest of a kernel's options is a command line for init. */
		is_command |= !strcmp(word, "--");
	}
}

static const char *public_message_word(const char *word, bool is_ours)
{
	if (is_system_path(word) || is_plain_number(word) ||
	    (is_ours ? is_prose(word) : is_common_word(word)))
		return kept_if(true, word);
	return is_program(word) && (!is_ours || strchr(word, '/')) ? public_path(word)
	                                                           : HIDDEN;
}

/* Punctuation around a word stays. Hidden words in a row become one. */
static void add_message(char *out, const char *text, bool is_ours)
{
	const struct words words = split_words(text, " ");
	bool after_hidden = false;

	for (size_t i = 0; i < words.count; i++) {
		const char *whole = words.at[i],
		           *start = whole + strspn(whole, "([\"'`*|");
		size_t length = strlen(start);

		while (length && strchr(")]\"'`:;,.!?", start[length - 1]))
			length--;
		const char *word = trimmed(start, length);
		/* A path may have blanks. */
		const char *shown = after_hidden && strchr(word, '/') ? HIDDEN
		                    : length ? public_message_word(word, is_ours)
		                             : "";
		const bool hidden = !strcmp(shown, HIDDEN);

		if (!hidden || !after_hidden || start > whole)
			append(out, LONGEST_TEXT, "%s%.*s%s", i ? " " : "",
			       (int)(start - whole), whole, shown);
		append(out, LONGEST_TEXT, "%s", start + length);
		after_hidden = hidden && !start[length];
	}
}

const char *public_text(const char *text, enum text_kind kind)
{
	char out[LONGEST_TEXT] = "", *line = kept("%s", text);
	char *quoted = kind == TEXT_MESSAGE ? strstr(line, QUOTING) : NULL;

	hide_user_and_host();
	flatten(line);
	if (kind == TEXT_PATHS)
		return public_paths(line);
	if (quoted)
		*quoted = '\0';
	if (kind == TEXT_MESSAGE)
		add_message(out, line, true);
	else
		add_words_of_shell(out, line, kind == TEXT_COMMAND);
	if (quoted) {
		append(out, sizeof out, ": ");
		add_message(out, quoted + strlen(QUOTING), false);
	}
	return trimmed(out, strlen(out));
}

const char *public_text_with_directories(const char *text, enum text_kind kind)
{
	show_directories = true;
	text = public_text(text, kind);
	show_directories = false;
	return text;
}
