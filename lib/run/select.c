#include "run/select.h"

#include <string.h>

#include "run/say.h"

static struct patterns read_patterns(const char *list, bool whole_cases)
{
	const struct words words = split_words(list, ", ");
	struct patterns patterns = {.used = lasting(words.count + 1, sizeof(bool))};

	for (size_t i = 0; i < words.count; i++) {
		char *word =
		    whole_cases ? without_stat(words.at[i]) : kept("%s", words.at[i]);

		if (matches_any(word, "*/"))
			word[strlen(word) - 1] = '\0';
		if (*word)
			add_once(&patterns.texts, word);
	}
	return patterns;
}

struct selection start_selection(const struct settings *settings)
{
	return (struct selection){read_patterns(settings->text[KEY_ONLY], true),
	                          read_patterns(settings->text[KEY_SKIP], false)};
}

/* Whether the pattern could select some name of this probe. */
static bool may_select(const char *probe, const char *pattern)
{
	const size_t fixed = strcspn(pattern, "*?["), length = strlen(probe);

	if (fixed > length)
		return starts_with(pattern, probe) && pattern[length] == '/';
	return !strncmp(pattern, probe, fixed) && (pattern[fixed] || fixed == length);
}

/* Marks the patterns that pass the test; true if any does. */
static bool use(struct patterns *patterns, bool (*test)(const char *, const char *),
                const char *name, const struct words *among)
{
	bool any = false;

	for (size_t i = 0; i < patterns->texts.count; i++) {
		const char *text = patterns->texts.at[i];

		if ((!among || has_word(among, text)) && test(name, text))
			any = patterns->used[i] = true;
	}
	return any;
}

void excuse_probe(struct selection *selection, const char *probe)
{
	use(&selection->only, may_select, probe, NULL);
	use(&selection->skip, may_select, probe, NULL);
}

bool wants_probe(struct selection *selection, const char *probe)
{
	const struct words *only = &selection->only.texts;
	bool possible = !only->count;

	for (size_t i = 0; i < only->count; i++)
		possible |= may_select(probe, only->at[i]);
	if (!strcmp(probe, "control") ||
	    (possible && !use(&selection->skip, is_selected, probe, NULL)))
		return true;
	excuse_probe(selection, probe);
	return false;
}

bool wants_name(struct selection *selection, const char *name, const struct words *among)
{
	const bool chosen = use(&selection->only, is_selected, name, among) ||
	                    !selection->only.texts.count;

	return !use(&selection->skip, is_selected, name, NULL) && chosen;
}

struct words unused_patterns(const struct patterns *patterns)
{
	struct words unused = {0};

	for (size_t i = 0; i < patterns->texts.count; i++)
		if (!patterns->used[i])
			add_word(&unused, patterns->texts.at[i]);
	return unused;
}

void add_uses(struct selection *selection, const struct selection *more)
{
	for (size_t i = 0; i < selection->only.texts.count; i++)
		selection->only.used[i] |= more->only.used[i];
	for (size_t i = 0; i < selection->skip.texts.count; i++)
		selection->skip.used[i] |= more->skip.used[i];
}

static void check_use(const struct patterns *patterns, const char *complaint)
{
	const struct words unused = unused_patterns(patterns);

	if (unused.count)
		reject("%s '%s'; see 'osgauge list'", complaint,
		       join_words(&unused, " "));
}

void check_selection(const struct selection *selection)
{
	check_use(&selection->only, "ONLY: no case in this run matches");
	check_use(&selection->skip, "SKIP: no case matches");
}
