/*
 * Usage: libc_loops calloc|large|strlen|memcpy
 * Plain loops that share no code with the probes, for peers.sh. Prints ns a call.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CALLS = 1 << 16, LONGEST = 1024, ROWS = 8 };

static char rows[2][ROWS][LONGEST + 67];
static struct {
	unsigned short from, to, length;
} calls[CALLS];
static volatile size_t sink;

/* Each returns how many calls it made. */

static size_t allocate(size_t count, size_t size, int zeroed)
{
	char *blocks[16];

	for (size_t i = 0; i < count; i++) {
		if (!(blocks[i] = zeroed ? calloc(1, size) : malloc(size)))
			abort();
		for (size_t at = 0; at < size; at += zeroed ? size - 1 : 4096)
			blocks[i][at] = 1;
	}
	for (size_t i = 0; i < count; i++)
		free(blocks[i]);
	return count;
}

static size_t call_on_strings(int copying)
{
	for (size_t i = 0; i < CALLS; i++) {
		const size_t start = LONGEST - calls[i].length;
		const char *from = rows[0][calls[i].from] + start;

		if (copying)
			memcpy(rows[1][calls[i].to] + start, from, calls[i].length);
		else
			sink = strlen(from);
	}
	return CALLS;
}

static double seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(int argc, char **argv)
{
	size_t done = 0;

	if (argc != 2)
		return 2;
	for (size_t i = 0; i < ROWS; i++)
		memset(rows[0][i], 'a', LONGEST);
	for (size_t i = 0; i < CALLS; i++) {
		calls[i].from = (unsigned short)(random() % ROWS);
		calls[i].to = (unsigned short)(random() % ROWS);
		calls[i].length = (unsigned short)(1 + random() % LONGEST);
	}

	const char kind = *argv[1];
	const double start = seconds();

	while (seconds() < start + 0.1)
		for (int i = 0; i < (kind == 'c' ? 100 : 1); i++)
			done += kind == 'c'   ? allocate(16, 4096, 1)
			        : kind == 'l' ? allocate(4, 262144, 0)
			                      : call_on_strings(kind == 'm');
	return printf("%.2f\n", (seconds() - start) * 1e9 / (double)done) < 0;
}
