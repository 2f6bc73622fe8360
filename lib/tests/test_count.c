/* Counting, from a probe's marks to a profile's lines, with fake calls in place of QEMU.
 */
#include "base/symbols.h"
#include "base/words.h"
#include "plugin/programs.h"
#include "probe/counted.h"
#include "probe/current.h"
#include "probe/marks.h"
#include "probe/method.h"
#include "probe/steps.h"
#include "tests/check.h"
#include "tests/fake_qemu.h"

#define KERNEL UINT64_C(0xffffffff81000000)
#define NOP "\x90,"

enum { CALL = 0, CALL_COLD = 0x100, CALLBACK = 0x200, CHORE = 0x300, DRIVER = 0x400 };
enum { COUNTER = 0x2000, HEAP = 0x200000 };

static const char kallsyms[] = "0000000000000000 A per_cpu_offset\n"
                               "ffffffff81000000 T call_by_another_name\n"
                               "ffffffff81000200 T _stext\n"
                               "ffffffff81000000 T call\n"
                               "ffffffff81000400 t driver\t[ext4]\n"
                               "ffffffff81000100 t call.part.0.cold\n"
                               "ffffffff81000200 t callback\n"
                               "ffffffff81000300 t chore\n"
                               "ffffffff81002000 B counter\n";

static char library[2 * GUEST_PAGE] = "\177ELF";
static char out_path[] = "/tmp/osgauge-test-XXXXXX";
static struct fake_block call, callback, chore;
static uint64_t put_off, last_mark_ns;

/* These four replace marks.c. The fake kernel does what it put off if it may rest. */
struct mailbox *mailbox;

void open_mailbox(void)
{
}

void send_symbols(void)
{
}

uint64_t mark(enum mark what, uint64_t number)
{
	static bool resting;
	const struct fake_block marker = translate(0x7000, mailbox, "\xc3,");

	if (what == CLEAR || (resting && now_ns() - last_mark_ns > 30000000)) {
		execute(&callback, put_off);
		put_off = 0;
	}
	resting = what == SWITCH && number >= REST_BEFORE;
	mailbox->mark = what;
	mailbox->number = number;
	execute(&marker, 1);
	CHECK(mailbox->mark == ANSWERED);
	last_mark_ns = now_ns();
	return mailbox->number;
}

static void install(int api)
{
	char disk_path[] = "/tmp/osgauge-test-XXXXXX";
	FILE *disk = fdopen(mkstemp(disk_path), "w");

	/* A "newc" archive. The library's second page is cut short, as a file's last is.
	 */
	fprintf(disk, "070701%048d%08x%032d%08x%08dusr/libz.so.1%c", 0, GUEST_PAGE + 8, 0,
	        14, 0, 0);
	memcpy(library + GUEST_PAGE, "its code", 9);
	fwrite(library, 1, GUEST_PAGE + 8, disk);
	fclose(disk);
	fake_api = api;
	CHECK(!qemu_plugin_install(
	    1, &(struct qemu_info){"x86_64", 1, api, true, 2}, 2,
	    (char *[]){kept("out=%s", out_path), kept("ramdisk=%s", disk_path)}));
	unlink(disk_path);
	mark(NEW_SYMBOLS, (uint64_t)api);
	for (size_t at = 0; at < sizeof kallsyms; at += 50) {
		snprintf(mailbox->text, 51, "%.50s", kallsyms + at);
		mark(SYMBOLS, 0);
	}
	mark(CLEAR, false);
	call = translate(KERNEL + CALL, NULL, NOP NOP NOP NOP NOP);
	callback = translate(KERNEL + CALLBACK, NULL, NOP NOP);
	chore = translate(KERNEL + CHORE, NULL, NOP);
}

static void begin_work(void)
{
	mark(CLEAR, false);
	mark(SWITCH, WORK);
}

/* What the plugin has written since the last call. */
static const char *written(void)
{
	static char text[4096];
	FILE *file = fopen(out_path, "r");

	text[fread(text, 1, sizeof text - 1, file)] = '\0';
	fclose(file);
	CHECK(!truncate(out_path, 0));
	return text;
}

static const char *report(uint64_t operations, double units)
{
	mark(SWITCH, UNCOUNTED);
	mailbox->operations = operations;
	mailbox->units = units;
	snprintf(mailbox->text, sizeof mailbox->text, "row");
	mark(REPORT, 0);
	return written();
}

static const char *end_work(double units)
{
	mark(SWITCH, REST_AFTER);
	return report((uint64_t)units, units);
}

static void each_interface_counts_only_between_the_marks(void)
{
	static const int apis[] = {1, 4, 7};

	for (size_t i = 0; i < COUNT(apis); i++) {
		install(apis[i]);
		const struct fake_block entry =
		    translate(KERNEL + CALL, NULL,
		              "\xf0\xff\x07," NOP "\x0f\x22\xd8,\x48\x87\x07,");

		execute(&entry, 999);
		begin_work();
		execute(&entry, 6);
		mark(SWITCH, UNCOUNTED);
		execute(&entry, 999);
		mark(SWITCH, WORK);
		execute(&entry, 4);
		CHECK_TEXT(end_work(10),
		           "samples row 4 0 1 exact\nfunction row 4 0 kernel call\n");
		CHECK(mailbox->totals.instructions == 4 && mailbox->totals.locked == 2);
		CHECK(mailbox->totals.address_space_switches == 1);
		CHECK(mailbox->totals.line_moves < 0);
	}
}

static void functions_are_named_and_add_up(void)
{
	static char unknown[GUEST_PAGE] = "made by a compiler";
	const struct fake_block blocks[] = {
	    translate(KERNEL + CALL_COLD + 7, NULL, NOP),
	    translate(KERNEL + DRIVER, NULL, NOP NOP),
	    translate(0x55004, library + GUEST_PAGE, NOP NOP NOP),
	    translate(0x66000, unknown, NOP NOP NOP NOP),
	    translate(KERNEL + HEAP, NULL, NOP)};

	begin_work();
	execute(&call, 1000);
	execute(&chore, 1);
	for (size_t i = 0; i < COUNT(blocks); i++)
		execute(&blocks[i], 1000);

	const char *lines = end_work(1000);

	CHECK(starts_with(lines, "samples row 16.001 "));
	CHECK(strstr(lines, " 6 0 kernel call\n"));
	CHECK(strstr(lines, " 2 0 kernel driver [ext4]\n"));
	CHECK(strstr(lines, " 3 0 user libz.so.1\n"));
	CHECK(strstr(lines, " 4 0 user (unnamed)\n"));
	CHECK(strstr(lines, " 1 0 kernel (unnamed)\n"));
	CHECK(strstr(lines, " 0.001 0 kernel (others)\n") && !strstr(lines, "chore"));
}

static void a_string_instruction_weighs_its_bytes(void)
{
	static const struct {
		const char *code;
		unsigned size_shift;
	} forms[] = {
	    {"\xf3\xaa,", 0}, {"\xf3\x48\xab,", 3}, {"\xf3\xa4,", 0}, {"\xf3\xa6,", 0}};

	for (size_t i = 0; i < COUNT(forms); i++) {
		const struct fake_block string =
		    translate(KERNEL + CALL, NULL, forms[i].code);

		begin_work();
		for (unsigned at = 0; at < 4096; at += 1U << forms[i].size_shift) {
			execute(&string, 1);
			touch(&string, LOADS, forms[i].size_shift, HEAP + at);
			touch(&string, STORES, forms[i].size_shift, HEAP + at);
		}
		end_work(1);
		CHECK(mailbox->totals.instructions == 128);
	}
}

static void deferred_work_counts_and_chores_do_not(void)
{
	static const uint64_t chores_before[] = {900, 0, 1000},
	                      chores_after[] = {5000, 1100, 1900};

	mark(CLEAR, false);
	for (unsigned pass = 0; pass < MOST_PASSES; pass++) {
		mark(SWITCH, REST_BEFORE + pass);
		execute(&callback, 3);
		execute(&chore, chores_before[pass]);
		mark(SWITCH, WORK + pass);
		execute(&call, 90 + 10 * pass);
		mark(SWITCH, REST_AFTER + pass);
		execute(&callback, 106);
		execute(&chore, chores_after[pass]);
	}
	const char *lines = report(300, 300);

	CHECK(strstr(lines, " 2 0 kernel callback\n"));
	CHECK(mailbox->totals.instructions == 7);
}

/* Each copy makes one access an operation, so far from the last and from the other's. */
static const char *trace(int kinds[2], uint64_t start, uint64_t step, uint64_t apart)
{
	begin_work();
	for (unsigned copy = 0; copy < 2; copy++) {
		mark(SWITCH, TRACE + copy);
		for (uint64_t i = 0; i < 100; i++) {
			touch(&call, kinds[copy], 3, start + i * step + copy * apart);
			/* Operations differ in length, and use the line again at their
			 * end. */
			for (uint64_t more = i * i % 7; more; more--)
				touch(&chore, LOADS, 3, KERNEL);
			touch(&callback, LOADS, 3, start + i * step + copy * apart);
			touch(&chore, STORES, 3, 0x7010); /* the mailbox */
			mark(NEXT_OPERATION, 0);
		}
	}
	return end_work(100);
}

static void a_line_moves_when_each_uses_it_after_the_other_wrote_it(void)
{
	int writers[] = {STORES, STORES}, readers[] = {LOADS, LOADS},
	    mixed[] = {STORES, LOADS};

	CHECK(strstr(trace(writers, KERNEL + COUNTER, 0, 8),
	             "function row/stat=line_moves 0.995 0 kernel call (counter)\n"));
	CHECK_NEAR(mailbox->totals.line_moves, 0.995, 1e-9);
	trace(mixed, HEAP, 0, 0); /* neighbours by chance */
	CHECK(mailbox->totals.line_moves == 0);
	CHECK(strstr(trace(writers, HEAP, 0, 64), "samples row/stat=line_moves 0 "));
	trace(readers, HEAP, 0, 0);
	CHECK(mailbox->totals.line_moves == 0);
	trace(writers, HEAP, 64, 0); /* the same memory, used once by each */
	CHECK(mailbox->totals.line_moves == 0);
	trace(writers, 0xf00000, 0, 0); /* a device's */
	CHECK(mailbox->totals.line_moves == 0);
}

/* One operation is 100 faults of unequal length, each with a lock and an unlock. */
static void a_turn_does_not_end_inside_the_kernel(void)
{
	const struct fake_block user = translate(0x55004, library + GUEST_PAGE, NOP);

	begin_work();
	for (unsigned copy = 0; copy < 2; copy++) {
		mark(SWITCH, TRACE + copy);
		for (uint64_t i = 0; i < 100; i++) {
			if (i)
				touch(&user, LOADS, 3, HEAP);
			touch(&call, STORES, 3, KERNEL + COUNTER);
			for (uint64_t more = i * i % 7; more; more--)
				touch(&chore, LOADS, 3, KERNEL);
			touch(&callback, STORES, 3, KERNEL + COUNTER);
		}
		mark(NEXT_OPERATION, 0);
	}
	mark(SWITCH, REST_AFTER);
	CHECK(strstr(report(1, 100), "line_moves 0.995 0 kernel call (counter)\n"));
}

static void instructions_are_told_apart(void)
{
	static const struct {
		uint8_t code[CODE_BYTES];
		enum kind kind;
	} x86[] =
	    {
	        {"\x65\xf0\x48\x0f\xb1\x17", LOCKED}, /* lock cmpxchg, behind a segment */
	        {"\x48\x87\xd8", PLAIN},              /* xchg of two registers */
	        {"\xf3\x90", PLAIN},                  /* pause */
	        {"\xaa", PLAIN},                      /* stosb, once */
	        {"\x41\x0f\x22\xdc", ADDRESS_SPACE_SWITCH},
	        {"\x0f\x22\xe0", PLAIN}, /* mov to cr4 */
	        {"\x0f\x20\xd8", PLAIN}, /* mov from cr3 */
	    },
	  arm64[] = {
	      {"\x01\xfc\x02\xc8", LOCKED}, /* stlxr */
	      {"\x01\xfc\x5f\xc8", PLAIN},  /* ldaxr */
	      {"\x01\xfc\x9f\xc8", PLAIN},  /* stlr */
	      {"\x02\xfc\xe1\xc8", LOCKED}, /* casal */
	      {"\x82\xfc\x60\x48", LOCKED}, /* caspal */
	      {"\x02\x00\xe1\xb8", LOCKED}, /* ldaddal */
	      {"\x02\x80\x21\xf8", LOCKED}, /* swp */
	      {"\x01\xc0\xbf\xf8", PLAIN},  /* ldapr */
	      {"\x21\x20\x18\xd5", ADDRESS_SPACE_SWITCH},
	      {"\x01\x20\x18\xd5", PLAIN}, /* msr ttbr0_el1 */
	  };

	for (size_t i = 0; i < COUNT(x86); i++)
		CHECK(x86_kind(x86[i].code) == x86[i].kind);
	for (size_t i = 0; i < COUNT(arm64); i++)
		CHECK(arm64_kind(arm64[i].code) == arm64[i].kind);
}

/* 5 instructions now and 2 later, and some that are not timed. */
OPERATION(operate)
{
	execute(&call, 1);
	put_off++;
	probe_pause();
	execute(&chore, 1);
	probe_resume();
}

static const struct probe_case cases[] = {{"case", "a case", .run = operate}};

static struct result *start_point(struct point *point)
{
	*point = (struct point){cases, .name = "row"};
	point->values[own_index(OWN_COPIES)] = 1;
	current = (struct current){
	    point, xshared(sizeof(struct shared) + sizeof(struct result)), .copy = 0};
	count_prepare(1);
	return own_result();
}

static void a_probes_row_has_its_deferred_work_and_not_its_pauses(void)
{
	struct point point;
	struct result *result = start_point(&point);
	const struct tally tally = probe_time(operate, 1);

	probe_span_units(2.0 * (double)tally.ops);
	probe_report((struct figure){.value = tally.ns});
	probe_report((struct figure){"p99", "a time", .value = 9});
	probe_report((struct figure){"size", "a size", 64, .unit = BYTES});
	counted_method.after(&point, result);
	CHECK(result->count == 2 && result->metrics[1].value == 64);
	CHECK(result->metrics->unit == INSTRUCTION_COUNT);
	CHECK_NEAR(result->metrics->value, 3.5, 1e-6);
	CHECK(strstr(written(), " 1 0 kernel callback\n"));
}

static void a_case_that_times_itself_is_counted_by_its_span(void)
{
	struct point point;
	struct result *result = start_point(&point);

	operate(50);
	probe_span_begin();
	operate(100);
	probe_span_end();
	probe_span_units(2e6);
	probe_report((struct figure){.value = 1, .unit = BANDWIDTH});
	counted_method.after(&point, result);
	CHECK(result->metrics->unit == INSTRUCTIONS_A_MB &&
	      result->metrics->better == LOWER);
	CHECK_NEAR(result->metrics->value, 350, 1e-6);

	result = start_point(&point);
	probe_report((struct figure){.value = 1});
	counted_method.after(&point, result);
	CHECK(result->metrics->missing);
}

int main(void)
{
	static const struct probe probe = {"probe", "", SYSTEM_CALLS, CASES(cases)};

	cpus_read();
	read_command_line(&probe, (char *[]){kept("probe"), kept("--counted"), NULL});
	close(mkstemp(out_path));
	mailbox = xshared(GUEST_PAGE);
	memcpy(mailbox->magic, MAILBOX_MAGIC, sizeof mailbox->magic);
	RUN(each_interface_counts_only_between_the_marks);
	RUN(functions_are_named_and_add_up);
	RUN(a_string_instruction_weighs_its_bytes);
	RUN(deferred_work_counts_and_chores_do_not);
	RUN(a_line_moves_when_each_uses_it_after_the_other_wrote_it);
	RUN(a_turn_does_not_end_inside_the_kernel);
	RUN(instructions_are_told_apart);
	RUN(a_probes_row_has_its_deferred_work_and_not_its_pauses);
	RUN(a_case_that_times_itself_is_counted_by_its_span);
	unlink(out_path);
	return TESTS_STATUS;
}
