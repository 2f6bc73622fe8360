/* A file server's day: many clients, each busy in a directory of its own. */
#include "work/crew.h"

enum { SLOTS = 16, BLOCK = 4 * KIB, LARGEST = 16 * BLOCK };

static uint64_t clients, ms;

static struct file {
	char name[3];
	uint64_t size; /* 0 while it does not exist */
} * all_files, *files; /* each client is a process, with its own part of them */

static void move_in(struct worker *client)
{
	const struct short_text home = size_text(client->index + 1);

	MUST(mkdir(home.s, 0700));
	MUST(chdir(home.s));
	files = all_files + client->index * SLOTS;
	for (int i = 0; i < SLOTS; i++)
		files[i] = (struct file){.name = {(char)('a' + i), '0'}};
}

static void transfer(struct worker *client, const struct file *file, int flags,
                     uint64_t size)
{
	const int fd = xopen(file->name, flags);

	if (flags == O_RDONLY)
		xread(fd, client->pattern.incoming, size);
	else
		xwrite(fd,
		       pattern_at(&client->pattern, (uint64_t)(file - files), 0, size),
		       size);
	xclose(fd);
	client->bytes += size;
}

static void list(void)
{
	int existing = 0;

	for (int i = 0; i < SLOTS; i++)
		existing += files[i].size > 0;
	PROVE(count_entries() == existing, "a listing was wrong");
}

static void request(struct worker *client)
{
	struct file *file = &files[random_below(&client->seed, SLOTS)];
	const struct file before = *file;
	const uint64_t dice = random_below(&client->seed, 100);
	struct stat status;

	if (!file->size) {
		file->size = BLOCK << random_below(&client->seed, 5);
		transfer(client, file, O_WRONLY | O_CREAT | O_EXCL, file->size);
	} else if (dice < 35) {
		transfer(client, file, O_RDONLY, file->size);
	} else if (dice < 55) {
		transfer(client, file, O_WRONLY, BLOCK);
	} else if (dice < 80) {
		PROVE(!MUST(stat(file->name, &status)) &&
		          (uint64_t)status.st_size == file->size,
		      "a file has the wrong size");
	} else if (dice < 85) {
		file->name[1] ^= 1;
		MUST(rename(before.name, file->name));
	} else if (dice < 90) {
		list();
	} else {
		MUST(unlink(file->name));
		file->size = 0;
	}
}

static void sync_files(struct worker *client)
{
	(void)client;
	for (int i = 0; i < SLOTS; i++)
		if (files[i].size) {
			const int fd = xopen(files[i].name, O_RDWR);

			xsync(fd);
			xclose(fd);
		}
}

static void measure(void)
{
	need_real_disk();
	probe_need_disk(clients * SLOTS * LARGEST);
	all_files = xshared(clients * SLOTS * sizeof *all_files);
	MUST(chdir(probe_scratch()));
	crew_run((struct crew){clients, request, true, .ms = ms, .block = LARGEST,
	                       move_in, .conclude = sync_files});
	for (uint64_t i = 0; i < clients * SLOTS; i++)
		if (all_files[i].size)
			check_path(
			    kept("%s/%s", size_text(i / SLOTS + 1).s, all_files[i].name),
			    i % SLOTS, all_files[i].size);
	crew_report(BANDWIDTH);
}

static const struct probe_param params[] = {
    {"clients", "processes", PARAM_COUNT, &clients, "8", .positional = true, .min = 1,
     .max = MAX_WORKERS, .phrase = "%s clients"},
    DURATION_PARAM(ms, "400"),
};

static const struct probe_case cases[] = {
    {"mix", "file server mix",
     "A client picks one of its 16 files by a seeded generator. A missing one is created "
     "with 4k to 64k. Otherwise, in 100 requests: 35 read it, 20 write its first 4k, 25 "
     "stat it, 5 rename it, 5 list the directory, and 10 delete it. Reads are cached. "
     "The time includes a last fsync of every file.",
     .measure = measure, .headline = "clients=8", .full = "clients=48/ms=10000",
     .full_ms = 10500, .cost_ms = 500},
};

PROBE("io_clients", "dbench's job with a mix of our own: these figures are not dbench's.",
      DISK_IO, BANDWIDTH, FILES | DISK | UNPINNED, CASES(cases), PARAMS(params),
      .operand = DIR_OPERAND)
