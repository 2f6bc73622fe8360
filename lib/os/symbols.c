#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/sampling.h"
#include "os/sysfile.h"

/* Code so far beyond a symbol has none of its own: a compiled seccomp filter, say. */
enum { LONGEST_FUNCTION = 32 << 10 };

void os_own_mappings(void (*on_mapping)(const struct os_mapping *mapping))
{
	FILE *maps = sysfile_open("proc/self/maps");
	struct long_text line;
	char *rest;

	while (sysfile_next_line(maps, &line)) {
		struct os_mapping mapping = {strtoull(line.s, &rest, 16),
		                             .pid = getpid()};
		const char *slash = strrchr(rest, '/'),
		           *name = slash ? slash + 1 : strchr(rest, '[');

		mapping.end = strtoull(rest + 1, NULL, 16);
		if (!name)
			continue;
		append(mapping.name, sizeof mapping.name, "%s", name);
		on_mapping(&mapping);
	}
}

static size_t first_from(const struct os_symbol *symbols, size_t count, uint64_t address)
{
	size_t low = 0;

	while (low < count) {
		const size_t middle = (low + count) / 2;

		if (symbols[middle].address < address)
			low = middle + 1;
		else
			count = middle;
	}
	return low;
}

/*
 * The list is not in order, so each of its lines goes to the first address after it,
 * if it is the nearest yet. Of two names for one place, the shorter wins.
 */
static bool read_starts(FILE *list, struct os_symbol *symbols, uint64_t *starts,
                        size_t count)
{
	char line[1024], *rest;
	bool shown = false;

	while (fgets(line, sizeof line, list)) {
		const uint64_t start = strtoull(line, &rest, 16);
		const size_t at = first_from(symbols, count, start);

		shown |= start != 0;
		if (at == count || start < starts[at] || strlen(rest) < 3)
			continue;
		/* From a dot on it is the compiler's: .isra.0, .constprop.1, .cold */
		const char *name = rest + 3;
		const size_t length =
		    strchr("tTwW", rest[1]) ? strcspn(name, ". \t\n") : 0;

		if (start == starts[at] && *symbols[at].name &&
		    (!length || length >= strlen(symbols[at].name)))
			continue;
		starts[at] = start;
		snprintf(symbols[at].name, OS_NAME, "%.*s", (int)length, name);
	}
	return shown;
}

const char *os_name_kernel_code(struct os_symbol *symbols, size_t count)
{
	FILE *list = sysfile_open("proc/kallsyms");
	uint64_t *starts = calloc(count + 1, sizeof *starts);
	const bool shown = list && starts && read_starts(list, symbols, starts, count);

	for (size_t i = 1; shown && i < count; i++)
		if (!starts[i]) {
			starts[i] = starts[i - 1];
			memcpy(symbols[i].name, symbols[i - 1].name, OS_NAME);
		}
	for (size_t i = 0; i < count; i++)
		if (!shown || symbols[i].address - starts[i] > LONGEST_FUNCTION)
			*symbols[i].name = '\0';
	free(starts);
	if (!list)
		return "no kernel functions: they need /proc/kallsyms (CONFIG_KALLSYMS)";
	fclose(list);
	return shown ? NULL
	             : "no kernel functions: their names need root and "
	               "kernel.kptr_restrict below 2";
}
