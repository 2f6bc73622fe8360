/* Lists of a kernel's or a file system's options, as far as they may be posted. */
#include "os/describe/facts.h"

#include <string.h>

#include "base/public.h"

enum { MAX_OPTION = 256, MAX_OPTIONS_TEXT = 900 };

/* These say where things are or whose they are. They would only pass for a difference. */
static const char dropped[] =
    "root root[fw]* rootdelay BOOT* boot* initrd init rdinit resume* ip nfs* "
    "netconsole ifname *host *hostname* *uuid* *UUID* *key* *passw* *token* *secret* "
    "*serial* *addr *machine_id rd.* ostree crypt* luks* user* domain [ug]id *[._][ug]id "
    "res[ug]id *dir *dir+ subvol* *context";

/* Copies one option as one word without quotes, and returns where the next begins. */
static const char *take_option(const char *from, char separator, char *to, size_t size)
{
	size_t length = 0;

	for (bool quoted = false; *from && (quoted || *from != separator); from++)
		if (*from == '"')
			quoted = !quoted;
		else if (length + 1 < size)
			to[length++] = (char)(*from == ' ' ? '?' : *from);
	to[length] = '\0';
	return from + (*from == separator);
}

void describe_options(const char *key, const char *options, char separator, os_fact *fact)
{
	char list[MAX_OPTIONS_TEXT] = "", option[MAX_OPTION];

	if (!*options)
		return;
	while (*options) {
		options = take_option(options, separator, option, sizeof option);
		if (!strcmp(option, "--")) /* the rest is for init */
			break;
		const char *shown = public_text(option, TEXT_OPTIONS);

		option[strcspn(option, "=")] = '\0';
		if (*shown && !starts_with(shown, HIDDEN) &&
		    !matches_any(option, dropped))
			append(list, sizeof list, " %s", shown);
	}
	fact(key, *list ? list + 1 : "none");
}
