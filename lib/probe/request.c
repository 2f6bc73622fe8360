#include "probe/request.h"

const struct request *request;

int find_word(const char *words, const char *word)
{
	for (int index = 0; words && *words; index++) {
		const size_t length = strcspn(words, "|");

		if (strlen(word) == length && !strncmp(words, word, length))
			return index;
		words += length + (words[length] == '|');
	}
	return -1;
}

const struct probe_case *find_case(const char *name)
{
	for (size_t i = 0; i < request->probe->case_count; i++) {
		const struct probe_case *which = &request->probe->cases[i];

		if (!strcmp(which->name, name) || find_word(which->aliases, name) >= 0)
			return which;
	}
	return NULL;
}

static bool is_key(const char *text, const char *key)
{
	return key && strlen(key) == strcspn(text, "=") && starts_with(text, key);
}

int find_param(const char *text)
{
	for (size_t i = 0; i < request->param_count; i++)
		if (is_key(text, request->params[i].key) ||
		    is_key(text, request->params[i].alias))
			return (int)i;
	return -1;
}

bool param_applies(size_t param, const struct probe_case *which)
{
	const char *cases = request->params[param].cases;

	return !cases || find_word(cases, which->name) >= 0;
}

char **probe_command(void)
{
	return request->command;
}

enum probe_profile probe_profile(void)
{
	return (enum probe_profile)request->profile;
}

const char *probe_program(void)
{
	const char *found = find_executable(request->program, ".");

	return keep(
	    CHECKED(realpath(found ? found : "", NULL),
	            skip("cannot find this program's directory: %s", strerror(errno))));
}

const char *probe_tool(const char *name)
{
	const char *own = probe_program();
	const char *path =
	    kept("%.*s/tools/%s", (int)(strrchr(own, '/') - own), own, name);

	if (access(path, X_OK))
		skip("needs tools/%s, which could not be linked or was not copied", name);
	return path;
}
