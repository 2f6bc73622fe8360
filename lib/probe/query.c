/* A probe's questions about what was asked of it. */
#include "probe/session.h"

int probe_variant(void)
{
	return current.point->which->variant;
}

const char *probe_operand(void)
{
	const char *peer = getenv("OSGAUGE_PEER");

	if (request.operand || !probe_is_remote())
		return request.operand;
	if (!peer || !*peer)
		skip("needs another machine: give a HOST, or set PEER");
	return peer;
}

bool probe_is_remote(void)
{
	return current.point ? own_value(current.point, OWN_PEER) != 0
	                     : request.typed[own_index(OWN_PEER)] != NULL;
}

char **probe_command(void)
{
	return request.command;
}

bool probe_typed(const char *key)
{
	const int param = find_param(key, strlen(key));

	return param >= 0 && (request.typed[param] ||
	                      (current.point && in_name(current.point, (size_t)param)));
}

const struct os_cpu *probe_cpus(int *count)
{
	*count = request.cpu_count;
	return request.cpus;
}

enum probe_profile probe_profile(void)
{
	return request.profile;
}

const char *probe_tool(const char *name)
{
	static char path[4200];

	if (os_program_path(request.program, path, sizeof path))
		skip("cannot find this program's directory: %s", strerror(errno));
	*strrchr(path, '/') = '\0';
	if (!append(path, sizeof path, "/tools/%s", name) || access(path, X_OK))
		skip("needs tools/%s, which could not be linked or was not copied", name);
	return path;
}
