/* As much of XDR (RFC 4506) as RPC's headers need. */
#ifndef WORK_XDR_H
#define WORK_XDR_H

#include "base/base.h"

/* Going past the end sets overrun, which stays set; such reads give 0. */
struct xdr {
	uint8_t *data;
	size_t size;
	size_t at;
	bool overrun;
};

void xdr_put_word(struct xdr *xdr, uint32_t word);
uint32_t xdr_get_word(struct xdr *xdr);

/* Steps over variable-length opaque data and its padding; returns its length. */
uint32_t xdr_skip_opaque(struct xdr *xdr);

#endif
