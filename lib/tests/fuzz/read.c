/* For libFuzzer: any bytes are refused with a cause, or read and then shown. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "judge/compare.h"
#include "report/commands.h"
#include "results/read.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void require(bool holds)
{
	if (!holds)
		abort();
}

/* Only a file's name asks for SVG. */
static const char *svg_path(void)
{
	static char path[4096];

	if (!*path)
		append(path, sizeof path, "%s/fuzz-%ld.svg",
		       getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp", (long)getpid());
	return path;
}

static void show(const struct results *results)
{
	static const char *const formats[] = {"tsv", "csv", "json", "benchstat",
	                                      "ministat"};

	for (size_t i = 0; i < results->value_count; i++)
		require(results->values[i].number >= 0 &&
		        isfinite(results->values[i].number));
	print_summary(results, (struct summary_style){.all = true});
	print_summary(results, (struct summary_style){.all = true, .best = true});
	print_summary(results, (struct summary_style){.classic = true, .best = true});
	print_summary(results, (struct summary_style){.bonnie = true});
	for (size_t i = 0; i < COUNT(formats); i++)
		export_results(results, formats[i], NULL);
	if (!plot_to_file(results, (struct compare_options){0}, svg_path()))
		unlink(svg_path());
	if (results->config_count > 1) {
		print_comparison(results, (struct compare_options){0},
		                 (struct compare_style){.check = true});
		print_comparison(results, (struct compare_options){0},
		                 (struct compare_style){.all = true});
		print_comparison(results, (struct compare_options){0},
		                 (struct compare_style){.tsv = true});
	}
	if (results->run_count > 1) {
		print_trend(results, (struct compare_options){0},
		            (struct compare_style){.check = true});
		print_trend(results, (struct compare_options){0},
		            (struct compare_style){.tsv = true});
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	struct results results = {0};
	struct read_error error = {""};

	if (read_bytes(&results, "input", bytes, size, &error)) {
		results_finish(&results);
		show(&results);
	} else {
		require(starts_with(error.text, "input:") && !strchr(error.text, '\n'));
	}
	results_free(&results);
	return 0;
}
