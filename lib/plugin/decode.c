#include "plugin/decode.h"

#include <string.h>

static bool is_x86_prefix(uint8_t byte)
{
	const bool rex = (byte & 0xf0) == 0x40;

	return rex ||
	       (byte && strchr("\xf0\xf2\xf3\x26\x2e\x36\x3e\x64\x65\x66\x67", byte));
}

enum kind x86_kind(const uint8_t code[CODE_BYTES])
{
	enum { LOCK = 0xf0, REPNE = 0xf2, REP = 0xf3, OPERAND_16 = 0x66, MOV = 0x89 };
	enum {
		XCHG = 0x86,
		MOVS = 0xa4,
		CMPS = 0xa6,
		STOS = 0xaa,
		LODS = 0xac,
		SCAS = 0xae
	};
	bool repeated = false, narrow = false;

	for (; is_x86_prefix(*code); code++) {
		if (*code == LOCK)
			return LOCKED;
		repeated |= *code == REP || *code == REPNE;
		narrow |= *code == OPERAND_16;
	}
	const int opcode = *code & ~1; /* the last bit is the operand's size */

	if (opcode == XCHG && code[1] < 0xc0) /* with memory, it locks unasked */
		return LOCKED;
	if (repeated && (opcode == MOVS || opcode == STOS))
		return STRING_STORE;
	if (repeated && (opcode == CMPS || opcode == LODS || opcode == SCAS))
		return STRING_LOAD;
	if (code[0] == 0x0f && code[1] == 0x22 &&
	    (code[2] >> 3 & 7) == 3) /* mov to cr3 */
		return ADDRESS_SPACE_SWITCH;
	return narrow && *code == MOV && code[1] < 0xc0 ? STORE_16_BITS : PLAIN;
}

enum kind arm64_kind(const uint8_t code[CODE_BYTES])
{
	static const struct {
		uint32_t mask, bits;
		enum kind kind;
	} patterns[] = {
	    {0x3fc00000, 0x08000000, LOCKED}, /* stxr, stxp, casp */
	    {0xbfe00000, 0x08600000, LOCKED}, /* caspa */
	    {0x3fa00000, 0x08a00000, LOCKED}, /* cas */
	    {0x3f208c00, 0x38200000, LOCKED}, /* ldadd and its kin */
	    {0x3f20fc00, 0x38208000, LOCKED}, /* swp */
	    /* msr ttbr1_el1: Linux keeps the address space's number there */
	    {0xffffffe0, 0xd5182020, ADDRESS_SPACE_SWITCH},
	    {0xfec00000, 0x78000000, STORE_16_BITS}, /* strh */
	};
	const uint32_t word =
	    code[0] | code[1] << 8 | code[2] << 16 | (uint32_t)code[3] << 24;

	for (size_t i = 0; i < COUNT(patterns); i++)
		if ((word & patterns[i].mask) == patterns[i].bits)
			return patterns[i].kind;
	return PLAIN;
}
