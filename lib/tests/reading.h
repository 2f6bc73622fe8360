/* For tests of the readers: read some text, and ask what came of it. */
#ifndef TESTS_READING_H
#define TESTS_READING_H

#include "results/read.h"
#include "tests/check.h"

static struct results results;
static struct read_error error;

static inline bool load_bytes(const char *bytes, size_t size)
{
	results_free(&results);
	if (!read_bytes(&results, "f", bytes, size, &error))
		return false;
	results_finish(&results);
	return true;
}

static inline bool load(const char *text)
{
	return load_bytes(text, strlen(text));
}

static inline bool refused(const char *text, const char *message)
{
	return !load(text) && strstr(error.text, message);
}

static inline bool warned(const char *message)
{
	for (size_t i = 0; i < results.warning_count; i++)
		if (strstr(results.warnings[i], message))
			return true;
	return false;
}

/* All values and failures, as in "m=5,6 n=7 !o(why)", by metric in order of arrival. */
static inline const char *contents(void)
{
	static char text[2000];

	*text = 0;
	for (size_t i = 0; i < results.value_count; i++) {
		const struct value *value = &results.values[i];

		if (i && value->metric == value[-1].metric)
			append(text, sizeof text, ",%g", value->number);
		else
			append(text, sizeof text, " %s=%g",
			       results.metrics[value->metric].name, value->number);
	}
	for (size_t i = 0; i < results.remark_count; i++)
		append(text, sizeof text, " %c%s(%.12s)",
		       results.remarks[i].kind == REMARK_FAIL ? '!' : '?',
		       results.remarks[i].name, results.remarks[i].text);
	return text + (*text != 0);
}

static inline const char *contents_of(const char *text)
{
	return load(text) ? contents() : error.text;
}

#endif
