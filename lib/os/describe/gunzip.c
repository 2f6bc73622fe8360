/* Enough of gzip (RFC 1951 and 1952) to read a kernel's configuration. */
#include "os/describe/facts.h"

#include <string.h>

enum { MAX_BITS = 15, END_OF_BLOCK = 256, LITERALS = 288, DISTANCES = 32 };

struct stream {
	const uint8_t *in;
	size_t size, bit;
	uint8_t *out;
	size_t room, length;
	bool bad; /* once set, every loop stops */
};

/* A canonical Huffman code. */
struct code {
	uint16_t count[MAX_BITS + 1]; /* of each length */
	uint16_t symbols[LITERALS];   /* shortest first */
};

static uint32_t bits(struct stream *s, unsigned count)
{
	uint32_t value = 0;

	s->bad |= s->bit + count > 8 * s->size;
	for (unsigned i = 0; i < count && !s->bad; i++, s->bit++)
		value |= (uint32_t)(s->in[s->bit / 8] >> s->bit % 8 & 1) << i;
	return value;
}

static void skip_to_byte(struct stream *s)
{
	s->bit = (s->bit + 7) / 8 * 8;
}

static void put(struct stream *s, uint32_t byte)
{
	s->bad |= s->length == s->room;
	if (!s->bad)
		s->out[s->length++] = (uint8_t)byte;
}

static struct code code_from(const uint8_t *lengths, unsigned count)
{
	struct code code = {{0}, {0}};
	unsigned used = 0;

	for (unsigned length = 1; length <= MAX_BITS; length++)
		for (unsigned symbol = 0; symbol < count; symbol++)
			if (lengths[symbol] == length) {
				code.count[length]++;
				code.symbols[used++] = (uint16_t)symbol;
			}
	return code;
}

static unsigned decode(struct stream *s, const struct code *code)
{
	uint32_t offset = 0, shorter = 0;

	for (unsigned length = 1; length <= MAX_BITS; length++) {
		offset = 2 * offset + bits(s, 1);
		if (offset < code->count[length])
			return code->symbols[shorter + offset];
		offset -= code->count[length];
		shorter += code->count[length];
	}
	s->bad = true;
	return 0;
}

/* Lengths and distances come in groups of symbols, each with one more extra bit. */
static uint32_t amount(struct stream *s, unsigned symbol, unsigned group)
{
	if (symbol < 2 * group)
		return symbol;
	const unsigned extra = symbol / group - 1;

	return ((group + symbol % group) << extra) + bits(s, extra);
}

static void unpack(struct stream *s, const uint8_t *lengths, unsigned literal_count,
                   unsigned distance_count)
{
	const struct code literals = code_from(lengths, literal_count);
	const struct code distances = code_from(lengths + literal_count, distance_count);
	unsigned symbol;

	while (!s->bad && (symbol = decode(s, &literals)) != END_OF_BLOCK) {
		if (symbol < END_OF_BLOCK) {
			put(s, symbol);
			continue;
		}
		uint32_t length = symbol == 285 ? 258 : 3 + amount(s, symbol - 257, 4);
		const uint32_t distance = 1 + amount(s, decode(s, &distances), 2);

		s->bad |= distance > s->length;
		while (!s->bad && length--)
			put(s, s->out[s->length - distance]);
	}
}

static void stored_block(struct stream *s)
{
	skip_to_byte(s);
	uint32_t length = bits(s, 16);

	bits(s, 16);
	while (!s->bad && length--)
		put(s, bits(s, 8));
}

static void fixed_block(struct stream *s)
{
	uint8_t lengths[LITERALS + DISTANCES];

	memset(lengths, 8, LITERALS);
	memset(lengths + 144, 9, 256 - 144);
	memset(lengths + 256, 7, 280 - 256);
	memset(lengths + LITERALS, 5, DISTANCES);
	unpack(s, lengths, LITERALS, DISTANCES);
}

static void dynamic_block(struct stream *s)
{
	static const uint8_t order[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
	                                11, 4,  12, 3, 13, 2, 14, 1, 15};
	const unsigned literals = 257 + bits(s, 5);
	const unsigned distances = 1 + bits(s, 5);
	const unsigned listed = 4 + bits(s, 4);
	uint8_t lengths[LITERALS + DISTANCES] = {0};

	for (unsigned i = 0; i < listed; i++)
		lengths[order[i]] = (uint8_t)bits(s, 3);
	const struct code code = code_from(lengths, COUNT(order));

	for (unsigned at = 0; !s->bad && at < literals + distances;) {
		const unsigned symbol = decode(s, &code);
		const unsigned repeats = symbol < 16    ? 1
		                         : symbol == 16 ? 3 + bits(s, 2)
		                         : symbol == 17 ? 3 + bits(s, 3)
		                                        : 11 + bits(s, 7);
		const unsigned previous = symbol == 16 && at ? lengths[at - 1] : 0;

		s->bad |= at + repeats > literals + distances;
		if (!s->bad)
			memset(lengths + at, (int)(symbol < 16 ? symbol : previous),
			       repeats);
		at += repeats;
	}
	unpack(s, lengths, literals, distances);
}

/* A kernel's build packs it from a pipe, so the header has no optional field. */
static void skip_header(struct stream *s)
{
	enum { MAGIC_AND_NO_FLAGS = 0x088b1f };

	s->bad = bits(s, 32) != MAGIC_AND_NO_FLAGS;
	s->bit += 48; /* date, effort and system */
}

static uint32_t crc32(const uint8_t *bytes, size_t size)
{
	uint32_t crc = UINT32_MAX;

	for (size_t i = 0; i < size; i++) {
		crc ^= bytes[i];
		for (int bit = 0; bit < 8; bit++)
			crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
	}
	return ~crc;
}

bool gunzip(const uint8_t *packed, size_t size, char *text, size_t room)
{
	struct stream s = {.in = packed, .size = size, .room = room - 1};

	s.out = (uint8_t *)text;
	skip_header(&s);
	for (bool last = false; !last && !s.bad;) {
		last = bits(&s, 1);
		const uint32_t kind = bits(&s, 2);

		if (kind == 0)
			stored_block(&s);
		else if (kind == 1)
			fixed_block(&s);
		else if (kind == 2)
			dynamic_block(&s);
		else
			s.bad = true;
	}
	text[s.length] = '\0';
	skip_to_byte(&s);
	return bits(&s, 32) == crc32(s.out, s.length) && !s.bad;
}
