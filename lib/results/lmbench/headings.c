/* Which heading of lmbench's summary becomes which metric, as data. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "results/lmbench/run.h"

struct heading {
	const char *patterns; /* for its lines run together, in small letters */
	const char *name;     /* in lmbench_lines or lmbench_summary_lines */
	uint64_t count, along;
};

/* clang-format off */
static const struct heading bandwidths[] = {
	{"pipe", .name = "bw_pipe/stream"},
	{"afunix", .name = "bw_unix/stream"},
	{"tcp", .name = "bw_tcp/stream"},
	{"filereread", .name = "bw_file_rd/io_only"},
	{"mmapreread", .name = "bw_mmap_rd/mmap_only"},
	{"bcopy(libc)", .name = "bw_mem/bcopy"},
	{"bcopy(hand)", .name = "bw_mem/fcp"},
	{"memread", .name = "bw_mem/frd"},
	{"memwrite", .name = "bw_mem/fwr"},
};

static const struct heading others[] = {
	{"tlbpages", .name = "tlb/pages"},
	{"cacheline*", .name = "line/size"},
	{"mempar", .name = "par_mem/loads"},
	{"nullcall", .name = "lat_syscall/null"},
	{"nullsyscall", .name = "lmbench/lat_syscall/null"},
	{"nulli/o", .name = "lat_syscall/io"},
	{"stat", .name = "lat_syscall/stat"},
	{"openclos openclose", .name = "lat_syscall/open"},
	{"slcttcp selcttcp", "lat_select/tcp", .count = 100},
	{"100fdselct selct", "lat_select/file", .count = 100},
	{"siginst", .name = "lat_sig/install"},
	{"sighndl", .name = "lat_sig/catch"},
	{"forkproc nullprocess", .name = "lat_proc/fork"},
	{"execproc simpleprocess", .name = "lat_proc/exec"},
	{"shproc /bin/shprocess", .name = "lat_proc/shell"},
	{"2-procctxsw", "lat_ctx/switch", .along = 2},
	{"8-procctxsw", "lat_ctx/switch", .along = 8},
	{"pipe", .name = "lat_pipe/rtt"},
	{"afunix", .name = "lat_unix/rtt"},
	{"udp", .name = "lat_udp/rtt"},
	{"tcp", .name = "lat_tcp/rtt"},
	{"rpc/udp", .name = "lat_rpc/udp"},
	{"rpc/tcp", .name = "lat_rpc/tcp"},
	{"tcpconn", .name = "lat_connect/connect"},
	{"0k*create", .name = "lat_fs/create_time"},
	{"10k*create", "lat_fs/create_time", .along = 10 * KIB},
	{"*delete", .name = "lat_fs/delete_time"},
	{"mmaplat mmaplatency", .name = "lat_mmap/map"},
	{"protfault", .name = "lat_sig/prot"},
	{"pagefault", .name = "lat_pagefault/file"},
	{"l1$", .name = "lat_mem_rd/l1"},
	{"l2$", .name = "lat_mem_rd/l2"},
	{"mainmem", .name = "lat_mem_rd/memory"},
	{"randmem", .name = "lat_mem_rd/random"},
	{"tlb", .name = "tlb/miss"},
	{"floatbogo", .name = "lat_ops/float_mix"},
	{"doublebogo", .name = "lat_ops/double_mix"},
};
/* clang-format on */

static const struct lmbench_line *find_line(const struct lmbench_line *lines,
                                            size_t count, const char *name)
{
	for (size_t i = 0; i < count; i++)
		if (!strcmp(lines[i].name, name) ||
		    (starts_with(lines[i].name, "lmbench/") &&
		     !strcmp(lines[i].name + strlen("lmbench/"), name)))
			return &lines[i];
	return NULL;
}

static const struct lmbench_line *line_named(const char *name)
{
	const struct lmbench_line *line =
	    find_line(lmbench_summary_lines, lmbench_summary_line_count, name);

	return line ? line : find_line(lmbench_lines, lmbench_line_count, name);
}

/* "intgradd", "int64mul" and their like. */
static const struct lmbench_line *operation(const char *heading)
{
	const int type = (int)strlen(heading) - (int)strlen("add");
	char name[64] = "";

	if (type < 1)
		return NULL;
	if (starts_with(heading, "intgr"))
		append(name, sizeof name, "lat_ops/integer_%s",
		       heading + strlen("intgr"));
	else
		append(name, sizeof name, "lat_ops/%.*s_%s", type, heading,
		       heading + type);
	return line_named(name);
}

struct lmbench_point lmbench_heading(const char *heading, bool bandwidth,
                                     struct lmbench_point left)
{
	const struct heading *list = bandwidth ? bandwidths : others;
	char procs[4], size[5], end[2];

	if (!strcmp(heading, "mhz"))
		return (struct lmbench_point){.line = &lmbench_clock};
	if (sscanf(heading, "%3[0-9]p/%4[0-9]%1[k]", procs, size, end) == 3)
		return (struct lmbench_point){line_named("lat_ctx/switch"),
		                              strtoul(size, NULL, 10),
		                              .along = strtoul(procs, NULL, 10)};
	for (size_t i = 0; i < (bandwidth ? COUNT(bandwidths) : COUNT(others)); i++) {
		if (!matches_any(heading, list[i].patterns))
			continue;
		struct lmbench_point point = {line_named(list[i].name), list[i].count,
		                              .along = list[i].along};

		/* One size stands above both Create and Delete. */
		if (matches_any(heading, "*delete")) {
			point.along = left.along;
			if (left.line != line_named("lat_fs/create_time"))
				point.line = NULL;
		}
		return point;
	}
	return (struct lmbench_point){.line = operation(heading)};
}
