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
	const char *text = param->help;

	if (param->type == PARAM_WORD)
		text = kept("%s: %s", text, param->words);
	if (param->alias)
		text = kept("%s; also --%s", text, param->alias);
	if (param->positional)
		text = kept("%s; may be given bare", text);
	print_entry(kept("  %s--%s%s", param->flag ? kept("-%c, ", param->flag) : "",
	                 param->key, kinds[param->type]),
	            param->initial ? kept("%s (%s)", text, param->initial) : text,
	            INDENT);
}

void print_help(void)
{
	static const char *const operands[] = {"", " [FILE]", " [DIR]", " [HOST]",
	                                       " [[--] COMMAND...]"};
	const struct probe *probe = request->probe;

	printf("usage: %s [OPTION...] [CASE...]%s\n", probe->name,
	       operands[probe->operand]);
	print_entry("", probe->about, 0);
	printf("\nCases:\n");
	for (size_t i = 0; i < probe->case_count; i++) {
		const struct probe_case *which = &probe->cases[i];

		print_entry(kept("  %s%s%s", which->name, which->aliases ? "|" : "",
		                 which->aliases ? which->aliases : ""),
		            which->about ? which->about : which->label, INDENT);
		if (which->guards)
			print_entry("", kept("Guards against %s.", which->guards),
			            INDENT);
	}
	printf("\nOptions:\n");
	for (size_t i = 0; i < request->param_count; i++)
		if (request->params[i].help)
			print_param(&request->params[i]);
	printf("\nA number may be a list (2,8) or a doubling range (4k..1m).\n"
	       "Exit status: 0 measured, 1 failed, 2 usage, 77 not possible here.\n");
}
