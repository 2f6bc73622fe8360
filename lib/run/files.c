/* Where results and summaries go. Nothing is ever overwritten. */
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "run/measurement.h"
#include "run/process.h"
#include "run/say.h"

enum { LABEL_IN_NAME = 40 };

static int create(const char *path)
{
	return open(path, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
}

bool save_summary(const char *path, const char *text)
{
	const int fd = *text ? create(path) : -1;
	const bool saved = fd >= 0 && write_fully(fd, text, strlen(text));

	if (!saved)
		say("could not save %s%s", path,
		    *text ? kept(": %s", strerror(errno)) : "");
	if (fd >= 0 && !saved)
		unlink(path);
	return saved;
}

static void make_results_directory(const struct settings *settings)
{
	char *path = kept("%s/", settings->text[KEY_RESULTS]);

	for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
		*slash = '\0';
		if (mkdir(path, 0777) && errno != EEXIST && !is_directory(path))
			reject("RESULTS=%s: cannot create it: %s",
			       settings->text[KEY_RESULTS], strerror(errno));
	}
	check_writable(settings, KEY_RESULTS, path);
}

static const char *dated_stem(const struct settings *settings, const char *tag)
{
	const time_t now = time(NULL);
	char name[32 + LABEL_IN_NAME];
	size_t length = strftime(name, sizeof name, "%Y%m%d-%H%M%S-", gmtime(&now));

	for (size_t i = 0; tag[i] && i < LABEL_IN_NAME; i++) {
		if (strchr(LETTERS_AND_DIGITS ".+-", tag[i]))
			name[length++] = tag[i];
		else if (name[length - 1] != '_')
			name[length++] = '_';
	}
	return kept("%s/%.*s", settings->text[KEY_RESULTS], (int)length, name);
}

/* Creates all of the files, or else none, and returns the name that is taken. */
static const char *claim(struct record *records, size_t count, const char *stem,
                         const char *lone_path)
{
	const char *summary = kept("%s.summary", stem);
	struct stat status;

	for (size_t made = 0; made < count; made++) {
		const char *side = records[made].side->name;
		const char *path = side ? kept("%s-%s.txt", stem, side) : lone_path;

		records[made].path = path;
		if (!lstat(summary, &status) && lstat(path, &status))
			path = summary;
		else if ((records[made].fd = create(path)) >= 0)
			continue;
		const int cause = path == summary ? EEXIST : errno;

		while (made)
			unlink(records[--made].path);
		if (cause != EEXIST)
			reject("cannot create %s: %s", path, strerror(cause));
		return path;
	}
	return NULL;
}

const char *create_files(struct record *records, size_t count)
{
	const struct settings *settings = &records[0].side->settings;
	const char *out = settings->text[KEY_OUT], *stem;

	if (!strcmp(out, "-"))
		return NULL;
	if (*out) {
		const size_t ending = matches_any(out, "*.txt") ? strlen(".txt") : 0;

		stem = kept("%.*s", (int)(strlen(out) - ending), out);
		check_writable(settings, KEY_OUT, dirname(kept("%s", out)));
		const char *taken = claim(records, count, stem, out);

		if (taken)
			reject("OUT=%s: %s exists, and is never overwritten", out, taken);
	} else {
		const char *first =
		    dated_stem(settings, count > 1 ? "ab" : settings->text[KEY_LABEL]);

		make_results_directory(settings);
		stem = first;
		for (int attempt = 2; claim(records, count, stem, kept("%s.txt", stem));
		     attempt++)
			stem = kept("%s-%d", first, attempt);
	}
	return kept("%s.summary", stem);
}
