#include "report/plot/grid.h"

#include <string.h>

bool take_key(char *name, const char *key, struct short_text *value)
{
	const size_t key_length = strlen(key);

	for (char *at = strchr(name, '/'); at; at = strchr(at + 1, '/')) {
		if (!starts_with(at + 1, key) || at[1 + key_length] != '=')
			continue;
		const char *text = at + key_length + 2;
		const size_t length = strcspn(text, "/");

		if (!length || length >= sizeof value->s)
			return false;
		snprintf(value->s, sizeof value->s, "%.*s", (int)length, text);
		memmove(at, text + length, strlen(text + length) + 1);
		return true;
	}
	return false;
}

int value_order(const char *a, const char *b)
{
	uint64_t left, right;

	if (!parse_size(a, 1, &left))
		left = UINT64_MAX;
	if (!parse_size(b, 1, &right))
		right = UINT64_MAX;
	if (left != right)
		return left < right ? -1 : 1;
	return strcmp(a, b);
}

size_t find_stop(const char *const *stops, size_t count, const char *value)
{
	size_t at = 0;

	while (at < count && strcmp(stops[at], value) != 0)
		at++;
	return at;
}

bool add_stop(const char *stops[MAX_STOPS], size_t *count, const char *value)
{
	if (find_stop(stops, *count, value) < *count)
		return true;
	if (*count == MAX_STOPS)
		return false;
	size_t at = (*count)++;

	for (; at && value_order(stops[at - 1], value) > 0; at--)
		stops[at] = stops[at - 1];
	stops[at] = value;
	return true;
}
