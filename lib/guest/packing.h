/* Fills a guest's initial RAM disk, one at a time. A failure, or too much, ends the run.
 */
#ifndef GUEST_PACKING_H
#define GUEST_PACKING_H

#include "guest/machine.h"

/* ramdisk.c: a cpio archive in the "newc" format, with each path once. */

void ramdisk_begin(FILE *file);
uint64_t ramdisk_end(void); /* returns its size */
bool ramdisk_has(const char *path);

/* These take absolute paths, and add the directories above them. */
void ramdisk_add(const char *path, struct bytes contents);
void ramdisk_link(const char *path, const char *target);

/*
 * Copies a host's file, or a directory without its contents, and the symbolic links on
 * the way, so that the same path finds it in the guest. Returns its path without
 * links, or NULL with errno. Devices, sockets and pipes are left out.
 */
const char *ramdisk_copy(const char *path);

/* modules.c: with all that it needs. One that is not found may be built in. */
void pack_module(const struct machine *machine, const char *name);

/* programs.c: the host's programs and files, with what they need to run. */

/* Comes first: /bin/sh, and what probes run. False if they are for another machine. */
bool pack_shell(const struct machine *machine);

/* The programs, scripts, libraries and modules that shell text names. */
void pack_command(const char *text);

/* A file, or a folder with all that is in it. The user has `named` only the top. */
void pack_tree(const char *path, bool named);

/* For a program that is packed under another name. Returns what is missing, or NULL. */
const char *pack_libraries(const char *path, struct bytes file);

#endif
