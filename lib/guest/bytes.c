#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest/binary.h"

const char *map_bytes(const char *path, struct bytes *file)
{
	struct stat status;

	*file = (struct bytes){(const uint8_t *)"", 0};
	if (stat(path, &status))
		return strerror(errno);
	/* Merely to open a device may set it going. */
	if (!S_ISREG(status.st_mode))
		return "not a regular file";
	const size_t size = (size_t)status.st_size;
	const int fd = open(path, O_RDONLY);

	if (fd < 0)
		return strerror(errno);
	const void *at =
	    size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0) : file->at;

	close(fd);
	if (at == MAP_FAILED)
		return strerror(errno);
	*file = (struct bytes){at, size};
	return NULL;
}

void unmap_bytes(struct bytes file)
{
	if (file.size)
		munmap((void *)file.at, file.size);
}

struct bytes part_of(struct bytes whole, uint64_t offset, uint64_t size)
{
	offset = min_u64(offset, whole.size);
	return (struct bytes){whole.at + offset,
	                      (size_t)min_u64(size, whole.size - offset)};
}

uint64_t number_at(struct bytes bytes, uint64_t offset, int width)
{
	struct bytes field = part_of(bytes, offset, (uint64_t)width);
	uint64_t number = 0;

	while (field.size)
		number = number << 8 | field.at[--field.size];
	return number;
}

bool has_magic(struct bytes bytes, uint64_t offset, const char *magic)
{
	const struct bytes field = part_of(bytes, offset, strlen(magic));

	return field.size == strlen(magic) && !memcmp(field.at, magic, field.size);
}

const char *text_at(struct bytes bytes, uint64_t offset)
{
	const struct bytes rest = part_of(bytes, offset, 64 * KIB);

	return kept("%.*s", (int)rest.size, (const char *)rest.at);
}
