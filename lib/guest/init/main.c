/* Obeys the orders of guest/protocol.h. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "guest/init/init.h"
#include "guest/protocol.h"

extern char **environ;

static void obey(const char *order, const char *text)
{
	static struct words command, variables;

	if (!strcmp(order, "arg")) {
		add_word(&command, kept("%s", text));
	} else if (!strcmp(order, "env")) {
		add_word(&variables, kept("%s", text));
	} else if (!strcmp(order, "run")) {
		run_job(&command, &variables);
		command = variables = (struct words){0};
	} else if (!strcmp(order, "module")) {
		if (!load_packed(text, ""))
			stop("it cannot load the module %s: %s", text, module_error());
	} else if (!strcmp(order, "scratch")) {
		mount_scratch(text);
	} else if (!strcmp(order, "cd")) {
		if (chdir(text))
			stop("it cannot enter the current directory: %s",
			     strerror(errno));
	} else if (!strcmp(order, "batch")) {
		run_jobs_as_batch();
	} else if (!strcmp(order, "settle")) {
		sleep((unsigned)strtoul(text, NULL, 10));
	}
}

static void obey_all(FILE *orders)
{
	char *line = NULL;
	size_t room = 0;

	while (getline(&line, &room, orders) > 0) {
		char *text = line;

		line[strcspn(line, "\n")] = '\0';
		for (char *mark; (mark = strchr(line, NEWLINE_IN_ORDER));)
			*mark = '\n';
		const char *order = strsep(&text, " ");

		obey(order, text ? text : "");
	}
	free(line);
}

/* The kernel gives us the options that it does not know, as arguments and variables. */
static void tell_unknown_options(char **arguments)
{
	for (; *arguments; arguments++)
		tell("unknown %s", *arguments);
	for (char **variable = environ; *variable; variable++)
		tell("unknown %s", *variable);
	clearenv();
}

int main(int argc, char **argv)
{
	const char *name = strrchr(*argv, '/') ? strrchr(*argv, '/') + 1 : *argv;
	struct utsname system;

	if (matches_any(name, "insmod modprobe rmmod") && !access(GUEST_SETUP, F_OK))
		return run_module_tool(name, argv + 1);
	FILE *setup = argc && getpid() == 1 ? fopen(GUEST_SETUP, "re") : NULL;

	if (!setup || uname(&system)) {
		fputs("osgauge: this tool is the first process of a KERNEL= guest\n",
		      stderr);
		return 2;
	}
	prepare_system();
	tell_unknown_options(argv + 1);
	mkdir("/boot", 0755);
	rename(GUEST_CONFIG, kept("/boot/config-%s", system.release));
	obey_all(setup);
	fclose(setup);
	quieten_console();
	tell("ready %s", system.release);
	obey_all(stdin);
	stop("its serial port has closed");
}
