#include "probe/marks.h"

#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

#include "probe/checked.h"

#define NOT_A_GUEST "--counted is for a KERNEL= guest, whose QEMU has our plugin"

struct mailbox *mailbox;

uint64_t mark(enum mark what, uint64_t number)
{
	mailbox->mark = what;
	mailbox->number = number;
	((void (*)(void))(uintptr_t)mailbox)();
	if (mailbox->mark != ANSWERED)
		fail(NOT_A_GUEST);
	return mailbox->number;
}

static uint32_t return_instruction(void)
{
	struct utsname system;

	MUST(uname(&system));
	if (!matches_any(system.machine, "x86_64 i686 aarch64"))
		fail(NOT_A_GUEST);
	return strcmp(system.machine, "aarch64") ? 0xc3 : 0xd65f03c0;
}

void open_mailbox(void)
{
	if (!mailbox)
		mailbox = xmmap(GUEST_PAGE, PROT_READ | PROT_WRITE | PROT_EXEC,
		                MAP_SHARED | MAP_ANONYMOUS, -1);
	*mailbox = (struct mailbox){return_instruction(), .magic = MAILBOX_MAGIC};
	mark(SWITCH, UNCOUNTED);
}

/* Of their names and addresses, which begin and end each line. Never 0. */
static uint64_t sum_of_modules(void)
{
	FILE *list = fopen("/proc/modules", "r");
	uint64_t sum = 1;
	char line[1024];

	while (list && fgets(line, sizeof line, list)) {
		sum += strstr(line, " 0x") ? hash_of(strstr(line, " 0x")) : 0;
		line[strcspn(line, " ")] = '\0';
		sum += hash_of(line);
	}
	if (list)
		fclose(list);
	return sum;
}

void send_symbols(void)
{
	FILE *list =
	    mark(NEW_SYMBOLS, sum_of_modules()) ? fopen("/proc/kallsyms", "r") : NULL;

	if (!list)
		return;
	for (size_t got;
	     (got = fread(mailbox->text, 1, sizeof mailbox->text - 1, list));) {
		mailbox->text[got] = '\0';
		mark(SYMBOLS, 0);
	}
	fclose(list);
}
