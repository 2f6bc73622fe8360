#include "plugin/programs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "plugin/mailbox.h"

static struct dictionary pages; /* by hash, the name of each one's program */

static struct short_text hash_of_page(const void *bytes, size_t size)
{
	uint64_t words[GUEST_PAGE / sizeof(uint64_t)] = {0}, hash = 0;
	struct short_text text;

	memcpy(words, bytes, min_u64(size, GUEST_PAGE));
	for (size_t i = 0; i < COUNT(words); i++)
		hash = (hash ^ hash >> 32 ^ words[i]) * UINT64_C(0x9e3779b97f4a7c15);
	snprintf(text.s, sizeof text.s, "%jx", (uintmax_t)hash);
	return text;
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
		for (size_t page = 0; page < length; page += GUEST_PAGE) {
			const char **owner = dictionary_data(
			    &pages, hash_of_page(archive + start + page, length - page).s,
			    sizeof *owner);

			if (!*owner || strlen(name) < strlen(*owner))
				*owner = name;
		}
	}
}

const char *program_of(const void *page)
{
	const uint32_t number = dictionary_find(&pages, hash_of_page(page, GUEST_PAGE).s);

	return number == NOT_FOUND ? NULL : *(const char **)pages.data[number];
}
