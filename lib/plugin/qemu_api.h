/* The part of QEMU's plugin interface that we use. Distributions ship no header. */
#ifndef PLUGIN_QEMU_API_H
#define PLUGIN_QEMU_API_H

#include "base/base.h"

/* QEMU checks a plugin's version before it calls it, so the driver says it here. */
#define API_VARIABLE "OSGAUGE_PLUGIN_API"

#define EXPORTED __attribute__((visibility("default")))

/* The versions in which a call that we use changed. */
enum { API_COPIES_CODE = 3, API_WITHOUT_ID = 7 };
enum { NO_REGISTERS = 0, LOADS = 1, STORES = 2 };

struct qemu_info {
	const char *target;
	int oldest_api, api;
	bool is_system;
	int cpus;
};

typedef void on_run(unsigned cpu, void *data);
typedef void on_access(unsigned cpu, uint32_t access, uint64_t address, void *data);
typedef void any_function(void);

extern EXPORTED int qemu_plugin_version;
EXPORTED int qemu_plugin_install(uint64_t id, const struct qemu_info *info, int argc,
                                 char **argv);

/* Before API_WITHOUT_ID, these two ignore the data and pass the id first. */
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, any_function *call, void *data);
void qemu_plugin_reset(uint64_t id, any_function *call, void *data);

void qemu_plugin_register_vcpu_tb_exec_cb(void *block, on_run *call, int registers,
                                          void *data);
void qemu_plugin_register_vcpu_mem_cb(void *instruction, on_access *call, int registers,
                                      int kinds, void *data);

size_t qemu_plugin_tb_n_insns(const void *block);
void *qemu_plugin_tb_get_insn(const void *block, size_t index);
uint64_t qemu_plugin_insn_vaddr(const void *instruction);
void *qemu_plugin_insn_haddr(const void *instruction);
size_t qemu_plugin_insn_size(const void *instruction);
/* Before API_COPIES_CODE, it ignores the buffer and returns the code's address. */
uintptr_t qemu_plugin_insn_data(const void *instruction, void *buffer, size_t size);

unsigned qemu_plugin_mem_size_shift(uint32_t access);
bool qemu_plugin_mem_is_store(uint32_t access);
void *qemu_plugin_get_hwaddr(uint32_t access, uint64_t address);
bool qemu_plugin_hwaddr_is_io(const void *place);
uint64_t qemu_plugin_hwaddr_phys_addr(const void *place);

#endif
