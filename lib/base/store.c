#include "base/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *or_die(void *memory)
{
	if (!memory) {
		fputs("osgauge: out of memory\n", stderr);
		exit(1);
	}
	return memory;
}

void *allocate(size_t count, size_t size)
{
	return or_die(calloc(count ? count : 1, size));
}

void *resize(void *array, size_t count, size_t size)
{
	return or_die(count > SIZE_MAX / size ? NULL : realloc(array, count * size));
}

void *extended(void *array, size_t count, size_t size)
{
	/* Room doubles, so the array is full when count is 0 or a power of two. */
	if (!(count & (count - 1)))
		array = resize(array, count ? 2 * count : 1, size);
	memset((char *)array + count * size, 0, size);
	return array;
}

/* The slot that holds the word, or the empty one where it belongs. */
static uint32_t *slot_of(const struct dictionary *dictionary, const char *word)
{
	for (size_t hash = hash_of(word);; hash++) {
		uint32_t *slot = &dictionary->slots[hash & (dictionary->slot_count - 1)];

		if (!*slot || !strcmp(dictionary->words[*slot - 1], word))
			return slot;
	}
}

uint32_t dictionary_find(const struct dictionary *dictionary, const char *word)
{
	return dictionary->count ? *slot_of(dictionary, word) - 1 : NOT_FOUND;
}

uint32_t dictionary_add(struct dictionary *dictionary, const char *word)
{
	if (dictionary->count >= dictionary->slot_count / 2) {
		free(dictionary->slots);
		dictionary->slot_count =
		    dictionary->count ? 2 * dictionary->slot_count : 16;
		dictionary->slots = allocate(dictionary->slot_count, sizeof(uint32_t));
		for (uint32_t i = 0; i < dictionary->count; i++)
			*slot_of(dictionary, dictionary->words[i]) = i + 1;
	}
	uint32_t *slot = slot_of(dictionary, word);

	if (!*slot) {
		dictionary->data =
		    extended(dictionary->data, dictionary->count, sizeof(void *));
		*PUSH(dictionary->words, dictionary->count) = or_die(strdup(word));
		*slot = dictionary->count;
	}
	return *slot - 1;
}

bool dictionary_add_new(struct dictionary *dictionary, const char *word)
{
	const uint32_t known = dictionary->count;

	return dictionary_add(dictionary, word) == known;
}

void *dictionary_data(struct dictionary *dictionary, const char *word, size_t size)
{
	const uint32_t number = dictionary_add(dictionary, word);
	void **data = &dictionary->data[number];

	return *data ? *data : (*data = allocate(1, size));
}

void dictionary_free(struct dictionary *dictionary)
{
	for (uint32_t i = 0; i < dictionary->count; i++) {
		free(dictionary->words[i]);
		free(dictionary->data[i]);
	}
	free(dictionary->data);
	free(dictionary->words);
	free(dictionary->slots);
	*dictionary = (struct dictionary){0};
}
