#include "work/pattern.h"

#include <sys/stat.h>

#include "work/buffer.h"
#include "work/files.h"

/* The noise repeats at twice the 128k that file systems compress at a time. */
enum { PERIOD = 256 * KIB, STAMPED = 4 * KIB, SERIAL_AT = 8, SERIAL_END = 16 };

struct pattern pattern_new(uint64_t largest)
{
	const uint64_t room = PERIOD + largest + STAMPED;
	const struct pattern pattern = {fresh_buffer(room, NORMAL_PAGES),
	                                touched_buffer(largest, NORMAL_PAGES),
	                                .largest = largest};
	uint64_t seed = 1;

	random_fill(&seed, pattern.noise, PERIOD);
	for (uint64_t at = PERIOD; at < room; at += PERIOD)
		memcpy(pattern.noise + at, pattern.noise, min_u64(PERIOD, room - at));
	return pattern;
}

const char *pattern_at(struct pattern *pattern, uint64_t file, uint64_t offset,
                       size_t size)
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
	const char *wanted = pattern_at(pattern, file, offset, size);

	for (size_t done = 0, part; done < size; done += part) {
		const size_t place = (offset + done) % STAMPED;
		const bool serial = place >= SERIAL_AT && place < SERIAL_END;
		const size_t end = serial              ? SERIAL_END
		                   : place < SERIAL_AT ? SERIAL_AT
		                                       : STAMPED;

		part = min_u64(end - place, size - done);
		if (!serial && memcmp(data + done, wanted + done, part) != 0)
			return false;
	}
	return true;
}

void pattern_write_file(struct pattern *pattern, int fd, uint64_t file, uint64_t size)
{
	for (uint64_t at = 0; at < size; at += pattern->largest) {
		const size_t part = min_u64(pattern->largest, size - at);

		xwrite_at(fd, pattern_at(pattern, file, at, part), part, at);
		probe_alive();
	}
}

void pattern_read_file(struct pattern *pattern, int fd, uint64_t size)
{
	for (uint64_t at = 0; at < size; at += pattern->largest) {
		xread_at(fd, pattern->incoming, min_u64(pattern->largest, size - at), at);
		probe_alive();
	}
}

static struct pattern *bulk_pattern(void)
{
	static struct pattern bulk;

	if (!bulk.noise)
		bulk = pattern_new(PERIOD);
	return &bulk;
}

void pattern_check_file(int fd, uint64_t file, uint64_t size)
{
	struct pattern *bulk = bulk_pattern();
	struct stat status;

	MUST(fstat(fd, &status));
	PROVE((uint64_t)status.st_size == size,
	      "a file is not as long as what was written");
	for (uint64_t at = 0; at < size; at += PERIOD) {
		const size_t part = min_u64(PERIOD, size - at);

		xread_at(fd, bulk->incoming, part, at);
		PROVE(pattern_matches(bulk, file, at, bulk->incoming, part),
		      "the data read is not the data written");
		probe_alive();
	}
}

void pattern_check_path(const char *path, uint64_t file, uint64_t size)
{
	const int fd = xopen(path, O_RDONLY);

	pattern_check_file(fd, file, size);
	xclose(fd);
}

int pattern_file(uint64_t file, uint64_t size)
{
	char name[32] = "";

	append(name, sizeof name, "%" PRIu64, file);

	const int fd = xopen(scratch_path(name), O_RDWR | O_CREAT | O_EXCL);

	pattern_write_file(bulk_pattern(), fd, file, size);
	xsync(fd);
	return fd;
}
