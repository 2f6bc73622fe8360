#include <stdlib.h>
#include <string.h>

#include "results/read.h"

bool parse_calm_mark(const char *text, struct calm_mark *mark)
{
	enum { VALUE, BATCHES, MHZ, LEVEL, CPU, FIELDS };
	double fields[FIELDS];

	text += strlen(CALM_MARK);
	for (int i = 0; i < FIELDS; i++) {
		char *end;

		fields[i] = strtod(text, &end);
		if (end == text || end > text + strspn(text, "0123456789.") ||
		    (i < CPU ? *end != ',' || fields[i] < 1e-15 : !strchr(", ", *end)) ||
		    fields[i] > (i == VALUE ? 1e20 : 1e9))
			return false;
		text = end + 1;
	}
	*mark = (struct calm_mark){
	    {fields[VALUE], fields[MHZ], fields[LEVEL], (uint32_t)fields[BATCHES]},
	    (uint32_t)fields[CPU]};
	return true;
}
