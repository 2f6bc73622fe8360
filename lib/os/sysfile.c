#include "os/sysfile.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *sysfile_root = "";

static FILE *open_in(const char *directory, const char *name)
{
	char path[SYSFILE_PATH] = "";

	return append(path, sizeof path, "%s%s/%s", sysfile_root, directory, name)
	           ? fopen(path, "re")
	           : NULL;
}

FILE *sysfile_open(const char *name)
{
	return open_in("", name);
}

bool sysfile_next_line(FILE *file, struct long_text *line)
{
	if (file && fgets(line->s, sizeof line->s, file)) {
		line->s[strcspn(line->s, "\n")] = '\0';
		return true;
	}
	if (file)
		fclose(file);
	return false;
}

struct long_text sysfile_line(const char *directory, const char *name)
{
	FILE *file = open_in(directory, name);
	struct long_text line;
	const bool found = sysfile_next_line(file, &line);

	if (found)
		fclose(file);
	return found && strlen(line.s) < sizeof line.s - 1 ? line
	                                                   : (struct long_text){""};
}

bool sysfile_count(const char *directory, const char *name, uint64_t *count)
{
	return parse_count(sysfile_line(directory, name).s, count);
}

/* A key may have blanks in it, so where there is a colon the key runs up to it. */
static const char *after_key(const char *line, const char *key)
{
	if (!starts_with(line, key))
		return NULL;
	const char *end = line + strlen(key);
	const char *rest = end + strspn(end, " \t");

	if (*rest == ':')
		return rest + 1 + strspn(rest + 1, " \t");
	return rest > end && !strchr(rest, ':') ? rest : NULL;
}

struct long_text sysfile_field(const char *directory, const char *name, const char *key)
{
	struct long_text line, value = {""};
	FILE *file = open_in(directory, name);

	while (sysfile_next_line(file, &line))
		if (after_key(line.s, key)) {
			append(value.s, sizeof value.s, "%s", after_key(line.s, key));
			fclose(file);
			break;
		}
	return value;
}

bool sysfile_amount(const char *directory, const char *name, const char *key,
                    uint64_t *amount)
{
	struct long_text value = sysfile_field(directory, name, key);
	const uint64_t unit = strstr(value.s, " kB") ? KIB : 1;

	value.s[strcspn(value.s, " ")] = '\0';
	return parse_size(value.s, unit, amount);
}

bool sysfile_next_range(const char **list, int *first, int *last)
{
	char *end;
	const long low = strtol(*list, &end, 10);

	if (end == *list)
		return false;
	const long high = *end == '-' ? strtol(end + 1, &end, 10) : low;
	if (low < 0 || high < low || high >= INT_MAX)
		return false;
	*first = (int)low;
	*last = (int)high;
	*list = end + (*end == ',');
	return true;
}
