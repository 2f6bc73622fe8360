#include "run/say.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"

void say(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	fprintf(stderr, "osgauge: %s\n", kept_from(format, arguments));
	va_end(arguments);
}

void reject(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say("%s", kept_from(format, arguments));
	va_end(arguments);
	exit(STATUS_REFUSED);
}

void give_up(const char *action)
{
	say("cannot %s: %s", action, strerror(errno));
	exit(STATUS_FAILED);
}
