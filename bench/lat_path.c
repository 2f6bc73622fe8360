/* The cost of working with names, all of them cached. */
#include "work/files.h"

enum { MAX_DEPTH = 200, ENTRIES = 500 };

static uint64_t depth;
static char path[4 * MAX_DEPTH + 16];
static struct stat status;

static void make_tree(void)
{
	MUST(chdir(probe_scratch()));
	for (uint64_t i = 1; i < depth; i++) {
		append(path, sizeof path, "dir/");
		MUST(mkdir(path, 0700));
	}
	append(path, sizeof path, "file");
	xclose(xopen(path, O_WRONLY | O_CREAT));
}

static void make_entries(void)
{
	MUST(chdir(probe_scratch()));
	for (uint64_t i = 1; i <= (uint64_t)probe_variant(); i++)
		xclose(xopen(size_text(i).s, O_WRONLY | O_CREAT));
}

OPERATION(miss)
{
	PROVE(stat("missing", &status), "a missing name was found");
	if (errno != ENOENT)
		fail_errno("stat");
}

REPEAT(list, PROVE(count_entries() == ENTRIES, "the listing was wrong"))
REPEAT(run_lookup, MUST(stat(path, &status)))
REPEAT(run_rename, ((void)MUST(rename("1", "2")), MUST(rename("2", "1"))))

static const struct probe_param params[] = {
    {"depth", "names in the path", PARAM_COUNT, &depth, "1", .min = 1, .max = MAX_DEPTH,
     .cases = "lookup", .phrase = "%s deep"},
};

static const struct probe_case cases[] = {
    {"lookup", "stat a path", "stat of a relative path.", make_tree, run_lookup,
     .headline = "depth=16", .detail = "depth=1,4", .full = "depth=1..64",
     .axes = "depth"},
    {"missing", "stat, missing name", "The same name each time.", make_tree, miss,
     .detail = ""},
    {"rename", "rename", "Within one directory, never synced.", make_entries, run_rename,
     .variant = 1, .per_op = 2, .flags = DISK},
    {"readdir", "readdir, an entry",
     "Opening, listing and closing a directory of 500 files: per file.", make_entries,
     list, .variant = ENTRIES, .per_op = ENTRIES, .detail = "",
     .guards = "more locking for each entry"},
};

PROBE("lat_path", "The cost of path names.", "13 System calls", LATENCY, FILES,
      CASES(cases), PARAMS(params), .operand = DIR_OPERAND)
