#include "base/harmless.h"

#include <ctype.h>
#include <string.h>

#include "base/words.h"

enum { MOST_DIGITS = 8, MOST_DIGITS_IN_NAME = 4, LONGEST_WORD = 64, LAST_ERRNO = 133 };

static const char common_words[] =
    /* values */
    " on off yes no true false auto none force always never all any full strict default "
    "quick null pipe static dynamic native fast slow best small large min max low high "
    "old new base before after good bad one two three first second plain debug release "
    "unlimited pthread build clean check test install run status sync async direct "
    /* the shell's */
    "cd exec exit eval export set unset ulimit umask wait trap read source command if "
    "then else elif fi for while until do done in case esac break continue "
    /* errors, beyond the words of strerror */
    "error errors warning fatal failed failure cannot can't could couldn't unable found "
    "missing unknown unrecognized unexpected expected undefined illegal syntax usage "
    "option options line the an and but from with without was were be been it its this "
    "that as at by create write stat load loading find resolve connect shared object "
    "libraries library symbol reference rule target stop stopped killed terminated "
    "aborted segmentation fault core dumped assertion panic exception timeout waiting "
    "lock end empty more less than must should help try cause ";

/* Options whose values are words of the system, and not of the user. */
static const char system_options[] =
    /* of the kernel */
    "mitigations *pti spectre_* spec_* *_spec* retbleed mds l1tf tsx* srbds "
    "mmio_stale_data gather_data_sampling clearcpuid setcpuid preempt nohz* isolcpus "
    "rcu_nocbs irqaffinity *_cpus maxcpus nosmt idle *max_cstate cpuidle.* cpufreq.* "
    "*_pstate clocksource tsc *hugepage* thp_* numa* mem iommu* *_iommu swiotlb sl?b_* "
    "kasan* kfence.* init_on_* lsm security lockdown cgroup_* zswap.* elevator "
    "pcie_aspm* workqueue.* vsyscall console "
    /* of file systems */
    "data commit barrier errors compress* discard space_cache logbufs logbsize sunit "
    "swidth allocsize stripe [rw]size vers proto nconnect cache msize huge dax "
    "fsync_mode "
    /* of compilers */
    "-march -mtune -mcpu -std -f*sanitize* -flto -fuse-ld -fcf-protection";

/* The same in a command: variables of libraries and of make, and operands of dd. */
static const char command_options[] =
    "CC CXX LANG LC_* GLIBC_TUNABLES MALLOC_* MIMALLOC_* TCMALLOC_* OMP_* conv [io]flag";

/* Under these names even a number or a common word is hidden. */
static const char secrets[] = "*pass* *pwd* *secret* *token* *key *auth* *pin *user*";

static bool is_made_of(const char *text, const char *allowed)
{
	return !text[strspn(text, allowed)];
}

static size_t count_of(const char *text, const char *characters)
{
	size_t count = 0;

	for (; *text; text++)
		count += strchr(characters, *text) != NULL;
	return count;
}

/* A short number, with any unit, or a list of them; too short for an address or a key. */
static bool is_plain_number(const char *word)
{
	const char *unit = word + strspn(word, DIGITS ".,+-");

	if (starts_with(word, "0x"))
		return strlen(word) <= MOST_DIGITS &&
		       is_made_of(word + 2, DIGITS "abcdef");
	return unit > word && count_of(word, DIGITS) &&
	       count_of(word, DIGITS) <= MOST_DIGITS && count_of(word, ".") <= 1 &&
	       (!*unit || matches_any(lower_case(unit),
	                              "[bkmgtsh%x] [kmgt]b [kmgt]ib [mun]s [kmg]hz"));
}

bool is_common_word(const char *word)
{
	static char known[8 * KIB];

	for (int number = *known ? 0 : LAST_ERRNO; number; number--)
		append(known, sizeof known, " %s ", lower_case(strerror(number)));
	/* Not every C library is silent about a number that it does not know. */
	if (strpbrk(word, DIGITS " "))
		return false;
	const char *whole = kept(" %s ", lower_case(word));

	return (isalpha((unsigned char)*word) && !word[1]) ||
	       strstr(common_words, whole) || (*word && strstr(known, whole));
}

/* A path that is the same on every machine. */
static bool is_system_path(const char *word)
{
	if (!is_made_of(word, LETTERS_AND_DIGITS "_/-"))
		return false;
	return matches_any(word, "/ /tmp /var/tmp /proc /sys /dev /bin/sh /dev/null "
	                         "/dev/zero /dev/*random /dev/std* /dev/shm /dev/kvm "
	                         "/proc/sys/* /sys/kernel/* /sys/devices/system/*") ||
	       (matches_any(word, "/proc/*") && count_of(word, "/") == 2) ||
	       (matches_any(word, "/proc/self/*") && count_of(word, "/") == 3);
}

bool is_plain(const char *word)
{
	return is_plain_number(word) || is_common_word(word) || is_system_path(word);
}

bool is_option_name(const char *word)
{
	const char *name = word + strspn(word, "-");

	return (isalpha((unsigned char)*name) || *name == '_') &&
	       is_made_of(name, LETTERS_AND_DIGITS "_.-") &&
	       strlen(name) < LONGEST_WORD &&
	       count_of(name, DIGITS) <= MOST_DIGITS_IN_NAME;
}

bool is_plain_value(const char *name, const char *value, bool in_command)
{
	const struct words parts = split_words(value, ",");
	const bool is_secret = matches_any(lower_case(name), secrets);
	bool common = true;

	if (in_command ? !is_secret && matches_any(name, command_options)
	               : matches_any(name, system_options))
		return strlen(value) < 4 * LONGEST_WORD &&
		       is_made_of(value, LETTERS_AND_DIGITS "_.,:=+-");
	if (is_secret)
		return !*value || matches_any(value, "[01] on off");
	for (size_t i = 0; i < parts.count; i++)
		common &= is_common_word(parts.at[i]);
	return common || is_plain(value);
}

bool is_program(const char *word)
{
	return matches_any(word, "*.so *.so.[0-9]* *.dylib *.ko") ||
	       find_executable(word, "");
}

/* Such as 6.1.0-rc2 or v2.5ms, but not 192.0.2.1 or 1a.example.org. */
static bool is_version(const char *word)
{
	const char *number = word + strspn(word, "#v<>~+-");
	const char *first_dots = trimmed(number, strspn(number, DIGITS "."));

	return isdigit((unsigned char)*number) && count_of(first_dots, ".") < 3 &&
	       strpbrk(strrchr(word, '.'), DIGITS);
}

bool is_prose(const char *word)
{
	/* Files of source, settings of the kernel, its functions, and times of day. */
	static const char with_dots_or_colons[] =
	    "*.[chS] *.[chS]:[0-9]* *.so *.so.[0-9]* *.ko mkfs.* kernel.* kern.* vm.* "
	    "net.*_* fs.* *+0x* [0-9][0-9]:[0-9][0-9]:[0-9][0-9]";
	const struct words parts = split_words(word, "/=");
	bool prose =
	    is_made_of(word, LETTERS_AND_DIGITS "_.,:=+-*/%#~^&|<>()[]'") &&
	    !matches_any(word, "[/~]?* ./* ../* *[=:(']/* *home/* *Users/*") &&
	    !(strchr(word, '=') && matches_any(lower_case(up_to(word, "=")), secrets));

	for (const char **part = parts.at; prose && part && *part; part++)
		prose = !strpbrk(*part, ".:") ||
		        matches_any(*part, with_dots_or_colons) ||
		        (!strchr(*part, ':') && is_version(*part));
	return prose;
}
