/* Tells the few kinds of instruction that are counted apart. */
#ifndef PLUGIN_DECODE_H
#define PLUGIN_DECODE_H

#include "base/base.h"

/* Shorter code is followed by zeros. */
enum { CODE_BYTES = 20 };

enum kind {
	PLAIN,
	LOCKED,
	ADDRESS_SPACE_SWITCH,
	STRING_STORE, /* repeated: it fills or copies */
	STRING_LOAD,  /* repeated: it only reads */
	STORE_16_BITS,
};

enum kind x86_kind(const uint8_t code[CODE_BYTES]);
enum kind arm64_kind(const uint8_t code[CODE_BYTES]);

#endif
