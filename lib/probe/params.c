/* A parameter's values, from text and back. */
#include <strings.h>

#include "probe/request.h"

static uint64_t read_value(const struct probe_param *param, const char *text)
{
	uint64_t value = 0;

	if (param->type == PARAM_SWITCH && find_word("0|1", text) >= 0)
		return *text == '1';
	if (param->words && find_word(param->words, text) < 0)
		bad_usage("%s must be %s, not '%s'", param->key, param->words, text);
	if (param->words)
		return (uint64_t)find_word(param->words, text);
	if (param->type == PARAM_COUNT && !strcasecmp(text, "all"))
		return max_u64((uint64_t)cpus->count, param->min);
	if (param->type == PARAM_SIZE && (*text == 'L' || *text == 'M') &&
	    size_by_name(machine_caches(), text))
		return max_u64(size_by_name(machine_caches(), text), param->min);
	if (param->type == PARAM_COUNT ? !parse_count(text, &value)
	                               : !parse_size(text, 1, &value))
		bad_usage("%s must be %s, not '%s'", param->key,
		          param->type == PARAM_SIZE ? "a size such as 64k"
		                                    : "a whole number",
		          text);
	if (value < param->min || value > param->max)
		bad_usage("%s must be from %s to %s, not %s", param->key,
		          value_text(param, param->min).s,
		          value_text(param, param->max).s, text);
	return value;
}

static size_t add_value(uint64_t *values, size_t count, uint64_t value)
{
	if (count == MAX_VALUES)
		bad_usage("a list may have at most %d values", MAX_VALUES);
	values[count] = value;
	return count + 1;
}

/* "A..B", "A..B*4" or "A..B+". The last value is always B. */
static size_t add_range(const struct probe_param *param, char *range, uint64_t *values,
                        size_t count)
{
	char *second = strstr(range, ".."), *step = second + strcspn(second, "*+");
	const bool halves = !strcmp(step, "+");
	const uint64_t factor = strcmp(step, "*4") ? 2 : 4;

	if (halves || factor == 4)
		*step = '\0';
	*second = '\0';

	const uint64_t last = read_value(param, second + 2);

	for (uint64_t at = read_value(param, range); at < last;
	     at = at ? at * factor : 1) {
		count = add_value(values, count, at);
		if (halves && at > 1 && at + at / 2 < last)
			count = add_value(values, count, at + at / 2);
	}
	return add_value(values, count, last);
}

size_t read_values(const struct probe_param *param, const char *list,
                   uint64_t values[MAX_VALUES])
{
	char *const copy = need_block(strdup(list));
	size_t count = 0;

	for (char *rest = copy, *item; (item = strsep(&rest, ","));)
		count = !param->words && strstr(item, "..")
		            ? add_range(param, item, values, count)
		            : add_value(values, count, read_value(param, item));
	free(copy);
	return count;
}

uint64_t initial_value(const struct probe_param *param)
{
	return param->initial && param->type != PARAM_TEXT
	           ? read_value(param, param->initial)
	           : 0;
}

struct short_text value_text(const struct probe_param *param, uint64_t value)
{
	struct short_text text = {""};
	const char *word = param->words;

	if (param->type == PARAM_SIZE)
		return size_text(value);
	if (!word) {
		append(text.s, sizeof text.s, "%" PRIu64, value);
		return text;
	}
	while (value--)
		word += strcspn(word, "|") + 1;
	append(text.s, sizeof text.s, "%.*s", (int)strcspn(word, "|"), word);
	return text;
}
