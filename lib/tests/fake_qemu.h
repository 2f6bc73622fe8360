/* QEMU's side of the plugin interface, and a guest's side of the mailbox, for tests. */
#ifndef TESTS_FAKE_QEMU_H
#define TESTS_FAKE_QEMU_H

#include <stdlib.h>
#include <string.h>

#include "plugin/decode.h"
#include "plugin/mailbox.h"
#include "plugin/qemu_api.h"

struct fake_instruction {
	uint8_t code[CODE_BYTES];
	uint64_t address;
	void *page;
	struct {
		on_access *call;
		int kinds;
		void *data;
	} hooks[2];
	size_t hook_count;
};

struct fake_block {
	struct fake_instruction instructions[16];
	size_t count;
	struct {
		on_run *call;
		void *data;
	} hooks[2];
	size_t hook_count;
};

static int fake_api;
static any_function *fake_translator;

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, any_function *call, void *data)
{
	(void)id, (void)data;
	fake_translator = call;
}

void qemu_plugin_reset(uint64_t id, any_function *call, void *data)
{
	(void)id, (void)data;
	fake_translator = NULL;
	call();
}

void qemu_plugin_register_vcpu_tb_exec_cb(void *block, on_run *call, int registers,
                                          void *data)
{
	struct fake_block *fake = block;

	(void)registers;
	fake->hooks[fake->hook_count].call = call;
	fake->hooks[fake->hook_count++].data = data;
}

void qemu_plugin_register_vcpu_mem_cb(void *instruction, on_access *call, int registers,
                                      int kinds, void *data)
{
	struct fake_instruction *fake = instruction;

	(void)registers;
	fake->hooks[fake->hook_count].call = call;
	fake->hooks[fake->hook_count].kinds = kinds;
	fake->hooks[fake->hook_count++].data = data;
}

size_t qemu_plugin_tb_n_insns(const void *block)
{
	return ((const struct fake_block *)block)->count;
}

void *qemu_plugin_tb_get_insn(const void *block, size_t index)
{
	return ((struct fake_block *)block)->instructions + index;
}

uint64_t qemu_plugin_insn_vaddr(const void *instruction)
{
	return ((const struct fake_instruction *)instruction)->address;
}

void *qemu_plugin_insn_haddr(const void *instruction)
{
	const struct fake_instruction *fake = instruction;

	return (char *)fake->page + fake->address % GUEST_PAGE;
}

size_t qemu_plugin_insn_size(const void *instruction)
{
	return strlen((const char *)((const struct fake_instruction *)instruction)->code);
}

uintptr_t qemu_plugin_insn_data(const void *instruction, void *buffer, size_t size)
{
	const struct fake_instruction *fake = instruction;

	if (fake_api < API_COPIES_CODE)
		return (uintptr_t)fake->code;
	memcpy(buffer, fake->code, size);
	return size;
}

/* An access is described by its kind, and 4 times the logarithm of its size. */
unsigned qemu_plugin_mem_size_shift(uint32_t access)
{
	return access / 4;
}

bool qemu_plugin_mem_is_store(uint32_t access)
{
	return access & STORES;
}

/* An address's low 24 bits are physical. */
void *qemu_plugin_get_hwaddr(uint32_t access, uint64_t address)
{
	static uint64_t physical;

	(void)access;
	physical = address & 0xffffff;
	return &physical;
}

bool qemu_plugin_hwaddr_is_io(const void *place)
{
	return *(const uint64_t *)place >= 0xf00000;
}

uint64_t qemu_plugin_hwaddr_phys_addr(const void *place)
{
	return *(const uint64_t *)place;
}

/* x86 code, with a comma after each instruction. User code needs its page. */
static inline struct fake_block translate(uint64_t address, void *page, const char *code)
{
	struct fake_block block = {0};

	for (; *code; code += strcspn(code, ",") + 1) {
		struct fake_instruction *next = &block.instructions[block.count++];

		*next = (struct fake_instruction){.address = address, .page = page};
		memcpy(next->code, code, strcspn(code, ","));
	}
	if (fake_api < API_WITHOUT_ID)
		((void (*)(uint64_t, void *))fake_translator)(1, &block);
	else
		((void (*)(void *, void *))fake_translator)(&block, NULL);
	return block;
}

static inline void execute(const struct fake_block *block, uint64_t times)
{
	while (times--)
		for (size_t i = 0; i < block->hook_count; i++)
			block->hooks[i].call(0, block->hooks[i].data);
}

/* By the block's first instruction. */
static inline void touch(const struct fake_block *block, int kind, unsigned size_shift,
                         uint64_t address)
{
	const struct fake_instruction *first = block->instructions;

	for (size_t i = 0; i < first->hook_count; i++)
		if (first->hooks[i].kinds & kind)
			first->hooks[i].call(0, 4 * size_shift + (uint32_t)kind, address,
			                     first->hooks[i].data);
}

#endif
