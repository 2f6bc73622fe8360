/* The offsets are those of the ELF standard, for 64 bits. */
#include <string.h>

#include "guest/binary.h"

const char *const architecture_names[] = {[NO_ARCHITECTURE] = "nothing",
                                          [X86_64] = "x86-64",
                                          [ARM64] = "arm64",
                                          [OTHER_ARCHITECTURE] = "another system"};

enum architecture elf_architecture(struct bytes file)
{
	enum { MACHINE = 18, MACHINE_X86_64 = 62, MACHINE_ARM64 = 183 };
	enum { SYSTEM = 7, SYSTEM_FREEBSD = 9 };
	const uint64_t machine = number_at(file, MACHINE, 2);

	if (!has_magic(file, 0, "\177ELF"))
		return NO_ARCHITECTURE;
	if (!has_magic(file, 0, "\177ELF\2\1")) /* 64 bits, little-endian */
		return OTHER_ARCHITECTURE;
	if (number_at(file, SYSTEM, 1) == SYSTEM_FREEBSD)
		return OTHER_ARCHITECTURE;
	return machine == MACHINE_X86_64  ? X86_64
	       : machine == MACHINE_ARM64 ? ARM64
	                                  : OTHER_ARCHITECTURE;
}

bool is_shared_object(struct bytes file)
{
	enum { TYPE = 16, SHARED = 3 };

	return number_at(file, TYPE, 2) == SHARED;
}

const char *elf_loader(struct bytes file)
{
	enum { TABLE = 32, ENTRIES = 56, ENTRY_SIZE = 56, INTERPRETER = 3, OFFSET = 8 };

	for (uint64_t i = 0; i < number_at(file, ENTRIES, 2); i++) {
		const uint64_t entry = number_at(file, TABLE, 8) + i * ENTRY_SIZE;

		if (number_at(file, entry, 4) == INTERPRETER)
			return text_at(file, number_at(file, entry + OFFSET, 8));
	}
	return NULL;
}

static struct bytes section_named(struct bytes file, const char *wanted)
{
	enum { TABLE = 40, SECTIONS = 60, NAMES_SECTION = 62 };
	enum { ENTRY_SIZE = 64, OFFSET = 24, SIZE = 32 };
	uint64_t entry = number_at(file, TABLE, 8);
	const uint64_t names = number_at(
	    file, entry + number_at(file, NAMES_SECTION, 2) * ENTRY_SIZE + OFFSET, 8);

	for (uint64_t left = number_at(file, SECTIONS, 2); left--; entry += ENTRY_SIZE)
		if (has_magic(file, names + number_at(file, entry, 4), wanted))
			return part_of(file, number_at(file, entry + OFFSET, 8),
			               number_at(file, entry + SIZE, 8));
	return part_of(file, 0, 0);
}

/* "pre: crypto-crc32c" asks for an algorithm, which a module such as crc32c_generic has.
 */
static void add_soft_needs(struct words *needs, const char *text)
{
	const struct words names = split_words(text, " ");

	for (size_t i = 0; i < names.count && strcmp(names.at[i], "post:") != 0; i++) {
		const char *name = names.at[i];

		name += starts_with(name, "crypto-") ? strlen("crypto-") : 0;
		add_word(needs, name);
		add_text(needs, "%s_generic", name);
	}
}

struct words module_needs(struct bytes file)
{
	const struct bytes facts = section_named(file, ".modinfo");
	struct words needs = {0};

	for (size_t at = 0; at < facts.size; at++) {
		const char *fact = text_at(facts, at);

		if (starts_with(fact, "depends="))
			add_words(&needs, split_words(fact + strlen("depends="), ",").at);
		if (starts_with(fact, "softdep=pre:"))
			add_soft_needs(&needs, fact + strlen("softdep=pre:"));
		at += strlen(fact);
	}
	return needs;
}

const char *module_name(const char *path)
{
	const char *base = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
	char *name = up_to(base, ".");

	for (char *dash; (dash = strchr(name, '-'));)
		*dash = '_';
	return name;
}
