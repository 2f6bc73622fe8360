#include "run/trust.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"

/* What follows the name on the first line of this case, or "". */
static const char *text_of(const struct words *lines, const char *name)
{
	for (size_t i = 0; i < lines->count; i++) {
		const char *line = lines->at[i], *rest = line + strcspn(line, " \t");

		if (starts_with(line, kept("planted/%s", name)))
			return trimmed(rest, strlen(rest));
	}
	return "";
}

/* 0 if there is none. */
static double figure_of(const struct words *lines, const char *name)
{
	return strtod(text_of(lines, name), NULL);
}

static bool check_clock(const struct words *lines, FILE *out)
{
	/* A batch takes 1 ms or more: a clock must be good to a hundredth of that. */
	const double most_ns = 10000;
	const double cost = figure_of(lines, "clock"),
	             step = figure_of(lines, "clock/stat=step");
	const bool good = cost > 0 && cost < most_ns && step < most_ns;

	fputs("The clock:\n", out);
	if (cost > 0)
		fprintf(out,
		        "  a reading costs %.0f ns, and its least step is %.0f ns  %s\n",
		        cost, step, good ? "ok" : "FAILED");
	else
		fputs("  FAILED: no figure\n", out);
	return good;
}

static bool check_share(const struct words *lines, FILE *out, const char *name,
                        const char *title, int slack)
{
	const char *text = text_of(lines, name);
	const double percent = figure_of(lines, name);
	const bool good = fabs(percent - 100) <= slack;

	fprintf(out, "  %-38s ", title);
	if (starts_with(text, "skipped: ")) {
		fprintf(out, "skipped:\n    %s\n", strchr(text, ' ') + 1);
		return true;
	}
	if (percent > 0)
		fprintf(out, "%6.1f%%  (within %d)  %s\n", percent, slack,
		        good ? "ok" : "FAILED");
	else
		fputs("FAILED: no figure\n", out);
	return good;
}

bool judge_planted(const char *output, FILE *out)
{
	const struct words lines = split_words(output, "\n");

	for (size_t i = 0; i < lines.count; i++)
		if (!strchr(lines.at[i], '\t') && !strstr(lines.at[i], " skipped: "))
			fprintf(out, "%s\n", lines.at[i]);
	bool good = check_clock(&lines, out);

	fputs("\nMeasured, as a share of what is known:\n", out);
	good &= check_share(&lines, out, "delay", "a planted delay of 100 us", 2);
	good &= check_share(&lines, out, "doubling",
	                    "twice the work, against twice the time", 3);
	fputs("\nCounted by the kernel, as a share of what the harness claims:\n", out);
	good &= check_share(&lines, out, "faults", "page faults", 2);
	good &= check_share(&lines, out, "switches", "context switches", 2);
	good &= check_share(&lines, out, "bytes", "bytes read", 1);
	return good;
}
