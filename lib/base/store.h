/* Growing arrays and hashed strings. Running out of memory ends the program. */
#ifndef BASE_STORE_H
#define BASE_STORE_H

#include "base/base.h"

#define NOT_FOUND UINT32_MAX

void *allocate(size_t count, size_t size); /* zeroed */
void *resize(void *array, size_t count, size_t size);

/* Adds a zeroed element to an array that only ever grew this way, from NULL. */
void *extended(void *array, size_t count, size_t size);

/* Yields a pointer to the new element. Older pointers into the array go stale. */
#define PUSH(array, count)                                                               \
	((array) = extended((array), (count), sizeof *(array)), &(array)[(count)++])

/* Numbers distinct strings from 0, in order of arrival. Starts as all zeros. */
struct dictionary {
	char **words; /* copies, which never move */
	uint32_t count;
	uint32_t *slots; /* a word's number plus 1 */
	size_t slot_count;
};

uint32_t dictionary_find(const struct dictionary *dictionary, const char *word);

/* The word's number; for a new word that is the count before the call. */
uint32_t dictionary_add(struct dictionary *dictionary, const char *word);

/* Adds it too, and tells whether it was new. */
bool dictionary_add_new(struct dictionary *dictionary, const char *word);
void dictionary_free(struct dictionary *dictionary);

/* A number for each key, 0 at first. Starts as all zeros. */
struct number_map {
	struct dictionary keys;
	uint32_t *numbers;
};

/* The key is as printf would print it. The pointer is good until the next call. */
uint32_t *map_at(struct number_map *map, const char *format, ...) PRINTF_LIKE(2);
void map_free(struct number_map *map);

#endif
