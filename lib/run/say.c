#include "run/say.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"

void say(const char *format, ...)
{
	char *text;

	FORMAT_ARGUMENTS(text, format);
	fprintf(stderr, "osgauge: %s\n", text);
	free(text);
}

void reject(const char *format, ...)
{
	char *text;

	FORMAT_ARGUMENTS(text, format);
	say("%s", text);
	free(text);
	exit(STATUS_REFUSED);
}

void give_up(const char *action)
{
	say("cannot %s: %s", action, strerror(errno));
	exit(STATUS_FAILED);
}
