#include "base/symbols.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"

/* What lies so far beyond a symbol has none of its own: a compiled filter, say. */
enum { LONGEST_SYMBOL = 64 << 10, LONGEST_FUNCTION = 32 << 10 };

static struct symbol {
	uint64_t address;
	const char *name, *with_module;
	bool is_code;
} * symbols;
static size_t count, sorted;

void forget_symbols(void)
{
	free(symbols);
	symbols = NULL;
	count = sorted = 0;
}

/* Addresses that are hidden from us read as 0. */
static void add_symbol(const char *line)
{
	char *rest, type, name[100], module[60] = "";
	const uint64_t address = strtoull(line, &rest, 16);

	if (!address || sscanf(rest, " %c %99s %59s", &type, name, module) < 2)
		return;
	/* From a dot on, it is the compiler's: .part.0, .isra.1, .cold */
	const char *bare = trimmed(name, 1 + strcspn(name + 1, "."));

	*PUSH(symbols, count) = (struct symbol){
	    address, bare, *module == '[' ? kept("%s %s", bare, module) : bare,
	    strchr("tTwW", type)};
}

size_t add_symbols(const char *text)
{
	static char line[200];
	static size_t length;

	for (; *text; text++)
		if (*text == '\n') {
			line[length] = '\0';
			add_symbol(line);
			length = 0;
		} else if (length < sizeof line - 1) {
			line[length++] = *text;
		}
	return count;
}

/* Of several names for one place, the shortest is best, unless it only marks a section.
 */
static int demerit(const char *name)
{
	return (int)strlen(name) +
	       (matches_any(name, "__*_start __*_end _?text") ? 1000 : 0);
}

/* The best comes last. */
static int by_address(const void *first, const void *second)
{
	const struct symbol *a = first, *b = second;

	if (a->address != b->address)
		return a->address < b->address ? -1 : 1;
	const int better = demerit(b->name) - demerit(a->name);

	return better ? better : strcmp(a->name, b->name);
}

/* All zeros if there is none. */
static struct symbol nearest_below(uint64_t address, uint64_t within)
{
	size_t low = 0;

	if (sorted != count)
		qsort(symbols, sorted = count, sizeof *symbols, by_address);
	for (size_t high = count; low < high;) {
		const size_t middle = (low + high) / 2;

		if (symbols[middle].address <= address)
			low = middle + 1;
		else
			high = middle;
	}
	return low && address - symbols[low - 1].address <= within ? symbols[low - 1]
	                                                           : (struct symbol){0};
}

const char *symbol_at(uint64_t address)
{
	return nearest_below(address, LONGEST_SYMBOL).with_module;
}

const char *function_at(uint64_t address)
{
	const struct symbol symbol = nearest_below(address, LONGEST_FUNCTION);

	return symbol.is_code ? symbol.name : NULL;
}
