#include "work/files.h"

static void finish(FILE *file)
{
	if (fflush(file) || ferror(file) || fclose(file))
		fail_errno("cannot write the input");
}

void write_text(const char *name, uint64_t size)
{
	FILE *file = MUST(fopen(name, "wx"));
	uint64_t seed = 1, letters = 0;

	for (uint64_t i = 0; i < size; i++, letters /= 26) {
		/* A word is drawn from 4096, the early ones more often. */
		if (!letters) {
			uint64_t word =
			    random_below(&seed, 1 + random_below(&seed, 4096));

			letters = random_next(&word) >> (24 + word % 32) | 26;
			probe_alive();
		}
		putc(letters < 26 ? ' ' : 'a' + (int)(letters % 26), file);
	}
	finish(file);
}

void write_sources(uint64_t count)
{
	enum { FUNCTIONS = 6 };
	uint64_t seed = 1;

	for (unsigned unit = 1; unit <= count; unit++) {
		FILE *file = MUST(fopen(kept("%u.c", unit), "wx"));

		for (unsigned i = 0; i < FUNCTIONS; i++) {
			const unsigned mix = (unsigned)random_next(&seed);

			fprintf(
			    file,
			    "unsigned f%u_%u(unsigned *a, unsigned n)\n{\n\tunsigned s = "
			    "%uu, i;\n"
			    "\tfor (i = 0; i < n; i++)\n\t\tswitch (a[i] %% %u) {\n"
			    "\t\tcase 0: s += a[i] << %u; break;\n"
			    "\t\tcase 1: s ^= s / (a[i] | 1); break;\n"
			    "\t\tdefault: a[i] = s * %uu + i;\n\t\t}\n\treturn s;\n}\n",
			    unit, i, mix, 3 + mix % 11, mix % 31, mix >> 7);
		}
		if (unit == 1)
			fprintf(file, "int main(void)\n{\n\treturn !f1_0(0, 0);\n}\n");
		finish(file);
	}
}
