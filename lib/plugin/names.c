#include "plugin/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "plugin/mailbox.h"

/* What lies so far beyond a symbol has none of its own: a compiled filter, say. */
enum { LONGEST_SYMBOL = 64 << 10 };

/* A name, by an address or by the hash of a page. */
struct entry {
	uint64_t key;
	const char *name;
};

static struct table {
	struct entry *at;
	size_t count, sorted;
} symbols, pages;

/* Of several names for one key, the shortest is best, unless it only marks a section. */
static int demerit(const char *name)
{
	return (int)strlen(name) +
	       (matches_any(name, "__*_start __*_end _?text") ? 1000 : 0);
}

/* The best comes last. */
static int by_key(const void *first, const void *second)
{
	const struct entry *a = first, *b = second;

	if (a->key != b->key)
		return a->key < b->key ? -1 : 1;
	const int better = demerit(b->name) - demerit(a->name);

	return better ? better : strcmp(a->name, b->name);
}

static const char *nearest_below(struct table *table, uint64_t key, uint64_t within)
{
	size_t low = 0;

	if (table->sorted != table->count)
		qsort(table->at, table->sorted = table->count, sizeof *table->at, by_key);
	for (size_t high = table->count; low < high;) {
		const size_t middle = (low + high) / 2;

		if (table->at[middle].key <= key)
			low = middle + 1;
		else
			high = middle;
	}
	return low && key - table->at[low - 1].key <= within ? table->at[low - 1].name
	                                                     : NULL;
}

void forget_symbols(void)
{
	free(symbols.at);
	symbols = (struct table){0};
}

static void add_symbol(const char *line)
{
	char *rest, name[100], module[60] = "";
	const uint64_t address = strtoull(line, &rest, 16);

	if (!is_kernel(address) || sscanf(rest, " %*c %99s %59s", name, module) < 1)
		return;
	/* From a dot on, it is the compiler's: .part.0, .isra.1, .cold */
	name[1 + strcspn(name + 1, ".")] = '\0';
	*PUSH(symbols.at, symbols.count) =
	    (struct entry){address, kept("%s%s%s", name, *module == '[' ? " " : "",
	                                 *module == '[' ? module : "")};
}

void add_symbols(const char *text)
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
}

const char *symbol_at(uint64_t address)
{
	return nearest_below(&symbols, address, LONGEST_SYMBOL);
}

static uint64_t hash_of_page(const void *bytes, size_t size)
{
	uint64_t words[GUEST_PAGE / sizeof(uint64_t)] = {0}, hash = 0;

	memcpy(words, bytes, min_u64(size, GUEST_PAGE));
	for (size_t i = 0; i < COUNT(words); i++)
		hash = (hash ^ hash >> 32 ^ words[i]) * UINT64_C(0x9e3779b97f4a7c15);
	return hash;
}

static size_t header_field(const char *header, int index)
{
	char digits[9] = "";

	return strtoul(memcpy(digits, header + 6 + 8 * index, 8), NULL, 16);
}

void add_programs(const char *archive, size_t size)
{
	enum { HEADER = 110, FILE_SIZE = 6, NAME_SIZE = 11 };

	for (size_t at = 0; at + HEADER < size;) {
		const char *path = archive + at + HEADER;
		const size_t length = header_field(archive + at, FILE_SIZE);
		const size_t start =
		    (at + HEADER + header_field(archive + at, NAME_SIZE) + 3) & ~3UL;

		if (start + length > size)
			return;
		at = (start + length + 3) & ~3UL;
		if (length < 4 || memcmp(archive + start, "\177ELF", 4) != 0)
			continue;
		char *name =
		    kept("%.100s", strrchr(path, '/') ? strrchr(path, '/') + 1 : path);

		flatten(name);
		for (size_t page = 0; page < length; page += GUEST_PAGE)
			*PUSH(pages.at, pages.count) = (struct entry){
			    hash_of_page(archive + start + page, length - page), name};
	}
}

const char *program_of(const void *page)
{
	return nearest_below(&pages, hash_of_page(page, GUEST_PAGE), 0);
}
