/*
 * A QEMU plugin that counts what a guest runs between a probe's marks: see mailbox.h.
 * Its arguments are out=PATH, for each row's profile, and ramdisk=PATH. All CPUs
 * share one thread under -icount, so nothing here is locked.
 */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/symbols.h"
#include "plugin/decode.h"
#include "plugin/moves.h"
#include "plugin/programs.h"
#include "plugin/qemu_api.h"
#include "plugin/threads.h"

/* A string instruction weighs what a loop of 256-bit moves would. */
enum { BYTES_AN_INSTRUCTION = 32 };

int qemu_plugin_version;

static uint64_t plugin_id, symbols_sum, mailbox_page;
static int api;
static enum kind (*kind_of)(const uint8_t code[CODE_BYTES]);
static FILE *out;
static bool awake, has_two_cpus;
static enum window window;
static unsigned passes;

static void block_ran(unsigned cpu, void *block)
{
	(void)cpu;
	count_block(block, window, 1);
}

static void accessed(unsigned cpu, uint32_t access, uint64_t address, void *block)
{
	const void *place =
	    window >= TRACE ? qemu_plugin_get_hwaddr(access, address) : NULL;

	(void)cpu; /* it is wrong under -icount; the window tells the copy */
	if (place && !qemu_plugin_hwaddr_is_io(place) &&
	    address / GUEST_PAGE != mailbox_page)
		add_access(
		    window - TRACE,
		    (struct access){
		        block, address,
		        (uint32_t)(qemu_plugin_hwaddr_phys_addr(place) / LINE_BYTES),
		        qemu_plugin_mem_is_store(access)});
}

/* A string instruction's block runs once for each byte. */
static void string_accessed(unsigned cpu, uint32_t access, uint64_t address, void *block)
{
	(void)cpu, (void)address;
	count_block(block, window, 1U << qemu_plugin_mem_size_shift(access));
}

/*
 * A 16-bit store to a device is how virtio announces a request. The guest stands still
 * until the host has done it. Otherwise the host's speed would decide whether the guest
 * goes to sleep meanwhile, and over how many timers its clock then leaps.
 */
static void stored_16_bits(unsigned cpu, uint32_t access, uint64_t address, void *data)
{
	const void *place = qemu_plugin_get_hwaddr(access, address);

	(void)cpu, (void)data;
	if (place && qemu_plugin_hwaddr_is_io(place))
		await_other_threads();
}

static struct totals report(const struct mailbox *mailbox)
{
	const char *row = mailbox->text;
	const double units = mailbox->units;
	double totals[MEASURES], line_moves = -1;

	for (enum measure measure = 0; measure < MEASURES; measure++) {
		struct profile profile = profile_of_work(measure, passes, units);

		if (measure == INSTRUCTIONS)
			print_profile(out, row, &profile);
		totals[measure] = profile.total;
		dictionary_free(&profile.names);
	}
	if (are_both_traced()) {
		struct profile profile =
		    profile_of_moves(units / (double)mailbox->operations);
		char name[300] = "";

		append(name, sizeof name, "%s/stat=line_moves", row);
		print_profile(out, name, &profile);
		line_moves = profile.total;
		dictionary_free(&profile.names);
	}
	if (fflush(out) || ferror(out)) {
		perror("qemu: cannot write the counts in SCRATCH");
		_exit(1);
	}
	return (struct totals){totals[INSTRUCTIONS], totals[LOCKS],
	                       totals[ADDRESS_SPACE_SWITCHES], line_moves};
}

static void watch_translations(void);

/* Booting is quicker without us, so all code is translated anew for the first count. */
static void clear(void)
{
	if (!awake)
		qemu_plugin_reset(plugin_id, watch_translations, NULL);
	awake = true;
	window = UNCOUNTED;
	passes = 0;
	clear_blocks();
	clear_accesses();
}

static void marked(unsigned cpu, void *data)
{
	struct mailbox *mailbox = data;
	const uint64_t number = mailbox->number;

	(void)cpu;
	mailbox->text[sizeof mailbox->text - 1] = '\0';
	if (mailbox->mark == SWITCH && number < WINDOWS) {
		window = (enum window)number;
		if (window >= REST_AFTER && window < TRACE)
			passes = window - REST_AFTER + 1;
	} else if (mailbox->mark == NEXT_OPERATION && window >= TRACE) {
		end_operation(window - TRACE);
	} else if (mailbox->mark == CLEAR) {
		clear();
	} else if (mailbox->mark == NEW_SYMBOLS) {
		if ((mailbox->number = number != symbols_sum))
			forget_symbols();
		symbols_sum = number;
	} else if (mailbox->mark == SYMBOLS) {
		add_symbols(mailbox->text);
	} else if (mailbox->mark == REPORT && passes && mailbox->units > 0) {
		mailbox->totals = report(mailbox);
	} else {
		return;
	}
	mailbox->mark = ANSWERED;
}

static enum kind kind_at(const void *instruction)
{
	uint8_t code[CODE_BYTES] = {0};
	const size_t size = min_u64(qemu_plugin_insn_size(instruction), 15);
	const uintptr_t old_answer = qemu_plugin_insn_data(instruction, code, size);

	if (api < API_COPIES_CODE)
		memcpy(code, (const void *)old_answer, size);
	return kind_of(code);
}

static void instrument(void *translation, struct block *block)
{
	for (size_t i = 0; i < qemu_plugin_tb_n_insns(translation); i++) {
		void *instruction = qemu_plugin_tb_get_insn(translation, i);
		const enum kind kind = kind_at(instruction);

		if (kind == STRING_STORE || kind == STRING_LOAD) {
			struct block *bytes = new_block(block->address, block->program);

			bytes->each[INSTRUCTIONS] = 1.0F / BYTES_AN_INSTRUCTION;
			qemu_plugin_register_vcpu_mem_cb(
			    instruction, string_accessed, NO_REGISTERS,
			    kind == STRING_STORE ? STORES : LOADS, bytes);
		} else {
			block->each[INSTRUCTIONS]++;
		}
		block->each[LOCKS] += kind == LOCKED;
		block->each[ADDRESS_SPACE_SWITCHES] += kind == ADDRESS_SPACE_SWITCH;
		if (kind == STORE_16_BITS && is_kernel(block->address))
			qemu_plugin_register_vcpu_mem_cb(instruction, stored_16_bits,
			                                 NO_REGISTERS, STORES, NULL);
		if (has_two_cpus)
			qemu_plugin_register_vcpu_mem_cb(
			    instruction, accessed, NO_REGISTERS, LOADS | STORES, block);
	}
	qemu_plugin_register_vcpu_tb_exec_cb(translation, block_ran, NO_REGISTERS, block);
}

static void translated(void *translation, void *data)
{
	const void *first = qemu_plugin_tb_get_insn(translation, 0);
	const uint64_t address = qemu_plugin_insn_vaddr(first);
	char *code = is_kernel(address) ? NULL : qemu_plugin_insn_haddr(first);
	struct mailbox *page = code ? (void *)(code - address % GUEST_PAGE) : NULL;

	(void)data;
	if (page && !memcmp(page->magic, MAILBOX_MAGIC, sizeof page->magic)) {
		mailbox_page =
		    address / GUEST_PAGE; /* both copies write it, but not as work */
		qemu_plugin_register_vcpu_tb_exec_cb(translation, marked, NO_REGISTERS,
		                                     page);
		return;
	}
	if (awake)
		instrument(translation,
		           new_block(address, page ? program_of(page) : NULL));
}

static void translated_with_id(uint64_t id, void *translation)
{
	(void)id;
	translated(translation, NULL);
}

static void watch_translations(void)
{
	qemu_plugin_register_vcpu_tb_trans_cb(plugin_id,
	                                      api < API_WITHOUT_ID
	                                          ? (any_function *)translated_with_id
	                                          : (any_function *)translated,
	                                      NULL);
}

static bool read_ramdisk(const char *path)
{
	const int fd = open(path, O_RDONLY);
	struct stat status;

	if (fd < 0 || fstat(fd, &status))
		return false;
	const size_t size = (size_t)status.st_size;
	char *archive = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);

	close(fd);
	if (archive == MAP_FAILED)
		return false;
	add_programs(archive, size);
	return !munmap(archive, size);
}

__attribute__((constructor)) static void choose_version(void)
{
	uint64_t version;

	if (getenv(API_VARIABLE) && parse_count(getenv(API_VARIABLE), &version))
		qemu_plugin_version = (int)version;
}

int qemu_plugin_install(uint64_t id, const struct qemu_info *info, int argc, char **argv)
{
	if (argc != 2 || !starts_with(argv[0], "out=") ||
	    !starts_with(argv[1], "ramdisk=") ||
	    !(out = fopen(argv[0] + strlen("out="), "a")) ||
	    !read_ramdisk(argv[1] + strlen("ramdisk=")))
		return 1;
	plugin_id = id;
	api = info->api;
	has_two_cpus = info->cpus > 1;
	kind_of = strcmp(info->target, "aarch64") ? x86_kind : arm64_kind;
	watch_translations();
	return 0;
}
