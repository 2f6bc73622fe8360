/* Usage: unpack <FILE.gz. Lets a test set our gunzip against the system's gzip. */
#include "os/describe/facts.h"

#include <stdio.h>

int main(void)
{
	static uint8_t packed[1 << 20];
	static char text[1 << 20];
	const size_t size = fread(packed, 1, sizeof packed, stdin);

	return !gunzip(packed, size, text, sizeof text) || fputs(text, stdout) < 0;
}
