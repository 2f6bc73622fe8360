/* Finds QEMU, and makes its command line. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "guest/machine.h"
#include "plugin/qemu_api.h"
#include "run/process.h"
#include "run/say.h"

/*
 * Where memory lies changes a count by some percent. So do the chores that reclaim and
 * compact what an earlier job has freed.
 */
#define REPEATABLE                                                                       \
	"nokaslr norandmaps sysctl.vm.stat_interval=86400 "                              \
	"sysctl.vm.compaction_proactiveness=0"

/* With one CPU, the kernel would take the lock prefixes out of its code. */
#define KEEP_LOCKS "noreplace-smp"

/* Calibrating timers by polling them would be over half of the emulated boot. */
#define QUICK_TIMERS "tsc_early_khz=1000000 no_timer_check"

/* Two CPUs cannot do without this one: they would tick even when idle. */
#define NO_APIC_TIMER "nolapic_timer"

/*
 * QEMU has no model for this level, which RHEL 10 needs. Those of real CPUs lose the
 * features that a version cannot emulate, so they differ between versions. Fast string
 * instructions are left out, as QEMU runs them a byte at a time.
 */
#define X86_64_V3 "x86-64-v3"
#define X86_64_V3_MODEL                                                                  \
	"qemu64,+ssse3,+sse4.1,+sse4.2,+popcnt,+avx,+avx2,+bmi1,+bmi2,+f16c,+fma,+abm,"  \
	"+movbe,+xsave,+xsaveopt,+aes,+pclmulqdq,+smep,+smap,+fsgsbase,+rdtscp"

static const struct board {
	const char *qemu, *machine, *console;
	const char *port;     /* a second serial one, whose driver is never a module */
	const char *cpu;      /* when counting */
	const char *counting; /* boot options */
} boards[] = {
    [X86_64] = {"qemu-system-x86_64", "pc", "ttyS0", "isa-serial,index=1", X86_64_V3,
                REPEATABLE " tsc=reliable " KEEP_LOCKS " " QUICK_TIMERS},
    [ARM64] = {"qemu-system-aarch64", "virt", "ttyAMA0", "pci-serial", "neoverse-n1",
               REPEATABLE},
};

void find_qemu(struct machine *machine)
{
	const char *given = machine->settings[KEY_QEMU];
	const char *usual = boards[machine->architecture].qemu;
	const char *qemu = machine->qemu = find_program(*given ? given : usual);
	int status;

	if (!qemu && *given)
		reject("QEMU=%s: no such program", given);
	if (!qemu)
		reject(
		    "KERNEL= needs %s: install QEMU (Debian: %s), or name it with QEMU=",
		    usual,
		    machine->architecture == ARM64 ? "qemu-system-arm"
		                                   : "qemu-system-x86");
	const char *text = output_of(COMMAND(qemu, "--version"), true, &status);

	machine->version = up_to(text + strcspn(text, DIGITS "\n"), " \n");
	if (!machine->counting)
		return;
	/* It reads all of its options, in order, before it loads anything. */
	output_of(COMMAND(qemu, "-plugin", "file=none", "--version"), true, &status);
	if (status)
		reject(
		    "%s has no plugins, which counting needs: install Debian's QEMU, or "
		    "build one with --enable-plugins",
		    qemu);
	machine->plugin = kept("%s/tools/count.so", machine->probes->own);
	if (access(machine->plugin, R_OK))
		reject("counting needs %s, but the compiler made no shared library",
		       machine->plugin);
	machine->profiles = make_temporary(machine);
}

static bool is_before(const struct machine *machine, long major, long minor)
{
	char *rest;
	const long its_major = strtol(machine->version, &rest, 10);

	return its_major < major ||
	       (its_major == major && strtol(rest + !!*rest, NULL, 10) < minor);
}

/* Before 10, a guest with two CPUs may hang at boot under -icount. */
static bool has_one_cpu(const struct machine *machine)
{
	return is_before(machine, 10, 0);
}

static const char *cpu_name(const struct machine *machine)
{
	if (*machine->settings[KEY_GUEST_CPU])
		return machine->settings[KEY_GUEST_CPU];
	return machine->counting ? boards[machine->architecture].cpu : "host";
}

void describe_qemu(const struct machine *machine, FILE *out)
{
	fprintf(out, "env accel %s\nenv qemu %s, CPU model %s\n",
	        machine->settings[KEY_ACCEL], machine->version, cpu_name(machine));
	/* Only counts with the same line are judged, so a new method needs a new number.
	 */
	if (machine->counting)
		fputs("env counting plugin 2\n", out);
}

/* In a list of QEMU's options, a comma is doubled. */
static const char *as_option(const char *path)
{
	const char *comma = strchr(path, ',');

	return comma ? kept("%.*s,,%s", (int)(comma - path), path, as_option(comma + 1))
	             : path;
}

/*
 * By default, QEMU would pause for ever when the host's disk is full. A counted guest's
 * clock races while it waits for the host, so that wait is kept short.
 */
static void add_disk(struct words *command, const struct machine *machine)
{
	const bool counting = machine->counting;
	const char *drive =
	    kept("if=none,id=scratch,format=raw,werror=report,cache=%s,file=%s",
	         counting ? "unsafe" : "writeback", as_option(machine->disk.path));
	const char *device =
	    kept("virtio-blk-pci,drive=scratch%s", counting ? ",ioeventfd=off" : "");

	add_words(command, COMMAND("-drive", drive, "-device", device));
}

/* The clock goes 1 ns an instruction and leaps over idle time, whatever the host does. */
static void add_counting(struct words *command, const struct machine *machine)
{
	add_words(command,
	          COMMAND("-accel", "tcg", "-icount", "shift=0,sleep=off", "-rtc",
	                  "clock=vm", "-smp", has_one_cpu(machine) ? "1" : "2", "-plugin",
	                  kept("file=%s,out=%s,ramdisk=%s", as_option(machine->plugin),
	                       as_option(machine->profiles.path),
	                       as_option(machine->ramdisk.path))));
}

struct words qemu_command(const struct machine *machine)
{
	const struct board *board = &boards[machine->architecture];
	const char *cpu = cpu_name(machine);
	const bool spare_timer =
	    machine->counting && machine->architecture == X86_64 && has_one_cpu(machine);
	struct words command = {0};

	if (starts_with(cpu, X86_64_V3))
		cpu = kept(X86_64_V3_MODEL "%s", cpu + strlen(X86_64_V3));
	add_words(&command,
	          COMMAND(machine->qemu, "-machine", board->machine, "-cpu", cpu, "-m",
	                  kept("%ju", (uintmax_t)(machine->memory / MIB))));
	if (machine->counting)
		add_counting(&command, machine);
	else
		add_words(&command,
		          COMMAND("-accel", machine->settings[KEY_ACCEL], "-smp", "2"));
	add_words(&command, COMMAND("-nodefaults", "-no-user-config", "-nic", "none",
	                            "-display", "none", "-no-reboot"));
	add_words(&command,
	          COMMAND("-serial", "file:/dev/fd/2", "-chardev", "stdio,id=init",
	                  "-device", kept("%s,chardev=init", board->port)));
	if (machine->mkfs)
		add_disk(&command, machine);
	add_words(&command, COMMAND("-kernel", machine->kernel, "-initrd",
	                            machine->ramdisk.path, "-append"));
	/* A panic reboots at once, which ends QEMU. The user's options win, being last.
	 */
	add_text(&command, "console=%s panic=-1 oops=panic %s%s %s", board->console,
	         machine->counting ? board->counting : "",
	         spare_timer ? " " NO_APIC_TIMER : "", machine->settings[KEY_BOOT]);
	return command;
}

int start_qemu(const struct machine *machine, const int streams[3])
{
	/* The version of the plugins' interface that it takes. */
	const int api = is_before(machine, 9, 0) ? 1 : is_before(machine, 11, 1) ? 2 : 7;

	return start_dependent(qemu_command(machine).at,
	                       COMMAND(kept(API_VARIABLE "=%d", api)), streams);
}
