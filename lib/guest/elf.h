/* What programs, libraries and kernel modules say of themselves. */
#ifndef GUEST_ELF_H
#define GUEST_ELF_H

#include "base/words.h"
#include "guest/bytes.h"

enum architecture { NO_ARCHITECTURE, X86_64, ARM64, OTHER_ARCHITECTURE };

extern const char *const architecture_names[OTHER_ARCHITECTURE + 1];

/* NO_ARCHITECTURE unless it is an ELF file. The rest need X86_64 or ARM64. */
enum architecture elf_architecture(struct bytes file);

bool is_shared_object(struct bytes file); /* as some programs are too */

/* The dynamic loader that a program names, or NULL. */
const char *elf_loader(struct bytes file);

/* The modules to load before this one. Some may not exist: they are other names. */
struct words module_needs(struct bytes file);

/* From a path or a name, as the kernel spells it: "virtio_blk". */
const char *module_name(const char *path);

#endif
