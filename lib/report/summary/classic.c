/* The classic summary: a row per configuration, in lmbench's four tables. */
#include <fnmatch.h>
#include <math.h>
#include <string.h>

#include "report/mail.h"
#include "report/summary/parts.h"

enum { LEAST_LABEL = 6, MOST_COLUMNS = 9 };

#define PLACED(name) name "/cpus=same " name "/cpus=any " name "/cpus=* lmbench/" name
#define LINKED(name) name "/link=static " name "/link=dynamic lmbench/" name
/* lmbench's raw files give the size, and its summaries do not. */
#define SIZED(ours, theirs) ours "/size=* lmbench/" theirs "/size=* lmbench/" theirs

/*
 * Each column's head, and the patterns of the metrics that may fill it, the preferred
 * first. Among those of one pattern, the largest size is preferred.
 */
static const struct classic_table {
	const char *title, *columns[MOST_COLUMNS][2];
} tables[] = {
    {"Processor and processes (lower is better, except the clock)",
     {{"clock", "mhz/clock"},
      {"null call", "lat_syscall/null lmbench/lat_syscall/null"},
      {"null write", "lat_syscall/write"},
      {"null proc", LINKED("lat_proc/fork")},
      {"simple proc", LINKED("lat_proc/exec")},
      {"sh proc", LINKED("lat_proc/shell")},
      {"mmap", "lat_mmap/map/size=4m lat_mmap/map/size=* lmbench/lat_mmap/map/size=4m "
               "lmbench/lat_mmap/map"},
      {"2-proc switch", PLACED("lat_ctx/switch/procs=2/size=0k")},
      {"8-proc switch", PLACED("lat_ctx/switch/procs=8/size=0k")}}},
    {"Local latencies (lower is better)",
     {{"pipe", PLACED("lat_pipe/rtt")},
      {"UDP", PLACED("lat_udp/rtt")},
      {"RPC/UDP", PLACED("lat_rpc/udp")},
      {"TCP", PLACED("lat_tcp/rtt")},
      {"RPC/TCP", PLACED("lat_rpc/tcp")}}},
    {"Local bandwidths (higher is better)",
     {{"pipe", PLACED("bw_pipe/stream")},
      {"TCP", PLACED("bw_tcp/stream") " lmbench/bw_tcp/writes/size=10m "
                                      "lmbench/bw_tcp/writes/size=10000000"},
      {"file reread", SIZED("bw_file_rd/io_only", "bw_file_rd/io_only")},
      {"mmap reread", SIZED("bw_mmap_rd/mmap_only", "bw_mmap_rd/mmap_only")},
      {"libc bcopy", SIZED("bw_mem/bcopy", "bw_mem/bcopy")},
      {"hand bcopy", SIZED("bw_mem/cp_scalar", "bw_mem/fcp")},
      {"mem read", SIZED("bw_mem/rd", "bw_mem/frd")},
      {"mem write", SIZED("bw_mem/wr", "bw_mem/fwr")}}},
    {"Memory latencies (lower is better)",
     {{"L1", "lat_mem_rd/l1 lat_mem_rd/stride/stride=128/size=4k lmbench/lat_mem_rd/l1"},
      /* 192k is more than a usual L1 holds, and less than a usual L2. */
      {"L2",
       "lat_mem_rd/l2 lat_mem_rd/stride/stride=128/size=192k lmbench/lat_mem_rd/l2"},
      {"main memory", "lat_mem_rd/memory lmbench/lat_mem_rd/random/stride=16/size=256m "
                      "lmbench/lat_mem_rd/random/stride=16/size=* "
                      "lmbench/lat_mem_rd/random lmbench/lat_mem_rd/memory"},
      {"TLB miss", "tlb/miss lmbench/tlb/miss"}}},
};

struct cell {
	const struct metric *metric; /* NULL if it is empty */
	double merit;
	struct estimate figure;
};

struct column {
	const char *head;
	bool in_ram;    /* it is about memory beyond the caches */
	bool too_small; /* some metric was left out for that */
	struct cell usual, *cells;
	struct unit unit;
	struct best best;
};

/* Whether the method is lmbench's and not ours. */
static bool is_lmbenchs(const struct metric *metric)
{
	return metric && starts_with(metric->name, "lmbench/");
}

/* 0 if it is no choice. A figure of lmbench 1 goes where a later one would. */
static double merit_of(const struct words *choices, const struct metric *metric)
{
	const char *version = strstr(metric->name, "/version=1");
	const char *name = version && !version[strlen("/version=1")]
	                       ? trimmed(metric->name, (size_t)(version - metric->name))
	                       : metric->name;
	const char *key = strstr(name, "/size=");
	const uint64_t size = key ? size_in(key) + 1 : 0; /* a word gives 0 too */

	for (size_t i = 0; i < choices->count; i++)
		if (!fnmatch(choices->at[i], name, FNM_PATHNAME))
			return (double)(choices->count - i) - 1 / (2 + (double)size);
	return 0;
}

/* The usual metric is what most configurations have; the others use their best. */
static struct column fill_column(struct summary *summary, const char *const plan[2])
{
	const struct results *results = summary->results;
	const struct words choices = split_words(plan[1], " ");
	struct column column = {plan[0], starts_with(plan[1], "bw_mem/"),
	                        .cells =
	                            lasting(results->config_count, sizeof *column.cells)};

	for (uint32_t i = 0; i < results->order_count; i++) {
		const struct metric *metric = &results->metrics[results->order[i]];
		struct cell cell = {metric, .merit = merit_of(&choices, metric)};
		uint32_t having = 0;

		if (cell.merit > 0 && column.in_ram && !is_lmbenchs(metric) &&
		    (metric->label_varies || !strstr(metric->label, "RAM"))) {
			column.too_small = true;
			continue;
		}
		for (uint32_t c = 0; cell.merit > 0 && c < results->config_count; c++)
			if (results_series(results, results->order[i], c).count) {
				having++;
				if (cell.merit > column.cells[c].merit)
					column.cells[c] = cell;
			}
		/* The size that most of lmbench's files share may fit in a cache. */
		if (!column.in_ram || !is_lmbenchs(metric))
			cell.merit += (double)(having * choices.count);
		if (cell.merit > column.usual.merit)
			column.usual = cell;
	}
	for (uint32_t c = 0; column.usual.metric && c < results->config_count; c++) {
		struct cell *cell = &column.cells[c];

		if (results_series(results, column.usual.metric - results->metrics, c)
		        .count)
			*cell = column.usual;
		if (cell->metric && cell->metric->unit == column.usual.metric->unit)
			cell->figure =
			    figure_of(summary, cell->metric - results->metrics, c);
		else
			cell->metric = NULL;
	}
	return column;
}

/* Only a size that lies beyond each machine's caches stands in on equal terms. */
static bool is_comparable(const struct column *column, uint32_t config)
{
	const struct metric *metric = column->cells[config].metric;

	return metric && (metric == column->usual.metric ||
	                  (column->in_ram && !is_lmbenchs(column->usual.metric) &&
	                   !is_lmbenchs(metric)));
}

/* A column has one unit, which suits its smallest figure, or else the best. */
static void add_column(struct summary *summary, struct table *table,
                       struct column *column, bool best)
{
	const struct metric *usual = column->usual.metric;
	const struct words head = split_words(column->head, " ");
	double least = INFINITY;

	for (uint32_t c = 0; c < summary->results->config_count; c++) {
		const struct estimate figure = column->cells[c].figure;

		if (figure.kind != NO_VALUE)
			least = fmin(least, figure.figure);
		if (best && is_comparable(column, c))
			best_consider(&column->best, usual, figure);
	}
	column->unit =
	    unit_for(usual ? usual->unit : " ",
	             best_ranks(&column->best) ? column->best.estimate.figure : least);
	table_column(table, COLUMN_FIGURE,
	             kept("%s\n%.8s", join_words(&head, "\n"), column->unit.name));
	table_column(table, COLUMN_SUFFIX, "");
}

/* What a head leaves unsaid: our name's keys, as "size=4m", or the whole of lmbench's. */
static void add_source(struct dictionary *notes, const struct column *column)
{
	const char *name = column->usual.metric->name;
	const char *at =
	    is_lmbenchs(column->usual.metric) ? name : name + before_keys(name);

	if (*at)
		add_word(words_under(notes, at + (*at == '/')), column->head);
}

static void add_cell(struct summary *summary, struct table *table,
                     struct dictionary *notes, const struct column *column,
                     uint32_t config)
{
	const struct metric *metric = column->cells[config].metric;
	const struct best *best =
	    is_comparable(column, config) ? &column->best : &no_best;
	const struct estimate figure = column->cells[config].figure;
	const bool stands_in = metric && metric != column->usual.metric;

	table_cell(table, figure_text(&figure, best, column->unit));
	table_cell(table, kept("%s%s", marks_text(summary, &figure, best),
	                       stands_in ? "^" : ""));
	if (stands_in)
		add_word(words_under(notes, metric->name),
		         kept("^ %s in %s", column->head, summary->heads[config]));
	if (!metric && column->too_small)
		add_once(words_under(notes, "sizes that may fit in a cache are left out"),
		         column->head);
	if (metric && column->in_ram && is_lmbenchs(metric))
		add_once(words_under(notes, "lmbench's buffers may fit in a cache"),
		         column->head);
}

static void print_table(struct summary *summary, const struct classic_table *plan,
                        bool best)
{
	struct table table = {plan->title, .least_label = LEAST_LABEL};
	struct column columns[MOST_COLUMNS + 1] = {0};
	struct dictionary notes = {0};

	for (size_t i = 0; i < MOST_COLUMNS && *plan->columns[i]; i++) {
		columns[i] = fill_column(summary, plan->columns[i]);
		add_column(summary, &table, &columns[i], best);
		if (columns[i].usual.metric)
			add_source(&notes, &columns[i]);
	}
	for (uint32_t c = 0; c < summary->results->config_count; c++) {
		table_row(&table, summary->heads[c]);
		for (const struct column *column = columns; column->head; column++)
			add_cell(summary, &table, &notes, column, c);
	}
	table_print(&table);
	for (uint32_t i = 0; i < notes.count; i++)
		mail_line(4, "  %s: %s", join_words(notes.data[i], ", "), notes.words[i]);
	dictionary_free(&notes);
}

void print_classic(struct summary *summary, bool best)
{
	for (size_t t = 0; t < COUNT(tables); t++)
		print_table(summary, &tables[t], best);
}
