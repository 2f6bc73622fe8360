#include "work/files.h"

#include <dirent.h>
#include <sys/socket.h>

enum { CHUNK = 64 * KIB };

uint64_t private_file;

const char *scratch_path(const char *name)
{
	const size_t size = strlen(probe_scratch()) + strlen(name) + 2;
	char *path = xcalloc(size, 1);

	append(path, size, "%s/%s", probe_scratch(), name);
	return path;
}

const char *make_file(const char *name, uint64_t size)
{
	const char *path = scratch_path(name);
	uint64_t seed = size;
	char *chunk = xcalloc(CHUNK, 1);

	probe_need_disk(size);

	const int fd = xopen(path, O_WRONLY | O_CREAT | O_EXCL);

	for (uint64_t done = 0; done < size; done += CHUNK) {
		random_fill(&seed, chunk, CHUNK);
		xwrite(fd, chunk, min_u64(CHUNK, size - done));
		probe_alive();
	}
	xclose(fd);
	free(chunk);
	return path;
}

int memory_file(uint64_t size)
{
	const int fd = MUST_OR_SKIP(os_memory_file(), "memfd_create");
	static char zeros[CHUNK];

	for (uint64_t done = 0; done < size; done += CHUNK) {
		xwrite(fd, zeros, min_u64(CHUNK, size - done));
		probe_alive();
	}
	return fd;
}

bool was_touched(int fd, uint64_t size)
{
	char byte = 0;

	xread_at(fd, &byte, 1, (size - 1) / page_size() * page_size());
	return byte;
}

static uint64_t size_in_users_file(uint64_t size)
{
	struct stat status;

	MUST(stat(probe_operand(), &status));
	if (!S_ISREG(status.st_mode) || !status.st_size)
		bad_usage("%s is not a regular file with data in it", probe_operand());
	if ((uint64_t)status.st_size < size)
		bad_usage("%s is smaller than %s", probe_operand(), size_text(size).s);
	return size ? size : (uint64_t)status.st_size;
}

struct cached_file cached_file(uint64_t size)
{
	struct cached_file file = {
	    probe_operand(), .size = probe_operand() ? size_in_users_file(size) : size};
	unsigned char *chunk = xcalloc(CHUNK, 1);

	if (!file.path || private_file)
		file.path = make_file("data", file.size);
	file.fd = xopen(file.path, O_RDONLY);
	for (uint64_t done = 0, next_page = 0; done < file.size; done += CHUNK) {
		const size_t part = min_u64(CHUNK, file.size - done);

		xread(file.fd, chunk, part);
		file.sum += sum_words(chunk, part);
		for (; next_page < done + part; next_page += page_size())
			file.page_sum += chunk[next_page - done];
		probe_alive();
	}
	free(chunk);
	return file;
}

void check_sum(uint64_t sum, uint64_t expected)
{
	PROVE(sum == expected, "the data read is not the data written");
}

int count_entries(void)
{
	DIR *directory = MUST(opendir("."));
	int count = 0;

	for (const struct dirent *entry; (entry = readdir(directory));)
		count += entry->d_name[0] != '.';
	MUST(closedir(directory));
	return count;
}

fd_pair *open_pairs(uint64_t count, enum pair_kind kind)
{
	fd_pair *pairs = xcalloc(count, sizeof *pairs);

	need_descriptors(2 * count + 16);
	for (uint64_t i = 0; i < count; i++)
		if (kind == SOCKETS)
			MUST(socketpair(AF_UNIX, SOCK_STREAM, 0, pairs[i]));
		else
			MUST(pipe(pairs[i]));
	return pairs;
}
