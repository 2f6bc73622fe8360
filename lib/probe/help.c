/* --help */
#include "probe/steps.h"

enum { WIDTH = 72, INDENT = 22 };

/* Prints a term, and its text wrapped in the column beside it. */
static void print_entry(const char *term, const char *text, int indent)
{
	int column = printf("%s", term);

	while (*text) {
		const int length = (int)strcspn(text, " ");

		if (column &&
		    (column + 1 + length > WIDTH || (*term && column >= indent)))
			column = printf("\n") - 1;
		term = "";
		column += printf("%*s%.*s", column <= indent ? indent - column : 1, "",
		                 length, text);
		text += length + (text[length] == ' ');
	}
	printf("\n");
}

static void print_param(const struct probe_param *param)
{
	static const char *const kinds[] = {" N", " SIZE", " WORD", "", " TEXT"};
	char term[80] = "  ", text[400] = "";

	if (param->flag)
		append(term, sizeof term, "-%c, ", param->flag);
	append(term, sizeof term, "--%s%s", param->key, kinds[param->type]);
	append(text, sizeof text, "%s", param->help);
	if (param->type == PARAM_WORD)
		append(text, sizeof text, ": %s", param->words);
	if (param->alias)
		append(text, sizeof text, "; also --%s", param->alias);
	if (param->positional)
		append(text, sizeof text, "; may be given bare");
	if (param->initial)
		append(text, sizeof text, " (%s)", param->initial);
	print_entry(term, text, INDENT);
}

void print_help(void)
{
	static const char *const operands[] = {"", " [FILE]", " [DIR]", " [HOST]",
	                                       " [[--] COMMAND...]"};
	static const char *const common[][2] = {
	    {"  -P N", "copies, all running at once; a list such as 1,2,all also gives "
	               "each count's efficiency"},
	    {"  --threads", "the copies are threads, where the case allows it"},
	    {"  --counters",
	     "add switches, faults, CPU times and hardware counts for each operation"},
	    {"  --why", "in place of the figure, the functions that its time goes to"},
	    {"  --for SECONDS", "keep the first point running, for a profiler"},
	    {"  -N N", "timed batches"},
	    {"  -W MICROSECONDS", "warm-up"},
	    {"  --cpus LIST", "CPUs to use, such as 0,2-3; or where the second party "
	                      "runs: same|smt|core|far|any"},
	    {"  --scratch DIR", "where files go"},
	    {"  --timeout SECONDS", "give up after this long without progress"},
	    {"  --profile WORD", "which default points: quick|default|full"},
	    {"  --tsv", "print metric, value and unit"},
	    {"  --lmbench",
	     "print lmbench's line, if it has one; or set OSGAUGE_FORMAT=lmbench"},
	    {"  --list", "print the metrics' names; each is an argument too"},
	    {"  --help, --version", ""},
	};
	const struct probe *probe = request->probe;

	printf("usage: %s [OPTION...] [CASE...]%s\n", probe->name,
	       operands[probe->operand]);
	print_entry("", probe->about, 0);
	printf("\nCases:\n");
	for (size_t i = 0; i < probe->case_count; i++) {
		const struct probe_case *which = &probe->cases[i];
		char term[80] = "";

		append(term, sizeof term, "  %s%s%s", which->name,
		       which->aliases ? "|" : "", which->aliases ? which->aliases : "");
		print_entry(term, which->about ? which->about : which->label, INDENT);
		if (which->guards) {
			char text[200] = "";

			append(text, sizeof text, "Guards against %s.", which->guards);
			print_entry("", text, INDENT);
		}
	}
	printf("\nOptions:\n");
	for (size_t i = 0; i < probe->param_count; i++)
		print_param(&request->params[i]);
	for (size_t i = 0; i < COUNT(common); i++)
		print_entry(common[i][0], common[i][1], INDENT);
	printf("\nA number may be a list (2,8) or a doubling range (4k..1m).\n"
	       "Exit status: 0 measured, 1 failed, 2 usage, 77 not possible here.\n");
}
