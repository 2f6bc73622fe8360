#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/words.h"

const char *find_executable(const char *name, const char *further)
{
	const char *path = getenv("PATH");
	const struct words directories =
	    split_words(kept("%s:%s", path ? path : "/usr/bin:/bin", further), ":");
	struct stat status;

	for (size_t i = 0; i < directories.count; i++) {
		path = strchr(name, '/') ? name : kept("%s/%s", directories.at[i], name);
		if (!stat(path, &status) && S_ISREG(status.st_mode) &&
		    !access(path, X_OK))
			return path;
	}
	return NULL;
}
