/* The offsets are those of PE, of EFI zboot, and of the x86 and arm64 boot protocols. */
#include <string.h>

#include "guest/binary.h"

#define CUT_SHORT ((struct image){.problem = "the image is cut short"})
#define FOREIGN ((struct image){.problem = "only x86-64 and arm64 kernels can be booted"})

const char *unpacker_for(struct bytes data)
{
	static const char *const magics[][2] = {
	    {"\x1f\x8b", "gzip"}, {"\3757zXZ", "xz"}, {"\x28\xb5\x2f\xfd", "zstd"}};

	for (size_t i = 0; i < COUNT(magics); i++)
		if (has_magic(data, 0, magics[i][0]))
			return magics[i][1];
	return NULL;
}

static struct image read_bzimage(struct bytes file)
{
	enum {
		SETUP_SECTORS = 0x1f1,
		PARAGRAPHS = 0x1f4,
		VERSION = 0x20e,
		FLAGS = 0x236
	};
	const uint64_t sector = 512, paragraph = 16;
	const uint64_t size = (number_at(file, SETUP_SECTORS, 1) + 1) * sector +
	                      number_at(file, PARAGRAPHS, 4) * paragraph;

	if (file.size + paragraph <= size)
		return CUT_SHORT;
	if (!(number_at(file, FLAGS, 1) & 1)) /* 32 bits */
		return FOREIGN;
	return (struct image){
	    .architecture = X86_64,
	    .release = up_to(text_at(file, sector + number_at(file, VERSION, 2)), " ")};
}

/* False if a section of an EFI program passes the file's end. Finds one named .linux. */
static bool read_sections(struct bytes file, struct bytes *kernel)
{
	enum { HEADER = 0x3c, SECTIONS = 6, MORE_SIZE = 20, HEADER_SIZE = 24 };
	enum { ENTRY_SIZE = 40, TRUE_SIZE = 8, PADDED_SIZE = 16, OFFSET = 20 };
	const uint64_t header = number_at(file, HEADER, 4);
	uint64_t entry = header + HEADER_SIZE + number_at(file, header + MORE_SIZE, 2);

	if (!has_magic(file, 0, "MZ") || !has_magic(file, header, "PE"))
		return true;
	for (uint64_t left = number_at(file, header + SECTIONS, 2); left--;
	     entry += ENTRY_SIZE) {
		const uint64_t offset = number_at(file, entry + OFFSET, 4);
		const uint64_t size = min_u64(number_at(file, entry + TRUE_SIZE, 4),
		                              number_at(file, entry + PADDED_SIZE, 4));

		if (offset + size > file.size)
			return false;
		if (has_magic(file, entry, ".linux"))
			*kernel = part_of(file, offset, size);
	}
	return true;
}

static struct image read_zboot(struct bytes file)
{
	enum { OFFSET = 8, SIZE = 12, COMPRESSION = 24 };
	const uint64_t offset = number_at(file, OFFSET, 4),
	               size = number_at(file, SIZE, 4);
	const struct bytes contents = part_of(file, offset, size);

	if (contents.size < size)
		return CUT_SHORT;
	if (unpacker_for(contents))
		return (struct image){.contents = contents};
	return (struct image){
	    .problem =
	        kept("an EFI zboot image packed with %.20s: give that program "
	             "the output of tail -c +%ju FILE | head -c %ju",
	             text_at(file, COMPRESSION), (uintmax_t)offset + 1, (uintmax_t)size)};
}

static struct image read_arm64(struct bytes file)
{
	static const char banner[] = "Linux version ";
	size_t at = 0;

	while (at < file.size && (file.at[at] != 'L' || !has_magic(file, at, banner)))
		at++;
	return (struct image){.architecture = ARM64,
	                      .release = up_to(text_at(file, at + strlen(banner)), " ")};
}

struct image read_image(struct bytes file)
{
	enum { X86_MAGIC = 0x202, ARM64_MAGIC = 0x38, ZBOOT_MAGIC = 4 };
	struct bytes unified = {0};

	if (unpacker_for(file))
		return (struct image){.contents = file};
	if (has_magic(file, X86_MAGIC, "HdrS"))
		return read_bzimage(file);
	if (has_magic(file, 0, "MZ") && has_magic(file, ZBOOT_MAGIC, "zimg"))
		return read_zboot(file);
	if (!read_sections(file, &unified))
		return CUT_SHORT;
	if (unified.size)
		return (struct image){.contents = unified};
	if (has_magic(file, ARM64_MAGIC, "ARM\x64"))
		return read_arm64(file);
	if (has_magic(file, ARM64_MAGIC, "RSC\x05"))
		return FOREIGN;
	return (struct image){
	    .problem = elf_architecture(file)
	                   ? "an ELF file, not a boot image: give the bzImage or Image"
	                   : "not a Linux kernel: expected a bzImage, Image or vmlinuz"};
}
