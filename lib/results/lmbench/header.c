/* The lines in square brackets: a few facts, and none that names a host or user. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "results/lmbench/lmbench.h"

/* "[lmbench3.0 results for OS HOST RELEASE VERSION]" */
#define WORD " *([^] \n]*)"
#define FIRST_LINE "\\[lmbench([0-9.]*)[^ ]* results for" WORD WORD WORD "([^]\n]*)"

char *lmbench_setting(const char *text, const char *key)
{
	return capture(text, kept("\\[%s:([^\n]*)]", key));
}

/* Old versions have only their first line to say it. */
static char *setting_or(const char *text, const char *key, char *otherwise)
{
	char *found = lmbench_setting(text, key);

	return *found ? found : otherwise;
}

bool is_lmbench_date(const char *line)
{
	return matches_any(line, "[[]*[0-9]:[0-9][0-9]:[0-9][0-9]*") &&
	       !strstr(line, ": ") && !strstr(line, " up ");
}

/* The output of date: a month by its English name, or else year, month and day. */
static const char *date_in(const char *line)
{
	static const char months[] = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec";
	const char *year = capture(line, "(199[0-9]|2[0-9]{3})"),
	           *name = capture(line, kept(" (%s)", months));
	char **numbers = scan(line, "^.[0-9]{4}[^0-9]+([0-9]+)[^0-9]+([0-9]+)");

	if (!*year || (!*name && !numbers))
		return "";
	const long month =
	    *name ? (long)(strlen(months) - strlen(strstr(months, name))) / 4 + 1
	          : strtol(numbers[1], NULL, 10);
	const long day =
	    strtol(*name ? capture(line, " ([0-9]{1,2}),? ") : numbers[2], NULL, 10);

	return month >= 1 && month <= 12 && day >= 1 && day <= 31
	           ? kept("%s-%02ld-%02ld", year, month, day)
	           : "";
}

/* Puts one x for text's first length bytes. */
static void blot(char *text, size_t length)
{
	*text = 'x';
	memmove(text + 1, text + length, strlen(text + length) + 1);
}

/* Kernels are named after their builders, and BSD's version holds user@host:path. */
static const char *anonymous(char *text, const char *host, const char *user)
{
	const char *names[] = {host, isalpha(*host & 0xff) ? up_to(host, ".") : "", user};

	for (char *at = text; *at; at += strcspn(at, " "), at += *at != 0)
		if (memchr(at, '@', strcspn(at, " ")))
			blot(at, strcspn(at, " "));
	for (size_t i = 0; i < COUNT(names); i++)
		for (char *at = text; *names[i] && *at; at++)
			if (!strncasecmp(at, names[i], strlen(names[i])) &&
			    !isalnum(at[strlen(names[i])] & 0xff) &&
			    (at == text || !isalnum(at[-1] & 0xff)))
				blot(at, strlen(names[i]));
	return text;
}

void describe_lmbench_run(const struct lmbench_run *run, const char *host, uint64_t cpus)
{
	const char *probes = kept("lmbench%s%s", *run->version ? " " : "", run->version);
	uint64_t tag = cpus;

	/* Enough to keep two machines' runs apart, and too little to recover a name. */
	for (const char *at = host; *at; at++)
		tag = random_next(&(uint64_t){tag ^ (unsigned char)*at});
	set_fact(run->index, "cpu",
	         kept("unknown CPU (machine %04x)", (unsigned)(tag & 0xffff)));
	set_fact(run->index, "cpus", cpus ? kept("%ju", (uintmax_t)cpus) : "");
	set_fact(run->index, "probes", probes);
	set_fact(run->index, "note",
	         kept("measured by %s, whose methods are not all ours", probes));
}

struct lmbench_run add_run_of_header(const char *text)
{
	char **first = scan(text, FIRST_LINE);

	if (!first)
		refuse("lmbench's first line is damaged");
	const char *placing = lmbench_setting(text, "LMBENCH_SCHED"),
	           *host = setting_or(text, "NODENAME", first[3]),
	           *user = lmbench_setting(text, "USER"), *date = "";
	const struct lmbench_run run = {
	    add_run("lmbench"), first[1],
	    strtoul(lmbench_setting(text, "SYNC_MAX"), NULL, 10),
	    *placing && strcasecmp(placing, "DEFAULT")};

	for (const char *at = line_after(text); *at && !is_lmbench_date(date);
	     at = line_after(at))
		date = up_to(at, "\n");
	date = is_lmbench_date(date) ? date : "";
	set_fact(run.index, "os", setting_or(text, "SYSNAME", first[2]));
	set_fact(run.index, "release",
	         anonymous(setting_or(text, "RELEASE", first[4]), host, user));
	set_fact(run.index, "kernel",
	         anonymous(setting_or(text, "VERSION", first[5]), host, user));
	set_fact(run.index, "machine", lmbench_setting(text, "MACHINE"));
	set_fact(run.index, "date", date_in(date));
	set_label(run.index, run_env(run_at(run.index), "release"));
	/* lmbench names its files after the host. */
	run_at(run.index)->file = "lmbench";
	/* The time of day tells runs with equal figures apart. */
	run_at(run.index)->identity = mix_text(0, date);
	describe_lmbench_run(&run, host,
	                     strtoul(lmbench_setting(text, "PROCESSORS"), NULL, 10));
	return run;
}
