#include "work/files.h"

/* The noise repeats at twice the 128k that file systems compress at a time. */
enum { PERIOD = 256 * KIB, STAMPED = 4 * KIB };

static struct data_file *files;
static uint64_t file_count;

struct pattern pattern_new(uint64_t block)
{
	const uint64_t room = PERIOD + block + STAMPED;
	const struct pattern pattern = {fresh_buffer(room, NORMAL_PAGES),
	                                touched_buffer(block, NORMAL_PAGES),
	                                .block = block};
	uint64_t seed = 1;

	random_fill(&seed, pattern.noise, PERIOD);
	for (uint64_t at = PERIOD; at < room; at += PERIOD)
		memcpy(pattern.noise + at, pattern.noise, min_u64(PERIOD, room - at));
	return pattern;
}

char *pattern_at(struct pattern *pattern, uint64_t file, uint64_t offset, size_t size)
{
	const uint64_t base = offset - offset % PERIOD;

	pattern->serial++;
	for (uint64_t at = offset - offset % STAMPED; at < offset + size; at += STAMPED) {
		const uint64_t stamp[] = {file << 44 ^ at, pattern->serial};

		memcpy(pattern->noise + (at - base), stamp, sizeof stamp);
	}
	return pattern->noise + (offset - base);
}

bool pattern_matches(struct pattern *pattern, uint64_t file, uint64_t offset,
                     const char *data, size_t size)
{
	char *wanted = pattern_at(pattern, file, offset, size);

	/* Any serial number will do. */
	for (uint64_t stamp = offset - offset % STAMPED; stamp < offset + size;
	     stamp += STAMPED)
		for (uint64_t at = max_u64(stamp + 8, offset);
		     at < min_u64(stamp + 16, offset + size); at++)
			wanted[at - offset] = data[at - offset];
	return !memcmp(data, wanted, size);
}

void transfer_block(struct pattern *pattern, int how, struct data_file file, uint64_t at)
{
	const size_t size = min_u64(pattern->block, file.size - at);

	if (how & READS)
		xread_at(file.fd, pattern->incoming, size, at);
	if (how & CHECKS)
		PROVE(pattern_matches(pattern, file.number, at, pattern->incoming, size),
		      "the data read is not the data written");
	if (how & WRITES)
		xwrite_at(file.fd, pattern_at(pattern, file.number, at, size), size, at);
}

void transfer_file(int how, struct data_file file, uint64_t block)
{
	static struct pattern pattern;
	static uint64_t room;

	if (block > room)
		pattern = pattern_new(room = block);
	pattern.block = block;
	for (uint64_t at = 0; at < file.size; at += block, probe_alive())
		transfer_block(&pattern, how, file, at);
	if (how & SYNCS)
		xsync(file.fd);
}

static void transfer_in_bulk(int how, struct data_file file)
{
	struct stat status;

	transfer_file(how, file, PERIOD);
	MUST(fstat(file.fd, &status));
	PROVE((uint64_t)status.st_size == file.size,
	      "a file is not as long as what was written");
}

const struct data_file *make_data_files(uint64_t count, uint64_t size,
                                        enum file_state state)
{
	if (state == CACHED)
		probe_need_memory(count * size);
	else
		need_real_disk();
	probe_need_disk(count * size);
	need_descriptors(count + 16);
	files = xcalloc(file_count = count, sizeof *files);
	for (uint64_t i = 0; i < count; i++) {
		const int fd =
		    xopen(scratch_path(size_text(i + 1).s), O_RDWR | O_CREAT | O_EXCL);

		files[i] = (struct data_file){fd, i, size};
		if (state != EMPTY)
			transfer_in_bulk(WRITES, files[i]);
		xsync(fd);
		if (state == COLD)
			make_cold(fd, size);
	}
	return files;
}

void reset_file(struct data_file file, enum file_state state)
{
	if (state != EMPTY && state != COLD)
		return;
	probe_pause();
	if (state == COLD)
		make_cold(file.fd, file.size);
	else if (!MUST(ftruncate(file.fd, 0)))
		xsync(file.fd);
	probe_resume();
}

void check_data_files(void)
{
	for (uint64_t i = 0; i < file_count; i++)
		transfer_in_bulk(READS | CHECKS, files[i]);
}

void check_path(const char *path, uint64_t number, uint64_t size)
{
	const int fd = xopen(path, O_RDONLY);

	transfer_in_bulk(READS | CHECKS, (struct data_file){fd, number, size});
	xclose(fd);
}
