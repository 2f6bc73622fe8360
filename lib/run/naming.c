/* How sides and their run are named in results. */
#include <string.h>

#include "base/public.h"
#include "run/side.h"

enum { LABEL_WIDTH = 40 };

typedef const char *filter(const char *text, enum text_kind kind);

static bool is_users_own_text(enum key key)
{
	return key == KEY_LABEL || key == KEY_NOTE;
}

static const char *public_setting(const struct settings *settings, enum key key,
                                  filter *public)
{
	const char *value = settings->text[key];

	if (key == KEY_PEER)
		return HIDDEN;
	if (key == KEY_BOOT)
		return public(value, TEXT_OPTIONS);
	/* The others have been checked to be numbers, choices or patterns of names. */
	return is_path_key(key) ? public(value, TEXT_PATHS) : value;
}

static const char *joined(const char *first, const char *second)
{
	return kept("%s%s%s", first, *first && *second ? " " : "", second);
}

/* A label leaves out the names of those settings whose values speak for themselves. */
static const char *describe(const struct side *side, filter *public, bool as_label)
{
	const char *text = "";
	const char *shell =
	    public(side->command ? side->command : side->wrapper, TEXT_COMMAND);

	for (enum key key = 0; key < KEY_COUNT; key++) {
		if (side->settings.origin[key] != FROM_SIDE || is_users_own_text(key))
			continue;
		const char *value = public_setting(&side->settings, key, public);
		const char *quote = !strchr(value, ' ')  ? ""
		                    : strchr(value, '"') ? "'"
		                                         : "\"";

		if (as_label && key == KEY_KERNEL && matches_any(value, "vmlinuz-?*"))
			value += strlen("vmlinuz-");
		if (!as_label || (key != KEY_BIN && key != KEY_KERNEL && key != KEY_BOOT))
			value = kept("%s=%s%s%s", key_name(key), quote, value, quote);
		text = joined(text, value);
	}
	if (as_label && matches_any(shell, "env?[A-Z]*=*"))
		shell += strlen("env ");
	return joined(text, shell);
}

const char *side_text(const struct side *side)
{
	return describe(side, public_text, false);
}

/* To whole words, unless the first is too long. */
static const char *shortened(const char *text)
{
	size_t length = strnlen(text, LABEL_WIDTH);

	if (text[length] && memchr(text, ' ', length))
		while (text[length] != ' ')
			length--;
	return trimmed(text, length);
}

static const char *first_label(const struct side *side)
{
	const char *label = side->settings.text[KEY_LABEL];

	if (side->settings.origin[KEY_LABEL] == FROM_SIDE)
		return label;
	if (side->settings.origin[KEY_LABEL] > FROM_CONFIG)
		return joined(label, side->name);
	label = describe(side, public_text, true);
	return *label ? shortened(label) : "plain";
}

static struct words words_of(const struct side *side)
{
	return split_words(describe(side, public_text_with_directories, true),
	                   " /:<>|;&()\"'");
}

/* The last word in which it differs from the other, such as "old" in old/bin. */
static const char *telling_word(const struct side *side, const struct side *other)
{
	struct words ours = words_of(side), theirs = words_of(other);

	while (ours.count && theirs.count &&
	       !strcmp(ours.at[ours.count - 1], theirs.at[theirs.count - 1])) {
		ours.count--;
		theirs.count--;
	}
	const char *word = ours.count ? ours.at[ours.count - 1] : "";

	/* Where the other has more words, ours ends on one that both have. */
	if (has_word(&theirs, word) && ours.count < theirs.count)
		return NULL;
	return strpbrk(word, LETTERS_AND_DIGITS) ? shortened(word) : NULL;
}

/* Another side with this one's label, or NULL. */
static const struct side *namesake(const struct side *sides, const struct words *labels,
                                   size_t side)
{
	for (size_t other = 0; other < labels->count; other++)
		if (other != side && !strcmp(labels->at[other], labels->at[side]))
			return &sides[other];
	return NULL;
}

void label_sides(struct side *sides, size_t count)
{
	struct words first = {0}, second = {0};
	struct settings *lone = sides->name ? NULL : &sides->settings;

	if (lone && lone->origin[KEY_LABEL] == BY_DEFAULT && sides->executor->release)
		lone->text[KEY_LABEL] =
		    joined(sides->executor->release,
		           shortened(public_setting(lone, KEY_BOOT, public_text)));
	for (size_t i = 0; i < count && !lone; i++)
		add_word(&first, first_label(&sides[i]));
	for (size_t i = 0; i < first.count; i++) {
		const struct side *other = namesake(sides, &first, i);
		const char *word =
		    other && sides[i].settings.origin[KEY_LABEL] != FROM_SIDE
		        ? telling_word(&sides[i], other)
		        : NULL;

		add_word(&second, word ? word : first.at[i]);
	}
	for (size_t i = 0; i < second.count; i++)
		sides[i].settings.text[KEY_LABEL] = joined(
		    namesake(sides, &second, i) ? sides[i].name : "", second.at[i]);
}

/* Where files lie on this machine is of no use to a reader. */
static const char *shared_settings(const struct settings *shared)
{
	const char *text = "";

	for (enum key key = 0; key < KEY_COUNT; key++) {
		const bool hidden =
		    is_path_key(key) && key != KEY_KERNEL && key != KEY_QEMU;

		if (shared->origin[key] == BY_DEFAULT || is_users_own_text(key) ||
		    key == KEY_OUT || key == KEY_RESULTS ||
		    (key == KEY_SCRATCH && shared->origin[key] != FROM_ARGUMENT))
			continue;
		text =
		    kept("%s %s=%s", text, key_name(key),
		         shell_quoted(hidden ? HIDDEN
		                             : public_setting(shared, key, public_text)));
	}
	for (size_t i = 0; i < shared->commands.count; i++) {
		const char *name = shared->commands.at[i];
		const char *value = strchr(name, '=') + 1;

		text = kept("%s %.*s%s", text, (int)(value - name), name,
		            shell_quoted(public_text(value, TEXT_COMMAND)));
	}
	return text;
}

/* Without their directories, old/bin and new/bin would read as one side twice. */
static const char *side_to_repeat(const struct side *sides, size_t count, size_t side)
{
	const char *text = side_text(&sides[side]);

	for (size_t i = 0; i < count; i++)
		if (!strcmp(text, side_text(&sides[i])) &&
		    strcmp(describe(&sides[side], public_text_with_directories, false),
		           describe(&sides[i], public_text_with_directories, false)) != 0)
			return joined(text, HIDDEN);
	return text;
}

const char *command_to_repeat(const struct settings *shared, const struct side *sides,
                              size_t count, const char *options)
{
	const char *text = kept("osgauge %s%s", sides->name ? "ab" : "run", options);

	for (size_t i = 0; sides->name && i < count; i++)
		text = kept("%s %s%s", text, i < 2 ? "" : "--side ",
		            shell_quoted(side_to_repeat(sides, count, i)));
	return kept("%s%s", text, shared_settings(shared));
}
