/* Usage: is_size TEXT. Succeeds if probes would read TEXT as a size above 0. */
#include "base/base.h"

int main(int argc, char **argv)
{
	uint64_t bytes;

	return argc == 2 && parse_size(argv[1], 1, &bytes) && bytes ? 0 : 1;
}
