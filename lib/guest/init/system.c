#include <errno.h>
#include <fcntl.h>
#include <net/if.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/klog.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/time.h>
#include <sys/utsname.h>
#include <termios.h>
#include <unistd.h>

#include "guest/init/init.h"
#include "guest/protocol.h"
#include "os/facilities.h"

enum { READ_AND_CLEAR_LOG = 4, CLEAR_LOG = 5, SET_CONSOLE_LEVEL = 8 };

static void write_to(const char *path, const char *text)
{
	const int fd = open(path, O_WRONLY);

	(void)!write(fd, text, strlen(text));
	close(fd);
}

/* Makes the serial port to the driver our standard input and output. */
static void open_channel(void)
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

static int mount_at(const char *path, const char *type, const char *source)
{
	mkdir(path, 0755);
	return mount(source, path, type, 0, NULL);
}

/* A small kernel has no devtmpfs. */
static void make_devices(void)
{
	static const struct {
		const char *path;
		unsigned minor;
	} devices[] = {{"/dev/null", 3},
	               {"/dev/zero", 5},
	               {"/dev/random", 8},
	               {"/dev/urandom", 9},
	               {"/dev/kmsg", 11}};
	static const char *const links[][2] = {{"/dev/fd", "/proc/self/fd"},
	                                       {"/dev/stdin", "fd/0"},
	                                       {"/dev/stdout", "fd/1"},
	                                       {"/dev/stderr", "fd/2"}};

	mount_at("/dev", "devtmpfs", "devtmpfs");
	for (size_t i = 0; i < COUNT(devices); i++)
		mknod(devices[i].path, S_IFCHR | 0666, makedev(1, devices[i].minor));
	for (size_t i = 0; i < COUNT(links); i++)
		(void)!symlink(links[i][1], links[i][0]);
	mount_at("/dev/shm", "tmpfs", "tmpfs");
}

/* Without it, the network cases say for themselves what is missing. */
static void bring_loopback_up(void)
{
	const int fd = socket(AF_INET, SOCK_DGRAM, 0);
	struct ifreq request = {.ifr_name = "lo", .ifr_flags = IFF_UP};

	ioctl(fd, SIOCSIFFLAGS, &request);
	close(fd);
}

/*
 * Until its generator counts as seeded, which takes an idle guest minutes, the kernel
 * takes a slow path to every random number: a third more for a new thread. The guest has
 * no secrets, so it is simply told that it is.
 */
static void credit_entropy(void)
{
	const int fd = open("/dev/random", O_WRONLY), bits = 512;

	ioctl(fd, _IOW('R', 1, int), &bits); /* RNDADDTOENTCNT */
	close(fd);
}

void prepare_system(void)
{
	atomic_uint unwatched = 0;

	make_devices();
	credit_entropy();
	mount_at("/sys", "sysfs", "sysfs");
	/* Not mounted, as that would hide the user's files there. */
	mkdir("/tmp", 0777);
	bring_loopback_up();
	open_channel();
	if (mount_at("/proc", "proc", "proc"))
		stop("it needs CONFIG_PROC_FS");
	if (setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL))
		stop("it needs CONFIG_POSIX_TIMERS");
	/* Without it, libc aborts any program that waits for a thread. */
	if (os_futex_wake(&unwatched) < 0)
		stop("it needs CONFIG_FUTEX");
}

void mount_scratch(const char *type)
{
	/* A kernel without tmpfs has its root in memory all the same. */
	if (!strcmp(type, "tmpfs")) {
		mount_at(GUEST_SCRATCH, type, type);
		return;
	}
	if (access("/dev/vda", F_OK))
		stop("it sees no disk: it needs CONFIG_DEVTMPFS, VIRTIO_PCI and "
		     "VIRTIO_BLK, "
		     "built in or in GUEST_MODULES");
	if (!mount_at(GUEST_SCRATCH, type, "/dev/vda"))
		return;
	if (errno == ENODEV)
		stop("it has no %s, built in or in GUEST_MODULES", type);
	stop("it cannot mount what mkfs.%s made: %s", type, strerror(errno));
}

void quieten_console(void)
{
	enum { ONLY_EMERGENCIES = 1 };

	/* Printing would count as the work of whatever was running. */
	klogctl(SET_CONSOLE_LEVEL, NULL, ONLY_EMERGENCIES);
	klogctl(CLEAR_LOG, NULL, 0);
}

void tell_log(void)
{
	static char text[256 * KIB];
	const int length = klogctl(READ_AND_CLEAR_LOG, text, sizeof text - 1);
	char *rest = text;

	text[length > 0 ? length : 0] = '\0';
	/* The serial port is slow, and the first lines say what happened. */
	for (int left = 40; left && rest && *rest; left--)
		tell("log %.200s", strsep(&rest, "\n"));
}
