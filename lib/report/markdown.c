#include "report/markdown.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum block { NO_BLOCK, LIST, TABLE, FENCE };

static enum block block;
static bool has_parent;

static void enter(enum block next)
{
	if (block != next && block != NO_BLOCK)
		putchar('\n');
	block = next;
}

static bool is_markup(const char *text, const char *at)
{
	const bool in_word =
	    at > text && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);

	if (*at == '_')
		return !in_word;
	/* These two would make a link. */
	if (*at == ':')
		return at[1] && at[1] != ' ';
	if (*at == '.' && at - text >= 3 && starts_with(at - 3, "www"))
		return true;
	return strchr("\\`*[]<>|&~#$", *at) != NULL;
}

static void print_escaped(const char *text)
{
	for (const char *at = text, *next = at; *at; at = next) {
		const uint32_t code = next_character(&next);

		if (is_markup(text, at))
			putchar('\\');
		if (code == NO_CHARACTER || iscntrl((unsigned char)*at))
			putchar('?');
		else if (*at != ' ' || (at[1] && at[1] != ' '))
			fwrite(at, 1, (size_t)(next - at), stdout);
		/* Trackers link "@name" and "#2" even after a backslash. */
		if (*at == '@' || *at == '#')
			fputs("&#8203;", stdout);
	}
}

void markdown_item(const char *text)
{
	const bool nested = *text == ' ' && block == LIST && has_parent;

	enter(*text ? LIST : NO_BLOCK);
	if (!*text)
		return;
	has_parent = nested || *text != ' ';
	text += strspn(text, " ");
	const size_t digits = strspn(text, "0123456789");
	/* "- a" and "1. a" would start a list of their own. */
	const bool is_list =
	    digits ? text[digits] && strchr(".)", text[digits]) && text[digits + 1] == ' '
	           : *text == '-' || *text == '+';

	printf("%s- ", nested ? "  " : "");
	if (is_list)
		printf("%.*s\\", (int)digits, text);
	print_escaped(is_list ? text + digits : text);
	putchar('\n');
}

void markdown_row(struct words cells, const char *emphasis)
{
	const bool is_head = block != TABLE;

	enter(TABLE);
	for (size_t i = 0; i < cells.count; i++) {
		printf("%s %s", i ? "" : "|", i ? "" : emphasis);
		print_escaped(cells.at[i] + strspn(cells.at[i], " "));
		printf("%s |", i ? "" : emphasis);
	}
	for (size_t i = 0; is_head && i < cells.count; i++)
		fputs(i ? "--:|" : "\n|:--|", stdout);
	putchar('\n');
}

void markdown_block(struct words lines)
{
	enter(FENCE);
	puts("```");
	for (size_t i = 0; i < lines.count; i++) {
		char *line = kept("%s", lines.at[i]);

		flatten(line);
		puts(line);
	}
	puts("```");
}
