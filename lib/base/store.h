/* Growing arrays and hashed strings. Running out of memory ends the program. */
#ifndef BASE_STORE_H
#define BASE_STORE_H

#include "base/base.h"

#define NOT_FOUND UINT32_MAX

void *or_die(void *memory);                /* if it is NULL */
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
	void **data;  /* by word: what dictionary_data has given, or NULL */
	uint32_t count;
	uint32_t *slots; /* a word's number plus 1 */
	size_t slot_count;
};

uint32_t dictionary_find(const struct dictionary *dictionary, const char *word);

/* The word's number; for a new word that is the count before the call. */
uint32_t dictionary_add(struct dictionary *dictionary, const char *word);

/* Adds it too, and tells whether it was new. */
bool dictionary_add_new(struct dictionary *dictionary, const char *word);

/* Adds it too, and gives memory that goes with it. That is zero at first. */
void *dictionary_data(struct dictionary *dictionary, const char *word, size_t size);
void dictionary_free(struct dictionary *dictionary);

#endif
