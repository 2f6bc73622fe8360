/* --lmbench: the defaults and the lines that scripts written for lmbench expect. */
#include <math.h>

#include "probe/steps.h"

/*
 * In a line, {us}, {ns} and {rate} are the figure, and {us:STAT} another of the
 * case's; {=KEY} is a parameter; the other fields are in field_text. A heading is
 * printed whenever it changes. A line that starts with > goes to standard output.
 * The first line that fits is taken; one with a key fits if that was typed as value.
 */
static const struct line {
	const char *cases, *text, *heading, *key;
	uint64_t value;
} lines[] = {
#define US(title) .text = title ": {us} microseconds"
#define WITH(name, typed) .key = (name), .value = (typed)
    {"lat_syscall/null", US("Simple syscall")},
    {"lat_syscall/open", US("Simple open/close")},
    {"lat_syscall/[rwsf]*", US("Simple {case}")},
    {"lat_proc/procedure", US("Procedure call")},
    {"lat_proc/fork", US("Process fork+exit")},
    {"lat_proc/exec", US("Process fork+execve")},
    {"lat_proc/shell", US("Process fork+/bin/sh -c")},
    {"lat_sig/install", US("Signal handler installation")},
    {"lat_sig/catch", US("Signal handler overhead")},
    {"lat_sig/prot", US("Protection fault")},
    {"lat_select/file", US("Select on {=fds} fd's")},
    {"lat_select/tcp", US("Select on {=fds} tcp fd's")},
    {"lat_ctx/*", "{=procs} {us2}", .heading = "\n\"size={KiB}k ovr={us2:overhead}"},
    {"lat_pipe/*", US("Pipe latency")},
    {"lat_fifo/*", US("Fifo latency")},
    {"lat_unix/*", US("AF_UNIX sock stream latency")},
    {"lat_tcp/*", US("TCP latency using {host}")},
    {"lat_udp/*", US("UDP latency using {host}")},
    {"lat_rpc/*", US("RPC/{case} latency using {host}")},
    {"lat_connect/*", US("TCP/IP connection cost to {host}")},
    {"lat_unix_connect/*", US("UNIX connection cost")},
    {"lat_sem/*", US("Semaphore latency")},
    {"lat_fcntl/*", US("Fcntl lock latency")},
    {"lat_http/*", .text = "Avg xfer: {transfers}"},
    {"lat_cmd/run", US("lat_cmd")},
    {"lat_mmap/*", .text = "{MB} {us}"},
    {"lat_pagefault/file", .text = "Pagefaults on {file}: {us:page} microseconds"},
    {"lat_fs/*", .text = "{KiB}k\t{=files}\t{per_second}\t{per_second:delete}"},
    {"lat_mem_rd/[rs]*", "{MiB} {ns3}", .heading = "\"stride={stride}"},
    {"lat_ops/*", .text = "{label}: {ns} nanoseconds"},
    {"lat_usleep/*", .text = "{case} {=us} microseconds: {us:total} microseconds"},
    {"bw_pipe/*", .text = "Pipe bandwidth: {rate} MB/sec"},
    {"bw_unix/*", .text = "AF_UNIX sock stream bandwidth: {rate} MB/sec"},
    {"bw_tcp/*", .text = "{MB} {rate} MB/sec"},
    {"bw_[fm]*", .text = "{short_MB} {rate}"},
    {"stream/*",
     .text = "{label} latency: {element} nanoseconds\n{label} bandwidth: {rate} MB/sec"},
    {"mhz/*", .text = ">{clock}"},
    {"tlb/*", "tlb: {whole:reach} pages {ns} nanoseconds", WITH("cost", 1)},
    {"tlb/*", .text = "tlb: {whole:reach} pages"},
    {"line/*", ">cache line size: {whole} bytes", WITH("verbose", 1)},
    {"line/*", .text = ">{whole}"},
    {"par_mem/*", .text = "{MB} {rate}"},
    {"lmdd/copy", "", WITH("print", 0)},
    {"lmdd/copy", "{=label}{block_ms} millisec/xfer, {rate4} MB/sec", WITH("print", 1)},
    {"lmdd/copy", "{=label}{block_us} microseconds", WITH("print", 2)},
    {"lmdd/copy", "{=label}{KB_rate} KB/sec", WITH("print", 3)},
    {"lmdd/copy", "{=label}{rate} MB/sec", WITH("print", 4)},
    {"lmdd/copy", "{=label}{mega:bytes} {rate}", WITH("print", 5)},
    {"lmdd/copy",
     .text = "{=label}{mega:bytes} MB in {seconds:time} secs, {rate4} MB/sec"},
};

/* One line a command, as lmbench gives: what is not typed takes these. */
static const struct {
	const char *probes, *key, *value;
} defaults[] = {
    {"*", "cpus", "any"},
    {"lat_proc", "link", "dynamic"},
    {"lat_select", "fds", "200"},
    {"lat_ctx", "size", "0"},
    {"lat_fs", "size", "0,1k,4k,10k"},
    {"lat_mmap", "size", "4m"},
    {"bw_*_rd", "size", "16m"},
    {"bw_mem", "size", "MEM"},
    {"lat_usleep", "us", "100"},
    {"lat_mem_rd", "stride", "128"},
    {"lat_mem_rd", "pages", "normal"},
    {"lat_unix_connect", "served", "yes"},
    /* The cases that run if none is named, where they are not all that have a line. */
    {"lat_usleep", NULL, "usleep"},
    {"lat_select", NULL, "file"},
    {"bw_file_rd", NULL, "io_only"},
    {"bw_mmap_rd", NULL, "mmap_only"},
    {"lat_sem", NULL, "paired"},
    {"lat_fcntl", NULL, "files"},
    {"stream", NULL, "copy|scale|add|triad"},
};

static const struct probe_param *param_named(const char *key)
{
	return &request->params[find_param(key)];
}

static const struct line *line_for(const struct probe_case *which)
{
	const char *name = kept("%s/%s", request->probe->name, which->name);

	for (size_t i = 0; i < COUNT(lines); i++)
		if (matches_any(name, lines[i].cases) &&
		    (!lines[i].key ||
		     (request->typed[find_param(lines[i].key)] &&
		      *param_named(lines[i].key)->value == lines[i].value)))
			return &lines[i];
	return NULL;
}

void lmbench_set_defaults(void)
{
	const char *probe = request->probe->name;
	const struct line *line = line_for(request->probe->cases);

	/* An option that only picks one of lmbench's lines asks for its format. */
	if (line && line->key)
		choose_lmbench_format();
	if (request->format != LMBENCH || request->names.count)
		return;
	for (size_t i = 0; i < COUNT(defaults); i++)
		if (defaults[i].key && matches_any(probe, defaults[i].probes) &&
		    !probe_typed(defaults[i].key) &&
		    !(cpus->listed && !strcmp(defaults[i].key, "cpus")))
			probe_set(defaults[i].key, defaults[i].value);
	if (!strcmp(probe, "par_mem"))
		probe_set("size",
		          kept("4k..%s", size_text(*param_named("size")->value).s));
}

void lmbench_choose_cases(void)
{
	struct words with_line = {0};

	if (request->format != LMBENCH)
		return;
	for (size_t i = 0; i < COUNT(defaults); i++)
		if (!defaults[i].key && !strcmp(request->probe->name, defaults[i].probes))
			probe_choose(defaults[i].value);
	for (size_t i = 0; i < request->probe->case_count; i++)
		if (line_for(&request->probe->cases[i]))
			add_word(&with_line, request->probe->cases[i].name);
	probe_choose(join_words(&with_line, "|"));
}

/* What is being printed, and where. */
static const struct point *point;
static const struct result *result;
#define IS(name) (!strcmp(field, name))

static double figure_of(const char *stat)
{
	for (int i = 0; i < result->count; i++)
		if (!strcmp(result->metrics[i].stat, stat))
			return result->metrics[i].value;
	fail("there is no figure '%s'", stat);
}

static double value_of(const char *key)
{
	return (double)point->values[find_param(key)];
}

static const char *figure_text(const char *field, double value)
{
	static const struct form {
		const char *field;
		double scale;
		int decimals;
	} forms[] = {
	    {"us", 1e-3, 4},      {"us2", 1e-3, 2},    {"ns", 1, 2},    {"ns3", 1, 3},
	    {"rate", 1, 2},       {"rate4", 1, 4},     {"whole", 1, 0}, {"mega", 1e-6, 4},
	    {"seconds", 1e-9, 4}, {"KB_rate", 1e3, 0},
	};
	const struct form *form = forms;

	while (!IS(form->field))
		form++;
	value *= form->scale;
	/* A measurement must not be rounded to zero. */
	return kept("%.*f", (int)fmax(form->decimals, ceil(-log10(value))), value);
}

static const char *field_text(const char *field, const char *stat)
{
	const char *name = point->which->name, *operand = request->operand;
	const double value = figure_of(stat),
	             size = find_param("size") < 0 ? 0 : value_of("size");

	if (IS("=label"))
		return probe_typed("label") ? *param_named("label")->text : "";
	if (*field == '=')
		return kept("%.0f", value_of(field + 1));
	if (IS("case") || IS("label"))
		return IS("case") ? name : point->which->label;
	if (IS("host") || IS("file"))
		return operand ? operand : IS("host") ? "localhost" : "scratch";
	if (IS("stride"))
		return kept("%.0f", point->which->variant
		                        ? value_of("stride")
		                        : (double)*param_named("stride")->value);
	if (IS("MB") || IS("short_MB"))
		return kept("%.*f", IS("MB") || size < 1e6 ? 6 : 2, size / 1e6);
	if (IS("MiB") || IS("KiB"))
		return kept("%.*f", IS("MiB") ? 5 : 0, size / (IS("MiB") ? MIB : KIB));
	if (IS("per_second"))
		return kept("%.0f", fmax(1e9 / value, 1));
	if (IS("element")) /* a STREAM kernel moves 8 bytes for each of its arrays */
		return kept("%.2f", 8e3 / value *
		                        (2 - matches_any(name, "fill sum") +
		                         matches_any(name, "add triad daxpy")));
	if (IS("block_us") || IS("block_ms"))
		return kept("%.4f", value_of("bs") / value / (IS("block_ms") ? 1e3 : 1));
	if (IS("transfers"))
		return kept(
		    "%.1fKB, %.1fKB in %.4f millisecs, %.2f MB/sec",
		    figure_of("size") / 1e3, figure_of("count") * figure_of("size") / 1e3,
		    figure_of("count") * value / 1e6, figure_of("size") * 1e3 / value);
	if (IS("clock"))
		return value_of("period") > 0
		           ? kept("%.4f", value)
		           : kept("%.0f MHz, %.4f nanosec clock", value, 1000 / value);
	return figure_text(field, value);
}

static const char *filled_in(const char *pattern)
{
	char *rest = kept("%s", pattern);
	const char *text = strsep(&rest, "{");

	while (rest) {
		char *stat = strsep(&rest, "}");
		const char *field = strsep(&stat, ":");

		text = kept("%s%s%s", text, field_text(field, stat ? stat : ""),
		            strsep(&rest, "{"));
	}
	return text;
}

bool lmbench_print(const struct point *measured, const struct result *outcome)
{
	static const char *last_series = "";
	const struct line *line = line_for(measured->which);

	point = measured;
	result = outcome;
	if (!line || result->metrics[0].missing)
		return false;

	const char *heading = line->heading ? filled_in(line->heading) : "";
	const bool to_output = *line->text == '>';

	/* Only up to the blank: lat_ctx's overhead differs from point to point. */
	if (*heading && strncmp(heading, last_series, strcspn(heading, " ") + 1) != 0)
		fprintf(stderr, "%s%s\n", *last_series && *heading != '\n' ? "\n" : "",
		        heading);
	last_series = heading;
	if (*line->text && fprintf(to_output ? stdout : stderr, "%s\n",
	                           filled_in(line->text + to_output)) < 0)
		fail_errno("cannot write the output");
	return true;
}
