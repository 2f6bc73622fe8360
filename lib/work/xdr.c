#include "work/xdr.h"

#include <arpa/inet.h>
#include <string.h>

enum { UNIT = 4 };

static bool advance(struct xdr *xdr, uint64_t size)
{
	if (size > xdr->size - xdr->at)
		xdr->overrun = true;
	if (!xdr->overrun)
		xdr->at += (size_t)size;
	return !xdr->overrun;
}

void xdr_put_word(struct xdr *xdr, uint32_t word)
{
	word = htonl(word);
	if (advance(xdr, UNIT))
		memcpy(xdr->data + xdr->at - UNIT, &word, UNIT);
}

uint32_t xdr_get_word(struct xdr *xdr)
{
	uint32_t word = 0;

	if (advance(xdr, UNIT))
		memcpy(&word, xdr->data + xdr->at - UNIT, UNIT);
	return ntohl(word);
}

uint32_t xdr_skip_opaque(struct xdr *xdr)
{
	const uint32_t length = xdr_get_word(xdr);

	advance(xdr, ((uint64_t)length + UNIT - 1) / UNIT * UNIT);
	return length;
}
