/* Words gathered under keys, so that what many have in common is said once. */
#ifndef REPORT_GROUPS_H
#define REPORT_GROUPS_H

#include <stdlib.h>

#include "base/words.h"

/* Starts as all zeros. The groups are in order of arrival. */
struct groups {
	struct dictionary keys;
	struct words *members; /* by the number of the key */
};

/* Empty, if the key is new. The pointer is good until the next call. */
static inline struct words *group_of(struct groups *groups, const char *key)
{
	uint32_t known = groups->keys.count;
	const uint32_t number = dictionary_add(&groups->keys, key);

	return number == known ? PUSH(groups->members, known) : &groups->members[number];
}

static inline void groups_free(struct groups *groups)
{
	dictionary_free(&groups->keys);
	free(groups->members);
}

#endif
