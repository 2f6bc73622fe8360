/* The forms in which Linux kernels are shipped. */
#ifndef GUEST_IMAGE_H
#define GUEST_IMAGE_H

#include "guest/elf.h"

/* It has a problem, or else contents, or else QEMU can boot it. */
struct image {
	const char *problem;
	struct bytes contents; /* another image */
	const char *unpacker;  /* the program that the contents need, or NULL */
	enum architecture architecture;
	const char *release; /* "" if it does not say */
};

struct image read_image(struct bytes file);

/* gzip, xz or zstd, if the data begin as theirs do; or NULL. */
const char *unpacker_for(struct bytes data);

#endif
