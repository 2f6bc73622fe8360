#include "work/sum.h"

#include <string.h>

uint64_t sum_words(const void *data, size_t size)
{
	const char *at = data;
	uint64_t sum = 0, word = 0;

	for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
		memcpy(&word, at, sizeof word);
		sum += word;
	}
	word = 0;
	memcpy(&word, at, size);
	return sum + word;
}
