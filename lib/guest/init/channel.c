#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/utsname.h>
#include <termios.h>
#include <unistd.h>

#include "guest/init/init.h"
#include "guest/protocol.h"

static void write_to(const char *path, const char *text)
{
	const int fd = open(path, O_WRONLY);

	(void)!write(fd, text, strlen(text));
	close(fd);
}

void open_channel(void)
{
	enum { SERIAL_MAJOR = 4, FIRST_SERIAL_MINOR = 64 };
	struct utsname system;
	struct termios modes;

	/* On arm64 the console is of another kind, and takes no number from these. */
	const int port = !uname(&system) && !strcmp(system.machine, "x86_64");

	/* In case BOOT has put the console here. */
	write_to(kept("/sys/class/tty/ttyS%d/console", port), "0");
	mknod(GUEST_BIN "/channel", S_IFCHR | 0600,
	      makedev(SERIAL_MAJOR, FIRST_SERIAL_MINOR + port));
	const int fd = open(GUEST_BIN "/channel", O_RDWR | O_NOCTTY | O_NONBLOCK);

	if (fd < 0 || tcgetattr(fd, &modes)) {
		write_to(
		    "/dev/kmsg",
		    kept("<0>osgauge: it has no ttyS%d to send results on: it needs %s\n",
		         port,
		         port ? "CONFIG_SERIAL_8250_RUNTIME_UARTS=2 or more"
		              : "CONFIG_SERIAL_8250_PCI"));
		exit(EXIT_FAILURE);
	}
	cfmakeraw(&modes);
	cfsetspeed(&modes, B115200);
	modes.c_cflag |= CLOCAL;
	tcsetattr(fd, TCSANOW, &modes);
	fcntl(fd, F_SETFL, 0);
	for (int stream = 0; stream < 3; stream++)
		dup2(fd, stream);
	if (fd > STDERR_FILENO)
		close(fd);
	putchar('\n');
}

void tell(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	fputs(INIT_MARK, stdout);
	vprintf(format, arguments);
	putchar('\n');
	fflush(stdout);
	va_end(arguments);
}

void stop(const char *format, ...)
{
	char *text;

	FORMAT_ARGUMENTS(text, format);
	tell("stop %s", text);
	free(text);
	/* The kernel would panic at our exit, and bury the cause. */
	for (;;)
		pause();
}
