#include "run/labels.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "run/say.h"

enum { LABEL_WIDTH = 40 };

/* Each match gives way to its first group, if any, and then the replacement. */
static const char *replace_all(const char *text, const char *pattern,
                               const char *replacement)
{
	const char *done = "";
	regmatch_t match[2];
	regex_t regex;

	if (regcomp(&regex, pattern, REG_EXTENDED))
		give_up("compile a pattern");
	for (int flags = 0; !regexec(&regex, text, 2, match, flags); flags = REG_NOTBOL) {
		const regmatch_t group = match[1].rm_so < 0 ? (regmatch_t){0} : match[1];

		done = kept("%s%.*s%.*s%s", done, (int)match[0].rm_so, text,
		            (int)(group.rm_eo - group.rm_so), text + group.rm_so,
		            replacement);
		text += match[0].rm_eo;
	}
	regfree(&regex);
	return kept("%s%s", done, text);
}

static const char *without_homes(const char *text)
{
	return replace_all(text, "(/home|/Users)/+[^/ :\"']+", "");
}

static const char *without_addresses(const char *text)
{
	return replace_all(text, "[^ =]*@[^ ]*", "...");
}

const char *without_directories(const char *text)
{
	text = replace_all(without_homes(text), "((^|[ =])[\"'])[^\"'=]*/", "");
	text = replace_all(text, "\\\\ ", "_");
	text = replace_all(text, "/+( |$)", "");
	return without_addresses(replace_all(text, "[^ =:<>|;&(\"']*/", ""));
}

const char *last_parts(const char *paths, bool is_list)
{
	paths = replace_all(without_homes(paths), is_list ? "/+(:|$)" : "/+$", "");
	return replace_all(paths, is_list ? "[^:]*/" : "^.*/", "");
}

const char *label_from(const char *description)
{
	/* ASCII only, as cutting could split a character. */
	const char *text = replace_all(description, "[^ -~]", "");

	text =
	    replace_all(text, "^env ([A-Z])|^BIN=|^KERNEL=vmlinuz-|^KERNEL=|BOOT=", "");
	return trimmed(text, strnlen(text, LABEL_WIDTH));
}

static struct words words_of(const char *text)
{
	return split_words(without_addresses(without_homes(text)), " /=:<>|;&()\"'");
}

const char *telling_word(const char *text, const char *other)
{
	struct words ours = words_of(text), theirs = words_of(other);
	const char *user = getenv("LOGNAME");

	while (ours.count && theirs.count &&
	       !strcmp(ours.at[ours.count - 1], theirs.at[theirs.count - 1])) {
		ours.count--;
		theirs.count--;
	}
	const char *word = ours.count ? ours.at[ours.count - 1] : "";

	/* Where the other has more words, ours ends on one that both have. */
	if (has_word(&theirs, word) && ours.count < theirs.count)
		return NULL;
	if (user && *user && strstr(word, user))
		return NULL;
	word = label_from(word);
	return strpbrk(word, LETTERS_AND_DIGITS) ? word : NULL;
}
